//! The manual's page on CubeCL, as a documentation test.

#![cfg(doctest)]
#![doc = include_str!("../../../docs/portability.md")]
