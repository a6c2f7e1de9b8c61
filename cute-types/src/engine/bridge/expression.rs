//! Calls as the macros write them: types that name a result without working it out.
//!
//! The compiler works out each projection that it meets in a const's body, and one that is written
//! twice it visits twice. Nested outputs would cost it twice as much at each level.

use super::call::{self, CallVerdict, Output};
use crate::engine::algebra::op::Op;
use crate::engine::numbers::verdict::{Valid, Verdict};
use crate::operand::Operand;

constructors! {
    /// The operand `T`.
    Given<T>;
    /// The operation `O` on three expressions.
    Step<O, A, B, C>;
}

pub trait Expression {
    type Value: Operand;
    /// The verdict on all its steps.
    type Verdict: Verdict;
}

impl<T: Operand> Expression for Given<T> {
    type Value = T;
    type Verdict = Valid;
}

impl<O: Op, A: Expression, B: Expression, C: Expression> Expression for Step<O, A, B, C> {
    type Value = Output<O, A::Value, B::Value, C::Value>;
    type Verdict =
        all![A::Verdict, B::Verdict, C::Verdict, CallVerdict<O, A::Value, B::Value, C::Value>];
}

/// The result, or a stand-in if a step is refused.
pub type Evaluated<E> = <E as Expression>::Value;

/// Whether any step is refused. That takes one pass, where checking each step would repeat those before.
pub const fn is_refused<E: Expression>() -> bool {
    <E::Verdict as Verdict>::REFUSAL.is_some()
}

/// Stops compilation with the value engine's message if this step is refused.
#[track_caller]
pub const fn check_step<O: Op, A: Expression, B: Expression, C: Expression>() {
    call::check::<O, A::Value, B::Value, C::Value>();
}
