//! The value engine of `cute-types`: CuTe's layouts as plain values, with their algebra as
//! `const fn`.
//!
//! The macros call it while they expand, consts call it on reflected types, and programs call it at
//! run time. Most users reach it through the `cute-types` crate.
//!
//! ```
//! use cute_types_core::{DynLayout, Tiler};
//!
//! let a = DynLayout::flat(&[10, 2], &[16, 4])?;
//! let b = DynLayout::flat(&[3, 4], &[1, 5])?;
//! let composed = a.composition(&Tiler::layout(&b)?)?;
//! assert_eq!(composed.to_string(), "(3,(2,2)):(16,(80,4))");
//! # Ok::<(), cute_types_core::Error>(())
//! ```

#![no_std]
#![forbid(unsafe_code)]

#[macro_use]
mod macros;

mod advice;
mod algebra;
mod arithmetic;
mod axis;
#[doc(hidden)]
pub mod calls;
mod cause;
mod error;
pub mod hardware;
mod int_tuple;
mod layout;
mod methods;
mod modes;
#[doc(hidden)]
pub mod notation;
mod operation;
mod swizzle;
mod text;
mod tiler;
#[doc(hidden)]
pub mod tiling;
mod value;

pub use axis::Axis;
pub use cause::Cause;
pub use error::{Error, ErrorKind};
pub use int_tuple::{IntTuple, MAX_DEPTH, MAX_LEAVES};
pub use layout::DynLayout;
pub use swizzle::DynSwizzle;
pub use tiler::Tiler;

/// What the sibling crates share. It changes without notice.
#[doc(hidden)]
pub mod internal {
    pub use crate::advice::explain_mixed;
    pub use crate::algebra::compose::{ComposedPiece, Composer};
    pub use crate::algebra::image::least_offset;
    pub use crate::operation::{Operation, Parameter};
    pub use crate::text::{Piece, Text};
    pub use crate::tiler::TilerView;
    pub use crate::value::Value;

    /// While this variable is set, a template puts each copy in a macro of its own, whose name is this
    /// word, the number of copies and the copy's name, joined by `_`. `cute check` looks for those.
    pub const MARKED_COPY: &str = "__CUTE_COPY";
}
