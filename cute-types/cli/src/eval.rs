//! `cute eval`

use std::io::Write;

use cute_types_core::notation::{evaluate, is_blank};
use serde::Serialize;

use crate::failure::{Failure, Refusal};
use crate::input::{Lines, Words, standard_input};
use crate::output::Output;

/// Print the result of an expression
///
/// With -, reads an expression a line and prints a line for each: the result, or `error: ...`.
/// Blank lines and comments print nothing.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Eval {
    #[command(flatten)]
    expression: Words,
}

const EXAMPLES: &str = "\
Examples:
  cute eval 'zipped_divide((128,64):(64,1), [32,16])'
  cute eval 'umma_desc(Sw<3,3,3> o (128,16):(64,1), f16, K)'
  cute eval - < expressions.txt";

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Answer {
    Result(String),
    Error(Refusal),
}

impl Eval {
    pub fn run(&self, output: &mut Output) -> Result<(), Failure> {
        if self.expression.is_standard_input() {
            return each_line(output);
        }
        let source = self.expression.read()?;
        let result = evaluate(&source).map_err(|error| Refusal::at(&source, &error))?;
        Ok(write(output, &Answer::Result(result.to_string()))?)
    }
}

fn each_line(output: &mut Output) -> Result<(), Failure> {
    let mut lines = Lines::new(standard_input());
    let mut outcome = Ok(());
    // A program on the other end may wait for one answer before it asks again.
    while let Some((number, source)) = lines.next(|| output.flush())? {
        if is_blank(&source) {
            continue;
        }
        let answer = match evaluate(&source) {
            Ok(result) => Answer::Result(result.to_string()),
            Err(error) => {
                outcome = Err(Failure::Reported);
                Answer::Error(Refusal::at(&source, &error).on_line(number))
            }
        };
        write(output, &answer)?;
    }
    outcome
}

fn write(output: &mut Output, answer: &Answer) -> std::io::Result<()> {
    match answer {
        _ if output.json => output.write_json(answer),
        Answer::Result(result) => writeln!(output, "{result}"),
        Answer::Error(refusal) => writeln!(output, "{}", refusal.one_line()),
    }
}
