//! One `ldmatrix`, `stmatrix` or `cp.async`. [`Gpu`](crate::Gpu) issues them for whole tensors.

use cute_types::Layout;
use cute_types::tiling::CopyAtom;
use cute_types_core::each;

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

/// One thread's aligned vector: a `cp.async` from global to shared memory, or else a load and a store.
///
/// # Safety
/// Both point to such a vector, in the memory that the atom takes.
#[inline(always)]
pub unsafe fn vector<Atom: CopyAtom>(from: *const u8, to: *mut u8) {
    macro_rules! start {
        ($cache:literal) => {
            ptx!("{{ .reg .b64 global; cvta.to.global.u64 global, {};",
                concat!("cp.async.", $cache, ".shared.global [{}], [global], {}; }}"),
                in(reg64) from, in(reg32) shared::address(to), const bytes::<Atom>())
        };
    }
    if const { is_named::<Atom>(b"SM80_CP_ASYNC_CACHEALWAYS") } {
        start!("ca");
    } else if const { is_named::<Atom>(b"SM80_CP_ASYNC_CACHEGLOBAL") } {
        start!("cg");
    } else {
        match const { bytes::<Atom>() } {
            2 => words::<Atom, u16>(from, to),
            4 => words::<Atom, u32>(from, to),
            8 => words::<Atom, u64>(from, to),
            size if size % 16 == 0 => words::<Atom, u128>(from, to),
            _ => words::<Atom, u8>(from, to),
        }
    }
}

#[inline(always)]
unsafe fn words<Atom: CopyAtom, Word: Copy>(from: *const u8, to: *mut u8) {
    for index in 0..const { bytes::<Atom>() / size_of::<Word>() } {
        *to.cast::<Word>().add(index) = *from.cast::<Word>().add(index);
    }
}

const fn bytes<Atom: CopyAtom>() -> usize {
    let (atom, bits) = (Atom::ATOM, Atom::ATOM.source.size());
    assert!(
        atom.thread_ids.size() == 1 && bits % 8 == 0,
        "a vector is whole bytes of one thread"
    );
    bits as usize / 8
}

const fn is_named<Atom: CopyAtom>(start: &[u8]) -> bool {
    let atom = Atom::ATOM;
    let name = atom.name.as_str().as_bytes();
    each!(i in 0, start.len() => {
        if i == name.len() || name[i] != start[i] {
            return false;
        }
    });
    true
}
