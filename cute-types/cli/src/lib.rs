//! The commands of the `cute` tool, which evaluate, draw and explain CuTe layouts.
//!
//! [`run`] does no I/O, and gives its answer as text, JSON or SVG. The default feature, `binary`,
//! adds the command line.
//!
//! ```
//! let answer = cute_types_cli::run("eval", "complement(4:2, 24)", &[])?;
//! assert_eq!(answer.to_string(), "(2,3):(1,8)\n");
//!
//! let picture = cute_types_cli::run("show", "(8,8):(8,1)", &[("tile", "[2,4]")])?;
//! assert!(picture.to_svg().is_some_and(|svg| svg.starts_with("<svg")));
//! # Ok::<(), cute_types_cli::Refusal>(())
//! ```

mod atoms;
#[cfg(feature = "binary")]
mod binary;
mod command;
mod decode;
mod diagnostics;
mod eval;
mod explain;
mod operand;
#[doc(hidden)]
#[allow(
    missing_docs,
    reason = "the playground paints it, but it is not public"
)]
pub mod picture;
mod refusal;
mod report;
mod show;
mod suggest;
mod tensor_memory;
mod text;

#[cfg(feature = "binary")]
pub use binary::main;
pub use refusal::Refusal;
pub use report::Report;

/// Answers as `cute COMMAND OPERAND --option=value ...` does.
///
/// The commands are `eval`, `show`, `explain`, `decode`, `suggest` and `atoms`. Their options are
/// those that `cute help COMMAND` lists, named without the leading dashes.
pub fn run(command: &str, operand: &str, options: &[(&str, &str)]) -> Result<Report, Refusal> {
    command::Command::new(command, operand, options)?.run()
}

/// Rewrites the types in the output of rustc or of a C++ compiler into the notation.
///
/// It is `cute check -`, but reads none of the files to which rustc moves long types.
///
/// ```
/// let error = "cute::Layout<cute::tuple<cute::C<4>, int>, cute::tuple<cute::_1, cute::_4> >";
/// assert_eq!(cute_types_cli::rewrite(error), "(4,?):(1,4)");
/// ```
pub fn rewrite(output: &str) -> String {
    let mut rewriter = diagnostics::Rewriter::new(&|_| None);
    let ready = rewriter.push(output);
    ready + &rewriter.finish()
}
