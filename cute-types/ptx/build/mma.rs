//! `mma.sync` and `wgmma`.

use cute_types_core::hardware::ElementType;
use cute_types_core::tiling::{DynMmaAtom, Operand};

use crate::{Form, Instruction, Registers, fingerprint, typenum};

pub fn of_warp(atom: &DynMmaAtom) -> Instruction {
    let majors = match atom.name.as_str().rsplit('_').next() {
        Some("TT") => ".row.row",
        Some("NT") => ".col.row",
        Some("NN") => ".col.col",
        _ => ".row.col",
    };
    let [a, b, c] = registers(atom);
    let (modifiers, c_type) = (modifiers(atom, majors), ptx_type(atom.elements[2]));
    let vectors = [&c, &a, &b, &c].map(Registers::vector).join(", ");
    let operands = [(&c, "lateout"), (&a, "in"), (&b, "in"), (&c, "in")];
    let operands = operands.map(|(registers, direction)| registers.operands(direction));
    let code = format!(
        "\"mma.sync.aligned.{modifiers}.{c_type} {vectors};\", {}",
        operands.join(", ")
    );
    let clear = "let c = if accumulate { c } else { Default::default() };";
    instruction(atom, clear, code)
}

pub fn of_warpgroup(atom: &DynMmaAtom) -> Instruction {
    let [a, _, c] = registers(atom);
    let (a_text, a_operands, transposed) = match atom.is_in_registers(Operand::A) {
        true => (a.vector(), a.operands("in"), &[1][..]),
        false => ("{}".into(), "in(reg64) a.bits()".into(), &[0, 1][..]),
    };
    // Floats may be negated, which we never ask for, and those of 16 bits may be transposed.
    let mut immediates = String::from(if atom.elements[2] == ElementType::I32 {
        ""
    } else {
        ", 1, 1"
    });
    let mut consts = String::new();
    for operand in transposed.iter().filter(|_| atom.elements[0].bits() == 16) {
        immediates += ", {}";
        consts += &format!(", const transposed(M::OF[{operand}])");
    }
    // Every pair of lanes has the metadata, so the selector may always be 0.
    let (sparse, selection, metadata) = match atom.form.is_sparse {
        true => (".sp", ", {}, 0", ", in(reg32) metadata"),
        false => ("", "", ""),
    };
    let code = format!(
        "\"{{{{ .reg .pred p; setp.ne.u32 p, {{}}, 0; \
         wgmma.mma_async{sparse}.sync.aligned.{} {}, {a_text}, {{}}{selection}, p{immediates}; }}}}\", \
         in(reg32) accumulate as u32, {}, {a_operands}, in(reg64) b.bits(){metadata}{consts}",
        modifiers(atom, ""),
        c.vector(),
        c.operands("inout"),
    );
    let unpack = if atom.form.is_sparse {
        "let Sparse { values: a, metadata } = a;"
    } else {
        ""
    };
    instruction(atom, unpack, code)
}

fn instruction(atom: &DynMmaAtom, prepare: &str, code: String) -> Instruction {
    let [a, b, c] = registers(atom);
    let mut before = format!("{prepare} let {} = c;", c.mutable_pattern());
    let [a_type, b_type] = [(a, Operand::A), (b, Operand::B)].map(|(registers, operand)| {
        if !atom.is_in_registers(operand) {
            return "GmmaDescriptor".to_owned();
        }
        before += &format!(" let {} = {};", registers.array(), registers.name);
        registers.array_type()
    });
    let a_type = if atom.form.is_sparse {
        format!("Sparse<{a_type}>")
    } else {
        a_type
    };
    let [m, n, k] = atom.shape;
    let threads = typenum(atom.layouts[0].mode(0).shape());
    let [a_bits, _, c_bits] = atom.elements.map(ElementType::bits);
    let head = format!(
        "impl Form for ((U{m}, U{n}, U{k}), {threads}, U{a_bits}, U{c_bits}) {{
        type A = {a_type}; type B = {b_type}; type C = {};
        #[inline(always)]
        unsafe fn issue<Atom: Known, M: Majors>(
            a: Self::A, b: Self::B, c: Self::C, accumulate: bool) -> Self::C",
        c.array_type()
    );
    Instruction {
        form: Form {
            head,
            before,
            result: c.array(),
        },
        fingerprint: fingerprint::of_mma(atom),
        code,
    }
}

fn registers(atom: &DynMmaAtom) -> [Registers; 3] {
    [(0, 'a'), (1, 'b'), (2, 'c')].map(|(operand, name)| {
        let bits = atom.elements[operand].bits();
        let word = match (name, bits) {
            (_, 64) => "f64",
            ('c', 32) => "f32",
            _ => "u32",
        };
        let logical = if atom.form.is_sparse && name == 'a' {
            2
        } else {
            1
        };
        Registers::new(
            name,
            word,
            atom.layouts[operand].mode(1).size() / logical * bits,
        )
    })
}

fn ptx_type(element: ElementType) -> String {
    element.name().replace('i', "s")
}

/// The shape, `majors`, saturation and types, as both instructions spell them.
fn modifiers(atom: &DynMmaAtom, majors: &str) -> String {
    let [m, n, k] = atom.shape;
    let [a, b, d] = atom.elements.map(ptx_type);
    let saturate = if fingerprint::saturates(atom) {
        ".satfinite"
    } else {
        ""
    };
    format!("m{m}n{n}k{k}{majors}{saturate}.{d}.{a}.{b}")
}
