//! Every step of the algebra's reference vectors, in the type engine and in the macros.

mod shared;

use cute_types::__private::op;
use cute_types::shape;
use shared::{Case, assert_engines_agree};

static CASES: &[Case] = &include!(concat!(env!("OUT_DIR"), "/vectors.rs"));

#[test]
fn types_give_what_values_do() {
    assert_engines_agree(CASES, 0);
}
