//! Swizzles, and the pointers behind which C++ writes a swizzle on bytes.

use core::ops::Range;

use super::path::Path;
use super::{Parsed, Parser};
use crate::notation::Kind;
use crate::notation::lexer::{Lexer, Token};
use crate::notation::mistake::Mistake;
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

struct Pointer {
    bits: i64,
    address: i64,
    span: Range<usize>,
}

impl Parser<'_, '_> {
    /// A term with the swizzle, pointer and offset in front of it, each followed by `separator`.
    pub(super) fn head(&mut self, separator: Token) -> Parsed {
        if !matches!(self.lexer.token, Token::Word | Token::Scope) {
            return self.term();
        }
        let start = self.lexer.start;
        let swizzled = self.swizzle(separator)?;
        let pointer = self.pointer(separator)?;
        if let (true, Some(pointer)) = (swizzled, &pointer) {
            self.swizzle_elements(pointer)?;
        }
        if swizzled {
            self.offset_and_layout(separator)?;
            self.push(Kind::Swizzled, 3, start)?;
        } else {
            self.term()?;
        }
        match pointer {
            Some(pointer) => self.push(Kind::Pointer(pointer.bits), 1, start),
            None => Ok(()),
        }
    }

    fn swizzle(&mut self, separator: Token) -> Parsed<bool> {
        let start = self.lexer.start;
        let Some(parameters) = swizzle_parameters(&Path::read(self.lexer)) else {
            return Ok(false);
        };
        self.lexer = parameters;
        let closer = if self.lexer.is('<') { '>' } else { ')' };
        let count = self.list(closer, &mut |parser, _| parser.primary())?;
        let span = start..self.lexer.passed;
        if count != 3 {
            return Err(Mistake::SwizzleArity.at(span));
        }
        self.push(Kind::Tuple, 3, start)?;
        self.lexer.eat(Token::EmptyBraces);
        // A tensor prints as `Sw<3,4,3>_smem_ptr[16b](0x400) o ...`.
        if self.lexer.text() != "_smem_ptr" && !self.lexer.eat(separator) {
            return Err(match self.lexer.token {
                Token::End | Token::Mark(',' | ')' | ']') => Mistake::MisplacedSwizzle.at(span),
                _ => self.unexpected("`o` after the swizzle"),
            });
        }
        Ok(true)
    }

    fn pointer(&mut self, separator: Token) -> Parsed<Option<Pointer>> {
        let (start, path) = (self.lexer.start, Path::read(self.lexer));
        let closer = match path.name.trim_start_matches('_') {
            "smem_ptr" | "gmem_ptr" | "rmem_ptr" | "ptr" if path.after.is('[') => ']',
            "smem_ptr_flag_bits" if path.after.is('<') => '>',
            _ => return Ok(None),
        };
        self.lexer = path.after;
        let opening = self.open()?;
        let bits = match self.lexer.token {
            // A 6-bit element takes a byte of shared memory.
            Token::Bits(6) | Token::Int(6) => 8,
            Token::Bits(bits @ 1..=128) | Token::Int(bits @ 1..=128) if bits.count_ones() == 1 => {
                bits
            }
            _ => {
                return Err(
                    self.unexpected("an element's width, a power of two from `1b` to `128b`")
                );
            }
        };
        self.lexer.advance();
        self.close(opening, closer)?;
        self.lexer.eat(Token::EmptyBraces);
        let address = self.address()?;
        let span = start..self.lexer.passed;
        if !self.lexer.eat(separator) {
            return Err(self.unexpected("`o` and a layout after the pointer"));
        }
        Ok(Some(Pointer {
            bits,
            address,
            span,
        }))
    }

    fn address(&mut self) -> Parsed<i64> {
        if !self.lexer.is('(') {
            return Ok(0);
        }
        let opening = self.open()?;
        let address = match self.lexer.token {
            Token::Int(address @ 0..) => address,
            Token::Word if self.lexer.text() == "unset" => 0,
            _ => return Err(self.unexpected("`unset` or an address")),
        };
        self.lexer.advance();
        self.close(opening, ')')?;
        Ok(address)
    }

    /// Rewrites the last swizzle, which acts on the pointer's byte address, for element offsets.
    fn swizzle_elements(&mut self, pointer: &Pointer) -> Parsed {
        let swizzle = self.last();
        let [Kind::Int(bits), Kind::Int(base), Kind::Int(shift)] =
            [0, 1, 2].map(|index| swizzle.child(index).kind())
        else {
            return Err(Mistake::ByteSwizzleNotLiteral.at(swizzle.span()));
        };
        if crate::DynSwizzle::new(bits, base, shift).is_err() {
            // Evaluation refuses it, in the numbers that were written.
            return Ok(());
        }
        let element_base = base + 3 - i64::from(pointer.bits.ilog2());
        if bits > 0 && element_base < 0 {
            let mistake = Mistake::SwizzleSplitsElement {
                run: 8 << base,
                bits: pointer.bits,
            };
            return Err(mistake.at(swizzle.span()));
        }
        let period = 1 << (bits + base + shift.abs());
        if bits > 0 && pointer.address % period != 0 {
            let past = pointer.address % period;
            return Err(Mistake::InsidePattern { past, period }.at(pointer.span.clone()));
        }
        // The last entries are B, M, S and their tuple.
        self.tree.relabel(2, Kind::Int(element_base.max(0)));
        Ok(())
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
