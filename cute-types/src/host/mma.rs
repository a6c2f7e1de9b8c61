//! What an MMA atom does with the operands of its lanes.

use std::vec;
use std::vec::Vec;

use cute_types_core::tiling::{DynMmaAtom, Operand};

use super::Lane;
use super::cluster::Block;
use super::copy::unpack;
use super::descriptor::Matrix;
use super::meeting::Reply;
use super::number::{decode, encode};
use super::operand::{Given, indices};
use crate::hardware::{ElementType, Major};

/// An operand of one instruction, column-major.
pub type Numbers = Vec<f64>;

/// `c + a·bᵀ`, summed exactly enough that only the caller's rounding shows.
pub fn multiply([m, n, k]: [usize; 3], a: &[f64], b: &[f64], c: &mut [f64]) {
    // Plain loops, as this is where a debug build spends its time.
    let mut step = 0;
    while step < k * n {
        let (factor, a, c) = (b[step], &a[step / n * m..], &mut c[step % n * m..]);
        let mut row = 0;
        while row < m {
            c[row] += a[row] * factor;
            row += 1;
        }
        step += 1;
    }
}

/// The `rows` by `k` elements that a descriptor leads to in the shared memory of `block`.
pub fn described(
    lane: Lane,
    block: &Block,
    matrix: &Matrix,
    major: Major,
    format: ElementType,
    [rows, k]: [usize; 2],
) -> Numbers {
    let bits = format.storage_bits() as usize;
    let (lines, length) = if major == Major::K {
        (rows, k)
    } else {
        (k, rows)
    };
    let (mut numbers, mut bytes) = (vec![0.0; rows * k], vec![0; length * bits / 8]);
    for line in 0..lines {
        for (unit, bytes) in bytes.chunks_mut(16).enumerate() {
            lane.read_shared(block, matrix.address(major, line, unit * 16), bytes);
        }
        for (along, value) in unpack(&bytes, bits).enumerate() {
            let index = if major == Major::K {
                line + rows * along
            } else {
                along + rows * line
            };
            numbers[index] = decode(format, value);
        }
    }
    numbers
}

/// Runs the instructions of a `gemm` whose accumulators are in registers. Each lane has given its
/// operands in the order of [`Operand::ALL`].
pub fn in_registers(
    lane: Lane,
    atom: &DynMmaAtom,
    [rows, columns, steps]: [usize; 3],
    accumulate: bool,
    lanes: &[Vec<Given>],
) -> Vec<Reply> {
    let gather = |operand: Operand, count| -> Vec<Numbers> {
        let (Some(layout), which) = (atom.layout(operand), operand as usize) else {
            return Vec::new();
        };
        let format = match (atom.elements.get(which), &atom.scaling) {
            (None, Some(scaling)) => scaling.element,
            _ => atom.elements[which],
        };
        let extents = atom.extents(operand).map(|extent| extent as usize);
        if let Given::Descriptors(descriptors, major) = &lanes[0][which] {
            let agrees = |given: &Vec<Given>| matches!(&given[which], Given::Descriptors(own, _) if own == descriptors);
            assert!(
                lanes.iter().all(agrees),
                "the threads of a {} give {} different descriptors of {}",
                atom.group(),
                atom.name,
                operand.name()
            );
            let read = |&bits| {
                described(
                    lane,
                    lane.block(),
                    &Matrix::decode(bits, false),
                    *major,
                    format,
                    extents,
                )
            };
            return descriptors.iter().map(read).collect();
        }
        let mut pools = vec![vec![0.0; extents[0] * extents[1]]; count];
        // Where several lanes hold a scale factor, the first one's counts.
        for (given, indices) in lanes.iter().zip(indices(layout, 1)).rev() {
            for (values, pool) in given[which].values().chunks(indices.len()).zip(&mut pools) {
                for (&value, &index) in values.iter().zip(&indices) {
                    pool[index] = decode(format, value);
                }
            }
        }
        pools
    };
    let scaled = |operand, scales, count| {
        let mut pools = gather(operand, count);
        for (numbers, scales) in pools.iter_mut().zip(gather(scales, count)) {
            numbers
                .iter_mut()
                .zip(scales)
                .for_each(|(number, scale)| *number *= scale);
        }
        pools
    };
    let a = scaled(Operand::A, Operand::Sfa, rows * steps);
    let b = scaled(Operand::B, Operand::Sfb, columns * steps);
    let mut c = gather(Operand::C, rows * columns);

    let (format, saturates) = (atom.elements[2], atom.name.as_str().ends_with("_SATURATE"));
    let shape = atom.shape.map(|extent| extent as usize);
    for (index, c) in c.iter_mut().enumerate() {
        if !accumulate {
            c.fill(0.0);
        }
        for step in 0..steps {
            multiply(
                shape,
                &a[index % rows + rows * step],
                &b[index / rows + columns * step],
                c,
            );
            for sum in &mut *c {
                *sum = decode(format, encode(format, *sum, saturates));
            }
        }
    }
    let of_lane = |indices: Vec<usize>| {
        let sums = c.iter().flat_map(|c| indices.iter().map(|&index| c[index]));
        sums.map(|sum| encode(format, sum, saturates)).collect()
    };
    indices(&atom.layouts[2], 1)
        .into_iter()
        .map(of_lane)
        .collect()
}
