//! What the macros wrap a type in, so that naming it runs a check.

use cute_types_core::text;

use crate::Static;
use crate::engine::algebra::op::WellFormed;
use crate::engine::bridge::call::check;
use crate::operand::Operand;
use crate::reflection::{accept, reflect};

/// `T`, once the compiler has evaluated `CHECK`. A check that panics is the only error, since nothing
/// is known of a type whose const failed.
pub type Gated<const CHECK: bool, T> = <Gate<CHECK> as Opens>::To<T>;

pub struct Gate<const CHECK: bool>;

pub trait Opens {
    type To<T>;
}

impl Opens for Gate<true> {
    type To<T> = T;
}

/// `Yes` if the condition holds, and otherwise `No`.
pub type Chosen<const CONDITION: bool, Yes, No> = <Gate<CONDITION> as Chooses>::Between<Yes, No>;

pub trait Chooses {
    type Between<Yes, No>;
}

impl Chooses for Gate<true> {
    type Between<Yes, No> = Yes;
}

impl Chooses for Gate<false> {
    type Between<Yes, No> = No;
}

/// [`Static::value`], for consts.
#[inline(always)]
#[allow(unsafe_code, reason = "a const cannot call `Static::value`")]
pub const fn constant<T: Static>() -> T {
    const { assert!(size_of::<T>() == 0) };
    const { check::<WellFormed, T, (), ()>() };
    // SAFETY: `T` has no bytes, and `Static::value` shows that it has a value.
    unsafe { core::mem::zeroed() }
}

/// Compares the printed forms, which differ whenever the types do.
#[track_caller]
pub const fn assert_equal<Left: Operand, Right: Operand>() {
    let (left, right) = (reflect::<Left>(), reflect::<Right>());
    let (left_text, right_text) = (text![&left], text![&right]);
    let (mut mine, mut theirs) = (
        left_text.as_str().as_bytes(),
        right_text.as_str().as_bytes(),
    );
    while let ([first, rest @ ..], [other, others @ ..]) = (mine, theirs) {
        if *first != *other {
            break;
        }
        (mine, theirs) = (rest, others);
    }
    if !mine.is_empty() || !theirs.is_empty() {
        accept::<()>(Err(left.mismatch(&right)));
    }
}
