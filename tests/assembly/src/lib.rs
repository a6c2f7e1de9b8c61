//! Indexing by a layout, beside the arithmetic that one would write by hand.

#![no_std]
#![allow(missing_docs, reason = "each pair is its own explanation")]

use cute_types::prelude::*;

pub type Flat = layout!((128,64):(72,1));
pub type Nested = layout!(((8,16),(64,2)):((64,512),(1,8192)));
pub type Swizzled = layout!(Sw<3,3,3> o (128,64):(64,1));
pub type Mixed = layout!((128,?):(?,1));
pub type Far = layout!((1024,1024):(1,1099511627776));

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
    far(row: u32, column: u32) -> i64 {
        Far::default().at((row, column)),
        i64::from(row) + (i64::from(column) << 40)
    }
    checked(row: u32, column: u32) -> Option<u32> {
        Flat::default().get((row, column)).map(|offset| offset as u32),
        (row < 128 && column < 64).then(|| row * 72 + column)
    }
}
