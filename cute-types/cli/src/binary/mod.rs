//! The command line: arguments, standard streams and the exit status.

mod check;
mod each_line;
mod input;
mod output;
mod wrapper;

use std::ffi::OsString;
use std::io::{self, Write};

use clap::{Parser, Subcommand};

use crate::command::Command;
use crate::eval::other_reading;
use crate::operand::Words;
use output::Output;

const ANSWERED: u8 = 0;
const REFUSED: u8 = 1;
const MISUSED: u8 = 2;

/// Evaluate, draw and explain CuTe layouts
#[derive(Parser)]
#[command(name = "cute", version, max_term_width = 100, after_help = AFTER_HELP)]
struct Arguments {
    #[command(subcommand)]
    task: Task,
    /// Print JSON, for refusals too
    #[arg(long, global = true, display_order = 100)]
    json: bool,
}

#[derive(Subcommand)]
enum Task {
    #[command(flatten)]
    Question(Command),
    Check(check::Check),
}

const AFTER_HELP: &str = "\
Examples:
  cute eval 'composition((10,2):(16,4), (3,4):(1,5))'
  cute show 'Sw<3,0,3> o (8,8):(8,1)'
  cute explain 'logical_divide(24:1, 4:2)'
  cute decode 0x4000404000010000
  cute suggest '(128,64)' --element f16 --major K
  cute atoms ldmatrix
  cargo build 2>&1 | cute check -

Exit status: 0 for an answer, 1 for a refusal or a difference, 2 for wrong usage or failed I/O.";

/// Runs the `cute` tool on the standard streams, and returns its exit status.
///
/// The first of `arguments` is the name of the program.
pub fn main(arguments: impl IntoIterator<Item = impl Into<OsString>>) -> u8 {
    let line: Vec<OsString> = arguments.into_iter().map(Into::into).collect();
    let outcome = match line.get(1) {
        Some(first) if wrapper::is_wrapping(first) => wrapper::wrap(&line[1..]),
        _ => perform(&line),
    };
    match outcome {
        Ok(status) => status,
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => ANSWERED,
        Err(error) => {
            let _ = writeln!(io::stderr(), "error: {error}");
            MISUSED
        }
    }
}

fn perform(line: &[OsString]) -> io::Result<u8> {
    let Arguments { task, json } = match Arguments::try_parse_from(line) {
        Ok(arguments) => arguments,
        Err(error) if error.use_stderr() => return error.print().map(|()| MISUSED),
        Err(help) => return help.print().map(|()| ANSWERED),
    };
    match task {
        Task::Check(check) => check.run(line, json),
        Task::Question(command) => {
            let mut output = Output::new(json);
            let status = answer(command, &mut output)?;
            output.flush().map(|()| status)
        }
    }
}

fn answer(mut command: Command, output: &mut Output) -> io::Result<u8> {
    let mut wants_svg = false;
    match &mut command {
        Command::Eval(eval) if is_standard_input(&eval.expression) => {
            return each_line::eval(output);
        }
        Command::Show(show) => {
            let terminal = || terminal_size::terminal_size_of(io::stdout());
            show.width = show.width.or_else(|| Some(terminal()?.0.0));
            wants_svg = show.svg;
            read_if_asked(&mut show.subject)?;
        }
        Command::Explain(explain) => read_if_asked(&mut explain.expression)?,
        Command::Suggest(suggest) => read_if_asked(&mut suggest.shape)?,
        _ => {}
    }
    let report = match command.run() {
        Ok(report) => report,
        Err(refusal) => {
            output.refuse(&refusal)?;
            return Ok(if refusal.is_usage() { MISUSED } else { REFUSED });
        }
    };
    if output.json {
        writeln!(output, "{}", report.to_json())?;
    } else if wants_svg {
        writeln!(output, "{}", report.to_svg().unwrap_or_default())?;
    } else {
        write!(output, "{}", report.to_ansi())?;
        if let Some(refusal) = report.refusal() {
            output.refuse(refusal)?;
        }
    }
    if let Command::Eval(eval) = &command {
        output.note(other_reading(&eval.expression.text()))?;
    }
    Ok(if report.passes() { ANSWERED } else { REFUSED })
}

fn is_standard_input(expression: &Words) -> bool {
    expression.words == ["-"]
}

fn read_if_asked(expression: &mut Words) -> io::Result<()> {
    if is_standard_input(expression) {
        expression.words = vec![input::read_expression()?];
    }
    Ok(())
}
