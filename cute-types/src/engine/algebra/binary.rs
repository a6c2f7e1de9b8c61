//! Composition where the radices, and the extents and strides of `B`, are powers of two.
//!
//! Each leaf of `B` is then a range of bits of `A`'s index, so halving and doubling replace division.
//! Most tiles are like that. The result is the general rule's, which takes over where this one cannot.

use super::compose::{Radices, Radix, Top, Unknown};
use crate::engine::boolean::{Bool, False, True};
use crate::engine::nat::{Even, N0, N1, Nat, Odd};
use crate::engine::num::{Neg, Num, Pos, Run, Scaled, Zero};
use crate::engine::run_time::Formula;
use crate::engine::tally::{T31, Tally};
use crate::engine::tree::{Cons, Leaf, Nil, Tree};

constructors! {
    /// No bit from here up is claimed. Each bit takes two levels of the compiler's recursion, so only
    /// `Left` more may be.
    Open<Left>;
    /// A bit that no leaf has claimed, and the bits above it.
    Vacant<Above>;
    Claimed<Above>;
    /// A bit was claimed twice or lies too high, or a number is not a power of two.
    Clash;
}

/// The bits of `A`'s index that the leaves of `B` step through. Disjoint ones cannot carry.
pub trait Claims: Claiming {}
impl<Left: Tally> Claims for Open<Left> {}
impl<C: Claims> Claims for Vacant<C> {}
impl<C: Claims> Claims for Claimed<C> {}
impl Claims for Clash {}

/// Whether [`Sliced`] gives `A ∘ B`.
pub type IsBinary<A, B> = HasBinaryRadices<A, IsClear<ClaimAll<B, Open<T31>>>>;

functions! {
    trait Claiming for Open<Left: Tally> | Vacant<C: Claims> | Claimed<C: Claims> | Clash;

    fn IsClear() -> Bool { Open => True, Vacant => IsClear<C>, Claimed => IsClear<C>, Clash => False, }
    /// Passes one bit, then claims n:d.
    fn Pass(D: Nat, N: Nat) -> Claims {
        Open => Vacant<Claim<D, N, Above<Left>>>,
        Vacant => Vacant<Claim<D, N, C>>,
        Claimed => Claimed<Claim<D, N, C>>,
        Clash => Clash,
    }
    /// Claims one bit, then those of n:1.
    fn ClaimOne(N: Nat) -> Claims {
        Open => Claimed<ClaimLow<N, Above<Left>>>,
        Vacant => Claimed<ClaimLow<N, C>>,
        _ => Clash,
    }
}

type Above<Left> = OpenIf<<Left as Tally>::IsLeft, <Left as Tally>::Less>;

functions! {
    trait Branches for True | False;

    fn OpenIf(Left: Tally) -> Claims { True => Open<Left>, False => Clash, }
}

functions! {
    trait OnNat for N0 | Even<H: Nat> | Odd<H: Nat>;

    /// Claims n:d, where this is d.
    fn Claim(N: Nat, C: Claims) -> Claims { N0 => Clash, Even => Pass<C, H, N>, Odd => IfZero<H, ClaimLow<N, C>>, }
    /// Claims n:1, where this is n.
    fn ClaimLow(C: Claims) -> Claims { N0 => Clash, Even => ClaimOne<C, H>, Odd => IfZero<H, C>, }
    fn IfZero(C: Claims) -> Claims { N0 => C, _ => Clash, }
    /// Claims n:d, where this is n. The general rule gives a single element its stride.
    fn ClaimSeveral(D: Num, C: Claims) -> Claims { N0 => Clash, Even => ClaimBy<D, Self, C>, Odd => Clash, }
    fn IsBinaryRadix(Rest: Bool) -> Bool { N0 => False, Even => IsBinaryRadix<H, Rest>, Odd => RestIfZero<H, Rest>, }
    fn RestIfZero(Rest: Bool) -> Bool { N0 => Rest, _ => False, }

    /// (e:s, rest…) ∘ n:d, where this is d: (e/2 : 2s, rest…) ∘ n:(d/2)
    fn Skipping(N: Nat, E: Nat, S: Num, Rest: Radices) -> Tree {
        N0 => Nil,
        Even => SkippingIn<E, H, N, S, Rest>,
        Odd => Taking<N, E, N1, S, Rest>,
    }
    /// The same, where this is e and `D` is d/2.
    fn SkippingIn(D: Nat, N: Nat, S: Num, Rest: Radices) -> Tree {
        N0 => Nil,
        Even => Skipping<D, N, H, Doubled<S>, Rest>,
        Odd => Slice<Rest, N, Even<D>>,
    }
    /// The run of `Taken` so far, extended by as much of this n as e holds.
    fn Taking(E: Nat, Taken: Nat, S: Num, Rest: Radices) -> Tree {
        N0 => Nil,
        Even => TakingFrom<E, H, Taken, S, Rest>,
        Odd => Leaf<Pos<Taken>, S>,
    }
    /// The same, where this is e and `N` is n/2.
    fn TakingFrom(N: Nat, Taken: Nat, S: Num, Rest: Radices) -> Tree {
        N0 => Nil,
        Even => Taking<N, H, Even<Taken>, S, Rest>,
        Odd => RunBefore<Taken, S, Slice<Rest, Even<N>, N1>>,
    }
    /// This run, unless it is empty, and then the others in one flat tuple.
    fn RunBefore(S: Num, Others: Tree) -> Tree {
        N0 => Others,
        Even => Cons<Leaf<Pos<Self>, S>, crate::engine::tree::AsTuple<Others>>,
        Odd => Others,
    }
}

functions! {
    trait OnNum for Zero | Pos<M: Nat> | Neg<M: Nat> | Run<F: Formula>;

    fn Doubled() -> Num { Zero => Zero, Pos => Pos<Even<M>>, Neg => Neg<Even<M>>, Run => Scaled<Self, Even<N1>>, }
    fn ClaimLeaf(D: Num, C: Claims) -> Claims { Zero => Clash, Pos => ClaimSeveral<M, D, C>, _ => Clash, }
    fn ClaimBy(N: Nat, C: Claims) -> Claims { Zero => C, Pos => Claim<M, N, C>, _ => Clash, }
    /// A ∘ n:d, where this is d.
    fn SliceBy(N: Num, A: Radices) -> Tree { Zero => Leaf<N, Zero>, Pos => Slice<A, crate::engine::num::Magnitude<N>, M>, _ => Nil, }
}

functions! {
    trait OnRadices for Top<S: Num> | Radix<E: Nat, S: Num, R: Radices> | Unknown;

    fn HasBinaryRadices(Also: Bool) -> Bool { Top => Also, Radix => IsBinaryRadix<E, HasBinaryRadices<R, Also>>, Unknown => False, }
    /// A ∘ n:d
    fn Slice(N: Nat, D: Nat) -> Tree { Top => Leaf<Pos<N>, Scaled<S, D>>, Radix => Skipping<D, N, E, S, R>, Unknown => Nil, }
}

functions! {
    trait OnTree for Leaf<E: Num, S: Num> | Nil | Cons<H: Tree, T: Tree>;

    fn ClaimAll(C: Claims) -> Claims { Leaf => ClaimLeaf<E, S, C>, Nil => C, Cons => ClaimAll<T, ClaimAll<H, C>>, }
    /// A ∘ this, leaf by leaf
    fn Sliced(A: Radices) -> Tree { Leaf => SliceBy<S, E, A>, Nil => Nil, Cons => Cons<Sliced<H, A>, Sliced<T, A>>, }
}
