//! What every probe does before and after its instruction.
//!
//! Each kernel requires that its [`Probe`] names buffers of the sizes that it reads and writes.
#![allow(unsafe_op_in_unsafe_fn)]

use cute_types_ptx::{shared, thread};

use super::Probe;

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

/// The address at which the probe's shared memory begins.
fn shared_base() -> u32 {
    shared::address(shared::dynamic::<u8>())
}

/// The words of shared memory that this thread copies: equally many for each, so no warp diverges.
fn own_words(probe: &Probe) -> impl Iterator<Item = usize> {
    (0..probe.shared_words).map(|round| (round * thread::count() + thread::index()) as usize)
}

unsafe fn load_shared(probe: &Probe) {
    for word in own_words(probe) {
        *shared::dynamic::<u32>().add(word) = *(probe.shared as *const u32).add(word);
    }
    shared::fence();
    thread::sync_block();
}

unsafe fn save_shared(probe: &Probe) {
    thread::sync_block();
    for word in own_words(probe) {
        *(probe.shared as *mut u32).add(word) = *shared::dynamic::<u32>().add(word);
    }
}

/// Reports where the probes' shared memory begins, so that the host can finish descriptors.
#[unsafe(no_mangle)]
unsafe extern "ptx-kernel" fn shared_address(probe: Probe) {
    *own(probe.d) = shared_base();
}
