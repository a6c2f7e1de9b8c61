//! Where a thread is, and how it meets the others. Grids, clusters and blocks have one dimension.
//!
//! # Safety
//! Every thread that a function names must call it, at the same place in the code.

/// The threads of a warp.
pub const WARP: u32 = 32;

/// The threads of a warpgroup, which issue a `wgmma` together.
pub const WARPGROUP: u32 = 128;

macro_rules! special_registers {
    ($($(#[$doc:meta])* $name:ident = $register:literal, at most $greatest:expr;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        pub fn $name() -> u32 {
            let value: u32;
            // SAFETY: the register is constant for the thread's life, and has this range in the PTX ISA.
            unsafe {
                ptx!(concat!("mov.u32 {}, %", $register, ";"), out(reg32) value, options(pure, nomem));
                core::hint::assert_unchecked(value <= $greatest);
            }
            value
        }
    )*};
}

special_registers! {
    /// The thread's index in its block.
    index = "tid.x", at most 1023;
    /// The number of threads in the block.
    count = "ntid.x", at most 1024;
    /// The block's index in the grid.
    block = "ctaid.x", at most i32::MAX as u32;
    /// The number of blocks in the grid.
    blocks = "nctaid.x", at most i32::MAX as u32;
    /// The block's index in its cluster.
    rank_in_cluster = "cluster_ctarank", at most i32::MAX as u32;
    /// The cluster's index in the grid.
    cluster = "clusterid.x", at most i32::MAX as u32;
    /// The number of clusters in the grid.
    clusters = "nclusterid.x", at most i32::MAX as u32;
}

/// The thread's index in its warp.
#[inline(always)]
pub fn lane() -> u32 {
    index() % WARP
}

/// The warp's index in its block, in a form that `ptxas` knows to be the same in all lanes.
#[inline(always)]
pub unsafe fn warp() -> u32 {
    from_first_lane(index() / WARP)
}

/// Lane 0's `value`, in each lane of the warp.
#[inline(always)]
pub unsafe fn from_first_lane(value: u32) -> u32 {
    let first: u32;
    ptx!("shfl.sync.idx.b32 {}, {}, 0, 31, -1;", out(reg32) first, in(reg32) value);
    first
}

/// The `value` of the warp's lane whose index differs in the bits of `lanes`.
#[inline(always)]
pub unsafe fn shuffle_xor(value: u32, lanes: u32) -> u32 {
    let other: u32;
    ptx!("shfl.sync.bfly.b32 {}, {}, {}, 31, -1;", out(reg32) other, in(reg32) value, in(reg32) lanes);
    other
}

/// Whether `condition` holds in any lane of the warp.
#[inline(always)]
pub unsafe fn any(condition: bool) -> bool {
    let any: u32;
    ptx_if!(condition, "vote.sync.any.pred p, p, -1; selp.u32 {}, 1, 0, p;", out(reg32) any);
    any != 0
}

/// True in one lane of the warp, the same one each time.
#[inline(always)]
pub unsafe fn elect() -> bool {
    let elected: u32;
    ptx!("{{ .reg .pred p; elect.sync _|p, -1; selp.u32 {}, 1, 0, p; }}", out(reg32) elected);
    elected != 0
}

/// Waits for every lane of the warp.
#[inline(always)]
pub unsafe fn sync_warp() {
    ptx!("bar.warp.sync -1;");
}

/// Waits for every thread of the block.
#[inline(always)]
pub unsafe fn sync_block() {
    ptx!("barrier.sync 0;");
}

/// Waits until `threads`, in whole warps, have reached the block's barrier `name`, from 1 to 15.
#[inline(always)]
pub unsafe fn sync_at(name: u32, threads: u32) {
    ptx!("barrier.sync.aligned {}, {};", in(reg32) name, in(reg32) threads);
}

/// Counts this warp among the `threads` of a [`sync_at`], and does not wait.
#[inline(always)]
pub unsafe fn arrive_at(name: u32, threads: u32) {
    ptx!("barrier.arrive.aligned {}, {};", in(reg32) name, in(reg32) threads);
}

/// Waits for every thread of the cluster. It publishes new barriers, and orders no other memory.
#[inline(always)]
pub unsafe fn sync_cluster() {
    ptx!("barrier.cluster.arrive.relaxed;", "barrier.cluster.wait;");
}

/// Counts the warp's arrival at `counter`, and says whether it is the last of `arrivals`. That one sees
/// what the others wrote before they arrived, and leaves the counter at 0, as it must begin.
#[inline(always)]
pub unsafe fn arrives_last(counter: *mut u32, arrivals: u32) -> bool {
    let mut earlier = 0;
    sync_warp();
    ptx_if!(lane() == 0, "@p atom.acq_rel.gpu.inc.u32 {}, [{}], {};",
        inout(reg32) earlier, in(reg64) counter, in(reg32) arrivals - 1);
    sync_warp();
    from_first_lane(earlier) == arrivals - 1
}

/// Lets the stream's next kernel start early, and waits for the results of the previous one.
#[inline(always)]
pub fn follow_previous_kernel() {
    // SAFETY: neither has a precondition.
    unsafe { ptx!("griddepcontrol.launch_dependents;", "griddepcontrol.wait;") };
}

/// Lowers the registers of each thread of the warpgroup from `AT_LAUNCH` to `COUNT`.
///
/// `ptxas` must know `AT_LAUNCH`, and Rust has no attribute for it. Load the module with
/// `CU_JIT_MAX_REGISTERS`, or run this crate's `attributes.awk` on the PTX.
#[inline(always)]
pub unsafe fn release_registers<const AT_LAUNCH: u32, const COUNT: u32>() {
    ptx!("setmaxnreg.dec.sync.aligned.u32 {}; // .maxnreg {}", const COUNT, const AT_LAUNCH);
}

/// Raises the registers of each thread of the warpgroup to `COUNT`, once others have released enough.
#[inline(always)]
pub unsafe fn claim_registers<const COUNT: u32>() {
    ptx!("setmaxnreg.inc.sync.aligned.u32 {};", const COUNT);
}
