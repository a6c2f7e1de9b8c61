//! `cute eval`

use std::fmt;

use cute_types_core::hardware::ElementType;
use cute_types_core::notation::{Kind, Node, evaluate};
use serde::Serialize;

use crate::operand::{Words, byte_reading, parse};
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
    /// As text it goes to standard error.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

impl Answer {
    pub fn to(source: &str) -> Result<Self, Refusal> {
        let result = evaluate(source).map_err(|error| Refusal::at(source, &error))?;
        Ok(Self {
            result: result.to_string(),
            note: other_reading(source),
        })
    }
}

/// Names both readings of a swizzle that may be meant for bytes, where a call knows the element.
pub fn other_reading(source: &str) -> Option<String> {
    let tree = parse(source).ok()?;
    let calls = tree.root().subtree();
    calls
        .filter(|node| matches!(node.kind(), Kind::Hardware(_)))
        .find_map(|call| {
            let is_word = |node: &Node<'_>| node.kind() == Kind::Word;
            let element: ElementType = call
                .children()
                .filter(is_word)
                .find_map(|word| word.text().parse().ok())?;
            call.children().find_map(|tile| {
                let (reading, words) = byte_reading(tile, element)?;
                let mut other = source.to_owned();
                other.replace_range(tile.span(), &reading.to_string());
                Some(match evaluate(&other) {
                    Ok(result) => format!("{words}, which gives {result}"),
                    Err(_) => format!("{words}, which is refused"),
                })
            })
        })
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
