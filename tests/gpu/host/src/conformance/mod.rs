//! Holds the library to the hardware. Each case prepares a machine state from the library's
//! layouts, runs one probe on it, and compares what comes back with what the layouts predict.

mod banks;
mod data;
mod descriptors;
mod fragments;
mod machine;
mod sparse;
mod tma;

use std::fmt::Display;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::device::Device;
use machine::Machine;

type Group = fn(&Machine, &mut Tally) -> Result<()>;

pub const GROUPS: [(&str, Group); 5] = [
    ("descriptors", descriptors::run),
    ("tma", tma::run),
    ("fragments", fragments::run),
    ("sparse", sparse::run),
    ("banks", banks::run),
];

/// How the hardware differs from the prediction, if it does.
type Difference = Option<String>;

/// The outcomes of a group.
#[derive(Default)]
pub struct Tally {
    agreed: u32,
    caught: u32,
    failed: u32,
}

impl Tally {
    /// A case on which the hardware must agree.
    fn case(&mut self, name: impl Display, outcome: Result<Difference>) -> Result<()> {
        match outcome.with_context(|| name.to_string())? {
            None => self.agreed += 1,
            Some(difference) => {
                println!("  FAILED {name}: {difference}");
                self.failed += 1;
            }
        }
        Ok(())
    }

    /// A case with a deliberately wrong value, on which it must not.
    fn control(&mut self, name: impl Display, outcome: Result<Difference>) -> Result<()> {
        match outcome.with_context(|| name.to_string())? {
            Some(difference) => {
                println!("  caught {name}: {difference}");
                self.caught += 1;
            }
            None => {
                println!("  FAILED to catch {name}");
                self.failed += 1;
            }
        }
        Ok(())
    }
}

fn difference<T: PartialEq>(found: &[T], expected: &[T], what: &str) -> Difference {
    assert_eq!(found.len(), expected.len());
    let mut wrong = (0..found.len()).filter(|&index| found[index] != expected[index]);
    let first = wrong.next()?;
    Some(format!(
        "{} of {} {what} differ, the first at {first}",
        wrong.count() + 1,
        found.len()
    ))
}

pub fn run(device: &Device, ptx: &Path, only: Option<&String>) -> Result<()> {
    let machine = Machine::new(device, ptx)?;
    let mut failures = 0;
    for (name, group) in GROUPS {
        if only.is_some_and(|only| only != name) {
            continue;
        }
        fastrand::seed(1);
        let mut tally = Tally::default();
        group(&machine, &mut tally).context(name)?;
        let Tally {
            agreed,
            caught,
            failed,
        } = tally;
        println!("{name}: {agreed} cases agree, {caught} controls caught, {failed} failed");
        failures += failed;
    }
    ensure!(failures == 0, "{failures} checks failed");
    Ok(())
}
