//! Gives a rearrangement of modes the kind of its operand.
//!
//! The rule runs on a *frame*: the tree of a layout, or for a tuple or a tiler a tree of the same nesting
//! whose extents number its entries. The entries then take the places of their numbers.

use super::op::{Derived, L};
use super::structure::{DemandIndex, Get};
use crate::engine::numbers::boolean::{Bool, False, Or, PickTerm, True, When};
use crate::engine::numbers::nat::{self, N0, N1, Nat};
use crate::engine::numbers::num::{DemandExtent, Magnitude, Num, One, Signed, Zero};
use crate::engine::numbers::verdict::{Guard, IsRefusal, Verdict};
use crate::engine::terms::limits::DemandNesting;
use crate::engine::terms::modes::{End, Mode, Modes};
use crate::engine::terms::result::{Provided, TermResult, TermWith};
use crate::engine::terms::swizzling::Swizzling;
use crate::engine::terms::term::{
    AsMode, Int, IsWhole, Keep, Length, NoTerms, Omitted, Term, Terms, Truth, Whole, Wrong,
};
use crate::engine::terms::tree::{
    Cons, Join, Leaf, Nil, Pass, Then, Tree, TreeOf, TreeResult, Unit, VerdictOf,
};

pub type Frame<A> = FrameIf<IsWhole<A>, A>;
/// The frame of an `Entry` that joins `A`.
pub type EntryFrame<A, Entry> = TreeOf<EntryFrameIf<IsWhole<A>, A, Entry>>;

/// What the result `O` on the frame of `A` stands for.
pub type Rearranged<A, O> = RearrangedIf<IsWhole<A>, A, NoTerms, O>;
/// The same, where `O` also has the frame of `Entry`.
pub type Joined<A, Entry, O> =
    RearrangedIf<IsWhole<A>, A, Entry, Then<EntryFrameIf<IsWhole<A>, A, Entry>, O>>;

/// With a layout in it a tuple is a tiler, whose integers are extents.
type DemandEntries<X> = VerdictOf<EntryTrees<X, HoldsLayout<X>>>;
type Refilled<V, R> = Limited<all![V, DemandNesting<TreeOf<EntryTrees<R, False>>>], R>;
type Limited<V, R> = TermWith<PickTerm<IsRefusal<V>, Int<One>, R>, V>;

functions! {
    trait OnTerm extends Term for Terms<H: Term, T: Term> | NoTerms | Int<N: Num> | Keep
        | Whole<X: Tree, W: Swizzling, V: Verdict> | Omitted | Truth<B: Bool>;

    fn EntryCount() -> Nat { Terms => nat::Add<EntryCount<H>, EntryCount<T>>, NoTerms => N0, _ => N1, }
    /// The same nesting, with the entries counted from `First`.
    fn Numbered(First: Nat) -> Tree {
        Terms => Cons<Numbered<H, First>, Numbered<T, nat::Add<EntryCount<H>, First>>>,
        NoTerms => Nil,
        _ => Leaf<Signed<First>, Zero>,
    }
    /// The entries in order, then `Rest`.
    fn EntriesOnto(Rest: Term) -> Term { Terms => EntriesOnto<H, EntriesOnto<T, Rest>>, NoTerms => Rest, _ => Terms<Self, Rest>, }
    /// The top-level mode at an index. An integer is its own mode 0.
    fn NthMode(I: Nat) -> Term { Terms => PickTerm<nat::IsZero<I>, H, NthMode<T, nat::Pred<I>>>, _ => Self, }

    fn HoldsLayout() -> Bool { Terms => Or<HoldsLayout<H>, HoldsLayout<T>>, _ => IsWhole<Self>, }
    /// The trees of all entries as one, with a leaf for an integer or `_`.
    fn EntryTrees(AreExtents: Bool) -> TreeResult {
        Terms => Join<EntryTrees<H, AreExtents>, EntryTrees<T, AreExtents>>,
        NoTerms => Pass<Nil>,
        Int => Guard<When<AreExtents, DemandExtent<N>>, Unit>,
        Keep => Pass<Unit>,
        Whole => AsMode<Self>,
        _ => Wrong,
    }
}

functions! {
    trait OnTree extends Tree for Leaf<E: Num, S: Num> | Nil | Cons<H: Tree, T: Tree>;

    /// Each extent as that entry of the flat `Source`.
    fn Filled(Source: Term) -> Term {
        Leaf => NthMode<Source, Magnitude<E>>,
        Nil => NoTerms,
        Cons => Terms<Filled<H, Source>, Filled<T, Source>>,
    }
}

functions! {
    trait OnModes extends Modes for End | Mode<E: Num, S: Num, R: Modes>;

    /// get(A, i, rest…) = get(Aᵢ, rest…), which may lead from a tuple into a layout
    fn EntryAt(A: Term) -> TermResult { End => TermWith<A, DemandEntry<A>>, Mode => EntryAtIf<IsWhole<A>, A, E, R>, }
}

type DemandEntry<X> = VerdictOf<EntryTrees<PickTerm<IsWhole<X>, Keep, X>, False>>;

functions! {
    trait Branches extends Bool for True | False;

    fn FrameIf(A: Term) -> Tree { True => L<A>, False => Numbered<A, N0>, }
    fn EntryFrameIf(A: Term, Entry: Term) -> TreeResult { True => AsMode<Entry>, False => Pass<Numbered<Entry, EntryCount<A>>>, }
    fn RearrangedIf(A: Term, Entry: Term, O: TreeResult) -> TermResult {
        True => Derived<A, O>,
        False => Refilled<
            all![DemandEntries<Terms<A, Terms<Entry, NoTerms>>>, VerdictOf<O>],
            Filled<TreeOf<O>, EntriesOnto<A, EntriesOnto<Entry, NoTerms>>>
        >,
    }
    fn EntryAtIf(A: Term, I: Num, Path: Modes) -> TermResult {
        True => Derived<A, Get<Mode<I, Zero, Path>, L<A>>>,
        False => Provided<DemandIndex<I, nat::Max<Length<A>, N1>>, EntryAt<Path, NthMode<A, Magnitude<I>>>>,
    }
}
