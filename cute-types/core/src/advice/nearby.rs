//! The numbers worth trying in place of one that fails.

use crate::arithmetic::{max, min};

/// How many values [`nearby`] offers for a number.
pub(super) const CHOICES: usize = 9;

/// The greatest divisor that is looked for, which bounds the time in const evaluation.
const GREATEST_DIVISOR: i64 = 128;

/// A value near `number`. The first choices divide `unit` or are multiples of it.
pub(super) const fn nearby(number: i64, unit: i64, choice: usize) -> i64 {
    if number < 0 && choice == 0 {
        return number.saturating_abs();
    }
    let number = max(number.saturating_abs(), 1);
    match choice {
        0 | 1 => {
            let (below, above) = neighbours(number, unit);
            let below_is_nearer = number - below <= above - number && below > 1;
            if below_is_nearer == (choice == 0) {
                below
            } else {
                above
            }
        }
        2 => 1 << number.ilog2(),
        3 => (1_i64 << number.ilog2()).saturating_mul(2),
        4 => unit,
        5 => number / 2,
        6 => number - 1,
        7 => number.saturating_add(1),
        _ => 2,
    }
}

/// The nearest divisors or multiples of `unit` up to `number`, and above it.
const fn neighbours(number: i64, unit: i64) -> (i64, i64) {
    if number >= unit {
        let below = number - number % unit;
        return (below, below.saturating_add(unit));
    }
    let (mut below, mut above) = (1, unit);
    each!(small in 2, min(unit.isqrt(), GREATEST_DIVISOR) + 1 => {
        each!(side in 0, 2 * (unit % small == 0) as usize => {
            let divisor = if side == 0 { small } else { unit / small };
            if divisor <= number {
                below = max(below, divisor);
            } else {
                above = min(above, divisor);
            }
        });
    });
    (below, above)
}
