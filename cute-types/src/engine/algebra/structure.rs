//! Rearranging modes. Each rule is written for trees, and `frame.rs` lets a tuple or a tiler follow one.

use typenum::{U32, U33};

use super::coordinate::{DemandBelow, Kept};
use crate::engine::numbers::boolean::{
    And, Bool, False, Forbid, Not, Pick, PickNat, PickTree, Require, True, When,
};
use crate::engine::numbers::nat::{self, Monus, N0, N1, Nat, Succ};
use crate::engine::numbers::num::{
    self, DemandKnown, Magnitude, Neg, Num, Pos, PositivePart, Signed, Zero,
};
use crate::engine::numbers::reasons::{
    MoreModesThanRank, NoModeLeft, NotCongruent, TooManyLeaves, WrongKindOfOperand,
};
use crate::engine::numbers::verdict::{Both, Guard, Refusal, Valid, Verdict};
use crate::engine::terms::modes::{End, Listed, Mode, Modes};
use crate::engine::terms::swizzling::Swizzling;
use crate::engine::terms::term::{
    DemandStaticInt, Int, IntOf, IsKeep, IsOmitted, Keep, NoTerms, Omitted, Term, Terms, Truth,
    Whole,
};
use crate::engine::terms::tree::{
    AsTuple, Concat, Cons, First, Given, Head, IsCons, IsNil, IsTuple, Join, Leaf, Leaves, Nil,
    Pass, Rank, Skip, Tail, Tree, TreeResult,
};

pub type DemandIndex<I, Count> = Both<DemandKnown<I>, DemandBelow<I, Pos<Count>>>;
pub type ModeAt<A, I> = Head<Skip<A, I>>;

/// An end of -1 is the rank.
type Until<A, End> = Pick<num::Equal<Neg<N1>, End>, Signed<Rank<A>>, End>;
type Between<A, Start, End> =
    First<Skip<A, Magnitude<Start>>, Monus<Magnitude<End>, Magnitude<Start>>>;
type DemandRange<A, Start, End> = all![
    DemandIndex<Start, Rank<A>>,
    DemandIndex<End, Succ<Rank<A>>>,
    Forbid<nat::IsZero<Monus<Magnitude<End>, Magnitude<Start>>>, NoModeLeft>,
];
/// `A` with `Copies` of `Entry` in the place of its modes `Start..End`.
type Spliced<A, Start, End, Entry, Copies> =
    Concat<First<A, Start>, Repeated<Copies, Entry, Skip<A, End>>>;
type Repeated<Copies, Entry, Rest> = RepeatedUnless<nat::IsZero<Copies>, Copies, Entry, Rest>;

pub type Take<A, Start, End> =
    Guard<DemandRange<A, Start, Until<A, End>>, Between<A, Start, Until<A, End>>>;
pub type Group<A, Start, End> = Guard<
    DemandRange<A, Start, Until<A, End>>,
    Spliced<A, Magnitude<Start>, Magnitude<Until<A, End>>, Between<A, Start, Until<A, End>>, N1>,
>;
pub type Insert<A, Entry, I> =
    Guard<DemandIndex<I, Succ<Rank<A>>>, Spliced<A, Magnitude<I>, Magnitude<I>, Entry, N1>>;
pub type Replace<A, Entry, I> = Guard<
    DemandIndex<I, Rank<A>>,
    PickTree<IsTuple<A>, Spliced<A, Magnitude<I>, Succ<Magnitude<I>>, Entry, N1>, Entry>,
>;
pub type Remove<A, I> =
    Guard<DemandIndex<I, Rank<A>>, Spliced<A, Magnitude<I>, Succ<Magnitude<I>>, Nil, N0>>;

/// `A` with `Entry` before its mode `At`: once, or up to the rank `To`.
pub type Extend<A, Entry, At, To> = Guard<
    When<Not<IsOmitted<To>>, DemandReachable<Rank<A>, To>>,
    PickTree<nat::IsZero<Missing<A, To>>, A, Spliced<A, At, At, Entry, Missing<A, To>>>,
>;
type Missing<A, To> =
    PickNat<IsOmitted<To>, N1, Monus<nat::Min<PositivePart<IntOf<To>>, U33>, Rank<A>>>;
type DemandReachable<Modes, To> = all![
    DemandStaticInt<To>,
    Forbid<num::Less<Pos<U32>, IntOf<To>>, TooManyLeaves>,
    Forbid<num::Less<IntOf<To>, Pos<Modes>>, MoreModesThanRank<Pos<Modes>, IntOf<To>>>,
];

/// The parts of `A` under each `_` of `At`. A full `_` is the identity.
pub type Slice<A, At> = Guard<DemandNests<At, A>, PickTree<IsKeep<At>, A, Kept<At, A, Nil>>>;
/// The parts of `A` under each number of `Projection`.
pub type Dice<A, Projection> = Slice<A, Inverted<Projection>>;

functions! {
    trait OnModes extends Modes for End | Mode<E: Num, S: Num, R: Modes>;

    /// get(A, i, rest…) = get(Aᵢ, rest…), where these extents are the indices
    fn Get(A: Tree) -> TreeResult {
        End => Pass<A>,
        Mode => Given<DemandIndex<E, Rank<A>>, Get<R, ModeAt<A, Magnitude<E>>>>,
    }
    /// select(A, i, rest…) = (Aᵢ, select(A, rest…))
    fn Select(A: Tree) -> TreeResult {
        End => Pass<Nil>,
        Mode => Join<Guard<DemandIndex<E, Rank<A>>, ModeAt<A, Magnitude<E>>>, Select<R, A>>,
    }
}

functions! {
    trait OnTree extends Tree for Leaf<E: Num, S: Num> | Nil | Cons<H: Tree, T: Tree>;

    /// A bare leaf stays bare.
    fn Flatten() -> Tree { Leaf => Self, _ => Listed<Leaves<Self>>, }
    /// These modes in reverse, then `Rest`. A bare leaf stays bare.
    fn Reverse(Rest: Tree) -> Tree { Leaf => Self, Nil => Rest, Cons => Reverse<T, Cons<H, Rest>>, }

    /// zip((a₀, a₁), (b₀, b₁)) = ((a₀, b₀), (a₁, b₁))
    fn Zip() -> TreeResult {
        Leaf => Pass<Self>,
        _ => Guard<Require<AllOfRank<Self, Rank<Head<Self>>>, NotCongruent>, Columns<AsTuple<Head<Self>>, Self>>,
    }
    fn AllOfRank(N: Nat) -> Bool { Leaf => True, Nil => True, Cons => And<nat::Equal<Rank<H>, N>, AllOfRank<T, N>>, }
    /// A column of `Rows` for each of these modes.
    fn Columns(Rows: Tree) -> Tree { Leaf => Nil, Nil => Nil, Cons => Cons<Heads<Rows>, Columns<T, Tails<Rows>>>, }
    fn Heads() -> Tree { Leaf => Nil, Nil => Nil, Cons => Cons<Head<H>, Heads<T>>, }
    fn Tails() -> Tree { Leaf => Nil, Nil => Nil, Cons => Cons<Tail<H>, Tails<T>>, }
}

functions! {
    trait OnTerm extends Term for Terms<H: Term, T: Term> | NoTerms | Int<N: Num> | Keep
        | Whole<L: Tree, W: Swizzling, V: Verdict> | Omitted | Truth<B: Bool>;

    /// Refuses numbers and `_` that nest otherwise than `A`.
    fn DemandNests(A: Tree) -> Verdict {
        Terms => all![Require<IsCons<A>, NotCongruent>, DemandNests<H, Head<A>>, DemandNests<T, Tail<A>>],
        NoTerms => Require<IsNil<A>, NotCongruent>,
        Int => Valid,
        Keep => Valid,
        _ => Refusal<WrongKindOfOperand>,
    }
    /// n ↔ `_`
    fn Inverted() -> Term { Terms => Terms<Inverted<H>, Inverted<T>>, NoTerms => NoTerms, Int => Keep, Keep => Int<Zero>, _ => Self, }
}

functions! {
    trait Branches extends Bool for True | False;

    fn RepeatedUnless(Copies: Nat, Entry: Tree, Rest: Tree) -> Tree {
        True => Rest,
        False => Cons<Entry, Repeated<nat::Pred<Copies>, Entry, Rest>>,
    }
}
