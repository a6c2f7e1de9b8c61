//! The `cute` tool: evaluates, draws and explains layouts with the value engine.

mod atoms;
mod decode;
mod eval;
mod explain;
mod failure;
mod input;
mod operand;
mod output;
mod picture;
mod show;
mod suggest;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use failure::Failure;
use output::Output;

/// Evaluate, draw and explain CuTe layouts
#[derive(Parser)]
#[command(name = "cute", version, max_term_width = 100, after_help = AFTER_HELP)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Print JSON, for refusals too
    #[arg(long, global = true, display_order = 100)]
    json: bool,
}

const AFTER_HELP: &str = "\
Examples:
  cute eval 'composition((10,2):(16,4), (3,4):(1,5))'
  cute show 'Sw<3,0,3> o (8,8):(8,1)'
  cute explain 'logical_divide(24:1, 4:2)'
  cute decode 0x4000404000010000
  cute suggest '(128,64)' --element f16 --major K
  cute atoms ldmatrix

Exit status: 0 for an answer, 1 for a refusal or a difference, 2 for wrong usage or failed I/O.";

#[derive(Subcommand)]
enum Command {
    Eval(eval::Eval),
    Show(show::Show),
    Explain(explain::Explain),
    Decode(decode::Decode),
    Suggest(suggest::Suggest),
    Atoms(atoms::Atoms),
}

fn main() -> ExitCode {
    let Arguments { command, json } = Arguments::parse();
    let mut output = Output::new(json);
    let outcome = match command {
        Command::Eval(eval) => eval.run(&mut output),
        Command::Show(show) => show.run(&mut output),
        Command::Explain(explain) => explain.run(&mut output),
        Command::Decode(decode) => decode.run(&mut output),
        Command::Suggest(suggest) => suggest.run(&mut output),
        Command::Atoms(atoms) => atoms.run(&mut output),
    };
    match conclude(outcome, &mut output) {
        Ok(status) => status,
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(error) => {
            let _ = writeln!(io::stderr(), "error: {error}");
            ExitCode::from(2)
        }
    }
}

fn conclude(outcome: Result<(), Failure>, output: &mut Output) -> io::Result<ExitCode> {
    let status = match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure::Reported) => ExitCode::FAILURE,
        Err(Failure::Refused(refusal)) => {
            output.refuse(&refusal)?;
            ExitCode::from(if refusal.is_usage() { 2 } else { 1 })
        }
        Err(Failure::Io(error)) => return Err(error),
    };
    output.flush()?;
    Ok(status)
}
