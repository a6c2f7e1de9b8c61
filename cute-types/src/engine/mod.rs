//! The type engine: the algebra as total functions of types.
//!
//! It mirrors the value engine of `cute-types-core`. The [`bridge`] reads users' tuples as [`terms`] of
//! [`numbers`], the [`algebra`] computes on them, and the result is written back as tuples.

#[macro_use]
mod function;
#[macro_use]
pub mod numbers;

pub mod algebra;
pub mod bridge;
pub mod terms;

// The sorts that `functions!` may name after `extends`.
use numbers::boolean::Bool;
use numbers::nat::Nat;
use terms::modes::Modes;
use terms::term::Term;
use terms::tree::{Tree, TreeResult};
