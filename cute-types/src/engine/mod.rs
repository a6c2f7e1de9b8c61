//! The type engine: the algebra as total functions of types.
//!
//! It mirrors the value engine of `cute-types-core`. The [`bridge`] reads users' tuples as [`terms`] of
//! [`numbers`], the [`algebra`] computes on them, and the result is written back as tuples. Each layer
//! imports only from those below it, and from [`upward`].

#[macro_use]
mod function;
#[macro_use]
pub mod numbers;

pub mod algebra;
pub mod bridge;
pub mod terms;
pub mod upward;
