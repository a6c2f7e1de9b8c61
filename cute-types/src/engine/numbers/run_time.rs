//! Run-time leaves as formulas over the operands of an operation.
//!
//! The algebra treats a run-time leaf as a variable, so one set of type functions serves static and
//! mixed layouts. Inlined, a formula is the arithmetic that one would write by hand.

use core::cell::Cell;

use super::boolean::{Bool, False, Or};
use super::nat::Nat;
use super::num::{IsNarrow, Num};
use crate::Cause;
use crate::engine::upward::Operand;

/// The way down to one leaf of nested tuples, at five bits for each level.
#[derive(Clone, Copy)]
pub struct Route {
    turns: u128,
    bits: u32,
}

impl Route {
    pub const ROOT: Self = Self { turns: 0, bits: 0 };

    /// The turns into a layout.
    pub const SHAPE: usize = 0;
    pub const STRIDE: usize = 1;
    pub const OFFSET: usize = 2;

    /// One level further down, into mode `index`. It adds, since `later` may have begun the turn.
    #[inline(always)]
    pub const fn down(self, index: usize) -> Self {
        Self {
            turns: self
                .turns
                .wrapping_add((index as u128).wrapping_shl(self.bits)),
            bits: self.bits.wrapping_add(5),
        }
    }

    /// The same place, from which the next turn goes one mode further.
    #[inline(always)]
    pub const fn later(self) -> Self {
        Self {
            turns: self.down(1).turns,
            ..self
        }
    }

    /// The first turn, and the way on from there.
    #[inline(always)]
    pub const fn split(self) -> (usize, Self) {
        let rest = Self {
            turns: self.turns >> 5,
            bits: self.bits.wrapping_sub(5),
        };
        (self.turns as usize % 32, rest)
    }

    /// What tells the leaves of one tuple apart.
    #[inline(always)]
    pub const fn key(self) -> u64 {
        self.turns as u64
    }

    /// The way to the entry of a coordinate at an axis, which has a 1 after each run of skipped entries.
    pub const fn to_axis(mut axis: i128) -> Self {
        let mut route = Self::ROOT;
        while axis != 0 {
            route = route.down(axis.trailing_zeros() as usize);
            axis = axis >> axis.trailing_zeros() >> 1;
        }
        route
    }

    /// The same leaf in a tuple that has lost its first mode.
    #[inline(always)]
    pub const fn past_first(self) -> Self {
        Self {
            turns: self.turns.wrapping_sub(1),
            ..self
        }
    }
}

/// A [`Route`] as a type, which names a variable.
pub trait Path: 'static {
    const ROUTE: Route;
}

pub struct Root;
pub struct At<P, const INDEX: usize>(P);
pub struct Later<P>(P);

impl Path for Root {
    const ROUTE: Route = Route::ROOT;
}

impl<P: Path, const INDEX: usize> Path for At<P, INDEX> {
    const ROUTE: Route = P::ROUTE.down(INDEX);
}

impl<P: Path> Path for Later<P> {
    const ROUTE: Route = P::ROUTE.later();
}

/// The operands that formulas read. Arithmetic wraps and notes it, so that a caller who knows that
/// it cannot overflow pays nothing for the check.
pub struct Inputs<O> {
    operands: O,
    overflowed: Cell<bool>,
    /// The key of the one entry of a coordinate that is being worked out.
    entry: Cell<Option<u64>>,
}

impl<O: Operand> Inputs<O> {
    #[inline(always)]
    pub fn new(operands: O) -> Self {
        Self {
            operands,
            overflowed: Cell::new(false),
            entry: Cell::new(None),
        }
    }

    /// From now on, a basis stride is its scale if it leads to `entry`, and otherwise 0. With `None` each
    /// is its scale. It gives the choice before.
    #[inline(always)]
    pub fn select(&self, entry: Option<u64>) -> Option<u64> {
        self.entry.replace(entry)
    }

    #[inline(always)]
    pub fn counts(&self, entry: u64) -> bool {
        match self.entry.get() {
            Some(selected) => selected == entry,
            None => true,
        }
    }

    /// Refuses if any formula so far overflowed.
    #[inline(always)]
    pub fn status(&self) -> Result<(), Cause> {
        if self.overflowed.get() {
            Err(Cause::Overflow)
        } else {
            Ok(())
        }
    }

    #[inline(always)]
    pub fn narrow(&self, value: i128) -> i64 {
        self.note((value as i64, value != value as i64 as i128))
    }

    /// As in the value engine, `i64::MIN` counts as overflow.
    #[inline(always)]
    fn note(&self, (value, wrapped): (i64, bool)) -> i64 {
        self.overflowed
            .set(self.overflowed.get() | wrapped | (value == i64::MIN));
        value
    }
}

/// A debug build does not inline formulas: it would give each use of one a stack slot for every step,
/// and a wide layout would fill a thread's stack.
pub trait Formula: 'static {
    /// Whether it reads a 32-bit leaf.
    type IsNarrow: Bool;

    fn value<O: Operand>(inputs: &Inputs<O>) -> i64;
}

/// The leaf of the operands at path `P`.
pub struct Variable<P, IsNarrow = False>(P, IsNarrow);

constructors! {
    /// The entry of the vector `V` at the axis `X`.
    Entry<V, X>;
}

impl<V: Num, X: Nat> Formula for Entry<V, X> {
    type IsNarrow = False;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn value<O: Operand>(inputs: &Inputs<O>) -> i64 {
        let outer = inputs.select(Some(const { Route::to_axis(X::VALUE).key() }));
        let entry = V::value(inputs);
        inputs.select(outer);
        entry
    }
}

impl<P: Path, Narrow: Bool> Formula for Variable<P, Narrow> {
    type IsNarrow = Narrow;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn value<O: Operand>(inputs: &Inputs<O>) -> i64 {
        inputs.narrow(inputs.operands.leaf_at(P::ROUTE))
    }
}

macro_rules! formulas {
    (@narrow $a:ident) => { IsNarrow<$a> };
    (@narrow $a:ident $b:ident) => { Or<IsNarrow<$a>, IsNarrow<$b>> };
    ($($name:ident($($value:ident: $operand:ident),*) = $noted:expr;)*) => {$(
        constructors! { $name<$($operand),*>; }

        impl<$($operand: Num),*> Formula for $name<$($operand),*> {
            type IsNarrow = formulas!(@narrow $($operand)*);

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn value<O: Operand>(inputs: &Inputs<O>) -> i64 {
                $(let $value = $operand::value(inputs);)*
                inputs.note($noted)
            }
        }
    )*};
}

// A divisor is an extent, which a deferred check holds above 0. `max` shows the optimiser that no
// division panics.
formulas! {
    Sum(a: A, b: B) = a.overflowing_add(b);
    Product(a: A, b: B) = a.overflowing_mul(b);
    Absolute(a: A) = a.overflowing_abs();
    Ratio(a: A, b: B) = (a / b.max(1), false);
    RatioUp(a: A, b: B) = (a / b.max(1)).overflowing_add((a % b.max(1)).signum());
    Modulo(a: A, b: B) = (a % b.max(1), false);
    Evaluated(_a: A) = (0, false);
    Greater(a: A, b: B) = (i64::from(a > b), false);
}
