//! From a coordinate to an offset at run time, in the narrowest word that is right.
//!
//! Sums and products wrap, which is exact as long as the result fits the word. So a static layout
//! whose offsets fit 32 bits computes in 32 bits, as does one with 32-bit leaves, and any other in 64.
//! Construction checked that they fit.

use core::marker::PhantomData;

use super::modes::{Coalesced, End, IsEnd, Mode, Modes};
use super::swizzling::{Offset, Swizzling};
use super::term::{Int, Keep, NoTerms, Omitted, Term, Terms, Truth, Whole};
use super::tree::{Head, Leaves, Size, Tail, Tree};
use crate::engine::numbers::boolean::{Bool, False};
use crate::engine::numbers::nat::Nat;
use crate::engine::numbers::num::{AxisOf, Num};
use crate::engine::numbers::run_time::{Formula, Inputs};
use crate::engine::numbers::verdict::Verdict;
use crate::engine::upward::Operand;

pub trait Word: Copy {
    fn truncate(value: i64) -> Self;
    fn plus(self, other: Self) -> Self;
    fn times(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn divide(self, extent: Self) -> Self;
}

macro_rules! words {
    ($($word:ty),*) => {$(
        impl Word for $word {
            #[inline(always)]
            fn truncate(value: i64) -> Self {
                value as Self
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            #[inline(always)]
            fn times(self, other: Self) -> Self {
                self.wrapping_mul(other)
            }

            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }

            #[inline(always)]
            fn divide(self, extent: Self) -> Self {
                self.checked_div(extent).unwrap_or(0)
            }
        }
    )*};
}

words!(u32, u64);

/// The size and the extreme offsets of static modes.
#[derive(Clone, Copy)]
pub struct Bounds {
    size: i128,
    least: i128,
    greatest: i128,
}

/// How to compute an offset.
#[derive(Clone, Copy)]
enum Width {
    Unsigned32,
    Signed32,
    Full,
}

impl Width {
    /// For offsets that `offset` is added to, and that then move within aligned blocks of `block`.
    const fn of(bounds: Option<Bounds>, offset: Option<i128>, block: i128) -> Self {
        let (Some(bounds), Some(offset)) = (bounds, offset) else {
            return Self::Full;
        };
        let least = bounds.least.saturating_add(offset) & -block;
        let greatest = bounds.greatest.saturating_add(offset) | (block - 1);
        if bounds.size > 1 << 32 {
            Self::Full
        } else if least >= 0 && greatest <= u32::MAX as i128 {
            Self::Unsigned32
        } else if least >= i32::MIN as i128 && greatest <= i32::MAX as i128 {
            Self::Signed32
        } else {
            Self::Full
        }
    }

    /// An offset that is known to have this width, from its low bits.
    #[inline(always)]
    const fn extend(self, offset: i64) -> i64 {
        match self {
            Self::Unsigned32 => offset as u32 as i64,
            Self::Signed32 => offset as i32 as i64,
            Self::Full => offset,
        }
    }
}

/// The modes that go into an offset.
#[derive(Clone, Copy)]
pub enum Summed {
    All,
    /// Those whose stride is a static multiple of this period.
    Periods(i64),
    /// The others.
    Within(i64),
}

impl Summed {
    #[inline(always)]
    const fn has(self, stride: Option<i128>) -> bool {
        match (self, stride) {
            (Self::Periods(period), Some(stride)) => stride as i64 & (period - 1) == 0,
            (Self::Within(period), Some(stride)) => stride as i64 & (period - 1) != 0,
            (Self::Periods(_), None) => false,
            _ => true,
        }
    }
}

pub trait Indexes {
    const BOUNDS: Option<Bounds>;

    /// (i % e)·s + (i / e)·s' = i·s + (i / e)·(s' - e·s), which needs no remainder. `span` is the
    /// e·s of the mode before.
    fn offset<W: Word, O: Operand>(inputs: &Inputs<O>, index: W, span: W, summed: Summed) -> W;

    /// Visits each extent and stride.
    fn for_each<O: Operand>(inputs: &Inputs<O>, visit: &mut impl FnMut(i64, i64));
}

impl Indexes for End {
    const BOUNDS: Option<Bounds> = Some(Bounds {
        size: 1,
        least: 0,
        greatest: 0,
    });

    #[inline(always)]
    fn offset<W: Word, O: Operand>(_: &Inputs<O>, _: W, _: W, _: Summed) -> W {
        W::truncate(0)
    }

    #[inline(always)]
    fn for_each<O: Operand>(_: &Inputs<O>, _: &mut impl FnMut(i64, i64)) {}
}

impl<E: Num, S: Num, R: Modes> Indexes for Mode<E, S, R> {
    const BOUNDS: Option<Bounds> = match (E::KNOWN, S::KNOWN, R::BOUNDS) {
        (Some(extent), Some(stride), Some(rest)) => {
            let reach = (extent - 1).saturating_mul(stride);
            Some(Bounds {
                size: rest.size.saturating_mul(extent),
                least: rest.least.saturating_add(if reach < 0 { reach } else { 0 }),
                greatest: rest
                    .greatest
                    .saturating_add(if reach > 0 { reach } else { 0 }),
            })
        }
        _ => None,
    };

    #[inline(always)]
    fn offset<W: Word, O: Operand>(inputs: &Inputs<O>, index: W, span: W, summed: Summed) -> W {
        let stride = W::truncate(if summed.has(S::KNOWN) {
            S::value(inputs)
        } else {
            0
        });
        let own = index.times(stride.minus(span));
        if IsEnd::<R>::VALUE {
            return own;
        }
        let extent = W::truncate(E::value(inputs));
        if AxisOf::<S>::VALUE != 0 {
            // The next mode seldom adds to the same entry, so a remainder is less work.
            let rest = index.divide(extent);
            let own = index.minus(rest.times(extent)).times(stride);
            return own.plus(R::offset(inputs, rest, span, summed));
        }
        own.plus(R::offset(
            inputs,
            index.divide(extent),
            extent.times(stride),
            summed,
        ))
    }

    #[inline(always)]
    fn for_each<O: Operand>(inputs: &Inputs<O>, visit: &mut impl FnMut(i64, i64)) {
        visit(E::value(inputs), S::value(inputs));
        R::for_each(inputs, visit);
    }
}

/// A term as a coordinate. `_` counts as 0.
pub trait Locates {
    #[inline(always)]
    fn offset<A: Tree, W: Word, O: Operand>(_: &Inputs<O>, _: Summed) -> W {
        W::truncate(0)
    }

    #[inline(always)]
    fn is_within<A: Tree, O: Operand>(_: &Inputs<O>) -> bool {
        true
    }
}

impl Locates for NoTerms {}
impl Locates for Keep {}
impl Locates for Omitted {}
impl<B: Bool> Locates for Truth<B> {}
impl<T: Tree, W: Swizzling, V: Verdict> Locates for Whole<T, W, V> {}

impl<N: Num> Locates for Int<N> {
    #[inline(always)]
    fn offset<A: Tree, W: Word, O: Operand>(inputs: &Inputs<O>, summed: Summed) -> W {
        Coalesced::<A>::offset(
            inputs,
            W::truncate(N::value(inputs)),
            W::truncate(0),
            summed,
        )
    }

    /// A negative index, and an unsigned one past `i64::MAX`, compare above any size.
    #[inline(always)]
    fn is_within<A: Tree, O: Operand>(inputs: &Inputs<O>) -> bool {
        (N::value(inputs) as u64) < Size::<A>::value(inputs) as u64
    }
}

impl<H: Term, T: Term> Locates for Terms<H, T> {
    #[inline(always)]
    fn offset<A: Tree, W: Word, O: Operand>(inputs: &Inputs<O>, summed: Summed) -> W {
        H::offset::<Head<A>, W, O>(inputs, summed).plus(T::offset::<Tail<A>, W, O>(inputs, summed))
    }

    #[inline(always)]
    fn is_within<A: Tree, O: Operand>(inputs: &Inputs<O>) -> bool {
        H::is_within::<Head<A>, O>(inputs) & T::is_within::<Tail<A>, O>(inputs)
    }
}

/// `W(A(C))`, for a coordinate in range. With `Narrow`, the offsets of `A` are known to fit `i32`.
pub struct Located<C, A, W, Narrow = False>(PhantomData<(C, A, W, Narrow)>);

impl<C: Term, A: Tree, W: Swizzling, Narrow: Bool> Located<C, A, W, Narrow> {
    const STRIDED: Width = match Narrow::VALUE {
        true => Width::Signed32,
        false => Width::of(Leaves::<A>::BOUNDS, Some(0), 1),
    };
    const SWIZZLED: Width = Width::of(
        Leaves::<A>::BOUNDS,
        Offset::<W>::KNOWN,
        match W::SWIZZLE {
            Some(swizzle) => swizzle.block() as i128,
            None => 1,
        },
    );

    /// swizzle(x + k·period) = swizzle(x) + k·period. Under a run-time offset, as one thread's part of
    /// a tile has, that leaves one swizzle and constant steps from it.
    const PERIOD: Option<i64> = match (W::SWIZZLE, Offset::<W>::KNOWN) {
        (Some(swizzle), None) => {
            Some(1 << (swizzle.bits() + swizzle.base() + swizzle.shift().abs()))
        }
        _ => None,
    };

    #[inline(always)]
    fn strided<O: Operand>(inputs: &Inputs<O>, summed: Summed) -> i64 {
        match Self::STRIDED {
            Width::Full => C::offset::<A, u64, O>(inputs, summed) as i64,
            narrow => narrow.extend(C::offset::<A, u32, O>(inputs, summed) as i64),
        }
    }
}

impl<C: Term, A: Tree, W: Swizzling, Narrow: Bool> Formula for Located<C, A, W, Narrow> {
    type IsNarrow = False;

    #[inline(always)]
    fn value<O: Operand>(inputs: &Inputs<O>) -> i64 {
        if let Some(period) = Self::PERIOD {
            let within =
                Self::strided(inputs, Summed::Within(period)).wrapping_add(W::offset(inputs));
            return W::apply(within).wrapping_add(Self::strided(inputs, Summed::Periods(period)));
        }
        let strided = Self::strided(inputs, Summed::All);
        let sum = Self::SWIZZLED.extend(strided.wrapping_add(W::offset(inputs)));
        Self::SWIZZLED.extend(W::apply(sum))
    }
}
