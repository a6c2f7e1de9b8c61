//! CuTe's `make_tma_copy`: a tile of a global tensor of any nesting, as boxes of one tensor map.
//!
//! The rule reads the tile in the order of shared memory. The box is the longest beginning of that
//! walk in which each run starts a fresh leaf of the global layout, and those leaves are the first
//! dimensions of the map. Only static leaves decide this, so a kernel can hold the copy as a const
//! while its host supplies the extents.

use core::fmt;

use super::multicast::MAX_CTAS;
use super::tensor_map::{MAX_RANK, TmaBox, data_type};
use super::tma::{MAX_BOX_EXTENT, PADDED_ROW};
use super::tma_dimensions::Dimensions;
use super::wording::refuse;
use super::{ElementType, SwizzleMode, TensorMapParameters, TmaTile, buffer};
use crate::algebra::basis::origin;
use crate::algebra::coalesce::{coalesce, filter_zeros};
use crate::algebra::compose::{compose, composition};
use crate::algebra::construct::column_major;
use crate::algebra::inverse::right_inverse;
use crate::algebra::structure::take;
use crate::algebra::tile::tile_and_rest;
use crate::int_tuple::TupleBuilder;
use crate::layout::LayoutBuilder;
use crate::modes::Modes;
use crate::tiler::TilerView;
use crate::{Axis, Cause, DynLayout, Error, ErrorKind, IntTuple, Tiler};

/// `tri!` for a step of the algebra.
macro_rules! algebra {
    ($result:expr) => {
        match $result {
            Ok(value) => value,
            Err(cause) => {
                return Err(Error::new(
                    ErrorKind::Algebra(cause),
                    &text![cause],
                    &text![""],
                ))
            }
        }
    };
}

/// How TMA moves the tiles of a global tensor to and from shared memory.
///
/// The global layout may have nested, batch and stride-0 modes, and `?` for the numbers that only the
/// host knows. [`tensor_map`](Self::tensor_map) serves the host, and [`tile`](Self::tile) and
/// [`tma_tensor`](Self::tma_tensor) the kernel.
///
/// ```
/// # use cute_types_core::hardware::{ElementType, TmaCopy};
/// let global = "(3000,96,(4,8)):(768,1,(0,96))".parse()?;
/// let shared = "tile_to_shape(Layout_K_SW64_Atom(bf16), (192,96))".parse()?;
/// let copy = TmaCopy::new(&global, &shared, ElementType::Bf16)?;
/// assert_eq!(copy.box_dim(), [32, 192, 1]);
/// assert_eq!(copy.tma_tensor().to_string(), "(3000,96,(4,8)):(1@1,1@0,(0,1@2))");
/// # Ok::<(), cute_types_core::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct TmaCopy {
    dimensions: Dimensions,
    /// From `(instruction,repeats)` to the tile's indices.
    order: DynLayout,
    tile: TmaTile,
    ctas: u32,
}

impl TmaCopy {
    /// The copy between `global` and the tile `shared`, which has an extent for each of its first modes.
    pub const fn new(
        global: &DynLayout,
        shared: &DynLayout,
        element: ElementType,
    ) -> Result<Self, Error> {
        Self::multicast(global, shared, element, 1)
    }

    /// The same, where each of `ctas` CTAs loads an equal share and multicasts it.
    pub const fn multicast(
        global: &DynLayout,
        shared: &DynLayout,
        element: ElementType,
        ctas: i64,
    ) -> Result<Self, Error> {
        let mut extents = TupleBuilder::new();
        each!(i in 0, shared.rank() => { extents.push_int(shared.mode(i).size()); });
        let tiler = algebra!(Tiler::shape(&algebra!(extents.finish())));
        Self::tiled(global, shared, element, &tiler, ctas)
    }

    /// The same for the tiles that `tiler` cuts from `global`. A further, last mode of `shared` counts
    /// pipeline stages.
    pub const fn tiled(
        global: &DynLayout,
        shared: &DynLayout,
        element: ElementType,
        tiler: &Tiler,
        ctas: i64,
    ) -> Result<Self, Error> {
        match Self::plan(global, shared, element, tiler, ctas) {
            Ok(copy) => Ok(copy),
            Err(flaw) => Err(flaw.within(&text![
                "TMA cannot copy between ",
                global,
                " and the tile ",
                shared,
                " of ",
                element
            ])),
        }
    }

    const fn plan(
        global: &DynLayout,
        shared: &DynLayout,
        element: ElementType,
        tiler: &Tiler,
        ctas: i64,
    ) -> Result<Self, Error> {
        tri!(data_type(element));
        tri!(global.check_offsets());
        if global.swizzle.is_some() {
            refuse!(Swizzle, "a global tensor has no swizzle");
        }
        if ctas < 1 || ctas > MAX_CTAS {
            refuse!(
                Range,
                "a multicast has 1 to ",
                MAX_CTAS,
                " CTAs, not ",
                ctas
            );
        }
        let end = tri!(buffer::extent_bytes(shared, element));
        let leaves = tri!(leaves_of_tile(global, tiler));
        let (stage, stages) = tri!(split_stages(shared, leaves.size()));
        if !tri!(filter_zeros(&shared.unswizzled()).is_injective()) {
            refuse!(Stride, "two of its elements share an offset");
        }

        // The indices that fill shared memory from its start, then those past a gap or of stride 0.
        let contiguous = algebra!(right_inverse(&stage));
        let walk = algebra!(tile_and_rest(
            &DynLayout::leaf(stage.size(), 1),
            &contiguous
        ));
        let runs = Modes::coalesced(&algebra!(compose(&leaves, &contiguous)));
        let mode = tri!(SwizzleMode::of(shared, element));
        let (mut dimensions, extents) =
            tri!(Dimensions::new(global, &runs, row_limit(mode, element)));
        let mut one = TmaBox {
            element,
            mode,
            rank: dimensions.rank(),
            order: [0, 1, 2, 3, 4],
            extents: [1; MAX_RANK],
        };
        let shares = tri!(shared_among(extents, ctas));
        let mut share = 1;
        each!(i in 0, MAX_RANK => {
            one.extents[i] = shares[i] as u32;
            share *= shares[i];
        });
        let mut tile = TmaTile::of_one(one);
        tri!(tile.check_row(shares[0]));
        tri!(tile.check_capacity(end));
        tri!(tile.place(shared.offset, &stages, buffer::LEAST_ALIGNMENT));

        let boxes = algebra!(compose(
            &walk,
            &DynLayout::leaf(stage.size() / share, share)
        ));
        let (steps, offsets) = algebra!(in_step(&leaves, &stage, &boxes));
        each!(i in 0, steps.shape.leaf_count() => {
            if steps.shape.leaf(i) > 1 {
                let along = tri!(dimensions.repeat(steps.stride.axis(i), steps.stride.leaf(i), offsets.stride.leaf(i)));
                if let Some((dimension, step)) = along {
                    tri!(tile.repeat(steps.shape.leaf(i), dimension, step, offsets.stride.leaf(i), buffer::LEAST_ALIGNMENT));
                }
            }
        });
        let instruction = DynLayout::leaf(share * ctas, 1);
        let split = algebra!(tile_and_rest(
            &DynLayout::leaf(stage.size(), 1),
            &instruction
        ));
        let copy = Self {
            dimensions,
            order: algebra!(compose(&walk, &split)),
            tile,
            ctas: ctas as u32,
        };
        tri!(copy.dimensions.parameters(&one, 0));
        Ok(copy)
    }

    /// The same copy, with the numbers of `global` for each `?`. It must agree in all other leaves.
    pub const fn with_global(&self, global: &DynLayout) -> Result<Self, Error> {
        let checked = match self.dimensions.with_numbers(global) {
            Ok(dimensions) => match dimensions.parameters(self.tile.one(), 0) {
                Ok(_) => {
                    return Ok(Self {
                        dimensions,
                        ..*self
                    });
                }
                Err(flaw) => flaw,
            },
            Err(flaw) => flaw,
        };
        Err(self.no_map(global, checked))
    }

    const fn no_map(&self, global: &DynLayout, flaw: Error) -> Error {
        flaw.within(&text![
            "no tensor map describes ",
            global,
            " of ",
            self.tile.one().element
        ])
    }

    /// The tensor map for the tensor at the device `address`, whose layout `global` has the numbers.
    pub const fn tensor_map(
        &self,
        address: u64,
        global: &DynLayout,
    ) -> Result<TensorMapParameters, Error> {
        let copy = tri!(self.with_global(global));
        match copy.dimensions.parameters(self.tile.one(), address) {
            Ok(parameters) => Ok(parameters),
            Err(flaw) => Err(self.no_map(global, flaw)),
        }
    }

    /// The extents of one CTA's share of an instruction, the contiguous dimension first.
    pub const fn box_dim(&self) -> &[u32] {
        self.tile.box_dim()
    }

    /// The extents of the tensor map, the contiguous dimension first. It refuses a layout with `?`.
    pub const fn global_dim(&self) -> Result<IntTuple, Error> {
        let map = tri!(self.tensor_map(0, self.dimensions.global()));
        tuple(map.global_dim())
    }

    /// The strides of the tensor map in bytes, without the first. It refuses a layout with `?`, and a
    /// map of one dimension, which has none.
    pub const fn global_strides(&self) -> Result<IntTuple, Error> {
        let map = tri!(self.tensor_map(0, self.dimensions.global()));
        tuple(map.global_strides())
    }

    /// CuTe's `get_tma_tensor`: the layout from coordinates of the global tensor to those of the map.
    pub const fn tma_tensor(&self) -> DynLayout {
        self.dimensions.coordinates()
    }

    /// The boxes of one tile, whose origins are coordinates of the map. Of a multicast, CTA `c` copies
    /// the boxes `c`, `c + ctas`, and so on.
    pub const fn tile(&self) -> TmaTile {
        self.tile
    }

    /// How many CTAs share each instruction.
    pub const fn ctas(&self) -> u32 {
        self.ctas
    }

    /// CuTe's `tma_partition`: `layout` with its mode 0, the tile, as `(instruction,repeats)`, and where
    /// the share of `cta` begins. A swizzle takes that offset in.
    pub const fn partition(
        &self,
        cta: i64,
        layout: &DynLayout,
    ) -> Result<(DynLayout, IntTuple), Error> {
        match self.try_partition(cta, layout) {
            Ok(part) => Ok(part),
            Err(flaw) => Err(flaw.within(&text!["cannot partition ", layout, " for TMA"])),
        }
    }

    const fn try_partition(
        &self,
        cta: i64,
        layout: &DynLayout,
    ) -> Result<(DynLayout, IntTuple), Error> {
        let tile = layout.mode(0).unswizzled();
        if cta < 0 || cta >= self.ctas as i64 {
            refuse!(
                Range,
                "there is no CTA ",
                cta,
                ": those of the multicast are 0 to ",
                self.ctas as i64 - 1
            );
        }
        if !tile.shape.is_known() || !tile.stride.is_known_stride() {
            refuse!(Profile, "mode 0, the tile, has a run-time leaf");
        }
        if tile.size() != self.order.size() {
            refuse!(
                Extent,
                "mode 0 has ",
                tile.size(),
                " elements and the tile ",
                self.order.size(),
                "\nhelp: group the tile's modes into one, as in group<0,2>(...)"
            );
        }
        let both = algebra!(IntTuple::flat(&[1, 1]));
        let split = algebra!(coalesce(&algebra!(compose(&tile, &self.order)), &both));
        let mut modes = LayoutBuilder::new();
        modes.push(&split);
        modes.push_modes(layout, 1, layout.rank());
        let part = algebra!(modes.finish());
        let instruction = split.mode(0);
        let first = IntTuple::int(cta * (instruction.size() / self.ctas as i64));
        let start = algebra!(origin(&first, &instruction, &layout.stride));
        if layout.swizzle.is_none() {
            return Ok((part, start));
        }
        let same_mode = matches!(
            SwizzleMode::find(layout, self.tile.one().element),
            Some(mode) if mode as u8 == self.tile.swizzle_mode() as u8
        );
        if !same_mode || !instruction.equals(&DynLayout::leaf(instruction.size(), 1)) {
            refuse!(
                Mismatch,
                "it is not the shared tile of this copy, which writes ",
                instruction.size(),
                " contiguous elements in ",
                &self.tile.swizzle_mode().phrase()
            );
        }
        let offset = match layout.offset {
            DynLayout::RUN_TIME_OFFSET => DynLayout::RUN_TIME_OFFSET,
            offset => offset + start.leaf(0),
        };
        Ok((
            part.with_swizzle_unchecked(layout.swizzle, offset),
            IntTuple::int(0),
        ))
    }

    /// Refuses a tile's `origin`, a coordinate of the map, at which the hardware faults on a load.
    pub const fn check_load(&self, origin: &[i32]) -> Result<(), Error> {
        tri!(self.check_rank(origin));
        self.tile.check_load(origin)
    }

    /// The same for a store.
    pub const fn check_store(&self, origin: &[i32]) -> Result<(), Error> {
        tri!(self.check_rank(origin));
        if self.ctas > 1 {
            refuse!(
                Tiling,
                "a store has no multicast, and this copy is shared among ",
                self.ctas as i64,
                " CTAs"
            );
        }
        self.tile.check_store(origin)
    }

    const fn check_rank(&self, origin: &[i32]) -> Result<(), Error> {
        if origin.len() != self.box_dim().len() {
            refuse!(
                Profile,
                "the coordinate has ",
                origin.len(),
                " entries, and the map ",
                self.box_dim().len(),
                " dimensions"
            );
        }
        Ok(())
    }
}

impl fmt::Display for TmaCopy {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}, at {}", self.tile, self.tma_tensor())
    }
}

const fn tuple(numbers: &[u64]) -> Result<IntTuple, Error> {
    let mut tuple = TupleBuilder::new();
    each!(i in 0, numbers.len() => { tuple.push_int(numbers[i] as i64); });
    match tuple.finish() {
        Ok(tuple) => Ok(tuple),
        Err(cause) => Err(Error::algebra(
            &text!["a tensor map of one dimension has no strides"],
            cause,
        )),
    }
}

/// The tile that `tiler` cuts from `global`, where the stride `k@i` is `k` steps along leaf `i` of it.
const fn leaves_of_tile(global: &DynLayout, tiler: &Tiler) -> Result<DynLayout, Error> {
    tri!(check_cut(&global.shape, tiler));
    let mut leaves = DynLayout::from_parts(global.shape, global.shape);
    each!(i in 0, global.shape.leaf_count() => {
        leaves.shape.set_leaf(i, global.shape.leaf(i));
        leaves.stride.set_leaf(i, 1);
        leaves.stride.set_axis(i, algebra!(Axis::NONE.inside(i as i64)));
    });
    match composition(&leaves, tiler) {
        Ok(tile) => Ok(tile),
        Err(cause) => Err(Error::algebra(
            &text![
                "the tiler ",
                tiler,
                " does not cut the shape ",
                &global.shape
            ],
            cause,
        )),
    }
}

/// A tile may run on into the next leaf of a mode only after a static number of steps.
const fn check_cut(shape: &IntTuple, tiler: &Tiler) -> Result<(), Error> {
    let bounded = match tiler.view() {
        TilerView::ByMode(rank) => {
            each!(i in 0, if rank < shape.rank() { rank } else { shape.rank() } => {
                tri!(check_cut(&shape.mode(i), &tiler.mode(i)));
            });
            0
        }
        TilerView::Extent(1) => 0,
        TilerView::Keep => shape.leaf_count(),
        _ => shape.leaf_count() - 1,
    };
    each!(i in 0, bounded => {
        if shape.is_run_time(i) {
            let headline = text!["the tiler ", tiler, " does not cut the mode ", shape];
            return Err(Error::algebra(&headline, Cause::RunTimeStructure)
                .with_help(&text!["make that extent static, or give the tiler an entry for each leaf"]));
        }
    });
    Ok(())
}

/// One stage of `shared`, which has `size` elements, and the mode that counts stages.
const fn split_stages(shared: &DynLayout, size: i64) -> Result<(DynLayout, DynLayout), Error> {
    let (plain, last) = (shared.unswizzled(), shared.rank() - 1);
    if plain.size() == size {
        return Ok((plain, DynLayout::UNIT));
    }
    if last == 0 || plain.size() / plain.mode(last).size() != size {
        refuse!(
            Extent,
            "the tiler cuts ",
            size,
            " elements, and the tile has ",
            plain.size()
        );
    }
    Ok((algebra!(take(&plain, 0, last as i64)), plain.mode(last)))
}

/// One CTA's share of a box, which is cut from its outermost dimension in.
const fn shared_among(whole: [i64; MAX_RANK], ctas: i64) -> Result<[i64; MAX_RANK], Error> {
    let (mut share, mut left) = (whole, ctas);
    each!(back in 0, MAX_RANK => {
        let extent = &mut share[MAX_RANK - 1 - back];
        if *extent % left == 0 {
            (*extent, left) = (*extent / left, 1);
        } else if left % *extent == 0 && back < MAX_RANK - 1 {
            (*extent, left) = (1, left / *extent);
        } else {
            refuse!(Extent, "an extent of ", *extent, " in the box does not split evenly among ", left, " CTAs");
        }
        if *extent > MAX_BOX_EXTENT {
            refuse!(
                Extent, "the box has an extent of ", *extent, ", and the limit is ", MAX_BOX_EXTENT,
                "\nhelp: use a smaller tile, or `tma_tile`, which splits such a tile into several boxes"
            );
        }
    });
    Ok(share)
}

/// `first ∘ indices` and `second ∘ indices`, split into the same leaves.
const fn in_step(
    first: &DynLayout,
    second: &DynLayout,
    indices: &DynLayout,
) -> Result<(DynLayout, DynLayout), Cause> {
    let second = tri!(Modes::coalesced(&tri!(compose(second, indices))).layout());
    let first = tri!(compose(
        &tri!(compose(first, indices)),
        &tri!(column_major(&second.shape))
    ));
    Ok((
        first,
        tri!(compose(&second, &tri!(column_major(&first.shape)))),
    ))
}

/// The most elements in the first dimension of a box.
const fn row_limit(mode: SwizzleMode, element: ElementType) -> i64 {
    match mode {
        SwizzleMode::None if element.is_padded() => PADDED_ROW,
        SwizzleMode::None => MAX_BOX_EXTENT,
        _ => element.count_in(mode.row_bytes()),
    }
}
