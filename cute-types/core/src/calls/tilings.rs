//! Atoms, tiled MMAs, tiled copies, and the checks that they fit together.

use crate::tiling::{
    Access, Atom, BlockTile, DynCopyAtom, DynMmaAtom, DynTiledCopy, DynTiledMma, Form, Role,
};
use crate::{DynLayout, Error, ErrorKind, Tiler};

calls! {
    atom(name: Atom) -> Atom = Ok(*name);
    mma_atom(name: Word, MNK: Mnk, thread_ids: Layout, A: Layout, B: Layout, C: Layout, a: Element, b: Element, c: Element) -> Atom = {
        let atom = DynMmaAtom { name: text![name], shape: MNK, elements: [a, b, c], thread_ids, layouts: [A, B, C], scaling: None, form: Form::REGISTERS };
        tri!(atom.validate());
        Ok(Atom::Mma(atom))
    };
    copy_atom(name: Word, access: Access, thread_ids: Layout, source: Layout, destination: Layout) -> Atom = {
        let reference = if matches!(access, Access::Vector | Access::Store) { source } else { destination };
        let atom = DynCopyAtom { name: text![name], thread_ids, source, destination, reference, access };
        tri!(atom.validate());
        Ok(Atom::Copy(atom))
    };

    tiled_mma(atom: MmaAtom) -> Mma = DynTiledMma::new(atom, &DynLayout::UNIT, &Tiler::KEEP);
    over_warps as tiled_mma(atom: MmaAtom, warps: Layout) -> Mma = DynTiledMma::new(atom, &warps, &Tiler::KEEP);
    permuted as tiled_mma(atom: MmaAtom, warps: Layout, permutation: Tiler) -> Mma = DynTiledMma::new(atom, &warps, &permutation);
    warps(atom: MmaAtom, block_tile: Mnk, warp_tile: Mnk) -> Layout = tri!(BlockTile::new(atom, block_tile, [None; 2])).warps_of(warp_tile);
    tiled_copy(atom: CopyAtom, element: Element, threads: Layout, values: Layout) -> Copy = DynTiledCopy::new(atom, element, &threads, &values);
    make_tiled_copy_tv(atom: CopyAtom, element: Element, thread_values: Layout, tiler: Tuple) -> Copy
        = DynTiledCopy::from_thread_values(atom, element, &thread_values, &tiler);
    by_thread_values as tiled_copy(atom: CopyAtom, element: Element, thread_values: Layout, tiler: Tuple, tv: Word) -> Copy = match tv.as_bytes() {
        b"tv" => DynTiledCopy::from_thread_values(atom, element, &thread_values, &tiler),
        _ => Err(Error::new(ErrorKind::Syntax, &text!["`", tv, "` is no form of a tiled copy"], &text!["after a thread-value layout and its tiler comes the word `tv`"])),
    };
    mma_copy(atom: CopyAtom, element: Element, mma: Mma, operand: Role) -> Copy = DynTiledCopy::for_mma(atom, element, mma, operand);

    assert_tile_fits(mma: Mma, MNK: Mnk) -> Holds = tri!(BlockTile::new(mma.atom(), MNK, [None; 2])).check(mma);
    with_loads as assert_tile_fits(mma: Mma, MNK: Mnk, A_load: CopyAtom, B_load: CopyAtom) -> Holds
        = tri!(BlockTile::new(mma.atom(), MNK, [Some(A_load), Some(B_load)])).check(mma);
    assert_partitions(mma: Mma, operand: Role, tile: Pattern) -> Holds = mma.check_operand(operand, &tile);
    assert_copies(copy: Copy, source: Pattern, destination: Pattern) -> Holds = copy.check(&source, &destination);
    assert_shared_fragment(mma: Mma, operand: Role, MNK: Mnk, other_mma: Mma, other_operand: Role, other_MNK: Mnk) -> Holds
        = Role { mma, operand, tile: MNK }.check_shared_with(&Role { mma: other_mma, operand: other_operand, tile: other_MNK });
}
