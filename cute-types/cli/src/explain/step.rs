//! A tree of steps, which ends at the first that fails.

use std::fmt::{self, Display};

use cute_types_core::{Cause, Error, ErrorKind};
use serde::Serialize;

use crate::text::{FAINT, FAULT, HEADING};

/// Why no step follows.
pub enum Stop {
    /// The step at hand fails for this reason.
    Fails(String),
    /// A step has already failed.
    Told,
}

pub type Outcome<T> = Result<T, Stop>;

impl From<Cause> for Stop {
    fn from(cause: Cause) -> Self {
        Self::Fails(cause.to_string())
    }
}

impl From<Error> for Stop {
    /// Takes the cause alone: the step names the operands, and the refusal gives the fix.
    fn from(error: Error) -> Self {
        if let ErrorKind::Algebra(cause) = error.kind() {
            return cause.into();
        }
        let mut lines = error.message().lines();
        let cause = lines.rfind(|line| !line.starts_with("help:"));
        Self::Fails(cause.unwrap_or_default().to_owned())
    }
}

#[derive(Default, Serialize)]
pub struct Steps(Vec<Step>);

/// A step with neither a result nor a failure is a remark, or holds the step that fails.
#[derive(Serialize)]
struct Step {
    step: String,
    #[serde(skip_serializing_if = "Steps::is_empty")]
    steps: Steps,
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fails: Option<String>,
}

impl Steps {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Adds a step whose result `work` finds, in steps of its own.
    pub fn within<T: Display>(
        &mut self,
        step: impl Into<String>,
        work: impl FnOnce(&mut Self) -> Outcome<T>,
    ) -> Outcome<T> {
        let mut steps = Self::default();
        let outcome = work(&mut steps);
        let (result, fails) = match &outcome {
            Ok(result) => (Some(result.to_string()), None),
            Err(Stop::Fails(reason)) => (None, Some(reason.clone())),
            Err(Stop::Told) => (None, None),
        };
        self.0.push(Step {
            step: step.into(),
            steps,
            result,
            fails,
        });
        outcome.map_err(|_| Stop::Told)
    }

    pub fn add<T: Display>(
        &mut self,
        step: impl Into<String>,
        result: Result<T, impl Into<Stop>>,
    ) -> Outcome<T> {
        self.within(step, |_| result.map_err(Into::into))
    }

    pub fn remark(&mut self, remark: impl Into<String>) {
        self.0.push(Step {
            step: remark.into(),
            steps: Self::default(),
            result: None,
            fails: None,
        });
    }
}

impl Step {
    fn write(&self, out: &mut fmt::Formatter<'_>, depth: usize) -> fmt::Result {
        let indent = "  ".repeat(depth);
        let style = match self {
            _ if depth == 0 => HEADING,
            Self {
                result: None,
                fails: None,
                steps,
                ..
            } if steps.is_empty() => FAINT,
            _ => anstyle::Style::new(),
        };
        write!(out, "{indent}{style}{}{style:#}", self.step)?;
        if let (Some(result), true) = (&self.result, self.steps.is_empty()) {
            return writeln!(out, " = {result}");
        }
        writeln!(out)?;
        for step in &self.steps.0 {
            step.write(out, depth + 1)?;
        }
        match (&self.result, &self.fails) {
            (Some(result), _) => writeln!(out, "{indent}  = {result}"),
            (_, Some(reason)) => writeln!(out, "{indent}  {FAULT}fails:{FAULT:#} {reason}"),
            _ => Ok(()),
        }
    }
}

impl Display for Steps {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, step) in self.0.iter().enumerate() {
            if index > 0 {
                writeln!(out)?;
            }
            step.write(out, 0)?;
        }
        Ok(())
    }
}
