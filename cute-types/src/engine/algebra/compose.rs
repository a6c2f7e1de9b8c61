//! Composition, in three passes: cut the leaves of `B` at their carries, check that the pieces do not
//! carry into each other, and map each step through `A`.

use super::basis::ComposeIf;
pub use super::binary::Compose;
use crate::engine::numbers::boolean::{
    And, Bool, False, Forbid, PickNat, PickRadices, Require, True,
};
use crate::engine::numbers::nat::{
    self, CeilDiv, Div, Even, Limiting, N0, Nat, Odd, Positive, Rem,
};
use crate::engine::numbers::num::{
    self, Along, Astride, DemandKnown, DemandOneAxis, IsKnown, Magnitude, Neg, Num, One, Pos, Run,
    Signed, Zero,
};
use crate::engine::numbers::reasons::{
    NegativeStride, RunTimeStructure, StepWrapsExtentUnevenly, StepsCarryOutOfExtent,
};
use crate::engine::numbers::run_time::Formula;
use crate::engine::numbers::verdict::{Both, Guard, Spared, Valid, Verdict};
use crate::engine::terms::modes::{End, Mode, Modes};
use crate::engine::terms::swizzling::{GivesCoordinates, Swizzling};
use crate::engine::terms::term::{
    DemandRoom, DemandUnswizzled, Int, Keep, NoTerms, Omitted, Term, Terms, Truth, Whole, Wrong,
};
use crate::engine::terms::tree::{
    AsExtents, Cons, Fail, Given, Head, Join, Leaf, Leaves, Nil, Pass, Tail, Tree, TreeResult,
    TreeWith,
};

constructors! {
    /// The last mode of `A`, which never carries.
    Top<S>;
    /// A mode that carries after `E` steps.
    Radix<E, S, R>;
    /// Modes of which one carries after a run-time number of steps.
    Unknown;
    NoRadix;
}

/// The coalesced `A`, as a mixed-radix number.
pub trait Radices: Digits {}
impl<S: Num> Radices for Top<S> {}
impl<E: Nat, S: Num, R: Radices> Radices for Radix<E, S, R> {}
impl Radices for Unknown {}
impl Radices for NoRadix {}

/// Coalesces, but keeps the last mode whatever its extent.
pub type RadicesOf<A> = RadicesOnto<A, NoRadix>;

functions! {
    trait OnModes for End | Mode<E: Num, S: Num, R: Modes>;

    /// Σ (n - 1)·(d mod radix), over these pieces n:d
    fn Used(Base: Nat) -> Nat {
        End => N0,
        Mode => PlusSteps<Rem<Magnitude<S>, Base>, E, Used<R, Base>>,
    }
    /// Refuses a piece n:d where A(d) lies along two axes.
    fn DemandSingleAxes(A: Radices) -> Verdict {
        End => Valid,
        Mode => Both<DemandOneAxis<StrideIf<num::IsOne<E>, A, S>, S>, DemandSingleAxes<R, A>>,
    }
    /// n:d → n:(d / radix), where that is not 0
    fn NextDigits(Base: Nat) -> Modes {
        End => End,
        Mode => Stepping<Div<Magnitude<S>, Base>, E, NextDigits<R, Base>>,
    }
}

functions! {
    trait Digits for Top<S: Num> | Radix<E: Nat, S: Num, R: Radices> | Unknown | NoRadix;

    /// (n:d, e:s, …) = (n·e:d, …) where n·d = s
    fn Before(N: Num, D: Num) -> Radices {
        Top => TopIf<num::Equal<num::Mul<N, D>, S>, N, D, Self>,
        Radix => FusedIf<num::Equal<num::Mul<N, D>, S>, N, D, E, S, R>,
        Unknown => Unknown,
        NoRadix => Top<D>,
    }
    fn ComposeWith(B: Tree) -> TreeResult {
        Top => Pass<Scaled<B, S>>,
        Radix => Mapped<Cut<B, Self>, Self>,
        _ => Fail<RunTimeStructure>,
    }
    /// The steps by d before the first carry: min(limit, ⌈e / digit⌉ over digits above 0)
    fn Steps(D: Nat, Limit: Nat) -> Nat {
        Top => Limit,
        Radix => Steps<Reached<Div<D, E>, R>, Div<D, E>, Capped<Rem<D, E>, E, Limit>>,
        _ => Limit,
    }
    /// Whether every digit of d is 0, so that steps by d never carry.
    fn NeverCarries(D: Nat) -> Bool {
        Top => True,
        Radix => And<nat::IsZero<Rem<D, E>>, NeverCarries<R, Div<D, E>>>,
        _ => False,
    }
    /// The radix that carries after k steps by d.
    fn Carrying(D: Nat, K: Nat) -> Nat {
        Top => N0,
        Radix => PickNat<nat::Equal<K, CeilDiv<E, Rem<D, E>>>, E, Carrying<R, Div<D, E>, K>>,
        _ => N0,
    }
    /// used < e, for each radix
    fn DemandNoCarry(Pieces: Modes) -> Verdict {
        Top => Valid,
        Radix => Both<
            Require<nat::Less<Used<Pieces, E>, E>, StepsCarryOutOfExtent<Signed<Used<Pieces, E>>, Pos<E>>>,
            DemandNoCarry<R, NextDigits<Pieces, E>>
        >,
        _ => Valid,
    }
    /// A(d) = (d mod e)·s + rest(d / e)
    fn Image(D: Nat) -> Num {
        Top => num::Mul<Signed<D>, S>,
        Radix => PlusTimes<Rem<D, E>, S, Image<Reached<Div<D, E>, R>, Div<D, E>>>,
        _ => Zero,
    }
    /// The stride that C++ CuTe prints for a single element: ⌈d / Π e⌉·s
    fn LoneStride(D: Num) -> Num {
        Top => num::Mul<D, S>,
        Radix => LoneStride<R, num::CeilDiv<D, Pos<E>>>,
        _ => Zero,
    }
    /// The modes that the first `Count` indices reach, each with as many steps as those take.
    fn Clipped(Count: Nat) -> Modes {
        Top => Mode<Pos<Count>, S, End>,
        Radix => Mode<Pos<nat::Min<E, Count>>, S, Clipped<R, CeilDiv<Count, E>>>,
        _ => End,
    }
}

// Most digits of a step are 0, and these skip the arithmetic on them.
functions! {
    trait OnNat for N0 | Even<H: Positive> | Odd<H: Nat>;

    /// The radices that the digits of this number reach.
    fn Reached(A: Radices) -> Radices { N0 => Top<Zero>, _ => A, }
    /// min(limit, ⌈e / digit⌉)
    fn Capped(E: Nat, Limit: Nat) -> Nat { N0 => Limit, _ => Limiting<CeilDiv<E, Self>, Limit>, }
    /// rest + digit·s
    fn PlusTimes(S: Num, Rest: Num) -> Num { N0 => Rest, _ => num::Add<Rest, num::Scaled<S, Self>>, }
    /// rest + digit·(n - 1)
    fn PlusSteps(N: Num, Rest: Nat) -> Nat { N0 => Rest, _ => nat::Add<Rest, nat::Mul<Self, nat::Pred<Magnitude<N>>>>, }
    fn Stepping(N: Num, Rest: Modes) -> Modes { N0 => Rest, _ => Mode<N, Pos<Self>, Rest>, }
}

functions! {
    trait OnNum for Pos<N: Nat> | Zero | Neg<N: Nat> | Run<F: Formula> | Along<K: Num, X: Nat> | Astride<U: Num, V: Num>;

    /// This many steps by d, and then a carry into `Rest`.
    fn Carried(D: Num, Rest: Radices) -> Radices { Pos => PickRadices<nat::IsOne<N>, Rest, Radix<N, D, Rest>>, _ => Unknown, }
}

functions! {
    trait OnTree for Leaf<E: Num, S: Num> | Nil | Cons<H: Tree, T: Tree>;

    /// Coalesces before the radices `Rest`.
    fn RadicesOnto(Rest: Radices) -> Radices {
        Leaf => Before<Rest, E, S>,
        Nil => Rest,
        Cons => RadicesOnto<H, RadicesOnto<T, Rest>>,
    }
    /// n:d → n:(d·factor)
    fn Scaled(Factor: Num) -> Tree {
        Leaf => Leaf<E, num::Mul<S, Factor>>,
        Nil => Nil,
        Cons => Cons<Scaled<H, Factor>, Scaled<T, Factor>>,
    }
    /// Splits each leaf into runs that do not carry.
    fn Cut(A: Radices) -> TreeResult {
        Leaf => CutUnless<num::IsOne<E>, A, E, S>,
        Nil => Pass<Nil>,
        Cons => Join<Cut<H, A>, Cut<T, A>>,
    }
    /// n:d → n:A(d)
    fn Through(A: Radices) -> Tree {
        Leaf => Leaf<E, StrideIf<num::IsOne<E>, A, S>>,
        Nil => Nil,
        Cons => Cons<Through<H, A>, Through<T, A>>,
    }
}

functions! {
    trait OnTreeResult for TreeWith<T: Tree, V: Verdict>;

    fn Mapped(A: Radices) -> TreeResult { TreeWith => Guard<all![V, DemandNoCarry<A, Leaves<T>>, DemandSingleAxes<Leaves<T>, A>], Through<T, A>>, }
    /// A ∘ this
    fn Under(A: Tree) -> TreeResult { TreeWith => Given<V, Compose<A, T>>, }
    /// The run n:d, then these runs, as one flat tuple.
    fn AfterRun(N: Nat, D: Nat) -> TreeResult {
        TreeWith => TreeWith<Cons<Leaf<Pos<N>, Pos<D>>, crate::engine::terms::tree::AsTuple<T>>, V>,
    }
}

functions! {
    trait Branches extends Bool for True | False;

    /// The last mode, once it has taken in n:d if it continues that.
    fn TopIf(N: Num, D: Num, Last: Radices) -> Radices { True => Top<D>, False => Carried<N, D, Last>, }
    fn FusedIf(N: Num, D: Num, E: Nat, S: Num, R: Radices) -> Radices {
        True => Carried<num::Scaled<N, E>, D, R>,
        False => Carried<N, D, Radix<E, S, R>>,
    }
    fn StrideIf(A: Radices, D: Num) -> Num { True => LoneStride<A, D>, False => Image<A, Magnitude<D>>, }

    /// A single element needs no cut.
    fn CutUnless(A: Radices, N: Num, D: Num) -> TreeResult {
        True => Pass<Leaf<N, D>>,
        False => Given<
            Both<DemandKnown<D>, Forbid<num::IsNegative<D>, NegativeStride<D>>>,
            CutIf<IsKnown<N>, A, N, Magnitude<D>>
        >,
    }
    /// A run-time count must not meet a carry.
    fn CutIf(A: Radices, N: Num, D: Nat) -> TreeResult {
        True => Runs<A, Magnitude<N>, D>,
        False => Guard<Require<NeverCarries<A, D>, RunTimeStructure>, Leaf<N, Signed<D>>>,
    }
    /// n:d is one run if k = n.
    fn RunsIf(A: Radices, N: Nat, D: Nat, K: Nat) -> TreeResult {
        True => Pass<Leaf<Pos<N>, Signed<D>>>,
        False => SplitIf<nat::IsZero<Rem<N, K>>, A, N, D, K>,
    }
    /// n:d = (k:d, n/k : d·k), where k divides n
    fn SplitIf(A: Radices, N: Nat, D: Nat, K: Nat) -> TreeResult {
        True => AfterRun<Runs<A, Div<N, K>, nat::Mul<K, D>>, K, D>,
        False => Fail<StepWrapsExtentUnevenly<Pos<D>, Pos<Carrying<A, D, K>>>>,
    }
}

type Runs<A, N, D> = RunsIf<nat::Equal<N, Steps<A, D, N>>, A, N, D, Steps<A, D, N>>;

functions! {
    trait OnTerm for Terms<H: Term, T: Term> | NoTerms | Int<N: Num> | Whole<L: Tree, W: Swizzling, V: Verdict>
        | Keep | Omitted | Truth<B: Bool>;

    /// A ∘ this tiler
    fn ComposeTiler(A: Tree) -> TreeResult {
        Terms => Given<DemandRoom<Self, A>, Tiled<Self, A>>,
        NoTerms => Pass<Nil>,
        Int => Under<AsExtents<Pass<Leaf<N, One>>>, A>,
        Whole => Given<Both<DemandUnswizzled<W>, V>, ComposeIf<GivesCoordinates<W>, A, Spared<V, L>>>,
        Keep => Pass<A>,
        _ => Wrong,
    }
    /// A ∘ [h, t…] = (A₀ ∘ h, A₁… ∘ t…), which drops the modes past the tiler
    fn Tiled(A: Tree) -> TreeResult {
        Terms => Join<Tiled<H, Head<A>>, Tiled<T, Tail<A>>>,
        _ => ComposeTiler<Self, A>,
    }
}
