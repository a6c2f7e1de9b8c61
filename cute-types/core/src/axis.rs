//! The direction of a basis stride.

use crate::int_tuple::TupleBuilder;
use crate::text::Text;
use crate::{Cause, IntTuple, MAX_DEPTH, MAX_LEAVES};

/// Which entry of a coordinate a stride steps along: the `@j@i` of `k@j@i`, which is entry `j` of
/// mode `i`.
///
/// It is a path of indices, the outermost first. The empty path, [`Axis::NONE`], is that of an
/// integer stride.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Axis {
    /// Each index as that many zero bits and a one, the outermost lowest. A leaf of any tuple
    /// within the limits then takes at most 39 bits, which fit in the padding of a stride.
    pub(crate) code: u64,
}

impl Axis {
    /// The axis of an integer.
    pub const NONE: Self = Self { code: 0 };

    /// The axis at `path`, the outermost index first: `[1, 0]` is `@0@1`.
    pub const fn new(path: &[i64]) -> Result<Self, Cause> {
        let mut axis = Self::NONE;
        each!(i in 0, path.len() => { axis = tri!(axis.inside(path[path.len() - 1 - i])); });
        Ok(axis)
    }

    /// `self@mode`: the same entry, inside `mode` of a larger coordinate.
    pub const fn inside(self, mode: i64) -> Result<Self, Cause> {
        if mode < 0 {
            let extent = MAX_LEAVES as i64;
            return Err(Cause::OutOfRange {
                index: mode,
                extent,
            });
        }
        if self.depth() == MAX_DEPTH {
            return Err(Cause::TooDeep);
        }
        let entries_before = self.bits() as usize - self.depth();
        if mode >= (MAX_LEAVES - entries_before) as i64 {
            return Err(Cause::TooManyLeaves);
        }
        Ok(Self {
            code: (self.code << 1 | 1) << mode,
        })
    }

    /// The number of indices; 0 for an integer.
    pub const fn depth(self) -> usize {
        self.code.count_ones() as usize
    }

    /// The outermost index, and the axis inside that mode.
    pub const fn split(self) -> Option<(usize, Self)> {
        if self.is_none() {
            return None;
        }
        let mode = self.code.trailing_zeros();
        Some((
            mode as usize,
            Self {
                code: self.code >> (mode + 1),
            },
        ))
    }

    /// Whether this is the axis of an integer.
    pub const fn is_none(self) -> bool {
        self.code == 0
    }

    const fn bits(self) -> u32 {
        u64::BITS - self.code.leading_zeros()
    }

    /// Whether `other` lies strictly inside this entry, which must then be a tuple.
    pub(crate) const fn holds(self, other: Self) -> bool {
        self.code != other.code && other.code & ((1 << self.bits()) - 1) == self.code
    }

    pub(crate) const fn write(&self, text: &mut Text) {
        if let Some((mode, inner)) = self.split() {
            put!(text, &inner, "@", mode);
        }
    }
}

printable!(Axis);

/// Refuses strides that cannot be added, since one takes an entry for an integer and another for a
/// tuple.
pub(crate) const fn addable(stride: &IntTuple) -> Result<(), Cause> {
    each!(i in 0, stride.leaf_count() => {
        each!(j in 0, stride.leaf_count() => {
            if stride.leaf(i) != 0 && stride.axis(i).holds(stride.axis(j)) {
                return Err(Cause::MixedStrides);
            }
        });
    });
    tri!(total(stride, stride, 0));
    Ok(())
}

/// `start` plus the sum of `amounts`, each along the axis of the same leaf of `stride`. An entry that
/// no stride names is `start`.
pub(crate) const fn total(
    stride: &IntTuple,
    amounts: &IntTuple,
    start: i64,
) -> Result<IntTuple, Cause> {
    let (mut rank, mut sum) = (0, start);
    each!(i in 0, stride.leaf_count() => {
        match stride.axis(i).split() {
            Some((mode, _)) if mode >= rank => rank = mode + 1,
            None if stride.leaf(i) != 0 => sum = sum.saturating_add(amounts.leaf(i)),
            _ => {}
        }
    });
    if rank == 0 {
        return Ok(IntTuple::int(sum));
    }
    let mut entries = TupleBuilder::new();
    each!(mode in 0, rank => {
        let mut inner = *stride;
        each!(i in 0, stride.leaf_count() => {
            match stride.axis(i).split() {
                Some((own, axis)) if own == mode => inner.set_axis(i, axis),
                _ => inner.set_leaf(i, 0),
            }
        });
        entries.push(&tri!(total(&inner, amounts, start)));
    });
    entries.finish()
}
