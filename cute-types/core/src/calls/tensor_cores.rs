//! From a block's tile to the instructions of `wgmma` and `tcgen05.mma`: shared layouts, descriptors and
//! the metadata of sparse operands.

use crate::hardware::Generation::{Gmma, Umma};
use crate::tiling::{self, DynMmaAtom, DynTiledMma, Operand};
use crate::{DynLayout, Error, ErrorKind, IntTuple, Tiler};

calls! {
    ss_smem_selector(major: Major, element: Element, MN: Int, K: Int) -> Layout = Gmma.smem_atom(major, element, [MN, K], 1);
    sm100_smem_selector(major: Major, element: Element, MN: Int, K: Int) -> Layout = Umma.smem_atom(major, element, [MN, K], 1);
    ss_smem_selector_sparse(major: Major, element: Element, MN: Int, K: Int, sparsity: Int) -> Layout
        = Gmma.smem_atom(major, element, [MN, K], sparsity);
    sm100_smem_selector_sparse(major: Major, element: Element, MN: Int, K: Int, sparsity: Int) -> Layout
        = Umma.smem_atom(major, element, [MN, K], sparsity);

    partition_shape_A(atom: MmaAtom, MK: Tuple) -> Tuple = partition_shape(atom, Operand::A, &MK);
    partition_shape_B(atom: MmaAtom, NK: Tuple) -> Tuple = partition_shape(atom, Operand::B, &NK);
    partition_shape_C(atom: MmaAtom, MN: Tuple) -> Tuple = partition_shape(atom, Operand::C, &MN);
    tile_to_mma_shape(atom: Layout, shape: Tuple) -> Layout = tiling::tile_to_mma_shape(&atom, &shape, None);
    in_order as tile_to_mma_shape(atom: Layout, shape: Tuple, order: Tuple) -> Layout = tiling::tile_to_mma_shape(&atom, &shape, Some(&order));

    make_fragment_A(atom: MmaAtom, shape: Tuple) -> Layout = atom.tmem_fragment(Operand::A, &shape);
    descriptors_of_a as make_fragment_A(atom: MmaAtom, tile: Layout) -> Descriptors = atom.descriptors(Operand::A, &tile);
    make_fragment_B(atom: MmaAtom, tile: Layout) -> Descriptors = atom.descriptors(Operand::B, &tile);

    make_runtime_instr_desc(atom: MmaAtom, K_step: Int) -> Instruction = atom.instruction_descriptor(K_step);
    for_tiles as make_runtime_instr_desc(atom: MmaAtom, K_step: Int, A: Layout, B: Layout) -> Instruction
        = tri!(atom.reading(&A, &B)).instruction_descriptor(K_step);
    assert_instr_desc(descriptor: Instruction, A: Layout, B: Layout) -> Holds = descriptor.check_tiles(&A, &B);

    TensorEAtom(A: Element) -> Layout = tiling::metadata_atom(A);
    sm90_TensorEAtom(A: Element, K: Int) -> Layout = tiling::hopper_metadata_atom(A, K);
    ELayout(atom: MmaAtom) -> Layout = match atom.metadata_layout() {
        Some(layout) => Ok(layout),
        None => Err(Error::new(ErrorKind::Tiling, &text![&atom.name, " has no ELayout"], &text!["only a sparse wgmma has metadata in registers"])),
    };
}

const fn partition_shape(
    atom: &DynMmaAtom,
    operand: Operand,
    tile: &IntTuple,
) -> Result<IntTuple, Error> {
    tri!(DynTiledMma::new(atom, &DynLayout::UNIT, &Tiler::KEEP)).partition_shape(operand, tile)
}
