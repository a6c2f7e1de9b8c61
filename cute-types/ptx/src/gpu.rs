//! The executor that issues real instructions.

use core::marker::PhantomData;

use cute_types::Scalar;
use cute_types::executor::{Executor, Input, IssuesCopy, IssuesMma, Output};
use cute_types::hardware::{GmmaDescriptor, Major};
use cute_types::tiling::source::{Registers, Source, TensorMemory};
use cute_types::tiling::{CopyAtom, MmaAtom};
use cute_types::typenum::{False, True};

use crate::copy::{self, MatrixInstruction};
use crate::mma::{self, Majors, MmaInstruction};
use crate::shared;
use crate::tcgen05;
use crate::thread::{self, WARP};

/// One thread on the card, as an [`Executor`]: its `copy` and `gemm` issue the atoms' instructions.
#[derive(Clone, Copy, Debug)]
pub struct Gpu {
    warp: u32,
    /// It is the thread's own.
    pinned: PhantomData<*const ()>,
}

impl Gpu {
    /// This thread, of a block of one dimension and whole warps.
    ///
    /// # Safety
    /// Each warp calls it with all its lanes, and the kernel keeps to what the host executor checks:
    ///
    /// - all threads of a warp, a warpgroup or the block make its collective calls together;
    /// - an instruction's memory is aligned for it, and is [`shared::dynamic`] or global as it requires;
    /// - nothing uses the operands of a `cp.async` or a `wgmma` until it has been waited for.
    #[inline(always)]
    pub unsafe fn new() -> Self {
        Self {
            warp: thread::warp() % (1024 / WARP),
            pinned: PhantomData,
        }
    }

    /// The index of its warp in the block.
    #[inline(always)]
    pub fn warp(self) -> u32 {
        self.warp
    }
}

// LLVM hoists whatever follows from a thread's index or a tile's address out of every loop, and each such
// value then holds a register. So `index` and `shared_address` hide that their results never change.
impl Executor for Gpu {
    #[inline(always)]
    fn index(self) -> u32 {
        // `ptxas` keeps in uniform registers what depends on the warp alone, such as descriptors.
        self.warp * WARP + opaque(thread::lane()) % WARP
    }

    #[inline(always)]
    fn sync(self) {
        // SAFETY: the promise of `new`.
        unsafe { thread::sync_block() }
    }

    #[inline(always)]
    fn shuffle_xor<T: Scalar>(self, mut value: T, lanes: u32) -> T {
        let mut words = [0_u32; 4];
        // SAFETY: a `Scalar` is any 16 bytes or fewer, and `new` has the promise of the other lanes.
        unsafe {
            words.as_mut_ptr().cast::<T>().write_unaligned(value);
            for word in &mut words[..size_of::<T>().div_ceil(4)] {
                *word = thread::shuffle_xor(*word, lanes);
            }
            value = words.as_ptr().cast::<T>().read_unaligned();
        }
        value
    }

    #[inline(always)]
    fn commit_copies(self) {
        // SAFETY: it has no precondition.
        unsafe { ptx!("cp.async.commit_group;") };
    }

    #[inline(always)]
    fn wait_for_copies<const PENDING: u32>(self) {
        // SAFETY: it only waits.
        unsafe { ptx!("cp.async.wait_group {};", const PENDING) };
    }

    #[inline(always)]
    fn shared_address(self, pointer: *const u8) -> u32 {
        opaque(shared::address(pointer))
    }
}

#[inline(always)]
fn opaque(mut value: u32) -> u32 {
    // SAFETY: a comment.
    unsafe { ptx!("// {}", inout(reg32) value, options(nomem)) };
    value
}

/// What an instruction takes of one operand.
pub trait Operand: Copy {
    fn of(input: impl Input) -> Self;
}

/// The same, of one that it writes.
pub trait Written: Operand {
    fn write(self, output: impl Output);

    /// See [`mma::pin`].
    fn pinned(self) -> Self;
}

impl Operand for GmmaDescriptor {
    #[inline(always)]
    fn of(input: impl Input) -> Self {
        Self::from_bits(input.descriptor())
    }
}

impl<Word: Scalar, const COUNT: usize> Operand for [Word; COUNT] {
    #[inline(always)]
    fn of(input: impl Input) -> Self {
        input.read()
    }
}

macro_rules! written {
    ($($word:ty: |$register:ident| $pinned:expr;)*) => {$(
        impl<const COUNT: usize> Written for [$word; COUNT] {
            #[inline(always)]
            fn write(self, output: impl Output) {
                output.write(self);
            }

            #[inline(always)]
            fn pinned(mut self) -> Self {
                for $register in &mut self {
                    *$register = $pinned;
                }
                self
            }
        }
    )*};
}

written! {
    f32: |register| mma::pin(*register);
    u32: |register| opaque(*register);
    // No asynchronous instruction has these.
    f64: |register| *register;
}

/// The majors that the tiles of these operands have.
struct MajorsOf<A, B>(A, B);

impl<A: Input, B: Input> Majors for MajorsOf<A, B> {
    const OF: [Major; 2] = [A::MAJOR, B::MAJOR];
}

/// Where an MMA accumulates, which says what instruction it is.
pub trait Accumulates<Atom>: Source {
    /// Whether it is a `wgmma`, which has a fence and groups.
    const IS_GROUPED: bool = false;

    unsafe fn issue<A: Input, B: Input, C: Output>(a: A, b: B, c: C, accumulate: bool);

    #[inline(always)]
    fn pin(_c: impl Output) {}
}

impl<Atom: MmaInstruction<A: Operand, B: Operand, C: Written>> Accumulates<Atom> for Registers {
    const IS_GROUPED: bool = Atom::SHAPE[0] == 64;

    #[inline(always)]
    unsafe fn issue<A: Input, B: Input, C: Output>(a: A, b: B, c: C, accumulate: bool) {
        let (a, b, sums) = (Operand::of(a), Operand::of(b), Operand::of(c));
        Atom::issue::<MajorsOf<A, B>>(a, b, sums, accumulate).write(c);
    }

    #[inline(always)]
    fn pin(c: impl Output) {
        if <Self as Accumulates<Atom>>::IS_GROUPED {
            Atom::C::of(c).pinned().write(c);
        }
    }
}

impl<Atom: MmaAtom> Accumulates<Atom> for TensorMemory {
    #[inline(always)]
    unsafe fn issue<A: Input, B: Input, C: Output>(a: A, b: B, c: C, accumulate: bool) {
        tcgen05::mma::<Atom, _, _, _>(a, b, c, accumulate);
    }
}

#[diagnostic::do_not_recommend]
impl<Atom: MmaAtom<SourceC: Accumulates<Atom>>> IssuesMma<Atom> for Gpu {
    #[inline(always)]
    unsafe fn issue<A: Input, B: Input, C: Output>(self, a: A, b: B, c: C, accumulate: bool) {
        Atom::SourceC::issue(a, b, c, accumulate);
    }

    #[inline(always)]
    fn begin(self) {
        if Atom::SourceC::IS_GROUPED {
            // SAFETY: the promise of `new`.
            unsafe { mma::fence() };
        }
    }

    #[inline(always)]
    fn commit(self) {
        if Atom::SourceC::IS_GROUPED {
            // SAFETY: the promise of `new`.
            unsafe { mma::commit() };
        }
    }

    #[inline(always)]
    fn wait<const PENDING: u32>(self) {
        if Atom::SourceC::IS_GROUPED {
            // SAFETY: the promise of `new`.
            unsafe { mma::wait::<PENDING>() };
        }
    }

    #[inline(always)]
    fn pin<C: Output>(self, c: C) {
        Atom::SourceC::pin(c);
    }
}

/// Whether a copy addresses its source and its destination, which says what instruction it is.
pub trait Moves<Atom> {
    unsafe fn issue<From: Input, To: Output>(from: From, to: To);
}

impl<Atom: CopyAtom> Moves<Atom> for (True, True) {
    #[inline(always)]
    unsafe fn issue<From: Input, To: Output>(from: From, to: To) {
        copy::vector::<Atom>(from.pointer(), to.pointer_mut());
    }
}

impl<Atom: MatrixInstruction<Registers: Written>> Moves<Atom> for (True, False) {
    #[inline(always)]
    unsafe fn issue<From: Input, To: Output>(from: From, to: To) {
        Atom::issue(from.pointer(), Default::default()).write(to);
    }
}

impl<Atom: MatrixInstruction<Registers: Operand>> Moves<Atom> for (False, True) {
    #[inline(always)]
    unsafe fn issue<From: Input, To: Output>(from: From, to: To) {
        Atom::issue(to.pointer_mut(), Operand::of(from));
    }
}

impl<Atom: CopyAtom> Moves<Atom> for (False, False) {
    #[inline(always)]
    unsafe fn issue<From: Input, To: Output>(from: From, to: To) {
        tcgen05::copy::<Atom, _, _>(from, to);
    }
}

type Sides<Atom> = (
    <Atom as CopyAtom>::AddressesSource,
    <Atom as CopyAtom>::AddressesDestination,
);

#[diagnostic::do_not_recommend]
impl<Atom: CopyAtom> IssuesCopy<Atom> for Gpu
where
    Sides<Atom>: Moves<Atom>,
{
    #[inline(always)]
    unsafe fn issue<From: Input, To: Output>(self, from: From, to: To) {
        Sides::<Atom>::issue(from, to);
    }
}
