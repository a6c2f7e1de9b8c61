//! Layouts that give coordinates.

use cute_types_algebra_tests::evaluate;
use cute_types_core::{Axis, Cause, DynLayout, ErrorKind, IntTuple};
use cute_types_oracle::{Dice, Layout, OPERATIONS, Scale, Tree, basis, parse};

const SEEDS: std::ops::Range<u64> = 0..200;

fn calls(name: &str) -> impl Iterator<Item = basis::Call> {
    SEEDS.filter_map(move |seed| basis::Call::new(&mut Dice::from_seed(seed, Scale::Small), name))
}

#[test]
fn every_result_meets_its_post_condition() {
    for name in basis::OPERATIONS {
        let mut answered = 0;
        for call in calls(name) {
            if let Ok(result) = evaluate(&call) {
                answered += 1;
                assert_eq!(call.judge(&result), Ok(()), "{call} = {result}");
                if !name.ends_with("offset") && !name.starts_with("local") {
                    assert_eq!(evaluate(&result).as_ref(), Ok(&result));
                }
            }
        }
        assert!(
            answered > SEEDS.count() / 5,
            "{name} answered only {answered}"
        );
    }
}

#[test]
fn operations_on_offsets_refuse() {
    let on_offsets = |name: &&&str| {
        [
            "_product",
            "inverse",
            "common",
            "cast",
            "jective",
            "cosize",
            "complement",
            "tile_to_shape",
        ]
        .iter()
        .any(|part| name.contains(part))
    };
    for call in OPERATIONS
        .iter()
        .filter(on_offsets)
        .flat_map(|name| calls(name).take(10))
    {
        let kind = evaluate(&call).map_err(|error| error.kind());
        assert_eq!(kind, Err(ErrorKind::Algebra(Cause::BasisStride)), "{call}");
    }
    for call in [
        "zipped_divide((8,8), 4:1@0)",
        "composition(8:1, 4@0)",
        "slice((1@0,_), (4,4))",
        "size((4@0,2))",
        "get((4,4):(1,4), 1@0)",
    ] {
        let kind = evaluate(call).map_err(|error| error.kind());
        assert_eq!(kind, Err(ErrorKind::Algebra(Cause::BasisStride)), "{call}");
    }
}

/// `R(i) = A(B(i))`, where `B(i)` is a coordinate with an entry for each mode of `A`.
#[test]
fn a_right_operand_steps_through_the_modes_of_the_left() {
    let mut answered = 0;
    for seed in 0..1000 {
        let mut dice = Dice::from_seed(seed, Scale::Small);
        let (a, b) = (dice.layout().unswizzled(), dice.layout());
        let modes = a.modes();
        let leaves: Vec<_> = b
            .leaves()
            .into_iter()
            .map(|leaf| (leaf, dice.below(modes.len())))
            .collect();
        let shape = Tree::flat(b.shape.leaves());
        let strides: Vec<_> = leaves
            .iter()
            .map(|((_, scale), axis)| format!("{scale}@{axis}"))
            .collect();
        let call = format!("composition({a}, {shape}:({}))", strides.join(","));
        let Ok(result) = evaluate(&call) else {
            continue;
        };
        answered += 1;
        let mut expected = vec![0; b.size() as usize];
        for (index, mode) in modes.iter().enumerate() {
            let scales = leaves
                .iter()
                .map(|((_, scale), axis)| if *axis == index { *scale } else { 0 });
            let entries = mode.after(&Layout::new(shape.clone(), Tree::flat(scales)));
            expected
                .iter_mut()
                .zip(entries)
                .for_each(|(sum, offset)| *sum += offset);
        }
        assert_eq!(
            parse(&result).layout().offsets(),
            expected,
            "{call} = {result}"
        );
    }
    assert!(answered > 250, "only {answered}");
}

#[test]
fn methods_that_give_an_offset_refuse() {
    let identity = DynLayout::identity(&"(8,(2,3))".parse().unwrap()).unwrap();
    let (at, row): (IntTuple, IntTuple) = ("(5,3)".parse().unwrap(), "(_,3)".parse().unwrap());
    assert_eq!(identity.coordinate(&at).unwrap().to_string(), "(5,(1,1))");
    assert_eq!(
        identity.slice_and_coordinate(&row).unwrap().1.to_string(),
        "(0,(1,1))"
    );
    assert_eq!(identity.stride().axis(2), Axis::new(&[1, 1]).unwrap());
    assert_eq!(identity.get(3), None);
    assert!(identity.crd2idx(&at).is_err());
    assert!(identity.slice_and_offset(&row).is_err());
    assert!(identity.cosize().is_err());
}

#[test]
fn every_leaf_within_the_limits_has_an_axis() {
    let shape = format!("({}(((((((1))))))))", "1,".repeat(31));
    let identity = evaluate(format!("make_identity_layout({shape})")).unwrap();
    assert!(
        identity.ends_with(",1@30,(((((((1@0@0@0@0@0@0@0@31))))))))"),
        "{identity}"
    );
    assert_eq!(
        evaluate(format!("crd2idx(0, {identity})")),
        Ok(shape.replace('1', "0"))
    );
    assert!(evaluate("(2,2):(1@31,1@1@0)").is_err());
}

#[test]
fn a_stride_takes_no_more_room_than_an_integer() {
    assert_eq!(size_of::<IntTuple>(), 16 * cute_types_core::MAX_LEAVES + 8);
}
