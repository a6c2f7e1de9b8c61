//! `mbarrier`: counts arrivals and bytes, and flips its phase when both are complete.

use core::arch::asm;

/// An `mbarrier`, by its address in shared memory.
#[derive(Clone, Copy)]
pub struct Barrier(pub u32);

impl Barrier {
    /// Number `index` of the barriers from `address` on.
    #[inline(always)]
    pub fn nth(address: u32, index: u32) -> Self {
        Self(address + index * crate::BARRIER_BYTES)
    }

    /// Sets how many arrivals complete a phase, visibly to the cluster once it has synchronised.
    #[inline(always)]
    pub unsafe fn init(self, arrivals: u32) {
        asm!("mbarrier.init.shared::cta.b64 [{}], {};", "fence.mbarrier_init.release.cluster;",
            in(reg32) self.0, in(reg32) arrivals);
    }

    /// Arrives, and holds the phase open until copies have delivered `bytes`.
    #[inline(always)]
    pub unsafe fn arrive_expecting(self, bytes: u32) {
        asm!("mbarrier.arrive.expect_tx.shared::cta.b64 _, [{}], {};",
            in(reg32) self.0, in(reg32) bytes);
    }

    /// Arrives at this barrier's twin in block `rank` of the cluster, if `when` holds.
    #[inline(always)]
    pub unsafe fn arrive_in(self, rank: u32, when: bool) {
        asm_if!(when, ".reg .b32 twin; @p mapa.shared::cluster.u32 twin, {}, {};
            @p mbarrier.arrive.shared::cluster.b64 _, [twin];",
            in(reg32) self.0, in(reg32) rank);
    }

    /// Whether the phase of this parity is complete.
    #[inline(always)]
    pub unsafe fn is_complete(self, parity: u32) -> bool {
        let complete: u32;
        asm!("{{ .reg .pred p; mbarrier.test_wait.parity.shared::cta.b64 p, [{}], {};",
            "selp.u32 {}, 1, 0, p; }}",
            in(reg32) self.0, in(reg32) parity, out(reg32) complete);
        complete != 0
    }

    /// Waits until the phase of this parity is complete.
    #[inline(always)]
    #[allow(named_asm_labels, reason = "in PTX the braces scope the label")]
    pub unsafe fn wait(self, parity: u32) {
        asm!("{{ .reg .pred done;", "again:",
            "mbarrier.try_wait.parity.shared::cta.b64 done, [{}], {};",
            "@!done bra again; }}",
            in(reg32) self.0, in(reg32) parity);
    }
}
