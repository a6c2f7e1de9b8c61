//! Whether an operation has a result: it has, it has not for a reason, or run time will tell.

use super::boolean::{Bool, False, True};
use super::num::Num;
use super::run_time::Inputs;
pub use super::sentence::{Allowed, Holds};
use crate::engine::upward::{
    After, Concrete, Fail, Operand, Pass, Settled, Tree, TreeResult, TreeWith, Unit,
};
use crate::{Cause, Error};

/// The verdict on an operation that has a result, and the default last parameter of every trait
/// that checks one.
///
/// A bound such as `A: Compose<B>` asks for this verdict. Where the operation is refused, the
/// compiler reports the reason and the remedy that it found instead.
#[derive(Debug)]
pub enum Valid {}

constructors! {
    Refusal<R>;
    /// Refused for reason `R` if `N ≠ 0` at run time, else as `Next`.
    Deferred<N, R, Next>;
}

pub trait Verdict: Conjunction + 'static {
    /// The refusal, if the static leaves settle on one.
    const REFUSAL: Option<Cause> = None;

    fn check<O: Operand>(inputs: &Inputs<O>) -> Result<(), Cause>;
}

impl Verdict for Valid {
    #[inline(always)]
    fn check<O: Operand>(_: &Inputs<O>) -> Result<(), Cause> {
        Ok(())
    }
}

impl<R: Reason> Verdict for Refusal<R> {
    const REFUSAL: Option<Cause> = Some(R::CAUSE);

    #[inline(always)]
    fn check<O: Operand>(inputs: &Inputs<O>) -> Result<(), Cause> {
        Err(R::cause(inputs))
    }
}

impl<N: Num, R: Reason, Next: Verdict> Verdict for Deferred<N, R, Next> {
    #[inline(always)]
    fn check<O: Operand>(inputs: &Inputs<O>) -> Result<(), Cause> {
        let violated = N::value(inputs) != 0;
        inputs.status()?;
        if violated {
            Err(R::cause(inputs))
        } else {
            Next::check(inputs)
        }
    }
}

functions! {
    trait Conjunction for Valid | Refusal<R: Reason> | Deferred<N: Num, R: Reason, Next: Verdict>;

    /// The first refusal of the two, or else all their deferred checks.
    fn Both(Second: Verdict) -> Verdict {
        Valid => Second,
        Refusal => Self,
        Deferred => AfterCheck<Both<Next, Second>, N, R>,
    }
    /// A static refusal makes any check before it moot.
    fn AfterCheck(M: Num, Q: Reason) -> Verdict {
        Valid => Deferred<M, Q, Valid>,
        Refusal => Self,
        Deferred => Deferred<M, Q, Self>,
    }
    fn Reached() -> Concrete { _ => Settled, }
    fn IsRefusal() -> Bool { Valid => False, Refusal => True, Deferred => False, }
    /// The tree `T` under this verdict. A refusal drops it, so that later steps see valid extents.
    fn Guard(T: Tree) -> TreeResult { Valid => Pass<T>, Refusal => Fail<R>, Deferred => TreeWith<T, Self>, }
    /// The result `O` of a step that relies on this verdict. The compiler walks a whole first operand,
    /// so the small one comes first.
    fn Given(O: TreeResult) -> TreeResult { Valid => O, _ => After<O, Self>, }
    /// The tree `T`, or `1:0` if it is refused.
    fn Spared(T: Tree) -> Tree { Valid => T, Refusal => Unit, Deferred => T, }
    /// The complaint `C`, which is worked out only for a refusal.
    fn IfRefused(C: Complaint) -> Complaint { Valid => Valid, Refusal => C, Deferred => Valid, }
    /// What users see of it.
    fn Readable() -> Diagnosis { Valid => Valid, Refusal => R::Readable, Deferred => Valid, }
}

/// A message that a const can stop compilation with.
pub trait Complaint {
    const ERROR: Option<Error>;
}

impl Complaint for Valid {
    const ERROR: Option<Error> = None;
}

/// The verdicts of a list, in order.
macro_rules! all {
    ($last:ty $(,)?) => { $last };
    ($first:ty, $($rest:tt)*) => { $crate::engine::numbers::verdict::Both<$first, all![$($rest)*]> };
}

/// Why an operation is refused, with the numbers as the engine has them.
pub trait Reason: 'static {
    /// With 0 for any run-time number.
    const CAUSE: Cause = Cause::WrongOperand;

    /// The same with decimal numbers. Only a refusal pays for converting them.
    type Readable: Diagnosis;

    #[inline(always)]
    fn cause<O: Operand>(_: &Inputs<O>) -> Cause {
        Self::CAUSE
    }
}

/// A reason as users see it.
///
/// A failed bound prints the outermost projection that differs from `Valid`. Ending on this one keeps
/// the operands, with their binary numbers, out of the message.
pub trait Diagnosis {
    type Remedy;
}

impl Diagnosis for Valid {
    type Remedy = Valid;
}

/// The last parameter of a checking trait.
pub type Reported<V> = <Readable<V> as Diagnosis>::Remedy;

/// Declares reasons: the type that names the cause, the type that names the remedy, and the same in
/// sentences. With `= Cause`, the numbers are named as its fields.
macro_rules! reasons {
    ($(
        $name:ident $(<$($number:ident),*>)? $(= $cause:ident)? => $remedy:ident,
        $message:literal, $note:literal;
    )*) => {$(
        constructors! {
            #[doc = $message]
            $name $(<$($number),*>)?;
            #[doc = $note]
            $remedy $(<$($number),*>)?;
        }

        const _: () = {
            #[allow(unused_imports, reason = "a reason may have no number")]
            use $crate::engine::numbers::{
                decimal::{Decimal, Digits, Int, Minus, Printed},
                num::Num,
                sentence::{Absent, Worded},
                verdict::{Diagnosis, Reason},
            };

            impl<$($($number: Num),*)?> Reason for $name<$($($number),*)?> {
                type Readable = $name<$($(Decimal<$number>),*)?>;

                reasons!(@cause [$($cause)?] $($($number)*)?);
            }

            impl<$($($number),*)?> Diagnosis for $name<$($($number),*)?> {
                type Remedy = $remedy<$($($number),*)?>;
            }

            impl<$($($number: Printed),*)?> Worded for $remedy<$($($number),*)?> {
                type Sentence = $name<$($($number::InSentence),*)?>;
            }

            cute_types_macros::sentences! { $name $($($number)*)? $message $note }
        };
    )*};
    (@cause [] $($unused:tt)*) => {};
    (@cause [$cause:ident] $($number:ident)*) => {
        const CAUSE: $crate::Cause = $crate::Cause::$cause {
            $($number: match $number::KNOWN { Some(known) => known as i64, None => 0 }),*
        };

        #[inline(always)]
        fn cause<O: $crate::engine::upward::Operand>(_inputs: &$crate::engine::numbers::run_time::Inputs<O>) -> $crate::Cause {
            $crate::Cause::$cause { $($number: $number::value(_inputs)),* }
        }
    };
}
