//! Searches among the offsets of a layout, by halving its coarsest mode.
//!
//! The parts that are left lie on a stack, and steps follow each other rather than nest. So no search
//! nears the compiler's recursion limit, and one that runs long ends in a refusal.

use typenum::{U256, U2048, U65536};

use crate::engine::numbers::boolean::{Bool, False, Or, PickNat, True};
use crate::engine::numbers::nat::{self, Add, Even, Less, N0, N1, Nat, Odd, Positive, PowerOfTwo};
use crate::engine::numbers::num::{Magnitude, Num};
use crate::engine::numbers::reasons::SearchRunsTooLong;
use crate::engine::numbers::verdict::{Refusal, Valid, Verdict};
use crate::engine::terms::modes::{Before, End, Mode, Modes};
use crate::engine::terms::swizzling::{Base, Shuffled, Swizzling};

/// The search for the goal `G` in the parts `P` of a layout that spans `Span`, after as many steps as it
/// is allowed. Long numbers make each step dearer.
pub type Searched<G, P, Span> = Advanced<Searching<G, P>, PickNat<Less<Span, U65536>, U2048, U256>>;

constructors! {
    Searching<G, P>;
    Found<N>;

    /// The offsets of the modes `A`, by descending stride, from `From` up. Then the other parts.
    Part<A, From, Rest>;
    NoPart;

    /// Finds 1 if `X` is an offset, and otherwise 0.
    Hit<X>;
    /// Finds the greatest of `Best` and swizzle(x), for offsets x at `Floor` or above.
    Peak<W, Floor, Best>;
}

pub trait Search: Stepping {}
impl<G: Goal, P: Parts> Search for Searching<G, P> {}
impl<N: Nat> Search for Found<N> {}

pub trait Parts: Popping {}
impl<A: Modes, From: Nat, Rest: Parts> Parts for Part<A, From, Rest> {}
impl Parts for NoPart {}

pub trait Goal: Visiting {}
impl<X: Nat> Goal for Hit<X> {}
impl<W: Swizzling, Floor: Nat, Best: Nat> Goal for Peak<W, Floor, Best> {}

functions! {
    trait Stepping for Searching<G: Goal, P: Parts> | Found<N: Nat>;

    /// After n more steps, where n is a power of two.
    fn Advanced(Steps: Nat) -> Search { Searching => Stepped<Steps, G, P>, Found => Self, }
    /// What it found. That is 1 if it gave up.
    fn Finding() -> Nat { Searching => N1, Found => N, }
    fn DemandFinished() -> Verdict { Searching => Refusal<SearchRunsTooLong>, Found => Valid, }
}

functions! {
    trait OnNat for N0 | Even<H: Positive> | Odd<H: Nat>;

    /// 2h steps are h and then h more.
    fn Stepped(G: Goal, P: Parts) -> Search { N0 => Searching<G, P>, Even => Advanced<Stepped<H, G, P>, H>, Odd => Next<P, G>, }
}

functions! {
    trait Popping for Part<A: Modes, From: Nat, Rest: Parts> | NoPart;

    fn Next(G: Goal) -> Search { Part => Visit<G, A, From, Add<From, Length<A>>, Rest>, NoPart => Found<SoFar<G>>, }
}

/// Which of the swizzle's runs holds the offset `X`.
type RunOf<W, X> = nat::Div<X, PowerOfTwo<Base<W>>>;

functions! {
    trait Visiting for Hit<X: Nat> | Peak<W: Swizzling, Floor: Nat, Best: Nat>;

    fn SoFar() -> Nat { Hit => N0, Peak => Best, }
    /// Drops a part that spans `From..=To` if the goal is not in it.
    fn Visit(A: Modes, From: Nat, To: Nat, Rest: Parts) -> Search {
        Hit => EnterUnless<Or<Less<X, From>, Less<To, X>>, Self, A, From, To, Rest>,
        Peak => EnterUnless<Less<To, Floor>, Self, A, From, To, Rest>,
    }
    /// Whether such a part needs no more halving. Within one run a swizzle keeps the order.
    fn IsSettled(From: Nat, To: Nat) -> Bool { Hit => nat::Equal<From, To>, Peak => nat::Equal<RunOf<W, From>, RunOf<W, To>>, }
    fn Settle(To: Nat, Rest: Parts) -> Search {
        Hit => Found<N1>,
        Peak => Searching<Peak<W, Floor, nat::Max<Best, Shuffled<W, To>>>, Rest>,
    }
}

functions! {
    trait Branches extends Bool for True | False;

    fn EnterUnless(G: Goal, A: Modes, From: Nat, To: Nat, Rest: Parts) -> Search {
        True => Searching<G, Rest>,
        False => SettleIf<IsSettled<G, From, To>, G, A, From, To, Rest>,
    }
    fn SettleIf(G: Goal, A: Modes, From: Nat, To: Nat, Rest: Parts) -> Search {
        True => Settle<G, To, Rest>,
        False => Searching<G, Halves<A, From, Rest>>,
    }
}

functions! {
    trait OnModes for End | Mode<E: Num, S: Num, R: Modes>;

    /// Σ (e - 1)·s
    fn Length() -> Nat { End => N0, Mode => Add<nat::Mul<nat::Pred<Magnitude<E>>, Magnitude<S>>, Length<R>>, }
    /// e:s = ⌊e/2⌋:s, then ⌈e/2⌉:s from ⌊e/2⌋·s up
    fn Halves(From: Nat, Rest: Parts) -> Parts {
        End => Rest,
        Mode => Part<
            Before<R, nat::Half<Magnitude<E>>, S>,
            From,
            Part<Before<R, nat::Half<nat::Succ<Magnitude<E>>>, S>, Add<From, nat::Mul<nat::Half<Magnitude<E>>, Magnitude<S>>>, Rest>
        >,
    }
}
