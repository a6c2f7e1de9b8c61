//! Flat lists of `extent:stride`, on which most of the algebra works.

use super::tree::{Cons, Leaf, Leaves, Nil, Tree, Unit};
use crate::engine::numbers::boolean::{Bool, False, Not, Pick, PickModes, PickTree, True};
use crate::engine::numbers::nat::{self, N0, Nat};
use crate::engine::numbers::num::{self, Num, One};
pub use crate::engine::upward::Modes;

constructors! {
    End;
    Mode<E, S, R>;
}

impl Modes for End {
    type Extension = Self;
}
impl<E: Num, S: Num, R: Modes> Modes for Mode<E, S, R> {
    type Extension = Self;
}

functions! {
    trait Lists for End | Mode<E: Num, S: Num, R: Modes>;

    fn IsEnd() -> Bool { End => True, Mode => False, }
    fn Count() -> Nat { End => N0, Mode => nat::Succ<Count<R>>, }
    fn FirstExtent() -> Num { End => One, Mode => E, }
    /// These modes in reverse, then `Rest`.
    fn ReversedOnto(Rest: Modes) -> Modes { End => Rest, Mode => ReversedOnto<R, Mode<E, S, Rest>>, }

    /// (n:d, e:s, …) = (n·e:d, …) where n·d = s
    fn Fuse(N: Num, D: Num) -> Modes { End => Mode<N, D, End>, Mode => FusedIf<num::Equal<S, num::Mul<N, D>>, N, D, E, S, R>, }
    /// The fewest modes that give the same offsets.
    fn Merged() -> Modes { End => End, Mode => Merge<Merged<R>, E, S>, }
    /// The same, without the modes of stride 0.
    fn MergedNonzero() -> Modes { End => End, Mode => Merge<MergedNonzero<R>, Pick<num::IsZero<S>, One, E>, S>, }

    /// A flat tuple.
    fn Listed() -> Tree { End => Nil, Mode => Cons<Leaf<E, S>, Listed<R>>, }
    /// `1:0` for no mode, a bare leaf for one, and otherwise a flat tuple.
    fn AsTree() -> Tree { End => Unit, Mode => PickTree<IsEnd<R>, Leaf<E, S>, Listed<Self>>, }
}

functions! {
    trait Branches extends Bool for True | False;

    fn FusedIf(N: Num, D: Num, E: Num, S: Num, R: Modes) -> Modes {
        True => Mode<num::Mul<N, E>, D, R>,
        False => Mode<N, D, Mode<E, S, R>>,
    }
    fn FuseUnless(Rest: Modes, N: Num, D: Num) -> Modes { True => Rest, False => Fuse<Rest, N, D>, }
}

/// `N:D` before `Rest`, unless the natural number `N` is 1.
pub type Before<Rest, N, D> = PickModes<nat::IsOne<N>, Rest, Mode<num::Signed<N>, D, Rest>>;
/// `N:D` before `Rest`, unless it has extent 1 or the next mode continues it.
pub type Merge<Rest, N, D> = FuseUnless<num::IsOne<N>, Rest, N, D>;
pub type Coalesced<T> = Merged<Leaves<T>>;
pub type Filtered<T> = MergedNonzero<Leaves<T>>;
pub type HasModes<M> = Not<IsEnd<M>>;
