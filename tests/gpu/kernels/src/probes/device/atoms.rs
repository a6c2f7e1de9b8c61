//! A probe for each atom that `build.rs` lists, through the instructions of cute-types-ptx.

use cute_types::hardware::GmmaDescriptor;
use cute_types::prelude::*;
use cute_types_ptx::copy::MatrixInstruction;
use cute_types_ptx::mma::{self, Majors, MmaInstruction, Sparse};
use cute_types_ptx::{shared, thread};

use super::own;
use crate::probes::Probe;

/// `d += a·b` on each lane's registers.
#[inline(always)]
unsafe fn of_warp<Atom: MmaInstruction>(probe: &Probe) {
    let (a, b, c) = (*own(probe.a), *own(probe.b), *own(probe.d));
    *own(probe.d) = Atom::issue::<(KMajor, KMajor)>(a, b, c, true);
}

/// An operand of `wgmma`: a descriptor for each step, or each thread's registers.
trait Operand {
    unsafe fn read(array: u64, step: usize) -> Self;
}

impl Operand for GmmaDescriptor {
    unsafe fn read(array: u64, step: usize) -> Self {
        Self::from_bits(*(array as *const u64).add(step))
    }
}

impl<const COUNT: usize> Operand for [u32; COUNT] {
    unsafe fn read(array: u64, _: usize) -> Self {
        *own(array)
    }
}

/// Shared memory begins with each thread's metadata.
impl<A: Operand> Operand for Sparse<A> {
    unsafe fn read(array: u64, step: usize) -> Self {
        let metadata = *shared::dynamic::<u32>().add(thread::index() as usize);
        Self {
            values: A::read(array, step),
            metadata,
        }
    }
}

/// `d += a·b` once for each step.
#[inline(always)]
unsafe fn of_warpgroup<Atom: MmaInstruction<A: Operand, B: Operand>, M: Majors>(probe: &Probe) {
    for step in 0..probe.steps as usize {
        let (a, b) = (Operand::read(probe.a, step), Operand::read(probe.b, step));
        let c = *own(probe.d);
        mma::fence();
        let d = Atom::issue::<M>(a, b, c, true);
        mma::commit();
        mma::wait::<0>();
        *own(probe.d) = d;
    }
}

/// `a` holds each lane's row as a byte offset, and `d` its registers.
#[inline(always)]
unsafe fn of_matrices<Atom: MatrixInstruction>(probe: &Probe) {
    let row = shared::dynamic::<u8>().add(*own::<u32>(probe.a) as usize);
    *own(probe.d) = Atom::issue(row, *own(probe.d));
}

include!(concat!(env!("OUT_DIR"), "/kernels.rs"));
