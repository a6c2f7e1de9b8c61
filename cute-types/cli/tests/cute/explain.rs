use cute_types_vectors::{Case, Outcome, read};
use serde_json::Value;

use crate::run::{answer, assert_says, cute, evaluated, items, json, text};

/// Every step, each before those within it.
fn flattened(parent: &Value) -> Vec<&Value> {
    let with_inner = |step| [vec![step], flattened(step)].concat();
    items(&parent["steps"])
        .iter()
        .flat_map(with_inner)
        .collect()
}

/// The call that a step such as `mode 0: logical_divide(8:6, 4)` stands for.
fn call(step: &str) -> Option<&str> {
    let call = step.rsplit(": ").next()?;
    let (name, _) = call.split_once('(')?;
    (!name.contains(' ')).then_some(call)
}

/// A process for each of the vectors would take too long.
const SAMPLED: usize = 5;

#[test]
fn the_steps_are_true_and_end_where_eval_does() {
    let files = ["algebra", "soundness", "descriptors"].into_iter();
    let sample = files.flat_map(read::<Case>).step_by(SAMPLED);
    for Case { expr, outcome } in sample.chain(read("pitfalls")) {
        let explanation = json(&["explain", &expr]);
        let steps = flattened(&explanation);
        for step in &steps {
            if let (Some(call), Some(result)) = (call(text(&step["step"])), step.get("result")) {
                assert_eq!(evaluated(call), text(result), "{expr}");
            }
        }
        let failures = steps.iter().filter(|step| step.get("fails").is_some());
        let is_refused = explanation.get("error").is_some();
        let expected = usize::from(is_refused && !steps.is_empty());
        assert_eq!(failures.count(), expected, "{expr}");
        match outcome {
            Outcome::Expect(result) => assert_eq!(explanation["result"], result, "{expr}"),
            Outcome::Error(_) => assert!(is_refused, "{expr}"),
            Outcome::Not(wrong) => assert_ne!(explanation["result"], wrong, "{expr}"),
        }
    }
}

#[test]
fn a_by_mode_tiler_is_explained_by_mode() {
    let steps = answer(&["explain", "zipped_divide((8,6):(6,1), [4,2:3])"]);
    assert_says(&steps, "mode 0: logical_divide(8:6, 4)");
    assert_says(&steps, "mode 1: logical_divide(6:1, 2:3)");
    assert_says(&steps, "complement(2:3, 6) = 3:1");
}

#[test]
fn a_refusal_names_the_step_that_fails() {
    for (expression, step) in [
        ("(4,6,8):(2,3,5) o 3:3", "leaf 3:3"),
        ("(6,2):(1,7) o (3,2):(2,3)", "they reach (7,_)"),
        ("logical_divide(24:1, (2,2):(1,3))", "where the tiles begin"),
        ("tile_to_shape((8,16), (128,8))", "blocks of (8,16)"),
        ("size(shape_div(6,4))", "shape_div(6, 4)"),
        ("gmma_desc((8,16), i4, K)", "elements of K-major i4"),
        ("gmma_desc(Sw<3,4,3> o (8,16):(64,1), f16, K)", "swizzle"),
        ("gmma_desc((8,16):(1,8), f16, K)", "the stride along K"),
        ("gmma_desc((8,32):(32,1), f16, K)", "the extents"),
        ("gmma_desc(((4,2),16):((8,64),1), f16, K)", "into groups"),
        ("gmma_desc((8,16):(16,1), f16, K)", "match"),
        ("gmma_desc((8,(8,2)):(8,(1,131072)), f16, K)", "encode"),
        ("gmma_descs((8,(8,2),2):(8,(1,64),4), f16, K, 8)", "stage"),
    ] {
        let explanation = json(&["explain", expression]);
        let steps = flattened(&explanation);
        let failing = steps.iter().find(|step| step.get("fails").is_some());
        assert_says(text(&failing.expect(expression)["step"]), step);
        assert_eq!(
            cute(&["explain", expression]).err,
            cute(&["eval", expression]).err
        );
    }
}
