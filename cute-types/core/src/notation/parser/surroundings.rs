//! What comes along when a layout is copied from a terminal: a label before it, and the values
//! of a tensor or the table of a layout after it.

use super::{Parsed, Parser};
use crate::notation::lexer::Token;
use crate::notation::mistake::Mistake;
use crate::notation::{Dialect, Kind};

impl Parser<'_, '_> {
    /// An expression, or a layout after a label such as `tAgA :`.
    pub(super) fn labelled(&mut self) -> Parsed {
        let (first, mut colon) = (self.lexer, self.lexer);
        while colon.eat(Token::Word) {}
        if first.token != Token::Word || !colon.is(':') || first.dialect == Dialect::Rust {
            return self.expression();
        }
        self.lexer = colon.next();
        self.expression()?;
        // Before anything else, the word would be the shape of that stride.
        match self.last().kind() {
            Kind::Layout | Kind::Swizzled | Kind::Pointer(_) => Ok(()),
            _ => Err(Mistake::UnknownName.at(first.span())),
        }
    }

    /// Whether all that is left is what `print_tensor` or `print_layout` writes below its first line.
    pub(super) fn only_values_follow(&self) -> bool {
        let rest = &self.source[self.lexer.passed..];
        let line = rest.lines().next().unwrap_or_default().trim();
        let in_table =
            |mark: char| mark.is_whitespace() || matches!(mark, '0'..='9' | '+' | '-' | '|');
        let is_table = line.is_empty() && rest.contains("+--") && rest.chars().all(in_table);
        is_table || self.has_pointer && (line == ":" || line.starts_with('='))
    }
}
