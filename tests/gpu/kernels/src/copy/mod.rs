//! One copy written twice, with layouts and by hand. `tests/gpu/check` compares their costs.

pub mod config;
#[cfg(feature = "copy")]
mod kernel;

/// The argument of both copies, as device addresses that are multiples of 16.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Transfer {
    /// A tile laid out as [`config::SOURCE`].
    pub from: u64,
    /// A tile laid out as [`config::DESTINATION`].
    pub to: u64,
}
