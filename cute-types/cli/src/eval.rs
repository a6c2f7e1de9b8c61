//! `cute eval`

use std::fmt;

use cute_types_core::notation::evaluate;
use serde::Serialize;

use crate::operand::Words;
use crate::refusal::Refusal;
use crate::report::Report;

/// Print the result of an expression
///
/// With -, reads an expression a line and prints a line for each: the result, or `error: ...`.
/// Blank lines and comments print nothing.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Eval {
    #[command(flatten)]
    pub expression: Words,
}

const EXAMPLES: &str = "\
Examples:
  cute eval 'zipped_divide((128,64):(64,1), [32,16])'
  cute eval 'umma_desc(Sw<3,3,3> o (128,16):(64,1), f16, K)'
  cute eval - < expressions.txt";

#[derive(Serialize)]
pub struct Answer {
    result: String,
}

impl Answer {
    pub fn to(source: &str) -> Result<Self, Refusal> {
        let result = evaluate(source).map_err(|error| Refusal::at(source, &error))?;
        Ok(Self {
            result: result.to_string(),
        })
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "{}", self.result)
    }
}

impl Eval {
    pub fn run(&self) -> Result<Report, Refusal> {
        Answer::to(&self.expression.text()).map(Report::new)
    }
}
