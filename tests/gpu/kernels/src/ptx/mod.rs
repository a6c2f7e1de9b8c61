//! One thin wrapper for each PTX instruction that the kernels use. No layout is known here.
//!
//! Shared memory is named by its 32-bit address. Each `unsafe fn` has the preconditions that the
//! PTX ISA gives for its instruction.
#![allow(clippy::missing_safety_doc, unsafe_op_in_unsafe_fn)]

/// The `asm!` template of a vector operand, with one placeholder for each token.
macro_rules! vector {
    (@next $index:tt) => { ", {}" };
    ($first:tt $($rest:tt)*) => { concat!("{{{}", $(vector!(@next $rest),)* "}}") };
}

/// `asm!` with the predicate `p` set to `$when`.
///
/// Rust cannot mark `asm!` as convergent. Between two `if`s on one per-lane condition, LLVM may
/// therefore copy a warp-wide instruction into both arms, and the warp hangs. Code near such
/// instructions uses a predicate instead of a branch.
macro_rules! asm_if {
    ($when:expr, $template:literal, $($operands:tt)*) => {
        core::arch::asm!("{{ .reg .pred p; setp.ne.u32 p, {when}, 0;", $template, "}}",
            $($operands)*, when = in(reg32) u32::from($when))
    };
}

pub mod barrier;
pub mod tcgen05;
pub mod thread;
pub mod tma;
#[macro_use]
pub mod wgmma;

use core::arch::{asm, global_asm};

global_asm!(".extern .shared .align 1024 .b8 dynamic_shared[];");

/// The address of the block's dynamic shared memory, a multiple of 1024.
#[inline(always)]
pub fn dynamic_shared() -> u32 {
    let address;
    // SAFETY: only takes an address.
    unsafe { asm!("mov.u32 {}, dynamic_shared;", out(reg32) address, options(pure, nomem)) };
    address
}

/// The address of a field of the struct that fills the block's dynamic shared memory.
macro_rules! shared {
    ($type:ident.$field:ident) => {
        crate::ptx::dynamic_shared() + core::mem::offset_of!($type, $field) as u32
    };
}

/// The address of the bf16 at `offset` in a buffer.
#[inline(always)]
pub fn element(buffer: u32, offset: i64) -> u32 {
    buffer + offset as u32 * size_of::<cute_types::element::Bf16>() as u32
}

/// Rounds two values to bf16 and packs them, the first in the low half.
#[inline(always)]
pub fn pack_bf16(low: f32, high: f32) -> u32 {
    let pair;
    // SAFETY: arithmetic on registers.
    unsafe {
        asm!("cvt.rn.bf16x2.f32 {}, {}, {};", out(reg32) pair, in(reg32) high, in(reg32) low,
            options(pure, nomem));
    }
    pair
}

/// Stores four 8×8 matrices of 16-bit elements; each lane names one 16-byte row.
#[inline(always)]
pub unsafe fn stmatrix_x4(row: u32, [a, b, c, d]: [u32; 4]) {
    asm!("stmatrix.sync.aligned.m8n8.x4.shared.b16 [{}], {{{}, {}, {}, {}}};",
        in(reg32) row, in(reg32) a, in(reg32) b, in(reg32) c, in(reg32) d);
}

/// Reads a word of shared memory.
#[inline(always)]
pub unsafe fn load_shared(address: u32) -> u32 {
    let word;
    asm!("ld.shared.u32 {}, [{}];", out(reg32) word, in(reg32) address);
    word
}

/// Writes 16 bytes of shared memory.
#[inline(always)]
pub unsafe fn store_shared(address: u32, [a, b, c, d]: [u32; 4]) {
    asm!("st.shared.v4.u32 [{}], {{{}, {}, {}, {}}};",
        in(reg32) address, in(reg32) a, in(reg32) b, in(reg32) c, in(reg32) d);
}
