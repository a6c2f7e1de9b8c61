//! What shows that the coordinates of a part are distinct coordinates of the whole.

use cute_types_core::internal::{TilerView, Value};
use cute_types_core::text;

use super::Viewing;
use super::bounds::{check_nested, is_empty};
use crate::engine::algebra::op::Op;
use crate::engine::algebra::parts::ComposedInside;
use crate::engine::bridge::call::{check, evaluate};
use crate::engine::numbers::boolean::Bool;
use crate::reflection::{Reflected, reflect};
use crate::{Cause, Error, ErrorKind, IsLayout, Operand, Tiler, accept};

/// Refuses the part that an operation gives for `(L, B, C)`, unless it keeps the invariant.
pub trait Proof<Storage: Viewing, L: IsLayout, B: Operand, C: Operand> {
    /// During compilation, which settles it for static operands. It asks nothing of unbounded storage.
    const REQUIRED: () = ();

    /// At run time.
    fn check(operands: (L, B, C), part: impl IsLayout) -> Result<(), Cause>;
}

/// For an operation of which each result has the whole's coordinates, or some of them.
pub struct Evident;

impl<Storage: Viewing, L: IsLayout, B: Operand, C: Operand> Proof<Storage, L, B, C> for Evident {
    /// To drop a mode is to take its coordinate 0, which a mode of extent 0 does not have.
    #[inline(always)]
    fn check((whole, ..): (L, B, C), part: impl IsLayout) -> Result<(), Cause> {
        match is_empty(whole) && !is_empty(part) {
            true => Err(Cause::OutOfRange {
                index: 0,
                extent: 0,
            }),
            false => Ok(()),
        }
    }
}

/// The operation `O` refuses otherwise.
pub struct Unless<O>(O);

impl<O: Op, Storage: Viewing, L: IsLayout, B: Operand, C: Operand> Proof<Storage, L, B, C>
    for Unless<O>
{
    const REQUIRED: () = if Storage::BOUNDED {
        check::<O, L, B, C>();
    };

    #[inline(always)]
    fn check(operands: (L, B, C), _: impl IsLayout) -> Result<(), Cause> {
        evaluate::<O, _, _, _, ()>(operands).1
    }
}

/// For a selection of modes, whose offsets would add up if one were taken twice.
pub struct EachModeOnce;

impl<Storage: Viewing, L: IsLayout, Indices: Operand> Proof<Storage, L, Indices, ()>
    for EachModeOnce
{
    const REQUIRED: () = if Storage::BOUNDED {
        require_distinct::<L>(&reflect::<Indices>());
    };

    #[inline(always)]
    fn check(operands: (L, Indices, ()), part: impl IsLayout) -> Result<(), Cause> {
        <Evident as Proof<Storage, _, _, _>>::check(operands, part)
    }
}

const fn require_distinct<L: IsLayout>(indices: &Value) {
    let Ok(indices) = indices.to_tuple() else {
        return;
    };
    let (whole, mut seen, mut at) = (&Reflected::<L>::PATTERN, 0_u64, 0);
    while at < indices.leaf_count() {
        let mode = indices.leaf(at).rem_euclid(whole.rank() as i64);
        if seen & (1 << mode) != 0 {
            accept::<()>(Err(Error::new(
                ErrorKind::Range,
                &text!["cannot select ", &indices, " of a safe view of ", whole],
                &text![
                    "mode ",
                    mode,
                    " is taken twice, so its offsets add up and leave the view"
                ],
            )
            .with_help(&text!["name each mode once"])));
        }
        (seen, at) = (seen | (1 << mode), at + 1);
    }
}

/// For a composition: the tiler stays inside, and takes no element twice where that matters.
pub struct Composed;

impl<Storage: Viewing, L: IsLayout, B: Operand> Proof<Storage, L, B, ()> for Composed {
    const REQUIRED: () = if Storage::BOUNDED {
        require_indices(&reflect::<B>(), Storage::EXCLUSIVE && B::Static::VALUE);
        check::<ComposedInside, L, B, ()>();
    };

    #[inline(always)]
    fn check(operands: (L, B, ()), part: impl IsLayout) -> Result<(), Cause> {
        evaluate::<ComposedInside, _, _, _, ()>(operands).1?;
        <Evident as Proof<Storage, _, _, _>>::check(operands, part)?;
        match const { Storage::EXCLUSIVE && !B::Static::VALUE } {
            true => check_nested(part),
            false => Ok(()),
        }
    }
}

/// Stops compilation unless each layout in `tiler` gives indices, and with `once` each at most once.
const fn require_indices(tiler: &Value, once: bool) {
    const fn require_each(tiler: &Tiler, once: bool) {
        match tiler.view() {
            TilerView::Layout(layout) => require_indices(&Value::Layout(layout), once),
            TilerView::ByMode(mut rank) => {
                while rank > 0 {
                    rank -= 1;
                    require_each(&tiler.mode(rank), once);
                }
            }
            _ => {}
        }
    }
    let (layout, cause, help) = match tiler {
        Value::Tiler(tiler) => return require_each(tiler, once),
        Value::Layout(layout) if layout.stride().has_basis() => (
            layout,
            "basis strides may step out of it",
            "compose its `masked()` view",
        ),
        Value::Layout(layout) if once && !accept(layout.is_injective()) => (
            layout,
            "that takes an element twice, and the view is mutable",
            "compose its `view()`, which only reads",
        ),
        _ => return,
    };
    let headline = text!["cannot compose a safe view with ", layout];
    accept::<()>(Err(
        Error::new(ErrorKind::Range, &headline, &text![cause]).with_help(&text![help])
    ));
}
