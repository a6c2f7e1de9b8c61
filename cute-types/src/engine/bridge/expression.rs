//! Calls as the macros write them: types that name a result without working it out.
//!
//! The compiler expands an alias of aliases as a tree, and works out every projection in it wherever the
//! tree is written, several times in a const's body. So an expression holds only variables. The user's
//! types stand beside it, each once, and its const reaches them through a [`Scope`].

use super::call::{self, CallVerdict, Output};
use crate::engine::algebra::op::Op;
use crate::engine::numbers::verdict::{Valid, Verdict};
use crate::operand::Operand;

constructors! {
    /// The operand `T`.
    Given<T>;
    /// The operation `O` on three expressions.
    Step<O, A, B, C>;
    /// The tuple of `H` and the entries of `T`.
    Prepended<H, T>;
    /// The only name.
    Variable;
    /// The variable `V` among the first half of the names.
    Left<V>;
    /// The same among the second.
    Right<V>;
}

/// The user's types in an expression, as nested pairs of [`Given`].
pub trait Names {
    type Only: Operand;
    type Left: Names;
    type Right: Names;
}

#[diagnostic::do_not_recommend]
impl<T: Operand> Names for Given<T> {
    type Only = T;
    type Left = Self;
    type Right = Self;
}

impl<L: Names, R: Names> Names for (L, R) {
    type Only = ();
    type Left = L;
    type Right = R;
}

/// A type that stands for some names, and keeps them out of the body that mentions it.
pub trait Scope {
    type Names: Names;
}

impl<In: Names> Scope for Given<In> {
    type Names = In;
}

pub trait Expression {
    /// The result, or a stand-in if a step is refused.
    type Value<In: Names>: Operand;
    /// The verdict on all its steps.
    type Verdict<In: Names>: Verdict;
}

impl<T: Operand> Expression for Given<T> {
    type Value<In: Names> = T;
    type Verdict<In: Names> = Valid;
}

impl<O: Op, A: Expression, B: Expression, C: Expression> Expression for Step<O, A, B, C> {
    type Value<In: Names> = Output<O, A::Value<In>, B::Value<In>, C::Value<In>>;
    type Verdict<In: Names> = all![
        A::Verdict<In>,
        B::Verdict<In>,
        C::Verdict<In>,
        CallVerdict<O, A::Value<In>, B::Value<In>, C::Value<In>>
    ];
}

impl<H: Expression, T: Expression> Expression for Prepended<H, T> {
    type Value<In: Names> = <T::Value<In> as Operand>::Prepend<H::Value<In>>;
    type Verdict<In: Names> = all![H::Verdict<In>, T::Verdict<In>];
}

impl Expression for Variable {
    type Value<In: Names> = In::Only;
    type Verdict<In: Names> = Valid;
}

impl<V: Expression> Expression for Left<V> {
    type Value<In: Names> = V::Value<In::Left>;
    type Verdict<In: Names> = Valid;
}

impl<V: Expression> Expression for Right<V> {
    type Value<In: Names> = V::Value<In::Right>;
    type Verdict<In: Names> = Valid;
}

/// The value of `E`, once the compiler has evaluated `CHECK`.
pub type Evaluated<const CHECK: bool, E, In> = <Checked<CHECK> as Evaluates<E, In>>::Value;

pub struct Checked<const CHECK: bool>;

pub trait Evaluates<E, In> {
    type Value;
}

impl<E: Expression, In: Names> Evaluates<E, In> for Checked<true> {
    type Value = E::Value<In>;
}

/// Whether any step is refused. That takes one pass, where checking each step would repeat those before.
pub const fn is_refused<S: Scope, E: Expression>() -> bool {
    <E::Verdict<S::Names> as Verdict>::REFUSAL.is_some()
}

/// Stops compilation with the value engine's message if this step is refused.
#[track_caller]
pub const fn check_step<S: Scope, O: Op, A: Expression, B: Expression, C: Expression>() {
    call::check::<O, A::Value<S::Names>, B::Value<S::Names>, C::Value<S::Names>>();
}
