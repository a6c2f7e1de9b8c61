//! The NVIDIA GPU instructions behind the atoms of [`cute_types`].
//!
//! ```
//! use cute_types::element::*;
//! use cute_types::prelude::*;
//! type Mma = tiled_mma!(SM80_16x8x16_F32F16F16F32_TN);
//! type B = Fragment<F16, layout!(partition_fragment_B(Mma, (8,16)))>;
//! type C = Fragment<f32, layout!(partition_fragment_C(Mma, (16,8)))>;
//! type A = Fragment<F16, layout!(partition_fragment_A(Mma, (16,16)))>;
//!
//! fn step(gpu: cute_types_ptx::Gpu, a: &A, b: &B, c: &mut C) {
//!     gpu.gemm(gpu.thread::<Mma>(), a, b, c);
//! }
//! # std::hint::black_box(step as fn(_, &_, &_, &mut _));
//! ```
//!
//! A fragment of another element does not compile, and nor does one of another operand:
//!
//! ```compile_fail
//! # use cute_types::element::*;
//! # use cute_types::prelude::*;
//! # type Mma = tiled_mma!(SM80_16x8x16_F32F16F16F32_TN);
//! # type B = Fragment<F16, layout!(partition_fragment_B(Mma, (8,16)))>;
//! # type C = Fragment<f32, layout!(partition_fragment_C(Mma, (16,8)))>;
//! type A = Fragment<Bf16, layout!(partition_fragment_A(Mma, (16,16)))>;
//! # fn step(gpu: cute_types_ptx::Gpu, a: &A, b: &B, c: &mut C) {
//! #     gpu.gemm(gpu.thread::<Mma>(), a, b, c);
//! # }
//! # std::hint::black_box(step as fn(_, &_, &_, &mut _));
//! ```
//!
//! ```compile_fail
//! # use cute_types::element::*;
//! # use cute_types::prelude::*;
//! # type Mma = tiled_mma!(SM80_16x8x16_F32F16F16F32_TN);
//! # type B = Fragment<F16, layout!(partition_fragment_B(Mma, (8,16)))>;
//! # type C = Fragment<f32, layout!(partition_fragment_C(Mma, (16,8)))>;
//! type A = Fragment<F16, layout!(partition_fragment_B(Mma, (8,16)))>;
//! # fn step(gpu: cute_types_ptx::Gpu, a: &A, b: &B, c: &mut C) {
//! #     gpu.gemm(gpu.thread::<Mma>(), a, b, c);
//! # }
//! # std::hint::black_box(step as fn(_, &_, &_, &mut _));
//! ```
//!
//! | For | See |
//! |---|---|
//! | `copy` and `gemm` on a thread's partitions | [`Gpu`] |
//! | one `mma.sync`, `wgmma`, `ldmatrix` or `stmatrix` on registers | [`mma`], [`copy`] |
//! | shared memory, and copies of whole tiles to and from it | [`shared`], [`tma`] |
//! | barriers, and rings of stages | [`barrier`], [`pipeline`] |
//! | indices, warps and clusters | [`thread`] |
//! | `exp2`, `fma` and rounding | [`math`] |
//! | Blackwell's tensor cores | [`tcgen05`] |
//!
//! For `nvptx64-nvidia-cuda` the crate needs unstable inline assembly. For any other target it builds on
//! stable Rust and each instruction panics, so a host program can share a kernel's module, and an editor
//! can check it.

#![no_std]
#![cfg_attr(target_arch = "nvptx64", feature(asm_experimental_arch))]
#![cfg_attr(not(target_arch = "nvptx64"), allow(unused, clippy::if_same_then_else))]
#![allow(
    unsafe_op_in_unsafe_fn,
    clippy::missing_safety_doc,
    reason = "each `unsafe fn` passes on its instruction's conditions, which its module states"
)]

/// `asm!`, on the card.
macro_rules! ptx {
    ($($arguments:tt)*) => {{
        #[cfg(target_arch = "nvptx64")]
        core::arch::asm!($($arguments)*);
        #[cfg(not(target_arch = "nvptx64"))]
        crate::off_the_card();
    }};
}

/// [`ptx!`] with the predicate `p` set to `$when`.
///
/// Rust cannot mark `asm!` as convergent. Between two `if`s on one per-lane condition, LLVM may
/// therefore copy a warp-wide instruction into both arms, and the warp hangs. Code near such
/// instructions uses a predicate instead of a branch.
macro_rules! ptx_if {
    ($when:expr, $template:expr, $($operands:tt)*) => {
        ptx!("{{ .reg .pred p; setp.ne.u32 p, {when}, 0;", $template, "}}",
            $($operands)*, when = in(reg32) u32::from($when))
    };
}

pub mod barrier;
pub mod copy;
mod fingerprint;
mod gpu;
pub mod math;
pub mod mma;
pub mod pipeline;
pub mod shared;
pub mod tcgen05;
pub mod thread;
pub mod tma;

use cute_types_core::internal::Text;
use cute_types_core::{each, text};
pub use gpu::Gpu;

#[cfg(not(target_arch = "nvptx64"))]
fn off_the_card() -> ! {
    panic!("a PTX instruction runs only on an NVIDIA GPU")
}

/// Stops the build unless an atom's fingerprint is among the `known` ones.
const fn require_instruction(name: &Text, fingerprint: u64, known: &[u64]) {
    each!(i in 0, known.len() => {
        if known[i] == fingerprint {
            return;
        }
    });
    let message = text![
        "cute-types-ptx has no instruction with the elements and layouts of ",
        name
    ];
    panic!("{}", message.as_str())
}
