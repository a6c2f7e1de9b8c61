//! The `cute` binary, run as its users run it.

mod eval;
mod run;
mod vectors;
