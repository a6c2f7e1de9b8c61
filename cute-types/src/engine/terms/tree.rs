//! Unswizzled layouts as trees of `extent:stride`, and such a tree with a verdict.

use super::limits;
use super::modes::{End, Mode, Modes};
use super::term::{Int, NoTerms, Term, Terms};
use crate::engine::numbers::boolean::{And, Bool, False, Not, PickTree, True};
use crate::engine::numbers::nat::{self, N0, N1, Nat};
use crate::engine::numbers::num::{self, Num, One, Zero};
use crate::engine::numbers::run_time::{Inputs, Route};
pub use crate::engine::numbers::verdict::Given;
use crate::engine::numbers::verdict::{Both, Guard, Refusal, Valid, Verdict};
use crate::engine::upward::Operand;
pub use crate::engine::upward::{Tree, TreeResult};

constructors! {
    Leaf<E, S>;
    /// The end of a tuple.
    Nil;
    /// A tuple: its first mode, and a tuple of the others.
    Cons<H, T>;
    TreeWith<T, V>;
}

/// `1:0`
pub type Unit = Leaf<One, Zero>;
pub type Pair<A, B> = Cons<A, Cons<B, Nil>>;
pub type Pass<T> = TreeWith<T, Valid>;
/// Later steps run on `1:0`, and the first refusal is the one reported.
pub type Fail<R> = TreeWith<Unit, Refusal<R>>;

impl<E: Num, S: Num> Tree for Leaf<E, S> {
    type Extension = Self;

    #[inline(always)]
    fn leaf<O: Operand>(inputs: &Inputs<O>, _: Route) -> [i64; 2] {
        [E::value(inputs), S::value(inputs)]
    }
}

impl Tree for Nil {
    type Extension = Self;

    #[inline(always)]
    fn leaf<O: Operand>(_: &Inputs<O>, _: Route) -> [i64; 2] {
        [1, 0]
    }
}

impl<H: Tree, T: Tree> Tree for Cons<H, T> {
    type Extension = Self;

    #[inline(always)]
    fn leaf<O: Operand>(inputs: &Inputs<O>, route: Route) -> [i64; 2] {
        match route.split() {
            (0, inside) => H::leaf(inputs, inside),
            _ => T::leaf(inputs, route.past_first()),
        }
    }
}

functions! {
    trait Structure for Leaf<E: Num, S: Num> | Nil | Cons<H: Tree, T: Tree>;

    fn IsTuple() -> Bool { Leaf => False, _ => True, }
    fn IsNil() -> Bool { Leaf => False, Nil => True, Cons => False, }
    /// A leaf is its own only mode.
    fn AsTuple() -> Tree { Leaf => Cons<Self, Nil>, _ => Self, }
    /// The first mode, or `1:0` past the end, which pads ranks.
    fn Head() -> Tree { Leaf => Self, Nil => Unit, Cons => H, }
    fn Tail() -> Tree { Leaf => Nil, Nil => Nil, Cons => T, }
    /// The modes of both.
    fn Concat(B: Tree) -> Tree { Leaf => Cons<Self, B>, Nil => B, Cons => Cons<H, Concat<T, B>>, }
    /// All but the first n modes.
    fn Skip(N: Nat) -> Tree {
        Leaf => PickTree<nat::IsZero<N>, Cons<Self, Nil>, Nil>,
        Nil => Nil,
        Cons => PickTree<nat::IsZero<N>, Self, Skip<T, nat::Pred<N>>>,
    }
    /// The first n modes.
    fn First(N: Nat) -> Tree {
        Leaf => First<Cons<Self, Nil>, N>,
        Nil => Nil,
        Cons => PickTree<nat::IsZero<N>, Nil, Cons<H, First<T, nat::Pred<N>>>>,
    }

    /// rank(h, t…) = 1 + rank(t…)
    fn Rank() -> Nat { Leaf => N1, Nil => N0, Cons => nat::Succ<Rank<T>>, }
    /// depth(h, t…) = max(1 + depth(h), depth(t…))
    fn Depth() -> Nat { Leaf => N0, Nil => N1, Cons => nat::Max<nat::Succ<Depth<H>>, Depth<T>>, }
    /// size(h, t…) = size(h)·size(t…)
    fn Size() -> Num { Leaf => E, Nil => One, Cons => num::Mul<Size<H>, Size<T>>, }
    /// The greatest offset less the least: Σ (e - 1)·|s|
    fn Span() -> Num {
        Leaf => num::Mul<num::Abs<S>, num::Sub<E, One>>,
        Nil => Zero,
        Cons => num::Add<Span<H>, Span<T>>,
    }
    /// Whether no leaf is a run-time number.
    fn IsStatic() -> Bool { Leaf => num::BothKnown<E, S>, Nil => True, Cons => And<IsStatic<H>, IsStatic<T>>, }
    /// Refuses an extent below 1.
    fn DemandExtents() -> Verdict {
        Leaf => num::DemandExtent<E>,
        Nil => Valid,
        Cons => Both<DemandExtents<H>, DemandExtents<T>>,
    }

    /// The leaves in order, then `Rest`.
    fn LeavesOnto(Rest: Modes) -> Modes {
        Leaf => Mode<E, S, Rest>,
        Nil => Rest,
        Cons => LeavesOnto<H, LeavesOnto<T, Rest>>,
    }

    fn Extents() -> Term { Leaf => Int<E>, Nil => NoTerms, Cons => Terms<Extents<H>, Extents<T>>, }
    fn Strides() -> Term { Leaf => Int<S>, Nil => NoTerms, Cons => Terms<Strides<H>, Strides<T>>, }
    /// The shape as users write it.
    fn WrittenShape() -> Operand {
        Leaf => num::WrittenLeaf<E>,
        Nil => (),
        Cons => <WrittenShape<T> as Operand>::Prepend<WrittenShape<H>>,
    }
    /// The stride as users write it.
    fn WrittenStride() -> Operand {
        Leaf => num::WrittenLeaf<S>,
        Nil => (),
        Cons => <WrittenStride<T> as Operand>::Prepend<WrittenStride<H>>,
    }
}

pub type Leaves<T> = LeavesOnto<T, End>;
/// Whether it is a tuple with a mode left.
pub type IsCons<T> = And<IsTuple<T>, Not<IsNil<T>>>;
pub type Second<T> = Head<Tail<T>>;

impl<T: Tree, V: Verdict> TreeResult for TreeWith<T, V> {
    type Extension = Self;
}

functions! {
    trait Sequencing for TreeWith<T: Tree, V: Verdict>;

    fn TreeOf() -> Tree { TreeWith => T, }
    fn VerdictOf() -> Verdict { TreeWith => V, }
    /// This mode, then the modes of `Rest`.
    fn Join(Rest: TreeResult) -> TreeResult { TreeWith => Behind<Rest, T, V>, }
    /// The mode `First`, which relies on an earlier check, then these modes.
    fn Behind(First: Tree, Earlier: Verdict) -> TreeResult { TreeWith => TreeWith<Cons<First, T>, Both<Earlier, V>>, }
    /// The same after an earlier check.
    fn After(Earlier: Verdict) -> TreeResult { TreeWith => Guard<Both<Earlier, V>, T>, }
    /// The same with its extents checked.
    fn AsExtents() -> TreeResult { TreeWith => Guard<Both<V, DemandExtents<T>>, T>, }
    /// The same for a whole shape, whose size may overflow.
    fn AsSized() -> TreeResult { TreeWith => Guard<all![V, DemandExtents<T>, limits::DemandKnownSizeFits<T>], T>, }
}

/// The result `Next` of a step that uses the tree of `First`.
pub type Then<First, Next> = Given<VerdictOf<First>, Next>;
