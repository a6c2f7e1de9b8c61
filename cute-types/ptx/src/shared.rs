//! A block's dynamic shared memory. Pointers into it are ordinary ones.

#[cfg(target_arch = "nvptx64")]
core::arch::global_asm!(".extern .shared .align 1024 .b8 cute_dynamic_shared[];");

/// The most shared memory that a block may have on Hopper and on Blackwell's data-centre chips.
pub const MAX_BYTES: usize = 227 * 1024;

/// The block's dynamic shared memory as a `T`. The launch must ask for `size_of::<T>()` bytes.
#[inline(always)]
pub fn dynamic<T>() -> *mut T {
    const { assert!(align_of::<T>() <= 1024, "shared memory is aligned to 1024") };
    let start: *mut u8;
    // SAFETY: only takes an address.
    unsafe {
        ptx!("cvta.shared.u64 {}, cute_dynamic_shared;", out(reg64) start, options(pure, nomem));
        core::hint::assert_unchecked(start.addr() % 1024 == 0);
    }
    start.cast()
}

/// The address in the shared window of a pointer into [`dynamic`], as instructions and descriptors
/// take it.
#[inline(always)]
pub fn address<T>(pointer: *const T) -> u32 {
    let start: u32;
    // SAFETY: only takes an address.
    unsafe { ptx!("mov.u32 {}, cute_dynamic_shared;", out(reg32) start, options(pure, nomem)) };
    // Unlike a `cvta`, this difference folds into the offset that the pointer was made with.
    start.wrapping_add(pointer.addr().wrapping_sub(dynamic::<u8>().addr()) as u32)
}

/// Orders this thread's writes to shared memory before later reads by TMA and the tensor cores.
#[inline(always)]
pub fn fence() {
    // SAFETY: a fence has no precondition.
    unsafe { ptx!("fence.proxy.async.shared::cta;") };
}
