//! The widest vector that two layouts share. A limit of 0 is none.

use super::compose::Compose;
use super::inverse::{OffChainModes, RightInverseModes};
use super::recast::FirstStride;
use crate::engine::numbers::boolean::{And, Bool, False, Not, Or, PickNat, True};
use crate::engine::numbers::nat::{self, Div, Double, Gcd, Mul, N0, N1, Nat, PowerOfTwo, Rem};
use crate::engine::numbers::num::{self, IsNegative, Magnitude, Num, One, Pos, PositivePart};
use crate::engine::terms::modes::{
    AsTree, Before, Coalesced, End, FirstExtent, IsEnd, Mode, Modes,
};
use crate::engine::terms::swizzling::{
    Base, Bits, Block, IsPlain, Offset, Period, Shift, Swizzling,
};
use crate::engine::terms::tree::{Leaf, Leaves, Pass, Size, Tree, TreeResult, Unit};

pub type MaxCommonVector<A, V, B, W> = Vector<Shared<A, B>, V, Shared<B, A>, W>;
pub type MaxCommonLayout<A, V, B, W> = Indices<Shared<A, B>, V, Shared<B, A>, W>;

/// `A` coalesced, and cut to the indices that `B` has if those are a layout.
type Shared<A, B> = AsTree<CutTo<Coalesced<A>, Magnitude<Size<B>>>>;
type Vector<A, V, B, W> = VectorIf<
    SameSwizzle<V, W>,
    A,
    V,
    B,
    W,
    CommonRun<A, B, N0>,
    Gcd<IntactInBoth<A, V, B, W>, CommonRun<A, B, N0>>,
>;
type Indices<A, V, B, W> = RunAsLayout<B, CommonRun<A, B, IntactInBoth<A, V, B, W>>>;
type RunAsLayout<B, Run> = LayoutUnless<nat::IsOne<Run>, B, Run>;

/// The longest runs before any swizzle that are a layout, and whose length divides `Limit`.
type CommonRun<A, B, Limit> = Common<RightInverseModes<B>, Leaves<A>, N1, Limit>;
type IntactInBoth<A, V, B, W> = Gcd<IntactRun<A, V>, IntactRun<B, W>>;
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

    /// The modes of the first `Count` indices, or all of them for a count of 0.
    fn CutTo(Count: Nat) -> Modes { End => End, Mode => FirstCutTo<Self, Count, nat::Limiting<Count, Magnitude<E>>>, }
    fn FirstCutTo(Count: Nat, K: Nat) -> Modes {
        End => End,
        Mode => Before<CutTo<R, PickNat<nat::IsZero<Rem<Count, K>>, Div<Count, K>, N0>>, K, S>,
    }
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
    fn VectorIf(A: Tree, V: Swizzling, B: Tree, W: Swizzling, Whole: Nat, InOrder: Nat) -> Nat {
        True => ShuffledIf<
            And<And<Not<IsNegative<Shift<V>>>, num::Equal<Offset<V>, Offset<W>>>, SameModes<Leaves<A>, Leaves<B>>>,
            V, Whole, InOrder, Alignment<A, V, Alignment<B, W, Gcd<Period<V>, Whole>>>
        >,
        False => InOrder,
    }
    /// Layouts with the same offsets need only whole blocks, and others whole periods.
    fn ShuffledIf(W: Swizzling, Whole: Nat, InOrder: Nat, Aligned: Nat) -> Nat {
        True => PickNat<nat::IsZero<Rem<Aligned, Block<W>>>, Whole, nat::Max<InOrder, Aligned>>,
        False => PickNat<nat::Equal<Aligned, Period<W>>, Whole, InOrder>,
    }
    /// right_inverse(B) ∘ run:1
    fn LayoutUnless(B: Tree, Run: Nat) -> TreeResult {
        True => Pass<Unit>,
        False => Compose<AsTree<RightInverseModes<B>>, Leaf<Pos<Run>, One>>,
    }
}
