//! Random calls of every operation, from small operands to those at the limits.

mod shared;

use cute_types::__private::op;
use cute_types::shape;
use shared::{Case, assert_engines_agree};

static CASES: &[Case] = &include!(concat!(env!("OUT_DIR"), "/random.rs"));

#[test]
fn types_give_what_values_do() {
    assert_engines_agree(CASES, 1);
}
