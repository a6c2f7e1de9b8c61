//! The pages of the manual that have Rust in them, so that it runs as documentation tests.

#![cfg(doctest)]

#[doc = include_str!("../../../README.md")]
mod readme {}

#[doc = include_str!("../../../docs/algebra.md")]
mod algebra {}

#[doc = include_str!("../../../docs/blackwell.md")]
mod blackwell {}

#[doc = include_str!("../../../docs/coordinates.md")]
mod coordinates {}

#[doc = include_str!("../../../docs/descriptors.md")]
mod descriptors {}

#[doc = include_str!("../../../docs/executor.md")]
mod executor {}

#[doc = include_str!("../../../docs/generic.md")]
mod generic {}

#[doc = include_str!("../../../docs/notation.md")]
mod notation {}

#[doc = include_str!("../../../docs/templates.md")]
mod templates {}

#[doc = include_str!("../../../docs/tensors.md")]
mod tensors {}

#[doc = include_str!("../../../docs/tilings.md")]
mod tilings {}

#[doc = include_str!("../../../docs/tma.md")]
mod tma {}

#[doc = include_str!("../../../docs/tutorial.md")]
mod tutorial {}

#[doc = include_str!("../released.md")]
mod released {}
