//! The traits of other crates that say that a type is plain bytes.

#![allow(unsafe_code, reason = "these traits are unsafe to implement")]

use crate::element::{Bf16, E2m1Unpacked, E2m3, E3m2, E4m3, E5m2, F16, Tf32, Ue4m3, Ue8m0};
use crate::{Argument, Passable};

macro_rules! plain {
    ($($format:ty),*) => {$(
        #[cfg(feature = "bytemuck")]
        // SAFETY: each format is a transparent wrapper of any unsigned integer of its size.
        unsafe impl bytemuck::Zeroable for $format {}
        #[cfg(feature = "bytemuck")]
        // SAFETY: as above.
        unsafe impl bytemuck::Pod for $format {}
        #[cfg(feature = "cudarc")]
        // SAFETY: as above.
        unsafe impl cudarc::driver::DeviceRepr for $format {}
        #[cfg(feature = "cudarc")]
        // SAFETY: as above.
        unsafe impl cudarc::driver::ValidAsZeroBits for $format {}
    )*};
}

plain!(
    F16,
    Bf16,
    Tf32,
    E4m3,
    E5m2,
    E2m3,
    E3m2,
    E2m1Unpacked,
    Ue4m3,
    Ue8m0
);

#[cfg(feature = "bytemuck")]
// SAFETY: it is an array of `i64`. It is not `Pod`, as not all numbers are a layout.
unsafe impl<L: Passable> bytemuck::NoUninit for Argument<L> {}

#[cfg(feature = "cudarc")]
// SAFETY: it is an array of `i64`.
unsafe impl<L: Passable> cudarc::driver::DeviceRepr for Argument<L> {}
