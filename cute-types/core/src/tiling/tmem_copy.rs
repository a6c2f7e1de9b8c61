//! Tiled copies to and from tensor memory.

use super::copy::Origin;
use super::numbering::is_static;
use super::partition::{Shares, period};
use super::tmem_tile::{TmemTile, is_same_function, offsets};
use super::{Access, DynCopyAtom, DynTiledCopy, Side};
use crate::algebra::compose::compose;
use crate::algebra::image::{is_injective, least_offset, span};
use crate::hardware::tensor_memory::{Footprint, LANES, WARP_LANES};
use crate::hardware::{DescriptorTensor, ElementType, Generation, Major, UmmaDescriptor};
use crate::int_tuple::TupleBuilder;
use crate::layout::LayoutBuilder;
use crate::tiler::TilerView;
use crate::{Cause, DynLayout, Error, ErrorKind, IntTuple, Tiler};

impl DynTiledCopy {
    /// The copy that lays `atom` over `tile` in tensor memory: a load or store over four warps, or a
    /// `tcgen05.cp`. It is CuTe's `make_tmem_copy` and `make_utccp_copy`.
    pub const fn for_tensor_memory(
        atom: &DynCopyAtom,
        element: ElementType,
        tile: &DynLayout,
    ) -> Result<Self, Error> {
        let headline = text!["cannot lay ", &atom.name, " over ", tile, " of ", element];
        let Some(ids) = atom.value_ids() else {
            let cause = text!["it does not reach tensor memory"];
            return Err(Error::new(ErrorKind::Tiling, &headline, &cause)
                .with_help(&text!["`cute atoms tcgen05` lists those that do"]));
        };
        if matches!(atom.access, Access::TmemCopy { lanes: 4, .. }) {
            let cause =
                text!["it writes one lane of each warp, and no tiling of such copies is defined"];
            return Err(Error::new(ErrorKind::Tiling, &headline, &cause));
        }
        let (cells, in_elements) = (
            tri!(TmemTile::new(tile, element)),
            tri!(atom.in_elements(element)),
        );
        let cause = match offsets(atom, &ids, element) {
            Ok(offsets) => match Self::laid_over(&in_elements, element, tile, &cells, &offsets) {
                Some(copy) => return Ok(copy),
                None => cells.misfit(atom, &offsets),
            },
            Err(_) => text![
                "it moves 16 bits of each column, and an element has ",
                element.storage_bits()
            ],
        };
        let error = Error::new(ErrorKind::Tiling, &headline, &cause);
        let Some(other) = cells.alternative(atom) else {
            return Err(error);
        };
        let (Some(ids), Ok(in_elements)) = (other.value_ids(), other.in_elements(element)) else {
            return Err(error);
        };
        Err(match offsets(&other, &ids, element) {
            Ok(offsets)
                if Self::laid_over(&in_elements, element, tile, &cells, &offsets).is_some() =>
            {
                error.with_fix(&text!["this atom fits"], &other.name)
            }
            _ => error,
        })
    }

    /// The load or store whose `reference_tv` and `picks` are these, as its type has them.
    pub const fn from_picks(
        atom: &DynCopyAtom,
        element: ElementType,
        thread_values: &DynLayout,
        picks: &Tiler,
    ) -> Result<Self, Error> {
        let cause = match (atom.access, sizes(picks)) {
            (Access::TmemCopy { .. }, _) => text![
                "no thread has a part of a tcgen05.cp\nhelp: write `partition_S(make_utccp_copy(…), tile)` in `layout!`"
            ],
            (_, Err(cause)) => text!["the tiler has a layout for each mode: ", cause],
            (_, Ok(sizes)) => {
                let plain = tri!(Self::from_thread_values(
                    atom,
                    element,
                    thread_values,
                    &sizes
                ));
                return Ok(Self {
                    origin: Origin::TensorMemory(*picks),
                    ..plain
                });
            }
        };
        Err(Error::new(
            ErrorKind::Tiling,
            &text!["cannot tile ", &atom.name, " by ", picks],
            &cause,
        ))
    }

    const fn laid_over(
        atom: &DynCopyAtom,
        element: ElementType,
        tile: &DynLayout,
        cells: &TmemTile<'_>,
        offsets: &DynLayout,
    ) -> Option<Self> {
        let Ok(Some((thread_values, picks))) = cells.cotile(offsets) else {
            return None;
        };
        let (Ok(sizes), Some(side)) = (sizes(&picks), atom.tensor_memory_side()) else {
            return None;
        };
        match Self::build(
            atom,
            element,
            &Origin::TensorMemory(picks),
            &thread_values,
            &sizes,
        ) {
            Ok(copy) if copy.try_shares(side, tile).is_ok() => Some(copy),
            _ => None,
        }
    }

    /// Refuses unless each instruction finds its own cells in the `shares` of `tile`, in its warp's lanes.
    pub(super) const fn check_cells(
        &self,
        side: Side,
        tile: &DynLayout,
        shares: &Shares,
    ) -> Result<(), Error> {
        let (Some(ids), lane) = (
            self.atom.value_ids_with(self.element.storage_bits()),
            self.element.lane_stride(),
        ) else {
            return Ok(());
        };
        let is_that_side =
            matches!(self.atom.tensor_memory_side(), Some(own) if own as u8 == side as u8);
        // Tiles of indices and of coordinates are partitioned on that side too, and span no lane.
        if !is_that_side || tile.stride.has_basis() || !tile.stride.is_known() || span(tile) < lane
        {
            return Ok(());
        }
        tri!(Footprint::of(tile, self.element));
        let (Ok(wanted), Ok(own)) = (
            offsets(&self.atom, &ids, self.element),
            Footprint::measure(&shares.values, lane),
        ) else {
            return Ok(());
        };
        let last = own.lanes.ilog2() as i64;
        let cause = if !is_same_function(&shares.threads, &wanted.mode(0)) {
            text![
                "warp 1 would begin at lane ",
                shares.threads.strided_offset(32) / lane,
                ", and each warp w begins at lane 32·w"
            ]
        } else if last >= WARP_LANES && !matches!(self.atom.access, Access::TmemCopy { .. }) {
            text![
                "warp 0 would touch lane ",
                last,
                ", which belongs to warp ",
                last / WARP_LANES
            ]
        } else if !is_same_function(&shares.values.mode(0).mode(0), &wanted.mode(1)) {
            text![
                "one instruction has the cells ",
                &wanted.mode(1),
                ", and here it would get ",
                &shares.values.mode(0).mode(0)
            ]
        } else {
            return Ok(());
        };
        Err(Error::new(
            ErrorKind::Tiling,
            &self.cannot("partition", side, tile),
            &cause,
        )
        .with_help(&text![
            "make the copy from this tile, with `make_tmem_copy`"
        ]))
    }

    /// A source of a `tcgen05.cp` that writes each row to several warps, with a mode of stride 0 where
    /// the tile in tensor memory has those warps. Any other `tile` stays as it is.
    pub(super) const fn with_broadcast(
        &self,
        side: Side,
        tile: &DynLayout,
    ) -> Result<DynLayout, Cause> {
        let (
            Side::Source,
            Access::TmemCopy {
                lanes: lanes @ (32 | 64),
                ..
            },
            Origin::TensorMemory(picks),
        ) = (side, self.atom.access, &self.origin)
        else {
            return Ok(*tile);
        };
        // The copies are the last of an instruction's values.
        let (copies, values) = (LANES / lanes, self.thread_values.mode(1));
        let (mut index, mut axis) = (values.strided_offset(values.size() / copies), 0);
        while index >= self.tiler.leaf(axis) {
            (index, axis) = (index / self.tiler.leaf(axis), axis + 1);
        }
        let (picks, mode) = (picks.mode(axis).entries, tile.unswizzled().mode(axis));
        let below = picks.strided_offset(index);
        if mode.size() % period(&picks) == 0 && mode.strided_offset(below) == 0 {
            return Ok(*tile);
        }
        if mode.size() % below != 0 {
            return Err(Cause::PartialBlock {
                extent: mode.size(),
                block: below,
            });
        }
        let repeated = tri!(compose(
            &mode,
            &literal!((below,copies,{mode.size() / below}):(1,0,below))
        ));
        let mut modes = LayoutBuilder::new();
        each!(i in 0, tile.rank() => { modes.push(&if i == axis { repeated } else { tile.mode(i) }); });
        tri!(modes.finish()).under(tile)
    }

    /// The descriptor through which the first `tcgen05.cp` reads the shared-memory `tile`. The others
    /// add the offsets of its partition. It is CuTe's `get_utccp_smem_desc_tensor`.
    pub const fn source_descriptor(&self, tile: &DynLayout) -> Result<UmmaDescriptor, Error> {
        self.atom
            .descriptor(self.element, &tri!(self.partition(Side::Source, tile, 0)).0)
    }
}

impl DynCopyAtom {
    /// The same for the partition of such a tile: `(values,rests…)`.
    pub const fn descriptor(
        &self,
        element: ElementType,
        part: &DynLayout,
    ) -> Result<UmmaDescriptor, Error> {
        let headline = text![&self.name, " cannot read ", part, " of ", element];
        let Access::TmemCopy {
            lanes,
            bits,
            adjacent,
        } = self.access
        else {
            return Err(Error::new(
                ErrorKind::Tiling,
                &headline,
                &text!["only tcgen05.cp reads through a descriptor"],
            ));
        };
        let depth = bits / element.storage_bits();
        let indices = match adjacent {
            true => literal!(((32,2),depth):((1,{32 * depth}),32)),
            false => literal!((lanes,depth):(1,lanes)),
        };
        // The instruction moves bits, whatever they mean.
        let element = match element.storage_bits() {
            4 => ElementType::E2m1,
            8 => ElementType::U8,
            16 => ElementType::F16,
            32 => ElementType::Tf32,
            _ => element,
        };
        let instructions = match as_instructions(part, &indices) {
            Ok(instructions) => instructions,
            Err(cause) => return Err(Error::algebra(&headline, cause)),
        };
        match DescriptorTensor::new(
            Generation::Umma,
            &instructions,
            element,
            Some(Major::K),
            bits / 8,
        ) {
            Ok(descriptors) => Ok(UmmaDescriptor::from_bits(descriptors.first())),
            Err(error) => Err(error.within(&headline)),
        }
    }
}

/// How many elements `picks` takes from each mode, none of them twice.
const fn sizes(picks: &Tiler) -> Result<IntTuple, Cause> {
    let (TilerView::ByMode(rank), mut sizes) = (picks.view(), TupleBuilder::new()) else {
        return Err(Cause::WrongOperand);
    };
    each!(i in 0, rank => {
        match picks.mode(i).view() {
            TilerView::Layout(layout) if is_static(&layout) && least_offset(&layout) == 0 && tri!(is_injective(&layout)) => sizes.push_int(layout.size()),
            _ => return Err(Cause::WrongOperand),
        }
    });
    sizes.finish()
}

/// `((rows,K),rests,1)`: the first mode of `part` at `indices`, and all the others as one.
const fn as_instructions(part: &DynLayout, indices: &DynLayout) -> Result<DynLayout, Cause> {
    let (mut modes, mut rests) = (LayoutBuilder::new(), LayoutBuilder::new());
    rests.push(&DynLayout::UNIT);
    rests.push_modes(part, 1, part.rank());
    modes.push(&tri!(compose(&part.unswizzled().mode(0), indices)));
    modes.push(&tri!(rests.finish()));
    modes.push(&DynLayout::UNIT);
    tri!(modes.finish()).under(part)
}
