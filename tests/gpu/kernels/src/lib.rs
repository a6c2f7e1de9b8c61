//! GPU kernels written with cute-types. `tests/gpu/build` compiles each feature to one PTX file.
//!
//! Without a feature the crate holds only the kernels' configurations and arguments, for the host
//! program.
#![no_std]
#![cfg_attr(
    feature = "device",
    feature(abi_ptx, asm_experimental_arch, stdarch_nvptx)
)]

#[cfg(feature = "device")]
#[macro_use]
pub mod ptx;

pub mod copy;
pub mod gemm;
#[cfg(feature = "device")]
pub mod pipeline;
pub mod probes;
pub mod tcgen05;
#[cfg(feature = "device")]
mod tile_copy;

/// Threads in a warp.
pub const WARP: u32 = 32;

/// Threads in a warpgroup, which issues a `wgmma` together.
pub const WARPGROUP: u32 = 128;

/// The most shared memory that a block may have, on Hopper and on Blackwell.
pub const MAX_SHARED_BYTES: usize = 227 * 1024;

/// The size of an `mbarrier`.
pub const BARRIER_BYTES: u32 = 8;

/// A `CUtensorMap`, by its address in global memory.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct TensorMap(pub u64);

/// The argument of both GEMMs: `C = A·Bᵀ` on row-major bf16 matrices.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Product {
    /// `(M,K)`
    pub a: TensorMap,
    /// `(N,K)`
    pub b: TensorMap,
    /// `(M,N)`
    pub c: TensorMap,
    /// M, N and K: at least 1 and below 2^31.
    pub size: [u32; 3],
}

/// The zero-cost check fails if this `trap` reaches a kernel.
#[cfg(feature = "device")]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    // SAFETY: `trap` has no precondition.
    unsafe { core::arch::nvptx::trap() }
}
