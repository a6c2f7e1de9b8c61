//! The one parser and evaluator of the notation, for the macros, `FromStr` and the `cute` tool.
//!
//! [`Tree::parse`] reduces every accepted spelling to a few [`Kind`]s of node, without allocating.
//! Any [`Node`] can then be walked or evaluated.

mod ask;
mod convert;
mod evaluate;
mod lexer;
mod mistake;
mod parser;
mod spelling;
mod tree;

use core::fmt;
use core::ops::Range;

pub use crate::calls::Answer as Evaluated;
pub use ask::misplaced_call;
pub use tree::{Kind, Node, Tree};

use crate::Error;
use lexer::{Lexer, Token};

/// The longest expression, in bytes.
pub const MAX_LENGTH: usize = 1 << 16;

/// The most numbers, names, tuples and calls in one expression.
pub const MAX_NODES: usize = 1024;

/// The most brackets of any kind that may be open at once.
pub const MAX_NESTING: usize = 32;

/// Where the text comes from.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Dialect {
    /// A string, in which every name is the notation's own.
    Text,
    /// The tokens of a macro, in which a path names a type and `{EXPR}` is a constant.
    Rust,
}

/// A refusal, and the part of the source that is at fault.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct SpannedError {
    /// In bytes, on character boundaries. It is empty where something is missing.
    pub span: Range<usize>,
    /// The refusal.
    pub error: Error,
}

impl fmt::Display for SpannedError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.error.fmt(formatter)
    }
}

impl core::error::Error for SpannedError {}

impl From<SpannedError> for Error {
    fn from(spanned: SpannedError) -> Self {
        spanned.error
    }
}

/// Parses and evaluates one expression.
pub fn evaluate(source: &str) -> Result<Evaluated, SpannedError> {
    Tree::parse(source, Dialect::Text)?.root().evaluate()
}

/// Whether a string within the limit holds nothing but white space and comments.
pub fn is_blank(source: &str) -> bool {
    source.len() <= MAX_LENGTH && Lexer::new(source, Dialect::Text).token == Token::End
}
