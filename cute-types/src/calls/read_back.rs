//! From the value of a const to a type.
//!
//! Stable Rust can choose an impl by a const, and cannot compute with one. So the value is written as
//! small codes, each of which is one const and one step of a stack machine on types. The top of the
//! stack is the operand being built, which begins as 0, and a tuple is built from its end.

use core::marker::PhantomData;

use cute_types_core::internal::Value;
use cute_types_core::{each, text, tri};
use typenum::U0;

use super::Gives;
use crate::engine::bridge::from_const::{Appended, Digit, Sixbit, WithSign};
use crate::{
    Axis, Basis, DynLayout, Error, ErrorKind, IntTuple, Layout, Nat, Operand, Swizzle,
    SwizzledLayout,
};

/// More than any macro reads.
const CAPACITY: usize = 256;

/// The codes below 64 append a digit.
pub struct Code<const CODE: u8>;

pub trait Acts<Stack> {
    type Stack;
}

/// The stack after one more code.
pub type After<Stack, const CODE: u8> = <Code<CODE> as Acts<Stack>>::Stack;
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
}

struct Codes {
    at: [u8; CAPACITY],
    len: usize,
}

impl Codes {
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
            Value::Bool(_) | Value::Tiler(_) => self.len = CAPACITY,
        }
    }
}

struct Written<T>(PhantomData<T>);

impl<T: Gives> Written<T> {
    const VALUE: Option<Value> = match T::ANSWER {
        Ok(answer) => answer.to_value(),
        Err(_) => None,
    };

    const CODES: &'static Codes = &{
        let mut codes = Codes {
            at: [NOTHING; CAPACITY],
            len: 0,
        };
        match Self::VALUE {
            Some(value) => codes.value(&value),
            None => codes.len = CAPACITY,
        }
        codes
    };
}

/// One code of the result of `T`. A refusal reads as 0, and [`check_codes`] reports it.
pub const fn code<T: Gives>(index: usize) -> u8 {
    Written::<T>::CODES.at[index]
}

/// Refuses unless `T` has a result that `count` codes hold.
pub const fn check_codes<T: Gives>(count: usize) -> Result<(), Error> {
    tri!(*T::ANSWER);
    match Written::<T>::VALUE {
        Some(value) if Written::<T>::CODES.len > count => Err(Error::new(
            ErrorKind::Range,
            &text!["a const cannot hand ", &value, " back as a type"],
            &text!["it is too long"],
        )
        .with_help(&text![
            "write the call on literals, or in a `#[cute_types::template]` module"
        ])),
        _ => Ok(()),
    }
}
