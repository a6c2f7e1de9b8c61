//! `ldmatrix` and `stmatrix`.

use cute_types_core::tiling::{Access, DynCopyAtom};

use crate::{Form, Instruction, Registers, fingerprint, typenum};

pub fn of_warp(atom: &DynCopyAtom) -> Instruction {
    let held = Registers::new('r', "u32", atom.reference.mode(1).size());
    let transpose = if atom.name.as_str().ends_with("_T") {
        ".trans"
    } else {
        ""
    };
    let modifiers = format!("sync.aligned.m8n8.x{}{transpose}.shared.b16", held.count);
    let (vector, row) = (held.vector(), "in(reg32) row");
    let code = match atom.access {
        Access::Load => format!(
            "\"ldmatrix.{modifiers} {vector}, [{{}}];\", {}, {row}",
            held.operands("out")
        ),
        _ => format!(
            "\"stmatrix.{modifiers} [{{}}], {vector};\", {row}, {}",
            held.operands("in")
        ),
    };
    let head = format!(
        "impl Form for {} {{
        type Registers = {};
        #[inline(always)]
        unsafe fn issue<Atom: Known>(row: u32, registers: Self::Registers) -> Self::Registers",
        typenum(atom.reference.shape()),
        held.array_type()
    );
    let before = format!("let {} = registers;", held.mutable_pattern());
    Instruction {
        form: Form {
            head,
            before,
            result: held.array(),
        },
        fingerprint: fingerprint::of_copy(atom),
        code,
    }
}
