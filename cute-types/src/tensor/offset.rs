//! How far an element or a part lies from the origin of a storage: a number, or a coordinate.

use core::marker::PhantomData;

use cute_types_core::text;
use typenum::U1;

use super::Tensor;
use super::trusted::Sealed;
use crate::engine::algebra::op::Op;
use crate::engine::bridge::call::{Called, Nth};
use crate::engine::numbers::run_time::{Formula, Inputs, Route};
use crate::engine::terms::indexing::Located;
use crate::engine::terms::result::TermOf;
use crate::engine::terms::term::{FirstTerm, OtherTerms, Term};
use crate::layout::{GivesOffsets, SwizzleIn, TreeIn, contains, offset_of};
use crate::reflection::Reflected;
use crate::{DynLayout, Error, ErrorKind, IntTuple, IsLayout, Layout, Operand, accept};

/// A sum of strides. Memory asks for it as a number, and a storage of coordinates entry by entry.
pub trait Offset: Copy + Sealed {
    /// The layout whose strides it sums.
    type Layout: IsLayout;

    /// The number. It stops compilation if the layout has basis strides.
    fn index(self) -> i64;

    /// The part of it that leads to the entry `at` of a coordinate.
    fn entry(self, at: Route) -> i64;
}

impl Sealed for i64 {}

impl Offset for i64 {
    type Layout = Layout<i64, U1>;

    #[inline(always)]
    fn index(self) -> i64 {
        self
    }

    #[inline(always)]
    fn entry(self, _: Route) -> i64 {
        self
    }
}

/// That of the element of `L` at a coordinate.
#[derive(Clone, Copy)]
pub struct Element<L, C>(pub(super) L, pub(super) C);

impl<L, C> Sealed for Element<L, C> {}

impl<L: IsLayout, C: Operand> Offset for Element<L, C> {
    type Layout = L;

    #[inline(always)]
    fn index(self) -> i64 {
        offset_of(self.0, self.1)
    }

    #[inline(always)]
    fn entry(self, at: Route) -> i64 {
        let inputs = Inputs::new((self.0, self.1));
        inputs.select(Some(at.key()));
        Located::<Nth<C, 1>, TreeIn<L>, SwizzleIn<L>>::value(&inputs)
    }
}

/// That of the part of `L` which the operation `O` gives.
pub(super) struct Start<L, O, Operands> {
    pub(super) index: i64,
    pub(super) operands: Operands,
    pub(super) operation: PhantomData<(L, O)>,
}

impl<L, O, Operands: Copy> Clone for Start<L, O, Operands> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<L, O, Operands: Copy> Copy for Start<L, O, Operands> {}
impl<L, O, Operands> Sealed for Start<L, O, Operands> {}

impl<L: IsLayout, O: Op, A: Operand, B: Operand, C: Operand> Offset for Start<L, O, (A, B, C)> {
    type Layout = L;

    #[inline(always)]
    fn index(self) -> i64 {
        let () = GivesOffsets::<L>::REQUIRED;
        self.index
    }

    /// An operation gives its start as one sum of strides, or as a whole coordinate.
    #[inline(always)]
    fn entry(self, at: Route) -> i64 {
        let inputs = Inputs::new(self.operands);
        inputs.select(Some(at.key()));
        FirstTerm::<OtherTerms<TermOf<Called<O, A, B, C>>>>::leaf(&inputs, at)
    }
}

impl<Storage, L: IsLayout> Tensor<Storage, L> {
    /// That of a coordinate which lies in the shape.
    #[inline(always)]
    pub(crate) fn offset<C: Operand>(&self, coordinate: C) -> Element<L, C> {
        Element(self.layout(), coordinate)
    }

    /// The same, or `None` outside the shape.
    #[inline(always)]
    pub(crate) fn checked_offset<C: Operand>(&self, coordinate: C) -> Option<Element<L, C>> {
        match contains(self.layout(), coordinate) {
            true => Some(self.offset(coordinate)),
            false => None,
        }
    }
}

/// Stops compilation unless each stride of `L` leads to an integer of `origin`.
pub(super) const fn require_entries<L: IsLayout>(origin: &IntTuple) {
    let layout: &DynLayout = &Reflected::<L>::PATTERN;
    let mut leaf = 0;
    while leaf < layout.stride().leaf_count() {
        let (mut entry, mut axis) = (*origin, layout.stride().axis(leaf));
        while let Some((mode, inner)) = axis.split() {
            if !entry.is_tuple() || mode >= entry.rank() {
                break;
            }
            (entry, axis) = (entry.mode(mode), inner);
        }
        let is_integer = axis.is_none() && !entry.is_tuple() && entry.is_run_time(0);
        if layout.swizzle().is_some() || layout.stride().leaf(leaf) != 0 && !is_integer {
            let stride = IntTuple::basis(layout.stride().leaf(leaf), layout.stride().axis(leaf));
            accept::<()>(Err(Error::new(
                ErrorKind::Mismatch,
                &text![layout, " does not step through coordinates like ", origin],
                &text!["the stride ", &stride, " leads to no `?` of them"],
            )));
        }
        leaf += 1;
    }
}
