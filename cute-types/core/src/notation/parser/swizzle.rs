//! Swizzles, and the offset and the layout behind one.

use super::path::Path;
use super::tensor::{Pointer, is_cpp_pointer};
use super::{Parsed, Parser};
use crate::notation::lexer::{Lexer, Token};
use crate::notation::mistake::Mistake;
use crate::notation::{Dialect, Kind};
use crate::operation::Operation;

/// The opening bracket of `<B,M,S>`, if `path` names a swizzle.
pub(super) fn swizzle_parameters<'source>(path: &Path<'source>) -> Option<Lexer<'source>> {
    let named = match path.name {
        "S" => path.after.is('<'),
        "Sw" | "Swizzle" | "make_swizzle" => path.after.is('<') || path.after.is('('),
        _ => false,
    };
    (named && !path.elsewhere).then_some(path.after)
}

impl Parser<'_, '_> {
    /// A term with the swizzle, pointer and offset in front of it, each followed by `separator`.
    pub(super) fn head(&mut self, separator: Token) -> Parsed {
        if !matches!(self.lexer.token, Token::Word | Token::Scope) {
            return self.term();
        }
        let start = self.lexer.start;
        let swizzled = self.leading_swizzle(separator)?;
        let pointer = self.pointer(separator)?;
        self.behind(swizzled, pointer, separator, start)
    }

    /// The layout behind a swizzle, a pointer, both or neither.
    pub(super) fn behind(
        &mut self,
        mut swizzled: bool,
        pointer: Option<Pointer>,
        separator: Token,
        start: usize,
    ) -> Parsed {
        match &pointer {
            Some(pointer) if swizzled && pointer.swizzled => {
                return Err(Mistake::MisplacedSwizzle.at(self.last().span()));
            }
            Some(pointer) if swizzled || pointer.swizzled => {
                self.swizzle_elements(pointer)?;
                swizzled = true;
            }
            // A swizzle behind the pointer is the layout's own, and counts elements.
            Some(_) => swizzled = self.leading_swizzle(separator)?,
            None => {}
        }
        if swizzled {
            self.offset_and_layout(separator)?;
            self.push(Kind::Swizzled, 3, start)?;
        } else {
            self.term()?;
        }
        self.has_pointer |= pointer.is_some();
        let dense = pointer.filter(|pointer| pointer.sparsity.is_none());
        match dense.and_then(|pointer| pointer.stored_bits()) {
            Some(bits) => self.push(Kind::Pointer(bits), 1, start),
            None => Ok(()),
        }
    }

    /// Adds the tuple `(B,M,S)`, if a swizzle comes next.
    pub(super) fn swizzle(&mut self) -> Parsed<bool> {
        let start = self.lexer.start;
        let count = if let Some(parameters) = self
            .lexer
            .text()
            .strip_prefix("SW_")
            .filter(|_| self.lexer.dialect == Dialect::Text)
        {
            // As pycute prints it: `SW_3_3_3`.
            let parameters = parameters.split('_').map(str::parse);
            if parameters.clone().any(|parameter| parameter.is_err()) {
                return Ok(false);
            }
            self.lexer.advance();
            parameters.flatten().try_fold(0, |count, parameter| {
                self.push(Kind::Int(parameter), 0, start)
                    .map(|()| count + 1)
            })?
        } else if let Some(parameters) = swizzle_parameters(&Path::read(self.lexer)) {
            self.lexer = parameters;
            let closer = if self.lexer.is('<') { '>' } else { ')' };
            self.list(closer, &mut |parser, _| parser.primary())?
        } else {
            return Ok(false);
        };
        if count != 3 {
            return Err(Mistake::SwizzleArity.at(start..self.lexer.passed));
        }
        self.push(Kind::Tuple, 3, start)?;
        self.lexer.eat(Token::EmptyBraces);
        Ok(true)
    }

    fn leading_swizzle(&mut self, separator: Token) -> Parsed<bool> {
        if !self.swizzle()? {
            return Ok(false);
        }
        // A tensor prints as `Sw<3,4,3>_smem_ptr[16b](0x400) o ...`.
        let joins_pointer = self
            .lexer
            .text()
            .strip_prefix('_')
            .is_some_and(is_cpp_pointer);
        if !joins_pointer && !self.lexer.eat(separator) {
            return Err(match self.lexer.token {
                Token::End | Token::Mark(',' | ')' | ']') => {
                    Mistake::MisplacedSwizzle.at(self.last().span())
                }
                _ => self.unexpected("`o` after the swizzle"),
            });
        }
        Ok(true)
    }

    fn offset_and_layout(&mut self, separator: Token) -> Parsed {
        let start = self.lexer.start;
        self.term()?;
        let is_number = matches!(
            self.last().kind(),
            Kind::Int(_)
                | Kind::RunTime
                | Kind::Const
                | Kind::Name
                | Kind::Call(Operation::Size | Operation::Cosize | Operation::Crd2idx)
        );
        let after = self.lexer.next();
        if is_number && self.lexer.token == separator && !after.is(')') && !after.is('>') {
            self.lexer = after;
            self.term()?;
            self.ungroup();
        } else {
            self.ungroup();
            self.tree.push(Kind::Int(0), 0, start..start)?;
            self.tree.swap(1, 1);
        }
        Ok(())
    }
}
