//! Times shared-memory accesses. `a` holds each thread's byte offset, and `d` receives the cycles
//! that the whole block took.

use core::arch::asm;

use cute_types_ptx::thread;

use super::{own, shared_base};
use crate::probes::ACCESSES_PER_STEP;

unsafe fn clock_after_sync() -> u32 {
    let cycles;
    thread::sync_block();
    asm!("mov.u32 {}, %clock;", out(reg32) cycles);
    cycles
}

macro_rules! timing_probes {
    ($($name:literal $access:literal;)*) => {$(
        probe!($name, |probe| {
            let address = shared_base() + *own::<u32>(probe.a);
            let start = clock_after_sync();
            for _ in 0..probe.steps {
                for _ in 0..ACCESSES_PER_STEP {
                    asm!(concat!("{{ .reg .b32 w, x, y, z; ", $access, "; }}"), in(reg32) address);
                }
            }
            *own(probe.d) = clock_after_sync().wrapping_sub(start);
        });
    )*};
}

// `volatile` keeps ptxas from merging or dropping the accesses.
timing_probes! {
    "time_load_1" "ld.volatile.shared.u8 w, [{}]";
    "time_load_2" "ld.volatile.shared.u16 w, [{}]";
    "time_load_4" "ld.volatile.shared.u32 w, [{}]";
    "time_load_8" "ld.volatile.shared.v2.u32 {{w, x}}, [{}]";
    "time_load_16" "ld.volatile.shared.v4.u32 {{w, x, y, z}}, [{}]";
    "time_store_1" "st.volatile.shared.u8 [{}], 0";
    "time_store_2" "st.volatile.shared.u16 [{}], 0";
    "time_store_4" "st.volatile.shared.u32 [{}], 0";
    "time_store_8" "st.volatile.shared.v2.u32 [{}], {{0, 0}}";
    "time_store_16" "st.volatile.shared.v4.u32 [{}], {{0, 0, 0, 0}}";
}

// `ldmatrix` cannot be volatile, so each one takes its address from the zeros that the last read.
probe!("time_ldmatrix", |probe| {
    let mut address = shared_base() + *own::<u32>(probe.a);
    let start = clock_after_sync();
    for _ in 0..probe.steps {
        for _ in 0..ACCESSES_PER_STEP {
            asm!("{{ .reg .b32 w, x, y, z;",
                "ldmatrix.sync.aligned.m8n8.x4.shared.b16 {{w, x, y, z}}, [{0}];",
                "add.u32 {0}, {0}, w; }}", inout(reg32) address);
        }
    }
    // The store keeps the last address alive.
    *own(probe.a) = address;
    *own(probe.d) = clock_after_sync().wrapping_sub(start);
});
