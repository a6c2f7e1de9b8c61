//! Rearranging modes. Each rule is written for tuples, and a layout or a tiler follows its tuples.

use super::coordinate::same_rank;
use super::plain;
use crate::int_tuple::TupleBuilder;
use crate::tiler::TilerBuilder;
use crate::{Cause, DynLayout, IntTuple, MAX_LEAVES, Tiler};

/// An operation that moves, drops or adds modes, and changes no number.
#[derive(Clone, Copy)]
pub(crate) enum Rearrangement<'a> {
    Flatten,
    Reverse,
    Zip,
    Select(&'a IntTuple),
    Take(i64, i64),
    Group(i64, i64),
    /// Adds the entry once, or up to a rank.
    Append(Option<i64>),
    Prepend(Option<i64>),
    Replace(i64),
    Insert(i64),
    Remove(i64),
    /// Keeps the parts under each `_`.
    Slice(&'a IntTuple),
    /// Keeps the parts under each number.
    Dice(&'a IntTuple),
}

impl Rearrangement<'_> {
    /// Only the operations that add a mode read `entry`.
    pub(crate) const fn of_tuple(
        self,
        tuple: &IntTuple,
        entry: &IntTuple,
    ) -> Result<IntTuple, Cause> {
        let (rank, mut result) = (tuple.rank(), TupleBuilder::new());
        match self {
            Self::Flatten => return Ok(tuple.flatten()),
            Self::Reverse | Self::Zip | Self::Append(Some(1)) | Self::Prepend(Some(1))
                if !tuple.is_tuple() =>
            {
                return Ok(*tuple);
            }
            Self::Replace(0) if !tuple.is_tuple() => return Ok(*entry),
            Self::Slice(guide) if !guide.is_tuple() && guide.is_free(0) => return Ok(*tuple),
            Self::Dice(guide) if !guide.is_tuple() && !guide.is_free(0) => return Ok(*tuple),
            Self::Slice(guide) => tri!(push_parts(&mut result, tuple, guide, true)),
            Self::Dice(guide) => tri!(push_parts(&mut result, tuple, guide, false)),
            Self::Reverse => each!(i in 0, rank => { result.push(&tuple.mode(rank - 1 - i)); }),
            Self::Zip => {
                each!(j in 0, tuple.mode(0).rank() => { result.push(&tri!(column(tuple, j))); })
            }
            Self::Select(modes) => each!(i in 0, modes.leaf_count() => {
                result.push(&tuple.mode(tri!(below(modes.leaf(i), rank))));
            }),
            Self::Take(start, end) => {
                let (start, end) = tri!(range(start, end, rank));
                push_modes(&mut result, tuple, start, end);
            }
            Self::Group(start, end) => {
                let grouped = tri!(Self::Take(start, end).of_tuple(tuple, entry));
                let (start, end) = tri!(range(start, end, rank));
                return splice(tuple, start, end, &grouped, 1);
            }
            Self::Append(to) => return splice(tuple, rank, rank, entry, tri!(missing(rank, to))),
            Self::Prepend(to) => return splice(tuple, 0, 0, entry, tri!(missing(rank, to))),
            Self::Insert(index) => {
                let index = tri!(below(index, rank + 1));
                return splice(tuple, index, index, entry, 1);
            }
            Self::Replace(index) | Self::Remove(index) => {
                let (index, copies) = (tri!(below(index, rank)), matches!(self, Self::Replace(_)));
                return splice(tuple, index, index + 1, entry, copies as usize);
            }
        }
        result.finish()
    }

    pub(crate) const fn of_layout(
        self,
        layout: &DynLayout,
        entry: &DynLayout,
    ) -> Result<DynLayout, Cause> {
        tri!(plain(entry));
        let shape = tri!(self.of_tuple(&layout.shape, &entry.shape));
        let stride = tri!(self.of_tuple(&layout.stride, &entry.stride));
        DynLayout::from_parts(shape, stride).under(layout)
    }

    /// A layout inside a tiler is one entry, however it nests. So the rule moves the entries' numbers.
    pub(crate) const fn of_tiler(self, tiler: &Tiler, entry: &Tiler) -> Result<Tiler, Cause> {
        let count = tiler.guide.leaf_count();
        let numbers = tri!(self.of_tuple(&numbered(tiler, 0), &numbered(entry, count)));
        filled(&numbers, tiler, entry)
    }
}

pub(crate) const fn take(layout: &DynLayout, start: i64, end: i64) -> Result<DynLayout, Cause> {
    Rearrangement::Take(start, end).of_layout(layout, &DynLayout::UNIT)
}

/// `index`, if it lies in `0..end`.
pub(crate) const fn below(index: i64, end: usize) -> Result<usize, Cause> {
    if index < 0 || index >= end as i64 {
        return Err(Cause::OutOfRange {
            index,
            extent: end as i64,
        });
    }
    Ok(index as usize)
}

/// An `end` of -1 is the rank.
const fn range(start: i64, end: i64, rank: usize) -> Result<(usize, usize), Cause> {
    let start = tri!(below(start, rank));
    match end {
        -1 => Ok((start, rank)),
        _ => Ok((start, tri!(below(end, rank + 1)))),
    }
}

/// How many modes a tuple of `rank` lacks, which is one unless a rank is `wanted`.
const fn missing(rank: usize, wanted: Option<i64>) -> Result<usize, Cause> {
    match wanted {
        None => Ok(1),
        Some(wanted) if wanted > MAX_LEAVES as i64 => Err(Cause::TooManyLeaves),
        Some(wanted) if wanted < rank as i64 => Err(Cause::TooManyModes {
            modes: rank as i64,
            rank: wanted,
        }),
        Some(wanted) => Ok(wanted as usize - rank),
    }
}

const fn push_modes(result: &mut TupleBuilder, tuple: &IntTuple, start: usize, end: usize) {
    each!(i in start, end => { result.push(&tuple.mode(i)); });
}

/// `tuple` with `copies` of `entry` in the place of its modes `start..end`.
const fn splice(
    tuple: &IntTuple,
    start: usize,
    end: usize,
    entry: &IntTuple,
    copies: usize,
) -> Result<IntTuple, Cause> {
    let mut result = TupleBuilder::new();
    push_modes(&mut result, tuple, 0, start);
    each!(_copy in 0, copies => { result.push(entry); });
    push_modes(&mut result, tuple, end, tuple.rank());
    result.finish()
}

/// Pushes the parts of `tuple` under each `_` of `guide`, or else under each of its numbers.
const fn push_parts(
    result: &mut TupleBuilder,
    tuple: &IntTuple,
    guide: &IntTuple,
    under_free: bool,
) -> Result<(), Cause> {
    if guide.is_tuple() {
        each!(i in 0, tri!(same_rank(guide, tuple)) => {
            tri!(push_parts(result, &tuple.mode(i), &guide.mode(i), under_free));
        });
    } else if guide.is_free(0) == under_free {
        result.push(tuple);
    }
    Ok(())
}

/// Mode `index` of each of the `rows`, which must all have one rank.
const fn column(rows: &IntTuple, index: usize) -> Result<IntTuple, Cause> {
    let mut column = TupleBuilder::new();
    each!(i in 0, rows.rank() => {
        if rows.mode(i).rank() != rows.mode(0).rank() {
            return Err(Cause::NotCongruent);
        }
        column.push(&rows.mode(i).mode(index));
    });
    column.finish()
}

/// Nests as the square brackets do, and counts the entries from `first`.
const fn numbered(tiler: &Tiler, first: usize) -> IntTuple {
    let mut numbers = tiler.guide;
    each!(i in 0, numbers.leaf_count() => { numbers.set_leaf(i, (first + i) as i64); });
    numbers
}

/// Each number as that entry of `tiler`, or past its last of `added`.
const fn filled(numbers: &IntTuple, tiler: &Tiler, added: &Tiler) -> Result<Tiler, Cause> {
    if numbers.is_tuple() {
        let mut result = TilerBuilder::new();
        each!(i in 0, numbers.rank() => { result.push(&tri!(filled(&numbers.mode(i), tiler, added))); });
        return result.finish();
    }
    let number = numbers.leaf(0) as usize;
    Ok(match number.checked_sub(tiler.guide.leaf_count()) {
        Some(number) => nth_entry(added, number),
        None => nth_entry(tiler, number),
    })
}

const fn nth_entry(tiler: &Tiler, mut number: usize) -> Tiler {
    let (mut entry, mut index) = (*tiler, 0);
    while entry.guide.is_tuple() {
        match number.checked_sub(entry.guide.mode(index).leaf_count()) {
            Some(later) => (number, index) = (later, index + 1),
            None => (entry, index) = (entry.mode(index), 0),
        }
    }
    entry
}
