//! GPU kernels written with cute-types. `tests/gpu/build` compiles each feature to one PTX file.
//!
//! Without a feature the crate holds only the kernels' configurations and arguments, for the host
//! program.
#![no_std]
#![cfg_attr(
    feature = "device",
    feature(abi_ptx, asm_experimental_arch, stdarch_nvptx, stmt_expr_attributes)
)]

use cute_types_ptx::tma::TensorMap;

/// A template's `CONFIG` and those of its named configurations, each beside its kernel's name.
#[allow(unused_macros, reason = "a build may have no template")]
macro_rules! configs {
    ($template:ident: $($name:ident)*) => {
        &[
            (stringify!($template), $template::CONFIG),
            $((concat!(stringify!($template), "_", stringify!($name)), $template::$name::CONFIG)),*
        ]
    };
}

#[cfg(any(feature = "attention", not(feature = "device")))]
pub mod attention;
#[cfg(any(feature = "copy", not(feature = "device")))]
pub mod copy;
#[cfg(any(feature = "gemm", not(feature = "device")))]
pub mod gemm;
#[cfg(any(feature = "attention", feature = "gemm", not(feature = "device")))]
pub mod hopper;
#[cfg(any(feature = "probes", not(feature = "device")))]
pub mod probes;
#[cfg(any(feature = "tcgen05", not(feature = "device")))]
pub mod tcgen05;

/// How a kernel must be launched.
#[derive(Clone, Copy)]
pub struct Launch {
    /// The threads of a block.
    pub threads: u32,
    /// Its dynamic shared memory.
    pub shared_bytes: u32,
    /// The blocks of a cluster.
    pub cluster: u32,
}

impl Launch {
    /// Blocks that are in no cluster.
    pub const fn of_blocks(threads: u32, shared_bytes: u32) -> Self {
        Self {
            threads,
            shared_bytes,
            cluster: 1,
        }
    }
}

/// The argument of the GEMMs: `C = A·Bᵀ` on row-major matrices.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Product {
    /// Those of A, B and C, which are `(M,K)`, `(N,K)` and `(M,N)`.
    pub maps: [TensorMap; 3],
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
