//! Runs the binary.

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value;

#[derive(Debug, PartialEq)]
pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

pub fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cute"));
    command.args(arguments).env_remove("CLICOLOR_FORCE");
    command.stdin(Stdio::piped());
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub fn piped(arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
    let mut child = command(arguments).spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    let output = std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    });
    Run {
        status: output.status.code().expect("no signal ends it"),
        out: String::from_utf8(output.stdout).unwrap(),
        err: String::from_utf8(output.stderr).unwrap(),
    }
}

pub fn cute(arguments: &[&str]) -> Run {
    piped(arguments, "")
}

/// The output of a command that must succeed.
#[track_caller]
pub fn answer(arguments: &[&str]) -> String {
    let run = cute(arguments);
    assert_eq!((run.status, &*run.err), (0, ""), "{arguments:?}");
    run.out
}

/// The error of a command that must be refused.
#[track_caller]
pub fn refusal(arguments: &[&str]) -> String {
    let run = cute(arguments);
    assert_eq!(run.status, 1, "{arguments:?}: {run:?}");
    run.err
}

/// The one value that a command prints under `--json`, whether it succeeds or not.
#[track_caller]
pub fn json(arguments: &[&str]) -> Value {
    let run = cute(&[arguments, &["--json"]].concat());
    assert_eq!(run.err, "", "{arguments:?}");
    serde_json::from_str(&run.out).unwrap()
}

#[track_caller]
pub fn assert_says(text: &str, words: &str) {
    assert!(text.contains(words), "no `{words}` in:\n{text}");
}

/// The elements of a JSON array, which may be left out when it is empty.
pub fn items(array: &Value) -> &[Value] {
    array.as_array().map_or(&[], Vec::as_slice)
}

#[track_caller]
pub fn text(string: &Value) -> &str {
    string.as_str().unwrap()
}

/// What `cute eval` makes of an expression, without the cost of a process.
#[track_caller]
pub fn evaluated(expression: &str) -> String {
    match cute_types_core::notation::evaluate(expression) {
        Ok(result) => result.to_string(),
        Err(error) => panic!("{expression}: {error}"),
    }
}
