//! The integers of the engine: static ones of either sign, and formulas in run-time leaves.

use typenum::{NInt, U64};

use super::boolean::{And, Bool, False, Or, Pick, Require, True};
use super::log2::{self, Log2, LogOfZero, Long};
use super::nat::{self, Even, N0, N1, Nat, Odd, Positive, PowerOfTwo};
use super::reasons::{BasisStride, ExtentBelowOne, Overflow, RunTimeStructure, TwoAxes};
use super::run_time::{
    Absolute, Entry, Evaluated, Formula, Greater, Inputs, Modulo, Product, Ratio, RatioUp, Route,
    Sum,
};
use super::verdict::{Both, Deferred, Reason, Refusal, Valid, Verdict};
pub use crate::engine::upward::Num;
use crate::engine::upward::{Basis, Dyn32, Fail, Leaf, Operand, Pass, TreeResult};

constructors! {
    Zero;
    /// `N > 0`
    Pos<N>;
    /// `-N < 0`
    Neg<N>;
    /// A number that is known only at run time.
    Run<F>;
    /// The basis stride of the scale `N ≠ 0` along the axis `X > 0`. As a number it counts as unknown.
    Along<N, X>;
    /// The sum of two vectors that do not lie along one axis.
    Astride<A, B>;
}

pub type One = Pos<N1>;

impl Num for Zero {
    const KNOWN: Option<i128> = Some(0);

    #[inline(always)]
    fn value<O: Operand>(_: &Inputs<O>) -> i64 {
        0
    }
}

impl<N: Nat> Num for Pos<N> {
    const KNOWN: Option<i128> = Some(N::VALUE);

    #[inline(always)]
    fn value<O: Operand>(inputs: &Inputs<O>) -> i64 {
        inputs.narrow(N::VALUE)
    }
}

impl<N: Nat> Num for Neg<N> {
    const KNOWN: Option<i128> = Some(-N::VALUE);

    #[inline(always)]
    fn value<O: Operand>(inputs: &Inputs<O>) -> i64 {
        inputs.narrow(-N::VALUE)
    }
}

impl<F: Formula> Num for Run<F> {
    const KNOWN: Option<i128> = None;

    #[inline(always)]
    fn value<O: Operand>(inputs: &Inputs<O>) -> i64 {
        F::value(inputs)
    }
}

impl<N: Num, X: Nat> Num for Along<N, X> {
    /// The scale, which bounds the stride's part in every entry.
    const KNOWN: Option<i128> = N::KNOWN;

    #[inline(always)]
    fn value<O: Operand>(inputs: &Inputs<O>) -> i64 {
        match inputs.counts(const { Route::to_axis(X::VALUE).key() }) {
            true => N::value(inputs),
            false => 0,
        }
    }
}

impl<A: Num, B: Num> Num for Astride<A, B> {
    const KNOWN: Option<i128> = None;

    #[inline(always)]
    fn value<O: Operand>(inputs: &Inputs<O>) -> i64 {
        Sum::<A, B>::value(inputs)
    }
}

functions! {
    trait FromNat for N0 | Even<H: Positive> | Odd<H: Nat>;

    /// +n
    fn Signed() -> Num { N0 => Zero, _ => Pos<Self>, }
    /// -n, as users write it.
    fn WrittenNegative() -> Operand { N0 => N0, _ => NInt<Self>, }
    /// scale@axis, as users write it, after `Skipped` zeros of the axis.
    fn WrittenBasis(Scale: Operand, Skipped: Nat) -> Operand {
        N0 => Scale,
        Even => WrittenBasis<H, Scale, nat::Succ<Skipped>>,
        Odd => Basis<WrittenBasis<H, Scale, N0>, Skipped>,
    }
}

functions! {
    trait Arithmetic for Zero | Pos<N: Nat> | Neg<N: Nat> | Run<F: Formula> | Along<K: Num, X: Nat> | Astride<U: Num, V: Num>;

    /// The leaf that users write for it.
    fn Written() -> Operand { Zero => N0, Pos => N, Neg => WrittenNegative<N>, Run => i64, Along => WrittenBasis<X, Written<K>, N0>, Astride => i64, }
    /// The same in a layout, which keeps 32-bit leaves since its limits are checked.
    fn WrittenLeaf() -> Operand {
        Zero => N0, Pos => N, Neg => WrittenNegative<N>, Run => LeafOfWidth<F::IsNarrow>, _ => Written<Self>,
    }
    /// Whether it is a run-time number that comes from a 32-bit leaf.
    fn IsNarrow() -> Bool { Zero => False, Pos => False, Neg => False, Run => F::IsNarrow, _ => False, }

    fn IsKnown() -> Bool { Zero => True, Pos => True, Neg => True, _ => False, }
    fn IsZero() -> Bool { Zero => True, _ => False, }
    fn IsOne() -> Bool { Zero => False, Pos => nat::IsOne<N>, _ => False, }
    fn IsPositive() -> Bool { Zero => False, Pos => True, _ => False, }
    fn IsNegative() -> Bool { Zero => False, Pos => False, Neg => True, _ => False, }

    /// The logarithm of a. A negative or a run-time number counts as long, of which nothing is assumed.
    fn Log2Of() -> Log2 { Zero => LogOfZero, Pos => log2::Log2Of<N>, _ => Long, }

    /// |a|. A run-time number gives 1, which is harmless as an extent and as a divisor.
    fn Magnitude() -> Nat { Zero => N0, Pos => N, Neg => N, _ => N1, }
    /// max(a, 0)
    fn PositivePart() -> Nat { Zero => N0, Pos => N, _ => N0, }
    /// max(-a, 0)
    fn NegativePart() -> Nat { Zero => N0, Pos => N0, Neg => N, _ => N0, }

    /// -a
    fn Negate() -> Num { Zero => Zero, Pos => Neg<N>, Neg => Pos<N>, _ => TimesRun<Self, Neg<N1>>, }
    /// |a|, and of a basis stride that of its scale
    fn Abs() -> Num { Zero => Zero, Pos => Self, Neg => Pos<N>, Run => Run<Absolute<Self>>, Along => Abs<K>, Astride => Run<Absolute<Self>>, }
    /// sign(a)·m
    fn WithSign(M: Nat) -> Num { Zero => Zero, Pos => Signed<M>, _ => Negate<Signed<M>>, }

    /// a = b
    fn Equal(B: Num) -> Bool {
        Zero => IsZero<B>,
        Pos => nat::Equal<N, PositivePart<B>>,
        Neg => nat::Equal<N, NegativePart<B>>,
        Run => False,
        Along => And<nat::Equal<X, AxisOf<B>>, Equal<K, ScaleOf<B>>>,
        Astride => False,
    }
    /// a < b
    fn Less(B: Num) -> Bool {
        Zero => IsPositive<B>,
        Pos => nat::Less<N, PositivePart<B>>,
        Neg => And<IsKnown<B>, nat::Less<NegativePart<B>, N>>,
        _ => False,
    }

    /// a + b
    fn Add(B: Num) -> Num {
        Zero => B,
        Pos => Plus<B, N>,
        Neg => Negate<Plus<Negate<B>, N>>,
        Run => Pick<IsZero<B>, Self, Run<Sum<Self, B>>>,
        Along => Pick<Or<IsZero<B>, nat::Equal<X, AxisOf<B>>>, OnAxis<Add<K, ScaleOf<B>>, X>, Astride<Self, B>>,
        Astride => Pick<IsZero<B>, Self, Astride<Self, B>>,
    }
    /// a + m, where m > 0.
    fn Plus(M: Nat) -> Num {
        Zero => Pos<M>,
        Pos => Pos<nat::Add<M, N>>,
        Neg => Difference<nat::Less<M, N>, M, N>,
        _ => Run<Sum<Self, Pos<M>>>,
    }
    /// a·b, which is cheapest where a is the lesser.
    fn Mul(B: Num) -> Num {
        Zero => Zero,
        Pos => Scaled<B, N>,
        Neg => Negate<Scaled<B, N>>,
        Run => TimesRun<B, Self>,
        Along => OnAxis<Mul<K, B>, X>,
        Astride => TimesRun<B, Self>,
    }
    /// r·a, as a formula unless it is plain without.
    fn TimesRun(R: Num) -> Num {
        Zero => Zero,
        Pos => Pick<nat::IsOne<N>, R, Run<Product<R, Self>>>,
        Neg => Run<Product<R, Self>>,
        Run => Run<Product<R, Self>>,
        Along => Along<Mul<R, K>, X>,
        Astride => Run<Product<R, Self>>,
    }
    /// m·a, where m > 0.
    fn Scaled(M: Nat) -> Num {
        Zero => Zero,
        Pos => Pos<nat::Mul<M, N>>,
        Neg => Neg<nat::Mul<M, N>>,
        Run => Pick<nat::IsOne<M>, Self, Run<Product<Pos<M>, Self>>>,
        Along => Along<Scaled<K, M>, X>,
        Astride => Astride<Scaled<U, M>, Scaled<V, M>>,
    }

    /// The axis of a basis stride, and 0 for any other number.
    fn AxisOf() -> Nat { Zero => N0, Pos => N0, Neg => N0, Run => N0, Along => X, Astride => N0, }
    fn ScaleOf() -> Num { Zero => Self, Pos => Self, Neg => Self, Run => Self, Along => K, Astride => Self, }
    /// This scale along `Axis`. Neither 0 nor the axis 0 makes a basis stride.
    fn OnAxis(Axis: Nat) -> Num { Zero => Zero, _ => Pick<nat::IsZero<Axis>, Self, Along<Self, Axis>>, }
    /// The entry of this vector at `Axis`.
    fn EntryOf(Axis: Nat) -> Num {
        Zero => Self,
        Pos => Self,
        Neg => Self,
        Run => Run<Entry<Self, Axis>>,
        Along => Pick<nat::Equal<X, Axis>, K, Zero>,
        Astride => Add<EntryOf<U, Axis>, EntryOf<V, Axis>>,
    }
    /// Refuses a vector.
    fn DemandInteger() -> Verdict { Zero => Valid, Pos => Valid, Neg => Valid, Run => Valid, _ => Refusal<BasisStride>, }
    /// Refuses a vector along two axes as the image of `Step`.
    fn DemandOneAxis(Step: Num) -> Verdict {
        Zero => Valid, Pos => Valid, Neg => Valid, Run => Valid, Along => Valid, Astride => Refusal<TwoAxes<Step>>,
    }

    /// Refuses for reason `R` unless a = 0: now if a is static, else at run time.
    fn DemandZero(R: Reason) -> Verdict {
        Zero => Valid,
        Pos => Refusal<R>,
        Neg => Refusal<R>,
        Run => Deferred<Self, R, Valid>,
        _ => Refusal<BasisStride>,
    }
    /// Refuses a run-time number, since the structure of a result depends on it.
    fn DemandKnown() -> Verdict { Zero => Valid, Pos => Valid, Neg => Valid, Run => Refusal<RunTimeStructure>, _ => Refusal<BasisStride>, }
    /// Refuses unless |a| < 2^63. At run time, evaluating a formula notes any overflow.
    fn DemandFit() -> Verdict {
        Zero => Valid,
        Pos => DemandFitUnless<IsShort<Self>, N>,
        Neg => DemandFit<Pos<N>>,
        Run => Deferred<Run<Evaluated<Self>>, Overflow, Valid>,
        Along => DemandFit<K>,
        Astride => Both<DemandFit<U>, DemandFit<V>>,
    }
    /// Refuses unless a ≥ 1.
    fn DemandExtent() -> Verdict {
        Zero => Refusal<ExtentBelowOne<Self>>,
        Pos => Valid,
        Neg => Refusal<ExtentBelowOne<Self>>,
        Run => Deferred<Run<Greater<One, Self>>, ExtentBelowOne<Self>, Valid>,
        _ => Refusal<BasisStride>,
    }
    /// a:s, unless a is static and below 1.
    fn AsExtent(S: Num) -> TreeResult {
        Zero => Fail<ExtentBelowOne<Self>>,
        Pos => Pass<Leaf<Self, S>>,
        Neg => Fail<ExtentBelowOne<Self>>,
        Run => Pass<Leaf<Self, S>>,
        _ => Fail<BasisStride>,
    }
}

pub type Sub<A, B> = Add<A, Negate<B>>;
/// a@i
pub type Inside<A, I> = OnAxis<ScaleOf<A>, nat::Mul<PowerOfTwo<I>, Odd<AxisOf<A>>>>;
pub type BothKnown<A, B> = And<IsKnown<A>, IsKnown<B>>;
/// Whether a is static and 0 ≤ a < 2^32.
pub type IsShort<A> = <Log2Of<A> as Log2>::IsShort;
/// 1 if a > b, else 0.
pub type Exceeds<A, B> = ExceedsIf<BothKnown<A, B>, A, B>;
/// Refuses for reason `R` unless a ≤ b.
pub type DemandAtMost<A, B, R> = DemandZero<Exceeds<A, B>, R>;

// Positive numbers, which nearly all are, skip the questions of sign and of run time.
functions! {
    trait Division for Pos<N: Nat> | Zero | Neg<N: Nat> | Run<F: Formula> | Along<K: Num, X: Nat> | Astride<U: Num, V: Num>;

    /// a / b towards zero, where b > 0.
    fn Div(B: Num) -> Num { Pos => Dividing<B, N>, _ => DivIf<BothKnown<Self, B>, Self, B>, }
    /// a / b away from zero, where b > 0.
    fn CeilDiv(B: Num) -> Num { Pos => DividingUp<B, N>, _ => CeilDivIf<BothKnown<Self, B>, Self, B>, }
    /// a - b·(a / b), where b > 0.
    fn Rem(B: Num) -> Num { Pos => Leaving<B, N>, _ => RemIf<BothKnown<Self, B>, Self, B>, }

    fn Dividing(A: Nat) -> Num { Pos => Signed<nat::Div<A, N>>, _ => DivIf<IsKnown<Self>, Pos<A>, Self>, }
    fn DividingUp(A: Nat) -> Num { Pos => Pos<nat::CeilDiv<A, N>>, _ => CeilDivIf<IsKnown<Self>, Pos<A>, Self>, }
    fn Leaving(A: Nat) -> Num { Pos => Signed<nat::Rem<A, N>>, _ => RemIf<IsKnown<Self>, Pos<A>, Self>, }
}

functions! {
    trait Branches extends Bool for True | False;

    fn LeafOfWidth() -> Operand { True => Dyn32, False => i64, }
    fn DemandFitUnless(N: Nat) -> Verdict { True => Valid, False => Require<nat::Less<nat::Width<N>, U64>, Overflow>, }
    /// a - b, given a < b.
    fn Difference(A: Nat, B: Nat) -> Num { True => Neg<nat::Sub<B, A>>, False => Signed<nat::Sub<A, B>>, }

    /// a / 1 = a and 0 / b = 0 at run time too.
    fn DivIf(A: Num, B: Num) -> Num {
        True => WithSign<A, nat::Div<Magnitude<A>, Magnitude<B>>>,
        False => Pick<Or<IsOne<B>, IsZero<A>>, A, Run<Ratio<A, B>>>,
    }
    /// So is ⌈1 / b⌉ = 1.
    fn CeilDivIf(A: Num, B: Num) -> Num {
        True => WithSign<A, nat::CeilDiv<Magnitude<A>, Magnitude<B>>>,
        False => Pick<Or<IsOne<B>, Or<IsZero<A>, IsOne<A>>>, A, Run<RatioUp<A, B>>>,
    }
    /// And a mod 1 = 0 mod b = 0.
    fn RemIf(A: Num, B: Num) -> Num {
        True => WithSign<A, nat::Rem<Magnitude<A>, Magnitude<B>>>,
        False => Pick<Or<IsOne<B>, IsZero<A>>, Zero, Run<Modulo<A, B>>>,
    }
    fn ExceedsIf(A: Num, B: Num) -> Num { True => Pick<Less<B, A>, One, Zero>, False => Run<Greater<A, B>>, }
}
