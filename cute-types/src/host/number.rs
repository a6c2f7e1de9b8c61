//! The numbers that the bits of each format stand for.

use crate::hardware::ElementType::{self, *};

/// A binary float, by the widths of its exponent and its fraction.
#[derive(Clone, Copy)]
struct Float(u32, u32);

impl Float {
    fn bias(self) -> i32 {
        (1 << (self.0 - 1)) - 1
    }

    /// As if no code were an infinity or a NaN.
    fn finite(self, bits: u32) -> f64 {
        let Self(exponent_bits, fraction_bits) = self;
        let exponent = (bits >> fraction_bits) & ((1 << exponent_bits) - 1);
        let leading = u32::from(exponent > 0) << fraction_bits;
        let significand = leading | (bits & ((1 << fraction_bits) - 1));
        let scale = exponent.max(1) as i32 - self.bias() - fraction_bits as i32;
        let magnitude = f64::from(significand) * power_of_two(scale);
        match (bits >> (exponent_bits + fraction_bits)) & 1 {
            0 => magnitude,
            _ => -magnitude,
        }
    }

    fn infinity(self) -> u32 {
        ((1 << self.0) - 1) << self.1
    }

    /// With IEEE 754's infinities and NaNs.
    fn ieee(self, bits: u32) -> f64 {
        let magnitude = bits & ((1 << (self.0 + self.1)) - 1);
        match magnitude.cmp(&self.infinity()) {
            core::cmp::Ordering::Less => self.finite(bits),
            core::cmp::Ordering::Equal => self.finite(bits) * f64::INFINITY,
            core::cmp::Ordering::Greater => f64::NAN,
        }
    }

    /// The nearest code, or the even one of two.
    fn round(self, number: f64) -> u32 {
        if number.is_nan() {
            return self.infinity() | 1 << (self.1 - 1);
        }
        let exponent = (number.abs().to_bits() >> 52) as i32 - 1023;
        let exponent = exponent.clamp(1 - self.bias(), self.bias() + 1);
        let steps = (number.abs() * power_of_two(self.1 as i32 - exponent)).round_ties_even();
        // A significand's leading 1 adds one to the exponent's field.
        let code = f64::from((exponent + self.bias() - 1) << self.1) + steps;
        (code as u32).min(self.infinity())
            | u32::from(number.is_sign_negative()) << (self.0 + self.1)
    }
}

fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((exponent + 1023) as u64) << 52)
}

const HALF: Float = Float(5, 10);
const BRAIN: Float = Float(8, 7);

/// The number in `bits`. An `f64` holds every operand of an MMA exactly.
pub fn decode(format: ElementType, bits: u128) -> f64 {
    let word = bits as u32;
    match format {
        F16 => HALF.ieee(word),
        Bf16 => BRAIN.ieee(word),
        Tf32 => f32::from_bits(word & !0x1fff).into(),
        F32 => f32::from_bits(word).into(),
        F64 => f64::from_bits(bits as u64),
        E4m3 | Ue4m3 if word & 0x7f == 0x7f => f64::NAN,
        E4m3 => Float(4, 3).finite(word),
        Ue4m3 => Float(4, 3).finite(word & 0x7f),
        E5m2 => Float(5, 2).ieee(word),
        E2m3 => Float(2, 3).finite(word),
        E3m2 => Float(3, 2).finite(word),
        Ue8m0 if word == 0xff => f64::NAN,
        Ue8m0 => power_of_two(word as i32 - 127),
        I4 | I8 | I16 | I32 | I64 => {
            let spare = 128 - format.bits();
            ((bits << spare) as i128 >> spare) as f64
        }
        U4 | U8 | U16 | U32 | U64 | U128 | B1 => bits as f64,
        // Packed or not.
        _ => Float(2, 1).finite(word),
    }
}

/// The bits of an accumulator. An integer wraps unless it `saturates`.
pub fn encode(format: ElementType, number: f64, saturates: bool) -> u128 {
    match format {
        F16 => HALF.round(number).into(),
        Bf16 => BRAIN.round(number).into(),
        F32 | Tf32 => (number as f32).to_bits().into(),
        F64 => number.to_bits().into(),
        I32 if saturates => (number as i32 as u32).into(),
        I8 | I16 | I32 | I64 | U8 | U16 | U32 | U64 => {
            number as i128 as u128 & ((1 << format.bits()) - 1)
        }
        _ => panic!("the host executor does not accumulate in {format}"),
    }
}
