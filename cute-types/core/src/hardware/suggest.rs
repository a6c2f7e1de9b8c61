//! The canonical layouts of a tile shape.

use super::canonical::Operand;
use super::wording::{distance, flaw};
use super::{ElementType, Major, SwizzleMode, TensorCore};
use crate::arithmetic::ceil_div;
use crate::{DynLayout, Error, ErrorKind, IntTuple};

/// Wider rows let TMA fetch longer runs of global memory with fewer boxes.
pub(super) const WIDEST_FIRST: [SwizzleMode; 5] = [
    SwizzleMode::B128,
    SwizzleMode::B128Base32,
    SwizzleMode::B64,
    SwizzleMode::B32,
    SwizzleMode::None,
];

/// Atoms stack across their rows first, so that one TMA box covers a whole column of them.
const fn order(major: Major, rank: usize) -> &'static [i64] {
    let order: &[i64] = match major {
        Major::K => &[0, 1, 2],
        Major::MN => &[1, 0, 2],
    };
    order.split_at(rank).0
}

/// The atom of `mode` repeated over 2 or 3 `extents`, each mode coalesced, if it divides them.
pub(super) const fn tiled_atom(
    mode: SwizzleMode,
    element: ElementType,
    major: Major,
    extents: &[i64],
) -> Option<DynLayout> {
    let atom = mode.atom(element, major);
    if extents[0] % atom.mode(0).size() != 0 || extents[1] % atom.mode(1).size() != 0 {
        return None;
    }
    let (Ok(shape), Ok(order)) = (
        IntTuple::flat(extents),
        IntTuple::flat(order(major, extents.len())),
    ) else {
        return None;
    };
    let Ok(tile) = atom.tile_to_shape_ordered(&shape, &order) else {
        return None;
    };
    match tile.coalesce_by(&shape) {
        Ok(tile) => Some(tile),
        Err(_) => None,
    }
}

/// One canonical layout of a tile.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct Suggestion {
    /// The swizzle.
    pub mode: SwizzleMode,
    /// What `tile_to_shape` repeats.
    pub atom: DynLayout,
    /// The order in which it does so.
    pub order: IntTuple,
    /// The result, with each mode coalesced.
    pub layout: DynLayout,
}

/// The canonical layouts of `shape`, which is `(MN,K)` or `(MN,K,stages)`, best first. There is at
/// least one.
pub fn suggest<C: TensorCore>(
    shape: &IntTuple,
    element: ElementType,
    major: Major,
) -> Result<impl Iterator<Item = Suggestion> + use<C>, Error> {
    let operand = Operand::new(C::GENERATION, element, major);
    let refusal = |flaw: Error| {
        flaw.within(&text![
            "no canonical ",
            &operand.phrase(),
            " has the shape ",
            shape
        ])
    };
    operand.check_element().map_err(refusal)?;
    let rank = shape.rank();
    if !matches!(rank, 2 | 3) {
        return Err(refusal(flaw(
            ErrorKind::Profile,
            &text!["the modes must be (MN,K) or (MN,K,stages)"],
        )));
    }
    let mut extents = [1; 3];
    for (index, extent) in extents[..rank].iter_mut().enumerate() {
        *extent = shape
            .mode(index)
            .size()
            .map_err(|cause| refusal(cause.into()))?;
    }
    let order = IntTuple::flat(order(major, rank))?;

    let mut reason = Error::from(crate::Cause::Overflow);
    let found = WIDEST_FIRST.map(|mode| {
        operand.check_mode(mode).ok()?;
        let atom = mode.atom(element, major);
        let Some(layout) = tiled_atom(mode, element, major, &extents[..rank]) else {
            let row = distance(element.count_in(mode.row_bytes()), element);
            let cause = text![
                "the smallest atom, ",
                atom.shape(),
                " with rows of ",
                &row,
                ", does not divide it"
            ];
            reason = flaw(ErrorKind::Extent, &cause);
            return None;
        };
        operand
            .steps(&layout, operand.granule())
            .map_err(|flaw| reason = flaw)
            .ok()?;
        Some(Suggestion {
            mode,
            atom,
            order,
            layout,
        })
    });
    if found.iter().any(Option::is_some) {
        return Ok(found.into_iter().flatten());
    }
    Err(match padded(operand, &mut extents[..rank]) {
        Some(shape) => refusal(reason).with_fix(&text!["pad it to"], &text![&shape]),
        None => refusal(reason),
    })
}

/// The least shape that holds `extents` and has a canonical layout.
fn padded(operand: Operand, extents: &mut [i64]) -> Option<IntTuple> {
    let Operand { element, major, .. } = operand;
    let is_legal = |mode: &SwizzleMode| operand.check_mode(*mode).is_ok();
    let narrowest = WIDEST_FIRST.into_iter().rfind(is_legal)?;
    let atom = narrowest.atom(element, major);
    let multiples = [atom.mode(0).size().max(operand.granule()), operand.depth()];
    for (extent, multiple) in extents.iter_mut().zip(multiples) {
        *extent = ceil_div(*extent, multiple).checked_mul(multiple)?;
    }
    let tile = tiled_atom(narrowest, element, major, extents)?;
    operand.steps(&tile, operand.granule()).ok()?;
    IntTuple::flat(extents).ok()
}
