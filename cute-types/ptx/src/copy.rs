//! One `ldmatrix`, `stmatrix` or `cp.async`. [`Gpu`](crate::Gpu) issues them for whole tensors.

use cute_types::Layout;
use cute_types::tiling::CopyAtom;

use crate::{fingerprint, require_instruction, shared};
use generated::{Form, Known};

/// An atom of `ldmatrix` or `stmatrix` on 16-bit matrices.
pub trait MatrixInstruction: CopyAtom {
    /// This thread's values, in the atom's order.
    type Registers: Copy + Default;

    /// The registers that a load reads, or those that a store was given.
    ///
    /// # Safety
    /// Every lane of the warp calls it at once, and `row` is 16 aligned bytes of
    /// [`shared::dynamic`] that it may read or write.
    unsafe fn issue(row: *const u8, registers: Self::Registers) -> Self::Registers;
}

#[diagnostic::do_not_recommend]
impl<Atom, Shape: Form, Stride> MatrixInstruction for Atom
where
    Atom: CopyAtom<Reference = Layout<Shape, Stride>>,
{
    type Registers = Shape::Registers;

    #[inline(always)]
    unsafe fn issue(row: *const u8, registers: Self::Registers) -> Self::Registers {
        const { require_instruction(&Atom::ATOM.name, Atom::FINGERPRINT, Shape::KNOWN) };
        Shape::issue::<Atom>(shared::address(row), registers)
    }
}

impl<Atom: CopyAtom> Known for Atom {
    const FINGERPRINT: u64 = fingerprint::of_copy(&Atom::ATOM);
}

#[allow(
    unused,
    missing_docs,
    clippy::all,
    reason = "the build script writes it"
)]
mod generated {
    use cute_types::typenum::consts::*;

    pub trait Known {
        const FINGERPRINT: u64;
    }

    pub trait Form {
        const KNOWN: &[u64];

        type Registers: Copy + Default;

        unsafe fn issue<Atom: Known>(row: u32, registers: Self::Registers) -> Self::Registers;
    }

    include!(concat!(env!("OUT_DIR"), "/matrix.rs"));
}
