//! The third layer: the operations. A file mirrors the one of its name in the value engine, if there
//! is one.

pub mod basis;
pub mod binary;
pub mod canonical;
pub mod coalesce;
pub mod common;
pub mod complement;
pub mod compose;
pub mod construct;
pub mod coordinate;
pub mod frame;
pub mod image;
pub mod inverse;
pub mod like;
pub mod op;
pub mod operands;
pub mod partition;
pub mod parts;
pub mod recast;
pub mod relayout;
pub mod search;
pub mod shape;
pub mod structure;
pub mod swizzled;
pub mod tensor_memory;
pub mod tile;
