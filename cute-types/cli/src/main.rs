//! The `cute` tool: evaluates, draws and explains layouts with the value engine.

use std::process::ExitCode;

fn main() -> ExitCode {
    cute_types_cli::main(std::env::args_os()).into()
}
