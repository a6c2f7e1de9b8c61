//! Truth values: typenum's bits. Of a run-time number, a predicate means "known to be true".

pub use typenum::{False, True};

use super::algebra::{self, compose::Radices};
use super::modes::Modes;
use super::nat::Nat;
use super::num::Num;
use super::term::Term;
use super::tree::Tree;
use super::verdict::{Reason, Refusal, Valid, Verdict};
use crate::Cause;
use crate::operand::{IntoResult, Operand, sealed::Sealed};

pub trait Bool: Logic + Operand {
    type Aside: super::nat::Branches
        + super::num::Branches
        + super::limits::Branches
        + super::modes::Branches
        + super::literal::Branches
        + super::carving::Branches
        + super::octave::Branches
        + super::op::Branches
        + super::ranked::Branches
        + super::partition::Branches
        + super::swizzling::Branches
        + algebra::binary::Branches
        + algebra::common::Branches
        + algebra::complement::Branches
        + algebra::compose::Branches
        + algebra::construct::Branches
        + algebra::coordinate::Branches
        + algebra::image::Branches
        + algebra::recast::Branches
        + algebra::search::Branches
        + algebra::shape::Branches
        + algebra::tile::Branches;

    const VALUE: bool;

    /// What a computation gives whose operands are static, or are not.
    type Checked<T: Sealed>: IntoResult<T>;

    fn checked<T: Sealed>(value: T, status: Result<(), Cause>) -> Self::Checked<T>;
}

impl Bool for True {
    type Aside = Self;
    const VALUE: bool = true;

    type Checked<T: Sealed> = T;

    #[inline(always)]
    fn checked<T: Sealed>(value: T, _: Result<(), Cause>) -> T {
        value
    }
}

impl Bool for False {
    type Aside = Self;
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
