//! The shared memory that a tile needs.

use super::wording::{distance, refuse};
use super::{ElementType, SwizzleMode};
use crate::{DynLayout, Error};

/// TMA needs this of every shared-memory address, and it puts offset 0 in bank 0.
pub(super) const LEAST_ALIGNMENT: i64 = 128;

/// The most bytes of shared memory that one block has, on SM90 and SM100.
pub(super) const CAPACITY: i64 = 232_448;

/// What a buffer must offer to hold a tile.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct BufferSize {
    bytes: usize,
    alignment: usize,
}

impl BufferSize {
    /// The needs of `tile`, whose offsets count `element`s and must not be negative.
    pub const fn of(tile: &DynLayout, element: ElementType) -> Result<Self, Error> {
        let alignment = match SwizzleMode::find(tile, element) {
            Some(mode) => alignment(mode),
            None => LEAST_ALIGNMENT,
        };
        match extent_bytes(tile, element) {
            Ok(bytes) => Ok(Self {
                bytes: bytes as usize,
                alignment: alignment as usize,
            }),
            Err(flaw) => Err(flaw.within(&text!["no buffer holds ", tile, " of ", element])),
        }
    }

    /// The bytes from offset 0 to the end of the last element.
    pub const fn bytes(self) -> usize {
        self.bytes
    }

    /// The period of a hardware swizzle, and otherwise 128 bytes.
    pub const fn alignment(self) -> usize {
        self.alignment
    }
}

pub(super) const fn alignment(mode: SwizzleMode) -> i64 {
    crate::arithmetic::max(mode.period_bytes(), LEAST_ALIGNMENT)
}

pub(super) const fn extent_bytes(tile: &DynLayout, element: ElementType) -> Result<i64, Error> {
    tri!(tile.check_offsets());
    let least = crate::algebra::image::least_offset(tile);
    if least < 0 {
        refuse!(
            Range,
            "it reaches ",
            &distance(-least, element),
            " before its base"
        );
    }
    let elements = tri!(tile.cosize());
    let bytes = element.bytes_of(elements);
    if bytes > i32::MAX as i64 {
        refuse!(
            Range,
            "it spans ",
            &distance(elements, element),
            ", and shared memory has far less than 2^31 bytes"
        );
    }
    Ok(bytes)
}
