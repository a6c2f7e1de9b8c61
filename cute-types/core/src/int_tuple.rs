//! Nested tuples of integers, stored flat.

use crate::arithmetic::mul;
use crate::text::Text;
use crate::{Axis, Cause};

/// The most integers in one tuple, and so the greatest rank.
pub const MAX_LEAVES: usize = 32;

/// The deepest nesting of one tuple.
pub const MAX_DEPTH: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Mark {
    Known,
    /// `_`
    Free,
    /// `?`: only in reflections of types, for printing.
    RunTime,
}

/// An integer with the parentheses that open before it and close after it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Leaf {
    value: i64,
    opens: u8,
    closes: u8,
    mark: Mark,
    /// An [`Axis`], in two parts so that a leaf stays at 16 bytes.
    axis_low: u32,
    axis_high: u8,
}

const UNUSED: Leaf = Leaf {
    value: 0,
    opens: 0,
    closes: 0,
    mark: Mark::Known,
    axis_low: 0,
    axis_high: 0,
};

impl Leaf {
    const fn along(self, axis: Axis) -> Self {
        let code = if self.value == 0 { 0 } else { axis.code };
        Self {
            axis_low: code as u32,
            axis_high: (code >> 32) as u8,
            ..self
        }
    }
}

/// An integer or a nested tuple of integers: a shape, a stride or a coordinate.
///
/// The leaves of a stride may be basis strides, such as `4@1`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct IntTuple {
    leaves: [Leaf; MAX_LEAVES],
    len: usize,
}

impl IntTuple {
    /// `_`, which keeps a mode when slicing.
    pub const FREE: Self = Self::single(1, Mark::Free);

    #[doc(hidden)]
    pub const RUN_TIME: Self = Self::single(1, Mark::RunTime);

    const fn single(value: i64, mark: Mark) -> Self {
        let mut leaves = [UNUSED; MAX_LEAVES];
        leaves[0] = Leaf {
            value,
            mark,
            ..UNUSED
        };
        Self { leaves, len: 1 }
    }

    /// A bare integer, such as `8`.
    pub const fn int(value: i64) -> Self {
        Self::single(value, Mark::Known)
    }

    /// A tuple of integers, such as `(8,64)`.
    pub const fn flat(values: &[i64]) -> Result<Self, Cause> {
        let mut tuple = TupleBuilder::new();
        each!(i in 0, values.len() => { tuple.push_int(values[i]); });
        tuple.finish()
    }

    /// A tuple of tuples, such as `(3,(2,2))`.
    pub const fn nested(modes: &[Self]) -> Result<Self, Cause> {
        let mut tuple = TupleBuilder::new();
        each!(i in 0, modes.len() => { tuple.push(&modes[i]); });
        tuple.finish()
    }

    /// Whether there are parentheses: false for `4`, true for `(4)`.
    pub const fn is_tuple(&self) -> bool {
        self.leaves[0].opens > 0
    }

    /// The number of integers.
    pub const fn leaf_count(&self) -> usize {
        self.len
    }

    /// The integer at `index`, reading left to right. `_` reads as 1, and a basis stride as its scale:
    /// see [`axis`](Self::axis).
    ///
    /// # Panics
    /// If `index` is not below [`leaf_count`](Self::leaf_count).
    pub const fn leaf(&self, index: usize) -> i64 {
        assert!(index < self.len, "the tuple has no such leaf");
        self.leaves[index].value
    }

    /// The axis of the leaf at `index`, which is [`Axis::NONE`] unless that is a basis stride.
    ///
    /// # Panics
    /// If `index` is not below [`leaf_count`](Self::leaf_count).
    pub const fn axis(&self, index: usize) -> Axis {
        assert!(index < self.len, "the tuple has no such leaf");
        let leaf = &self.leaves[index];
        Axis {
            code: leaf.axis_low as u64 | (leaf.axis_high as u64) << 32,
        }
    }

    /// Whether any leaf is a basis stride.
    pub const fn has_basis(&self) -> bool {
        // The first index is below 32, so every axis has a bit in its low part.
        each!(i in 0, self.len => {
            if self.leaves[i].axis_low != 0 {
                return true;
            }
        });
        false
    }

    /// The basis stride `scale@axis`. A zero has no axis.
    pub const fn basis(scale: i64, axis: Axis) -> Self {
        let mut stride = Self::int(scale);
        stride.set_axis(0, axis);
        stride
    }

    /// `leaf@mode` for each leaf.
    #[doc(hidden)]
    pub const fn inside(&self, mode: i64) -> Result<Self, Cause> {
        let mut nested = *self;
        each!(i in 0, self.len => {
            if self.is_free(i) {
                return Err(Cause::WrongOperand);
            }
            nested.set_axis(i, tri!(self.axis(i).inside(mode)));
        });
        Ok(nested)
    }

    pub(crate) const fn set_run_time(&mut self, index: usize) {
        (self.leaves[index].value, self.leaves[index].mark) = (1, Mark::RunTime);
    }

    pub(crate) const fn set_axis(&mut self, index: usize, axis: Axis) {
        self.leaves[index] = self.leaves[index].along(axis);
    }

    /// The number of top-level modes; 1 for an integer.
    pub const fn rank(&self) -> usize {
        let (mut rank, mut start) = (0, 0);
        while start < self.len {
            start = self.mode_end(start);
            rank += 1;
        }
        rank
    }

    /// The levels of nesting; 0 for an integer.
    pub const fn depth(&self) -> usize {
        let (mut level, mut deepest) = (0, 0);
        each!(i in 0, self.len => {
            level += self.leaves[i].opens;
            if level > deepest {
                deepest = level;
            }
            level -= self.leaves[i].closes;
        });
        deepest as usize
    }

    pub(crate) const fn within_depth(&self) -> Result<(), Cause> {
        if self.depth() > MAX_DEPTH {
            return Err(Cause::TooDeep);
        }
        Ok(())
    }

    /// The top-level mode at `index`. An integer is its own mode 0.
    ///
    /// # Panics
    /// If `index` is not below [`rank`](Self::rank).
    pub const fn mode(&self, index: usize) -> Self {
        let mut start = 0;
        each!(_skipped in 0, index => { start = self.mode_end(start); });
        assert!(start < self.len, "the tuple has no such mode");
        let end = self.mode_end(start);
        let mut mode = Self {
            leaves: [UNUSED; MAX_LEAVES],
            len: end - start,
        };
        each!(i in start, end => { mode.leaves[i - start] = self.leaves[i]; });
        if self.is_tuple() {
            mode.leaves[0].opens -= (start == 0) as u8;
            mode.leaves[end - start - 1].closes -= (end == self.len) as u8;
        }
        mode
    }

    /// One past the last leaf of the top-level mode that begins at leaf `start`.
    const fn mode_end(&self, start: usize) -> usize {
        let mut level = (start > 0) as u8;
        each!(i in start, self.len => {
            level = level + self.leaves[i].opens - self.leaves[i].closes;
            if level <= 1 {
                return i + 1;
            }
        });
        self.len
    }

    /// Whether both nest in the same way.
    pub const fn congruent(&self, other: &Self) -> bool {
        each!(i in 0, self.len => {
            let (mine, theirs) = (&self.leaves[i], &other.leaves[i]);
            if mine.opens != theirs.opens || mine.closes != theirs.closes {
                return false;
            }
        });
        self.len == other.len
    }

    /// `==`, for `const fn`.
    #[doc(hidden)]
    pub const fn equals(&self, other: &Self) -> bool {
        each!(i in 0, self.len => {
            let (mine, theirs) = (&self.leaves[i], &other.leaves[i]);
            if mine.value != theirs.value || mine.mark as u8 != theirs.mark as u8 || mine.axis_low != theirs.axis_low || mine.axis_high != theirs.axis_high {
                return false;
            }
        });
        self.congruent(other)
    }

    /// Whether the leaf at `index` is `_`.
    #[doc(hidden)]
    pub const fn is_free(&self, index: usize) -> bool {
        matches!(self.leaves[index].mark, Mark::Free)
    }

    /// Whether the leaf at `index` is `?`.
    #[doc(hidden)]
    pub const fn is_run_time(&self, index: usize) -> bool {
        matches!(self.leaves[index].mark, Mark::RunTime)
    }

    /// Whether every leaf is a plain integer: no `_`, `?` or basis stride.
    #[doc(hidden)]
    pub const fn is_known(&self) -> bool {
        self.is_known_stride() && !self.has_basis()
    }

    /// Whether no leaf is `_` or `?`.
    #[doc(hidden)]
    pub const fn is_known_stride(&self) -> bool {
        each!(i in 0, self.len => {
            if !matches!(self.leaves[i].mark, Mark::Known) {
                return false;
            }
        });
        true
    }

    /// A basis stride keeps its axis, unless it becomes 0.
    #[doc(hidden)]
    pub const fn set_leaf(&mut self, index: usize, value: i64) {
        self.leaves[index].value = value;
        self.leaves[index].mark = Mark::Known;
        if value == 0 {
            self.set_axis(index, Axis::NONE);
        }
    }

    /// The product of the leaves, if this is a shape.
    pub const fn size(&self) -> Result<i64, Cause> {
        let mut size = 1;
        each!(i in 0, self.len => {
            let Leaf { value: extent, mark, axis_low, .. } = self.leaves[i];
            if matches!(mark, Mark::Free) {
                return Err(Cause::WrongOperand);
            }
            if axis_low != 0 {
                return Err(Cause::BasisStride);
            }
            if extent < 1 {
                return Err(Cause::ExtentBelowOne { extent });
            }
            size = tri!(mul(size, extent));
        });
        Ok(size)
    }

    /// The same leaves in one flat tuple. An integer stays as it is.
    pub const fn flatten(&self) -> Self {
        let mut flat = *self;
        each!(i in 0, self.len => {
            flat.leaves[i].opens = (self.is_tuple() && i == 0) as u8;
            flat.leaves[i].closes = (self.is_tuple() && i + 1 == self.len) as u8;
        });
        flat
    }

    pub(crate) const fn write(&self, text: &mut Text) {
        each!(i in 0, self.len => {
            let leaf = &self.leaves[i];
            if i > 0 {
                put!(text, ",");
            }
            each!(_open in 0, leaf.opens => { put!(text, "("); });
            match leaf.mark {
                Mark::Known => put!(text, leaf.value),
                Mark::Free => put!(text, "_"),
                Mark::RunTime => put!(text, "?"),
            }
            put!(text, &self.axis(i));
            each!(_close in 0, leaf.closes => { put!(text, ")"); });
        });
    }
}

printable!(IntTuple);

impl From<i64> for IntTuple {
    fn from(value: i64) -> Self {
        Self::int(value)
    }
}

/// Collects the modes of a tuple. A limit that is passed shows in `finish`.
pub(crate) struct TupleBuilder {
    tuple: IntTuple,
    overfull: bool,
}

impl TupleBuilder {
    pub(crate) const fn new() -> Self {
        Self {
            tuple: IntTuple {
                leaves: [UNUSED; MAX_LEAVES],
                len: 0,
            },
            overfull: false,
        }
    }

    const fn push_leaf(&mut self, leaf: Leaf) {
        if self.tuple.len == MAX_LEAVES {
            self.overfull = true;
        } else {
            self.tuple.leaves[self.tuple.len] = leaf;
            self.tuple.len += 1;
        }
    }

    pub(crate) const fn push_int(&mut self, value: i64) {
        self.push_leaf(Leaf { value, ..UNUSED });
    }

    pub(crate) const fn push_basis(&mut self, value: i64, axis: Axis) {
        self.push_leaf(Leaf { value, ..UNUSED }.along(axis));
    }

    pub(crate) const fn push(&mut self, mode: &IntTuple) {
        each!(i in 0, mode.len => { self.push_leaf(mode.leaves[i]); });
    }

    pub(crate) const fn finish(self) -> Result<IntTuple, Cause> {
        let tuple = tri!(self.finish_step());
        tri!(tuple.within_depth());
        Ok(tuple)
    }

    /// A step towards a result, which may nest deeper than the result may.
    pub(crate) const fn finish_step(mut self) -> Result<IntTuple, Cause> {
        if self.overfull {
            return Err(Cause::TooManyLeaves);
        }
        if self.tuple.len == 0 {
            return Err(Cause::Empty);
        }
        self.tuple.leaves[0].opens += 1;
        self.tuple.leaves[self.tuple.len - 1].closes += 1;
        Ok(self.tuple)
    }
}
