//! Each operation's post-condition, printing, and the edges of 64 bits.

use cute_types_algebra_tests::evaluate;
use cute_types_core::internal::Operation;
use cute_types_core::{DynLayout, IntTuple, Tiler};
use cute_types_oracle::{Dice, OPERATIONS, Scale, Term, basis, judge, parse};
use proptest::{prop_assert, prop_assert_eq};

use crate::for_all;

/// These have a result for every layout.
const TOTAL: &[&str] = &[
    "size",
    "cosize",
    "rank",
    "depth",
    "shape",
    "stride",
    "row_major",
    "flatten",
    "coalesce",
    "filter",
    "filter_zeros",
    "reverse",
    "product_each",
    "coshape",
    "make_layout_like",
    "make_fragment_like",
    "max_common_vector",
    "max_common_layout",
    "nullspace",
    "ceil_div",
    "congruent",
    "weakly_congruent",
    "compatible",
    "evenly_divides",
    "is_injective",
    "is_bijective",
];

#[test]
fn every_operation_has_a_generator() {
    for operation in Operation::ALL {
        let name = operation.name();
        assert!(
            OPERATIONS.contains(&name) || basis::OPERATIONS.contains(&name),
            "{operation:?}"
        );
    }
}

#[test]
fn every_result_meets_its_post_condition() {
    for name in OPERATIONS {
        let (mut answered, mut asked) = (0, 0);
        for_all(
            Scale::Small,
            300,
            |dice| dice.call(name),
            |call| {
                asked += 1;
                match evaluate(call) {
                    Ok(result) => {
                        answered += 1;
                        prop_assert_eq!(judge(call, &parse(&result)), Ok(()), "{}", result);
                    }
                    Err(error) => prop_assert!(!TOTAL.contains(name), "{error}"),
                }
                Ok(())
            },
        );
        assert!(
            answered * 4 > asked,
            "{name} answered only {answered} of {asked}"
        );
    }
}

/// The result of `term` step by step, with each step judged and each operand read from its printed form.
fn judged_value(term: &Term) -> Result<Option<Term>, String> {
    let Term::Call(name, operands) = term else {
        return Ok(Some(term.clone()));
    };
    let operands = operands.iter().map(judged_value);
    let Some(operands) = operands.collect::<Result<Option<Vec<_>>, _>>()? else {
        return Ok(None);
    };
    let call = Term::call(name, &operands);
    let Ok(result) = evaluate(&call).map(|result| parse(&result)) else {
        return Ok(None);
    };
    judge(&call, &result).map_err(|law| format!("{call} = {result}: {law}"))?;
    Ok(Some(result))
}

#[test]
fn nested_calls_give_what_their_steps_do() {
    let value = |call: &Term| evaluate(call).ok().map(|result| parse(&result));
    let is_call = |term: &Term| matches!(term, Term::Call(..));
    for name in OPERATIONS {
        let mut answered = 0;
        for seed in 0..40 * crate::rounds() {
            let depth = 2 + seed as usize % 2;
            let call = Dice::from_seed(seed.into(), Scale::Small).nested(name, depth, &value);
            let stepwise = judged_value(&call).unwrap_or_else(|fault| panic!("{call}\n{fault}"));
            assert_eq!(value(&call), stepwise, "{call}");
            let nests = matches!(&call, Term::Call(_, operands) if operands.iter().any(is_call));
            answered += usize::from(nests && stepwise.is_some());
        }
        assert!(
            answered >= 8,
            "{name} answered only {answered} nested calls"
        );
    }
}

#[test]
fn layouts_and_tuples_read_back_as_printed() {
    for_all(
        Scale::Large,
        500,
        |dice| dice.layout(),
        |expected| {
            let layout: DynLayout = expected.to_string().parse()?;
            prop_assert_eq!(layout.to_string(), expected.to_string());
            prop_assert_eq!(format!("{layout:?}").parse::<DynLayout>()?, layout);
            prop_assert_eq!(
                &layout.stride().to_string().parse::<IntTuple>()?,
                layout.stride()
            );
            Ok(())
        },
    );
}

#[test]
fn tilers_read_back_as_printed() {
    let make = |dice: &mut Dice| {
        let shape = dice.layout().shape;
        dice.tiler(&shape, 32)
    };
    for_all(Scale::Small, 500, make, |expected| {
        let tiler: Tiler = expected.to_string().parse()?;
        prop_assert_eq!(tiler.to_string(), expected.to_string());
        Ok(())
    });
}

/// Overflow checks are on in tests, so arithmetic that would wrap panics here.
#[test]
fn extreme_operands_give_a_valid_result_or_a_refusal() {
    for name in OPERATIONS {
        for_all(
            Scale::Extreme,
            100,
            |dice| dice.call(name),
            |call| {
                if let Ok(result) = evaluate(call) {
                    if matches!(parse(&result), Term::Layout(_)) {
                        prop_assert_eq!(evaluate(&result)?, result);
                    }
                }
                Ok(())
            },
        );
    }
}

#[test]
fn offsets_of_huge_layouts_are_exact() {
    for_all(
        Scale::Extreme,
        1000,
        |dice| dice.layout(),
        |expected| {
            if let Ok(layout) = expected.to_string().parse::<DynLayout>() {
                let size = layout.size();
                prop_assert_eq!(i128::from(size), expected.size());
                for index in [0, size / 3, size / 2, size - 1] {
                    let exact = expected.function()(index.into());
                    prop_assert_eq!(layout.get(index).map(i128::from), Some(exact));
                }
                prop_assert_eq!([layout.get(-1), layout.get(size)], [None; 2]);
            }
            Ok(())
        },
    );
}

#[test]
fn huge_compositions_are_exact_where_sampled() {
    let make = |dice: &mut Dice| {
        let operands = [dice.layout(), dice.layout().unswizzled()];
        Term::call("composition", &operands.map(Term::Layout))
    };
    for scale in [Scale::Large, Scale::Extreme] {
        for_all(scale, 500, make, |call| {
            if let (Term::Call(_, operands), Ok(result)) = (call, evaluate(call)) {
                let [a, b, result] =
                    [&operands[0], &operands[1], &parse(&result)].map(Term::layout);
                for index in (1..=16).map(|step| (b.size() - 1) * step / 16) {
                    prop_assert_eq!(result.function()(index), a.function()(b.function()(index)));
                }
            }
            Ok(())
        });
    }
}
