//! What NVIDIA's hardware asks of a layout: descriptors, tensor maps, banks and sectors.

mod call;
mod element;
mod mode;
mod words;

#[doc(hidden)]
pub use call::{Answer, Argument, Call};
pub use element::{ElementType, Major};
pub use mode::{SwizzleMode, named_layout};
