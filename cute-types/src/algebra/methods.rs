//! The operations as methods on values.

use super::*;
use crate::engine::algebra::op::{self, Op};
use crate::engine::bridge::call::{CallVerdict, Output, check, evaluate};
use crate::engine::numbers::boolean::Bool;
use crate::engine::numbers::run_time::Route;
use crate::engine::numbers::sentence::Postponed;
use crate::engine::numbers::verdict::{Allowed, Holds, Reported};
use crate::layout::size_of;
use crate::{Checked, IsLayout, Operand};

/// The result of `O`, whose static refusals a bound has ruled out.
#[inline(always)]
fn call<O: Op, A: Operand, B: Operand, C: Operand, All: Operand, R: Operand>(
    operands: (A, B, C),
) -> Checked<All, R> {
    let (result, status) = evaluate::<O, A, B, C, R>(operands);
    All::Static::checked(result, status)
}

/// The same for a number or a truth value, which no run-time check can refuse.
#[inline(always)]
fn number<O: Op, A: Operand, B: Operand, C: Operand>(operands: (A, B, C)) -> i64 {
    const { check::<O, A, B, C>() };
    let (result, _) = evaluate::<O, A, B, C, Output<O, A, B, C>>(operands);
    result.leaf_at(Route::ROOT) as i64
}

/// The methods of the rows in core's table. Those after `@` lack a twin on values, and so a line there.
macro_rules! methods {
    ($($(#[$page:meta])* $op:ident = $name:ident $takes:tt $least:literal..=$most:literal $row:tt)*) => {
        $(methods! { @row $op $row })*
    };
    (@row $op:ident {}) => {};
    (@row $op:ident {
        trait $trait:ident<$($operand:ident $(= $default:ty)?),*> for Layout $($second:ident)? -> Same as $any:ident;
        $($methods:tt)*
    }) => {
        methods! { @giving Rearranged $op $trait $any [$($second)?] $($methods)* }
    };
    (@row $op:ident {
        trait $trait:ident<$($operand:ident $(= $default:ty)?),*> for $this:ident $($second:ident)?
            -> $result:ident $(as $alias:ident)?;
        $($methods:tt)*
    }) => {
        methods! { @$result $op $trait [$($second)?] $($methods)* }
    };
    (@Bool $op:ident $bound:ident $order:tt $($(#[$doc:meta])* fn $name:ident($($value:ident: $operand:ident as $kind:ident)?);)*) => {$(
        #[doc = concat!("Whether [`", stringify!($bound), "`] holds. It does not compile if the answer depends on a run-time leaf, so generic code uses that bound or its alias.")]
        #[inline(always)]
        fn $name<$($operand: Operand)?>(self $(, $value: $operand)?) -> Allowed<Postponed<Reported<CallVerdict<op::$op, Self $(, $operand)?>>>, bool>
        where
            Reported<CallVerdict<op::$op, Self $(, $operand)?>>: Holds,
        {
            number::<op::$op, _, _, _>(operands!($order self $($value)?)) != 0
        }
    )*};
    (@Count $op:ident $trait:ident $order:tt $($(#[$doc:meta])* fn $name:ident($($value:ident: $operand:ident as $kind:ident),*);)*) => {$(
        $(#[$doc])*
        #[doc = concat!("See [`", stringify!($trait), "`].")]
        #[inline(always)]
        fn $name<$($operand: Operand,)* Verdict: Holds>(self $(, $value: $operand)*) -> Allowed<Verdict, i64>
        where
            Self: $trait<$($operand,)* Verdict>,
        {
            number::<op::$op, _, _, _>(operands!($order self $($value)*))
        }
    )*};
    (@giving $output:ident $op:ident $page:ident $trait:ident $order:tt $(
        $(#[$doc:meta])* fn $name:ident($($value:ident: $operand:ident as $kind:ident),*) $(without $($omitted:ident),+)?;
    )*) => {$(
        $(#[$doc])*
        #[doc = concat!("See [`", stringify!($page), "`].")]
        #[inline(always)]
        fn $name<$($operand: Operand,)* Verdict: Holds>(
            self $(, $value: $operand)*
        ) -> Allowed<Verdict, Checked<(Self, $($operand),*), <Self as $trait<$($operand,)* $($(omitted!($omitted),)+)? Verdict>>::$output>>
        where
            Self: $trait<$($operand,)* $($(omitted!($omitted),)+)? Verdict>,
        {
            call::<op::$op, _, _, _, (Self, $($operand),*), _>(operands!($order self $($value)*))
        }
    )*};
    (@$result:ident $op:ident $trait:ident $($methods:tt)*) => { methods! { @giving Output $op $trait $trait $($methods)* } };
}

macro_rules! omitted {
    ($operand:ident) => {
        ()
    };
}

/// The engine's three operands, in the order of the notation.
#[rustfmt::skip]
macro_rules! operands {
    ([] $a:ident) => { ($a, (), ()) };
    ([] $a:ident $b:ident) => { ($a, $b, ()) };
    ([] $a:ident $b:ident $c:ident) => { ($a, $b, $c) };
    ([second] $b:ident $a:ident) => { ($a, $b, ()) };
}

/// The algebra on values: layouts, and tuples as shapes.
///
/// A method gives its result if every operand is [`Static`](crate::Static), and otherwise a
/// `Result<_, Cause>`, since run-time leaves are checked at run time. What the static leaves rule
/// out does not compile. [`constant!`](crate::constant!) writes static operands.
///
/// ```
/// use cute_types::prelude::*;
///
/// let matrix = <layout!((?,?):(?,1))>::new((1000, 500), (512, 1))?;
/// let tiles = matrix.zipped_divide(constant!([128,64]))?;
/// assert_eq!(tiles.to_string(), "((128,64),(8,8)):((512,1),(65536,64))");
/// assert_eq!(size_of_val(&tiles), 4 * 8);
/// # Ok::<(), cute_types::Cause>(())
/// ```
pub trait Algebra: Operand {
    /// The number of coordinates of a layout. See [`HasSize`].
    #[inline(always)]
    fn size(self) -> i64
    where
        Self: IsLayout,
    {
        size_of(self)
    }

    /// The size of the mode that `path` leads to: `size<1,0>(a)` is `a.size_at(constant!((1,0)))`.
    #[inline(always)]
    fn size_at<Path: Operand, Verdict: Holds>(self, path: Path) -> i64
    where
        Self: HasGet<Path, Verdict>,
    {
        let (mode, _) =
            evaluate::<op::Get, _, _, _, <Self as HasGet<Path, Verdict>>::Output>((self, path, ()));
        size_of(mode)
    }

    /// The number of top-level modes. See [`HasRank`].
    #[inline(always)]
    fn rank(self) -> usize {
        number::<op::Rank, _, _, _>((self, (), ())) as usize
    }

    /// The levels of nesting. See [`HasDepth`].
    #[inline(always)]
    fn depth(self) -> usize {
        number::<op::Depth, _, _, _>((self, (), ())) as usize
    }

    /// The extents. See [`HasShape`].
    #[inline(always)]
    fn shape<Verdict: Holds>(self) -> Allowed<Verdict, <Self as HasShape<Verdict>>::Output>
    where
        Self: HasShape<Verdict>,
    {
        evaluate::<op::Shape, _, _, _, _>((self, (), ())).0
    }

    /// The strides. See [`HasStride`].
    #[inline(always)]
    fn stride<Verdict: Holds>(self) -> Allowed<Verdict, <Self as HasStride<Verdict>>::Output>
    where
        Self: HasStride<Verdict>,
    {
        evaluate::<op::Stride, _, _, _, _>((self, (), ())).0
    }

    cute_types_core::with_operations!(methods);

    methods! { @Layout MakeLayout HasMakeLayout []
        /// The column-major layout of this shape.
        fn column_major() without B, C;
        /// This shape with a stride, or this layout and another as two modes.
        fn make_layout(other: B as Layout) without C;
    }
    methods! { @Layout RowMajor HasRowMajor [] fn row_major(); }
    methods! { @Layout MakeIdentityLayout HasMakeIdentityLayout [] fn make_identity_layout(); }
    methods! { @Layout MakeOrderedLayout HasMakeOrderedLayout [] fn make_ordered_layout(order: Order as Tuple); }
    methods! { @Tuple Flatten HasFlatten [] fn flatten(); }
    methods! { @giving Rearranged Get HasGet CanGet [] fn mode(index: Index as Tuple); }
    methods! { @Bool Compatible Compatible [] fn compatible(other: B as Tuple); }

    /// Whether [`Congruent`] holds.
    #[inline(always)]
    fn congruent<B: Operand>(self, other: B) -> bool {
        number::<op::Congruent, _, _, _>((self, other, ())) != 0
    }

    /// Whether [`WeaklyCongruent`] holds.
    #[inline(always)]
    fn weakly_congruent<B: Operand>(self, other: B) -> bool {
        number::<op::WeaklyCongruent, _, _, _>((self, other, ())) != 0
    }
}

impl<T: Operand> Algebra for T {}
