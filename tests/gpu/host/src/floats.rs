//! Arrays of narrow floats, as the kernels read and write them.

use std::ops::Range;

use anyhow::{Result, ensure};
use cute_types::hardware::ElementType;
use half::{bf16, f16};

use crate::device::{Buffer, Device};

/// Bytes of this value are NaN in every format.
const POISON: u8 = 0xff;
/// The elements after a result that must stay as they were.
const GUARD: usize = 4096;

/// Elements of bf16, f16 or e4m3.
pub struct Floats {
    element: ElementType,
    bytes: Vec<u8>,
}

/// The bits of an e4m3 are, but for one of the exponent, the upper ones of an f16 that is this much less.
const E4M3_PER_F16: f32 = 256.0;

impl Floats {
    /// `count` values of `draw`, rounded.
    pub fn from_fn(element: ElementType, count: usize, mut draw: impl FnMut() -> f32) -> Self {
        let values = (0..count).map(|_| draw());
        let bytes = match element {
            ElementType::Bf16 => {
                Vec::from_iter(values.flat_map(|x| bf16::from_f32(x).to_le_bytes()))
            }
            ElementType::F16 => Vec::from_iter(values.flat_map(|x| f16::from_f32(x).to_le_bytes())),
            _ => Vec::from_iter(values.map(|x| {
                let bits = f16::from_f32(x / E4M3_PER_F16).to_bits() + 0x40;
                (bits >> 8 & 0x80 | bits >> 7 & 0x7f) as u8
            })),
        };
        Self { element, bytes }
    }

    pub fn get(&self, index: usize) -> f32 {
        let pair = || [self.bytes[2 * index], self.bytes[2 * index + 1]];
        match self.element {
            ElementType::Bf16 => bf16::from_le_bytes(pair()).to_f32(),
            ElementType::F16 => f16::from_le_bytes(pair()).to_f32(),
            _ => {
                let bits = u16::from(self.bytes[index]);
                f16::from_bits((bits & 0x80) << 8 | (bits & 0x7f) << 7).to_f32() * E4M3_PER_F16
            }
        }
    }

    pub fn run(&self, indices: Range<usize>) -> Vec<f32> {
        indices.map(|index| self.get(index)).collect()
    }

    pub fn upload(&self, device: &Device) -> Result<Buffer> {
        device.upload(&self.bytes)
    }
}

/// Room on the GPU for a result of 16-bit floats. It begins as NaN, so an unwritten element fails.
pub struct Output {
    element: ElementType,
    buffer: Buffer,
}

impl Output {
    pub fn new(device: &Device, element: ElementType, count: usize) -> Result<Self> {
        let buffer = device.filled(2 * (count + GUARD), POISON)?;
        Ok(Self { element, buffer })
    }

    pub fn address(&self) -> u64 {
        self.buffer.address()
    }

    /// Waits for the result.
    pub fn download(&self) -> Result<Floats> {
        let (element, mut bytes) = (self.element, self.buffer.download::<u8>()?);
        let guard = bytes.split_off(bytes.len() - 2 * GUARD);
        ensure!(
            guard.iter().all(|&byte| byte == POISON),
            "it writes past the end of the result"
        );
        Ok(Floats { element, bytes })
    }
}

pub fn dot(a: &[f32], b: &[f32]) -> f64 {
    a.iter().zip(b).map(|(a, b)| f64::from(a * b)).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn e4m3_has_its_usual_encoding_and_rounds_to_the_nearest() {
        let mut values = [-3.0, 448.0, 1.0 / 512.0, 1.1].into_iter();
        let floats = Floats::from_fn(ElementType::E4m3, 4, || values.next().unwrap());
        assert_eq!(floats.bytes, [0xc4, 0x7e, 0x01, 0x39]);
        assert_eq!(floats.run(0..4), [-3.0, 448.0, 1.0 / 512.0, 1.125]);
    }
}
