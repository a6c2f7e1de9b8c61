//! What can be wrong with the text itself, and the wording of each.

use core::ops::Range;

use super::{MAX_LENGTH, MAX_NESTING, MAX_NODES, SpannedError, spelling};
use crate::text::Text;
use crate::{Cause, Error, ErrorKind, MAX_DEPTH, MAX_LEAVES};

/// Small, unlike [`Error`], so that the parser's frames are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mistake {
    Expected(&'static str),
    Unclosed(char),
    EmptyTuple,
    Assignment,
    Arithmetic,
    NotAnInteger,
    NumberTooLarge,
    LeadingZero,
    Dimensions,
    UnknownFunction,
    UnknownName,
    Constant,
    RunTimeLeaf,
    Keyword(Option<&'static str>),
    Arity {
        name: (usize, usize),
        least: usize,
        most: usize,
        count: usize,
    },
    /// An expression of another kind than this.
    NotA(&'static str),
    SwizzleArity,
    MisplacedSwizzle,
    NoSwizzle,
    MethodOfTuple,
    ByteSwizzleNotLiteral,
    ByteSwizzleWithoutWidth,
    SwizzleSplitsElement {
        run: i64,
        bits: i64,
    },
    InsidePattern {
        past: i64,
        period: i64,
    },
    TooLong,
    TooManyNodes,
    TooManyOperands(usize),
    TooNested,
    TooDeep,
    TooManyLeaves,
}

pub(super) struct Fault {
    mistake: Mistake,
    span: Range<usize>,
}

impl Mistake {
    pub(super) fn at(self, span: Range<usize>) -> Fault {
        Fault {
            mistake: self,
            span,
        }
    }

    fn kind(self) -> ErrorKind {
        ErrorKind::Algebra(match self {
            Self::EmptyTuple => Cause::Empty,
            Self::NumberTooLarge => Cause::Overflow,
            Self::NotA(_) => Cause::WrongOperand,
            Self::TooDeep => Cause::TooDeep,
            Self::TooManyLeaves => Cause::TooManyLeaves,
            _ => return ErrorKind::Syntax,
        })
    }

    fn write(self, out: &mut Text, found: &Text, source: &str) {
        match self {
            Self::Expected(wanted) if found.is_empty() => {
                put!(out, "expected ", wanted, ", but the expression ends")
            }
            Self::Expected(wanted) => put!(out, "expected ", wanted, ", found ", found),
            Self::Unclosed(closer) => put!(
                out,
                found,
                " is never closed: a `",
                &*closer.encode_utf8(&mut [0; 4]),
                "` is missing"
            ),
            Self::EmptyTuple => put!(out, found, " is empty, and a tuple needs at least one mode"),
            Self::Assignment => put!(
                out,
                found,
                " begins an assignment\nhelp: give only the expression after `=`"
            ),
            Self::Arithmetic => put!(
                out,
                "found ",
                found,
                ", but the notation has no arithmetic\nhelp: write the result; a macro also takes a constant in braces, such as {4 * 8}"
            ),
            Self::NotAnInteger => put!(out, found, " is not an integer"),
            Self::NumberTooLarge => put!(out, found, " overflows 64 bits: the limit is ", i64::MAX),
            Self::LeadingZero => put!(
                out,
                found,
                " has a leading zero, so it may be octal or the end of a longer number\nhelp: leave the zero out, or group thousands as in 1_024"
            ),
            Self::Dimensions => put!(
                out,
                found,
                " is not an integer\nhelp: a shape has commas and parentheses, as in (128,64)"
            ),
            Self::UnknownFunction => put!(out, "unknown function ", found),
            Self::UnknownName => put!(
                out,
                "unknown name ",
                found,
                "\nonly a macro can look up a name; write out the number or layout"
            ),
            Self::Constant => put!(
                out,
                found,
                " is a Rust constant, which only a macro can evaluate"
            ),
            Self::RunTimeLeaf => put!(
                out,
                found,
                " stands for a run-time number, which only a type can hold\nhelp: write the number"
            ),
            Self::Keyword(Some(keyword)) => put!(
                out,
                "the operand in this position is `",
                keyword,
                "`, not ",
                found
            ),
            Self::Keyword(None) => put!(
                out,
                "no operand in this position is called ",
                found,
                "\nhelp: give the operands in order, without keywords"
            ),
            Self::Arity {
                name,
                least,
                most,
                count,
            } => {
                put!(out, &quote(&source[name.0..name.1]), " takes ");
                if least < most {
                    put!(out, least, if least + 1 == most { " or " } else { " to " });
                }
                put!(
                    out,
                    most,
                    if most == 1 { " operand" } else { " operands" },
                    ", not ",
                    count
                );
            }
            Self::NotA(wanted) => put!(out, found, " is not ", wanted),
            Self::SwizzleArity => put!(
                out,
                found,
                " is not a swizzle: it takes three integers, as in Sw<3,3,3>"
            ),
            Self::MisplacedSwizzle => put!(
                out,
                "the swizzle ",
                found,
                " must come first and have a layout behind it, as in Sw<3,3,3> o (8,64):(64,1)"
            ),
            Self::NoSwizzle => put!(out, found, " takes a swizzle, an offset and a layout"),
            Self::ByteSwizzleNotLiteral => put!(
                out,
                "a swizzle in front of a pointer needs literal numbers\nhelp: leave the pointer out, and give the swizzle on element offsets"
            ),
            Self::ByteSwizzleWithoutWidth => put!(
                out,
                "the swizzle of ",
                found,
                " acts on bytes, and needs an element whose width is known and a power of two\nhelp: give the width, as in Sw<3,4,3> o smem_ptr[16b] o (8,64):(64,1)"
            ),
            Self::MethodOfTuple => put!(
                out,
                found,
                " is a method of a layout, and follows a tuple\nhelp: put the whole layout in parentheses, as in ((4,8):(8,1)).compose(2:1)"
            ),
            Self::SwizzleSplitsElement { run, bits } => put!(
                out,
                found,
                " moves runs of ",
                run,
                " bits, which splits elements of ",
                bits
            ),
            Self::InsidePattern { past, period } => put!(
                out,
                found,
                " points ",
                past,
                " bytes into the swizzle's pattern of ",
                period,
                " bytes, which changes the layout\nhelp: write (unset) for the buffer's start, or give the swizzle on elements with an offset"
            ),
            Self::TooLong => put!(
                out,
                "the expression is longer than the limit of ",
                MAX_LENGTH,
                " bytes"
            ),
            Self::TooManyNodes => put!(
                out,
                "the expression has more than the limit of ",
                MAX_NODES,
                " numbers, tuples and calls"
            ),
            Self::TooManyOperands(limit) => put!(
                out,
                "the open calls and tuples have more than the limit of ",
                limit,
                " operands in all"
            ),
            Self::TooNested => put!(
                out,
                "brackets nest deeper than the limit of ",
                MAX_NESTING,
                " levels"
            ),
            Self::TooDeep => put!(
                out,
                "the tuple nests deeper than the limit of ",
                MAX_DEPTH,
                " levels"
            ),
            Self::TooManyLeaves => put!(
                out,
                "the tuple has more than the limit of ",
                MAX_LEAVES,
                " leaves"
            ),
        }
    }
}

impl Fault {
    pub(super) fn describe(self, source: &str) -> SpannedError {
        let written = &source[self.span.clone()];
        let mut message = Text::new();
        self.mistake.write(&mut message, &quote(written), source);
        let mut error = Error::new(self.mistake.kind(), &message, &Text::new());
        if self.mistake == Mistake::UnknownFunction {
            let name = written.rsplit([':', '.']).next().unwrap_or(written);
            if let Some(replacement) = spelling::replacement(name) {
                error = error.with_help(&text![replacement]);
            } else if let Some(nearest) = spelling::nearest(name) {
                error = error.with_help(&text!["did you mean `", nearest, "`?"]);
            }
        }
        SpannedError {
            span: self.span,
            error,
        }
    }
}

/// The user's text in backticks, cut short, and with whatever is invisible escaped.
fn quote(written: &str) -> Text {
    const LONGEST: usize = 60;
    if written.is_empty() {
        return Text::new();
    }
    let mut text = text!["`"];
    for character in written.chars().take(LONGEST) {
        let mut push = |shown: char| put!(&mut text, &*shown.encode_utf8(&mut [0; 4]));
        match character {
            '!'..='~' => push(character),
            _ if character.is_whitespace() => push(' '),
            _ => character.escape_debug().for_each(push),
        }
    }
    let cut = written.chars().nth(LONGEST).is_some();
    put!(&mut text, if cut { "...`" } else { "`" });
    text
}
