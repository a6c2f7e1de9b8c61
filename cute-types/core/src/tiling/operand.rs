//! The operands of an MMA.

use crate::{Error, ErrorKind};

/// An operand of an MMA.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Operand {
    /// `(M,K)`
    A,
    /// `(N,K)`
    B,
    /// `(M,N)`
    C,
    /// The scale factors of A, `(M,K)`.
    Sfa,
    /// The scale factors of B, `(N,K)`.
    Sfb,
}

impl Operand {
    /// Every operand.
    pub const ALL: [Self; 5] = [Self::A, Self::B, Self::C, Self::Sfa, Self::Sfb];

    /// As CuTe spells it.
    pub const fn name(self) -> &'static str {
        ["A", "B", "C", "SFA", "SFB"][self as usize]
    }

    /// Which of M, N and K its two modes are.
    pub const fn axes(self) -> [usize; 2] {
        match self {
            Self::A | Self::Sfa => [0, 2],
            Self::B | Self::Sfb => [1, 2],
            Self::C => [0, 1],
        }
    }
}

impl core::str::FromStr for Operand {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self, Error> {
        let found = Self::ALL
            .into_iter()
            .find(|operand| operand.name().eq_ignore_ascii_case(word));
        found.ok_or_else(|| {
            let headline = text!["`", word, "` is not an operand of an MMA"];
            Error::new(
                ErrorKind::Syntax,
                &headline,
                &text!["the choices are A, B, C, SFA, SFB"],
            )
        })
    }
}

pub(super) const AXES: [&str; 3] = ["M", "N", "K"];
