//! Laying a copy instruction over a tile of tensor memory, and choosing one that fits.

use super::catalog::tensor_memory::{MOST_REGISTERS, load_or_store, registers};
use super::{Access, DynCopyAtom};
use crate::algebra::coalesce::filter;
use crate::algebra::compose::{compose, composition};
use crate::algebra::construct::column_major;
use crate::algebra::image::span;
use crate::algebra::inverse::left_inverse;
use crate::algebra::recast::upcast;
use crate::arithmetic::{gcd, min};
use crate::hardware::ElementType;
use crate::hardware::tensor_memory::{Footprint, LANES, WARP_LANES};
use crate::int_tuple::TupleBuilder;
use crate::layout::LayoutBuilder;
use crate::modes::Modes;
use crate::text::Text;
use crate::{Cause, DynLayout, Error, ErrorKind, IntTuple, MAX_LEAVES, Tiler};

/// A layout that lies in tensor memory.
pub(super) struct TmemTile<'a> {
    layout: &'a DynLayout,
    element: ElementType,
    lanes: u128,
}

impl<'a> TmemTile<'a> {
    pub(super) const fn new(layout: &'a DynLayout, element: ElementType) -> Result<Self, Error> {
        Ok(Self {
            layout,
            element,
            lanes: tri!(Footprint::of(layout, element)).lanes,
        })
    }

    /// `offsets` with the cells numbered lane first, in which order the strides of any tile nest.
    const fn lane_first(&self, offsets: &DynLayout) -> DynLayout {
        let (mut cells, lane) = (*offsets, self.element.lane_stride());
        each!(i in 0, cells.stride.leaf_count() => {
            let stride = cells.stride.leaf(i);
            cells.stride.set_leaf(i, stride / lane + stride % lane * LANES);
        });
        cells
    }

    /// The thread-value layout and the tiler of the threads whose values are at `offsets`, or `None` if
    /// the tile lacks one of those. It is CuTe's `make_cotiled_copy`:
    ///
    /// ```text
    /// indices = left_inverse(tile) ∘ offsets
    /// tiler_i = filter(the coordinate along mode i ∘ indices)
    /// tv      = left_inverse(make_layout(sizes of the modes) ∘ tiler) ∘ indices
    /// ```
    pub(super) const fn cotile(
        &self,
        offsets: &DynLayout,
    ) -> Result<Option<(DynLayout, Tiler)>, Cause> {
        let (tile, cells) = (self.lane_first(self.layout), self.lane_first(offsets));
        let indices = tri!(compose(&tri!(left_inverse(&tile)), &cells));
        if span(&indices) >= tile.size()
            || !is_same_function(&tri!(compose(&tile, &indices)), &cells)
        {
            return Ok(None);
        }
        let mut sizes = TupleBuilder::new();
        each!(i in 0, tile.rank() => { sizes.push_int(tile.mode(i).size()); });
        let (sizes, mut picks) = (tri!(sizes.finish()), [Tiler::KEEP; MAX_LEAVES]);
        each!(i in 0, tile.rank() => {
            let mut coordinate = DynLayout::from_parts(sizes, sizes);
            each!(j in 0, tile.rank() => { coordinate.stride.set_leaf(j, (i == j) as i64); });
            picks[i] = tri!(Tiler::layout(&tri!(filter(&tri!(compose(&coordinate, &indices)), &IntTuple::int(1)))));
        });
        let tiler = tri!(Tiler::by_mode(picks.split_at(tile.rank()).0));
        let picked = tri!(composition(&tri!(column_major(&sizes)), &tiler));
        Ok(Some((
            tri!(compose(&tri!(left_inverse(&picked)), &indices)),
            tiler,
        )))
    }

    /// The stride between a lane's elements, and how many follow one another at that stride.
    const fn row(&self) -> (i64, i64) {
        let sorted = Modes::filtered(self.layout).sorted();
        let (step, mut count) = (sorted.at[0].stride, 1);
        if step == 0 || step >= self.element.lane_stride() {
            return (1, 1);
        }
        each!(i in 0, sorted.len => {
            if sorted.at[i].stride == step * count {
                count *= sorted.at[i].extent;
            }
        });
        (step, count)
    }

    /// Whether each element has the low half of a column.
    const fn has_halves(&self) -> bool {
        self.element.storage_bits() == 16 && self.row().0 == 2
    }

    /// The adjacent lanes that the first warp has.
    const fn warp_lanes(&self) -> i64 {
        min(self.lanes.trailing_ones() as i64, WARP_LANES)
    }

    /// The load or store of `shape` with the most repetitions that divide a lane's elements.
    const fn widest(&self, is_store: bool, shape @ [lanes, bits]: [i64; 2]) -> Option<DynCopyAtom> {
        let (row, one) = (
            self.row().1 * self.element.storage_bits(),
            32 * 32 * registers(bits) / lanes,
        );
        if row % one != 0 {
            return None;
        }
        let count = gcd(row / one, MOST_REGISTERS / registers(bits));
        Some(load_or_store(is_store, shape, count, self.has_halves()))
    }

    /// An atom like `atom` that may fit.
    pub(super) const fn alternative(&self, atom: &DynCopyAtom) -> Option<DynCopyAtom> {
        let (Access::TmemLoad { lanes, bits, .. } | Access::TmemStore { lanes, bits, .. }) =
            atom.access
        else {
            return None;
        };
        let (is_store, lanes) = (
            matches!(atom.access, Access::TmemStore { .. }),
            if self.warp_lanes() < 32 { 16 } else { lanes },
        );
        match self.widest(is_store, [lanes, bits]) {
            None => self.widest(is_store, [lanes, 32]),
            found => found,
        }
    }

    /// Why the cells of `atom`, at `offsets`, are not all in the tile, or do not divide it.
    pub(super) const fn misfit(&self, atom: &DynCopyAtom, offsets: &DynLayout) -> Text {
        let (element, (step, count)) = (self.element, self.row());
        let verb = if matches!(atom.access, Access::TmemLoad { .. }) {
            "the atom reads "
        } else {
            "the atom writes "
        };
        let wanted = match TmemTile::new(offsets, element) {
            Ok(wanted) => wanted,
            Err(_) => return text![verb, "more than tensor memory has"],
        };
        let (wanted_step, wanted_count) = wanted.row();
        let (columns, wanted_columns) = (self.columns(), wanted.columns());
        if wanted.warp_lanes() > self.warp_lanes() {
            text![
                verb,
                wanted.warp_lanes(),
                " lanes a warp, and this tile has only ",
                self.warp_lanes(),
                " of each 32"
            ]
        } else if wanted.lanes & !self.lanes != 0 {
            let lane = (wanted.lanes & !self.lanes).trailing_zeros() as i64;
            text![
                "each warp reaches only its own 32 lanes, and this tile lacks lane ",
                lane,
                " of warp ",
                lane / WARP_LANES
            ]
        } else if self.has_halves() && !wanted.has_halves() {
            text![
                "each ",
                element,
                " has a column to itself, which needs the _16b form"
            ]
        } else if wanted_step != step && wanted_count > 1 {
            text![
                verb,
                "elements ",
                wanted_step,
                " apart, and the tile has them ",
                step,
                " apart"
            ]
        } else if wanted_count > count {
            text![verb, wanted_columns, " columns, and the tile has ", columns]
        } else if count % wanted_count != 0 {
            text![wanted_columns, " columns a copy do not divide ", columns]
        } else {
            text![
                verb,
                wanted_columns,
                " columns at a time, which do not line up with the tile's modes"
            ]
        }
    }

    const fn columns(&self) -> i64 {
        let (step, count) = self.row();
        crate::arithmetic::ceil_div(step * count * self.element.storage_bits(), 32)
    }
}

pub(super) const fn is_same_function(a: &DynLayout, b: &DynLayout) -> bool {
    matches!((Modes::coalesced(a).layout(), Modes::coalesced(b).layout()), (Ok(a), Ok(b)) if a.equals(&b))
}

/// `(thread,value)` to the offset in tensor memory, for four warps that load or store, or for the CTAs
/// that issue a `tcgen05.cp`.
pub(super) const fn offsets(
    atom: &DynCopyAtom,
    ids: &DynLayout,
    element: ElementType,
) -> Result<DynLayout, Cause> {
    let threads = match atom.access {
        Access::TmemCopy { .. } => DynLayout::leaf(atom.thread_ids.size(), 0),
        _ => literal!((32,4):(0,{WARP_LANES * element.lane_stride()})),
    };
    LayoutBuilder::pair(
        &threads,
        &tri!(Modes::coalesced(&tri!(upcast(ids, element.storage_bits()))).layout()),
    )
}

/// The `tcgen05.ld` for an epilogue that takes `tile` of an accumulator at a time, and stores it as
/// `output` elements, contiguous along M if `is_m_major`. The shape is the one that CUTLASS's
/// `sm100_get_tmem_load_op` prefers for those stores, repeated as often as divides the tile.
pub const fn select_tmem_load(
    tile: &DynLayout,
    accumulator: ElementType,
    output: ElementType,
    is_m_major: bool,
) -> Result<DynCopyAtom, Error> {
    let cells = tri!(TmemTile::new(tile, accumulator));
    let preferred = match (
        cells.warp_lanes() == 32,
        accumulator.bits(),
        output.bits(),
        is_m_major,
    ) {
        (true, _, 16, true) if accumulator.bits() == 16 => [16, 128],
        (true, _, 16, true) => [16, 256],
        (true, ..) => [32, 32],
        (_, 16, ..) | (_, _, 32, false) => [16, 128],
        (_, _, ..16, false) => [16, 32],
        _ => [16, 256],
    };
    let cause = match (
        cells.widest(false, preferred),
        cells.widest(false, [cells.warp_lanes() / 32 * 16 + 16, 32]),
    ) {
        _ if cells.warp_lanes() < 16 => text![
            "a load reads 16 or 32 lanes a warp, and it has ",
            cells.warp_lanes()
        ],
        (Some(atom), _) | (_, Some(atom)) => return Ok(atom),
        _ => text![
            "a load reads whole registers, and its rows have ",
            cells.row().1,
            " elements"
        ],
    };
    let error = Error::new(
        ErrorKind::Tiling,
        &text!["no tcgen05.ld fits ", tile, " of ", accumulator],
        &cause,
    );
    Err(error.with_help(&text![
        "from one lane to the next is a stride of ",
        accumulator.lane_stride()
    ]))
}
