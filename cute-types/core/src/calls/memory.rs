//! Tiles in shared and global memory: buffers, TMA, banks, sectors and scale factors.

use crate::hardware::{self, BankConflicts, BufferSize, Sectors, TmaTile};
use crate::{Error, ErrorKind, tiling};

calls! {
    buffer(tile: Layout, element: Element) -> Buffer = BufferSize::of(&tile, element);
    tma_tile(tile: Layout, element: Element) -> Tma = TmaTile::new(&tile, element);
    staged_tma_tile as tma_tile(tile: Layout, element: Element, staged: Word) -> Tma = {
        tri!(expect(staged, "staged"));
        TmaTile::staged(&tile, element)
    };
    to_CUtensorMapDataType(element: Element) -> Int = Ok::<_, Error>(tri!(hardware::tensor_map::data_type(element)) as i64);

    bank_conflicts(access: Layout, element: Element) -> Banks = BankConflicts::of(&access, element);
    assert_conflict_free(access: Layout, element: Element) -> Holds = hardware::check_conflict_free(&access, element);
    find_swizzle(tile: Layout, element: Element, accesses: Layouts) -> Layout
        = hardware::find_swizzle(&tile, element, accesses.as_slice());
    sectors(access: Layout, element: Element) -> Sectors = Sectors::of(&access, element);
    assert_coalesced(access: Layout, element: Element) -> Holds = hardware::check_coalesced(&access, element);

    scale_chunk(elements_per_factor: Int) -> Layout = tiling::scale_chunk(elements_per_factor);
    global_scales(elements_per_factor: Int, rows: Int, K: Int) -> Layout = tiling::global_scales(elements_per_factor, rows, K);
    shared_scales(atom: MmaAtom, operand: Role, M: Int, N: Int, K: Int) -> Layout = tiling::shared_scales(atom, operand, [M, N, K]);
}

/// Refuses any other word than `wanted`, which tells one form of a call from another.
pub(super) const fn expect(word: &str, wanted: &str) -> Result<(), Error> {
    let mut is_same = word.len() == wanted.len();
    each!(i in 0, wanted.len() => { is_same = is_same && word.as_bytes()[i] == wanted.as_bytes()[i]; });
    if is_same {
        return Ok(());
    }
    let headline = text!["expected the word ", wanted, ", found `", word, "`"];
    Err(Error::new(ErrorKind::Syntax, &headline, &text![""]))
}
