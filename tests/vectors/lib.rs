//! Reads the reference vectors beside this file.

use std::path::Path;

use serde::Deserialize;
use serde::de::DeserializeOwned;

/// An expression and what it must give.
#[derive(Deserialize, Debug)]
pub struct Case {
    /// In the notation.
    pub expr: String,
    /// What must come of it.
    #[serde(flatten)]
    pub outcome: Outcome,
}

/// What must come of an expression.
#[derive(Deserialize, Debug)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// Exactly this printed result.
    Expect(String),
    /// A refusal that conveys this cause.
    Error(String),
    /// A refusal or a right result, but not this answer of C++ CuTe.
    Not(String),
}

/// The lines of `{name}.jsonl`.
pub fn read<Line: DeserializeOwned>(name: &str) -> Vec<Line> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("{name}.jsonl"));
    let text = std::fs::read_to_string(path).expect("the vectors are in the repository");
    text.lines()
        .map(|line| serde_json::from_str(line).unwrap_or_else(|error| panic!("{line}: {error}")))
        .collect()
}

/// The cases of `{name}.jsonl` that have this `topic`.
pub fn topic(name: &str, topic: &str) -> Vec<Case> {
    let lines = read::<serde_json::Value>(name).into_iter();
    let cases: Vec<Case> = lines
        .filter(|line| line["topic"] == topic)
        .map(|line| serde_json::from_value(line).expect("a case"))
        .collect();
    assert!(!cases.is_empty(), "{name} has no topic {topic}");
    cases
}
