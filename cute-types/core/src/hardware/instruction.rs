//! The 32-bit instruction descriptor of `tcgen05.mma`.

use super::canonical::Operand;
use super::keywords::keywords;
use super::wording::{flaw, hexadecimal, refuse};
use super::{ElementType, Field, Generation, Major};
use crate::text::Text;
use crate::{Error, ErrorKind};

const SPARSITY_SELECTOR: Field = Field::new("sparsity selector", 0, 2);
const SPARSE: Field = Field::new("sparse", 2, 1);
const SATURATE: Field = Field::new("saturate", 3, 1);
const ACCUMULATOR: Field = Field::new("accumulator format", 4, 2);
const B_SCALE_ID: Field = Field::new("B scale id", 4, 2);
const A_FORMAT: Field = Field::new("A format", 7, 3);
const B_FORMAT: Field = Field::new("B format", 10, 3);
const NEGATE_A: Field = Field::new("negate A", 13, 1);
const NEGATE_B: Field = Field::new("negate B", 14, 1);
const A_MAJOR: Field = Field::new("A is MN-major", 15, 1);
const B_MAJOR: Field = Field::new("B is MN-major", 16, 1);
const N: Field = Field::new("N/8", 17, 6);
const SCALE: Field = Field::new("scale format", 23, 1);
const M: Field = Field::new("M/16", 24, 5);
const A_SCALE_ID: Field = Field::new("A scale id", 29, 2);
const MAX_SHIFT: Field = Field::new("weight-stationary shift", 30, 2);
const K_96: Field = Field::new("K is 96", 31, 1);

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

    #[doc(hidden)]
    pub const fn fields(self) -> &'static [Field] {
        if self.is_block_scaled() {
            &[
                SPARSE, B_SCALE_ID, A_FORMAT, B_FORMAT, NEGATE_A, NEGATE_B, A_MAJOR, B_MAJOR, N,
                SCALE, M, A_SCALE_ID, K_96,
            ]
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

    const fn operand_codes(self) -> Codes {
        use ElementType::*;
        match self {
            Self::F16 => &[(F16, 0), (Bf16, 1)],
            Self::Tf32 => &[(Tf32, 2)],
            Self::I8 => &[(U8, 0), (I8, 1)],
            Self::F8f6f4 | Self::Mxf8f6f4 => {
                &[(E4m3, 0), (E5m2, 1), (E2m3, 3), (E3m2, 4), (E2m1, 5)]
            }
            Self::Mxf4 | Self::Mxf4nvf4 => &[(E2m1, 1)],
        }
    }

    /// The field and choices of the third type: the accumulator, or the scale if there is one.
    const fn third_codes(self, a: ElementType) -> (Field, Codes) {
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
    const fn choose(kinds: &[Self], a: ElementType, b: ElementType) -> Option<Self> {
        each!(i in 0, kinds.len() => {
            let codes = kinds[i].operand_codes();
            if code_of(codes, a).is_some() && code_of(codes, b).is_some() {
                return Some(kinds[i]);
            }
        });
        None
    }
}

const fn code_of(codes: Codes, element: ElementType) -> Option<u64> {
    each!(i in 0, codes.len() => {
        if codes[i].0 as u8 == element as u8 {
            return Some(codes[i].1);
        }
    });
    None
}

const fn element_of(codes: Codes, field: Field, bits: u64) -> Result<ElementType, Error> {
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

const fn either(codes: Codes) -> Text {
    let mut list = Text::new();
    each!(i in 0, codes.len() => { put!(&mut list, if i == 0 { "" } else { " or " }, codes[i].0); });
    list
}

/// What a `tcgen05.mma` multiplies.
#[derive(Clone, Copy)]
pub struct UmmaProduct {
    /// A, B, and the accumulator or scale.
    pub types: [ElementType; 3],
    /// Over both CTAs of a pair.
    pub m: i64,
    /// Likewise.
    pub n: i64,
    /// Of A and B.
    pub majors: [Major; 2],
    /// Whether the opcode is known to say `cta_group::2`, or `cta_group::1`.
    pub paired: Option<bool>,
}

impl UmmaProduct {
    /// The descriptor, with block scales if `scaled`.
    pub const fn encode(self, scaled: bool) -> Result<InstructionDescriptor, Error> {
        use InstructionKind::*;
        let [a, b, third] = self.types;
        let kinds: &[InstructionKind] = if scaled {
            &[Mxf4nvf4, Mxf8f6f4]
        } else {
            &[F16, Tf32, F8f6f4, I8]
        };
        let outcome = match InstructionKind::choose(kinds, a, b) {
            Some(kind) => self.bits(kind),
            None if scaled => Err(flaw(
                ErrorKind::Element,
                &text!["block scales go with e4m3, e5m2, e2m3, e3m2 and e2m1 only"],
            )),
            None => Err(flaw(
                ErrorKind::Element,
                &text![
                    "A and B must both be f16, both bf16, both tf32, both 8-bit integers, or both floats of 8, 6 or 4 bits"
                ],
            )),
        };
        match outcome {
            Ok(bits) => Ok(InstructionDescriptor(bits as u32)),
            Err(flaw) => Err(flaw.within(&text![
                "no UMMA instruction multiplies ",
                a,
                " by ",
                b,
                if scaled { " with scales of " } else { " into " },
                third,
                " at M = ",
                self.m,
                ", N = ",
                self.n
            ])),
        }
    }

    const fn bits(self, kind: InstructionKind) -> Result<u64, Error> {
        let [a, b, third] = self.types;
        let (a_code, b_code) = match (
            code_of(kind.operand_codes(), a),
            code_of(kind.operand_codes(), b),
        ) {
            (Some(a), Some(b)) if a == b || !matches!(kind, InstructionKind::F16) => (a, b),
            _ => refuse!(Element, "A and B must both be f16 or both be bf16"),
        };
        let (third_field, third_codes) = kind.third_codes(a);
        let Some(third_code) = code_of(third_codes, third) else {
            let role = if kind.is_block_scaled() {
                "scales"
            } else {
                "accumulator"
            };
            refuse!(
                Element,
                "with these operands the ",
                role,
                " must be ",
                &either(third_codes)
            );
        };
        tri!(
            Operand {
                generation: Generation::Umma,
                element: a,
                major: self.majors[0]
            }
            .check_element()
        );
        tri!(
            Operand {
                generation: Generation::Umma,
                element: b,
                major: self.majors[1]
            }
            .check_element()
        );
        tri!(self.check_shape(kind));
        Ok(A_FORMAT.place(a_code)
            | B_FORMAT.place(b_code)
            | third_field.place(third_code)
            | A_MAJOR.place(matches!(self.majors[0], Major::MN) as u64)
            | B_MAJOR.place(matches!(self.majors[1], Major::MN) as u64)
            | N.place(self.n as u64 / 8)
            | M.place(self.m as u64 / 16))
    }

    /// M = 128 runs on one CTA or on two. Unless told which, it gets the looser rule of one.
    const fn check_shape(self, kind: InstructionKind) -> Result<(), Error> {
        let ctas = match (self.m, kind.is_block_scaled(), self.paired) {
            (64, false, None | Some(false)) | (128, _, None | Some(false)) => 1,
            (128, _, Some(true)) | (256, _, None | Some(true)) => 2,
            (_, false, _) => refuse!(
                Extent,
                "M must be 64 or 128 on one CTA, and 128 or 256 on two"
            ),
            (_, true, _) => refuse!(
                Extent,
                "with block scales M must be 128 on one CTA, and 128 or 256 on two"
            ),
        };
        let (step, small_step, condition): (i64, i64, &str) =
            match (kind, self.majors[1], self.types[1].bits()) {
                (_, Major::MN, 8) => (16 * ctas, 16 * ctas, " for an MN-major 8-bit B"),
                (InstructionKind::I8, ..) if ctas == 1 => {
                    (16, 8, " for 8-bit integers, or 8 or 24")
                }
                (InstructionKind::I8, ..) => (32, 32, " for 8-bit integers"),
                _ => (8 * ctas, 8 * ctas, ""),
            };
        let local_step = if self.n < 32 { small_step } else { step };
        if self.n > 0 && self.n <= 256 && self.n % local_step == 0 {
            return Ok(());
        }
        let nearest = match self.n {
            ..=0 => small_step,
            257.. => 256,
            n => n - n % local_step + local_step,
        };
        let pair = if ctas == 2 { "on two CTAs " } else { "" };
        Err(flaw(
            ErrorKind::Extent,
            &text![
                pair,
                "N must be a multiple of ",
                step,
                " up to 256",
                condition
            ],
        )
        .with_help(&text!["N = ", nearest, " is legal"]))
    }
}

/// The instruction descriptor of a dense `tcgen05.mma`: a `u32`, which prints in hexadecimal.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct InstructionDescriptor(u32);

impl InstructionDescriptor {
    /// For `accumulator[m,n] += a[m,k] * b[n,k]`, with `m` and `n` over both CTAs of a pair.
    pub const fn new(
        a: ElementType,
        b: ElementType,
        accumulator: ElementType,
        m: i64,
        n: i64,
        a_major: Major,
        b_major: Major,
    ) -> Result<Self, Error> {
        UmmaProduct {
            types: [a, b, accumulator],
            m,
            n,
            majors: [a_major, b_major],
            paired: None,
        }
        .encode(false)
    }

    /// For a product with block scales, which accumulates in f32. Two `e2m1` operands are taken as
    /// packed (kind `mxf4` or `mxf4nvf4`); any other pair is of kind `mxf8f6f4`.
    pub const fn block_scaled(
        a: ElementType,
        b: ElementType,
        scale: ElementType,
        m: i64,
        n: i64,
        a_major: Major,
        b_major: Major,
    ) -> Result<Self, Error> {
        UmmaProduct {
            types: [a, b, scale],
            m,
            n,
            majors: [a_major, b_major],
            paired: None,
        }
        .encode(true)
    }

    /// Any 32 bits, for reading their fields.
    #[inline(always)]
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    /// The operand of the instruction.
    #[inline(always)]
    pub const fn bits(self) -> u32 {
        self.0
    }

    /// The rows of the accumulator.
    pub const fn m(self) -> i64 {
        M.get(self.0 as u64) as i64 * 16
    }

    /// The columns of the accumulator.
    pub const fn n(self) -> i64 {
        N.get(self.0 as u64) as i64 * 8
    }

    /// The majors of A and B.
    pub const fn majors(self) -> [Major; 2] {
        const BY_CODE: [Major; 2] = [Major::K, Major::MN];
        [
            BY_CODE[A_MAJOR.get(self.0 as u64) as usize],
            BY_CODE[B_MAJOR.get(self.0 as u64) as usize],
        ]
    }

    /// The types of A, B, and the accumulator or the scales, as an opcode of `kind` reads them.
    /// Refuses bits that are no legal instruction of that kind.
    pub const fn elements(self, kind: InstructionKind) -> Result<[ElementType; 3], Error> {
        match self.decode(kind) {
            Ok(types) => Ok(types),
            Err(flaw) => Err(flaw.within(&text![
                &self,
                " is no instruction descriptor of kind ",
                kind
            ])),
        }
    }

    const fn decode(self, kind: InstructionKind) -> Result<[ElementType; 3], Error> {
        let bits = self.0 as u64;
        let stray = Field::stray_bits(kind.fields(), bits);
        if stray != 0 {
            refuse!(
                Range,
                "the reserved bits ",
                &hexadecimal(stray, 8),
                " are set"
            );
        }
        let a = tri!(element_of(kind.operand_codes(), A_FORMAT, bits));
        let b = tri!(element_of(kind.operand_codes(), B_FORMAT, bits));
        let (field, codes) = kind.third_codes(a);
        let types = [a, b, tri!(element_of(codes, field, bits))];
        tri!(
            UmmaProduct {
                types,
                m: self.m(),
                n: self.n(),
                majors: self.majors(),
                paired: None
            }
            .bits(kind)
        );
        Ok(types)
    }

    /// With A or B negated. Integer instructions have no negation.
    #[inline(always)]
    #[must_use]
    pub const fn with_negation(self, a: bool, b: bool) -> Self {
        self.with(NEGATE_A, a as u64).with(NEGATE_B, b as u64)
    }

    /// With the i32 accumulator saturating. Only integer instructions have saturation.
    #[inline(always)]
    #[must_use]
    pub const fn with_saturation(self, saturate: bool) -> Self {
        self.with(SATURATE, saturate as u64)
    }

    /// With the byte, 0 to 3, of each tensor-memory word at which the scales of A and of B begin.
    /// Only block-scaled instructions have these fields.
    #[inline(always)]
    #[must_use]
    pub const fn with_scale_ids(self, a: u32, b: u32) -> Self {
        self.with(A_SCALE_ID, a as u64).with(B_SCALE_ID, b as u64)
    }

    #[inline(always)]
    const fn with(self, field: Field, value: u64) -> Self {
        Self((self.0 & !(field.place(u64::MAX) as u32)) | field.place(value) as u32)
    }

    const fn write(&self, text: &mut Text) {
        put!(text, &hexadecimal(self.0 as u64, 8));
    }
}

printable!(InstructionDescriptor);

impl From<InstructionDescriptor> for u32 {
    #[inline(always)]
    fn from(descriptor: InstructionDescriptor) -> Self {
        descriptor.0
    }
}
