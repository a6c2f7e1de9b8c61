//! The coordinates that a layout with basis strides gives.
//!
//! An axis is the number that `cute_types_core::Axis` holds. Read from its lowest bit, a 0 goes on to
//! the next entry of a tuple and a 1 goes into that entry, so each bit is one step along a list.

use super::limits::DemandNesting;
use super::modes::{End, Mode, Modes};
use super::swizzling::{GivesCoordinates, Plain};
use super::term::{AsLayout, Int, SwizzleOf, Term, Whole};
use super::tree::{Cons, Extents, Leaf, Leaves, Nil, Tree, TreeOf, TreeWith};
use crate::engine::numbers::boolean::{Bool, False, Forbid, Or, True};
use crate::engine::numbers::nat::{self, Even, N0, Nat, Odd, Positive};
use crate::engine::numbers::num::{self, AxisOf, EntryOf, IsZero, Num, Zero};
use crate::engine::numbers::reasons::MixedStrides;
use crate::engine::numbers::verdict::{Both, Valid, Verdict};

constructors! {
    /// An entry that no stride names, or the end of a tuple.
    Unnamed;
    /// The integer at the axis `X`.
    Named<X>;
    /// A tuple: its first entry, and a tuple of the others.
    Entries<H, T>;
    /// An entry that is an integer to one stride and a tuple to another.
    Mixed;
}

/// How the coordinates nest.
pub trait Profile: Placing {}
impl Profile for Unnamed {}
impl<X: Nat> Profile for Named<X> {}
impl<H: Profile, T: Profile> Profile for Entries<H, T> {}
impl Profile for Mixed {}

functions! {
    trait Placing for Unnamed | Named<X: Nat> | Entries<H: Profile, T: Profile> | Mixed;

    fn FirstEntry() -> Profile { Unnamed => Unnamed, Named => Mixed, Entries => H, Mixed => Mixed, }
    fn OtherEntries() -> Profile { Unnamed => Unnamed, Named => Unnamed, Entries => T, Mixed => Unnamed, }
    /// This entry as the integer at `Axis`.
    fn AsInteger(Axis: Nat) -> Profile { Unnamed => Named<Axis>, Named => Self, _ => Mixed, }
    fn IsMixed() -> Bool { Unnamed => False, Named => False, Entries => Or<IsMixed<H>, IsMixed<T>>, Mixed => True, }

    /// fill + the entry of the vector v, for each integer, in the place of extents
    fn Filled(V: Num, Fill: Num) -> Tree {
        Unnamed => Leaf<Fill, Zero>,
        Named => Leaf<num::Add<Fill, EntryOf<V, X>>, Zero>,
        Entries => FilledTuple<Self, V, Fill>,
        Mixed => Leaf<Fill, Zero>,
    }
    fn FilledTuple(V: Num, Fill: Num) -> Tree {
        Unnamed => Nil,
        Named => Nil,
        Entries => Cons<Filled<H, V, Fill>, FilledTuple<T, V, Fill>>,
        Mixed => Nil,
    }
}

functions! {
    trait OnNat extends Nat for N0 | Even<H: Positive> | Odd<H: Nat>;

    /// `P` with an integer where these bits, the last of `Axis`, lead.
    fn Placed(P: Profile, Axis: Nat) -> Profile {
        N0 => AsInteger<P, Axis>,
        Even => Entries<FirstEntry<P>, Placed<H, OtherEntries<P>, Axis>>,
        Odd => Entries<Placed<H, FirstEntry<P>, Axis>, OtherEntries<P>>,
    }
}

functions! {
    trait OnModes extends Modes for End | Mode<E: Num, S: Num, R: Modes>;

    fn HasBasis() -> Bool { End => False, Mode => Or<nat::IsPositive<AxisOf<S>>, HasBasis<R>>, }
    /// A stride of 0 names no entry.
    fn ProfileOf() -> Profile { End => Unnamed, Mode => PlacedUnless<IsZero<S>, ProfileOf<R>, AxisOf<S>>, }
}

functions! {
    trait OnTreeResult extends TreeResult for TreeWith<T: Tree, V: Verdict>;

    /// The unswizzled layout as a term, which tells whether it gives coordinates.
    fn Classified() -> Term { TreeWith => Whole<T, Plain<HasBasis<Leaves<T>>>, V>, }
}

functions! {
    trait Branches extends Bool for True | False;

    fn PlacedUnless(P: Profile, Axis: Nat) -> Profile { True => P, False => Placed<Axis, P, Axis>, }
    fn DemandAddableIf(T: Tree) -> Verdict {
        True => Both<Forbid<IsMixed<ProfileOf<Leaves<T>>>, MixedStrides>, DemandNesting<Point<T, Zero, Zero>>>,
        False => Valid,
    }
    fn PositionIf(A: Term, V: Num) -> Term { True => Extents<Point<TreeOf<AsLayout<A>>, V, Zero>>, False => Int<V>, }
}

/// fill + v, entry by entry, as a coordinate that `T` gives
pub type Point<T, V, Fill> = Filled<ProfileOf<Leaves<T>>, V, Fill>;
/// A sum `V` of strides of the layout `A`: an offset, or with basis strides a whole coordinate.
pub type Position<A, V> = PositionIf<GivesCoordinates<SwizzleOf<A>>, A, V>;
/// Refuses strides whose sum is no coordinate, or one past the limits.
pub type DemandAddable<T> = DemandAddableIf<HasBasis<Leaves<T>>, T>;
