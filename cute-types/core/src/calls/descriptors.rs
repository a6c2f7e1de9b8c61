//! The descriptors of tensor cores, and the layout atoms that they read.

use crate::hardware::{Descriptor, Descriptors, Major, SwizzleMode, UmmaProduct};

calls! {
    gmma_desc(tile: Layout, element: Element, major: Major) -> Gmma = Descriptor::new(&tile, element, major);
    umma_desc(tile: Layout, element: Element, major: Major) -> Umma = Descriptor::new(&tile, element, major);
    gmma_descs(tile: Layout, element: Element, major: Major, instruction_rows: Int) -> GmmaSteps
        = Descriptors::new(&tile, element, major, instruction_rows);
    umma_descs(tile: Layout, element: Element, major: Major, instruction_rows: Int) -> UmmaSteps
        = Descriptors::new(&tile, element, major, instruction_rows);
    umma_instr_desc(A: Element, B: Element, accumulator: Element, M: Int, N: Int, A_major: Major, B_major: Major, modifiers: Modifiers)
        -> Instruction
        = UmmaProduct { types: [A, B, accumulator], m: M, n: N, majors: [A_major, B_major], paired: None }.encode_with(false, modifiers.as_slice());
    umma_instr_desc_block_scaled(A: Element, B: Element, scale: Element, M: Int, N: Int, A_major: Major, B_major: Major, modifiers: Modifiers)
        -> Instruction
        = UmmaProduct { types: [A, B, scale], m: M, n: N, majors: [A_major, B_major], paired: None }.encode_with(true, modifiers.as_slice());

    Layout_K_INTER_Atom(element: Element) -> Layout = Ok(SwizzleMode::None.atom(element, Major::K));
    Layout_K_SW32_Atom(element: Element) -> Layout = Ok(SwizzleMode::B32.atom(element, Major::K));
    Layout_K_SW64_Atom(element: Element) -> Layout = Ok(SwizzleMode::B64.atom(element, Major::K));
    Layout_K_SW128_Atom(element: Element) -> Layout = Ok(SwizzleMode::B128.atom(element, Major::K));
    Layout_MN_INTER_Atom(element: Element) -> Layout = Ok(SwizzleMode::None.atom(element, Major::MN));
    Layout_MN_SW32_Atom(element: Element) -> Layout = Ok(SwizzleMode::B32.atom(element, Major::MN));
    Layout_MN_SW64_Atom(element: Element) -> Layout = Ok(SwizzleMode::B64.atom(element, Major::MN));
    Layout_MN_SW128_Atom(element: Element) -> Layout = Ok(SwizzleMode::B128.atom(element, Major::MN));
    Layout_MN_SW128_32B_Atom(element: Element) -> Layout = Ok(SwizzleMode::B128Base32.atom(element, Major::MN));
}
