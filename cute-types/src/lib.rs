//! CuTe's layout algebra as Rust types.

#![no_std]

#[macro_use]
#[allow(missing_docs, reason = "macros reach it, but it is not public")]
mod engine;

pub mod algebra;
mod coordinate;
mod gate;
mod layout;
mod macros;
mod operand;
#[doc(hidden)]
#[path = "private.rs"]
pub mod __private;
mod reflection;

pub use algebra::Algebra;
pub use coordinate::Coordinate;
pub use cute_types_core::{Cause, DynLayout, DynSwizzle, Error, ErrorKind, IntTuple, Tiler};
pub use engine::verdict::Valid;
pub use layout::{IsLayout, Layout, Swizzle, SwizzledLayout};
pub use operand::{Checked, Free, IntoResult, Operand, Static};
pub use typenum;

/// The types that a refused bound prints. They appear only in compile errors, and may change.
pub mod refusal {
    pub use crate::engine::literal::{Lit, Minus, RunTime, Thousands};
    pub use crate::engine::reasons::*;
}

/// What a kernel needs: `use cute_types::prelude::*;`
pub mod prelude {
    pub use crate::algebra::*;
    pub use crate::{
        Checked, Coordinate, DynLayout, Free, IntoResult, IsLayout, Layout, Operand, Static, Swizzle,
        SwizzledLayout,
    };
    pub use crate::{assert_layout_eq, constant, generic_layout, layout, shape};
}
