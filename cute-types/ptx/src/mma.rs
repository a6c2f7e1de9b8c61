//! One `mma.sync` or `wgmma` on one thread's registers. [`Gpu`](crate::Gpu) issues them for whole tensors.

use cute_types::hardware::{IsMajor, Major};
use cute_types::tiling::MmaAtom;
use cute_types::{Element, Layout, accept};

use crate::{fingerprint, require_instruction};
use generated::{Form, Known};

/// An MMA atom that Hopper or an earlier NVIDIA GPU has an instruction for.
///
/// An operand is a [`GmmaDescriptor`](cute_types::hardware::GmmaDescriptor), or an array of registers
/// with the thread's values in the atom's order: `f64`, `f32` for 32-bit accumulators, or else `u32`.
#[diagnostic::on_unimplemented(
    message = "cute-types-ptx has no `mma.sync` or `wgmma` for this atom",
    note = "it has those of the atoms SM70_… to SM90_…, and the sparse GMMA_…"
)]
pub trait MmaInstruction: MmaAtom {
    /// This thread's A.
    type A: Copy;
    /// This thread's B.
    type B: Copy;
    /// This thread's accumulators.
    type C: Copy;

    /// `A·Bᵀ`, plus `c` if `accumulate` holds.
    ///
    /// # Safety
    /// Every thread of the warp or warpgroup calls it at once. A `wgmma` only starts: it follows a
    /// [`fence`], and until a [`wait`] nothing uses its result or changes its operands.
    unsafe fn issue<M: Majors>(a: Self::A, b: Self::B, c: Self::C, accumulate: bool) -> Self::C;
}

/// The A of a sparse `wgmma`.
#[derive(Clone, Copy, Debug)]
pub struct Sparse<A> {
    /// The half that is stored.
    pub values: A,
    /// Where in each four elements the two stored ones lie, for this thread's part of the atom's `ELayout`.
    pub metadata: u32,
}

/// What decides the types of an atom's operands. The threads of A tell registers from a descriptor.
type FormOf<Atom, Threads> = (
    <Atom as MmaAtom>::Shape,
    Threads,
    <<Atom as MmaAtom>::ElementA as Element>::Bits,
    <<Atom as MmaAtom>::ElementC as Element>::Bits,
);

#[diagnostic::do_not_recommend]
impl<Atom, Threads, Values, Stride> MmaInstruction for Atom
where
    Atom: MmaAtom<LayoutA = Layout<(Threads, Values), Stride>>,
    FormOf<Atom, Threads>: Form,
{
    type A = <FormOf<Atom, Threads> as Form>::A;
    type B = <FormOf<Atom, Threads> as Form>::B;
    type C = <FormOf<Atom, Threads> as Form>::C;

    #[inline(always)]
    unsafe fn issue<M: Majors>(a: Self::A, b: Self::B, c: Self::C, accumulate: bool) -> Self::C {
        const {
            let name = accept(Atom::ATOM).name;
            require_instruction(&name, Atom::FINGERPRINT, FormOf::<Atom, Threads>::KNOWN);
        };
        FormOf::<Atom, Threads>::issue::<Atom, M>(a, b, c, accumulate)
    }
}

impl<Atom: MmaAtom> Known for Atom {
    const FINGERPRINT: u64 = fingerprint::of_mma(&accept(Atom::ATOM));
}

/// How the tiles of A and B lie in shared memory, such as `(KMajor, MnMajor)`.
pub trait Majors {
    /// Those of A and of B. That of an operand in registers is ignored.
    const OF: [Major; 2];
}

impl<A: IsMajor, B: IsMajor> Majors for (A, B) {
    const OF: [Major; 2] = [A::VALUE, B::VALUE];
}

#[allow(
    unused,
    missing_docs,
    clippy::all,
    reason = "the build script writes it"
)]
mod generated {
    use cute_types::hardware::GmmaDescriptor;
    use cute_types::typenum::consts::*;

    use super::{Major, Majors, Sparse};

    pub trait Known {
        const FINGERPRINT: u64;
    }

    const fn transposed(major: Major) -> u32 {
        matches!(major, Major::MN) as u32
    }

    pub trait Form {
        const KNOWN: &[u64];

        type A: Copy;
        type B: Copy;
        type C: Copy;

        unsafe fn issue<Atom: Known, M: Majors>(
            a: Self::A,
            b: Self::B,
            c: Self::C,
            accumulate: bool,
        ) -> Self::C;
    }

    include!(concat!(env!("OUT_DIR"), "/mma.rs"));
}

/// Orders the warpgroup's earlier use of registers before the `wgmma`s that follow.
#[inline(always)]
pub unsafe fn fence() {
    ptx!("wgmma.fence.sync.aligned;");
}

/// Closes a group of the warpgroup's `wgmma`s.
#[inline(always)]
pub unsafe fn commit() {
    ptx!("wgmma.commit_group.sync.aligned;");
}

/// Waits until at most `PENDING` of the warpgroup's groups are running.
#[inline(always)]
pub unsafe fn wait<const PENDING: u32>() {
    ptx!("wgmma.wait_group.sync.aligned {};", const PENDING);
}

/// The same register. The compiler moves neither its uses nor its definition across this call, which
/// keeps them on the right side of a [`fence`] or a [`wait`].
#[inline(always)]
pub fn pin(mut register: f32) -> f32 {
    // SAFETY: a comment.
    unsafe { ptx!("// {}", inout(reg32) register) };
    register
}
