//! `C = A·Bᵀ` on the matrix cores of an MI300. It shows that the library builds for AMD's target, and
//! has never run.
#![no_std]
#![cfg(target_arch = "amdgpu")]
#![feature(
    abi_gpu_kernel,
    abi_unadjusted,
    link_llvm_intrinsics,
    portable_simd,
    simd_ffi,
    stdarch_amdgpu
)]
#![allow(
    improper_ctypes,
    internal_features,
    reason = "`core::arch` lacks `mfma`"
)]

use core::arch::amdgpu;
use core::simd::i32x4;

use cute_types::prelude::*;
use cute_types::tensor::ConstRawView;

type Mma = tiled_mma!(v_mfma_i32_16x16x32_i8, (2, 2, 1));
/// A and B. With one atom for each wavefront along M and N, a part is `(values,1,steps)`.
type Factor = layout!((32,128):(128,1));
type Product = layout!((32,32):(32,1));
/// A lane's values of one instruction.
type Values = layout!(get<0>(partition_fragment_A(Mma, Factor)));

unsafe extern "unadjusted" {
    #[link_name = "llvm.amdgcn.mfma.i32.16x16x32.i8"]
    fn mfma(a: i64, b: i64, c: i32x4, cbsz: i32, abid: i32, blgp: i32) -> i32x4;
}

#[inline(always)]
fn packed<L: IsLayout>(part: View<i8, L>, step: usize) -> i64 {
    let value = |index| part.get_or([index, 0, step], 0) as u8;
    i64::from_le_bytes(core::array::from_fn::<_, { Values::SIZE }, _>(value))
}

/// # Safety
/// One workgroup of `Mma::THREADS` runs it. `a` and `b` are a [`Factor`] each, and `c` is a [`Product`]
/// that overlaps neither.
#[unsafe(no_mangle)]
unsafe extern "gpu-kernel" fn gemm(a: *const i8, b: *const i8, c: *mut i32) {
    let Some(thread) = Mma::thread(amdgpu::workitem_id_x()) else {
        return;
    };
    // SAFETY: the caller's promise, and no two threads' parts of C share an element.
    unsafe {
        let a = thread.partition_a(ConstRawView::from_raw(a, Factor::default()).as_view());
        let b = thread.partition_b(ConstRawView::from_raw(b, Factor::default()).as_view());
        let mut c = thread
            .partition_c(RawView::from_raw(c, Product::default()))
            .as_view_mut();
        let [_, _, steps] = a.extents();
        let sums = (0..steps as usize).fold(i32x4::splat(0), |sums, step| {
            mfma(packed(a, step), packed(b, step), sums, 0, 0, 0)
        });
        for index in 0..sums.len() {
            c.set(index, sums[index]);
        }
    }
}

/// `tests/gpu/check` fails if this reaches the kernel.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    amdgpu::endpgm()
}
