//! Small integers in every element format, on which the arithmetic is exact.

use anyhow::Result;
use cute_types_core::hardware::ElementType::{self, *};
use cute_types_core::hardware::{Major, SwizzleMode};
use cute_types_core::{DynLayout, IntTuple};

/// The swizzles that Hopper has.
pub const MODES: [SwizzleMode; 4] = [
    SwizzleMode::None,
    SwizzleMode::B32,
    SwizzleMode::B64,
    SwizzleMode::B128,
];

/// Fills the shared memory that no tile covers. It is not zero in any format.
pub const FILLER: u8 = 0x44;

/// `count` integers that `element` holds exactly.
pub fn random(element: ElementType, count: i64) -> Vec<i32> {
    let least = if matches!(element, U4 | U8) { 0 } else { -3 };
    (0..count)
        .map(|_| fastrand::i32(least..least + 7))
        .collect()
}

/// The bits of `value`, which must be exact in `element`.
fn encode(element: ElementType, value: i32) -> u64 {
    let (bits, wide) = (element.bits(), f64::from(value).to_bits());
    let exponent_bits = match element {
        E4m3 => 4,
        F16 | E5m2 => 5,
        Bf16 | Tf32 | F32 => 8,
        F64 => return wide,
        _ => return value as u64 & (u64::MAX >> (64 - bits)),
    };
    if value == 0 {
        return 0;
    }
    // An f64 has 11 bits of exponent and 52 of fraction: rebias the one and shorten the other.
    let rebias = (1 << 10) - (1 << (exponent_bits - 1));
    let magnitude = (wide << 1 >> 1) - (rebias << 52);
    let dropped = 52 - (bits - 1 - exponent_bits);
    assert!(
        magnitude.trailing_zeros() >= dropped as u32,
        "{value} is not exact in {element}"
    );
    (wide >> 63 << (bits - 1)) | (magnitude >> dropped)
}

/// Writes the element at `offset` of `memory`.
pub fn write(memory: &mut [u8], element: ElementType, offset: usize, value: i32) {
    let bits = encode(element, value);
    if element.bits() == 4 {
        let shift = offset % 2 * 4;
        memory[offset / 2] = memory[offset / 2] & !(0xf << shift) | (bits as u8) << shift;
    } else {
        let size = element.bits() as usize / 8;
        memory[offset * size..][..size].copy_from_slice(&bits.to_le_bytes()[..size]);
    }
}

/// Every offset of `layout`, the first mode running fastest.
pub fn offsets(layout: &DynLayout) -> Vec<usize> {
    (0..)
        .map_while(|index| layout.get(index))
        .map(|offset| offset as usize)
        .collect()
}

/// For each value of each thread in turn, the index that the `(thread,value)` layout gives it.
pub fn by_thread(layout: &DynLayout) -> Result<Vec<usize>> {
    Ok(offsets(&layout.select(&IntTuple::flat(&[1, 0])?)?))
}

/// The registers that hold the elements of `operand` at `indices`.
pub fn registers(element: ElementType, operand: &[i32], indices: &[usize]) -> Vec<u8> {
    let mut bytes = vec![0; indices.len() * element.bits() as usize / 8];
    for (slot, &index) in indices.iter().enumerate() {
        write(&mut bytes, element, slot, operand[index]);
    }
    bytes
}

/// `c += a·bᵀ` on column-major matrices, where `c` has `m` rows.
pub fn multiply_add(c: &mut [i32], a: &[i32], b: &[i32], m: usize) {
    for (a, b) in a.chunks(m).zip(b.chunks(c.len() / m)) {
        for (column, b) in c.chunks_mut(m).zip(b) {
            column.iter_mut().zip(a).for_each(|(c, a)| *c += a * b);
        }
    }
}

/// An `(MN,K,stages)` tile of canonical atoms, laid along `first` first.
pub fn canonical(
    mode: SwizzleMode,
    element: ElementType,
    major: Major,
    shape: [i64; 3],
    first: Major,
) -> Result<DynLayout> {
    let order = if first == Major::MN {
        [0, 1, 2]
    } else {
        [1, 0, 2]
    };
    Ok(mode
        .atom(element, major)
        .tile_to_shape_ordered(&IntTuple::flat(&shape)?, &IntTuple::flat(&order)?)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn integers_have_their_usual_encodings() {
        for value in -256..=256 {
            let float = value as f32;
            assert_eq!(encode(F32, value), float.to_bits().into());
            assert_eq!(
                encode(F16, value),
                half::f16::from_f32(float).to_bits().into()
            );
            assert_eq!(
                encode(Bf16, value),
                half::bf16::from_f32(float).to_bits().into()
            );
        }
        assert_eq!(
            [E4m3, E5m2, I4, I8].map(|element| encode(element, -3)),
            [0xc4, 0xc2, 0xd, 0xfd]
        );
    }
}
