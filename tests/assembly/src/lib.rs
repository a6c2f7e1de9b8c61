//! Indexing by a layout, beside the arithmetic that one would write by hand.

#![no_std]
#![allow(missing_docs, reason = "each pair is its own explanation")]
#![allow(
    unsafe_code,
    reason = "by hand, a checked element is read through a pointer"
)]

use cute_types::prelude::*;
use cute_types::tensor::{Borrowed, Coordinates, Masked, elem_less};

pub type Flat = layout!((128,64):(72,1));
pub type Nested = layout!(((8,16),(64,2)):((64,512),(1,8192)));
pub type Swizzled = layout!(Sw<3,3,3> o (128,64):(64,1));
pub type Mixed = layout!((128,?):(?,1));
pub type Far = layout!((1024,1024):(1,1099511627776));

pub type Matrix = layout!((?,?):(?,1));
pub type Narrow = layout!((?{i32},?{i32}):(?{i32},1));
pub type Tile = layout!((32,16):(1@0,1@1));
pub type Scores = layout!(((2, 2), 2, 4));
pub type Mma = tiled_mma!(SM80_16x8x16_F32F16F16F32_TN, (4, 1, 1));

/// A bit for each of the 16 values that a thread has of a tile of 64 by 32.
#[inline(always)]
fn bits(holds: impl Fn(u32) -> bool) -> u32 {
    (0..16).map(|value| u32::from(holds(value)) << value).sum()
}

/// Defines `NAME::typed` and `NAME::by_hand`, under symbols that the test finds.
macro_rules! twins {
    ($($name:ident($($operand:ident: $type:ty),*) -> $result:ty { $typed:expr, $by_hand:expr })*) => {$(
        pub mod $name {
            use super::*;

            #[unsafe(export_name = concat!("typed_", stringify!($name)))]
            pub fn typed($($operand: $type),*) -> $result {
                $typed
            }

            #[unsafe(export_name = concat!("by_hand_", stringify!($name)))]
            pub fn by_hand($($operand: $type),*) -> $result {
                $by_hand
            }
        }
    )*};
}

twins! {
    flat(row: u32, column: u32) -> u32 {
        Flat::default().at((row, column)) as u32,
        row * 72 + column
    }
    linear(index: u32) -> u32 {
        Flat::default().at(index) as u32,
        index % 128 * 72 + index / 128
    }
    nested(row: u32, column: u32) -> u32 {
        Nested::default().at((row, column)) as u32,
        row * 64 + column % 64 + column / 64 * 8192
    }
    swizzled(row: u32, column: u32) -> u32 {
        Swizzled::default().at((row, column)) as u32,
        { let offset = row * 64 + column; offset ^ (offset >> 3 & 0b111000) }
    }
    mixed(layout: &Mixed, row: u32, column: u32) -> i64 {
        layout.at((row, column)),
        i64::from(row) * layout.stride().0 + i64::from(column)
    }
    narrow(layout: &Narrow, row: u32, column: u32) -> i32 {
        layout.at((row, column)) as i32,
        row as i32 * layout.stride().0 as i32 + column as i32
    }
    narrow_tile(matrix: &RawView<f32, Narrow>, down: u32, across: u32, row: u32, column: u32) -> *mut f32 {
        // SAFETY: the test passes only a tile of the matrix, as a kernel's grid does.
        unsafe { matrix.local_tile(constant!([128,64]), (down, across)).unwrap_unchecked() }.pointer((row, column)),
        {
            let pitch = matrix.layout().stride().0 as i32;
            let start = down as i32 * 128 * pitch + across as i32 * 64;
            let offset = row as i32 * pitch + column as i32;
            matrix.pointer(constant!(0)).wrapping_offset(start as isize).wrapping_offset(offset as isize)
        }
    }
    far(row: u32, column: u32) -> i64 {
        Far::default().at((row, column)),
        i64::from(row) + (i64::from(column) << 40)
    }
    checked(row: u32, column: u32) -> Option<u32> {
        Flat::default().get((row, column)).map(|offset| offset as u32),
        (row < 128 && column < 64).then(|| row * 72 + column)
    }
    mask(down: i32, across: i32, thread: u32, rows: i32, columns: i32) -> u32 {
        {
            let block = Tensor::starting_at([down * 64, across * 32], constant!(make_identity_layout((64,32))));
            let own = Mma::thread(thread % 128).map(|thread| thread.partition_c(block));
            own.map_or(0, |own| bits(|value| elem_less(own.at(value), [rows, columns])))
        },
        {
            let (lane, warp) = ((thread % 32) as i32, (thread / 32 % 4) as i32);
            let (row, column) = (down * 64 + warp * 16 + lane / 4, across * 32 + lane % 4 * 2);
            bits(|value| {
                let value = value as i32;
                (row + value / 2 % 2 * 8 < rows) & (column + value % 2 + value / 4 * 8 < columns)
            })
        }
    }
    ragged(matrix: &View<u32, Matrix>, tile: &Tensor<Coordinates<2>, Tile>, thread: u32) -> u32 {
        {
            let own = tile.local_partition(constant!((16,8)), thread % 128);
            own.map_or(0, |own| own.iter().filter_map(|at| matrix.get(at)).fold(0, u32::wrapping_add))
        },
        {
            let ([top, left], [rows, columns]) = (tile.at(0), matrix.extents());
            let (top, left) = (top + i64::from(thread % 16), left + i64::from(thread / 16 % 8));
            let inside = (0..4).map(|value| (top + value % 2 * 16, left + value / 2 * 8));
            let inside = inside.filter(|&(row, column)| ((row as u64) < rows as u64) & ((column as u64) < columns as u64));
            let offsets = inside.map(|(row, column)| row * matrix.layout().stride().0 + column);
            // SAFETY: each coordinate lies in the view.
            offsets.map(|offset| unsafe { *matrix.as_ptr().offset(offset as isize) }).fold(0, u32::wrapping_add)
        }
    }
    masked(_tile: &Tensor<Masked<Borrowed<u32>, Matrix>, Tile>, _matrix: &View<u32, Matrix>, _start: &[i64; 2], thread: u32) -> u32 {
        {
            let own = _tile.local_partition(constant!((16,8)), thread % 128);
            own.map_or(0, |own| own.iter().fold(0, u32::wrapping_add))
        },
        {
            let (matrix, [top, left], [rows, columns]) = (_matrix, *_start, _matrix.extents());
            let (top, left) = (top + i64::from(thread % 16), left + i64::from(thread / 16 % 8));
            let cells = (0..4).map(|value| (top + value % 2 * 16, left + value / 2 * 8));
            let or_zero = cells.map(|(row, column)| match ((row as u64) < rows as u64) & ((column as u64) < columns as u64) {
                // SAFETY: the coordinate lies in the view.
                true => unsafe { *matrix.as_ptr().offset((row * matrix.layout().stride().0 + column) as isize) },
                false => 0,
            });
            or_zero.fold(0, u32::wrapping_add)
        }
    }
    relaid(scores: &View<u32, Scores>, row: u32) -> u32 {
        {
            let matrix = scores.with_layout(constant!(((2,2),(2,4)):((2,4),(1,8))));
            matrix.composition(constant!([4,2])).select(constant!((1,0))).get_or((1, row % 4), 0)
        },
        // SAFETY: the offset is below 8.
        unsafe { *scores.as_ptr().add((row % 4 * 2 + 1) as usize) }
    }
}
