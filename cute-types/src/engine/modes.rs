//! Flat lists of `extent:stride`, on which most of the algebra works.

use super::boolean::{And, Bool, False, Not, Pick, PickModes, PickTree, True};
use super::indexing::Indexes;
use super::nat::{self, N0, Nat};
use super::num::{self, Num, One};
use super::tree::{Cons, Leaf, Leaves, Nil, Tree, Unit};
use super::{algebra, canonical, limits, partition, ranked};

constructors! {
    End;
    Mode<E, S, R>;
}

pub trait Modes:
    Lists
    + Indexes
    + limits::OnModes
    + canonical::OnModes
    + partition::OnModes
    + ranked::OnModes
    + algebra::OnModes
    + 'static
{
}
impl Modes for End {}
impl<E: Num, S: Num, R: Modes> Modes for Mode<E, S, R> {}

functions! {
    trait Lists for End | Mode<E: Num, S: Num, R: Modes>;

    fn IsEnd() -> Bool { End => True, Mode => False, }
    fn Count() -> Nat { End => N0, Mode => nat::Succ<Count<R>>, }
    fn FirstExtent() -> Num { End => One, Mode => E, }
    /// These modes in reverse, then `Rest`.
    fn ReversedOnto(Rest: Modes) -> Modes { End => Rest, Mode => ReversedOnto<R, Mode<E, S, Rest>>, }

    /// (n:d, e:s, …) = (n·e:d, …) where n·d = s and `Allowed`
    fn Fuse(N: Num, D: Num, Allowed: Bool) -> Modes {
        End => Mode<N, D, End>,
        Mode => PickModes<
            And<Allowed, num::Equal<S, num::Mul<N, D>>>,
            Mode<num::Mul<N, E>, D, R>,
            Mode<N, D, Self>
        >,
    }
    /// The fewest modes that give the same offsets.
    fn Merged() -> Modes { End => End, Mode => Merge<Merged<R>, E, S>, }
    /// The same, without the modes of stride 0.
    fn MergedNonzero() -> Modes { End => End, Mode => Merge<MergedNonzero<R>, Pick<num::IsZero<S>, One, E>, S>, }

    /// A flat tuple.
    fn Listed() -> Tree { End => Nil, Mode => Cons<Leaf<E, S>, Listed<R>>, }
    /// `1:0` for no mode, a bare leaf for one, and otherwise a flat tuple.
    fn AsTree() -> Tree { End => Unit, Mode => PickTree<IsEnd<R>, Leaf<E, S>, Listed<Self>>, }
}

/// `N:D` before `Rest`, unless it has extent 1 or the next mode continues it.
pub type Merge<Rest, N, D> = PickModes<num::IsOne<N>, Rest, Fuse<Rest, N, D, True>>;
pub type Coalesced<T> = Merged<Leaves<T>>;
pub type Filtered<T> = MergedNonzero<Leaves<T>>;
pub type HasModes<M> = Not<IsEnd<M>>;
