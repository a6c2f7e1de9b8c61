//! The second layer: lists of modes, trees, swizzles, and the terms that operands become.

pub mod basis;
pub mod indexing;
pub mod limits;
pub mod modes;
pub mod ranked;
pub mod result;
pub mod swizzling;
pub mod term;
pub mod tree;
