//! The post-conditions of the parts of a tensor, and of the compact layouts that stand in for one.

use crate::laws::{index_of, without_zeros};
use crate::tiling::{sums, tile_and_grid};
use crate::{Layout, Term, Tree, Verdict, rearranged, require};

/// `result` is a pair whose layout has `offsets` from `start` on, under the swizzle of `whole`.
fn begins_at(whole: &Layout, start: i128, offsets: &[i128], result: &Term) -> Verdict {
    let Term::List(pair) = result else {
        return Err("the result is a layout and an offset".to_owned());
    };
    let (part, offset) = (pair[0].layout(), pair[1].tree().leaves()[0]);
    require(
        part.swizzle == whole.swizzle && (part.swizzle.is_none() || offset == 0),
        "R keeps the swizzle, which takes the offset in",
    )?;
    require(
        part.offset + offset == whole.offset + start,
        "R begins at the fixed coordinates",
    )?;
    require(
        part.unswizzled().offsets() == offsets,
        "R runs through the open modes",
    )
}

fn diced(projection: Option<&Term>, term: &Term) -> Result<Term, String> {
    let Some(projection) = projection else {
        return Ok(term.clone());
    };
    rearranged::result("dice", &[projection.clone(), term.clone()])
        .ok_or_else(|| "the projection nests as its operand".to_owned())
}

/// The coordinate must go no deeper than the modes of the grid.
pub(crate) fn local_tile(a: &Layout, operands: &[Term], result: &Term) -> Verdict {
    let tiler = diced(operands.get(2), &operands[0])?;
    let at = diced(operands.get(2), &operands[1])?.tree();
    let (mut offsets, mut grid) = tile_and_grid(a, &tiler)?;
    if at.depth() == 0 {
        grid = vec![grid.iter().fold(vec![0], |all, mode| sums(&all, mode))];
    }
    require(at.modes().len() <= grid.len(), "the grid has those modes")?;
    let mut start = 0;
    for (index, mode) in grid.iter().enumerate() {
        match at.modes().get(index) {
            Some(Tree::Int(at)) => start += mode.get(*at as usize).ok_or("the tile exists")?,
            _ => offsets = sums(&offsets, mode),
        }
    }
    begins_at(a, start, &offsets, result)
}

pub(crate) fn local_partition(a: &Layout, operands: &[Term], result: &Term) -> Verdict {
    let (threads, index) = (operands[0].layout(), operands[1].tree().leaves()[0]);
    let place = threads.offsets().iter().position(|thread| *thread == index);
    let mut rest = place.ok_or("the thread exists")? as i128;
    let mut digits = threads.shape.leaves().into_iter().map(|extent| {
        let digit = rest % extent;
        rest /= extent;
        digit
    });
    let [at, shape] = [threads.shape.refill(&mut digits), threads.shape.clone()]
        .map(|tuple| diced(operands.get(2), &Term::Tree(tuple)));
    let (at, shape) = (at?.tree(), shape?.tree());
    let tiler = Tree::flat(shape.modes().iter().map(Tree::size));
    let (tile, grid) = tile_and_grid(a, &Term::Tree(tiler))?;
    let values = grid.iter().fold(vec![0], |all, mode| sums(&all, mode));
    let place = index_of(&at, &shape).expect("digits lie in their shape");
    begins_at(a, tile[place as usize], &values, result)
}

pub(crate) fn domain_offset(at: &Tree, a: &Layout, result: &Term) -> Verdict {
    let index = index_of(at, &a.shape).ok_or("the coordinate lies in the shape")?;
    let offsets = a.unswizzled().offsets();
    begins_at(a, offsets[index as usize], &offsets, result)
}

/// Of two leaves, that of the lower stride in `a` runs faster in `result`, or else the left one.
fn keeps_order(a: &[(i128, i128)], result: &[(i128, i128)]) -> Verdict {
    let mut leaves: Vec<_> = a.iter().zip(result).collect();
    leaves.retain(|(_, (extent, stride))| *extent > 1 && *stride != 0);
    leaves.sort_by_key(|((_, stride), _)| *stride);
    require(
        leaves.is_sorted_by_key(|(_, (_, stride))| *stride),
        "R's strides are in the order of A's",
    )
}

fn is_compact(layout: &Layout) -> Verdict {
    let distinct = without_zeros(layout);
    require(
        layout.swizzle.is_none() && distinct.image().into_iter().eq(0..distinct.size()),
        "R is compact",
    )
}

pub(crate) fn layout_like(a: &Layout, result: &Layout) -> Verdict {
    is_compact(result)?;
    require(
        result.shape == a.shape && without_zeros(result).shape == without_zeros(a).shape,
        "R has the shape and the zero strides of A",
    )?;
    keeps_order(&a.leaves(), &result.leaves())
}

pub(crate) fn fragment_like(a: &Term, result: &Layout) -> Verdict {
    let (Term::Layout(a), 2..) = (a, a.tree().modes().len()) else {
        let expected = Layout::column_major(&a.tree());
        return require(*result == expected, "R is column-major");
    };
    is_compact(result)?;
    let (values, first) = (without_zeros(&a.modes()[0]), &result.modes()[0]);
    require(
        first.stride == Layout::column_major(&values.shape).stride,
        "mode 0 is column-major, but for its zero strides",
    )?;
    let count = values.leaves().len();
    let (leaves, rests) = (result.leaves(), Layout::join(&result.modes()[1..]));
    require(
        result.shape.leaves() == a.shape.leaves() && without_zeros(&rests).size() == rests.size(),
        "R has the extents of A, and room for every later mode",
    )?;
    keeps_order(&a.leaves()[count..], &leaves[count..])
}
