//! Where the elements of a layout lie in Blackwell's tensor memory.

use cute_types_core::hardware::{ElementType, Footprint, TmemAddress};
use cute_types_core::{DynLayout, ErrorKind, IntTuple};

use crate::refusal::Refusal;

/// The bits of tensor memory. Only a layout whose elements overlap has more elements.
const MAX_ELEMENTS: i64 = 128 * 512 * 32;

pub const WARP_LANES: u32 = 32;

/// A layout that fits in tensor memory.
pub struct Placed {
    /// Without its repeats, as the elements that share a scale factor are.
    layout: DynLayout,
    element: ElementType,
    pub footprint: Footprint,
}

impl Placed {
    pub fn new(layout: &DynLayout, element: ElementType) -> Result<Self, Refusal> {
        let footprint = Footprint::of(layout, element)?;
        let distinct = layout.filter_zeros()?;
        if distinct.size() > MAX_ELEMENTS {
            let message = format!("{layout} has more elements than tensor memory has bits");
            return Err(Refusal::new(ErrorKind::Range, message));
        }
        Ok(Self {
            layout: distinct,
            element,
            footprint,
        })
    }

    /// The index and the address of each element.
    pub fn elements(&self) -> impl Iterator<Item = (i64, TmemAddress)> {
        (0..self.layout.size()).filter_map(|index| {
            Some((
                index,
                TmemAddress::of(self.layout.get(index)?, self.element).ok()?,
            ))
        })
    }

    /// An element's coordinate and tile. In a partitioned shape, `((M,N),rest M,rest N,…)`, the
    /// coordinate is the one in its instruction's tile, and the other modes count the tiles.
    pub fn locate(&self, index: i64) -> (String, Option<usize>) {
        let first = self.layout.mode(0);
        let is_partitioned = self.layout.rank() >= 3 && first.rank() == 2;
        let tile = if is_partitioned { first } else { self.layout };
        let mut rest = index % tile.size();
        let modes = (0..tile.rank()).map(|mode| {
            let extent = tile.mode(mode).size();
            let entry = rest % extent;
            rest /= extent;
            entry
        });
        let coordinate =
            IntTuple::flat(&modes.collect::<Vec<_>>()).expect("a layout has no more modes");
        let has_tiles = tile.size() < self.layout.size();
        (
            coordinate.to_string(),
            has_tiles.then_some((index / tile.size()) as usize),
        )
    }
}

/// `0-15, 32-47`
pub fn lane_ranges(lanes: u128) -> String {
    let (mut ranges, mut rest) = (Vec::new(), lanes);
    while rest != 0 {
        let first = rest.trailing_zeros();
        let end = first + (rest >> first).trailing_ones();
        ranges.push(if end == first + 1 {
            first.to_string()
        } else {
            format!("{first}-{}", end - 1)
        });
        rest &= u128::MAX.checked_shl(end).unwrap_or(0);
    }
    ranges.join(", ")
}
