//! How TMA copies a shared-memory tile: the box, and where each box lands.

use core::fmt;
use core::num::NonZeroU32;

use super::suggest::{WIDEST_FIRST, tiled_atom};
use super::tensor_map::{MAX_RANK, TmaBox, data_type};
use super::wording::{distance, flaw, refuse};
use super::{ElementType, Major, SwizzleMode, TensorMapParameters, buffer};
use crate::arithmetic::gcd;
use crate::modes::Modes;
use crate::{DynLayout, Error, ErrorKind};

pub(super) const MAX_BOX_EXTENT: i64 = 256;

/// The elements in a row of a box of a padded type.
pub(super) const PADDED_ROW: i64 = 128;

/// The most strides that lead from box to box.
const MAX_REPEATS: usize = 6;

/// One leaf of the layout of boxes.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
struct Repeat {
    count: NonZeroU32,
    /// The mode of the tile along which the boxes lie.
    mode: usize,
    elements: u32,
    bytes: u32,
}

/// The TMA copies that move one tile between global and shared memory.
///
/// Each mode of the tile is a dimension of the global tensor. The box is the largest part that
/// lies in shared memory as TMA writes it, and a tile takes one copy for each box.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct TmaTile {
    one: TmaBox,
    repeats: [Repeat; MAX_REPEATS],
    start: u32,
    stages: u32,
    stage_bytes: u32,
}

impl TmaTile {
    /// The copies of `tile`, whose offsets count `element`s.
    pub const fn new(tile: &DynLayout, element: ElementType) -> Result<Self, Error> {
        Self::explained(tile, element, tile.rank())
    }

    /// As [`new`](Self::new), where the last mode of `tile` counts pipeline stages.
    pub const fn staged(tile: &DynLayout, element: ElementType) -> Result<Self, Error> {
        Self::explained(tile, element, tile.rank() - 1)
    }

    const fn explained(tile: &DynLayout, element: ElementType, rank: usize) -> Result<Self, Error> {
        tri!(tile.check_offsets());
        let error = match Self::plan(tile, element, rank) {
            Ok(plan) => return Ok(plan),
            Err(flaw) => flaw.within(&text!["TMA cannot copy the tile ", tile, " of ", element]),
        };
        if rank != 2 {
            return Err(error);
        }
        let extents = [
            tile.mode(0).size(),
            tile.mode(1).size(),
            tile.mode(tile.rank() - 1).size(),
        ];
        let major = if Modes::coalesced(&tile.mode(0)).at[0].stride == 1 {
            Major::MN
        } else {
            Major::K
        };
        each!(i in 0, WIDEST_FIRST.len() + 1 => {
            let mode = match (i, SwizzleMode::find(tile, element)) {
                (0, Some(own)) => own,
                (1.., _) if !matches!(WIDEST_FIRST[i - 1], SwizzleMode::B128Base32) => WIDEST_FIRST[i - 1],
                _ => continue,
            };
            if let Some(nearest) = tiled_atom(mode, element, major, extents.split_at(tile.rank()).0) {
                if Self::plan(&nearest, element, rank).is_ok() {
                    return Err(error.with_fix(&text!["boxes with rows of ", mode.row_bytes(), " bytes fill"], &text![&nearest]));
                }
            }
        });
        Err(error)
    }

    /// The first `rank` modes of `tile` are dimensions, and any other counts stages.
    const fn plan(tile: &DynLayout, element: ElementType, rank: usize) -> Result<Self, Error> {
        tri!(data_type(element));
        if rank < 1 || rank > MAX_RANK {
            refuse!(
                Profile,
                "a tensor map has 1 to ",
                MAX_RANK,
                " dimensions, not ",
                rank
            );
        }
        let mut plan = Self::of_one(TmaBox {
            element,
            mode: tri!(SwizzleMode::of(tile, element)),
            rank,
            order: [0, 1, 2, 3, 4],
            extents: [1; MAX_RANK],
        });
        let end = tri!(buffer::extent_bytes(tile, element));
        let mut modes = [Modes::new(); MAX_RANK];
        each!(i in 0, rank => { modes[i] = Modes::coalesced(&tile.mode(i)); });
        tri!(plan.grow_box(&modes));
        tri!(plan.check_capacity(end));
        if !tri!(tile.unswizzled().is_injective()) {
            refuse!(Stride, "two of its elements share an offset");
        }
        tri!(plan.lay_out_boxes(&modes));
        let stages = if rank < tile.rank() {
            tile.mode(rank)
        } else {
            DynLayout::UNIT
        };
        tri!(plan.place(tile.offset(), &stages, buffer::alignment(plan.one.mode)));
        Ok(plan)
    }

    /// A tile of one box.
    pub(super) const fn of_one(one: TmaBox) -> Self {
        let unused = Repeat {
            count: NonZeroU32::MIN,
            mode: 0,
            elements: 0,
            bytes: 0,
        };
        Self {
            one,
            repeats: [unused; MAX_REPEATS],
            start: 0,
            stages: 1,
            stage_bytes: 0,
        }
    }

    pub(super) const fn one(&self) -> &TmaBox {
        &self.one
    }

    /// Puts the first box at `offset` elements, and a copy of all at each of `stages`.
    pub(super) const fn place(
        &mut self,
        offset: i64,
        stages: &DynLayout,
        alignment: i64,
    ) -> Result<(), Error> {
        self.start =
            tri!(self.aligned_bytes(offset, alignment, "the tile begins at an offset of "));
        let stages = Modes::coalesced(stages);
        if stages.len > 1 {
            refuse!(Profile, "the stages are not evenly spaced");
        }
        self.stages = stages.at[0].extent as u32;
        self.stage_bytes =
            tri!(self.aligned_bytes(stages.at[0].stride, alignment, "stages are apart by "));
        Ok(())
    }

    /// Repeats the boxes so far `count` times, `elements` apart along `mode` and `offset` elements apart
    /// in shared memory.
    pub(super) const fn repeat(
        &mut self,
        count: i64,
        mode: usize,
        elements: i64,
        offset: i64,
        alignment: i64,
    ) -> Result<(), Error> {
        let count = match NonZeroU32::new(count as u32) {
            Some(count) if count.get() > 1 => count,
            _ => return Ok(()),
        };
        if elements < 0
            || elements > i32::MAX as i64
            || mode == self.one.order[0] && elements % self.row_unit() != 0
        {
            refuse!(
                Stride,
                "its boxes lie ",
                elements,
                " elements apart in the tensor; they must ascend, and along the contiguous mode by multiples of ",
                self.row_unit()
            );
        }
        let bytes =
            tri!(self.aligned_bytes(offset, alignment, "it takes several boxes, apart by "));
        each!(i in 0, MAX_REPEATS => {
            if self.repeats[i].count.get() == 1 {
                self.repeats[i] = Repeat { count, mode, elements: elements as u32, bytes };
                return Ok(());
            }
        });
        refuse!(
            Profile,
            "its boxes lie at more than ",
            MAX_REPEATS,
            " different strides"
        )
    }

    /// Adds dimensions while the first leaf of some mode continues the box in memory.
    const fn grow_box(&mut self, modes: &[Modes; MAX_RANK]) -> Result<(), Error> {
        let mut filled = 1;
        each!(dimension in 0, self.one.rank => {
            let mut next = dimension;
            while next < self.one.rank && modes[self.one.order[next]].at[0].stride != filled {
                next += 1;
            }
            if next == self.one.rank {
                break;
            }
            (self.one.order[dimension], self.one.order[next]) = (self.one.order[next], self.one.order[dimension]);
            let run = modes[self.one.order[dimension]].at[0].extent;
            if dimension == 0 {
                tri!(self.check_row(run));
            }
            let extent = tri!(self.box_extent(run, filled));
            self.one.extents[dimension] = extent as u32;
            filled *= extent;
        });
        if filled == 1 {
            refuse!(
                Stride,
                "a box begins with 16 or more contiguous bytes, and no mode of this tile does"
            );
        }
        Ok(())
    }

    pub(super) const fn check_row(&self, run: i64) -> Result<(), Error> {
        let (element, span) = (self.one.element, self.one.mode.row_bytes());
        if element.is_padded() && run != PADDED_ROW {
            refuse!(
                Extent,
                "the inner box of a padded ",
                element.bits(),
                "-bit type must be exactly 128 elements wide, not ",
                run
            );
        }
        if !matches!(self.one.mode, SwizzleMode::None) && run != element.count_in(span) {
            let relation = if run > element.count_in(span) {
                "more"
            } else {
                "less"
            };
            refuse!(
                Swizzle,
                "the inner box is ",
                &distance(run, element),
                ", ",
                relation,
                " than the ",
                span,
                "-byte span of ",
                &self.one.mode.phrase()
            );
        }
        if run % element.count_in(16) != 0 {
            refuse!(
                Extent,
                "the inner box, ",
                &distance(run, element),
                ", is not a multiple of 16 bytes"
            );
        }
        Ok(())
    }

    /// All of `run` if the driver allows, else its greatest divisor that keeps the boxes aligned.
    const fn box_extent(&self, run: i64, filled: i64) -> Result<i64, Error> {
        if run <= MAX_BOX_EXTENT {
            return Ok(run);
        }
        let bytes = buffer::alignment(self.one.mode);
        let alignment = self.one.element.count_in(bytes);
        each!(less in 0, MAX_BOX_EXTENT => {
            let extent = MAX_BOX_EXTENT - less;
            if run % extent == 0 && extent * filled % alignment == 0 {
                return Ok(extent);
            }
        });
        let step = alignment / gcd(alignment, filled);
        Err(flaw(
            ErrorKind::Extent,
            &text![
                "the extent ",
                run,
                " exceeds a box's limit of ",
                MAX_BOX_EXTENT,
                ", and no split into equal boxes begins each on a multiple of ",
                bytes,
                " bytes"
            ],
        )
        .with_help(&text![
            "an extent of ",
            run - run % step + step,
            " splits so"
        ]))
    }

    /// Refuses a box, or a tile that ends at `end` bytes, for which no block has the memory.
    pub(super) const fn check_capacity(&self, end: i64) -> Result<(), Error> {
        let mut elements = 1;
        each!(i in 0, MAX_RANK => { elements *= self.one.extents[i] as i64; });
        let (what, bytes) = match self.one.element.bytes_of(elements) {
            bytes if bytes > buffer::CAPACITY => ("the box has ", bytes),
            _ => ("the tile spans ", end),
        };
        if bytes > buffer::CAPACITY {
            refuse!(
                Range,
                what,
                bytes,
                " bytes, more than shared memory holds: a block has at most ",
                buffer::CAPACITY
            );
        }
        Ok(())
    }

    const fn lay_out_boxes(&mut self, modes: &[Modes; MAX_RANK]) -> Result<(), Error> {
        let alignment = buffer::alignment(self.one.mode);
        each!(dimension in 0, self.one.rank => {
            let mode = self.one.order[dimension];
            each!(i in 0, modes[mode].len => {
                let leaf = modes[mode].at[i];
                let taken = if i == 0 { self.one.extents[dimension] as i64 } else { 1 };
                tri!(self.repeat(leaf.extent / taken, mode, leaf.weight * taken, leaf.stride * taken, alignment));
            });
        });
        Ok(())
    }

    const fn aligned_bytes(&self, elements: i64, alignment: i64, what: &str) -> Result<u32, Error> {
        if elements < 0 || elements % self.one.element.count_in(alignment) != 0 {
            refuse!(
                Stride,
                what,
                &distance(elements, self.one.element),
                ", and with ",
                &self.one.mode.phrase(),
                " each box must begin a multiple of ",
                alignment,
                " bytes past the base"
            );
        }
        Ok(self.one.element.bytes_of(elements) as u32)
    }

    /// The swizzle that TMA applies.
    pub const fn swizzle_mode(&self) -> SwizzleMode {
        self.one.mode
    }

    /// The extents of the box in the driver's order, the contiguous dimension first.
    pub const fn box_dim(&self) -> &[u32] {
        self.one.extents.split_at(self.one.rank).0
    }

    /// How many copies fill one stage.
    #[inline(always)]
    pub const fn boxes(&self) -> u32 {
        let mut boxes = 1_u32;
        each!(i in 0, MAX_REPEATS => { boxes = boxes.wrapping_mul(self.repeats[i].count.get()); });
        boxes
    }

    /// The bytes that one copy reports to its barrier.
    #[inline(always)]
    pub const fn box_bytes(&self) -> u32 {
        let mut bits = self.one.element.bits() as u64;
        each!(i in 0, MAX_RANK => { bits = bits.wrapping_mul(self.one.extents[i] as u64); });
        (bits / 8) as u32
    }

    /// The bytes that a barrier must expect for one stage.
    #[inline(always)]
    pub const fn transaction_bytes(&self) -> u32 {
        self.boxes().wrapping_mul(self.box_bytes())
    }

    /// How many stages there are.
    #[inline(always)]
    pub const fn stages(&self) -> u32 {
        self.stages
    }

    /// Where box `index` of `stage` lands, in bytes from the buffer's base.
    #[inline(always)]
    pub const fn box_offset(&self, mut index: u32, stage: u32) -> u32 {
        let mut offset = self
            .start
            .wrapping_add(stage.wrapping_mul(self.stage_bytes));
        each!(i in 0, MAX_REPEATS => {
            let Repeat { count, bytes, .. } = self.repeats[i];
            offset = offset.wrapping_add((index % count.get()).wrapping_mul(bytes));
            index /= count.get();
        });
        offset
    }

    /// The coordinates that the copy of box `index` takes, in the driver's order. `origin` is the
    /// tile's first element in the global tensor, in the order of that tensor's modes.
    #[inline(always)]
    pub const fn box_coordinates<const RANK: usize>(
        &self,
        mut index: u32,
        mut origin: [i32; RANK],
    ) -> [i32; RANK] {
        each!(i in 0, MAX_REPEATS => {
            let Repeat { count, mode, elements, .. } = self.repeats[i];
            if mode < RANK {
                origin[mode] = origin[mode].wrapping_add((index % count.get()).wrapping_mul(elements) as i32);
            }
            index /= count.get();
        });
        let mut coordinates = origin;
        each!(dimension in 0, if RANK < MAX_RANK { RANK } else { MAX_RANK } => {
            if self.one.order[dimension] < RANK {
                coordinates[dimension] = origin[self.one.order[dimension]];
            }
        });
        coordinates
    }

    /// The tensor map for tiles of the tensor at the device `address`, whose `layout` has the
    /// tile's modes in the same order. Further modes, such as a batch, get a box extent of 1.
    pub const fn tensor_map(
        &self,
        address: u64,
        layout: &DynLayout,
    ) -> Result<TensorMapParameters, Error> {
        match self.one.parameters(address, layout) {
            Ok(parameters) => Ok(parameters),
            Err(flaw) => Err(flaw.within(&text![
                "no tensor map describes ",
                layout,
                " of ",
                self.one.element
            ])),
        }
    }

    /// What a coordinate along the contiguous mode must be a multiple of.
    const fn row_unit(&self) -> i64 {
        match self.one.element.is_padded() {
            true => PADDED_ROW,
            false => self.one.element.count_in(16),
        }
    }

    /// Refuses an `origin`, as [`box_coordinates`](Self::box_coordinates) takes it, at which the hardware
    /// faults on a load. A tile may lie partly or wholly outside the tensor, on either side.
    pub const fn check_load(&self, origin: &[i32]) -> Result<(), Error> {
        let (mode, unit) = (self.one.order[0], self.row_unit());
        if origin.len() < self.one.rank {
            refuse!(
                Profile,
                "the origin has ",
                origin.len(),
                " entries, and the tile ",
                self.one.rank,
                " modes"
            );
        }
        let begin = origin[mode] as i64;
        if begin % unit == 0 {
            return Ok(());
        }
        let rule = match self.one.element.is_padded() {
            true => text![unit, " elements"],
            false => distance(unit, self.one.element),
        };
        Err(Error::new(
            ErrorKind::Range,
            &text![
                "TMA cannot begin a box at element ",
                begin,
                " of the contiguous mode"
            ],
            &text!["it must begin at a multiple of ", &rule],
        )
        .with_help(&text![
            "the nearest below is ",
            begin - begin.rem_euclid(unit)
        ]))
    }

    /// The same for a store, which may overhang only the far edges.
    pub const fn check_store(&self, origin: &[i32]) -> Result<(), Error> {
        if matches!(self.one.element, ElementType::E2m1Unpacked) {
            refuse!(
                Element,
                "TMA loads ",
                self.one.element,
                " and cannot store it"
            );
        }
        each!(i in 0, origin.len() => {
            if origin[i] < 0 {
                refuse!(Range, "a store cannot begin at a negative coordinate, and entry ", i, " is ", origin[i] as i64);
            }
        });
        self.check_load(origin)
    }

    /// Refuses a shared-memory `address` at which the buffer cannot begin.
    pub const fn check_address(&self, address: u32) -> Result<(), Error> {
        self.one
            .mode
            .check_base(address, buffer::alignment(self.one.mode))
    }
}

impl fmt::Display for TmaTile {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let boxes = self.boxes();
        write!(
            formatter,
            "{boxes} {} of {:?}, swizzle {}, {} bytes a transaction",
            if boxes == 1 { "box" } else { "boxes" },
            self.box_dim(),
            self.one.mode,
            self.transaction_bytes(),
        )
    }
}
