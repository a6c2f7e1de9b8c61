//! `tcgen05.ld`, `tcgen05.st` and `tcgen05.cp`.

use core::marker::PhantomData;

use cute_types::executor::{Input, Output};
use cute_types::tiling::CopyAtom;
use cute_types_core::text;
use cute_types_core::tiling::Access;

/// The numbers in an atom's opcode.
struct Opcode<Atom>(PhantomData<Atom>);

impl<Atom: CopyAtom> Opcode<Atom> {
    /// The lanes and the bits of its shape, and whether it packs halves or repeats in neighbouring warps.
    const SHAPE: (i64, i64, bool) = match Atom::ATOM.access {
        Access::TmemLoad {
            lanes,
            bits,
            halves,
        }
        | Access::TmemStore {
            lanes,
            bits,
            halves,
        } => (lanes, bits, halves),
        Access::TmemCopy {
            lanes,
            bits,
            adjacent,
        } => (lanes, bits, adjacent),
        _ => (1, 1, false),
    };
    const IS_LOAD: bool = matches!(Atom::ATOM.access, Access::TmemLoad { .. });
    /// Those of each thread of a load or a store.
    const REGISTERS: i64 = Atom::ATOM.reference.mode(1).size() / (32 * 32);
    const REPEATS: i64 = Self::REGISTERS / ((Self::SHAPE.1 + 63) / 64);
    /// The columns between the halves of a warp, where each half has its own.
    const SPLIT: i64 = Self::REPEATS << Self::SHAPE.2 as u32;
}

/// Issues one instruction. A load or a store is complete when it returns.
#[inline(always)]
#[allow(
    clippy::erasing_op,
    clippy::identity_op,
    reason = "a macro counts the registers"
)]
pub unsafe fn copy<Atom: CopyAtom, From: Input, To: Output>(from: From, to: To) {
    const {
        if Atom::ATOM.tensor_memory_side().is_none() {
            panic!(
                "{}",
                text!["cute-types-ptx has no instruction for ", &Atom::ATOM.name].as_str()
            );
        }
    };
    if const { matches!(Atom::ATOM.access, Access::TmemCopy { .. }) } {
        return from_shared::<Atom>(from.descriptor(), to.cell().0.bits());
    }
    // `$split` is the operand that only the shape `16x32bx2` has.
    macro_rules! instruction {
        ($verb:literal $pack:literal, $before:expr, $after:expr, $($operands:tt)*) => {
            match Opcode::<Atom>::SHAPE {
                (16, 32, true) => instruction!(@ $verb "x2" $pack, $before, ", {split}", $after, $($operands)* split = const Opcode::<Atom>::SPLIT,),
                (16, 32, false) => instruction!(@ $verb "x2" "", $before, ", {split}", $after, $($operands)* split = const Opcode::<Atom>::SPLIT,),
                (_, _, true) => instruction!(@ $verb "" $pack, $before, "", $after, $($operands)*),
                (_, _, false) => instruction!(@ $verb "" "", $before, "", $after, $($operands)*),
            }
        };
        (@ $verb:literal $shape:literal $pack:literal, $before:expr, $split:literal, $after:expr, $($operands:tt)*) => {
            ptx!(concat!("tcgen05.", $verb, ".sync.aligned.{lanes}x{bits}b", $shape, ".x{repeats}", $pack, ".b32 ",
                    $before, $split, $after, "; tcgen05.wait::", $verb, ".sync.aligned;"),
                $($operands)* lanes = const Opcode::<Atom>::SHAPE.0, bits = const Opcode::<Atom>::SHAPE.1,
                repeats = const Opcode::<Atom>::REPEATS)
        };
    }
    // Each `x` doubles the list of registers.
    macro_rules! counts {
        ([$($index:tt)*] x $($more:tt)*) => {
            counts!([$($index)*]);
            counts!([$((2 * $index) (2 * $index + 1))*] $($more)*);
        };
        ([$($index:tt)*]) => {
            if Opcode::<Atom>::REGISTERS == const { [$($index),*].len() as i64 } {
                if Opcode::<Atom>::IS_LOAD {
                    let mut words = [0u32; [$($index),*].len()];
                    instruction!("ld" ".pack::16b", concat!(vector!($($index)*), ", [{}]"), "",
                        $(out(reg32) words[$index],)* in(reg32) from.cell().0.bits(),);
                    $(to.set_word($index, words[$index]);)*
                } else {
                    let words = [$(from.word($index)),*];
                    instruction!("st" ".unpack::16b", "[{}]", concat!(", ", vector!($($index)*)),
                        in(reg32) to.cell().0.bits(), $(in(reg32) words[$index],)*);
                }
            }
        };
    }
    counts!([0] x x x x x x x);
}

#[inline(always)]
unsafe fn from_shared<Atom: CopyAtom>(descriptor: u64, cell: u32) {
    macro_rules! instruction {
        ($warps:literal) => {
            ptx!(concat!("tcgen05.cp.cta_group::{}.{}x{}b", $warps, " [{}], {};"),
                const Atom::ATOM.thread_ids.size(), const Opcode::<Atom>::SHAPE.0, const Opcode::<Atom>::SHAPE.1,
                in(reg32) cell, in(reg64) descriptor)
        };
    }
    match Opcode::<Atom>::SHAPE {
        (32, ..) => instruction!(".warpx4"),
        (64, _, true) => instruction!(".warpx2::01_23"),
        (64, _, false) => instruction!(".warpx2::02_13"),
        _ => instruction!(""),
    }
}
