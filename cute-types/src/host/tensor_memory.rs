//! Blackwell's tensor memory, and the `tcgen05` instructions on it.
//!
//! `tcgen05.mma` and `tcgen05.cp` get addresses and descriptors alone. Which cells they use follows the
//! PTX ISA's figures, and not the layouts that the library gives a kernel, so each checks the other.

use std::vec;
use std::vec::Vec;

use cute_types_core::tiling::{Access, DynCopyAtom, DynMmaAtom, Side};

use super::cluster::Block;
use super::descriptor::Matrix;
use super::meeting::{Reply, lock};
use super::mma::{Numbers, described, multiply};
use super::number::{decode, encode};
use super::operand::{Cell, Given, indices};
use super::{Lane, WARP};
use crate::Executor;
use crate::hardware::{InstructionDescriptor, Major};

const LANES: usize = 128;
const COLUMNS: usize = 512;
/// The lanes that one warp reaches.
const QUARTER: usize = WARP as usize;

/// The cells of one block. They begin with every bit set, which is a NaN in most formats.
pub struct TensorMemory(Vec<u32>);

impl TensorMemory {
    pub fn new() -> Self {
        Self(vec![u32::MAX; LANES * COLUMNS])
    }

    /// The cell that is `lanes` below `first` and has its `bit`th bit along the lane, and that bit's place.
    fn locate(&mut self, (first, byte): Cell, lanes: usize, bit: usize) -> (&mut u32, usize) {
        let bit = bit + 8 * byte as usize;
        let (lane, column) = (
            first.lane() as usize + lanes,
            first.column() as usize + bit / 32,
        );
        assert!(
            lane < LANES && column < COLUMNS,
            "tensor memory has no lane {lane}, column {column}"
        );
        (&mut self.0[lane * COLUMNS + column], bit % 32)
    }

    fn get(&mut self, first: Cell, lanes: usize, bit: usize, width: usize) -> u128 {
        let (cell, shift) = self.locate(first, lanes, bit);
        (*cell >> shift & u32::MAX >> (32 - width)).into()
    }

    fn set(&mut self, first: Cell, lanes: usize, bit: usize, width: usize, value: u128) {
        let (cell, shift) = self.locate(first, lanes, bit);
        let mask = u32::MAX >> (32 - width) << shift;
        *cell = *cell & !mask | (value as u32) << shift & mask;
    }
}

/// Runs a warp's `tcgen05.ld` or `tcgen05.st` on elements of `width` bits. Each lane has given its source
/// and destination.
pub fn transfer(lane: Lane, atom: &DynCopyAtom, width: usize, lanes: &[Vec<Given>]) -> Vec<Reply> {
    let is_load = atom.tensor_memory_side() == Some(Side::Source);
    let (memory, held) = if is_load {
        (0, &atom.destination)
    } else {
        (1, &atom.source)
    };
    let cells = lanes[0][memory].cells();
    assert!(
        lanes.iter().all(|given| given[memory].cells() == cells),
        "the threads of a warp give {} different addresses",
        atom.name
    );
    let (ids, warp) = (
        atom.value_ids().expect("the atom reaches tensor memory"),
        lane.index() / WARP,
    );
    // An offset counts bits, and a lane is 65536 cells from the next.
    let place = |index: usize| {
        ids.get((index * width) as i64).map_or([LANES; 2], |bit| {
            [bit as usize >> 21, bit as usize % (1 << 21)]
        })
    };
    let mut tensor_memory = lock(&lane.block().tensor_memory);
    let of_lane = |(given, indices): (&Vec<Given>, Vec<usize>)| {
        let (places, mut reply) = (Vec::from_iter(indices.into_iter().map(place)), Reply::new());
        for (instruction, &first) in cells.iter().enumerate() {
            for (value, &[lanes, bit]) in places.iter().enumerate() {
                let (reached, own) = (
                    first.0.lane() as usize + lanes,
                    warp as usize * QUARTER % LANES,
                );
                assert!(
                    (own..own + QUARTER).contains(&reached),
                    "warp {warp} reaches lane {reached} of tensor memory with {}, and has only lanes {own} to {}",
                    atom.name,
                    own + QUARTER - 1
                );
                if is_load {
                    reply.push(tensor_memory.get(first, lanes, bit, width));
                } else {
                    let value = given[0].values()[instruction * places.len() + value];
                    tensor_memory.set(first, lanes, bit, width, value);
                }
            }
        }
        reply
    };
    lanes
        .iter()
        .zip(indices(held, width))
        .map(of_lane)
        .collect()
}

/// Runs one `tcgen05.cp`, in each block that takes part.
pub fn copy(lane: Lane, atom: &DynCopyAtom, descriptor: u64, first: Cell) {
    let Access::TmemCopy {
        lanes,
        bits,
        adjacent,
    } = atom.access
    else {
        return;
    };
    let (rows, matrix) = (lanes as usize, Matrix::decode(descriptor, true));
    for block in lane.group(atom.name.as_str(), atom.thread_ids.size()) {
        for target in (0..LANES).step_by(if rows == 4 { QUARTER } else { 1 }) {
            let row = match (rows, adjacent) {
                (4, _) => target / QUARTER,
                (_, true) => target % QUARTER + target / (2 * QUARTER) * QUARTER,
                _ => target % rows,
            };
            for unit in 0..bits as usize / 128 {
                let mut bytes = [0; 16];
                lane.read_shared(block, matrix.address(Major::K, row, unit * 16), &mut bytes);
                let (words, mut memory) = (u128::from_le_bytes(bytes), lock(&block.tensor_memory));
                for word in 0..4 {
                    memory.set(
                        first,
                        target,
                        unit * 128 + word * 32,
                        32,
                        words >> (word * 32),
                    );
                }
            }
        }
    }
}

/// Where A is.
pub enum Home<Shared> {
    Shared(Shared),
    TensorMemory(Cell),
}

/// What one `tcgen05.mma` is given.
pub struct Mma<'a> {
    pub atom: &'a DynMmaAtom,
    pub instruction: InstructionDescriptor,
    pub a: Home<u64>,
    pub b: u64,
    pub accumulator: Cell,
    pub scales: Option<[Cell; 2]>,
    pub accumulate: bool,
}

/// The part of a block's accumulator that lies in the lanes of one warp.
struct Quarter {
    /// Its first lane, from the accumulator's.
    lane: usize,
    /// Its first row and column, among the block's.
    first: [usize; 2],
    extents: [usize; 2],
}

impl Mma<'_> {
    fn field(&self, first: u32, count: u32) -> usize {
        (self.instruction.bits() >> first) as usize & ((1 << count) - 1)
    }

    pub fn run(&self, lane: Lane) {
        let blocks = lane.group(self.atom.name.as_str(), self.atom.thread_ids.size());
        let (rows, n, k) = (
            self.field(24, 5) * 16 / blocks.len(),
            self.field(17, 6) * 8,
            self.atom.shape[2] as usize,
        );
        let read = |block, descriptor, operand: usize, rows| {
            let major = [Major::K, Major::MN][self.field(15 + operand as u32, 1)];
            described(
                lane,
                block,
                &Matrix::decode(descriptor, true),
                major,
                self.atom.elements[operand],
                [rows, k],
            )
        };
        // Each block of a pair holds its own rows of A, and half of B for both.
        let share = n / blocks.len();
        let halves: Vec<_> = blocks
            .iter()
            .map(|block| read(block, self.b, 1, share))
            .collect();
        let b = |row: usize, step| halves[row / share][row % share + share * step];
        for block in blocks {
            let a = match self.a {
                Home::Shared(descriptor) => Home::Shared(read(block, descriptor, 0, rows)),
                Home::TensorMemory(cell) => Home::TensorMemory(cell),
            };
            for warp in 0..LANES / QUARTER {
                let (first, extents) = match (rows, blocks.len()) {
                    (LANES, _) => ([warp * 32, 0], [32, n]),
                    (_, 1) => ([warp * 16, 0], [16, n]),
                    _ => ([warp % 2 * 32, warp / 2 * n / 2], [32, n / 2]),
                };
                let quarter = Quarter {
                    lane: warp * QUARTER,
                    first,
                    extents,
                };
                self.run_quarter(block, &quarter, &a, rows, b);
            }
        }
    }

    fn run_quarter(
        &self,
        block: &Block,
        &Quarter {
            lane,
            first: [top, left],
            extents: [m, n],
        }: &Quarter,
        a: &Home<Numbers>,
        rows: usize,
        b: impl Fn(usize, usize) -> f64,
    ) {
        let (k, [of_a, _, of_c]) = (self.atom.shape[2] as usize, self.atom.elements);
        let [a_width, c_width] = [of_a, of_c].map(|format| format.storage_bits() as usize);
        let mut memory = lock(&block.tensor_memory);
        let mut a: Numbers = (0..m * k)
            .map(|index| match a {
                Home::Shared(numbers) => numbers[top + index % m + rows * (index / m)],
                Home::TensorMemory(first) => decode(
                    of_a,
                    memory.get(*first, lane + index % m, index / m * a_width, a_width),
                ),
            })
            .collect();
        let mut b: Numbers = (0..n * k)
            .map(|index| b(left + index % n, index / n))
            .collect();

        if let (Some(scaling), Some([of_a, of_b])) = (&self.atom.scaling, self.scales) {
            // Each warp has its own copy of the factors: 32 rows to a column, and a byte for each block of K.
            let operands = [
                (&mut a, m, top, of_a, self.field(29, 2)),
                (&mut b, n, 0, of_b, self.field(4, 2)),
            ];
            for (numbers, count, top, (address, _), id) in operands {
                for (index, number) in numbers.iter_mut().enumerate() {
                    let (row, byte) = (
                        top + index % count,
                        id + index / count / scaling.vector as usize,
                    );
                    let factor =
                        memory.get((address, 0), lane + row % 32, row / 32 * 32 + byte * 8, 8);
                    *number *= decode(scaling.element, factor);
                }
            }
        }

        let old = |index| {
            decode(
                of_c,
                memory.get(self.accumulator, lane + index % m, index / m * 32, c_width),
            )
        };
        let mut c: Numbers = if self.accumulate {
            (0..m * n).map(old).collect()
        } else {
            vec![0.0; m * n]
        };
        multiply([m, n, k], &a, &b, &mut c);
        for (index, sum) in c.into_iter().enumerate() {
            let bits = encode(of_c, sum, self.field(3, 1) == 1);
            memory.set(
                self.accumulator,
                lane + index % m,
                index / m * 32,
                c_width,
                bits,
            );
        }
    }
}
