//! What C++ writes behind a layout: `a.compose(b)`, `a.with_shape(s)`, `a.shape()` and `a(_,0)`.

use super::path::after_brackets;
use super::{Parsed, Parser};
use crate::notation::Kind;
use crate::notation::lexer::{Lexer, Token};
use crate::notation::mistake::Mistake;
use crate::operation::Operation;

/// Whether this is the dot of a call of a method.
pub(super) fn is_method(dot: Lexer<'_>) -> bool {
    let is_known = |name| {
        matches!(
            name,
            "compose" | "with_shape" | "shape" | "stride" | "layout"
        )
    };
    dot.is('.') && is_known(dot.next().text()) && dot.next().next().is('(')
}

/// Whether the parentheses behind a name hold a coordinate, rather than the operands of a function
/// that was misspelt.
pub(super) fn is_coordinate(mut lexer: Lexer<'_>) -> bool {
    let end = after_brackets(lexer).map_or(0, |end| end.passed);
    let (mut has_free, mut has_name) = (false, false);
    while lexer.start < end && lexer.token != Token::End {
        match lexer.token {
            Token::Mark(':' | '[' | '<') => return false,
            Token::Mark('_') => has_free = true,
            Token::Word => has_name = true,
            _ => {}
        }
        lexer.advance();
    }
    has_free || !has_name
}

impl Parser<'_, '_> {
    /// The calls on the last subtree, which began at `start`.
    pub(super) fn methods(&mut self, start: usize) -> Parsed {
        while self.lexer.is('(') || is_method(self.lexer) {
            self.ungroup();
            let is_method = self.lexer.is('.');
            match self.last().kind() {
                Kind::Tuple | Kind::List | Kind::Int(_) if is_method => {
                    return Err(Mistake::MethodOfTuple.at(self.lexer.next().span()));
                }
                Kind::Tuple | Kind::List | Kind::Int(_) => break,
                _ if is_method => self.method(start)?,
                _ => self.coordinate(start)?,
            }
        }
        Ok(())
    }

    fn method(&mut self, start: usize) -> Parsed {
        let name = self.lexer.next();
        self.lexer = name.next();
        let operation = match name.text() {
            "compose" => return self.composed(start, Kind::List),
            "with_shape" => return self.composed(start, Kind::Tuple),
            "shape" => Some(Operation::Shape),
            "stride" => Some(Operation::Stride),
            _ => None,
        };
        self.list(')', &mut |parser, _| Err(parser.unexpected("`)`")))?;
        operation.map_or(Ok(()), |operation| {
            self.push(Kind::Call(operation), 1, start)
        })
    }

    /// A tuple is a shape to lay out, and a list a by-mode tiler.
    fn composed(&mut self, start: usize, several: Kind) -> Parsed {
        let operands = self.lexer.start;
        self.one_or_several(several)?;
        if several == Kind::Tuple {
            self.push(Kind::Call(Operation::MakeLayout), 1, operands)?;
        }
        self.push(Kind::Call(Operation::Composition), 2, start)
    }

    /// A coordinate with a `_` slices, and any other gives an offset.
    fn coordinate(&mut self, start: usize) -> Parsed {
        self.one_or_several(Kind::Tuple)?;
        let slices = self.last().subtree().any(|node| node.kind() == Kind::Free);
        self.tree.swap(1, 1);
        let operation = if slices {
            Operation::Slice
        } else {
            Operation::Crd2idx
        };
        self.push(Kind::Call(operation), 2, start)
    }

    /// One operand as it is, or several as the modes of a tuple or list.
    fn one_or_several(&mut self, several: Kind) -> Parsed {
        let outer_depth = core::mem::take(&mut self.depth);
        self.tuple(several, ')')?;
        self.depth = outer_depth;
        if self.last().child_count() == 1 {
            self.tree.pop();
        }
        Ok(())
    }
}
