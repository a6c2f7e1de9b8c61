//! `cute check`

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{self, Path};
use std::process::{Command, Stdio};
use std::{env, fs, thread};

use anstream::{AutoStream, ColorChoice};

use super::ANSWERED;
use super::input::standard_input;
use super::wrapper::{INNER_WRAPPER, code};
use crate::diagnostics::Rewriter;

/// A longer line is rewritten in pieces, and a larger file of types is read in part.
const MAX_BYTES: u64 = 1 << 24;

/// Run `cargo check`, and print the types in its errors as layouts
///
/// The arguments go to cargo, whose exit status and colours are kept. With --message-format=json the
/// messages are rewritten too, for an editor. With -, filters the output of rustc or of a C++
/// compiler from standard input.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Check {
    /// Run this cargo command, such as build, test or clippy. It comes before cargo's arguments
    #[arg(long, value_name = "COMMAND", default_value = "check")]
    cargo: String,
    /// For cargo, or - for standard input
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    arguments: Vec<OsString>,
}

const EXAMPLES: &str = "\
Examples:
  cute check --all-targets
  cute check --cargo clippy -- -D warnings
  nvcc kernel.cu 2>&1 | cute check -";

impl Check {
    /// `line` is the whole command line, from the program's name on.
    pub fn run(mut self, line: &[OsString], json: bool) -> io::Result<u8> {
        if self.arguments == ["-"] {
            return filter(standard_input(), io::stdout().lock()).map(|()| ANSWERED);
        }
        // Clap takes a first `--` as its own.
        if line[line.len() - self.arguments.len() - 1] == "--" {
            self.arguments.insert(0, "--".into());
        }
        let mut cargo = self.command(Path::new(&line[0]), json)?;
        let mut child = cargo
            .spawn()
            .map_err(|error| io::Error::other(format!("cannot run cargo: {error}")))?;
        let (messages, errors) = (child.stdout.take(), child.stderr.take());
        // If our reader has gone, cargo finds its own pipe closed, and its status says so.
        thread::scope(|scope| {
            scope.spawn(|| messages.map(|messages| filter(messages, io::stdout().lock())));
            errors.map(|errors| filter(errors, io::stderr().lock()));
        });
        child.wait().map(code)
    }

    fn command(&self, program: &Path, json: bool) -> io::Result<Command> {
        let starts = |argument: &OsString, start: &str| {
            argument.as_encoded_bytes().starts_with(start.as_bytes())
        };
        let toolchain = self.arguments.first().filter(|first| starts(first, "+"));
        let mut cargo = Command::new("cargo");
        cargo.args(toolchain).args(self.cargo.split_whitespace());
        cargo.args(json.then_some("--message-format=json"));
        cargo.args(&self.arguments[usize::from(toolchain.is_some())..]);

        cargo.stderr(Stdio::piped());
        // Otherwise standard output is a test's or a program's, which keeps its terminal.
        if json
            || self
                .arguments
                .iter()
                .any(|argument| starts(argument, "--message-format"))
        {
            cargo.stdout(Stdio::piped());
        }
        let is_automatic = env::var_os("CARGO_TERM_COLOR").is_none_or(|choice| choice == "auto");
        if is_automatic && AutoStream::choice(&io::stderr()) != ColorChoice::Never {
            cargo.env("CARGO_TERM_COLOR", "always");
        }
        if env::var_os(INNER_WRAPPER).is_none() {
            let is_on_path = program.components().count() == 1;
            let program = if is_on_path {
                program.to_owned()
            } else {
                path::absolute(program)?
            };
            cargo.env(
                INNER_WRAPPER,
                env::var_os("RUSTC_WRAPPER").unwrap_or_default(),
            );
            cargo.env("RUSTC_WRAPPER", program);
        }
        Ok(cargo)
    }
}

fn filter(input: impl Read, mut output: impl Write) -> io::Result<()> {
    let (mut input, mut line) = (BufReader::new(input), Vec::new());
    let mut rewriter = Rewriter::new(&long_types);
    while input
        .by_ref()
        .take(MAX_BYTES)
        .read_until(b'\n', &mut line)?
        > 0
    {
        output.write_all(rewriter.push(&String::from_utf8_lossy(&line)).as_bytes())?;
        line.clear();
    }
    output.write_all(rewriter.finish().as_bytes())?;
    output.flush()
}

/// A log may name any path, so only rustc's own files are read.
fn long_types(path: &str) -> Option<String> {
    let path = Path::new(path);
    if !(path.file_name()?.to_str()?.contains(".long-type-") && path.is_file()) {
        return None;
    }
    io::read_to_string(fs::File::open(path).ok()?.take(MAX_BYTES)).ok()
}
