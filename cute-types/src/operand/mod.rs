//! What the algebra takes: integers, `_`, layouts, and tuples of those.

mod indirect;
mod tuples;

use cute_types_core::internal::Value;
use typenum::{NInt, NonZero, PInt, UTerm, Z0};

use crate::engine::algebra::op::WellFormed;
use crate::engine::bridge::call::check;
use crate::engine::bridge::fields::{Extent, Fields, OtherFields, Stride};
use crate::engine::numbers::boolean::{Bool, False, True};
use crate::engine::numbers::nat::{Even, Nat, Odd, Positive};
use crate::engine::numbers::num::{Neg, Pos, Zero};
use crate::engine::numbers::run_time::{Path, Route};
use crate::engine::terms::term::{Int, Keep, Omitted, Term, Truth};
use crate::{Cause, IntTuple, IsLayout};

pub(crate) mod sealed {
    pub trait Sealed {}
}

pub use indirect::Dyn32;
use sealed::Sealed;

/// An operand or a result of the algebra.
///
/// | Notation | Type |
/// |---|---|
/// | `8`, `-8` | `typenum::U8`, `typenum::N8` |
/// | `?` | `i64`, or as an operand any primitive integer |
/// | `?{i32}` | a leaf of its own, which takes 4 bytes |
/// | `_` | [`Free`] |
/// | `(a,b)`, `[a,b]` | the tuple `(A, B)`, or an array of run-time integers |
/// | `shape:stride` | [`Layout`](crate::Layout) |
/// | `Sw<B,M,S> o offset o layout` | [`SwizzledLayout`](crate::SwizzledLayout) |
/// | `true`, `false` | `typenum::True`, `typenum::False` |
///
/// `()` stands for an optional operand that is left out.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a layout, a shape, a coordinate or a tiler",
    label = "not an operand of the layout algebra",
    note = "`layout!` and `shape!` write such types; a generic parameter needs the bound `Operand`, and a tensor has `layout()` and `extents()`"
)]
pub trait Operand: Sealed + Copy + Send + Sync + 'static {
    /// `True` if no leaf is a run-time number.
    type Static: Bool;

    /// Its nesting, with `i64` for every leaf. A layout has that of its shape.
    type Profile: 'static;

    /// `True` for a layout.
    #[doc(hidden)]
    type IsWhole: Bool;

    #[doc(hidden)]
    type Term<P: Path>: Term;

    /// The entries of this tuple.
    #[doc(hidden)]
    type Fields<P: Path>: Fields;

    /// Itself as an entry of a tuple, after those `Before` it.
    #[doc(hidden)]
    type Field<P: Path, const INDEX: usize, Before: Fields>: Fields;

    /// This tuple with `X` in front.
    #[doc(hidden)]
    type Prepend<X: Operand>: Operand;

    /// A layout that comes from this one, with any mark that this one has. See `tiling::Exchanged`.
    #[doc(hidden)]
    type Marking<Part: IsLayout>: IsLayout;

    /// With `?` for its run-time leaves.
    #[doc(hidden)]
    const REFLECTION: Result<Value, Cause>;

    #[doc(hidden)]
    fn leaf_at(self, route: Route) -> i128;

    #[doc(hidden)]
    fn build<S: Source>(source: &S, route: Route) -> Self;
}

/// An operand without run-time leaves. It takes no storage, and operations on such operands return
/// their result rather than a `Result`.
#[diagnostic::on_unimplemented(
    message = "this operand has a run-time leaf",
    label = "only static leaves are allowed here"
)]
pub trait Static: Operand<Static = True> {
    /// Its one value.
    #[inline(always)]
    fn value() -> Self {
        const { check::<WellFormed, Self, (), ()>() };
        blank()
    }
}

#[diagnostic::do_not_recommend]
impl<T: Operand<Static = True>> Static for T {}

/// `T` if the operands `O` are [`Static`], and otherwise `Result<T, Cause>`.
pub type Checked<O, T> = <<O as Operand>::Static as Bool>::Checked<T>;

/// Lets generic code treat a [`Checked`] value as a `Result`, whichever it is.
pub trait IntoResult<T> {
    /// `Ok(self)` for a plain value.
    fn into_result(self) -> Result<T, Cause>;
}

impl<T: Sealed> IntoResult<T> for T {
    #[inline(always)]
    fn into_result(self) -> Result<T, Cause> {
        Ok(self)
    }
}

impl<T> IntoResult<T> for Result<T, Cause> {
    #[inline(always)]
    fn into_result(self) -> Self {
        self
    }
}

/// `_`: keeps a mode in a slice, or leaves it whole in a tiler.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Default, Debug)]
pub struct Free;

/// Where the leaves of an operand come from.
pub trait Source {
    fn run_time<N: Primitive>(&self, route: Route) -> N;

    /// Told of each leaf that the type has settled.
    #[inline(always)]
    fn fixed(&self, _route: Route, _value: i128) {}
}

/// The value of a type that is known to have no run-time leaf.
#[inline(always)]
pub fn blank<T: Operand>() -> T {
    T::build(&Nowhere, Route::ROOT)
}

struct Nowhere;

impl Source for Nowhere {
    #[inline(always)]
    fn run_time<N: Primitive>(&self, _: Route) -> N {
        N::truncate(1)
    }
}

/// One impl for all integers lets the compiler see through a literal before it has chosen its type.
pub trait Primitive: Copy + Send + Sync + 'static {
    fn widen(self) -> i128;
    fn truncate(value: i64) -> Self;
}

macro_rules! primitives {
    ($($integer:ty),*) => {$(
        impl Primitive for $integer {
            #[inline(always)]
            fn widen(self) -> i128 {
                self as i128
            }

            #[inline(always)]
            fn truncate(value: i64) -> Self {
                value as Self
            }
        }
    )*};
}

primitives!(u8, u16, u32, u64, usize, i8, i16, i32, i64, isize);

const fn integer(value: i128) -> Result<Value, Cause> {
    if value.unsigned_abs() > i64::MAX as u128 {
        return Err(Cause::Overflow);
    }
    Ok(Value::int(value as i64))
}

/// Implements the operands that take no storage: each type, its term, its field, its number and its reflection.
macro_rules! constants {
    ($([$($generics:tt)*] $type:ty => $term:ty, $field:ty, $value:expr $(, $reflection:expr)?;)*) => {$(
        impl<$($generics)*> Sealed for $type {}

        #[diagnostic::do_not_recommend]
        impl<$($generics)*> Operand for $type {
            type Static = True;
            type IsWhole = False;
            type Profile = i64;
            type Term<P: Path> = $term;
            type Fields<P: Path> = OtherFields;
            type Field<P: Path, const INDEX: usize, Before: Fields> = $field;
            type Prepend<X: Operand> = (X,);
            type Marking<Part: IsLayout> = Part;

            const REFLECTION: Result<Value, Cause> = constants!(@first $($reflection,)? integer($value),);

            #[inline(always)]
            fn leaf_at(self, _: Route) -> i128 {
                $value
            }

            #[inline(always)]
            fn build<S: Source>(source: &S, route: Route) -> Self {
                source.fixed(route, $value);
                Self::default()
            }
        }
    )*};
    (@first $first:expr, $($unused:expr,)?) => { $first };
}

constants! {
    [] UTerm => Int<Zero>, Stride<Zero, Before>, 0;
    [H: Positive] Even<H> => Int<Pos<Self>>, Extent<Pos<Self>, Before>, <Self as Nat>::VALUE;
    [H: Nat] Odd<H> => Int<Pos<Self>>, Extent<Pos<Self>, Before>, <Self as Nat>::VALUE;
    [] Z0 => Int<Zero>, Stride<Zero, Before>, 0;
    [N: Nat + NonZero] PInt<N> => Int<Pos<N>>, Extent<Pos<N>, Before>, N::VALUE;
    [N: Nat + NonZero] NInt<N> => Int<Neg<N>>, Stride<Neg<N>, Before>, -N::VALUE;
    [] True => Truth<Self>, OtherFields, 1, Ok(Value::Bool(true));
    [] False => Truth<Self>, OtherFields, 0, Ok(Value::Bool(false));
    [] Free => Keep, OtherFields, 0, Ok(Value::Tuple(IntTuple::FREE));
    [] () => Omitted, OtherFields, 0, Err(Cause::Empty);
}
