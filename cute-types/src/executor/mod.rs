//! `copy` and `gemm` with atoms: one kernel source for the card and for the host.
//!
//! A kernel is the code of one thread, as in CuTe, and takes an [`Executor`]. It names the instructions
//! that it needs as bounds: [`IssuesCopy`] and [`IssuesMma`]. The crate `cute-types-ptx` implements
//! them with PTX, and the module `host`, of the feature of that name, from the atoms' layouts.

#![allow(unsafe_code, reason = "instructions take registers and pointers")]

mod copy;
mod fit;
mod gemm;
mod instruction;
mod operand;
mod unroll;
mod vectorized;

pub(crate) use fit::InRegisters;
pub use fit::{Copies, Multiplies, OneThread};
pub use gemm::{Factor, instruction_descriptor};
pub use instruction::{Input, Output, Place};
pub use operand::{Destination, SameFormat, Source};
#[cfg(feature = "host")]
pub(crate) use {
    copy::{mentions, moves},
    gemm::Grid,
    operand::{from_bits, to_bits},
    unroll::Count,
};

use crate::engine::numbers::verdict::{Allowed, Holds};
use crate::tensor::product::done;
use crate::tensor::{Done, Readable, Tensor};
use crate::tiling::{CopyAtom, IsTiledCopy, IsTiledMma, MmaAtom, Thread, Tiling};
use crate::{IsLayout, Scalar};

type LayoutOf<F> = <<F as Factor>::Values as Source>::Layout;
type Places<A, B, C> = (
    <<A as Factor>::Values as Source>::In,
    <<B as Factor>::Values as Source>::In,
    <C as Source>::In,
);

type FormatCheck<T, E> = <<T as Source>::Element as SameFormat<E>>::Check;
type CopyChecks<From, To, E> = (FormatCheck<From, E>, FormatCheck<To, E>);
type ProductChecks<Atom, A, B, C> = (
    FormatCheck<<A as Factor>::Values, <Atom as MmaAtom>::ElementA>,
    FormatCheck<<B as Factor>::Values, <Atom as MmaAtom>::ElementB>,
    FormatCheck<C, <Atom as MmaAtom>::ElementC>,
);

/// One thread of a block.
///
/// What is collective on the card is collective here: every thread of the warp, the warpgroup or the
/// block must make the same call.
#[allow(
    clippy::type_complexity,
    reason = "a result carries the checks of its call"
)]
pub trait Executor: Copy {
    /// Its index in the block.
    fn index(self) -> u32;

    /// Waits for the whole block, as `__syncthreads` does.
    fn sync(self);

    /// The `value` of the lane whose index in the warp is this one's XOR `lanes`.
    fn shuffle_xor<T: Scalar>(self, value: T, lanes: u32) -> T;

    /// Closes a group of this thread's `cp.async` copies. It is CuTe's `cp_async_fence`.
    fn commit_copies(self);

    /// Waits until at most `PENDING` of those groups are on their way.
    fn wait_for_copies<const PENDING: u32>(self);

    /// The 32-bit address of a byte of shared memory.
    fn shared_address(self, pointer: *const u8) -> u32;

    /// This thread in a tiling, which repeats if the block has more threads. The "threads" of a
    /// `tcgen05.mma` are blocks, so to partition for one use [`Tiling::thread`] of the block's rank.
    #[inline(always)]
    fn thread<T: Tiling>(self) -> Thread<T> {
        match T::thread(self.index() % T::THREADS) {
            Some(thread) => thread,
            None => unreachable!(),
        }
    }

    /// Copies this thread's part with the atom of a tiled copy. Both tensors are `(values,rests…)`, as
    /// the partitions and `retile` give them.
    ///
    /// Outside a masked source it reads zeros, and outside a masked destination it writes nothing.
    #[inline(always)]
    #[track_caller]
    fn copy<C, From, FL: IsLayout, To, TL: IsLayout, Verdict: Holds>(
        self,
        _: Thread<C>,
        from: &Tensor<From, FL>,
        to: &mut Tensor<To, TL>,
    ) -> Allowed<
        Verdict,
        after!(CopyChecks<Tensor<From, FL>, Tensor<To, TL>, C::Element> => Done<FL, TL>),
    >
    where
        C: IsTiledCopy + Copies<FL, TL, Verdict>,
        Self: IssuesCopy<C::Atom>,
        Tensor<From, FL>: Source<Element: SameFormat<C::Element>>,
        Tensor<To, TL>: Destination<Element: SameFormat<C::Element>>,
    {
        const { copy::require::<C, Tensor<From, FL>, Tensor<To, TL>>() };
        done::<FL, TL, TL>(copy::all::<_, C, _, _>(self, from, to))
    }

    /// As [`copy`](Self::copy), with an atom alone. Call it as `copy_with::<Atom, _, _, _>(&from, &mut to)`.
    #[inline(always)]
    #[track_caller]
    fn copy_with<Atom: CopyAtom, From, To, Verdict: Holds>(
        self,
        from: &From,
        to: &mut To,
    ) -> Allowed<Verdict, after!(FormatCheck<To, From::Element> => Done<From::Layout, To::Layout>)>
    where
        (Atom, To::Element): Copies<From::Layout, To::Layout, Verdict>,
        Self: IssuesCopy<Atom>,
        From: Source,
        To: Destination<Element: SameFormat<From::Element>>,
    {
        const { copy::require::<(Atom, To::Element), From, To>() };
        let status = copy::all::<_, (Atom, To::Element), _, _>(self, from, to);
        done::<From::Layout, To::Layout, To::Layout>(status)
    }

    /// As [`copy`](Self::copy), for the instructions whose element of `predicate` is `true`. The others
    /// write nothing, or zeros if the atom is a `_ZFILL`. The atom must be one thread's own.
    #[inline(always)]
    #[track_caller]
    fn copy_if<
        C,
        P: Readable<Item = bool>,
        L: IsLayout,
        From,
        FL: IsLayout,
        To,
        TL: IsLayout,
        Verdict: Holds,
    >(
        self,
        _: Thread<C>,
        predicate: &Tensor<P, L>,
        from: &Tensor<From, FL>,
        to: &mut Tensor<To, TL>,
    ) -> Allowed<
        Verdict,
        after!(CopyChecks<Tensor<From, FL>, Tensor<To, TL>, C::Element> => Done<L, FL, TL>),
    >
    where
        C: IsTiledCopy + Copies<(L, FL), TL, Verdict>,
        Self: IssuesCopy<C::Atom>,
        Tensor<From, FL>: Source<Element: SameFormat<C::Element>>,
        Tensor<To, TL>: Destination<Element: SameFormat<C::Element>>,
    {
        const { copy::require::<C, Tensor<From, FL>, Tensor<To, TL>>() };
        let status = copy::chosen::<_, C, _, _, _, _>(self, predicate, from, to);
        done::<L, FL, TL>(status)
    }

    /// `c += a·bᵀ` with the atom of a tiled MMA. The operands are `(V,M,K)`, `(V,N,K)` and `(V,M,N)`, or
    /// `(V,M)`, `(V,N)` and `(V,M,N)`, as the partitions and fragments are.
    ///
    /// It returns when the sums are in `c`, unless that is in tensor memory: then it only starts them.
    #[inline(always)]
    #[track_caller]
    fn gemm<M, A, B, C, Verdict: Holds>(
        self,
        thread: Thread<M>,
        a: A,
        b: B,
        c: &mut C,
    ) -> Allowed<
        Verdict,
        after!(ProductChecks<M::Atom, A, B, C> => Done<LayoutOf<A>, LayoutOf<B>, C::Layout>),
    >
    where
        M: IsTiledMma + Multiplies<LayoutOf<A>, LayoutOf<B>, C::Layout, Places<A, B, C>, Verdict>,
        Self: IssuesMma<M::Atom>,
        A: Factor<Values: Source<Element: SameFormat<<M::Atom as MmaAtom>::ElementA>>>,
        B: Factor<Values: Source<Element: SameFormat<<M::Atom as MmaAtom>::ElementB>>>,
        C: Destination<Element: SameFormat<<M::Atom as MmaAtom>::ElementC>>,
    {
        const { gemm::require::<M::Atom, A, B, C>() };
        let status = gemm::start::<_, M::Atom, _, _, _>(self, a, b, c, true);
        self.wait_for_gemms::<0, _, _>(thread, c);
        done::<LayoutOf<A>, LayoutOf<B>, C::Layout>(status)
    }

    /// Starts a [`gemm`](Self::gemm), which overwrites `c` unless it is to `accumulate`. After a `wgmma`,
    /// `c` and the operands are in use until [`wait_for_gemms`](Self::wait_for_gemms).
    #[inline(always)]
    #[track_caller]
    fn gemm_async<M, A, B, C, Verdict: Holds>(
        self,
        _: Thread<M>,
        a: A,
        b: B,
        c: &mut C,
        accumulate: bool,
    ) -> Allowed<
        Verdict,
        after!(ProductChecks<M::Atom, A, B, C> => Done<LayoutOf<A>, LayoutOf<B>, C::Layout>),
    >
    where
        M: IsTiledMma + Multiplies<LayoutOf<A>, LayoutOf<B>, C::Layout, Places<A, B, C>, Verdict>,
        Self: IssuesMma<M::Atom>,
        A: Factor<Values: Source<Element: SameFormat<<M::Atom as MmaAtom>::ElementA>>>,
        B: Factor<Values: Source<Element: SameFormat<<M::Atom as MmaAtom>::ElementB>>>,
        C: Destination<Element: SameFormat<<M::Atom as MmaAtom>::ElementC>>,
    {
        const { gemm::require::<M::Atom, A, B, C>() };
        let status = gemm::start::<_, M::Atom, _, _, _>(self, a, b, c, accumulate);
        done::<LayoutOf<A>, LayoutOf<B>, C::Layout>(status)
    }

    /// Waits until at most the last `PENDING` calls of [`gemm_async`](Self::gemm_async) are running. `c`
    /// is the accumulator that is read next. Call it as `wait_for_gemms::<0, _, _>(thread, &mut c)`.
    #[inline(always)]
    fn wait_for_gemms<const PENDING: u32, M: IsTiledMma, C: Destination>(
        self,
        _: Thread<M>,
        c: &mut C,
    ) where
        Self: IssuesMma<M::Atom>,
    {
        self.wait::<PENDING>();
        gemm::pin::<_, M::Atom, _>(self, c);
    }
}

/// An executor that has the instruction of a copy atom.
#[diagnostic::on_unimplemented(
    message = "this executor is not known to have the instruction of this copy",
    note = "in a generic kernel, add the bound `IssuesCopy<Atom>` for the copy's atom"
)]
pub trait IssuesCopy<Atom: CopyAtom>: Executor {
    /// Runs one instruction. [`Executor::copy`] calls it.
    ///
    /// # Safety
    /// The operands have the values of the atom, and on a side that it addresses they are adjacent.
    unsafe fn issue<From: Input, To: Output>(self, from: From, to: To);

    /// Runs the first `count` instructions.
    ///
    /// # Safety
    /// As for [`issue`](Self::issue), of each.
    #[doc(hidden)]
    #[inline(always)]
    unsafe fn issue_all<N: unroll::Count, From: Input, To: Output>(
        self,
        count: usize,
        from: From,
        to: To,
    ) {
        unroll::each::<N>(
            count,
            #[inline(always)]
            // SAFETY: the caller's promise.
            |index| unsafe { self.issue(from.nth(index), to.nth(index)) },
        );
    }
}

/// An executor that has the instruction of an MMA atom.
#[diagnostic::on_unimplemented(
    message = "this executor is not known to have the instruction of this MMA",
    note = "in a generic kernel, add the bound `IssuesMma<Atom>` for the MMA's atom"
)]
pub trait IssuesMma<Atom: MmaAtom>: Executor {
    /// Runs one instruction: `c = a·bᵀ`, or `c += a·bᵀ`. [`Executor::gemm`] calls it.
    ///
    /// # Safety
    /// The operands have the values of the atom, in the places where it takes them.
    unsafe fn issue<A: Input, B: Input, C: Output>(self, a: A, b: B, c: C, accumulate: bool);

    /// Comes before the instructions of a `gemm`, as `wgmma.fence` must.
    #[inline(always)]
    fn begin(self) {}

    /// Comes after them, as `wgmma.commit_group` does.
    #[inline(always)]
    fn commit(self) {}

    /// Waits until at most `PENDING` such groups are running.
    #[inline(always)]
    fn wait<const PENDING: u32>(self) {}

    /// Keeps the compiler from moving a use of one instruction's accumulators past this point. It comes
    /// before [`begin`](Self::begin) and after [`wait`](Self::wait).
    #[inline(always)]
    fn pin<C: Output>(self, _c: C) {}

    /// Runs the instructions at each `(m,n,k)` of `extents`, with M fastest.
    ///
    /// # Safety
    /// As for [`issue`](Self::issue), of each.
    #[doc(hidden)]
    #[inline(always)]
    unsafe fn issue_all<N: unroll::Count, A: Input, B: Input, C: Output>(
        self,
        extents: gemm::Grid,
        (a, b, c): (A, B, C),
        accumulate: bool,
    ) {
        unroll::each::<N>(
            extents.count(),
            #[inline(always)]
            |index| {
                let ([in_a, in_b, in_c], is_first) = extents.instruction(index);
                // SAFETY: the caller's promise.
                unsafe {
                    self.issue(
                        a.nth(in_a),
                        b.nth(in_b),
                        c.nth(in_c),
                        accumulate || !is_first,
                    )
                }
            },
        );
    }
}
