//! Layouts as types, and what every layout can do.

mod exchanged;

pub use exchanged::{Exchanged, Exchanges, require_own_values};

use core::marker::PhantomData;
use core::{fmt, hash};

use cute_types_core::internal::{Text, Value};
use cute_types_core::{text, tri};

use crate::coordinate::CoordinateCheck;
use crate::engine::algebra::op;
use crate::engine::algebra::partition::ModeSizes;
use crate::engine::bridge::call::{Nth, check, evaluate};
use crate::engine::bridge::fields::{Fields, LayoutTerm, OtherFields};
use crate::engine::numbers::boolean::{And, Bool, True};
use crate::engine::numbers::nat::Nat;
use crate::engine::numbers::num::Num;
use crate::engine::numbers::run_time::{At, Formula, Inputs, Path, Route};
use crate::engine::numbers::verdict::{Complaint, IfRefused};
use crate::engine::terms::indexing::{Indexes, Located, Locates};
use crate::engine::terms::limits::HasNarrowLeaf;
use crate::engine::terms::swizzling::DemandOffsets;
use crate::engine::terms::swizzling::WithSwizzle;
use crate::engine::terms::term::{AsLayout, SwizzleOf, Term};
use crate::engine::terms::tree::{Leaves, Size, TreeOf};
use crate::engine::upward::Swizzling;
use crate::operand::{Operand, Primitive, Source, blank, sealed::Sealed};
use crate::reflection::{self, Reflected};
use crate::{Cause, Coordinate, DynLayout, DynSwizzle, Error};

/// `Shape:Stride`: the map from a coordinate to the sum of its leaves times their strides.
///
/// Write it with [`layout!`](crate::layout!). Only run-time leaves take storage. A kernel takes it as an
/// [`Argument`](crate::Argument).
#[derive(Clone, Copy)]
pub struct Layout<Shape, Stride> {
    shape: Shape,
    stride: Stride,
}

/// `Sw<B,M,S>`: XORs the `B` bits of an offset from bit `M + S` up into those from bit `M` up.
#[derive(Clone, Copy)]
pub struct Swizzle<B, M, S>(PhantomData<(B, M, S)>);

/// `Swizzle o Offset o Inner`: the map from `c` to `swizzle(offset + inner(c))`, in elements.
#[derive(Clone, Copy)]
pub struct SwizzledLayout<Swizzle, Offset, Inner> {
    swizzle: PhantomData<Swizzle>,
    offset: Offset,
    inner: Inner,
}

/// The tree of a layout that is the first operand.
pub(crate) type TreeIn<L> = TreeOf<AsLayout<Nth<L, 0>>>;
pub(crate) type SwizzleIn<L> = SwizzleOf<Nth<L, 0>>;
/// Whether it has a 32-bit leaf, and so was checked to fit 32 bits.
pub(crate) type IsNarrow<L> = HasNarrowLeaf<Leaves<TreeIn<L>>>;

/// A [`Layout`] or a [`SwizzledLayout`]. [`Algebra`](crate::Algebra) has the operations.
///
/// `Default` and the constants stop compilation if they would need a run-time leaf.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a layout",
    label = "expected a layout type",
    note = "`layout!` writes layout types; a `Result` needs `?` or `.unwrap()`, and a generic parameter the bound `IsLayout`"
)]
pub trait IsLayout:
    Operand<IsWhole = True> + Default + Eq + hash::Hash + fmt::Display + fmt::Debug
{
    /// The layout as a value, for the algebra and the hardware rules in consts.
    const VALUE: DynLayout = Reflected::<Self>::STATIC;

    /// The number of coordinates.
    const SIZE: usize = reflection::size(&Reflected::<Self>::PATTERN);

    /// How many elements a buffer needs to hold the layout.
    const COSIZE: usize = reflection::cosize(&Self::VALUE);

    /// The number of top-level modes.
    const RANK: usize = Reflected::<Self>::PATTERN.rank();

    /// The atom whose lanes exchange these elements, if this is a part of such a copy.
    #[doc(hidden)]
    const EXCHANGED_BY: Option<Text> = None;

    /// Its shape.
    #[doc(hidden)]
    type Extents: Operand;

    /// The offset of a coordinate that lies in the shape. Any other gives an unspecified number.
    ///
    /// It never panics, and it computes in 32 bits where every offset of a static layout fits them, or
    /// the layout has `?{i32}` leaves.
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// let tile = <layout!((4,(2,3)):(6,(1,2)))>::default();
    /// assert_eq!([tile.at((1, (1, 2))), tile.at((1, 5)), tile.at(21)], [11; 3]);
    /// ```
    #[inline(always)]
    fn at<C: Coordinate<Self::Profile>>(
        self,
        coordinate: C,
    ) -> after!(CoordinateCheck<C, Self> => i64) {
        let ((), ()) = (Indexed::<Self, C>::REQUIRED, GivesOffsets::<Self>::REQUIRED);
        offset_of(self, coordinate)
    }

    /// The offset of a coordinate, or `None` if it lies outside the shape.
    #[inline(always)]
    fn get<C: Coordinate<Self::Profile>>(
        self,
        coordinate: C,
    ) -> after!(CoordinateCheck<C, Self> => Option<i64>) {
        let ((), ()) = (Indexed::<Self, C>::REQUIRED, GivesOffsets::<Self>::REQUIRED);
        if contains(self, coordinate) {
            Some(self.at(coordinate))
        } else {
            None
        }
    }

    /// The size of each top-level mode. `RANK` must be the rank.
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// let [rows, columns] = constant!((4,(2,3)):(6,(1,2))).extents();
    /// assert_eq!((rows, columns), (4, 6));
    /// ```
    #[inline(always)]
    fn extents<const RANK: usize>(self) -> [i64; RANK] {
        const { reflection::require_rank(&Reflected::<Self>::PATTERN, RANK) };
        let (inputs, mut extents) = (Inputs::new((self,)), [0; RANK]);
        for (mode, extent) in extents.iter_mut().enumerate() {
            *extent = ModeSizes::<TreeIn<Self>>::leaf(&inputs, Route::ROOT.down(mode));
        }
        extents
    }

    /// The same layout as a value, with the numbers of its run-time leaves.
    fn to_dyn(self) -> DynLayout {
        reflection::to_dyn(self)
    }

    /// The layout as this type, unless it differs in its nesting, its swizzle or a static leaf.
    fn from_dyn(layout: &DynLayout) -> Result<Self, Error> {
        reflection::from_dyn(layout)
    }
}

/// The layout `L` at the coordinate `C`.
pub(crate) struct Indexed<L, C>(PhantomData<(L, C)>);

impl<L: IsLayout, C: Operand> Indexed<L, C> {
    /// Stops compilation if the static leaves rule it out. Each method that indexes names this one
    /// const, so that there is one error and it names the user's line.
    pub(crate) const REQUIRED: () = check::<op::Crd2idx, C, L, ()>();
}

/// The layout `L` where only an offset will do.
pub(crate) struct GivesOffsets<L>(PhantomData<L>);

impl<L: IsLayout> GivesOffsets<L> {
    /// Stops compilation if it has basis strides.
    pub(crate) const REQUIRED: () =
        if let Some(error) = IfRefused::<DemandOffsets<SwizzleIn<L>>, Self>::ERROR {
            reflection::accept::<()>(Err(error));
        };
}

impl<L: IsLayout> Complaint for GivesOffsets<L> {
    const ERROR: Option<Error> = match Reflected::<L>::PATTERN.check_offsets() {
        Ok(()) => None,
        Err(error) => Some(error.with_help(&text![
            "`Tensor::coordinates(layout)` has its coordinates as elements"
        ])),
    };
}

/// [`IsLayout::at`], for a coordinate whose nesting only the type engine knows.
#[inline(always)]
pub(crate) fn offset_of<L: IsLayout, C: Operand>(layout: L, coordinate: C) -> i64 {
    let ((), ()) = (Indexed::<L, C>::REQUIRED, GivesOffsets::<L>::REQUIRED);
    Located::<Nth<C, 1>, TreeIn<L>, SwizzleIn<L>, IsNarrow<L>>::value(&Inputs::new((
        layout, coordinate,
    )))
}

/// Whether a coordinate lies in the shape.
#[inline(always)]
pub(crate) fn contains<L: IsLayout, C: Operand>(layout: L, coordinate: C) -> bool {
    Nth::<C, 1>::is_within::<TreeIn<L>, _>(&Inputs::new((layout, coordinate)))
}

/// The number of coordinates.
#[inline(always)]
pub(crate) fn size_of<L: IsLayout>(layout: L) -> i64 {
    Size::<TreeIn<L>>::value(&Inputs::new((layout,)))
}

/// The size of a top-level mode, or 1 for none.
#[inline(always)]
pub(crate) fn extent_of<L: IsLayout>(layout: L, mode: Option<usize>) -> i64 {
    match mode {
        Some(mode) => ModeSizes::<TreeIn<L>>::leaf(&Inputs::new((layout,)), Route::ROOT.down(mode)),
        None => 1,
    }
}

/// The offset under the swizzle, or 0.
#[inline(always)]
pub(crate) fn swizzle_offset<L: IsLayout>(layout: L) -> i64 {
    SwizzleIn::<L>::offset(&Inputs::new((layout,)))
}

/// What the strides alone give an index.
#[inline(always)]
pub(crate) fn strided_offset<L: IsLayout>(layout: L, mut index: i64) -> i64 {
    let mut offset = 0i64;
    for_each_leaf(layout, |extent, stride| {
        let extent = extent.max(1);
        offset = offset.wrapping_add((index % extent).wrapping_mul(stride));
        index /= extent;
    });
    offset
}

/// Visits each extent and stride.
#[inline(always)]
pub(crate) fn for_each_leaf<L: IsLayout>(layout: L, mut visit: impl FnMut(i64, i64)) {
    Leaves::<TreeIn<L>>::for_each(&Inputs::new((layout,)), &mut visit);
}

/// Refuses a layout whose run-time leaves are out of bounds.
#[inline(always)]
pub(crate) fn validated<L: IsLayout>(layout: L) -> Result<L, Cause> {
    const { check::<op::AsLayout, L, (), ()>() };
    evaluate::<op::AsLayout, _, _, _, ()>((layout, (), ())).1?;
    Ok(layout)
}

/// Names the width that a number for a leaf of `L` overflowed.
#[inline(always)]
pub(crate) fn in_width<L: IsLayout>(cause: Cause) -> Cause {
    match cause {
        Cause::Overflow if IsNarrow::<L>::VALUE => Cause::Overflow32,
        _ => cause,
    }
}

impl<Shape: Operand, Stride: Operand> Layout<Shape, Stride> {
    /// The layout with these numbers. A static leaf is given too, and must be the one in the type.
    ///
    /// It refuses an extent below 1, and a size or an offset beyond 63 bits, or with a `?{i32}` leaf
    /// beyond 31.
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// type Matrix = layout!((?,?):(?,1));
    /// let matrix = Matrix::new((100, 60), (64, 1))?;
    /// assert_eq!((matrix.at((2, 3)), size_of::<Matrix>()), (131, 24));
    /// assert!(Matrix::new((100, 60), (64, 2)).is_err());
    /// # Ok::<(), cute_types::Cause>(())
    /// ```
    #[inline]
    pub fn new<Extents, Strides>(shape: Extents, stride: Strides) -> Result<Self, Cause>
    where
        Extents: Operand<Profile = Shape::Profile>,
        Strides: Operand<Profile = Stride::Profile>,
    {
        let layout: Self = reflection::from_numbers((shape, stride)).map_err(in_width::<Self>)?;
        evaluate::<op::WithStride, _, _, _, ()>((layout.shape, layout.stride, ())).1?;
        validated(layout)
    }

    /// As [`new`](Self::new), but a run-time extent may be 0, as in a matrix with no rows. Such a layout
    /// has no coordinate, and a view of it fits any slice.
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// let no_rows = <layout!((?,?):(?,1))>::new_or_empty((0, 64), (64, 1))?;
    /// assert_eq!(View::<f32, _>::new(&[], no_rows)?.iter().count(), 0);
    /// # Ok::<(), cute_types::Cause>(())
    /// ```
    #[inline]
    pub fn new_or_empty<Extents, Strides>(shape: Extents, stride: Strides) -> Result<Self, Cause>
    where
        Extents: Operand<Profile = Shape::Profile>,
        Strides: Operand<Profile = Stride::Profile>,
    {
        let layout: Self = reflection::from_numbers((shape, stride)).map_err(in_width::<Self>)?;
        Self::new(Shape::build(&OneForZero(layout.shape), Route::ROOT), stride)?;
        Ok(layout)
    }
}

/// The leaves of a shape, with 1 in the place of 0.
struct OneForZero<Shape>(Shape);

impl<Shape: Operand> Source for OneForZero<Shape> {
    #[inline(always)]
    fn run_time<N: Primitive>(&self, route: Route) -> N {
        let extent = self.0.leaf_at(route) as i64;
        N::truncate(if extent == 0 { 1 } else { extent })
    }
}

impl<B: Nat, M: Nat, S: Operand, Offset: Operand, Inner: IsLayout>
    SwizzledLayout<Swizzle<B, M, S>, Offset, Inner>
{
    /// `swizzle o offset o inner`. A static offset is given too, and must be the one in the type.
    #[inline]
    pub fn new(offset: i64, inner: Inner) -> Result<Self, Cause> {
        validated(Self {
            swizzle: PhantomData,
            offset: reflection::from_numbers(offset)?,
            inner,
        })
    }

    /// The layout after the last `o`.
    #[inline(always)]
    pub fn unswizzled(self) -> Inner {
        self.inner
    }
}

impl<Shape, Stride> Sealed for Layout<Shape, Stride> {}

#[diagnostic::do_not_recommend]
impl<Shape: Operand, Stride: Operand> Operand for Layout<Shape, Stride> {
    type Static = And<Shape::Static, Stride::Static>;
    type Profile = Shape::Profile;
    type IsWhole = True;
    type Term<P: Path> = LayoutTerm<Shape, Stride, P>;
    type Fields<P: Path> = OtherFields;
    type Field<P: Path, const INDEX: usize, Before: Fields> = OtherFields;
    type Prepend<X: Operand> = (X,);
    type Marking<Part: IsLayout> = Part;

    const REFLECTION: Result<Value, Cause> = strided(Shape::REFLECTION, Stride::REFLECTION);

    #[inline(always)]
    fn leaf_at(self, route: Route) -> i128 {
        match route.split() {
            (Route::SHAPE, inside) => self.shape.leaf_at(inside),
            (_, inside) => self.stride.leaf_at(inside),
        }
    }

    #[inline(always)]
    fn build<S: Source>(source: &S, route: Route) -> Self {
        Self {
            shape: Shape::build(source, route.down(Route::SHAPE)),
            stride: Stride::build(source, route.down(Route::STRIDE)),
        }
    }
}

const fn strided(
    shape: Result<Value, Cause>,
    stride: Result<Value, Cause>,
) -> Result<Value, Cause> {
    let (shape, stride) = (tri!(tri!(shape).to_tuple()), tri!(tri!(stride).to_tuple()));
    if !shape.congruent(&stride) {
        return Err(Cause::NotCongruent);
    }
    Ok(Value::Layout(tri!(
        DynLayout::from_parts(shape, stride).validated()
    )))
}

impl<Swizzle, Offset, Inner> Sealed for SwizzledLayout<Swizzle, Offset, Inner> {}

#[diagnostic::do_not_recommend]
impl<B: Nat, M: Nat, S: Operand, Offset: Operand, Inner: IsLayout> Operand
    for SwizzledLayout<Swizzle<B, M, S>, Offset, Inner>
{
    type Static = And<Offset::Static, Inner::Static>;
    type Profile = Inner::Profile;
    type IsWhole = True;
    type Term<P: Path> = WithSwizzle<
        B::Term<P>,
        M::Term<P>,
        S::Term<P>,
        Offset::Term<At<P, { Route::OFFSET }>>,
        Inner::Term<P>,
    >;
    type Fields<P: Path> = OtherFields;
    type Field<P: Path, const INDEX: usize, Before: Fields> = OtherFields;
    type Prepend<X: Operand> = (X,);
    type Marking<Part: IsLayout> = Part;

    const REFLECTION: Result<Value, Cause> = swizzled(
        <(B, M, S)>::REFLECTION,
        Offset::REFLECTION,
        Inner::REFLECTION,
    );

    #[inline(always)]
    fn leaf_at(self, route: Route) -> i128 {
        match route.split() {
            (Route::OFFSET, inside) => self.offset.leaf_at(inside),
            _ => self.inner.leaf_at(route),
        }
    }

    #[inline(always)]
    fn build<From: Source>(source: &From, route: Route) -> Self {
        Self {
            swizzle: PhantomData,
            offset: Offset::build(source, route.down(Route::OFFSET)),
            inner: Inner::build(source, route),
        }
    }
}

const fn swizzled(
    swizzle: Result<Value, Cause>,
    offset: Result<Value, Cause>,
    inner: Result<Value, Cause>,
) -> Result<Value, Cause> {
    let (swizzle, offset) = (
        tri!(tri!(swizzle).to_tuple()),
        tri!(tri!(offset).to_tuple()),
    );
    let inner = tri!(tri!(inner).to_layout());
    if inner.swizzle().is_some() {
        return Err(Cause::Swizzled);
    }
    if swizzle.depth() > 1 || !swizzle.is_known() || offset.is_tuple() || offset.is_free(0) {
        return Err(Cause::WrongOperand);
    }
    let swizzle = tri!(DynSwizzle::new(
        swizzle.leaf(0),
        swizzle.leaf(1),
        swizzle.leaf(2)
    ));
    let layout = tri!(
        inner
            .with_swizzle_unchecked(Some(swizzle), offset.leaf(0))
            .validated()
    );
    Ok(Value::Layout(match offset.is_run_time(0) {
        true => layout.with_swizzle_unchecked(Some(swizzle), DynLayout::RUN_TIME_OFFSET),
        false => layout,
    }))
}

/// The standard traits, which tuples of more than 12 entries would lack.
macro_rules! layouts {
    ($([$($generics:tt)*] $type:ty { $($items:tt)* })*) => {$(
        #[diagnostic::do_not_recommend]
        impl<$($generics)*> IsLayout for $type {
            $($items)*
        }

        impl<$($generics)*> Default for $type {
            #[inline(always)]
            fn default() -> Self {
                const { reflection::require_static(<Self as Operand>::Static::VALUE) };
                const { check::<op::AsLayout, Self, (), ()>() };
                blank()
            }
        }

        impl<$($generics)*> PartialEq for $type {
            fn eq(&self, other: &Self) -> bool {
                <Self as Operand>::Static::VALUE || self.to_dyn() == other.to_dyn()
            }
        }

        impl<$($generics)*> Eq for $type {}

        impl<$($generics)*> hash::Hash for $type {
            fn hash<H: hash::Hasher>(&self, state: &mut H) {
                self.to_dyn().hash(state);
            }
        }

        impl<$($generics)*> fmt::Display for $type {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(&self.to_dyn(), formatter)
            }
        }

        impl<$($generics)*> fmt::Debug for $type {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(self, formatter)
            }
        }

        impl<$($generics)*> From<$type> for DynLayout {
            fn from(layout: $type) -> Self {
                layout.to_dyn()
            }
        }

        impl<$($generics)*> TryFrom<DynLayout> for $type {
            type Error = Error;

            fn try_from(layout: DynLayout) -> Result<Self, Error> {
                Self::from_dyn(&layout)
            }
        }
    )*};
}

layouts! {
    [Shape: Operand, Stride: Operand] Layout<Shape, Stride> { type Extents = Shape; }
    [B: Nat, M: Nat, S: Operand, Offset: Operand, Inner: IsLayout] SwizzledLayout<Swizzle<B, M, S>, Offset, Inner> {
        type Extents = Inner::Extents;
    }
    [L: IsLayout, Atom: Exchanges] Exchanged<L, Atom> {
        const EXCHANGED_BY: Option<Text> = Atom::NAME;

        type Extents = L::Extents;
    }
}
