//! Truth values: typenum's bits. Of a run-time number, a predicate means "known to be true".

pub use typenum::{False, True};

use super::nat::Nat;
use super::num::Num;
use super::verdict::{Reason, Refusal, Valid, Verdict};
use crate::Cause;
pub use crate::engine::upward::Bool;
use crate::engine::upward::{Modes, Radices, Sealed, Term, Tree};

impl Bool for True {
    type Extension = Self;
    const VALUE: bool = true;

    type Checked<T: Sealed> = T;

    #[inline(always)]
    fn checked<T: Sealed>(value: T, _: Result<(), Cause>) -> T {
        value
    }
}

impl Bool for False {
    type Extension = Self;
    const VALUE: bool = false;

    type Checked<T: Sealed> = Result<T, Cause>;

    #[inline(always)]
    fn checked<T: Sealed>(value: T, status: Result<(), Cause>) -> Result<T, Cause> {
        status.map(|()| value)
    }
}

functions! {
    trait Logic for True | False;

    fn Not() -> Bool { True => False, False => True, }
    fn And(B: Bool) -> Bool { True => B, False => False, }
    fn Or(B: Bool) -> Bool { True => True, False => B, }

    fn PickNat(Yes: Nat, No: Nat) -> Nat { True => Yes, False => No, }
    fn Pick(Yes: Num, No: Num) -> Num { True => Yes, False => No, }
    fn PickModes(Yes: Modes, No: Modes) -> Modes { True => Yes, False => No, }
    fn PickTree(Yes: Tree, No: Tree) -> Tree { True => Yes, False => No, }
    fn PickTerm(Yes: Term, No: Term) -> Term { True => Yes, False => No, }
    fn PickRadices(Yes: Radices, No: Radices) -> Radices { True => Yes, False => No, }

    /// Refuses for reason `R` if this is true.
    fn Forbid(R: Reason) -> Verdict { True => Refusal<R>, False => Valid, }
    /// Refuses for reason `R` unless this is true.
    fn Require(R: Reason) -> Verdict { True => Valid, False => Refusal<R>, }
    /// The verdict `V` if this is true.
    fn When(V: Verdict) -> Verdict { True => V, False => Valid, }
}
