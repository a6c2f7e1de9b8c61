//! Divides and products.
//!
//! Regrouping can take away a level, so only the last step is held to the limit of depth.

use super::coalesce::filter_zeros;
use super::complement::complement_within;
use super::compose::compose_step;
use super::construct::{column_major, ordered};
use super::image::{is_injective, span};
use super::{fits, plain};
use crate::arithmetic::mul;
use crate::int_tuple::TupleBuilder;
use crate::layout::LayoutBuilder;
use crate::modes::Modes;
use crate::tiler::TilerView;
use crate::{Cause, DynLayout, IntTuple, Tiler};

#[derive(Clone, Copy)]
pub(crate) enum Tiling {
    Divide,
    Product,
}

/// How the two halves of each mode are arranged in the result.
#[derive(Clone, Copy)]
pub(crate) enum Grouping {
    Logical,
    Zipped,
    Tiled,
    Flat,
}

pub(crate) const fn tile(
    a: &DynLayout,
    tiler: &Tiler,
    tiling: Tiling,
    grouping: Grouping,
) -> Result<DynLayout, Cause> {
    let logical = tri!(logical(a, tiler, tiling));
    if matches!(grouping, Grouping::Logical) {
        tri!(logical.shape.within_depth());
        return logical.under(a);
    }
    let (first, second) = tri!(unzip(&logical, tiler));
    let mut result = LayoutBuilder::new();
    push_half(&mut result, &first, matches!(grouping, Grouping::Flat));
    push_half(&mut result, &second, !matches!(grouping, Grouping::Zipped));
    tri!(result.finish()).under(a)
}

/// C++ CuTe leaves the parentheses on a half of rank 1.
const fn push_half(result: &mut LayoutBuilder, half: &DynLayout, unpack: bool) {
    if unpack && half.rank() > 1 {
        result.push_modes(half, 0, half.rank());
    } else {
        result.push(half);
    }
}

/// The layout that an entry of a tiler stands for in a divide or product.
pub(crate) const fn entry_layout(tiler: &Tiler) -> DynLayout {
    match tiler.view() {
        TilerView::Extent(1) => DynLayout::UNIT,
        _ => tiler.entries,
    }
}

const fn logical(a: &DynLayout, tiler: &Tiler, tiling: Tiling) -> Result<DynLayout, Cause> {
    match (tiler.view(), tiling) {
        (TilerView::Keep, _) => Ok(*a),
        (TilerView::ByMode(rank), _) => {
            tri!(fits(rank, a.rank()));
            let mut result = LayoutBuilder::new();
            each!(i in 0, rank => { result.push(&tri!(logical(&a.mode(i), &tiler.mode(i), tiling))); });
            result.push_modes(a, rank, a.rank());
            result.finish_step()
        }
        (_, Tiling::Divide) => compose_step(a, &tri!(tile_and_rest(a, &entry_layout(tiler)))),
        (_, Tiling::Product) => {
            LayoutBuilder::of_two(a, &tri!(copies(a, &entry_layout(tiler)))).finish_step()
        }
    }
}

/// `(b, complement(b))`, which a divide composes with `a`.
pub(crate) const fn tile_and_rest(a: &DynLayout, b: &DynLayout) -> Result<DynLayout, Cause> {
    let rest = tri!(complement_within(
        b,
        &tri!(Modes::coalesced(a).layout()).shape
    ));
    match rest.first_hole {
        Some(element) if element < a.size() => Err(Cause::Untiled {
            element,
            size: a.size(),
        }),
        _ => LayoutBuilder::of_two(b, &rest.layout).finish_step(),
    }
}

/// Where each copy of `block` begins.
const fn copies(block: &DynLayout, b: &DynLayout) -> Result<DynLayout, Cause> {
    let positions = span(b) + 1;
    let places = tri!(complement_within(
        block,
        &IntTuple::int(tri!(mul(block.size(), positions)))
    ));
    let copies = tri!(compose_step(&places.layout, b));
    let room = places.layout.size();
    if !places.repeats && positions > room {
        // Padding left too few places, so `b` runs on past the last gap and may hit the block.
        let distinct = tri!(compose_step(&places.layout, &filter_zeros(b)));
        let together = tri!(LayoutBuilder::of_two(&filter_zeros(block), &distinct).finish_step());
        if !tri!(is_injective(&tri!(together.validated()))) {
            return Err(Cause::CopiesOverlap {
                copies: positions,
                room,
            });
        }
    }
    Ok(copies)
}

/// Gathers the first halves of the tiled modes, and their second halves with the untiled modes.
const fn unzip(logical: &DynLayout, tiler: &Tiler) -> Result<(DynLayout, DynLayout), Cause> {
    match tiler.view() {
        // `_` takes a mode whole, as a tile of its own size would.
        TilerView::Keep => Ok((*logical, DynLayout::UNIT)),
        TilerView::ByMode(rank) => {
            let (mut firsts, mut seconds) = (LayoutBuilder::new(), LayoutBuilder::new());
            each!(i in 0, rank => {
                let (first, second) = tri!(unzip(&logical.mode(i), &tiler.mode(i)));
                firsts.push(&first);
                seconds.push(&second);
            });
            seconds.push_modes(logical, rank, logical.rank());
            Ok((tri!(firsts.finish_step()), tri!(seconds.finish_step())))
        }
        _ => Ok((logical.mode(0), logical.mode(1))),
    }
}

/// Pairs each mode of `block` with the same mode of its copies: block first, or last if `raked`.
pub(crate) const fn interleaved_product(
    block: &DynLayout,
    b: &DynLayout,
    raked: bool,
) -> Result<DynLayout, Cause> {
    tri!(plain(b));
    let rank = if block.rank() > b.rank() {
        block.rank()
    } else {
        b.rank()
    };
    let padded = tri!(pad(block, rank));
    let copies = tri!(copies(&padded, &tri!(pad(b, rank))));
    let (first, second) = if raked {
        (&copies, &padded)
    } else {
        (&padded, &copies)
    };
    let (first_operand, second_operand) = if raked { (b, block) } else { (block, b) };
    // Beside a bare leaf, C++ CuTe leaves the parentheses on an operand of rank 1.
    let whole = rank == 1 && !first_operand.shape.is_tuple() && second_operand.shape.is_tuple();
    let mut result = LayoutBuilder::new();
    each!(i in 0, rank => {
        let second = if whole { *second } else { second.mode(i) };
        result.push(&tri!(LayoutBuilder::pair(&first.mode(i), &second)));
    });
    tri!(result.finish()).under(block)
}

const fn pad(layout: &DynLayout, rank: usize) -> Result<DynLayout, Cause> {
    let mut padded = LayoutBuilder::new();
    padded.push_modes(layout, 0, layout.rank());
    each!(_missing in layout.rank(), rank => { padded.push_leaf(1, 0); });
    padded.finish()
}

pub(crate) const fn tile_to_shape(
    block: &DynLayout,
    target: &IntTuple,
    order: Option<&IntTuple>,
) -> Result<DynLayout, Cause> {
    tri!(target.size());
    tri!(fits(block.rank(), target.rank()));
    let mut counts = TupleBuilder::new();
    each!(i in 0, target.rank() => {
        let extent = tri!(target.mode(i).size());
        let block = if i < block.rank() { block.mode(i).size() } else { 1 };
        if extent % block != 0 {
            return Err(Cause::PartialBlock { extent, block });
        }
        counts.push_int(extent / block);
    });
    let counts = tri!(counts.finish());
    let grid = match order {
        Some(order) => ordered(&counts, order),
        None => column_major(&counts),
    };
    interleaved_product(block, &tri!(grid), false)
}

/// Whether whole tiles cover `shape` exactly.
pub(crate) const fn evenly_divides(shape: &IntTuple, tiler: &Tiler) -> Result<bool, Cause> {
    let size = tri!(shape.size());
    match tiler.view() {
        TilerView::Keep => Ok(true),
        TilerView::ByMode(rank) => {
            let mut all = rank <= shape.rank();
            each!(i in 0, rank => { all = all && tri!(evenly_divides(&shape.mode(i), &tiler.mode(i))); });
            Ok(all)
        }
        _ => Ok(match complement_within(&tiler.entries, shape) {
            Ok(rest) => {
                rest.first_hole.is_none()
                    && matches!(mul(tiler.entries.size(), rest.layout.size()), Ok(covered) if covered == size)
                    && filter_zeros(&tiler.entries).size() == tiler.entries.size()
            }
            Err(_) => false,
        }),
    }
}
