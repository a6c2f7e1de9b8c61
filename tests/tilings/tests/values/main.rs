//! Atoms and tilings in the value engine.

mod atoms;
mod ownership;
mod partitions;
mod refusals;
mod remedies;
mod spelled;
mod thread_values;
