//! Layouts written out in this module's source.

use crate::int_tuple::TupleBuilder;
use crate::modes::Modes;
use crate::{DynLayout, IntTuple};

/// `shape:stride` in the notation. A leaf that is more than one token goes in braces.
macro_rules! literal {
    ($shape:tt : $stride:tt) => {
        $crate::tiling::literal::layout(&literal!(@ $shape), &literal!(@ $stride))
    };
    (@ ($($mode:tt),*)) => {
        $crate::tiling::literal::Tree::Modes(&[$(literal!(@ $mode)),*])
    };
    (@ { $leaf:expr }) => { literal!(@ $leaf) };
    (@ $leaf:expr) => { $crate::tiling::literal::Tree::Leaf($leaf) };
}

pub(super) enum Tree<'a> {
    Leaf(i64),
    Modes(&'a [Tree<'a>]),
}

pub(super) const fn layout(shape: &Tree<'_>, stride: &Tree<'_>) -> DynLayout {
    DynLayout::from_parts(tuple(shape), tuple(stride))
}

const fn tuple(tree: &Tree<'_>) -> IntTuple {
    match *tree {
        Tree::Leaf(value) => IntTuple::int(value),
        Tree::Modes(modes) => {
            let mut builder = TupleBuilder::new();
            each!(i in 0, modes.len() => { builder.push(&tuple(&modes[i])); });
            match builder.finish() {
                Ok(tuple) => tuple,
                Err(_) => panic!("a literal is within the limits"),
            }
        }
    }
}

/// `(first,second)`, for layouts of a few leaves.
pub(super) const fn pair(first: &DynLayout, second: &DynLayout) -> DynLayout {
    match crate::layout::LayoutBuilder::pair(first, second) {
        Ok(pair) => pair,
        Err(_) => panic!("a literal is within the limits"),
    }
}

/// `(x,y)`.
pub(super) const fn couple([x, y]: [i64; 2]) -> IntTuple {
    tuple(&literal!(@ (x, y)))
}

/// `(x,y,z)`.
pub(super) const fn triple([x, y, z]: [i64; 3]) -> IntTuple {
    tuple(&literal!(@ (x, y, z)))
}

/// The `(extent,stride)` pairs whose extent is above 1.
pub(super) const fn without_ones(leaves: &[(i64, i64)]) -> DynLayout {
    let mut modes = Modes::new();
    each!(i in 0, leaves.len() => {
        if leaves[i].0 > 1 {
            modes.push(leaves[i].0, leaves[i].1);
        }
    });
    match modes.layout() {
        Ok(layout) => layout,
        Err(_) => panic!("a literal is within the limits"),
    }
}
