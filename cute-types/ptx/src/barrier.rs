//! `mbarrier`: it counts arrivals and bytes, and flips its phase when both are complete.
//!
//! # Safety
//! Each method requires that the barrier lies in [`shared::dynamic`], and all but
//! [`init`](Barrier::init) that it has been initialised.

use core::cell::UnsafeCell;

use crate::shared;

/// An `mbarrier`, as a field of a block's shared memory.
#[derive(Debug)]
#[repr(transparent)]
pub struct Barrier(UnsafeCell<u64>);

impl Barrier {
    /// Its address in the shared window.
    #[inline(always)]
    pub fn address(&self) -> u32 {
        shared::address(self)
    }

    /// Sets how many arrivals complete a phase. The cluster sees it once it has synchronised.
    #[inline(always)]
    pub unsafe fn init(&self, arrivals: u32) {
        ptx!("mbarrier.init.shared::cta.b64 [{}], {};", "fence.mbarrier_init.release.cluster;",
            in(reg32) self.address(), in(reg32) arrivals);
    }

    /// Arrives, if `when` holds.
    #[inline(always)]
    pub unsafe fn arrive(&self, when: bool) {
        ptx_if!(when, "@p mbarrier.arrive.shared::cta.b64 _, [{}];", in(reg32) self.address());
    }

    /// Arrives at this barrier's twin in block `rank` of the cluster, if `when` holds.
    #[inline(always)]
    pub unsafe fn arrive_in(&self, rank: u32, when: bool) {
        ptx_if!(when, ".reg .b32 twin; @p mapa.shared::cluster.u32 twin, {}, {};
            @p mbarrier.arrive.shared::cluster.b64 _, [twin];",
            in(reg32) self.address(), in(reg32) rank);
    }

    /// Arrives, and holds the phase open until copies have delivered `bytes`.
    #[inline(always)]
    pub unsafe fn arrive_expecting(&self, bytes: u32) {
        ptx!("mbarrier.arrive.expect_tx.shared::cta.b64 _, [{}], {};",
            in(reg32) self.address(), in(reg32) bytes);
    }

    /// Whether the phase of this parity is complete.
    #[inline(always)]
    pub unsafe fn is_complete(&self, parity: u32) -> bool {
        let complete: u32;
        ptx!("{{ .reg .pred p; mbarrier.test_wait.parity.shared::cta.b64 p, [{}], {};",
            "selp.u32 {}, 1, 0, p; }}",
            in(reg32) self.address(), in(reg32) parity, out(reg32) complete);
        complete != 0
    }

    /// Waits until the phase of this parity is complete. With the feature `watchdog`, the kernel ends
    /// with an error if that takes too long.
    #[inline(always)]
    #[allow(named_asm_labels, reason = "in PTX the braces scope a label")]
    pub unsafe fn wait(&self, parity: u32) {
        #[cfg(not(feature = "watchdog"))]
        ptx!("{{ .reg .pred done;",
            "again: mbarrier.try_wait.parity.shared::cta.b64 done, [{}], {};",
            "@!done bra again; }}",
            in(reg32) self.address(), in(reg32) parity);
        // The timer's upper word counts 4.3 s. Reading it is slow, so the first tries are only counted.
        #[cfg(feature = "watchdog")]
        ptx!("{{ .reg .pred done, in_time; .reg .b32 start, now;",
            "mbarrier.try_wait.parity.shared::cta.b64 done, [{0}], {1};",
            "@done bra end;",
            "mov.u32 start, 0;",
            "early: .pragma \"nounroll\";",
            "mbarrier.try_wait.parity.shared::cta.b64 done, [{0}], {1};",
            "@done bra end;",
            "add.u32 start, start, 1;",
            "setp.lt.u32 in_time, start, 256;",
            "@in_time bra early;",
            "mov.u32 start, %globaltimer_hi;",
            "again: mbarrier.try_wait.parity.shared::cta.b64 done, [{0}], {1};",
            "@done bra end;",
            "mov.u32 now, %globaltimer_hi;",
            "sub.u32 now, now, start;",
            "setp.lt.u32 in_time, now, 2;",
            "@in_time bra again;",
            "trap; // watchdog",
            "end: }}",
            in(reg32) self.address(), in(reg32) parity);
    }
}
