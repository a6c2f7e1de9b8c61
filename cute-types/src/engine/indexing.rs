//! From a coordinate to an offset at run time, in the narrowest word that is right.
//!
//! Sums and products wrap, which is exact as long as the result fits the word. So a static layout
//! whose offsets fit 32 bits computes in 32 bits, and any other in 64, which construction checked.

use core::marker::PhantomData;

use super::boolean::Bool;
use super::modes::{Coalesced, End, IsEnd, Mode, Modes};
use super::num::Num;
use super::run_time::{Formula, Inputs};
use super::swizzling::{Offset, Swizzling};
use super::term::{Int, Keep, NoTerms, Omitted, Term, Terms, Truth, Whole};
use super::tree::{Head, Leaves, Size, Tail, Tree};
use super::verdict::Verdict;
use crate::operand::Operand;

pub trait Word: Copy {
    fn truncate(value: i64) -> Self;
    fn plus(self, other: Self) -> Self;
    fn times(self, other: Self) -> Self;
    fn divide(self, extent: Self) -> (Self, Self);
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
            fn divide(self, extent: Self) -> (Self, Self) {
                (self.checked_div(extent).unwrap_or(0), self.checked_rem(extent).unwrap_or(0))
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

pub trait Indexes {
    const BOUNDS: Option<Bounds>;

    /// The last mode takes what is left of `index`, which saves a remainder.
    fn offset<W: Word, O: Operand>(inputs: &Inputs<O>, index: W) -> W;

    /// The least and the greatest offset.
    fn extremes<O: Operand>(inputs: &Inputs<O>) -> (i64, i64);
}

impl Indexes for End {
    const BOUNDS: Option<Bounds> = Some(Bounds { size: 1, least: 0, greatest: 0 });

    #[inline(always)]
    fn offset<W: Word, O: Operand>(_: &Inputs<O>, _: W) -> W {
        W::truncate(0)
    }

    #[inline(always)]
    fn extremes<O: Operand>(_: &Inputs<O>) -> (i64, i64) {
        (0, 0)
    }
}

impl<E: Num, S: Num, R: Modes> Indexes for Mode<E, S, R> {
    const BOUNDS: Option<Bounds> = match (E::KNOWN, S::KNOWN, R::BOUNDS) {
        (Some(extent), Some(stride), Some(rest)) => {
            let reach = (extent - 1).saturating_mul(stride);
            Some(Bounds {
                size: rest.size.saturating_mul(extent),
                least: rest.least.saturating_add(if reach < 0 { reach } else { 0 }),
                greatest: rest.greatest.saturating_add(if reach > 0 { reach } else { 0 }),
            })
        }
        _ => None,
    };

    #[inline(always)]
    fn offset<W: Word, O: Operand>(inputs: &Inputs<O>, index: W) -> W {
        let stride = W::truncate(S::value(inputs));
        if IsEnd::<R>::VALUE {
            return index.times(stride);
        }
        let (rest, digit) = index.divide(W::truncate(E::value(inputs)));
        digit.times(stride).plus(R::offset(inputs, rest))
    }

    #[inline(always)]
    fn extremes<O: Operand>(inputs: &Inputs<O>) -> (i64, i64) {
        let reach = E::value(inputs).wrapping_sub(1).wrapping_mul(S::value(inputs));
        let (least, greatest) = R::extremes(inputs);
        (least.wrapping_add(reach.min(0)), greatest.wrapping_add(reach.max(0)))
    }
}

/// A term as a coordinate. `_` counts as 0.
pub trait Locates {
    #[inline(always)]
    fn offset<A: Tree, W: Word, O: Operand>(_: &Inputs<O>) -> W {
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
    fn offset<A: Tree, W: Word, O: Operand>(inputs: &Inputs<O>) -> W {
        Coalesced::<A>::offset(inputs, W::truncate(N::value(inputs)))
    }

    /// A negative index, and an unsigned one past `i64::MAX`, compare above any size.
    #[inline(always)]
    fn is_within<A: Tree, O: Operand>(inputs: &Inputs<O>) -> bool {
        (N::value(inputs) as u64) < Size::<A>::value(inputs) as u64
    }
}

impl<H: Term, T: Term> Locates for Terms<H, T> {
    #[inline(always)]
    fn offset<A: Tree, W: Word, O: Operand>(inputs: &Inputs<O>) -> W {
        H::offset::<Head<A>, W, O>(inputs).plus(T::offset::<Tail<A>, W, O>(inputs))
    }

    #[inline(always)]
    fn is_within<A: Tree, O: Operand>(inputs: &Inputs<O>) -> bool {
        H::is_within::<Head<A>, O>(inputs) & T::is_within::<Tail<A>, O>(inputs)
    }
}

/// `W(A(C))`, for a coordinate in range.
pub struct Located<C, A, W>(PhantomData<(C, A, W)>);

impl<C: Term, A: Tree, W: Swizzling> Located<C, A, W> {
    const STRIDED: Width = Width::of(Leaves::<A>::BOUNDS, Some(0), 1);
    const SWIZZLED: Width = Width::of(
        Leaves::<A>::BOUNDS,
        Offset::<W>::KNOWN,
        match W::SWIZZLE {
            Some(swizzle) => swizzle.block() as i128,
            None => 1,
        },
    );
}

impl<C: Term, A: Tree, W: Swizzling> Formula for Located<C, A, W> {
    #[inline(always)]
    fn value<O: Operand>(inputs: &Inputs<O>) -> i64 {
        let strided = match Self::STRIDED {
            Width::Full => C::offset::<A, u64, O>(inputs) as i64,
            narrow => narrow.extend(C::offset::<A, u32, O>(inputs) as i64),
        };
        let sum = Self::SWIZZLED.extend(strided.wrapping_add(W::offset(inputs)));
        Self::SWIZZLED.extend(W::apply(sum))
    }
}
