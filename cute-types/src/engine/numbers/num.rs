//! The integers of the engine: static ones of either sign, and formulas in run-time leaves.

use typenum::{NInt, U64};

use super::boolean::{And, Bool, False, Or, Pick, Require, True};
use super::log2::{self, Log2, LogOfZero, Long};
use super::nat::{self, Even, N0, N1, Nat, Odd, Positive};
use super::reasons::{ExtentBelowOne, Overflow, RunTimeStructure};
use super::run_time::{
    Absolute, Evaluated, Formula, Greater, Inputs, Modulo, Product, Ratio, RatioUp, Sum,
};
use super::verdict::{Deferred, Reason, Refusal, Valid, Verdict};
pub use crate::engine::upward::Num;
use crate::engine::upward::{Fail, Leaf, Operand, Pass, TreeResult};

constructors! {
    Zero;
    /// `N > 0`
    Pos<N>;
    /// `-N < 0`
    Neg<N>;
    /// A number that is known only at run time.
    Run<F>;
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

functions! {
    trait FromNat for N0 | Even<H: Positive> | Odd<H: Nat>;

    /// +n
    fn Signed() -> Num { N0 => Zero, _ => Pos<Self>, }
    /// -n, as users write it.
    fn WrittenNegative() -> Operand { N0 => N0, _ => NInt<Self>, }
}

functions! {
    trait Arithmetic for Zero | Pos<N: Nat> | Neg<N: Nat> | Run<F: Formula>;

    /// The leaf that users write for it.
    fn Written() -> Operand { Zero => N0, Pos => N, Neg => WrittenNegative<N>, Run => i64, }

    fn IsKnown() -> Bool { Zero => True, Pos => True, Neg => True, Run => False, }
    fn IsZero() -> Bool { Zero => True, _ => False, }
    fn IsOne() -> Bool { Zero => False, Pos => nat::IsOne<N>, _ => False, }
    fn IsPositive() -> Bool { Zero => False, Pos => True, _ => False, }
    fn IsNegative() -> Bool { Zero => False, Pos => False, Neg => True, Run => False, }

    /// The logarithm of a. A negative or a run-time number counts as long, of which nothing is assumed.
    fn Log2Of() -> Log2 { Zero => LogOfZero, Pos => log2::Log2Of<N>, _ => Long, }

    /// |a|. A run-time number gives 1, which is harmless as an extent and as a divisor.
    fn Magnitude() -> Nat { Zero => N0, Pos => N, Neg => N, Run => N1, }
    /// max(a, 0)
    fn PositivePart() -> Nat { Zero => N0, Pos => N, _ => N0, }
    /// max(-a, 0)
    fn NegativePart() -> Nat { Zero => N0, Pos => N0, Neg => N, Run => N0, }

    /// -a
    fn Negate() -> Num { Zero => Zero, Pos => Neg<N>, Neg => Pos<N>, Run => Run<Product<Neg<N1>, Self>>, }
    /// |a|
    fn Abs() -> Num { Zero => Zero, Pos => Self, Neg => Pos<N>, Run => Run<Absolute<Self>>, }
    /// sign(a)·m
    fn WithSign(M: Nat) -> Num { Zero => Zero, Pos => Signed<M>, _ => Negate<Signed<M>>, }

    /// a = b
    fn Equal(B: Num) -> Bool {
        Zero => IsZero<B>,
        Pos => nat::Equal<N, PositivePart<B>>,
        Neg => nat::Equal<N, NegativePart<B>>,
        Run => False,
    }
    /// a < b
    fn Less(B: Num) -> Bool {
        Zero => IsPositive<B>,
        Pos => nat::Less<N, PositivePart<B>>,
        Neg => And<IsKnown<B>, nat::Less<NegativePart<B>, N>>,
        Run => False,
    }

    /// a + b
    fn Add(B: Num) -> Num {
        Zero => B,
        Pos => Plus<B, N>,
        Neg => Negate<Plus<Negate<B>, N>>,
        Run => Pick<IsZero<B>, Self, Run<Sum<Self, B>>>,
    }
    /// a + m, where m > 0.
    fn Plus(M: Nat) -> Num {
        Zero => Pos<M>,
        Pos => Pos<nat::Add<M, N>>,
        Neg => Difference<nat::Less<M, N>, M, N>,
        Run => Run<Sum<Self, Pos<M>>>,
    }
    /// a·b, which is cheapest where a is the lesser.
    fn Mul(B: Num) -> Num {
        Zero => Zero,
        Pos => Scaled<B, N>,
        Neg => Negate<Scaled<B, N>>,
        Run => Pick<IsZero<B>, Zero, Pick<IsOne<B>, Self, Run<Product<Self, B>>>>,
    }
    /// m·a, where m > 0.
    fn Scaled(M: Nat) -> Num {
        Zero => Zero,
        Pos => Pos<nat::Mul<M, N>>,
        Neg => Neg<nat::Mul<M, N>>,
        Run => Pick<nat::IsOne<M>, Self, Run<Product<Pos<M>, Self>>>,
    }

    /// Refuses for reason `R` unless a = 0: now if a is static, else at run time.
    fn DemandZero(R: Reason) -> Verdict {
        Zero => Valid,
        Pos => Refusal<R>,
        Neg => Refusal<R>,
        Run => Deferred<Self, R, Valid>,
    }
    /// Refuses a run-time number, since the structure of a result depends on it.
    fn DemandKnown() -> Verdict { Zero => Valid, Pos => Valid, Neg => Valid, Run => Refusal<RunTimeStructure>, }
    /// Refuses unless |a| < 2^63. At run time, evaluating a formula notes any overflow.
    fn DemandFit() -> Verdict {
        Zero => Valid,
        Pos => DemandFitUnless<IsShort<Self>, N>,
        Neg => DemandFit<Pos<N>>,
        Run => Deferred<Run<Evaluated<Self>>, Overflow, Valid>,
    }
    /// Refuses unless a ≥ 1.
    fn DemandExtent() -> Verdict {
        Zero => Refusal<ExtentBelowOne<Self>>,
        Pos => Valid,
        Neg => Refusal<ExtentBelowOne<Self>>,
        Run => Deferred<Run<Greater<One, Self>>, ExtentBelowOne<Self>, Valid>,
    }
    /// a:s, unless a is static and below 1.
    fn AsExtent(S: Num) -> TreeResult {
        Zero => Fail<ExtentBelowOne<Self>>,
        Pos => Pass<Leaf<Self, S>>,
        Neg => Fail<ExtentBelowOne<Self>>,
        Run => Pass<Leaf<Self, S>>,
    }
}

pub type Sub<A, B> = Add<A, Negate<B>>;
pub type BothKnown<A, B> = And<IsKnown<A>, IsKnown<B>>;
/// Whether a is static and 0 ≤ a < 2^32.
pub type IsShort<A> = <Log2Of<A> as Log2>::IsShort;
/// 1 if a > b, else 0.
pub type Exceeds<A, B> = ExceedsIf<BothKnown<A, B>, A, B>;
/// Refuses for reason `R` unless a ≤ b.
pub type DemandAtMost<A, B, R> = DemandZero<Exceeds<A, B>, R>;

// Positive numbers, which nearly all are, skip the questions of sign and of run time.
functions! {
    trait Division for Pos<N: Nat> | Zero | Neg<N: Nat> | Run<F: Formula>;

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
