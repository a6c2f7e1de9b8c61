//! CuTe's layout algebra as Rust types.

#![no_std]

#[macro_use]
mod engine;

mod coordinate;
mod layout;
mod operand;
mod reflection;

pub use coordinate::Coordinate;
pub use cute_types_core::{Cause, DynLayout, DynSwizzle, Error, ErrorKind, IntTuple, Tiler};
pub use layout::{IsLayout, Layout, Swizzle, SwizzledLayout};
pub use operand::{Checked, Free, IntoResult, Operand, Static};
