//! The descriptors of a tile that is already cut into instructions.

use core::fmt;

use super::canonical::Operand;
use super::nearest::Request;
use super::steps::Steps;
use super::wording::refuse;
use super::{
    Descriptors, ElementType, Generation, GmmaDescriptor, Major, TensorCore, UmmaDescriptor,
};
use crate::layout::LayoutBuilder;
use crate::modes::Modes;
use crate::{Cause, DynLayout, Error};

/// One descriptor for each instruction of a tile whose modes are `((MN,K),rest MN,rest K,stages…)`.
///
/// It is CuTe's tensor on a `DescriptorIterator`, and prints as its first descriptor and its layout.
/// A kernel indexes it through [`descriptors`](Self::descriptors).
#[derive(Clone, Copy)]
pub struct DescriptorTensor {
    generation: Generation,
    major: Major,
    steps: Steps,
    layout: DynLayout,
}

impl DescriptorTensor {
    /// For an instruction that reads `bytes` along K. Without a `major`, the tile's strides tell it.
    pub(crate) const fn new(
        generation: Generation,
        tile: &DynLayout,
        element: ElementType,
        major: Option<Major>,
        bytes: i64,
    ) -> Result<Self, Error> {
        let major = match major {
            Some(major) => major,
            None if Modes::coalesced(&tile.mode(0).mode(0)).at[0].stride == 1 => Major::MN,
            None => Major::K,
        };
        let operand = Operand {
            units: bytes / 16,
            ..Operand::new(generation, element, major)
        };
        let (whole, block) = match unpartitioned(tile) {
            Ok(whole) => (whole, tile.mode(0).mode(0).size()),
            Err(cause) => refuse!(Profile, cause),
        };
        let steps = match operand.steps(&whole, block) {
            Ok(steps) => steps,
            Err(flaw) => {
                return Err(Request {
                    operand,
                    block: Some(block),
                }
                .refusal(&whole, flaw));
            }
        };
        let mut units = LayoutBuilder::new();
        units.push(&DynLayout::UNIT);
        units.push_modes(tile, 1, tile.rank());
        let mut layout = match units.finish() {
            Ok(layout) => layout,
            Err(cause) => refuse!(Profile, cause),
        };
        each!(i in 0, layout.stride.leaf_count() => { layout.stride.set_leaf(i, layout.stride.leaf(i) / operand.unit()); });
        Ok(Self {
            generation,
            major,
            steps,
            layout,
        })
    }

    /// The bits of the first descriptor, for a buffer at address 0.
    pub const fn first(&self) -> u64 {
        match self.generation {
            Generation::Gmma => GmmaDescriptor::encode(self.steps.first).bits(),
            Generation::Umma => UmmaDescriptor::encode(self.steps.first).bits(),
        }
    }

    /// What `(0,rest MN,rest K,stages…)` adds to its start address, in 16-byte units.
    pub const fn layout(&self) -> &DynLayout {
        &self.layout
    }

    /// The major in which the instruction reads the tile.
    pub const fn major(&self) -> Major {
        self.major
    }

    /// The same descriptors in the form that a kernel indexes.
    ///
    /// # Panics
    /// If they are not for the tensor core `C`. In a const that is a compile error.
    #[track_caller]
    pub const fn descriptors<C: TensorCore>(&self) -> Descriptors<C> {
        assert!(
            C::GENERATION as u8 == self.generation as u8,
            "wgmma takes `GmmaDescriptors`, and tcgen05.mma takes `UmmaDescriptors`"
        );
        Descriptors::of(&self.steps)
    }
}

/// `((MN,K),rest MN,rest K,stages…)` as `((MN,rest MN),(K,rest K),stages)`, each mode coalesced.
const fn unpartitioned(tile: &DynLayout) -> Result<DynLayout, Cause> {
    let mut whole = LayoutBuilder::new();
    each!(i in 0, 2 => {
        let mode = tri!(LayoutBuilder::pair(&tile.mode(0).mode(i), &tile.mode(i + 1)));
        whole.push(&tri!(Modes::coalesced(&mode).layout()));
    });
    if tile.rank() > 3 {
        let mut stages = LayoutBuilder::new();
        stages.push_modes(tile, 3, tile.rank());
        whole.push(&tri!(Modes::coalesced(&tri!(stages.finish())).layout()));
    }
    tri!(whole.finish()).under(tile)
}

impl fmt::Display for DescriptorTensor {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:#018x} + {}", self.first(), self.layout)
    }
}

impl fmt::Debug for DescriptorTensor {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
