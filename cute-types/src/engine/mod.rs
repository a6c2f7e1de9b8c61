//! The type engine: the algebra as total functions of types.
//!
//! It mirrors the value engine of `cute-types-core` file by file. Users' tuples become [`term`]s,
//! an [`op`] computes on them, and the result is written back as tuples.

#[macro_use]
mod function;
#[macro_use]
pub mod verdict;

pub mod algebra;
pub mod answer;
pub mod boolean;
pub mod call;
pub mod canonical;
pub mod carving;
pub mod cells;
pub mod expression;
pub mod indexing;
pub mod lift;
pub mod limits;
pub mod literal;
pub mod modes;
pub mod nat;
pub mod num;
pub mod octave;
pub mod op;
pub mod partition;
pub mod ranked;
pub mod reasons;
pub mod run_time;
pub mod swizzling;
pub mod term;
pub mod tree;

// The sorts that `functions!` may name after `aside`.
use boolean::Bool;
use modes::Modes;
use nat::Nat;
use term::Term;
use tree::{Outcome, Tree};
