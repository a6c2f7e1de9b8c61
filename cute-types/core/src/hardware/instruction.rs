//! The 32-bit instruction descriptor of `tcgen05.mma`.

use core::hash::{Hash, Hasher};

use super::kind::{
    A_FORMAT, A_MAJOR, A_SCALE_ID, B_FORMAT, B_MAJOR, B_SCALE_ID, K_96, M, N, NEGATE_A, NEGATE_B,
    SATURATE, SPARSE, element_of,
};
use super::wording::{hexadecimal, refuse};
use super::{ElementType, Field, InstructionKind, Major, Modifier, UmmaProduct};
use crate::Error;
use crate::text::Text;

/// The instruction descriptor of a `tcgen05.mma`: 32 bits, which print in hexadecimal.
///
/// The same bits can be legal in several kinds with different meanings, so it remembers the kind that
/// it was built for. Only the bits count in `==`.
#[derive(Clone, Copy, Eq)]
pub struct InstructionDescriptor {
    bits: u32,
    kind: Option<InstructionKind>,
}

impl UmmaProduct {
    /// The descriptor, with block scales if `scaled`.
    pub const fn encode(self, scaled: bool) -> Result<InstructionDescriptor, Error> {
        self.encode_with(scaled, &[])
    }

    /// The same with `modifiers`.
    pub const fn encode_with(
        self,
        scaled: bool,
        modifiers: &[Modifier],
    ) -> Result<InstructionDescriptor, Error> {
        let flaw = match self.kind(scaled) {
            Ok(kind) => match self.bits(kind, modifiers) {
                Ok(bits) => {
                    return Ok(InstructionDescriptor {
                        bits,
                        kind: Some(kind),
                    });
                }
                Err(flaw) => flaw,
            },
            Err(flaw) => flaw,
        };
        let ([a, b, third], link) = (
            self.types,
            if scaled { " with scales of " } else { " into " },
        );
        Err(flaw.within(&text![
            "no UMMA instruction multiplies ",
            a,
            " by ",
            b,
            link,
            third,
            " at M = ",
            self.m,
            ", N = ",
            self.n
        ]))
    }
}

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
    /// packed (kind `mxf4` or `mxf4nvf4`); any other pair, such as two `e2m1_unpacksmem`, is of
    /// kind `mxf8f6f4`.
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

    /// Any 32 bits, for reading their fields. Their kind is unknown, so the `with_` methods check nothing.
    #[inline(always)]
    pub const fn from_bits(bits: u32) -> Self {
        Self { bits, kind: None }
    }

    /// What a macro expands to for a descriptor that it has built.
    #[doc(hidden)]
    pub const fn of_kind(bits: u32, kind: InstructionKind) -> Self {
        Self {
            bits,
            kind: Some(kind),
        }
    }

    /// The operand of the instruction.
    #[inline(always)]
    pub const fn bits(self) -> u32 {
        self.bits
    }

    /// The rows of the accumulator.
    pub const fn m(self) -> i64 {
        M.get(self.bits as u64) as i64 * 16
    }

    /// The columns of the accumulator.
    pub const fn n(self) -> i64 {
        N.get(self.bits as u64) as i64 * 8
    }

    /// The majors of A and B.
    pub const fn majors(self) -> [Major; 2] {
        const BY_CODE: [Major; 2] = [Major::K, Major::MN];
        [
            BY_CODE[A_MAJOR.get(self.bits as u64) as usize],
            BY_CODE[B_MAJOR.get(self.bits as u64) as usize],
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
        let bits = self.bits as u64;
        let stray = Field::stray_bits(kind.fields(), bits);
        if matches!(kind, InstructionKind::Mxf8f6f4) && K_96.get(stray) != 0 {
            refuse!(
                Range,
                "bit 31 is set, which is reserved in this kind before sm_107f, and there means K = 64"
            );
        }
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
        let (mut modifiers, mut count) = ([Modifier::Sparse; Modifier::ALL.len()], 0);
        each!(i in 0, Modifier::ALL.len() => {
            modifiers[count] = Modifier::ALL[i];
            count += Modifier::ALL[i].is_in(self.bits, kind) as usize;
        });
        tri!(
            UmmaProduct {
                types,
                m: self.m(),
                n: self.n(),
                majors: self.majors(),
                paired: None
            }
            .bits(kind, modifiers.split_at(count).0)
        );
        Ok(types)
    }

    /// The kind of opcode that it was built for, or `None` if it came from bits.
    #[inline(always)]
    pub const fn kind(self) -> Option<InstructionKind> {
        self.kind
    }

    /// Whether A is sparse.
    #[inline(always)]
    pub const fn is_sparse(self) -> bool {
        SPARSE.get(self.bits as u64) != 0
    }

    /// With A or B negated.
    ///
    /// # Panics
    /// If it would negate integers. In a const that is a compile error.
    #[inline(always)]
    #[must_use]
    #[track_caller]
    pub const fn with_negation(self, a: bool, b: bool) -> Self {
        assert!(
            !((a || b) && matches!(self.kind, Some(InstructionKind::I8))),
            "kind i8 has no negation; negate the accumulator instead"
        );
        self.with(NEGATE_A, a as u64).with(NEGATE_B, b as u64)
    }

    /// With the i32 accumulator saturating.
    ///
    /// # Panics
    /// If it would saturate floats. In a const that is a compile error.
    #[inline(always)]
    #[must_use]
    #[track_caller]
    pub const fn with_saturation(self, saturate: bool) -> Self {
        assert!(
            !saturate || matches!(self.kind, None | Some(InstructionKind::I8)),
            "only kind i8 saturates; clamp floats in the epilogue"
        );
        self.with(SATURATE, saturate as u64)
    }

    /// With the byte of each tensor-memory word at which the scales of A and of B begin: 0 to 3, and
    /// for packed e2m1 0 or 2.
    ///
    /// # Panics
    /// For any other id, or if the instruction has no scales. In a const that is a compile error.
    #[inline(always)]
    #[must_use]
    #[track_caller]
    pub const fn with_scale_ids(self, a: u32, b: u32) -> Self {
        if let Some(kind) = self.kind {
            assert!(
                kind.is_block_scaled(),
                "only block-scaled kinds have scale ids; build it with `umma_instr_desc_block_scaled!`"
            );
            assert!(
                !kind.is_packed() || (a | b) & !2 == 0,
                "the scale ids of packed e2m1 are 0 or 2"
            );
            assert!((a | b) < 4, "a scale id is 0 to 3: the K step modulo 4");
        }
        self.with(A_SCALE_ID, a as u64).with(B_SCALE_ID, b as u64)
    }

    #[inline(always)]
    const fn with(mut self, field: Field, value: u64) -> Self {
        self.bits = (self.bits & !(field.place(u64::MAX) as u32)) | field.place(value) as u32;
        self
    }

    const fn write(&self, text: &mut Text) {
        put!(text, &hexadecimal(self.bits as u64, 8));
    }
}

printable!(InstructionDescriptor);

impl From<InstructionDescriptor> for u32 {
    #[inline(always)]
    fn from(descriptor: InstructionDescriptor) -> Self {
        descriptor.bits
    }
}

impl PartialEq for InstructionDescriptor {
    fn eq(&self, other: &Self) -> bool {
        self.bits == other.bits
    }
}

impl Hash for InstructionDescriptor {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.bits.hash(state);
    }
}
