//! The kinds of `tcgen05.mma`, and the fields and format codes of each one's descriptor.

use super::keywords::keywords;
use super::wording::refuse;
use super::{ElementType, Field};
use crate::text::Text;
use crate::{Error, ErrorKind};

pub(super) const SPARSITY_SELECTOR: Field = Field::new("sparsity selector", 0, 2);
pub(super) const SPARSE: Field = Field::new("sparse", 2, 1);
pub(super) const SATURATE: Field = Field::new("saturate", 3, 1);
pub(super) const ACCUMULATOR: Field = Field::new("accumulator format", 4, 2);
pub(super) const B_SCALE_ID: Field = Field::new("B scale id", 4, 2);
pub(super) const A_FORMAT: Field = Field::new("A format", 7, 3);
pub(super) const B_FORMAT: Field = Field::new("B format", 10, 3);
pub(super) const NEGATE_A: Field = Field::new("negate A", 13, 1);
pub(super) const NEGATE_B: Field = Field::new("negate B", 14, 1);
pub(super) const A_MAJOR: Field = Field::new("A is MN-major", 15, 1);
pub(super) const B_MAJOR: Field = Field::new("B is MN-major", 16, 1);
pub(super) const N: Field = Field::new("N/8", 17, 6);
pub(super) const SCALE: Field = Field::new("scale format", 23, 1);
pub(super) const M: Field = Field::new("M/16", 24, 5);
pub(super) const A_SCALE_ID: Field = Field::new("A scale id", 29, 2);
pub(super) const MAX_SHIFT: Field = Field::new("weight-stationary shift", 30, 2);
pub(super) const K_96: Field = Field::new("K is 96", 31, 1);

/// Element types with their codes in one field.
type Codes = &'static [(ElementType, u64)];

keywords! {
    /// The `.kind` of a `tcgen05.mma` opcode, which gives the descriptor's formats their meaning.
    #[non_exhaustive]
    pub enum InstructionKind("an instruction kind", ErrorKind::Syntax) {
        /// f16 or bf16.
        F16 = "f16",
        /// tf32.
        Tf32 = "tf32",
        /// Any two floats of 8, 6 or 4 bits.
        F8f6f4 = "f8f6f4",
        /// i8 or u8.
        I8 = "i8",
        /// As `f8f6f4`, with ue8m0 block scales.
        Mxf8f6f4 = "mxf8f6f4",
        /// Packed e2m1 with ue8m0 block scales.
        Mxf4 = "mxf4",
        /// Packed e2m1 with ue8m0 or ue4m3 block scales.
        Mxf4nvf4 = "mxf4nvf4",
    }
}

impl InstructionKind {
    /// Whether the instruction takes scale factors.
    pub const fn is_block_scaled(self) -> bool {
        matches!(self, Self::Mxf8f6f4 | Self::Mxf4 | Self::Mxf4nvf4)
    }

    /// Whether it reads e2m1 two to a byte.
    pub(crate) const fn is_packed(self) -> bool {
        matches!(self, Self::Mxf4 | Self::Mxf4nvf4)
    }

    #[doc(hidden)]
    pub const fn fields(self) -> &'static [Field] {
        const SCALED: &[Field] = &[
            SPARSE, B_SCALE_ID, A_FORMAT, B_FORMAT, NEGATE_A, NEGATE_B, A_MAJOR, B_MAJOR, N, SCALE,
            M, A_SCALE_ID, K_96,
        ];
        if self.is_packed() {
            SCALED
        } else if self.is_block_scaled() {
            SCALED.split_at(SCALED.len() - 1).0
        } else {
            &[
                SPARSITY_SELECTOR,
                SPARSE,
                SATURATE,
                ACCUMULATOR,
                A_FORMAT,
                B_FORMAT,
                NEGATE_A,
                NEGATE_B,
                A_MAJOR,
                B_MAJOR,
                N,
                M,
                MAX_SHIFT,
            ]
        }
    }

    pub(super) const fn operand_codes(self) -> Codes {
        use ElementType::*;
        match self {
            Self::F16 => &[(F16, 0), (Bf16, 1)],
            Self::Tf32 => &[(Tf32, 2)],
            Self::I8 => &[(U8, 0), (I8, 1)],
            Self::F8f6f4 | Self::Mxf8f6f4 => &[
                (E4m3, 0),
                (E5m2, 1),
                (E2m3, 3),
                (E3m2, 4),
                (E2m1Unpacked, 5),
            ],
            Self::Mxf4 | Self::Mxf4nvf4 => &[(E2m1, 1)],
        }
    }

    /// The field and choices of the third type: the accumulator, or the scale if there is one.
    pub(super) const fn third_codes(self, a: ElementType) -> (Field, Codes) {
        use ElementType::*;
        match (self, a) {
            (Self::Tf32, _) | (Self::F16, Bf16) => (ACCUMULATOR, &[(F32, 1)]),
            (Self::F16 | Self::F8f6f4, _) => (ACCUMULATOR, &[(F16, 0), (F32, 1)]),
            (Self::I8, _) => (ACCUMULATOR, &[(I32, 2)]),
            (Self::Mxf8f6f4 | Self::Mxf4, _) => (SCALE, &[(Ue8m0, 1)]),
            (Self::Mxf4nvf4, _) => (SCALE, &[(Ue4m3, 0), (Ue8m0, 1)]),
        }
    }

    /// The first of `kinds` that multiplies `a` by `b`.
    pub(super) const fn choose(kinds: &[Self], a: ElementType, b: ElementType) -> Option<Self> {
        each!(i in 0, kinds.len() => {
            let codes = kinds[i].operand_codes();
            if code_of(codes, a).is_some() && code_of(codes, b).is_some() {
                return Some(kinds[i]);
            }
        });
        None
    }
}

pub(super) const fn code_of(codes: Codes, element: ElementType) -> Option<u64> {
    each!(i in 0, codes.len() => {
        if codes[i].0 as u8 == element as u8 {
            return Some(codes[i].1);
        }
    });
    None
}

pub(super) const fn element_of(
    codes: Codes,
    field: Field,
    bits: u64,
) -> Result<ElementType, Error> {
    each!(i in 0, codes.len() => {
        if codes[i].1 == field.get(bits) {
            return Ok(codes[i].0);
        }
    });
    refuse!(
        Element,
        "the ",
        field.name,
        " is ",
        field.get(bits) as i64,
        ", which is not the code of ",
        &either(codes)
    )
}

pub(super) const fn either(codes: Codes) -> Text {
    let mut list = Text::new();
    each!(i in 0, codes.len() => { put!(&mut list, if i == 0 { "" } else { " or " }, codes[i].0); });
    list
}
