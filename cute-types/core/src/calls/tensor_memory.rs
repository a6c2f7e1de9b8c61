//! Blackwell's tensor memory: what lies in it, and the copies that reach it.

use crate::hardware::{self, ElementType, Footprint, TmemAddress};
use crate::modes::Modes;
use crate::tiling::{self, Access, Atom, DynCopyAtom, DynTiledCopy, Operand};
use crate::value::Value;
use crate::{DynLayout, Error, ErrorKind};

calls! {
    make_fragment_C(atom: MmaAtom, shape: Tuple) -> Layout = match atom.is_in_registers(Operand::C) {
        true => DynLayout::column_major(&shape),
        false => atom.tmem_fragment(Operand::C, &shape),
    };
    make_fragment_SFA(atom: MmaAtom, shape: Tuple) -> Layout = atom.tmem_fragment(Operand::Sfa, &shape);
    make_fragment_SFB(atom: MmaAtom, shape: Tuple) -> Layout = atom.tmem_fragment(Operand::Sfb, &shape);
    make_fragment_E(atom: MmaAtom, shape: Tuple) -> Layout = atom.metadata_fragment(&shape);
    tmem_frg_ws(shape: Tuple, accumulator: Element) -> Layout = tiling::weight_stationary_fragment(&shape, accumulator);

    tmem_ptr(offset: Int, element: Element) -> Int = Ok::<_, Error>(tri!(TmemAddress::of(offset, element)).bits() as i64);
    find_tmem_tensor_col_offset(tile: Layout, element: Element) -> Int = Ok::<_, Error>(tri!(Footprint::of(&tile, element)).columns);
    tmem_alloc_columns(counts: Ints) -> Int = hardware::tmem_alloc_columns(counts.as_slice());

    Copy_Traits(atom: CopyAtom, layout: Word) -> Layout = copy_traits(atom, layout);
    make_tmem_copy(atom: CopyAtom, tile: Layout, element: Element) -> Copy = tiled(atom, &tile, element, false);
    make_utccp_copy(atom: CopyAtom, tile: Layout, element: Element) -> Copy = tiled(atom, &tile, element, true);
    get_utccp_smem_desc_tensor(copy: Copy, tile: Layout) -> Umma = copy.source_descriptor(&tile);
    TiledLayout_TV(copy: Copy) -> Layout = Ok::<_, Error>(*copy.reference_tv());
    Tiler_MN(copy: Copy) -> Value = Ok::<_, Error>(match copy.picks() {
        Some(picks) => Value::Tiler(*picks),
        None => Value::Tuple(*copy.tiler()),
    });

    sm100_get_tmem_load_op(tile: Layout, accumulator: Element) -> Atom
        = Ok::<_, Error>(Atom::Copy(tri!(tiling::select_tmem_load(&tile, accumulator, accumulator, false))));
    for_output as sm100_get_tmem_load_op(tile: Layout, accumulator: Element, output: Element, output_tile: Pattern) -> Atom = {
        let is_m_major = !output_tile.stride.is_run_time(0) && Modes::coalesced(&output_tile.mode(0)).at[0].stride == 1;
        Ok::<_, Error>(Atom::Copy(tri!(tiling::select_tmem_load(&tile, accumulator, output, is_m_major))))
    };
}

const fn copy_traits(atom: &DynCopyAtom, name: &str) -> Result<DynLayout, Error> {
    let cause = match (name.as_bytes(), atom.value_ids()) {
        (b"ThrID", _) => return Ok(atom.thread_ids),
        (b"SrcLayout", _) => return Ok(atom.source),
        (b"DstLayout", _) => return Ok(atom.destination),
        (b"RefLayout", _) => return Ok(atom.reference),
        (b"ValID", Some(ids)) => return Ok(ids),
        _ => text![
            "the choices are ThrID, SrcLayout, DstLayout, RefLayout, and for tensor memory ValID"
        ],
    };
    Err(Error::new(
        ErrorKind::Syntax,
        &text![&atom.name, " has no layout `", name, "`"],
        &cause,
    ))
}

const fn tiled(
    atom: &DynCopyAtom,
    tile: &DynLayout,
    element: ElementType,
    from_shared: bool,
) -> Result<DynTiledCopy, Error> {
    let call = match (atom.access, from_shared) {
        (Access::TmemCopy { .. }, false) => "make_utccp_copy",
        (Access::TmemLoad { .. } | Access::TmemStore { .. }, true) => "make_tmem_copy",
        _ => return DynTiledCopy::for_tensor_memory(atom, element, tile),
    };
    Err(Error::new(
        ErrorKind::Tiling,
        &text![&atom.name, " is tiled by another call"],
        &text![""],
    )
    .with_fix(&text!["use"], &text![call]))
}
