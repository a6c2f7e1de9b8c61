//! One instruction: which thread supplies which element.

use super::literal::triple;
use super::numbering::{Flaw, flaw, is_static, position};
use crate::algebra::complement::complement_within;
use crate::algebra::image::span;
use crate::algebra::{coalesce::filter_zeros, recast::upcast};
use crate::hardware::ElementType;
use crate::text::Text;
use crate::{DynLayout, Error, ErrorKind, IntTuple};

/// An operand of an MMA.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Operand {
    /// `(M,K)`
    A,
    /// `(N,K)`
    B,
    /// `(M,N)`
    C,
    /// The scale factors of A, `(M,K)`.
    Sfa,
    /// The scale factors of B, `(N,K)`.
    Sfb,
}

impl Operand {
    /// Every operand.
    pub const ALL: [Self; 5] = [Self::A, Self::B, Self::C, Self::Sfa, Self::Sfb];

    /// As CuTe spells it.
    pub const fn name(self) -> &'static str {
        ["A", "B", "C", "SFA", "SFB"][self as usize]
    }

    /// Which of M, N and K its two modes are.
    pub const fn axes(self) -> [usize; 2] {
        match self {
            Self::A | Self::Sfa => [0, 2],
            Self::B | Self::Sfb => [1, 2],
            Self::C => [0, 1],
        }
    }
}

impl core::str::FromStr for Operand {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self, Error> {
        let found = Self::ALL
            .into_iter()
            .find(|operand| operand.name().eq_ignore_ascii_case(word));
        found.ok_or_else(|| {
            let headline = text!["`", word, "` is not an operand of an MMA"];
            Error::new(
                ErrorKind::Syntax,
                &headline,
                &text!["the choices are A, B, C, SFA, SFB"],
            )
        })
    }
}

pub(super) const AXES: [&str; 3] = ["M", "N", "K"];

/// An atom of one or two "threads" with this many rows is issued for whole CTAs, as `tcgen05.mma` is.
const CTA_ROWS: i64 = 64;

/// The scale factors of a block-scaled MMA.
#[derive(Clone, Copy)]
pub struct Scaling {
    /// The format of a scale factor.
    pub element: ElementType,
    /// How many elements along K share one.
    pub vector: i64,
    /// The thread-value layouts of SFA and SFB, if threads hold them in registers.
    pub registers: Option<[DynLayout; 2]>,
}

/// A matrix multiply-accumulate instruction.
#[derive(Clone, Copy)]
pub struct DynMmaAtom {
    /// As CuTe spells it.
    pub name: Text,
    /// M, N and K.
    pub shape: [i64; 3],
    /// The formats of A, B and C.
    pub elements: [ElementType; 3],
    /// The id of each thread that takes part.
    pub thread_ids: DynLayout,
    /// For A, B and C: `(thread,value)` to the column-major index in the operand.
    pub layouts: [DynLayout; 3],
    /// Present if it is block-scaled.
    pub scaling: Option<Scaling>,
}

impl DynMmaAtom {
    /// The thread-value layout of an operand, if the instruction has one.
    pub const fn layout(&self, operand: Operand) -> Option<&DynLayout> {
        match (operand, &self.scaling) {
            (Operand::A | Operand::B | Operand::C, _) => Some(&self.layouts[operand as usize]),
            (
                _,
                Some(Scaling {
                    registers: Some(layouts),
                    ..
                }),
            ) => Some(&layouts[operand as usize - Operand::Sfa as usize]),
            _ => None,
        }
    }

    /// The extents of an operand.
    pub const fn extents(&self, operand: Operand) -> [i64; 2] {
        [self.shape[operand.axes()[0]], self.shape[operand.axes()[1]]]
    }

    /// Whether threads hold an operand, rather than shared or tensor memory.
    pub const fn is_in_registers(&self, operand: Operand) -> bool {
        match (self.layout(operand), self.thread_ids.size()) {
            (None, _) => false,
            (_, ..=2) => self.shape[0] < CTA_ROWS,
            (_, ..128) => true,
            (Some(layout), _) => filter_zeros(&layout.mode(0)).size() > 1,
        }
    }

    /// What the threads that issue it together are called.
    pub const fn group(&self) -> &'static str {
        match self.thread_ids.size() {
            1 if self.shape[0] >= CTA_ROWS => "CTA",
            2 if self.shape[0] >= CTA_ROWS => "CTA pair",
            1 => "thread",
            8 => "quadpair",
            16 => "subgroup",
            32 => "warp",
            64 => "wavefront",
            128 => "warpgroup",
            _ => "thread group",
        }
    }

    /// Refuses an atom that no instruction could have.
    pub const fn validate(&self) -> Result<(), Error> {
        match self.flaw() {
            Ok(()) => Ok(()),
            Err(cause) => Err(malformed(&self.name, &cause)),
        }
    }

    const fn flaw(&self) -> Result<(), Text> {
        if triple(self.shape).size().is_err() {
            return Err(text![
                "its shape ",
                &triple(self.shape),
                " must be three extents of at least 1"
            ]);
        }
        tri!(check_thread_ids(&self.thread_ids));
        each!(i in 0, Operand::ALL.len() => {
            let operand = Operand::ALL[i];
            let Some(layout) = self.layout(operand) else { continue };
            let [rows, columns] = self.extents(operand);
            let checked = check_thread_values(layout, self.thread_ids.size(), rows * columns);
            if let Err(cause) = checked {
                return Err(text!["its ", operand.name(), " layout ", layout, " ", &cause]);
            }
        });
        let c = &self.layouts[Operand::C as usize];
        if filter_zeros(c).size() < c.size() {
            return Err(text![
                "its C layout ",
                c,
                " has a stride of 0, so threads would add into the same element"
            ]);
        }
        Ok(())
    }
}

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

    /// Refuses an atom that no instruction could have.
    pub const fn validate(&self) -> Result<(), Error> {
        match self.flaw() {
            Ok(()) => Ok(()),
            Err(cause) => Err(malformed(&self.name, &cause)),
        }
    }

    const fn flaw(&self) -> Result<(), Text> {
        tri!(check_thread_ids(&self.thread_ids));
        let bits = self.reference.size();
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

const fn malformed(name: &Text, cause: &Text) -> Error {
    Error::new(
        ErrorKind::Tiling,
        &text![name, " is not a well-formed atom"],
        cause,
    )
}

/// Copies of the atom must be able to fill the gaps between its ids.
const fn check_thread_ids(ids: &DynLayout) -> Result<(), Text> {
    let tiles = ids.swizzle().is_none()
        && is_static(ids)
        && filter_zeros(ids).size() == ids.size()
        && matches!(complement_within(ids, &IntTuple::int(1)), Ok(gaps) if gaps.first_hole.is_none());
    if tiles {
        Ok(())
    } else {
        Err(text![
            "its thread ids ",
            ids,
            " must be distinct, with each stride a multiple of the span below it"
        ])
    }
}

/// Strides of 0 may give an element to several threads; the rest must cover each exactly once.
pub(super) const fn check_thread_values(
    layout: &DynLayout,
    threads: i64,
    size: i64,
) -> Result<(), Text> {
    if layout.swizzle().is_some()
        || !is_static(layout)
        || !layout.shape().is_tuple()
        || layout.rank() != 2
    {
        return Err(text![
            "must have two static modes, (thread,value), and no swizzle"
        ]);
    }
    if layout.mode(0).size() != threads {
        return Err(text![
            "has ",
            layout.mode(0).size(),
            " threads, and the atom has ",
            threads
        ]);
    }
    let values = layout.mode(1);
    if filter_zeros(&values).size() < values.size() {
        return Err(text![
            "has a value stride of 0, so a thread would hold an element twice"
        ]);
    }
    let distinct = filter_zeros(layout);
    Err(match flaw(&distinct) {
        None if distinct.size() == size => return Ok(()),
        Some(Flaw::Negative { id, .. }) => text!["reaches index ", id],
        _ if span(layout) >= size => text![
            "reaches index ",
            span(layout),
            ", and the operand has ",
            size
        ],
        Some(Flaw::Shared { first, second, id }) => text![
            "gives index ",
            id,
            " to both ",
            &position(first, &distinct),
            " and ",
            &position(second, &distinct)
        ],
        Some(Flaw::Skipped { id }) => text!["gives index ", id, " of ", size, " to no thread"],
        None => text!["covers ", distinct.size(), " of the ", size, " indices"],
    })
}
