//! What every probe does before and after its instruction.
//!
//! Each kernel requires that its [`Probe`] names buffers of the sizes that it reads and writes.
#![allow(unsafe_op_in_unsafe_fn)]

use core::arch::asm;

use super::Probe;
use crate::ptx::{self, thread};

/// Defines the kernel `$name`, which runs `$body` between loading and saving shared memory.
macro_rules! probe {
    ($name:expr, |$probe:ident| $body:expr) => {
        const _: () = {
            #[unsafe(export_name = $name)]
            unsafe extern "ptx-kernel" fn kernel($probe: crate::probes::Probe) {
                super::load_shared(&$probe);
                $body;
                super::save_shared(&$probe);
            }
        };
    };
}

mod atoms;
mod banks;
mod tma;

/// This thread's entry in an array of one `T` for each thread.
fn own<T>(array: u64) -> *mut T {
    (array as *mut T).wrapping_add(thread::index() as usize)
}

/// The words of shared memory that this thread copies: equally many for each, so no warp diverges.
fn own_words(probe: &Probe) -> impl Iterator<Item = u32> {
    (0..probe.shared_words).map(|round| round * thread::count() + thread::index())
}

unsafe fn load_shared(probe: &Probe) {
    for word in own_words(probe) {
        let value = *(probe.shared as *const u32).add(word as usize);
        asm!("st.shared.u32 [{}], {};", in(reg32) ptx::dynamic_shared() + 4 * word, in(reg32) value);
    }
    ptx::tma::fence_shared();
    thread::sync_block();
}

unsafe fn save_shared(probe: &Probe) {
    thread::sync_block();
    for word in own_words(probe) {
        let value = ptx::load_shared(ptx::dynamic_shared() + 4 * word);
        *(probe.shared as *mut u32).add(word as usize) = value;
    }
}

/// Reports where the probes' shared memory begins, so that the host can finish descriptors.
#[unsafe(no_mangle)]
unsafe extern "ptx-kernel" fn shared_address(probe: Probe) {
    *own(probe.d) = ptx::dynamic_shared();
}
