//! Random calls with run-time leaves, against the same calls without them.

use cute_types::__private::op::{self, Op};
use cute_types::__private::{Output, Route, filled, replay};
use cute_types::{Cause, Operand, Static, shape};
use cute_types_core::internal::Value;
use cute_types_core::{DynLayout, IntTuple, notation};

type Twin = fn() -> Result<Value, Cause>;

/// Runs the call on operands of the mixed types that hold the numbers of `Fixed`.
fn twin<O: Op, A: Operand, B: Operand, C: Operand, Fixed: Static>() -> Result<Value, Cause> {
    let leaf = replay::<O, A, B, C>(Fixed::value())?;
    Ok(value(&Output::<O, A, B, C>::REFLECTION?, &leaf))
}

/// The same leaf, seen from a tuple that has its operand first.
fn in_first_mode(mut route: Route) -> Route {
    let mut outer = Route::ROOT.down(0);
    for _ in 0..=cute_types_core::MAX_DEPTH {
        let turn;
        (turn, route) = route.split();
        outer = outer.down(turn);
    }
    outer
}

fn value(pattern: &Value, leaf: &dyn Fn(Route) -> i64) -> Value {
    match pattern {
        Value::Layout(layout) => Value::Layout(filled(layout, leaf)),
        Value::Tuple(tuple) => {
            let layout = filled(&DynLayout::from_parts(*tuple, *tuple), &|route| {
                leaf(route.split().1)
            });
            Value::Tuple(*layout.shape())
        }
        Value::Sliced(layout, _) => {
            let slice = filled(layout, &|route| leaf(in_first_mode(route)));
            Value::Sliced(slice, leaf(Route::ROOT.down(1)).into())
        }
        // A slice and its offset read as a tiler.
        Value::Tiler(pair) => value(&Value::Sliced(pair.entries().mode(0), 0.into()), leaf),
        Value::Bool(_) => *pattern,
    }
}

/// Run-time leaves are never merged, so two results may split their modes differently.
fn same_offsets(mixed: &DynLayout, fixed: &DynLayout) -> bool {
    mixed.size() == fixed.size()
        && (0..fixed.size()).all(|index| mixed.get(index) == fixed.get(index))
}

fn same_modes(mixed: &IntTuple, fixed: &IntTuple) -> bool {
    mixed.rank() == fixed.rank()
        && (0..fixed.rank()).all(|index| mixed.mode(index).size() == fixed.mode(index).size())
}

#[test]
fn mixed_layouts_equal_their_static_twins() {
    let cases: &[(Twin, &str)] = &include!(concat!(env!("OUT_DIR"), "/mixed.rs"));
    let (mut computed, mut disagreements) = (0, Vec::new());
    for (twin, call) in cases {
        let mixed = &twin();
        let fixed = notation::Tree::parse(call, notation::Dialect::Text)
            .unwrap()
            .root()
            .value();
        let flattens = [
            "coalesce",
            "filter(",
            "complement",
            "inverse",
            "nullspace",
            "flat_",
            "tiled_",
        ]
        .iter()
        .any(|name| call.contains(name));
        let agree = match (mixed, &fixed) {
            (Err(Cause::RunTimeStructure), _) | (Err(_), Err(_)) => true,
            // The twin may have merged away the boundary that a step crosses.
            (
                Err(Cause::UnevenStep { .. } | Cause::Carry { .. } | Cause::NegativeStride { .. }),
                Ok(_),
            ) => true,
            (Ok(Value::Layout(mixed)), Ok(Value::Layout(fixed))) => {
                same_offsets(mixed, fixed)
                    && (flattens
                        || !mixed.shape().is_tuple()
                        || !fixed.shape().is_tuple()
                        || same_modes(mixed.shape(), fixed.shape()))
            }
            (Ok(mixed), Ok(fixed)) => mixed == fixed,
            _ => false,
        };
        computed += usize::from(mixed.is_ok());
        if !agree {
            disagreements.push(format!("{call}\n  mixed: {mixed:?}\n  static: {fixed:?}"));
        }
    }
    assert!(disagreements.is_empty(), "{}", disagreements.join("\n"));
    assert!(
        computed > cases.len() / 3,
        "only {computed} of {} were computed",
        cases.len()
    );
}
