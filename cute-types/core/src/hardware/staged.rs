//! The descriptors of every instruction that reads a staged tile.

use core::fmt;

use super::canonical::Operand;
use super::nearest::Request;
use super::steps::{Step, Steps};
use super::{Descriptor, ElementType, Gmma, Major, TensorCore, Umma};
use crate::{DynLayout, Error};

/// One descriptor for each block along MN, step along K and stage of a tile.
///
/// They differ only in their start address, and that is a layout of the three indices. When the
/// value is a `const`, indexing it compiles to the arithmetic of that layout. It prints as the
/// first descriptor and the layout, in 16-byte units.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Descriptors<C> {
    first: Descriptor<C>,
    modes: [Step; 3],
    /// Where the tile ends, in bytes.
    end: u32,
}

/// The descriptors that `wgmma` takes for a whole tile.
pub type GmmaDescriptors = Descriptors<Gmma>;

/// The descriptors that `tcgen05.mma` takes for a whole tile.
pub type UmmaDescriptors = Descriptors<Umma>;

impl<C: TensorCore> Descriptors<C> {
    /// Cuts `tile`, whose modes are `(MN,K)` or `(MN,K,stages)`, into instructions that read
    /// `block` along MN: 64 for operand A of `wgmma`, the instruction's N for operand B.
    pub const fn new(
        tile: &DynLayout,
        element: ElementType,
        major: Major,
        block: i64,
    ) -> Result<Self, Error> {
        tri!(tile.check_offsets());
        let operand = Operand::new(C::GENERATION, element, major);
        match operand.steps(tile, block) {
            Ok(steps) => Ok(Self::of(&steps)),
            Err(flaw) => Err(Request {
                operand,
                block: Some(block),
            }
            .refusal(tile, flaw)),
        }
    }

    pub(super) const fn of(steps: &Steps) -> Self {
        Self {
            first: Descriptor::encode(steps.first),
            modes: steps.modes,
            end: steps.bytes as u32,
        }
    }

    /// How many instructions cover the MN extent.
    #[inline(always)]
    pub const fn blocks(&self) -> u32 {
        self.modes[0].count()
    }

    /// How many instructions cover the K extent.
    #[inline(always)]
    pub const fn k_steps(&self) -> u32 {
        self.modes[1].count()
    }

    /// How many stages there are.
    #[inline(always)]
    pub const fn stages(&self) -> u32 {
        self.modes[2].count()
    }

    /// The descriptor at these indices. It never panics; past the end it addresses memory outside
    /// the tile.
    #[inline(always)]
    pub const fn at(&self, block: u32, k_step: u32, stage: u32) -> Descriptor<C> {
        self.first
            .add_units(self.modes[0].offset(block))
            .add_units(self.modes[2].offset(stage))
            .add_units(self.modes[1].offset(k_step))
    }

    /// The descriptor at these indices, or `None` if one is past its end.
    #[inline(always)]
    pub const fn get(&self, block: u32, k_step: u32, stage: u32) -> Option<Descriptor<C>> {
        if block < self.blocks() && k_step < self.k_steps() && stage < self.stages() {
            Some(self.at(block, k_step, stage))
        } else {
            None
        }
    }

    /// What `(block,k_step,stage)` adds to the start address, in 16-byte units.
    pub const fn steps(&self) -> DynLayout {
        match DynLayout::from_modes(&[
            self.modes[0].layout(),
            self.modes[1].layout(),
            self.modes[2].layout(),
        ]) {
            Ok(layout) => layout,
            Err(_) => panic!("the steps lie inside a valid tile"),
        }
    }

    /// [`Descriptor::add_address`] on every descriptor.
    #[inline(always)]
    #[must_use]
    pub const fn add_address(self, address: u32) -> Self {
        Self {
            first: self.first.add_address(address),
            end: self.end.wrapping_add(address),
            ..self
        }
    }

    /// As [`add_address`](Self::add_address), refusing an address that is no multiple of the
    /// swizzle's period or that puts a part of the tile out of a descriptor's reach.
    pub const fn checked_add_address(self, address: u32) -> Result<Self, Error> {
        tri!(self.first.check_address(address, self.end as i64));
        Ok(self.add_address(address))
    }
}

impl<C: TensorCore> fmt::Display for Descriptors<C> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} + {}", self.first, self.steps())
    }
}

impl<C: TensorCore> fmt::Debug for Descriptors<C> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
