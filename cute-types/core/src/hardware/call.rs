//! The hardware calls of the notation, for the evaluator.

use super::{ElementType, named_layout};
use crate::text::Text;
use crate::value::Value;
use crate::{DynLayout, Error, ErrorKind};

/// One operand of a [`Call`].
#[derive(Clone, Copy, Debug)]
pub enum Argument<'a> {
    /// A layout, shape or integer.
    Value(Value),
    /// A layout that was written with `smem_ptr[Nb]`, now on element offsets, and that `N`.
    Pointer(DynLayout, i64),
    /// A name, such as `f16`, `K` or `UMMA::Major::MN`.
    Word(&'a str),
}

/// The result of a [`Call`].
#[derive(Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// A layout or a count, on which the algebra can go on.
    Value(Value),
}

impl Answer {
    const fn write(&self, text: &mut Text) {
        match self {
            Self::Value(value) => put!(text, value),
        }
    }
}

printable!(Answer);

/// A call that a hardware rule answers.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Call {
    name: &'static str,
}

impl Call {
    /// Every name that [`from_name`](Self::from_name) knows.
    pub const NAMES: &'static [&'static str] = &[
        "Layout_K_INTER_Atom",
        "Layout_K_SW32_Atom",
        "Layout_K_SW64_Atom",
        "Layout_K_SW128_Atom",
        "Layout_MN_INTER_Atom",
        "Layout_MN_SW32_Atom",
        "Layout_MN_SW64_Atom",
        "Layout_MN_SW128_Atom",
        "Layout_MN_SW128_32B_Atom",
    ];

    /// The call that is spelled `name`.
    pub fn from_name(name: &str) -> Option<Self> {
        let name = Self::NAMES.iter().find(|known| **known == name)?;
        Some(Self { name })
    }

    /// How the call is spelled.
    pub const fn name(self) -> &'static str {
        self.name
    }

    /// Evaluates the call.
    pub fn apply(self, arguments: &[Argument<'_>]) -> Result<Answer, Error> {
        let atom = match arguments {
            [Argument::Word(element)] => named_layout(self.name, element.parse::<ElementType>()?),
            _ => None,
        };
        let usage = || {
            Error::new(
                ErrorKind::Syntax,
                &text![self.name, " takes an element type"],
                &Text::new(),
            )
        };
        Ok(Answer::Value(Value::Layout(atom.ok_or_else(usage)?)))
    }
}
