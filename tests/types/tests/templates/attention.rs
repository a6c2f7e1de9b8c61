//! The traits of the attention example are those of C++ CuTe.

#[path = "../../../../cute-types/examples/attention_traits/ampere.rs"]
mod ampere;
#[path = "../../../../cute-types/examples/attention_traits/hopper.rs"]
mod hopper;

use cute_types::prelude::*;
use cute_types_vectors::{Case, Outcome, read};

use {ampere::flash2, hopper::flash3};

macro_rules! layouts {
    ($($($configuration:ident)?,)*) => {[$({
        use {flash2 $(::$configuration)? as two, flash3 $(::$configuration)? as three};
        [
            two::SmemQ::VALUE,
            two::SmemKv::VALUE,
            two::SmemVt::VALUE,
            <two::Mma as IsTiledMma>::LayoutTv::<role::A>::VALUE,
            <two::Load as IsTiledCopy>::ReferenceTv::VALUE,
            <two::ReadV as IsTiledCopy>::ReferenceTv::VALUE,
            three::SmemQ::VALUE,
            three::SmemK::VALUE,
            three::SmemVt::VALUE,
            <three::MmaPv as IsTiledMma>::LayoutTv::<role::A>::VALUE,
            three::Scores::VALUE,
            three::Output::VALUE,
        ]
    }),*]};
}

#[test]
fn each_layout_is_the_one_that_cpp_prints() {
    let (ours, theirs) = (
        layouts!(, d96, d128, d192, d256,).concat(),
        read::<Case>("attention"),
    );
    assert_eq!(ours.len(), theirs.len());
    for (layout, case) in ours.iter().zip(theirs) {
        let is_same = |text: &String| text.parse() == Ok(*layout);
        assert!(
            matches!(&case.outcome, Outcome::Expect(text) if is_same(text)),
            "{} is {layout}",
            case.expr
        );
    }
}

#[test]
fn a_thread_finds_its_rows() {
    let head = flash2::d96::Head::new((1000, 96), (2048, 1)).unwrap();
    // Four threads load a row of 32, so thread 37 has the second vector of row 9.
    let offsets = flash2::d96::first_offsets(head, 3, 37).unwrap();
    assert_eq!(
        (offsets[0], offsets[2]),
        ((3 * 128 + 9) * 2048 + 8, 9 * 2048 + 8)
    );
}
