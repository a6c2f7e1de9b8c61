//! Random calls with run-time leaves, against the same calls without them.
//!
//! A mixed result must have the offsets of its static twin, or else meet the operation's post-condition.
//! A mixed call may be refused where its twin is not only for a reason that the manual gives.

use cute_types::__private::op::{self, Op};
use cute_types::__private::{Output, Route, filled, replay};
use cute_types::{Cause, DynLayout, IntTuple, Operand, Static, shape};
use cute_types_core::internal::{Operation, Value};
use cute_types_core::notation;
use cute_types_oracle::{Layout, Term, judge, parse};

type Twin = fn() -> Result<String, Cause>;

/// Runs the call on operands of the mixed types that hold the numbers of `Fixed`, and prints the result.
fn twin<O: Op, A: Operand, B: Operand, C: Operand, Fixed: Static>() -> Result<String, Cause> {
    let leaf = replay::<O, A, B, C>(Fixed::value())?;
    Ok(printed(&Output::<O, A, B, C>::REFLECTION?, &leaf))
}

/// The same leaf, seen from a tuple that has its operand at `index`.
fn in_mode(index: usize, mut route: Route) -> Route {
    let mut outer = Route::ROOT.down(index);
    for _ in 0..=cute_types_core::MAX_DEPTH {
        let turn;
        (turn, route) = route.split();
        outer = outer.down(turn);
    }
    outer
}

fn printed(pattern: &Value, leaf: &dyn Fn(Route) -> i64) -> String {
    let number = |index: usize| Value::int(index as i64);
    let mode = |index| Operation::Get.attempt(&[*pattern, number(index)]).ok();
    match pattern {
        Value::Layout(layout) => filled(layout, leaf).to_string(),
        Value::Tuple(tuple) if !tuple.is_tuple() && !tuple.is_free(0) => {
            IntTuple::basis(leaf(Route::ROOT), tuple.axis(0)).to_string()
        }
        Value::Tuple(tuple) if !tuple.is_tuple() => tuple.to_string(),
        Value::Bool(answer) => answer.to_string(),
        _ => {
            let modes = (0..).map_while(mode).enumerate();
            let modes: Vec<_> = modes
                .map(|(index, mode)| printed(&mode, &|route| leaf(in_mode(index, route))))
                .collect();
            format!("({})", modes.join(","))
        }
    }
}

/// Run-time leaves are never merged, so two results may split their modes differently.
fn same_offsets(call: &str, mixed: &Term, fixed: &Term) -> bool {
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
    let sizes = |layout: &Layout| layout.modes().iter().map(Layout::size).collect::<Vec<_>>();
    match (mixed, fixed) {
        (Term::Layout(mixed), Term::Layout(fixed)) => {
            let is_bare = mixed.shape.depth() == 0 || fixed.shape.depth() == 0;
            mixed.offsets() == fixed.offsets()
                && (flattens || is_bare || sizes(mixed) == sizes(fixed))
        }
        (Term::Tree(mixed), Term::Tree(fixed)) if flattens => mixed.size() == fixed.size(),
        _ => mixed == fixed,
    }
}

/// What a layout gives at each index, as the path to each integer that is not 0 and then that integer.
fn coordinates(layout: &str) -> Vec<Vec<Vec<i64>>> {
    fn entries(tuple: &IntTuple, path: &[i64]) -> Vec<Vec<i64>> {
        let inside = |mode| entries(&tuple.mode(mode), &[path, &[mode as i64]].concat());
        match tuple.leaf(0) {
            _ if tuple.is_tuple() => (0..tuple.rank()).flat_map(inside).collect(),
            0 => Vec::new(),
            integer => vec![[path, &[integer]].concat()],
        }
    }
    let layout: DynLayout = layout.parse().unwrap();
    let images = (0..layout.size()).map(|index| layout.coordinate(&index.into()).unwrap());
    images.map(|image| entries(&image, &[])).collect()
}

/// Run-time strides come last in a compact layout, whatever their values.
fn is_compact_like(a: &Layout, result: &Layout) -> bool {
    let strides = result.leaves().into_iter();
    let distinct: i128 = strides
        .filter(|(_, stride)| *stride != 0)
        .map(|(extent, _)| extent)
        .product();
    result.shape.leaves() == a.shape.leaves() && result.image().into_iter().eq(0..distinct)
}

fn is_right(call: &str, result: &Term) -> bool {
    match parse(call) {
        Term::Call(name, operands) if name.ends_with("_like") => {
            is_compact_like(&operands[0].layout(), &result.layout())
        }
        call => judge(&call, result).is_ok(),
    }
}

/// Whether a `?` among the `hidden` strides of the call's layout steps inside a wider element.
fn hides_a_stride_within_a_vector(call: &str, hidden: &str) -> bool {
    let Term::Call(name, operands) = parse(call) else {
        return false;
    };
    let number = |index: usize| operands[index].tree().size();
    let steps_over = |stride: i128| match &*name {
        "upcast" => stride % number(1) == 0,
        "recast_layout" => stride * number(1) % number(2) == 0,
        _ => true,
    };
    // A shape's strides are products of its extents, and so run-time numbers once one of those is.
    let Term::Tree(_) = &operands[0] else {
        let strides = hidden.split_once(':').map_or("", |(_, strides)| strides);
        let strides = strides.split(',').zip(operands[0].layout().stride.leaves());
        return strides
            .into_iter()
            .any(|(written, stride)| written.contains('?') && !steps_over(stride));
    };
    hidden.contains('?')
        && !operands[0]
            .layout()
            .stride
            .leaves()
            .into_iter()
            .all(steps_over)
}

fn may_be_refused(call: &str, hidden: &str, cause: Cause) -> bool {
    match cause {
        Cause::RunTimeStructure => true,
        // The twin may have merged away the boundary that a step crosses.
        Cause::UnevenStep { .. }
        | Cause::TwoAxes { .. }
        | Cause::Carry { .. }
        | Cause::NegativeStride { .. } => true,
        Cause::Misaligned { .. } | Cause::PartialVector { .. } => {
            hides_a_stride_within_a_vector(call, hidden)
        }
        _ => false,
    }
}

#[test]
fn mixed_layouts_equal_their_static_twins() {
    let cases: &[(Twin, &str, &str)] = &include!(concat!(env!("OUT_DIR"), "/mixed.rs"));
    let (mut computed, mut disagreements) = (0, Vec::new());
    for (twin, call, hidden) in cases {
        let mixed = twin();
        let fixed = notation::evaluate(call).map(|result| result.to_string());
        let agree = match (&mixed, &fixed) {
            (Err(_), Err(_)) => true,
            (Err(cause), Ok(_)) => may_be_refused(call, hidden, *cause),
            (Ok(mixed), Ok(fixed)) if call.contains('@') || fixed.contains('@') => {
                mixed == fixed || fixed.contains(':') && coordinates(mixed) == coordinates(fixed)
            }
            (Ok(mixed), Ok(fixed)) if same_offsets(call, &parse(mixed), &parse(fixed)) => true,
            (Ok(mixed), _) => !call.contains('@') && is_right(call, &parse(mixed)),
        };
        computed += usize::from(mixed.is_ok());
        if !agree {
            disagreements.push(format!(
                "{call}\n  as {hidden}: {mixed:?}\n  static: {fixed:?}"
            ));
        }
    }
    assert!(disagreements.is_empty(), "{}", disagreements.join("\n"));
    assert!(
        computed > cases.len() / 3,
        "only {computed} of {} were computed",
        cases.len()
    );
}
