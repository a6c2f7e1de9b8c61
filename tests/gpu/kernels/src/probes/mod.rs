//! Conformance kernels. Each executes one instruction on a machine state that the host prepared.
//!
//! A probe knows no layout: it loads the state, executes its instruction and writes the state back,
//! so every expectation on the host comes from the library alone.

#[cfg(feature = "probes")]
mod device;

/// The machine state around one instruction, as device addresses.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Probe {
    /// The first operand: each thread's registers, thread after thread, or a descriptor per step.
    pub a: u64,
    /// The second operand, likewise.
    pub b: u64,
    /// Each thread's accumulators or results, read and written.
    pub d: u64,
    /// An image of shared memory, read and written.
    pub shared: u64,
    /// The size of that image, in 32-bit words for each thread.
    pub shared_words: u32,
    /// How often the instruction is issued.
    pub steps: u32,
}

/// Accesses that each warp issues in a timing probe, per step.
pub const ACCESSES_PER_STEP: u32 = 16;

/// An atom of the library's table that has a probe.
pub struct ProbedAtom {
    /// Its name in the table.
    pub atom: &'static str,
    /// The name of its probe.
    pub kernel: &'static str,
    /// `mma.sync`, `wgmma`, `wgmma.sp`, `ldmatrix` or `stmatrix`.
    pub instruction: &'static str,
    /// Whether a `wgmma` reads A and B MN-major.
    pub transposed: [bool; 2],
}

/// Every atom that has a probe.
pub const ATOMS: &[ProbedAtom] = include!(concat!(env!("OUT_DIR"), "/atoms.rs"));
