//! `tcgen05.mma`.

use cute_types::accept;
use cute_types::executor::{Input, Place, instruction_descriptor};
use cute_types::hardware::InstructionKind::{self, *};
use cute_types::hardware::Major;
use cute_types::tiling::MmaAtom;
use cute_types_core::tiling::DynMmaAtom;

/// The `.kind` of the opcode, or `None` for an atom of another instruction.
const fn kind(atom: &DynMmaAtom, majors: [Major; 2]) -> Option<InstructionKind> {
    match atom.with_majors(majors) {
        Ok(atom) => match atom.instruction_descriptor(0) {
            Ok(descriptor) => descriptor.kind(),
            Err(_) => None,
        },
        Err(_) => None,
    }
}

/// The scale factors of a row that one instruction reads.
const fn factors(atom: &DynMmaAtom) -> i64 {
    match &atom.scaling {
        Some(scaling) => atom.shape[2] / scaling.vector,
        None => 0,
    }
}

/// Starts one instruction.
#[inline(always)]
pub unsafe fn mma<Atom: MmaAtom, A: Input, B: Input, C: Input>(a: A, b: B, c: C, accumulate: bool) {
    let (sum, instruction) = (
        c.cell().0.bits(),
        instruction_descriptor::<Atom, _, _>(a, b).bits(),
    );
    let [of_a, of_b] = [a.scales().cell().0.bits(), b.scales().cell().0.bits()];
    // `$head` follows the kind, and `$tail` the instruction descriptor.
    macro_rules! issue {
        ($kind:literal) => { issue!($kind, "", "",) };
        ($kind:literal scaled) => {
            issue!($kind, ".block_scale.scale_vec::{factors}X", ", [{of_a}], [{of_b}]",
                , factors = const factors(&accept(Atom::ATOM)), of_a = in(reg32) of_a, of_b = in(reg32) of_b)
        };
        ($kind:literal, $head:literal, $tail:literal, $($operands:tt)*) => {
            if A::PLACE == Place::TensorMemory {
                issue!(@ $kind, $head, "[{}]", reg32 a.cell().0.bits(), $tail, $($operands)*)
            } else {
                issue!(@ $kind, $head, "{}", reg64 a.descriptor(), $tail, $($operands)*)
            }
        };
        (@ $kind:literal, $head:literal, $a:literal, $class:ident $value:expr, $tail:literal, $($operands:tt)*) => {
            ptx_if!(accumulate,
                concat!("tcgen05.mma.cta_group::{ctas}.kind::", $kind, $head, " [{}], ", $a, ", {}, {}", $tail, ", p;"),
                in(reg32) sum, in($class) $value, in(reg64) b.descriptor(), in(reg32) instruction,
                ctas = const accept(Atom::ATOM).ctas() $($operands)*)
        };
    }
    match const { kind(&accept(Atom::ATOM), [A::MAJOR, B::MAJOR]) } {
        Some(F16) => issue!("f16"),
        Some(Tf32) => issue!("tf32"),
        Some(F8f6f4) => issue!("f8f6f4"),
        Some(I8) => issue!("i8"),
        Some(Mxf8f6f4) => issue!("mxf8f6f4" scaled),
        Some(Mxf4) => issue!("mxf4" scaled),
        Some(Mxf4nvf4) => issue!("mxf4nvf4" scaled),
        _ => unreachable!("the atom is a `tcgen05.mma`"),
    }
}
