//! The procedural macros behind those of `cute-types`, which documents them.
//!
//! Each but `template` takes the path of that crate as its first token. `parse` hands the other tokens
//! to core's parser, `validate` evaluates what is known, and `expand` writes the types.

#![forbid(unsafe_code)]

mod atoms;
mod calls;
mod chains;
mod choice;
mod decimal;
mod diagnostic;
mod emit;
mod expand;
mod manual;
mod parse;
mod part;
mod relay;
mod sentences;
mod steps;
mod template;
mod tokens;
mod validate;

use proc_macro::TokenStream;

/// `$crate`, the name of a macro of `cute-types`, and its input.
#[doc(hidden)]
#[proc_macro]
pub fn expand(input: TokenStream) -> TokenStream {
    expand::wrapped(tokens::list(input))
}

/// The manual has a [page on templates](manual/templates/index.html).
#[proc_macro_attribute]
pub fn template(configurations: TokenStream, module: TokenStream) -> TokenStream {
    template::expand(configurations, module)
}

#[doc(hidden)]
#[proc_macro]
pub fn configure(input: TokenStream) -> TokenStream {
    template::configure(input)
}

#[doc(hidden)]
#[proc_macro]
pub fn decimal_table(_: TokenStream) -> TokenStream {
    decimal::table()
}

#[doc(hidden)]
#[proc_macro]
pub fn manual(_: TokenStream) -> TokenStream {
    manual::pages()
}

#[doc(hidden)]
#[proc_macro]
pub fn sentences(input: TokenStream) -> TokenStream {
    sentences::impls(input)
}
