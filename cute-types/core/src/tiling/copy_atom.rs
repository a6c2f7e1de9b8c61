//! One copy instruction: which thread moves which bit.

use super::well_formed::{check_thread_ids, check_thread_values, malformed};
use crate::algebra::recast::upcast;
use crate::hardware::ElementType;
use crate::hardware::tensor_memory::{LANE_BITS, LANES};
use crate::text::Text;
use crate::{DynLayout, Error, ErrorKind};

/// A copy instruction.
#[derive(Clone, Copy)]
pub struct DynCopyAtom {
    /// As CuTe spells it.
    pub name: Text,
    /// The id of each thread that takes part.
    pub thread_ids: DynLayout,
    /// `(thread,value)` to the bit that it reads.
    pub source: DynLayout,
    /// `(thread,value)` to the bit that it writes.
    pub destination: DynLayout,
    /// The one of the two that a tiled copy's own layout describes.
    pub reference: DynLayout,
    /// Which sides are addressed in memory.
    pub access: Access,
}

/// How a copy instruction reaches memory.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Access {
    /// Each thread gives one aligned address on both sides.
    Vector,
    /// Each thread gives one aligned source address, and the destination is registers.
    Load,
    /// The source is registers, and each thread gives one aligned destination address.
    Store,
    /// From registers to registers.
    Shuffle,
    /// The threads together load a block of `shape` elements of `element_bits`.
    Block {
        /// `(M,K)` for operand A, `(K,N)` for operand B.
        shape: [i64; 2],
        /// The width of an element.
        element_bits: i64,
    },
    /// `tcgen05.ld`: a warp reads tensor memory at one address.
    TmemLoad {
        /// The lanes of the instruction's shape.
        lanes: i64,
        /// Its width, which the atom repeats.
        bits: i64,
        /// Whether a register joins the low halves of two columns.
        halves: bool,
    },
    /// `tcgen05.st`: the reverse.
    #[allow(missing_docs, reason = "they are those of a load")]
    TmemStore { lanes: i64, bits: i64, halves: bool },
    /// `tcgen05.cp`: from a descriptor to tensor memory. Fewer than 128 rows go to several warps.
    TmemCopy {
        /// The rows that it reads.
        lanes: i64,
        /// Their width.
        bits: i64,
        /// Whether the two warps that get a row are neighbours.
        adjacent: bool,
    },
}

/// A side of a copy.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Side {
    /// What is read.
    Source,
    /// What is written.
    Destination,
}

impl Side {
    /// In lower case.
    pub const fn name(self) -> &'static str {
        ["source", "destination"][self as usize]
    }
}

impl DynCopyAtom {
    /// The layout of one side, in bits.
    pub const fn layout(&self, side: Side) -> &DynLayout {
        match side {
            Side::Source => &self.source,
            Side::Destination => &self.destination,
        }
    }

    /// Whether a thread's values on this side must be one aligned run of memory.
    pub const fn addresses(&self, side: Side) -> bool {
        matches!(
            (self.access, side),
            (Access::Vector, _) | (Access::Load, Side::Source) | (Access::Store, Side::Destination)
        )
    }

    /// The side that is in tensor memory, if one is.
    pub const fn tensor_memory_side(&self) -> Option<Side> {
        match self.access {
            Access::TmemLoad { .. } => Some(Side::Source),
            Access::TmemStore { .. } | Access::TmemCopy { .. } => Some(Side::Destination),
            _ => None,
        }
    }

    /// From a bit, as its layouts number them, to that bit's offset in tensor memory. It is CuTe's `ValID`.
    pub const fn value_ids(&self) -> Option<DynLayout> {
        self.value_ids_with(1)
    }

    /// The same for an atom whose layouts count values of `value_bits`.
    pub(super) const fn value_ids_with(&self, value_bits: i64) -> Option<DynLayout> {
        Some(match self.access {
            Access::TmemLoad { lanes, halves, .. } | Access::TmemStore { lanes, halves, .. } => {
                let row = self.reference.mode(1).size() * value_bits / lanes;
                match halves {
                    true => literal!(((16,{row / 16}),lanes):((1,32),LANE_BITS)),
                    false => literal!((row,lanes):(1,LANE_BITS)),
                }
            }
            Access::TmemCopy {
                bits,
                adjacent: true,
                ..
            } => literal!((32,bits,2,2):(LANE_BITS,1,{64 * LANE_BITS},{32 * LANE_BITS})),
            Access::TmemCopy {
                lanes: lanes @ (32 | 64),
                bits,
                ..
            } => literal!((lanes,bits,{LANES / lanes}):(LANE_BITS,1,{lanes * LANE_BITS})),
            Access::TmemCopy { bits, .. } => literal!((LANES,bits):(LANE_BITS,1)),
            _ => return None,
        })
    }

    /// Refuses an atom that no instruction could have.
    pub const fn validate(&self) -> Result<(), Error> {
        match self.flaw() {
            Ok(()) => Ok(()),
            Err(cause) => Err(malformed(&self.name, &cause)),
        }
    }

    const fn flaw(&self) -> Result<(), Text> {
        tri!(check_thread_ids(&self.thread_ids));
        let bits = match self.access {
            // No thread holds a part of it, and only the catalog has such atoms.
            Access::TmemCopy { .. } => return Ok(()),
            Access::TmemLoad { .. } | Access::TmemStore { .. } => self.reference.mode(1).size(),
            _ => self.reference.size(),
        };
        let layouts = [
            ("reference", &self.reference),
            ("destination", &self.destination),
            ("source", &self.source),
        ];
        // The source of a block load is one address for the whole block.
        let is_block = matches!(self.access, Access::Block { .. });
        each!(i in 0, layouts.len() - is_block as usize => {
            let (name, layout) = layouts[i];
            if let Err(cause) = check_thread_values(layout, self.thread_ids.size(), bits) {
                return Err(text!["its ", name, " layout ", layout, " ", &cause]);
            }
        });
        Ok(())
    }

    /// The same atom with its layouts in elements rather than bits.
    pub(super) const fn in_elements(&self, element: ElementType) -> Result<Self, Error> {
        let (bits, threads) = (element.storage_bits(), self.thread_ids.size());
        let mut layouts = [self.source, self.destination, self.reference];
        each!(i in 0, layouts.len() => {
            layouts[i] = match upcast(&layouts[i], bits) {
                Ok(layout) if layout.mode(0).size() == threads => layout,
                _ => {
                    let run = crate::modes::Modes::coalesced(&layouts[i].mode(1)).at[0].extent;
                    return Err(Error::new(
                        ErrorKind::Element,
                        &text![&self.name, " cannot copy ", element],
                        &text!["it keeps only ", run, " bits together, and an element has ", bits],
                    ));
                }
            };
        });
        let [source, destination, reference] = layouts;
        Ok(Self {
            source,
            destination,
            reference,
            ..*self
        })
    }
}
