//! Tensors over no memory, whose elements are offsets or coordinates.

use core::cell::Cell;

use cute_types_core::internal::Value;
use typenum::{U0, U1, U2, U3, U4, U5, U6, U7};

use super::offset::{Offset, require_entries};
use super::trusted::{Computed, Sealed};
use super::{Tensor, Viewing};
use crate::coordinate::CoordinateCheck;
use crate::engine::bridge::call::Nth;
use crate::engine::numbers::boolean::False;
use crate::engine::numbers::num::{Run, Zero};
use crate::engine::numbers::run_time::{Inputs, Root, Route, Variable};
use crate::engine::terms::basis::Point;
use crate::engine::terms::term::{AsProfile, Term, Written};
use crate::engine::terms::tree::{Extents, TreeOf};
use crate::layout::{GivesOffsets, Indexed, TreeIn};
use crate::operand::{Primitive, Source};
use crate::reflection::reflect;
use crate::tiling::{Side, Unaddressed};
use crate::{Basis, Cause, Coordinate, IntTuple, IsLayout, Layout, Operand};

/// The storage of a tensor whose elements are its offsets, such as addresses in shared memory.
#[derive(Clone, Copy, Debug)]
pub struct Offsets(i64);

/// The storage of [`Tensor::identity`], whose elements are arrays of `RANK` integers.
#[derive(Clone, Copy, Debug)]
pub struct Coordinates<const RANK: usize>([i64; RANK]);

/// The storage of a tensor whose elements are coordinates of the type `C`.
#[derive(Clone, Copy, Debug)]
pub struct Origin<C>(C);

/// What the layout `L` gives, with `i64` for each integer: `(i64, (i64, i64))` for the identity of
/// `(8,(2,4))`.
pub type CoordinateOf<L> = Written<Extents<Point<TreeIn<L>, Zero, Run<Variable<Root>>>>>;

/// A rank that [`Tensor::identity`] takes.
#[diagnostic::on_unimplemented(
    message = "`Tensor::identity` takes 1 to 8 extents",
    note = "`Tensor::coordinates(shape.make_identity_layout())` takes any shape"
)]
pub trait Ranked {
    type Shape: Operand;
    type Stride: Operand;
}

/// Implements each rank up to the list's length.
macro_rules! ranks {
    ([$($done:tt)*]) => {};
    ([$($extent:ident $axis:ident)*] $rank:literal $next:ident $($rest:tt)*) => {
        impl Ranked for Coordinates<$rank> {
            type Shape = ($($extent,)* i64,);
            type Stride = ($(Basis<U1, $axis>,)* Basis<U1, $next>,);
        }

        ranks!([$($extent $axis)* i64 $next] $($rest)*);
    };
}

ranks!([] 1 U0 2 U1 3 U2 4 U3 5 U4 6 U5 7 U6 8 U7);

/// The layout of [`Tensor::identity`]: `(?,?):(1@0,1@1)` for rank 2.
pub type Identity<const RANK: usize> =
    Layout<<Coordinates<RANK> as Ranked>::Shape, <Coordinates<RANK> as Ranked>::Stride>;

impl<const RANK: usize, Shape: Operand, Stride: Operand>
    Tensor<Coordinates<RANK>, Layout<Shape, Stride>>
where
    Coordinates<RANK>: Ranked<Shape = Shape, Stride = Stride>,
{
    /// The tensor whose element at each coordinate is that coordinate. Tiled and partitioned like the
    /// data, it tells a thread which of its elements lie inside.
    ///
    /// [`Tensor::coordinates`] does the same for static and nested shapes.
    #[inline]
    pub fn identity(extents: [i64; RANK]) -> Result<Self, Cause> {
        // The span of an identity is below its size, so these are all the checks of `Layout::new`.
        let mut size = 1_i64;
        for extent in extents {
            if extent < 1 {
                return Err(Cause::ExtentBelowOne { extent });
            }
            size = size.checked_mul(extent).ok_or(Cause::Overflow)?;
        }
        let layout = build(
            #[inline(always)]
            |route, _| extents.get(route.split().1.split().0).copied().unwrap_or(1),
        );
        Ok(Self::unbounded(Coordinates([0; RANK]), layout))
    }
}

impl<L: IsLayout> Tensor<Origin<()>, L> {
    /// The tensor whose elements are the coordinates that `layout` gives.
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// let whole = Tensor::coordinates(constant!(make_identity_layout((100,(8,3)))));
    /// let edge = whole.local_tile(constant!([32,16]), (3, 1))?;
    /// assert_eq!(edge.at((5, 2)), (101, (2, 2)));
    /// # Ok::<(), cute_types::Cause>(())
    /// ```
    #[inline(always)]
    pub fn coordinates(layout: L) -> Tensor<Origin<CoordinateOf<L>>, L> {
        Tensor::starting_at(build(|_, _| 0), layout)
    }
}

impl<C: Operand, L: IsLayout> Tensor<Origin<C>, L> {
    /// The tensor whose elements are `origin` plus the coordinates that `layout` gives. They have the
    /// type of `origin`, in which the sums wrap: `[i32; 2]` suits TMA, and masks in 32 bits.
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// let tile = Tensor::starting_at([64_i32, -8], constant!((16,8):(1@1,1@0)));
    /// assert_eq!(tile.at((3, 5)), [69, -5]);
    /// ```
    #[inline(always)]
    pub fn starting_at(origin: C, layout: L) -> Self {
        const { require_entries::<L>(&Origin::<C>::PROFILE) };
        Self::unbounded(Origin(origin), layout)
    }
}

impl<L: IsLayout> Tensor<Offsets, L> {
    /// The tensor whose element at each coordinate is its offset.
    #[inline(always)]
    pub fn counting(layout: L) -> Self {
        let () = GivesOffsets::<L>::REQUIRED;
        Self::unbounded(Offsets(0), layout)
    }
}

impl<C: Operand> Origin<C> {
    const PROFILE: IntTuple = match reflect::<C>() {
        Value::Tuple(origin) if !origin.has_basis() => origin,
        _ => panic!("an origin is an integer, an array of integers, or a tuple of those"),
    };

    #[inline(always)]
    fn plus<O: Offset>(self, offset: O) -> C {
        const { require_entries::<O::Layout>(&Self::PROFILE) };
        build(
            #[inline(always)]
            |route, is_narrow| match (self.0.leaf_at(route), offset.entry(route)) {
                (first, step) if is_narrow => (first as i32).wrapping_add(step as i32).into(),
                (first, step) => (first as i64).wrapping_add(step),
            },
        )
    }
}

impl<const RANK: usize> Coordinates<RANK> {
    const PROFILE: IntTuple = match IntTuple::nested(&[IntTuple::RUN_TIME; RANK]) {
        Ok(origin) => origin,
        Err(_) => panic!("a coordinate has 1 to 32 entries"),
    };

    #[inline(always)]
    fn plus<O: Offset>(mut self, offset: O) -> [i64; RANK] {
        const { require_entries::<O::Layout>(&Self::PROFILE) };
        // Written out, since each entry is plain arithmetic only where its number is a constant.
        macro_rules! add {
            ($($mode:literal)*) => {$(
                if let Some(entry) = self.0.get_mut($mode) {
                    *entry = entry.wrapping_add(offset.entry(Route::ROOT.down($mode)));
                }
            )*};
        }
        add!(0 1 2 3 4 5 6 7);
        self.0
    }
}

impl Offsets {
    #[inline(always)]
    fn plus(self, offset: impl Offset) -> i64 {
        self.0.wrapping_add(offset.index())
    }
}

/// Declares the storages that hold their first item, and add an offset to it with `plus`.
macro_rules! origins {
    ($([$($generics:tt)*] $storage:ty: $item:ty, $side:ty;)*) => {$(
        impl<$($generics)*> Sealed for $storage {}

        impl<$($generics)*> Viewing for $storage {
            type Bounded = False;
            type Exclusive = False;

            type Side<S: Side> = $side;

            #[inline(always)]
            fn advanced(self, offset: impl Offset) -> Self {
                Self(self.plus(offset))
            }
        }

        impl<$($generics)*> Computed for $storage {
            type Item = $item;

            #[inline(always)]
            fn item(&self, offset: impl Offset) -> $item {
                self.plus(offset)
            }
        }

        impl<L: IsLayout, $($generics)*> Tensor<$storage, L> {
            /// The element at a coordinate that lies in the shape. Of a part, that is its place in the whole.
            #[inline(always)]
            pub fn at<At: Coordinate<L::Profile>>(&self, coordinate: At) -> after!(CoordinateCheck<At, L> => $item) {
                let () = Indexed::<L, At>::REQUIRED;
                self.storage().plus(self.offset(coordinate))
            }
        }
    )*};
}

origins! {
    [] Offsets: i64, S;
    [const RANK: usize] Coordinates<RANK>: [i64; RANK], Unaddressed<S>;
    [C: Operand] Origin<C>: C, Unaddressed<S>;
}

/// Whether each integer of `coordinate` is less than the same one of `bounds`, which nests in the same
/// way. A layout stands for its shape.
///
/// ```
/// # use cute_types::prelude::*;
/// use cute_types::tensor::elem_less;
///
/// assert!(elem_less((99, (0, 2)), constant!((100,(8,3)))));
/// assert!(!elem_less([7, 0], [8, -4]));
/// ```
#[inline(always)]
pub fn elem_less<C, Bounds>(coordinate: C, bounds: Bounds) -> bool
where
    C: Coordinate<<C as Operand>::Profile> + Operand,
    Bounds: Operand<Profile = <C as Operand>::Profile>,
{
    let (inputs, all) = (Inputs::new((bounds,)), Cell::new(true));
    build::<C>(
        #[inline(always)]
        |route, _| {
            let bound = Extents::<TreeOf<AsProfile<Nth<Bounds, 0>>>>::leaf(&inputs, route);
            all.set(all.get() & (coordinate.leaf_at(route) < bound.into()));
            0
        },
    );
    all.get()
}

/// Calls `leaf` for every integer of a `C`, and keeps what it gives for the run-time ones. It tells which
/// of those `i32` holds, since the optimiser does not narrow arithmetic on them by itself.
#[inline(always)]
fn build<C: Operand>(leaf: impl Fn(Route, bool) -> i64) -> C {
    struct Leaves<F>(F);

    impl<F: Fn(Route, bool) -> i64> Source for Leaves<F> {
        #[inline(always)]
        fn run_time<N: Primitive>(&self, route: Route) -> N {
            let is_narrow = N::truncate(1 << 31).widen() <= 0;
            N::truncate((self.0)(route, is_narrow))
        }

        #[inline(always)]
        fn fixed(&self, route: Route, _: i128) {
            (self.0)(route, false);
        }
    }

    C::build(&Leaves(leaf), Route::ROOT)
}
