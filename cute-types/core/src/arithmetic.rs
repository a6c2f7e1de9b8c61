//! Checked 64-bit arithmetic. `i64::MIN` counts as overflow, so that negation is always safe.

use crate::Cause;

const fn checked(value: Option<i64>) -> Result<i64, Cause> {
    match value {
        Some(value) if value != i64::MIN => Ok(value),
        _ => Err(Cause::Overflow),
    }
}

pub(crate) const fn add(a: i64, b: i64) -> Result<i64, Cause> {
    checked(a.checked_add(b))
}

pub(crate) const fn mul(a: i64, b: i64) -> Result<i64, Cause> {
    checked(a.checked_mul(b))
}

/// Rounds away from zero. `divisor` is positive.
pub(crate) const fn ceil_div(dividend: i64, divisor: i64) -> i64 {
    dividend / divisor + (dividend % divisor).signum()
}

pub(crate) const fn min(a: i64, b: i64) -> i64 {
    if a < b { a } else { b }
}

pub(crate) const fn max(a: i64, b: i64) -> i64 {
    if a > b { a } else { b }
}

/// For numbers that are not negative.
pub(crate) const fn gcd(mut a: i64, mut b: i64) -> i64 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}
