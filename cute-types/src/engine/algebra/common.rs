//! The widest vector that two layouts share. A limit of 0 is none.

use super::compose::Compose;
use super::inverse::{OffChainModes, RightInverseModes};
use super::recast::FirstStride;
use crate::engine::numbers::boolean::{And, Bool, False, Not, Or, PickNat, True};
use crate::engine::numbers::nat::{self, Div, Double, Gcd, Mul, N0, N1, Nat, PowerOfTwo, Rem};
use crate::engine::numbers::num::{self, IsNegative, Magnitude, Num, One, Pos, PositivePart};
use crate::engine::terms::modes::{AsTree, Coalesced, End, FirstExtent, IsEnd, Mode, Modes};
use crate::engine::terms::swizzling::{
    Base, Bits, Block, IsPlain, Offset, Period, Shift, Swizzling,
};
use crate::engine::terms::tree::{Leaf, Leaves, Pass, Tree, TreeResult, Unit};

pub type MaxCommonVector<A, V, B, W> = VectorIf<SameSwizzle<V, W>, A, V, B, W>;
pub type MaxCommonLayout<A, V, B, W> =
    LayoutUnless<nat::IsOne<RunInOrder<A, V, B, W>>, B, RunInOrder<A, V, B, W>>;

/// The longest runs before any swizzle whose length divides `Limit`.
type CommonRun<A, B, Limit> = Common<RightInverseModes<B>, Coalesced<A>, N1, Limit>;
/// The longest runs that neither swizzle tears or reorders.
type RunInOrder<A, V, B, W> = CommonRun<A, B, Gcd<IntactRun<A, V>, IntactRun<B, W>>>;
/// The longest runs that the swizzle moves whole, wherever one begins.
type IntactRun<A, W> = IntactFrom<A, W, PowerOfTwo<Base<W>>, Bits<W>>;
type IntactFrom<A, W, Run, Left> = IntactUnless<nat::IsZero<Left>, A, W, Run, Left>;
/// False only if no offset has `Bit` before the swizzle.
type MaySet<A, W, Bit> = Not<
    nat::Less<nat::Add<Residue<Offset<W>, Double<Bit>>, Residues<Leaves<A>, Double<Bit>>>, Bit>,
>;
/// n mod m, from 0 up
type Residue<N, M> = Rem<nat::Add<PositivePart<N>, nat::Sub<M, Rem<num::NegativePart<N>, M>>>, M>;
/// The greatest divisor of `Unit` that divides the start of every contiguous run.
type Alignment<A, W, Unit> = StrideGcd<OffChainModes<A>, Gcd<Unit, Magnitude<Offset<W>>>>;

pub type SameSwizzle<V, W> = And<
    And<Not<Or<IsPlain<V>, IsPlain<W>>>, nat::Equal<Bits<V>, Bits<W>>>,
    And<nat::Equal<Base<V>, Base<W>>, num::Equal<Shift<V>, Shift<W>>>,
>;

functions! {
    trait OnModes extends Modes for End | Mode<E: Num, S: Num, R: Modes>;

    /// Follows these modes of B's right inverse for as long as `A` takes the same steps.
    fn Common(A: Modes, Run: Nat, Limit: Nat) -> Nat {
        End => Run,
        Mode => Extended<Self, A, Run, Limit, Gcd<Gcd<Div<Limit, Run>, Magnitude<E>>, WholeSteps<A, Magnitude<S>, Run>>>,
    }
    /// Takes k steps of the first mode, and goes on if they were all of it.
    fn Extended(A: Modes, Run: Nat, Limit: Nat, K: Nat) -> Nat {
        End => Run,
        Mode => ContinueIf<nat::Equal<K, Magnitude<E>>, R, A, Mul<K, Run>, Limit>,
    }
    /// How many steps by an index make up one mode, if each moves by `Distance`, and else 1.
    fn WholeSteps(Step: Nat, Distance: Nat) -> Nat {
        End => N1,
        Mode => PastIf<nat::IsZero<Rem<Step, Magnitude<E>>>, Magnitude<E>, S, R, Step, Distance>,
    }
    /// Σ (e - 1)·(s mod m)
    fn Residues(M: Nat) -> Nat { End => N0, Mode => nat::Add<Mul<nat::Pred<Magnitude<E>>, Residue<S, M>>, Residues<R, M>>, }
    /// gcd(unit, s₀, s₁, …)
    fn StrideGcd(Unit: Nat) -> Nat { End => Unit, Mode => StrideGcd<R, Gcd<Unit, Magnitude<S>>>, }
    fn LaterModes() -> Modes { End => End, Mode => R, }
    fn SameModes(B: Modes) -> Bool {
        End => IsEnd<B>,
        Mode => And<And<num::Equal<E, FirstExtent<B>>, num::Equal<S, FirstStride<B>>>, SameModes<R, LaterModes<B>>>,
    }
}

functions! {
    trait Branches extends Bool for True | False;

    fn ContinueIf(Inverse: Modes, A: Modes, Run: Nat, Limit: Nat) -> Nat { True => Common<Inverse, A, Run, Limit>, False => Run, }
    /// A step that passes over the mode e:s lies in a later one.
    fn PastIf(E: Nat, S: Num, Later: Modes, Step: Nat, Distance: Nat) -> Nat {
        True => WholeSteps<Later, Div<Step, E>, Distance>,
        False => PickNat<And<nat::IsZero<Rem<E, Step>>, num::Equal<Pos<Distance>, num::Scaled<S, Step>>>, Div<E, Step>, N1>,
    }
    /// The swizzle has `Left` more bits, of which the lowest moves runs of `Run`.
    fn IntactUnless(A: Tree, W: Swizzling, Run: Nat, Left: Nat) -> Nat {
        True => N0,
        False => MovedIf<MaySet<A, W, Mul<PowerOfTwo<PositivePart<Shift<W>>>, Run>>, A, W, Run, Left>,
    }
    fn MovedIf(A: Tree, W: Swizzling, Run: Nat, Left: Nat) -> Nat {
        True => Alignment<A, W, Run>,
        False => IntactFrom<A, W, Double<Run>, nat::Pred<Left>>,
    }
    /// One swizzle may shuffle a run, if it does so alike in both.
    fn VectorIf(A: Tree, V: Swizzling, B: Tree, W: Swizzling) -> Nat {
        True => ShuffledIf<
            And<
                And<Not<IsNegative<Shift<V>>>, num::Equal<Offset<V>, Offset<W>>>,
                SameModes<Coalesced<A>, Coalesced<B>>
            >,
            A, V, B, W, Alignment<A, V, Alignment<B, W, Gcd<Period<V>, CommonRun<A, B, N0>>>>
        >,
        False => RunInOrder<A, V, B, W>,
    }
    /// Layouts with the same offsets need only whole blocks, and others whole periods.
    fn ShuffledIf(A: Tree, V: Swizzling, B: Tree, W: Swizzling, Aligned: Nat) -> Nat {
        True => nat::Max<RunInOrder<A, V, B, W>, CommonRun<A, B, PickNat<nat::IsZero<Rem<Aligned, Block<V>>>, N0, Aligned>>>,
        False => PickNat<nat::Equal<Aligned, Period<V>>, CommonRun<A, B, N0>, RunInOrder<A, V, B, W>>,
    }
    /// right_inverse(B) ∘ run:1
    fn LayoutUnless(B: Tree, Run: Nat) -> TreeResult {
        True => Pass<Unit>,
        False => Compose<AsTree<RightInverseModes<B>>, Leaf<Pos<Run>, One>>,
    }
}
