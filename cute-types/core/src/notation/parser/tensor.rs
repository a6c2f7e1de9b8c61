//! Tensors as C++ CuTe, its compilers and the Python DSL print them. A tensor means its layout.
//!
//! Of the pointer, only a swizzle and the width of an element matter. A swizzle that is part of a
//! pointer, or stands before one, acts on bytes.

use core::ops::Range;

use super::path::{Path, after_brackets, find_outermost};
use super::swizzle::swizzle_parameters;
use super::{COMMA, Parsed, Parser};
use crate::hardware::ElementType;
use crate::notation::Kind;
use crate::notation::lexer::{COMPOSE, Lexer, Token};
use crate::notation::mistake::Mistake;

#[derive(Default)]
pub(super) struct Pointer {
    /// The width of an element, if the text gives it.
    pub(super) bits: Option<i64>,
    /// How many elements of a sparse tensor share one stored element.
    pub(super) sparsity: Option<i64>,
    pub(super) address: u64,
    /// Whether it holds a swizzle, which is then the last subtree.
    pub(super) swizzled: bool,
    pub(super) span: Range<usize>,
}

/// Whether C++ CuTe begins a pointer with this word, as in `smem_ptr[16b]` and `tmem_[32b]`.
pub(super) fn is_cpp_pointer(word: &str) -> bool {
    let word = word.trim_start_matches('_');
    let spaces = ["smem_", "gmem_", "rmem_", "tmem_"];
    let kind = spaces.iter().find_map(|space| word.strip_prefix(space));
    word == "tmem_" || matches!(kind.unwrap_or(word), "ptr" | "subptr" | "sparse")
}

impl<'source> Parser<'source, '_> {
    /// A type or a value that holds a description of its pointer, and then its layout:
    /// `Tensor<Engine, L>`, `tensor<ptr<…> o L>`, `tensor(raw_ptr(…) o L, data=…)`, `!cute.layout<"L">`.
    pub(super) fn wrapped(&mut self) -> Parsed<bool> {
        let (start, mut name) = (self.lexer.start, self.lexer);
        let in_ir = name.eat(Token::Mark('!'));
        let path = Path::read(name);
        let wraps = match path.name {
            "tensor" => path.after.is('<') || path.after.is('('),
            "Tensor" | "constant" | "integral_constant" => path.after.is('<'),
            _ => in_ir && path.in_cute && path.after.is('<'),
        };
        if !wraps {
            return Ok(false);
        }
        self.lexer = path.after;
        let closer = if self.lexer.is('<') { '>' } else { ')' };
        let opening = self.open()?;
        let mut layout = self.lexer;
        match find_outermost(layout, COMPOSE).filter(|_| !in_ir) {
            Some(compose) => layout = compose.next(),
            None => {
                while let Some(comma) = find_outermost(layout, COMMA) {
                    layout = comma.next();
                }
            }
        }
        let mut pointer = self.described(layout)?;
        if path.name.ends_with("constant") {
            pointer.bits = None;
        }
        let outer = core::mem::replace(&mut self.in_template, true);
        self.behind(false, Some(pointer), COMPOSE, start)?;
        self.in_template = outer;
        if closer == ')' && self.lexer.is(',') {
            (self.lexer, self.nesting) = (opening, self.nesting - 1);
            return self.skip_brackets(closer).map(|()| true);
        }
        self.close(opening, closer).map(|()| true)
    }

    /// A pointer or another iterator, and the `separator` behind it.
    pub(super) fn pointer(&mut self, separator: Token) -> Parsed<Option<Pointer>> {
        let (start, path) = (self.lexer.start, Path::read(self.lexer));
        let (square, angled) = (path.after.is('['), path.after.is('<'));
        let round = path.after.is('(');
        let end = || after_brackets(path.after).unwrap_or(path.after);
        let mut pointer = match path.name {
            "smem_ptr_flag_bits" if angled => self.cpp_pointer(path.after)?,
            name if is_cpp_pointer(name) && (square || angled && name.ends_with("sparse")) => {
                self.cpp_pointer(path.after)?
            }
            "ptr" | "raw_ptr" if angled || round => self.described(end())?,
            "counting_iter" | "constant_iter" | "ArithTuple" if round => {
                self.lexer = end();
                Pointer::default()
            }
            "DescriptorIterator" if path.after.token == separator => {
                self.lexer = path.after;
                Pointer::default()
            }
            _ => return Ok(None),
        };
        pointer.span = start..self.lexer.passed;
        if !self.lexer.eat(separator) {
            return Err(self.unexpected("`o` and a layout after the pointer"));
        }
        Ok(Some(pointer))
    }

    /// `[16b](0x400)` or `<16>{}`, perhaps after the `<2>_ptr` of a sparse pointer.
    fn cpp_pointer(&mut self, opening: Lexer<'source>) -> Parsed<Pointer> {
        self.lexer = opening;
        let mut pointer = Pointer::default();
        let mut width = self.width()?;
        if is_cpp_pointer(self.lexer.text()) {
            self.lexer.advance();
            (pointer.sparsity, width) = (Some(width), self.width()?);
        }
        pointer.bits = Some(width);
        self.lexer.eat(Token::EmptyBraces);
        if self.lexer.is('(') {
            let first = self.lexer.next();
            self.skip_brackets(')')?;
            let written = self.source[first.start..self.lexer.passed].trim_end_matches(')');
            pointer.address = address(written)
                .ok_or_else(|| Mistake::Expected("`unset` or an address").at(first.span()))?;
        }
        Ok(pointer)
    }

    fn width(&mut self) -> Parsed<i64> {
        let closer = if self.lexer.is('<') { '>' } else { ']' };
        let opening = self.open()?;
        let (Token::Bits(bits @ 1..) | Token::Int(bits @ 1..)) = self.lexer.token else {
            return Err(self.unexpected("an element's width, such as `16b`"));
        };
        self.lexer.advance();
        self.close(opening, closer).map(|()| bits)
    }

    /// Reads on to `end`, and picks the element, the address and the swizzle out of whatever is there.
    fn described(&mut self, end: Lexer<'source>) -> Parsed<Pointer> {
        let mut pointer = Pointer::default();
        let start = self.lexer.start;
        while self.lexer.passed < end.passed && self.lexer.token != Token::End {
            let word = self.lexer.text();
            if !pointer.swizzled && swizzle_parameters(&Path::read(self.lexer)).is_some() {
                pointer.swizzled = self.swizzle()?;
                continue;
            }
            match self.lexer.token {
                Token::Word if word == "sparse_elem" => match self.lexer.next().next().token {
                    Token::Int(sparsity @ 1..) => pointer.sparsity = Some(sparsity),
                    _ => return Err(self.unexpected("a sparsity and an element")),
                },
                Token::Word => pointer.bits = pointer.bits.or(element_bits(word)),
                Token::Int(_) if word.starts_with("0x") => {
                    pointer.address = address(word).unwrap_or(0)
                }
                _ => {}
            }
            self.lexer.advance();
        }
        pointer.span = start..self.lexer.passed;
        Ok(pointer)
    }

    /// Rewrites the last swizzle, which acts on the pointer's byte address, for element offsets.
    pub(super) fn swizzle_elements(&mut self, pointer: &Pointer) -> Parsed {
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
        let (stored, sparsity) = (pointer.stored_bits(), pointer.sparsity.unwrap_or(1));
        let Some(stored) = stored.filter(|stored| stored.count_ones() + sparsity.count_ones() == 2)
        else {
            return Err(Mistake::ByteSwizzleWithoutWidth.at(pointer.span.clone()));
        };
        let element_base = base + 3 + i64::from(sparsity.ilog2()) - i64::from(stored.ilog2());
        if bits > 0 && element_base < 0 {
            let mistake = Mistake::SwizzleSplitsElement {
                run: 8 << base,
                bits: stored,
            };
            return Err(mistake.at(swizzle.span()));
        }
        let period = 1 << (bits + base + shift.abs());
        let past = (pointer.address % period as u64) as i64;
        if bits > 0 && past != 0 {
            return Err(Mistake::InsidePattern { past, period }.at(pointer.span.clone()));
        }
        // The last entries are B, M, S and their tuple.
        self.tree.relabel(2, Kind::Int(element_base.max(0)));
        Ok(())
    }
}

impl Pointer {
    /// A 6-bit element takes a byte of shared memory.
    pub(super) fn stored_bits(&self) -> Option<i64> {
        self.bits.map(|bits| if bits == 6 { 8 } else { bits })
    }
}

/// `%p` prints `0x400`, `(nil)`, or on Windows 16 digits alone. After a dot comes a place in the byte,
/// and any but the first lies inside a swizzle's pattern, as the next byte does.
fn address(written: &str) -> Option<u64> {
    let (byte, place) = written
        .trim()
        .split_once('.')
        .unwrap_or((written.trim(), ""));
    let byte = match byte.strip_prefix("0x") {
        Some(digits) => u64::from_str_radix(digits, 16).ok(),
        None if matches!(byte, "unset" | "(nil") => Some(0),
        None => u64::from_str_radix(byte, if byte.len() == 16 { 16 } else { 10 }).ok(),
    };
    Some(byte? | u64::from(!place.trim_matches('0').is_empty()))
}

/// The width of an element as CUTLASS, a C++ compiler or MLIR (`f8E4M3FN`, `ui8`) names it.
fn element_bits(name: &str) -> Option<i64> {
    if let Ok(element) = name.parse::<ElementType>() {
        return Some(element.storage_bits());
    }
    let width = ["f", "i", "ui", "si"]
        .iter()
        .find_map(|kind| name.strip_prefix(kind)?.split('E').next()?.parse().ok());
    match name {
        "char" => Some(8),
        "short" => Some(16),
        _ => width.filter(|bits| *bits > 0),
    }
}
