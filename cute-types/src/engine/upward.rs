//! All that a layer of the engine knows of the layers above it.
//!
//! A function of types is total only if its operand's sort names the trait that holds it. So a sort,
//! however low, must name every trait that any layer defines on it, and all sorts with such traits are
//! declared here. Their cases are in the files that re-export them.
//!
//! A new `functions!` block adds its trait to its sort: to the bounds of `Extension` if its header says
//! `extends`, and otherwise to the supertraits.

use super::algebra::{
    basis, binary, canonical, coalesce, common, complement, compose, construct, coordinate, frame,
    image, inverse, like, op, operands, partition, parts, recast, relayout, search, shape,
    structure, swizzled, tile,
};
use super::bridge::{call, codes, from_const, kind};
use super::numbers::run_time::{Inputs, Route};
use super::numbers::{boolean, decimal, log2, nat, num};
use super::terms::{
    basis as profiles, indexing, limits, modes, ranked, result, swizzling, term, tree,
};
use crate::{Cause, DynSwizzle, IntoResult};

// A function also lives with the sort that it tells apart, whichever sort it returns: a truth value picks
// a tree, a verdict guards one, and a number is written as an operand.
pub use super::algebra::compose::Radices;
pub use super::algebra::construct::ColumnMajor;
pub use super::bridge::call::{Also, Concrete, Settled};
pub use super::terms::tree::{After, Fail, Leaf, Pass, TreeWith, Unit};
pub use crate::basis::Basis;
pub use crate::layout::{IsLayout, Layout, Swizzle, SwizzledLayout};
pub use crate::operand::{Dyn32, Free, Operand, sealed::Sealed};

pub trait Bool: boolean::Logic + Operand {
    type Extension: nat::Branches
        + num::Branches
        + decimal::Branches
        + log2::Branches
        + limits::Branches
        + modes::Branches
        + ranked::Branches
        + result::Branches
        + swizzling::Branches
        + profiles::Branches
        + basis::Branches
        + binary::Branches
        + common::Branches
        + complement::Branches
        + compose::Branches
        + construct::Branches
        + coordinate::Branches
        + frame::Branches
        + image::Branches
        + like::Branches
        + op::Branches
        + operands::Branches
        + partition::Branches
        + parts::Branches
        + recast::Branches
        + relayout::Branches
        + search::Branches
        + shape::Branches
        + structure::Branches
        + swizzled::Branches
        + tile::Branches
        + kind::Branches;

    const VALUE: bool;

    /// What a computation gives whose operands are static, or are not.
    type Checked<T: Sealed>: IntoResult<T>;

    fn checked<T: Sealed>(value: T, status: Result<(), Cause>) -> Self::Checked<T>;
}

/// A static natural number, such as `shape!(128)` or `typenum::U128`.
pub trait Nat:
    nat::Arithmetic
    + num::FromNat
    + log2::OnNat
    + compose::OnNat
    + search::OnNat
    + Operand
    + typenum::Unsigned
{
    #[doc(hidden)]
    type Extension: basis::OnNat + profiles::OnNat + decimal::Spelling + from_const::Digits;

    /// Saturated far above `i64::MAX`.
    #[doc(hidden)]
    const VALUE: i128;
}

pub trait Num: num::Arithmetic + num::Division + compose::OnNum + 'static {
    const KNOWN: Option<i128>;

    fn value<O: Operand>(inputs: &Inputs<O>) -> i64;
}

pub trait Modes:
    modes::Lists
    + indexing::Indexes
    + limits::OnModes
    + ranked::OnModes
    + complement::OnModes
    + compose::OnModes
    + inverse::OnModes
    + search::OnModes
    + 'static
{
    type Extension: profiles::OnModes
        + canonical::OnModes
        + common::OnModes
        + construct::OnModes
        + coordinate::OnModes
        + frame::OnModes
        + image::OnModes
        + like::OnModes
        + partition::OnModes
        + recast::OnModes
        + relayout::OnModes
        + structure::OnModes
        + swizzled::OnModes;
}

pub trait Ranked: ranked::Sorting + inverse::OnRanked {}

pub trait Tree:
    tree::Structure
    + limits::OnTree
    + binary::OnTree
    + compose::OnTree
    + construct::OnTree
    + tile::OnTree
    + 'static
{
    type Extension: basis::OnTree
        + coalesce::OnTree
        + coordinate::OnTree
        + frame::OnTree
        + image::OnTree
        + like::OnTree
        + partition::OnTree
        + recast::OnTree
        + shape::OnTree
        + structure::OnTree;

    /// The extent and the stride of the leaf at `route`.
    fn leaf<O: Operand>(inputs: &Inputs<O>, route: Route) -> [i64; 2];
}

pub trait TreeResult:
    tree::Sequencing + result::OnTreeResult + compose::OnTreeResult + tile::OnTreeResult
{
    type Extension: profiles::OnTreeResult
        + canonical::OnTreeResult
        + construct::OnTreeResult
        + partition::OnTreeResult
        + parts::OnTreeResult;
}

pub trait Swizzling: swizzling::Parts + image::OnSwizzling + recast::OnSwizzling + 'static {
    const SWIZZLE: Option<DynSwizzle>;

    #[inline(always)]
    fn offset<O: Operand>(inputs: &Inputs<O>) -> i64 {
        swizzling::Offset::<Self>::value(inputs)
    }

    /// The swizzle alone, without its offset.
    fn apply(offset: i64) -> i64;
}

pub trait Term:
    term::Conversion + indexing::Locates + compose::OnTerm + tile::OnTerm + call::OnTerm + 'static
{
    type Extension: result::OnTerm
        + construct::OnTerm
        + coordinate::OnTerm
        + partition::OnTerm
        + frame::OnTerm
        + structure::OnTerm
        + parts::OnTerm
        + codes::Coded;

    /// The number at `route` of the operand that this is written as.
    #[inline(always)]
    fn leaf<O: Operand>(_: &Inputs<O>, _: Route) -> i64 {
        0
    }
}
