//! A layout as a value: its parts, its validity and its printed form.

use crate::arithmetic::{add, mul};
use crate::int_tuple::TupleBuilder;
use crate::text::Text;
use crate::{Axis, Cause, DynSwizzle, Error, ErrorKind, IntTuple};

/// A layout whose structure and numbers are all run-time values: `shape:stride`, or
/// `Sw<B,M,S> o offset o shape:stride`.
///
/// Its extents are at least 1, and its size and every offset fit in `i64`.
///
/// With basis strides, as in `(8,64):(1@0,1@1)`, it gives coordinates and has no offsets. Whatever
/// returns or reads an offset then refuses, and [`coordinate`](Self::coordinate) evaluates it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct DynLayout {
    pub(crate) shape: IntTuple,
    pub(crate) stride: IntTuple,
    pub(crate) swizzle: Option<DynSwizzle>,
    pub(crate) offset: i64,
}

impl DynLayout {
    /// `1:0`, the layout of one element.
    pub(crate) const UNIT: Self = Self::leaf(1, 0);

    /// `shape:stride`.
    pub const fn new(shape: &IntTuple, stride: &IntTuple) -> Result<Self, Error> {
        let layout = Self::from_parts(*shape, *stride);
        let checked = if !shape.congruent(stride) {
            let headline = text![&layout, " is not a layout"];
            let mut detail = text!["the stride is not congruent with the shape: "];
            write_first_difference(shape, stride, &mut detail, false);
            return Err(Error::new(
                ErrorKind::Algebra(Cause::NotCongruent),
                &headline,
                &detail,
            ));
        } else if !shape.is_known() || !stride.is_known_stride() {
            Err(Cause::WrongOperand)
        } else {
            layout.validated()
        };
        layout.described(checked)
    }

    /// A layout without nesting, such as `(8,64):(64,1)`.
    pub const fn flat(shape: &[i64], stride: &[i64]) -> Result<Self, Error> {
        match (IntTuple::flat(shape), IntTuple::flat(stride)) {
            (Ok(shape), Ok(stride)) => Self::new(&shape, &stride),
            (Err(cause), _) | (_, Err(cause)) => Err(Error::algebra(
                &text!["these are not a shape and a stride"],
                cause,
            )),
        }
    }

    /// `swizzle o offset o self`. A layout takes only one swizzle.
    pub const fn swizzled(&self, swizzle: DynSwizzle, offset: i64) -> Result<Self, Error> {
        if self.swizzle.is_some() {
            return Err(Error::algebra(
                &text!["cannot swizzle ", self, " again"],
                Cause::Swizzled,
            ));
        }
        let layout = self.with_swizzle_unchecked(Some(swizzle), offset);
        layout.described(layout.validated())
    }

    const fn described(&self, checked: Result<Self, Cause>) -> Result<Self, Error> {
        match checked {
            Ok(layout) => Ok(layout),
            Err(cause) => Err(Error::algebra(&text![self, " is not a layout"], cause)),
        }
    }

    /// For parts that are known to be valid, or that are only printed.
    #[doc(hidden)]
    pub const fn from_parts(shape: IntTuple, stride: IntTuple) -> Self {
        Self {
            shape,
            stride,
            swizzle: None,
            offset: 0,
        }
    }

    #[doc(hidden)]
    pub const fn with_swizzle_unchecked(&self, swizzle: Option<DynSwizzle>, offset: i64) -> Self {
        Self {
            swizzle,
            offset,
            ..*self
        }
    }

    pub(crate) const fn leaf(extent: i64, stride: i64) -> Self {
        Self::from_parts(IntTuple::int(extent), IntTuple::int(stride))
    }

    #[doc(hidden)]
    pub const fn validated(self) -> Result<Self, Cause> {
        tri!(self.shape.size());
        if self.stride.has_basis() {
            if self.swizzle.is_some() {
                return Err(Cause::BasisStride);
            }
            tri!(crate::axis::addable(&self.stride));
        }
        // Leave room for the offset, and for the swizzle to move the last element within its block.
        let mut reach = tri!(mul(self.offset, 1)).abs();
        each!(i in 0, self.shape.leaf_count() => {
            let stride = tri!(mul(self.stride.leaf(i), 1)).abs();
            reach = tri!(add(reach, tri!(mul(self.shape.leaf(i) - 1, stride))));
        });
        if let Some(swizzle) = self.swizzle {
            reach |= swizzle.block() - 1;
        }
        tri!(add(reach, 1));
        Ok(self)
    }

    /// `self`, validated under the swizzle and offset of `source`.
    pub(crate) const fn under(&self, source: &Self) -> Result<Self, Cause> {
        self.with_swizzle_unchecked(source.swizzle, source.offset)
            .validated()
    }

    /// The extents.
    pub const fn shape(&self) -> &IntTuple {
        &self.shape
    }

    /// The strides.
    pub const fn stride(&self) -> &IntTuple {
        &self.stride
    }

    /// Refuses a layout that gives coordinates, and that of an empty view. Every rule about memory begins
    /// with this.
    #[doc(hidden)]
    pub const fn check_offsets(&self) -> Result<(), Error> {
        if self.stride.has_basis() {
            return Err(Error::algebra(
                &text![self, " has no offsets"],
                Cause::BasisStride,
            ));
        }
        self.check_not_empty()
    }

    /// Only the layout of an empty view has an extent of 0, which the rules would divide by.
    pub(crate) const fn check_not_empty(&self) -> Result<(), Error> {
        match self.size() {
            0 => Err(Error::algebra(
                &text![self, " is empty"],
                Cause::ExtentBelowOne { extent: 0 },
            )),
            _ => Ok(()),
        }
    }

    /// The swizzle, if there is one.
    pub const fn swizzle(&self) -> Option<DynSwizzle> {
        self.swizzle
    }

    /// What is added before the swizzle applies; 0 without a swizzle.
    pub const fn offset(&self) -> i64 {
        self.offset
    }

    /// `shape:stride` alone.
    pub const fn unswizzled(&self) -> Self {
        Self::from_parts(self.shape, self.stride)
    }

    /// The number of coordinates.
    pub const fn size(&self) -> i64 {
        let mut size = 1;
        each!(i in 0, self.shape.leaf_count() => { size *= self.shape.leaf(i); });
        size
    }

    /// The number of top-level modes.
    pub const fn rank(&self) -> usize {
        self.shape.rank()
    }

    /// The levels of nesting.
    pub const fn depth(&self) -> usize {
        self.shape.depth()
    }

    /// The top-level mode at `index`, under the same swizzle.
    ///
    /// # Panics
    /// If `index` is not below [`rank`](Self::rank).
    pub const fn mode(&self, index: usize) -> Self {
        Self {
            shape: self.shape.mode(index),
            stride: self.stride.mode(index),
            ..*self
        }
    }

    /// The offset of the element at `index`, counting the first mode fastest, or `None` if `index`
    /// is not in `0..size` or the layout has basis strides.
    pub const fn get(&self, index: i64) -> Option<i64> {
        if index < 0 || index >= self.size() || self.stride.has_basis() {
            return None;
        }
        Some(self.swizzle_offset(self.strided_offset(index)))
    }

    /// The offset of an `index` in range, before the swizzle and its offset.
    pub(crate) const fn strided_offset(&self, mut index: i64) -> i64 {
        let mut offset = 0;
        each!(i in 0, self.shape.leaf_count() => {
            offset += index % self.shape.leaf(i) * self.stride.leaf(i);
            index /= self.shape.leaf(i);
        });
        offset
    }

    pub(crate) const fn swizzle_offset(&self, strided: i64) -> i64 {
        match self.swizzle {
            Some(swizzle) => swizzle.apply(self.offset + strided),
            None => strided,
        }
    }

    /// `==`, for `const fn`.
    #[doc(hidden)]
    pub const fn equals(&self, other: &Self) -> bool {
        let same_swizzle = match (self.swizzle, other.swizzle) {
            (Some(a), Some(b)) => a.equals(b),
            (a, b) => a.is_none() && b.is_none(),
        };
        same_swizzle
            && self.offset == other.offset
            && self.shape.equals(&other.shape)
            && self.stride.equals(&other.stride)
    }

    /// The offset that a reflected type gives for `?`. No valid layout has it.
    #[doc(hidden)]
    pub const RUN_TIME_OFFSET: i64 = i64::MIN;

    pub(crate) const fn write(&self, text: &mut Text) {
        match (&self.swizzle, self.offset) {
            (Some(swizzle), Self::RUN_TIME_OFFSET) => put!(text, swizzle, " o ? o "),
            (Some(swizzle), offset) => put!(text, swizzle, " o ", offset, " o "),
            (None, _) => {}
        }
        put!(text, &self.shape, ":", &self.stride);
    }
}

printable!(DynLayout);

const fn write_first_difference(
    shape: &IntTuple,
    stride: &IntTuple,
    text: &mut Text,
    nested: bool,
) {
    if shape.is_tuple() && stride.is_tuple() && shape.rank() == stride.rank() {
        each!(i in 0, shape.rank() => {
            if !shape.mode(i).congruent(&stride.mode(i)) {
                put!(text, if nested { "." } else { "mode " }, i);
                return write_first_difference(&shape.mode(i), &stride.mode(i), text, true);
            }
        });
    }
    put!(
        text,
        if nested { " is " } else { "it is " },
        shape,
        " in the shape and ",
        stride,
        " in the stride"
    );
}

/// Collects the modes of an unswizzled layout.
pub(crate) struct LayoutBuilder {
    shape: TupleBuilder,
    stride: TupleBuilder,
}

impl LayoutBuilder {
    pub(crate) const fn new() -> Self {
        Self {
            shape: TupleBuilder::new(),
            stride: TupleBuilder::new(),
        }
    }

    /// `(first,second)`.
    pub(crate) const fn pair(first: &DynLayout, second: &DynLayout) -> Result<DynLayout, Cause> {
        Self::of_two(first, second).finish()
    }

    pub(crate) const fn of_two(first: &DynLayout, second: &DynLayout) -> Self {
        let mut pair = Self::new();
        pair.push(first);
        pair.push(second);
        pair
    }

    pub(crate) const fn push(&mut self, mode: &DynLayout) {
        self.shape.push(&mode.shape);
        self.stride.push(&mode.stride);
    }

    pub(crate) const fn push_leaf(&mut self, extent: i64, stride: i64) {
        self.shape.push_int(extent);
        self.stride.push_int(stride);
    }

    pub(crate) const fn push_basis(&mut self, extent: i64, scale: i64, axis: Axis) {
        self.shape.push_int(extent);
        self.stride.push_basis(scale, axis);
    }

    /// Pushes the modes `start..end` of `layout`, each as its own mode.
    pub(crate) const fn push_modes(&mut self, layout: &DynLayout, start: usize, end: usize) {
        each!(i in start, end => { self.push(&layout.mode(i)); });
    }

    pub(crate) const fn finish(self) -> Result<DynLayout, Cause> {
        Ok(DynLayout::from_parts(
            tri!(self.shape.finish()),
            tri!(self.stride.finish()),
        ))
    }

    /// A step towards a result, which may nest deeper than the result may.
    pub(crate) const fn finish_step(self) -> Result<DynLayout, Cause> {
        Ok(DynLayout::from_parts(
            tri!(self.shape.finish_step()),
            tri!(self.stride.finish_step()),
        ))
    }
}
