//! Truth values: typenum's bits. Of a run-time number, a predicate means "known to be true".

pub use typenum::{False, True};

use super::nat::Nat;
use super::num::Num;
use super::verdict::{Reason, Refusal, Valid, Verdict};
use crate::Cause;
use crate::engine::algebra::{self, compose::Radices};
use crate::engine::terms::modes::Modes;
use crate::engine::terms::term::Term;
use crate::engine::terms::tree::Tree;
use crate::operand::{IntoResult, Operand, sealed::Sealed};

pub trait Bool: Logic + Operand {
    type Extension: super::nat::Branches
        + super::num::Branches
        + crate::engine::terms::limits::Branches
        + crate::engine::terms::modes::Branches
        + super::decimal::Branches
        + crate::engine::algebra::parts::Branches
        + super::log2::Branches
        + crate::engine::algebra::op::Branches
        + crate::engine::terms::ranked::Branches
        + crate::engine::algebra::partition::Branches
        + crate::engine::terms::swizzling::Branches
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
