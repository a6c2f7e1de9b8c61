//! TMA loads. `a` is the tensor map, and `b` holds a byte offset in shared memory and five
//! coordinates for each step. `d` holds the number of bytes to wait for, and becomes 0 if exactly
//! those arrive.

use cute_types_ptx::barrier::Barrier;
use cute_types_ptx::tma::{BoxCoordinates, TensorMap};
use cute_types_ptx::{shared, thread};

use super::shared_base;

/// Many milliseconds' worth, so that a wrong count of bytes fails and does not hang.
const POLLS: u32 = 1 << 20;

macro_rules! load_probes {
    ($($rank:literal)*) => {$(
        probe!(concat!("tma_load_", $rank), |probe| if thread::index() == 0 {
            let end = shared::dynamic::<u32>().add((probe.shared_words * thread::count()) as usize);
            let (done, awaited) = (&*end.cast::<Barrier>(), probe.d as *mut u32);
            let map = &*(probe.a as *const TensorMap);
            map.acquire();
            done.init(1);
            shared::fence();
            done.arrive_expecting(*awaited);
            for step in 0..probe.steps as usize {
                let [offset, at @ ..] = *(probe.b as *const [i32; 6]).add(step);
                let at: [i32; $rank] = core::array::from_fn(|dimension| at[dimension]);
                at.load(map, shared_base() + offset as u32, done);
            }
            if (0..POLLS).any(|_| done.is_complete(0)) {
                *awaited = 0;
            }
        });
    )*};
}

load_probes!(1 2 3 4 5);
