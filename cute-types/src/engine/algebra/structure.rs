//! Rearranging the top-level modes of a layout.

use super::coordinate::DemandBelow;
use crate::engine::numbers::boolean::Forbid;
use crate::engine::numbers::nat::{self, Monus};
use crate::engine::numbers::num::{DemandKnown, Magnitude, Num, Pos};
use crate::engine::numbers::reasons::NoModeLeft;
use crate::engine::numbers::verdict::{Both, Guard};
use crate::engine::terms::modes::{End, Listed, Mode, Modes};
use crate::engine::terms::tree::{
    Concat, Cons, First, Given, Head, Join, Leaf, Leaves, Nil, Pass, Rank, Skip, Tree, TreeResult,
};

type DemandIndex<I, Count> = Both<DemandKnown<I>, DemandBelow<I, Pos<Count>>>;
pub type ModeAt<A, I> = Head<Skip<A, I>>;
type Between<A, Start, End> =
    First<Skip<A, Magnitude<Start>>, Monus<Magnitude<End>, Magnitude<Start>>>;
type DemandRange<A, Start, End> = all![
    DemandIndex<Start, Rank<A>>,
    DemandIndex<End, nat::Succ<Rank<A>>>,
    Forbid<nat::IsZero<Monus<Magnitude<End>, Magnitude<Start>>>, NoModeLeft>,
];

pub type Take<A, Start, End> = Guard<DemandRange<A, Start, End>, Between<A, Start, End>>;
pub type Group<A, Start, End> = Guard<
    DemandRange<A, Start, End>,
    Concat<First<A, Magnitude<Start>>, Cons<Between<A, Start, End>, Skip<A, Magnitude<End>>>>,
>;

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
}
