//! The names that the notation knows: its own, and those of C++ and Python CuTe.

use crate::calls::Call;
use crate::operation::Operation;

/// What a name means in front of `<...>` or `(...)`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Callee {
    Operation(Operation),
    Hardware(Call),
    /// Its operands in parentheses.
    Tuple,
    /// Its operands in square brackets.
    List,
    /// A shape, or a shape and a stride.
    Layout,
    /// A swizzle, an offset and a layout.
    Composed,
    /// `Int<8>`
    Int,
    /// A scale and the path of its axis, the outermost index first.
    ScaledBasis,
    /// The same with a scale of 1.
    UnitBasis,
    /// Its operand.
    Same,
}

const FOREIGN: &[(&str, Callee)] = &[
    ("Int", Callee::Int),
    ("C", Callee::Int),
    ("Layout", Callee::Layout),
    ("Shape", Callee::Tuple),
    ("Stride", Callee::Tuple),
    ("Step", Callee::Tuple),
    ("Coord", Callee::Tuple),
    ("Tile", Callee::List),
    ("ComposedLayout", Callee::Composed),
    ("ScaledBasis", Callee::ScaledBasis),
    ("E", Callee::UnitBasis),
    ("tuple", Callee::Tuple),
    ("make_shape", Callee::Tuple),
    ("make_stride", Callee::Tuple),
    ("make_step", Callee::Tuple),
    ("make_coord", Callee::Tuple),
    ("make_tuple", Callee::Tuple),
    ("make_tile", Callee::List),
    ("make_composed_layout", Callee::Composed),
    ("decltype", Callee::Same),
    ("print", Callee::Same),
    ("slice_", Callee::Operation(Operation::Slice)),
    ("layout", Callee::Operation(Operation::Get)),
    (
        "make_identity_tensor",
        Callee::Operation(Operation::MakeIdentityLayout),
    ),
    ("group_modes", Callee::Operation(Operation::Group)),
];

impl Callee {
    pub(super) fn from_name(name: &str) -> Option<Self> {
        if let Some(operation) = Operation::ALL.iter().find(|known| known.name() == name) {
            return Some(Self::Operation(*operation));
        }
        match FOREIGN.iter().find(|(known, _)| *known == name) {
            Some((_, callee)) => Some(*callee),
            None => Call::from_name(match name {
                "make_tiled_mma" => "tiled_mma",
                "make_tiled_copy" => "tiled_copy",
                _ => name,
            })
            .map(Self::Hardware),
        }
    }
}

/// Whether CuTe's own names may stand behind `name::` or `name.`.
pub(super) fn is_namespace(name: &str) -> bool {
    matches!(name, "cute" | "cutlass" | "pycute")
}

/// What Python CuTe calls an operand that is often passed by keyword.
pub(super) fn keyword(callee: Callee, position: usize) -> Option<&'static str> {
    use Operation::*;
    let operation = match callee {
        Callee::Operation(operation) => operation,
        Callee::Layout => MakeLayout,
        _ => return None,
    };
    Some(match (operation, position) {
        (MakeLayout | MakeOrderedLayout, 0) => "shape",
        (MakeLayout, 1) => "stride",
        (MakeOrderedLayout, 1) | (TileToShape, 2) => "order",
        (TileToShape, 1) => "trg_shape",
        (Coalesce, 1) => "target_profile",
        (Complement, 1) => "cotarget",
        (Get | Select, 1) => "mode",
        (Group, 1) => "begin",
        (Group, 2) => "end",
        (Append | Prepend, 2) => "up_to_rank",
        (TileAndOffset, 1) => "tiler",
        (TileAndOffset, 2) | (Slice, 1) => "coord",
        (TileAndOffset | PartitionAndOffset, 3) => "proj",
        (_, 1) if measures_a_mode(operation) => "mode",
        (_, 1) if operation.tiling().is_some() => "tiler",
        _ => return None,
    })
}

/// Whether `name<1>(L)` means `name(get(L, 1))`.
pub(super) fn measures_a_mode(operation: Operation) -> bool {
    use Operation::*;
    matches!(
        operation,
        Size | Cosize | Coshape | Rank | Depth | Shape | Stride
    )
}

pub(super) fn takes_a_projection(callee: Callee, position: usize) -> bool {
    use Operation::*;
    matches!(
        (callee, position),
        (Callee::Operation(Dice), 0) | (Callee::Operation(TileAndOffset | PartitionAndOffset), 3)
    )
}

/// Python's `slice_` and `cute.dice` take their two operands the other way round.
pub(super) fn takes_the_guide_last(written: &str) -> bool {
    written.ends_with("slice_") || written.ends_with(".dice")
}

/// An integer type of C++ that is an element too, and so a run-time number only in a shape or a stride.
pub(super) fn is_sized_integer(written: &str) -> bool {
    let name = written.trim_start_matches("std::").trim_start_matches('u');
    matches!(name, "int32_t" | "int64_t")
}

/// What stands for a function of C++ CuTe that has no call here.
pub(super) fn replacement(name: &str) -> Option<&'static str> {
    Some(match name {
        "make_tiled_copy_A" | "make_tiled_copy_B" | "make_tiled_copy_C" => {
            "that is `mma_copy`, which takes an atom, an element, the tiled MMA, and A, B or C"
        }
        "ss_op_selector" | "rs_op_selector" => {
            "the type `tiling::Wgmma` is the atom for an N and the elements"
        }
        "get_nonswizzle_portion" => {
            "that is the method `unswizzled()`, or the layout after the last `o`"
        }
        _ => return None,
    })
}

/// The known function that `name` most likely stands for.
pub(super) fn nearest(name: &str) -> Option<&'static str> {
    if name.len() >= LONGEST_NAME {
        return None;
    }
    let known = || {
        let operations = Operation::ALL.iter().map(|operation| operation.name());
        let foreign = FOREIGN.iter().map(|(name, _)| *name);
        operations.chain(Call::all().map(Call::name)).chain(foreign)
    };
    let distance = |known: &&str| edit_distance(known, name);
    let is_typo = |known: &&str| distance(known) <= name.len().div_ceil(4).min(name.len() / 2);
    // `compose` for `composition`, `divide` for `logical_divide`.
    let is_related = |known: &&str| {
        let stem = name.as_bytes().get(..5);
        stem.is_some_and(|stem| known.as_bytes().starts_with(stem) || known.ends_with(name))
    };
    let typo = known().filter(is_typo).min_by_key(distance);
    typo.or_else(|| known().find(is_related))
}

const LONGEST_NAME: usize = 48;

/// Levenshtein's, ignoring case.
fn edit_distance(known: &str, name: &str) -> usize {
    let mut row: [usize; LONGEST_NAME] = core::array::from_fn(|column| column);
    for (line, wanted) in known.bytes().enumerate() {
        let mut diagonal = core::mem::replace(&mut row[0], line + 1);
        for (column, found) in name.bytes().enumerate() {
            let replace = diagonal + usize::from(!wanted.eq_ignore_ascii_case(&found));
            diagonal = row[column + 1];
            row[column + 1] = replace.min(diagonal + 1).min(row[column] + 1);
        }
    }
    row[name.len()]
}
