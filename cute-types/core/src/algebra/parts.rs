//! The parts that kernels take of a tensor. Each is a layout with the offset that it begins at.

use super::basis::origin;
use super::coordinate::{idx2crd, slice_and_offset};
use super::image::is_bijective;
use super::inverse::right_inverse;
use super::shape::product_each;
use super::structure::Rearrangement;
use super::tile::{Grouping, Tiling, tile};
use super::{fits, plain};
use crate::arithmetic::add;
use crate::{Cause, DynLayout, IntTuple, Tiler};

/// A swizzle takes the offset in, and leaves 0. With basis strides the offset is a coordinate.
type Part = Result<(DynLayout, IntTuple), Cause>;

/// The tile at `at`, then the modes of the grid of tiles that `at` leaves open.
pub(crate) const fn local_tile(layout: &DynLayout, tiler: &Tiler, at: &IntTuple) -> Part {
    let tiles = tri!(tile(layout, tiler, Tiling::Divide, Grouping::Zipped));
    let (tile, grid) = (tiles.shape.mode(0), tiles.shape.mode(1));
    let at = if at.is_tuple() {
        tri!(fits(at.rank(), grid.rank()));
        tri!(padded(at, grid.rank()))
    } else {
        *at
    };
    part(layout, &tiles, &[tri!(each_mode(&tile)), at])
}

/// The elements of thread `index`, when the modes of `threads` that `projection` keeps are laid over
/// `layout` again and again.
pub(crate) const fn local_partition(
    layout: &DynLayout,
    threads: &DynLayout,
    index: i64,
    projection: &IntTuple,
) -> Part {
    tri!(plain(threads));
    if !tri!(is_bijective(threads)) {
        return Err(Cause::NoBijection);
    }
    let Some(place) = tri!(right_inverse(threads)).get(index) else {
        return Err(Cause::OutOfRange {
            index,
            extent: threads.size(),
        });
    };
    let (dice, unused) = (Rearrangement::Dice(projection), &IntTuple::FREE);
    let digits = tri!(idx2crd(&IntTuple::int(place), &threads.shape));
    let digits = tri!(dice.of_tuple(&digits, unused));
    let shape = tri!(dice.of_tuple(&threads.shape, unused));
    let (mut place, mut weight) = (0, 1);
    each!(i in 0, shape.leaf_count() => {
        (place, weight) = (place + digits.leaf(i) * weight, weight * shape.leaf(i));
    });
    let tiler = tri!(Tiler::shape(&tri!(product_each(&shape))));
    let tiles = tri!(tile(layout, &tiler, Tiling::Divide, Grouping::Zipped));
    let values = tri!(each_mode(&tiles.shape.mode(1)));
    part(layout, &tiles, &[IntTuple::int(place), values])
}

/// The same layout, beginning at `at`, in which `_` counts as 0.
pub(crate) const fn domain_offset(at: &IntTuple, layout: &DynLayout) -> Part {
    let start = tri!(origin(at, layout, &layout.stride));
    if layout.swizzle.is_none() {
        return Ok((*layout, start));
    }
    let mut moved = *layout;
    moved.offset = tri!(add(layout.offset, start.leaf(0)));
    Ok((tri!(moved.validated()), IntTuple::int(0)))
}

/// The slice of `tiles`, which were cut from `whole`.
const fn part(whole: &DynLayout, tiles: &DynLayout, at: &[IntTuple]) -> Part {
    let at = tri!(IntTuple::nested(at));
    let (slice, offset) = tri!(slice_and_offset(&at, tiles));
    if whole.stride.has_basis() {
        return Ok((slice, tri!(origin(&at, tiles, &whole.stride))));
    }
    Ok((slice, offset))
}

const fn padded(at: &IntTuple, rank: usize) -> Result<IntTuple, Cause> {
    Rearrangement::Append(Some(rank as i64)).of_tuple(at, &IntTuple::FREE)
}

/// A `_` for each mode. C++ CuTe leaves the parentheses on a shape of rank 1.
const fn each_mode(shape: &IntTuple) -> Result<IntTuple, Cause> {
    padded(&IntTuple::FREE, shape.rank())
}
