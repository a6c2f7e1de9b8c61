//! Every reference vector of the algebra.

use cute_types_algebra_tests::evaluate;
use cute_types_oracle::{Term, judge, parse};
use cute_types_vectors::{Case, Outcome, read};

/// For each kind of cause in the vectors, words that our message must have.
const WORDING: &[(&str, &[&str])] = &[
    ("no layout equals", &["no layout"]),
    (
        "divides the other",
        &["neither of 6 and 4 divides the other"],
    ),
    ("not congruent", &["not congruent", "mode 1 is (2,2)"]),
    (
        "unevenly",
        &[
            "stepping by 3",
            "extent 4",
            "0, 6, 7, 8, 9, 15 are no layout",
        ],
    ),
    (
        "carries out",
        &["add up to 7", "extent 6", "has offset 8", "gives 7"],
    ),
    (
        "in the middle",
        &["mode 0", "96 ends in the middle of a mode of extent 64"],
    ),
    ("fill a vector", &["length 2", "vectors of 4"]),
    ("narrowest", &["mode 1", "8 is less than the block's 16"]),
    ("fewer than", &["mode 0", "4 is less than the block's 8"]),
    ("not injective", &["not injective"]),
];

fn holds(file: &str) {
    for Case { expr, outcome } in read(file) {
        match (outcome, evaluate(&expr)) {
            (Outcome::Expect(expected), result) => assert_eq!(result, Ok(expected), "{expr}"),
            (Outcome::Error(_), Ok(result)) => panic!("{expr} must be refused, and gives {result}"),
            (Outcome::Error(_), Err(error)) if expr.contains("_desc(") => {
                assert!(error.message().contains("(8 elements) apart"), "{error}");
            }
            (Outcome::Error(cause), Err(error)) => {
                let (_, words) = WORDING
                    .iter()
                    .find(|(key, _)| cause.contains(key))
                    .expect(&cause);
                let conveyed = words.iter().all(|word| error.message().contains(word));
                assert!(conveyed, "the cause is: {cause}\n{error}");
            }
            (Outcome::Not(_), Ok(result)) => {
                assert_eq!(
                    judge(&parse(&expr), &parse(&result)),
                    Ok(()),
                    "{expr} = {result}"
                );
            }
            (Outcome::Not(_), Err(_)) => {}
        }
    }
}

#[test]
fn algebra() {
    holds("algebra");
}

#[test]
fn soundness() {
    holds("soundness");
}

#[test]
fn pitfalls() {
    holds("pitfalls");
}

/// The other tests are only as strict as the oracle.
#[test]
fn the_oracle_tells_right_answers_from_wrong_ones() {
    for Case { expr, outcome } in ["algebra", "soundness"].into_iter().flat_map(read) {
        let call = parse(&expr);
        let Term::Call(_, operands) = &call else {
            continue;
        };
        let is_large =
            |term: &Term| matches!(term, Term::Layout(layout) if layout.size() > 1 << 14);
        match outcome {
            Outcome::Expect(right) if !operands.iter().any(is_large) => {
                assert_eq!(judge(&call, &parse(&right)), Ok(()), "{expr} = {right}");
            }
            Outcome::Not(wrong) => {
                assert!(judge(&call, &parse(&wrong)).is_err(), "{expr} = {wrong}")
            }
            _ => {}
        }
    }
}
