//! The value engine, against the reference vectors and against brute force.

mod basis;
mod properties;
mod refusals;
mod sweep;
mod vectors;

use std::cell::RefCell;

use cute_types_oracle::{Dice, Scale};
use proptest::prelude::{TestCaseError, any};
use proptest::test_runner::{Config, RngAlgorithm, TestError, TestRng, TestRunner};

/// `ALGEBRA_ROUNDS` multiplies the number of cases.
fn rounds() -> u32 {
    std::env::var("ALGEBRA_ROUNDS").map_or(1, |text| text.parse().expect("a count"))
}

/// Runs `property` on what `make` makes of `cases` seeded tapes, and shrinks one on which it fails.
fn for_all<T: ToString>(
    scale: Scale,
    cases: u32,
    make: impl Fn(&mut Dice) -> T,
    property: impl FnMut(&T) -> Result<(), TestCaseError>,
) {
    let config = Config {
        failure_persistence: None,
        ..Config::with_cases(cases * rounds())
    };
    let mut runner =
        TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::XorShift));
    let tapes =
        proptest::collection::vec(any::<u32>(), if scale == Scale::Small { 96 } else { 400 });
    let (make, property) = (
        |tape| make(&mut Dice::from_tape(tape, scale)),
        RefCell::new(property),
    );
    match runner.run(&tapes, |tape| property.borrow_mut()(&make(tape))) {
        Ok(()) => {}
        Err(TestError::Fail(reason, tape)) => panic!("{}\n{reason}", make(tape).to_string()),
        Err(aborted) => panic!("{aborted}"),
    }
}
