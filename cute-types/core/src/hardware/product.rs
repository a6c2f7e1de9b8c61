//! Which products `tcgen05.mma` has.

use super::canonical::Operand;
use super::kind::{A_FORMAT, A_MAJOR, B_FORMAT, B_MAJOR, M, N, code_of, either};
use super::modifier::Modifiers;
use super::wording::{flaw, refuse};
use super::{ElementType, Generation, InstructionKind, Major, Modifier};
use crate::{Error, ErrorKind};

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
    /// The kind of opcode for these types, with block scales if `scaled`. Only two packed e2m1 with
    /// scales are read packed.
    pub(crate) const fn kind(self, scaled: bool) -> Result<InstructionKind, Error> {
        use ElementType::{E2m1, E2m1Unpacked, Ue8m0};
        use InstructionKind::*;
        let kinds: &[InstructionKind] = match (scaled, self.types) {
            (false, _) => &[F16, Tf32, F8f6f4, I8],
            (_, [E2m1, E2m1, Ue8m0]) => return Ok(Mxf4),
            (_, [E2m1, E2m1, _]) => return Ok(Mxf4nvf4),
            (_, [E2m1, E2m1Unpacked, _] | [E2m1Unpacked, E2m1, _]) => refuse!(
                Element,
                "one operand is packed and one is padded; kind mxf4 takes two e2m1, and kind mxf8f6f4 two e2m1_unpacksmem"
            ),
            _ => &[Mxf8f6f4],
        };
        match InstructionKind::choose(kinds, self.types[0].unpacked(), self.types[1].unpacked()) {
            Some(kind) => Ok(kind),
            None if scaled => refuse!(
                Element,
                "block scales go with e4m3, e5m2, e2m3, e3m2 and e2m1 only"
            ),
            None => refuse!(
                Element,
                "A and B must both be f16, both bf16, both tf32, both 8-bit integers, or both floats of 8, 6 or 4 bits"
            ),
        }
    }

    /// The descriptor's bits, for an opcode of `kind`.
    pub(super) const fn bits(
        self,
        kind: InstructionKind,
        modifiers: &[Modifier],
    ) -> Result<u32, Error> {
        let [mut a, mut b, third] = self.types;
        if !kind.is_packed() {
            (a, b) = (a.unpacked(), b.unpacked());
        }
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
            let cause = text![
                "in kind ",
                kind,
                " with these operands the ",
                role,
                " must be ",
                &either(third_codes)
            ];
            return Err(flaw(ErrorKind::Element, &cause).with_help(&text![
                "write ",
                third_codes[third_codes.len() - 1].0,
                " for ",
                third
            ]));
        };
        tri!(Operand::new(Generation::Umma, a, self.majors[0]).check_element());
        tri!(Operand::new(Generation::Umma, b, self.majors[1]).check_element());
        let modifiers = tri!(Modifiers::new(modifiers, kind));
        tri!(match modifiers.is_weight_stationary {
            true => check_weight_stationary(self.m, self.n, modifiers.is_sparse()),
            false => self.check_shape(kind, b, modifiers.is_sparse()),
        });
        let bits = A_FORMAT.place(a_code)
            | B_FORMAT.place(b_code)
            | third_field.place(third_code)
            | A_MAJOR.place(matches!(self.majors[0], Major::MN) as u64)
            | B_MAJOR.place(matches!(self.majors[1], Major::MN) as u64)
            | N.place(self.n as u64 / 8)
            | M.place(self.m as u64 / 16);
        Ok((bits | modifiers.bits) as u32)
    }

    /// M = 128 runs on one CTA or on two. Unless told which, it gets the looser rule of one.
    const fn check_shape(
        self,
        kind: InstructionKind,
        b: ElementType,
        is_sparse: bool,
    ) -> Result<(), Error> {
        let ctas = match (self.m, kind.is_block_scaled(), self.paired) {
            (64, false, None | Some(false)) | (128, _, None | Some(false)) => 1,
            (128, true, Some(true)) if is_sparse => refuse!(
                Extent,
                "sparse block-scaled instructions of two CTAs need M of 256"
            ),
            (128, _, Some(true)) | (256, _, None | Some(true)) => 2,
            (m, is_scaled, paired) => {
                let (cause, least) = match is_scaled {
                    false => ("M must be 64 or 128 on one CTA, and 128 or 256 on two", 64),
                    true => (
                        "with block scales M must be 128 on one CTA, and 128 or 256 on two",
                        128,
                    ),
                };
                let nearest: i64 = match (m, paired) {
                    (129.., None | Some(true)) => 256,
                    (..=64, None | Some(false)) => least,
                    _ => 128,
                };
                return Err(flaw(ErrorKind::Extent, &text![cause])
                    .with_fix(&text!["the nearest M that it has"], &text![nearest]));
            }
        };
        let (step, small_step, condition): (i64, i64, &str) =
            match (kind, self.majors[1], b.storage_bits()) {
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
        .with_fix(&text!["the nearest N that it has"], &text![nearest]))
    }
}

/// Refuses a shape that `tcgen05.mma.ws` lacks.
pub(crate) const fn check_weight_stationary(m: i64, n: i64, is_sparse: bool) -> Result<(), Error> {
    match (m, n, is_sparse) {
        (32 | 64 | 128, 64 | 128, _) | (32 | 64 | 128, 256, false) => Ok(()),
        (32 | 64 | 128, _, false) => refuse!(
            Extent,
            "weight-stationary N must be 64, 128 or 256, not ",
            n
        ),
        (32 | 64 | 128, _, true) => refuse!(
            Extent,
            "sparse weight-stationary N must be 64 or 128, not ",
            n
        ),
        _ => refuse!(Extent, "weight-stationary M must be 32, 64 or 128, not ", m),
    }
}
