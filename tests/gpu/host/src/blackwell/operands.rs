//! Operands whose products are exact in `f32`, for the card and for the host executor.

use half::bf16;

/// The elements along K that share a factor of NVFP4.
pub const BLOCK: usize = 16;

/// A row-major matrix of bf16, or of e2m1 with its factors.
pub struct Operand {
    pub columns: usize,
    /// The bits of each element.
    pub codes: Vec<u16>,
    /// The ue4m3 of each block, if it is NVFP4.
    pub factors: Vec<u8>,
}

impl Operand {
    pub fn random(
        rows: usize,
        columns: usize,
        is_scaled: bool,
        random: &mut fastrand::Rng,
    ) -> Self {
        let code = |_| match is_scaled {
            true => random.u16(..16),
            false => bf16::from_f32(random.i8(-3..=3).into()).to_bits(),
        };
        let codes = (0..rows * columns).map(code).collect();
        let blocks = if is_scaled { rows * columns / BLOCK } else { 0 };
        // A half, one or two.
        let factors = (0..blocks).map(|_| random.u8(6..=8) << 3).collect();
        Self {
            columns,
            codes,
            factors,
        }
    }

    /// The factor of an element.
    pub fn factor(&self, row: usize, column: usize) -> u8 {
        self.factors[(row * self.columns + column) / BLOCK]
    }

    fn numbers(&self) -> Vec<f32> {
        const E2M1: [f32; 8] = [0.0, 0.5, 1.0, 1.5, 2.0, 3.0, 4.0, 6.0];
        let number = |(index, &code): (usize, &u16)| match self.factors.get(index / BLOCK) {
            None => bf16::from_bits(code).to_f32(),
            Some(factor) => {
                let sign = if code < 8 { 1.0 } else { -1.0 };
                sign * E2M1[usize::from(code % 8)] * 2f32.powi(i32::from(factor >> 3) - 7)
            }
        };
        self.codes.iter().enumerate().map(number).collect()
    }

    /// `self·otherᵀ`, row-major and rounded to bf16.
    pub fn product(&self, other: &Self) -> Vec<f32> {
        let (a, b) = (self.numbers(), other.numbers());
        let dot = |a: &[f32], b: &[f32]| {
            bf16::from_f32(a.iter().zip(b).map(|(a, b)| a * b).sum()).to_f32()
        };
        let row = |a| b.chunks(self.columns).map(move |b| dot(a, b));
        a.chunks(self.columns).flat_map(row).collect()
    }
}
