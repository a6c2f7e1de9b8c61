//! TMA loads. `a` is the tensor map, and `b` holds a byte offset in shared memory and five
//! coordinates for each step. `d` holds the number of bytes to wait for, and becomes 0 if exactly
//! those arrive.

use core::arch::asm;

use crate::TensorMap;
use crate::ptx::{self, barrier::Barrier, thread};

/// Many milliseconds' worth, so that a wrong count of bytes fails and does not hang.
const POLLS: u32 = 1 << 20;

macro_rules! load_probes {
    ($($rank:literal [$($i:tt)*])*) => {$(
        probe!(concat!("tma_load_", $rank), |probe| if thread::index() == 0 {
            let done = Barrier(ptx::dynamic_shared() + 4 * probe.shared_words * thread::count());
            let awaited = probe.d as *mut u32;
            TensorMap(probe.a).acquire();
            done.init(1);
            ptx::tma::fence_shared();
            done.arrive_expecting(*awaited);
            for step in 0..probe.steps as usize {
                let [offset, at @ ..] = *(probe.b as *const [u32; 6]).add(step);
                asm!(
                    concat!("cp.async.bulk.tensor.", $rank, "d.shared::cluster.global",
                        ".mbarrier::complete_tx::bytes [{}], [{}, ", vector!($($i)*), "], [{}];"),
                    in(reg32) ptx::dynamic_shared() + offset, in(reg64) probe.a,
                    $(in(reg32) at[$i],)* in(reg32) done.0,
                );
            }
            if (0..POLLS).any(|_| done.is_complete(0)) {
                *awaited = 0;
            }
        });
    )*};
}

load_probes!(1 [0] 2 [0 1] 3 [0 1 2] 4 [0 1 2 3] 5 [0 1 2 3 4]);
