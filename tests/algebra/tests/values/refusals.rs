//! What a refusal says.

use cute_types_algebra_tests::evaluate;
use cute_types_core::{Cause, DynLayout, Error, ErrorKind, IntTuple, Tiler};
use cute_types_oracle::{OPERATIONS, Scale, Term, judge, parse};
use proptest::{prop_assert, prop_assert_eq};

use crate::for_all;

#[test]
fn a_refusal_has_its_operands_a_cause_and_a_fix_that_works() {
    let (mut refused, mut mended) = (0, 0);
    for name in OPERATIONS {
        for_all(
            Scale::Small,
            150,
            |dice| dice.call(name),
            |call| {
                let (Term::Call(_, operands), Err(error)) = (call, evaluate(call)) else {
                    return Ok(());
                };
                let lines: Vec<_> = error.message().lines().collect();
                prop_assert!(
                    operands
                        .iter()
                        .all(|operand| lines[0].contains(&operand.to_string())),
                    "{error}"
                );
                prop_assert!(lines.len() > 1 && !lines[1].starts_with("help"), "{error}");
                // No change of a number gives an operand other modes.
                let lacks_modes = [
                    "zip",
                    "round_up",
                    "dice",
                    "remove",
                    "slice",
                    "local_tile",
                    "local_partition",
                ]
                .contains(name)
                    && matches!(
                        error.kind(),
                        ErrorKind::Algebra(Cause::NotCongruent | Cause::Empty)
                    );
                refused += usize::from(error.fix().is_some() || !lacks_modes);
                if let Some(fix) = error.fix() {
                    mended += 1;
                    prop_assert_eq!(
                        judge(&parse(fix), &parse(&evaluate(fix)?)),
                        Ok(()),
                        "{}",
                        error
                    );
                }
                Ok(())
            },
        );
    }
    assert!(
        mended * 100 >= refused * 99,
        "{mended} of {refused} have a fix"
    );
}

#[test]
fn a_fix_changes_only_what_is_at_fault() {
    for (call, fix) in [
        (
            "zipped_divide(((64,3),(8,4)):((1,512),(64,2048)), (96,12))",
            "(64,8))",
        ),
        (
            "logical_divide(((8,4),16):((1,16),64), [[6,2,2],4])",
            "[[6,2],4])",
        ),
        ("composition((8,4):(1,10), 4:-2)", "4:2)"),
        ("tile_to_shape((8,64):(64,1), (100,100))", "(104,128))"),
        ("crd2idx((-1,9), (4,8):(1,4))", "(0,7), (4,8):(1,4))"),
        ("upcast((12,4):(1,12), 8)", "(12,4):(1,12), 4)"),
    ] {
        let error = evaluate(call).unwrap_err();
        assert!(
            error.fix().is_some_and(|found| found.ends_with(fix)),
            "{error}"
        );
    }
}

#[test]
fn limits_are_refused_by_name() {
    let wide = |leaves: usize| format!("({})", vec!["2"; leaves].join(","));
    let deep = |levels: usize| format!("{}4{}", "(".repeat(levels), ")".repeat(levels));
    for (inside, past, cause) in [
        (
            format!("append({}, 2)", wide(31)),
            format!("append({}, 2)", wide(32)),
            Cause::TooManyLeaves,
        ),
        (
            format!("group({}, 0, 1)", deep(7)),
            format!("group({}, 0, 1)", deep(8)),
            Cause::TooDeep,
        ),
        // Only the result counts: a flat one is a level shallower than the logical one behind it.
        (
            format!("flat_product(2:1, (2,{0}):(1,{0}))", deep(7)),
            format!("logical_product(2:1, (2,{0}):(1,{0}))", deep(7)),
            Cause::TooDeep,
        ),
        (
            format!("flat_divide(64:1, (4,{0}):(1,{0}))", deep(7)),
            format!("tiled_divide(64:1, (4,{0}):(1,{0}))", deep(7)),
            Cause::TooDeep,
        ),
        (
            format!("cosize(2:{})", i64::MAX - 1),
            format!("cosize(2:{})", i64::MAX),
            Cause::Overflow,
        ),
        (
            format!("composition(2:{0}, 2:{0})", 1_i64 << 31),
            format!("composition(2:{0}, 2:{0})", 1_i64 << 32),
            Cause::Overflow,
        ),
    ] {
        assert!(evaluate(&inside).is_ok(), "{inside}");
        assert_eq!(
            evaluate(&past).map_err(|error| error.kind()),
            Err(ErrorKind::Algebra(cause))
        );
    }
}

const fn expect<T: Copy, E: Copy>(result: Result<T, E>) -> T {
    match result {
        Ok(value) => value,
        Err(_) => panic!("the operand is valid"),
    }
}

/// The compiler denies a long const evaluation, so a search for a fix must give up before that.
#[test]
fn the_costliest_refusals_fit_in_a_const() {
    const fn spaced<const LEAVES: usize>(extent: i64, ratio: i64) -> DynLayout {
        let mut strides = [1; LEAVES];
        cute_types_core::each!(i in 1, LEAVES => { strides[i] = strides[i - 1] * ratio + 1; });
        expect(DynLayout::flat(&[extent; LEAVES], &strides))
    }
    const A: DynLayout = spaced::<24>(3, 3);
    const WIDE: Result<DynLayout, Error> =
        A.composition(&expect(Tiler::layout(&spaced::<30>(2, 2))));
    const NARROW: Result<DynLayout, Error> =
        A.logical_divide(&expect(Tiler::shape(&IntTuple::int(256))));
    const OVERLAPPING: Result<DynLayout, Error> =
        spaced::<16>(3, 2).blocked_product(&spaced::<16>(2, 1));
    const SEARCHED: Result<bool, Error> = spaced::<30>(3, 3).is_injective();
    assert!([WIDE, NARROW, OVERLAPPING].iter().all(Result::is_err));
    assert_eq!(SEARCHED, Ok(true));
}
