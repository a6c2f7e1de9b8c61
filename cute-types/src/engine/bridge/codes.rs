//! From the value of a const to a type.
//!
//! Stable Rust can choose an impl by a const, and cannot compute with one. So the value is written as
//! small codes, each of which is one const and one step of a stack machine on types. The top of the
//! stack is the operand being built, which begins as 0, and a tuple is built from its end.

use cute_types_core::each;
use cute_types_core::internal::Value;
use typenum::U0;

use super::from_const::{Appended, Digit, Sixbit, WithSign};
use crate::engine::numbers::boolean::{Bool, False, True};
use crate::engine::numbers::num::{self, IsNarrow, Num};
use crate::engine::numbers::verdict::Verdict;
use crate::engine::terms::swizzling::{Offset, Swizzling};
use crate::engine::terms::term::{Int, Keep, NoTerms, Omitted, Term, Terms, Truth, Whole};
use crate::engine::terms::tree::{Extents, Strides, Tree};
use crate::engine::upward::{Basis, Dyn32, Free, Layout, Nat, Operand, Swizzle, SwizzledLayout};
use crate::{Axis, DynLayout, IntTuple};

/// No macro reads more.
const CAPACITY: usize = 256;

/// The codes below 64 append a digit.
pub struct Code<const CODE: u8>;

pub trait Acts<Stack> {
    type Stack;
}

/// The stack after the code `C`, or after a [`Run`] of codes.
pub type After<Stack, C> = <C as Acts<Stack>>::Stack;

macro_rules! run {
    ($($before:ident $code:ident $after:ident,)* => $last:ident) => {
        /// Up to 16 codes. A type with a level for each code would overflow the compiler's stack in a long chain.
        pub struct Run<$(const $code: u8 = NOTHING),*>;

        impl<S0, $($after, const $code: u8),*> Acts<S0> for Run<$($code),*>
        where
            $(Code<$code>: Acts<$before, Stack = $after>,)*
        {
            type Stack = $last;
        }
    };
}

run! {
    S0 A S1, S1 B S2, S2 C S3, S3 D S4, S4 E S5, S5 F S6, S6 G S7, S7 H S8,
    S8 I S9, S9 J S10, S10 K S11, S11 L S12, S12 M S13, S13 N S14, S14 O S15, S15 P S16, => S16
}

pub type EmptyStack = (U0, ());
/// The finished operand.
pub type Top<Stack> = <Stack as Finished>::Top;

pub trait Finished {
    type Top;
}

impl<T, Below> Finished for (T, Below) {
    type Top = T;
}

/// n → 64n + digit
impl<const DIGIT: u8, N: Nat, Below> Acts<(N, Below)> for Code<DIGIT>
where
    Digit<DIGIT>: Sixbit,
{
    type Stack = (Appended<N, DIGIT>, Below);
}

macro_rules! codes {
    ($($(#[$equation:meta])* $name:ident = $code:literal [$($generics:tt)*] $before:ty => $after:ty;)*) => {$(
        const $name: u8 = $code;

        $(#[$equation])*
        impl<$($generics)*> Acts<$before> for Code<$code> {
            type Stack = $after;
        }
    )*};
}

codes! {
    NOTHING = 64 [Stack] Stack => Stack;
    /// n → -n
    NEGATE = 65 [N: Nat, Below] (N, Below) => (WithSign<N, true>, Below);
    /// 0 → () 0
    OPEN = 66 [Below] (U0, Below) => (U0, ((), Below));
    /// (t…) x → (x, t…) 0
    ENTRY = 67 [X: Operand, T: Operand, Below] (X, (T, Below)) => (U0, (T::Prepend<X>, Below));
    /// (t…) x → (x, t…)
    CLOSE = 68 [X: Operand, T: Operand, Below] (X, (T, Below)) => (T::Prepend<X>, Below);
    /// (s, d) → s:d
    STRIDED = 69 [S, D, Below] ((S, D), Below) => (Layout<S, D>, Below);
    /// (b, m, s, o, l) → Sw<b,m,s> o o o l
    SWIZZLED = 70 [B, M, S, O, L, Below] ((B, M, S, O, L), Below) => (SwizzledLayout<Swizzle<B, M, S>, O, L>, Below);
    /// 0 → ?
    RUN_TIME = 71 [Below] (U0, Below) => (i64, Below);
    /// k → k 0
    AXIS = 72 [Stack] Stack => (U0, Stack);
    /// k i → k@i
    BASIS = 73 [I, K, Below] (I, (K, Below)) => (Basis<K, I>, Below);
    /// 0 → ?{i32}
    NARROW = 74 [Below] (U0, Below) => (Dyn32, Below);
    /// 0 → _
    FREE = 75 [Below] (U0, Below) => (Free, Below);
    /// 0 → true
    TRUE = 76 [Below] (U0, Below) => (True, Below);
    /// 0 → false
    FALSE = 77 [Below] (U0, Below) => (False, Below);
}

pub struct Codes {
    pub at: [u8; CAPACITY],
    /// It may pass the capacity.
    pub len: usize,
}

impl Codes {
    const NONE: Self = Self {
        at: [NOTHING; CAPACITY],
        len: 0,
    };
    pub const TOO_MANY: Self = Self {
        len: CAPACITY + 1,
        ..Self::NONE
    };

    pub const fn of(value: &Value) -> Self {
        let mut codes = Self::NONE;
        codes.value(value);
        codes
    }

    const fn then(mut self, code: u8) -> Self {
        self.push(code);
        self
    }

    /// The tuple that these codes open or close, with `entry` in front.
    const fn with_entry(mut self, entry: &Self) -> Self {
        if self.len + entry.len >= CAPACITY {
            return Self::TOO_MANY;
        }
        if self.at[self.len - 1] == CLOSE {
            self.at[self.len - 1] = ENTRY;
        }
        each!(i in 0, entry.len => { self.push(entry.at[i]); });
        self.then(CLOSE)
    }

    const fn push(&mut self, code: u8) {
        if self.len < CAPACITY {
            self.at[self.len] = code;
        }
        self.len += 1;
    }

    const fn integer(&mut self, integer: i64) {
        let magnitude = integer.unsigned_abs();
        let digits = (u64::BITS - magnitude.leading_zeros()).div_ceil(6);
        each!(i in 0, digits => { self.push((magnitude >> (6 * (digits - 1 - i))) as u8 % 64); });
        if integer < 0 {
            self.push(NEGATE);
        }
    }

    /// The scale of `leaf` along `axis`.
    const fn leaf(&mut self, leaf: &IntTuple, axis: Axis) {
        match axis.split() {
            Some((mode, inner)) => {
                self.leaf(leaf, inner);
                self.push(AXIS);
                self.integer(mode as i64);
                self.push(BASIS);
            }
            None if leaf.is_run_time(0) => self.push(RUN_TIME),
            None => self.integer(leaf.leaf(0)),
        }
    }

    /// The tuple of `entries`.
    const fn entries(&mut self, entries: &[Value]) {
        self.push(OPEN);
        each!(i in 0, entries.len() => {
            self.value(&entries[entries.len() - 1 - i]);
            self.push(if i + 1 < entries.len() { ENTRY } else { CLOSE });
        });
    }

    const fn tuple(&mut self, tuple: &IntTuple) {
        if !tuple.is_tuple() {
            return self.leaf(tuple, tuple.axis(0));
        }
        self.push(OPEN);
        each!(i in 0, tuple.rank() => {
            self.tuple(&tuple.mode(tuple.rank() - 1 - i));
            self.push(if i + 1 < tuple.rank() { ENTRY } else { CLOSE });
        });
    }

    const fn layout(&mut self, layout: &DynLayout) {
        let Some(swizzle) = layout.swizzle() else {
            self.entries(&[
                Value::Tuple(*layout.shape()),
                Value::Tuple(*layout.stride()),
            ]);
            return self.push(STRIDED);
        };
        self.entries(&[
            Value::int(swizzle.bits()),
            Value::int(swizzle.base()),
            Value::int(swizzle.shift()),
            match layout.offset() {
                DynLayout::RUN_TIME_OFFSET => Value::Tuple(IntTuple::RUN_TIME),
                offset => Value::int(offset),
            },
            Value::Layout(layout.unswizzled()),
        ]);
        self.push(SWIZZLED);
    }

    const fn value(&mut self, value: &Value) {
        match value {
            Value::Tuple(tuple) => self.tuple(tuple),
            Value::Layout(layout) => self.layout(layout),
            Value::Sliced(layout, offset) => {
                self.entries(&[Value::Layout(*layout), Value::Tuple(*offset)])
            }
            Value::Tiler(tiler) if tiler.entries().shape().is_tuple() => {
                let modes = tiler.entries();
                self.push(OPEN);
                each!(i in 0, modes.rank() => {
                    self.layout(&modes.mode(modes.rank() - 1 - i));
                    self.push(if i + 1 < modes.rank() { ENTRY } else { CLOSE });
                });
            }
            // A call gives no tiler but a layout for each mode, and the length refuses the others.
            Value::Bool(_) | Value::Tiler(_) => *self = Self::TOO_MANY,
        }
    }
}

/// The codes of a term as users write it. Its reflection would lose the widths of its leaves.
pub trait Coded {
    const CODES: Codes;
}

pub const fn codes_of<T: Term>() -> Codes {
    <T::Extension as Coded>::CODES
}

impl Coded for NoTerms {
    const CODES: Codes = Codes::NONE.then(OPEN);
}

impl<H: Term, T: Term> Coded for Terms<H, T> {
    const CODES: Codes = codes_of::<T>().with_entry(&codes_of::<H>());
}

impl<N: Num> Coded for Int<N> {
    const CODES: Codes = match <num::Written<N>>::REFLECTION {
        _ if IsNarrow::<N>::VALUE => Codes::NONE.then(NARROW),
        Ok(value) => Codes::of(&value),
        Err(_) => Codes::TOO_MANY,
    };
}

type Entries<A, B, Others = NoTerms> = Terms<A, Terms<B, Others>>;

impl<L: Tree, W: Swizzling, V: Verdict> Coded for Whole<L, W, V> {
    const CODES: Codes = {
        let plain = codes_of::<Entries<Extents<L>, Strides<L>>>().then(STRIDED);
        match W::SWIZZLE {
            None => plain,
            Some(swizzle) => (Codes::NONE.then(OPEN).with_entry(&plain))
                .with_entry(&codes_of::<Int<Offset<W>>>())
                .with_entry(&Codes::of(&Value::int(swizzle.shift())))
                .with_entry(&Codes::of(&Value::int(swizzle.base())))
                .with_entry(&Codes::of(&Value::int(swizzle.bits())))
                .then(SWIZZLED),
        }
    };
}

impl Coded for Keep {
    const CODES: Codes = Codes::NONE.then(FREE);
}

impl<B: Bool> Coded for Truth<B> {
    const CODES: Codes = Codes::NONE.then(if B::VALUE { TRUE } else { FALSE });
}

impl Coded for Omitted {
    const CODES: Codes = Codes::TOO_MANY;
}
