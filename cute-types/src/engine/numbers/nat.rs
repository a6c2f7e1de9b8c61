//! Natural numbers: typenum's unsigned integers, with total arithmetic.
//!
//! The compiler allows 128 levels of recursion, of which a list of modes takes up to 64. So no function
//! here takes more than one level for a bit, and those that run deep inside lists take two bits a level.

use typenum::{B0, B1, U66, U9223372036854775808, UInt, UTerm};

use super::boolean::{And, Bool, False, Or, PickNat, True};
pub use super::log2::{Div, Equal, Less, Mul, Rem};
pub use crate::engine::upward::Nat;

pub type N0 = UTerm;
pub type N1 = Odd<N0>;
/// `2H`, where `H > 0`.
pub type Even<H> = UInt<H, B0>;
/// `2H + 1`.
pub type Odd<H> = UInt<H, B1>;

impl Nat for N0 {
    type Extension = Self;

    const VALUE: i128 = 0;
}

impl<H: Positive> Nat for Even<H> {
    type Extension = Self;

    const VALUE: i128 = H::VALUE.saturating_mul(2);
}

impl<H: Nat> Nat for Odd<H> {
    type Extension = Self;

    const VALUE: i128 = H::VALUE.saturating_mul(2) | 1;
}

/// A natural number above 0. Only these take a zero bit, so no number has a leading zero, and each has
/// one type. The rules of arithmetic rely on that, and with them the length of every fragment.
#[diagnostic::on_unimplemented(
    message = "a typenum number has a leading zero bit",
    note = "0 is `UTerm`, and 1 is `UInt<UTerm, B1>`"
)]
pub trait Positive: Nat {}

impl<H: Positive> Positive for Even<H> {}
impl<H: Nat> Positive for Odd<H> {}

functions! {
    trait Arithmetic for N0 | Even<H: Positive> | Odd<H: Nat>;

    /// n = 0
    fn IsZero() -> Bool { N0 => True, _ => False, }
    /// n = 1
    fn IsOne() -> Bool { N0 => False, Even => False, Odd => IsZero<H>, }
    /// n mod 2 = 1
    fn IsOdd() -> Bool { N0 => False, Even => False, Odd => True, }
    /// n / 2
    fn Half() -> Nat { N0 => N0, _ => H, }
    /// 2n
    fn Double() -> Nat { N0 => N0, _ => Even<Self>, }
    /// max(n, 1)
    fn AtLeastOne() -> Positive { N0 => N1, _ => Self, }
    /// 2·high + n mod 2
    fn UnderBits(High: Nat) -> Nat { N0 => Double<High>, Even => Double<High>, Odd => Odd<High>, }
    /// n + 1
    fn Succ() -> Positive { N0 => N1, Even => Odd<H>, Odd => Even<Succ<H>>, }
    /// max(n - 1, 0)
    fn Pred() -> Nat { N0 => N0, Even => Odd<Pred<H>>, Odd => Double<H>, }

    /// b + n mod 2
    fn Bumped(B: Nat) -> Nat { N0 => B, Even => B, Odd => Succ<B>, }
    /// n + b = 2(h + c/2) + c mod 2, where c = b + n mod 2
    fn Add(B: Nat) -> Nat { N0 => B, _ => UnderBits<Bumped<Self, B>, AddHalves<H, Half<Bumped<Self, B>>>>, }
    /// a - 2h = 2(a/2 - h) + a mod 2, where a ≥ n.
    fn TakenFrom(A: Nat) -> Nat {
        N0 => A,
        Even => UnderBits<A, TakenFrom<H, Half<A>>>,
        Odd => UnderBits<Pred<A>, TakenFrom<H, Half<Pred<A>>>>,
    }
    /// 2h·b = 2(h·b), where b > 0.
    fn Scale(B: Nat) -> Nat {
        N0 => N0,
        Even => Double<Scale<H, B>>,
        Odd => Add<Double<Scale<H, B>>, B>,
    }
    /// n·b, where b > 0. A product that is sure to pass 2^64 is not worked out, since its bits would
    /// exhaust the compiler's recursion in every later step.
    fn Saturating(B: Nat) -> Nat { N0 => N0, _ => ScaleIf<Below<Add<Width<Self>, Width<B>>, U66, True>, Self, B>, }
    /// n < b, or n = b and `Tie`. The highest bit that differs has the last word.
    fn Below(B: Nat, Tie: Bool) -> Bool {
        N0 => Or<Tie, IsPositive<B>>,
        _ => Below<Half<H>, Half<Half<B>>, BitBelow<H, Half<B>, BitBelow<Self, B, Tie>>>,
    }
    /// The same of the lowest bits alone.
    fn BitBelow(B: Nat, Tie: Bool) -> Bool { N0 => Or<Tie, IsOdd<B>>, Even => Or<Tie, IsOdd<B>>, Odd => And<Tie, IsOdd<B>>, }
    /// n > 0
    fn IsPositive() -> Bool { N0 => False, _ => True, }
    /// n / 2 if n is even, else 0.
    fn ExactHalf() -> Nat { N0 => N0, Even => H, Odd => N0, }
    /// n = b
    fn SameBits(B: Nat) -> Bool {
        N0 => IsZero<B>,
        Even => SameBits<H, ExactHalf<B>>,
        Odd => And<IsOdd<B>, SameBits<H, Half<B>>>,
    }
    /// n xor b
    fn Xor(B: Nat) -> Nat {
        N0 => B,
        Even => UnderBits<B, Xor<H, Half<B>>>,
        Odd => UnderBits<Succ<B>, Xor<H, Half<B>>>,
    }

    /// a / 2h = (a/2) / h. Only an odd divisor above 1 takes long division.
    fn Dividing(A: Nat) -> Nat { N0 => N0, Even => Dividing<H, Half<A>>, Odd => OddDividing<H, A>, }
    /// a / (2n + 1)
    fn OddDividing(A: Nat) -> Nat { N0 => A, _ => Quotient<LongDivision<A, Odd<Self>>>, }
    /// a mod 2h = 2((a/2) mod h) + a mod 2
    fn Leaving(A: Nat) -> Nat {
        N0 => N0,
        Even => UnderBits<A, Leaving<H, Half<A>>>,
        Odd => OddLeaving<H, A>,
    }
    /// a mod (2n + 1)
    fn OddLeaving(A: Nat) -> Nat { N0 => N0, _ => Remainder<LongDivision<A, Odd<Self>>>, }
    /// (n / d, n mod d), from the same of n / 2.
    fn LongDivision(D: Nat) -> Division {
        N0 => Divided<N0, N0>,
        _ => BringDown<LongDivision<H, D>, Self, D>,
    }

    /// q, or q + 1 if this remainder is not 0.
    fn RoundedUp(Q: Nat) -> Nat { N0 => Q, _ => Succ<Q>, }

    /// 2^n
    fn PowerOfTwo() -> Nat {
        N0 => N1,
        Even => Scale<PowerOfTwo<H>, PowerOfTwo<H>>,
        Odd => Double<Scale<PowerOfTwo<H>, PowerOfTwo<H>>>,
    }
    /// How often 2 divides n.
    fn TrailingZeros() -> Nat { N0 => N0, Even => Succ<TrailingZeros<H>>, Odd => N0, }
    /// n = 2^k
    fn IsPowerOfTwo() -> Bool { N0 => False, Even => IsPowerOfTwo<H>, Odd => IsZero<H>, }
    /// gcd(a, n) = gcd(n, a mod n)
    fn Gcd(A: Nat) -> Nat { N0 => A, _ => Gcd<Rem<A, Self>, Self>, }
    /// The number of bits of n.
    fn Width() -> Nat { N0 => N0, _ => Succ<Width<H>>, }
    /// min(n, limit), where 0 stands for no limit.
    fn Limiting(Limit: Nat) -> Nat { N0 => Limit, _ => Min<Self, Limit>, }
}

/// a + b, by a second step on the same level. The operands swap, so that the shorter one ends it.
type AddHalves<A, B> = UnderBits<Bumped<A, B>, Add<Half<Bumped<A, B>>, Half<A>>>;

pub type Sub<A, B> = TakenFrom<B, A>;
pub type Min<A, B> = PickNat<Less<A, B>, A, B>;
pub type Max<A, B> = PickNat<Less<A, B>, B, A>;
/// max(a - b, 0)
pub type Monus<A, B> = Sub<Max<A, B>, B>;
/// ⌈a / b⌉
pub type CeilDiv<A, B> = RoundedUp<Rem<A, B>, Div<A, B>>;

constructors! {
    Divided<Q, R>;
}

pub trait Division: DivisionSteps {}
impl<Q: Nat, R: Nat> Division for Divided<Q, R> {}

functions! {
    trait DivisionSteps for Divided<Q: Nat, R: Nat>;

    fn Quotient() -> Nat { Divided => Q, }
    fn Remainder() -> Nat { Divided => R, }
    /// (q, r) → (2q, 2r + a mod 2), reduced by d.
    fn BringDown(A: Nat, D: Nat) -> Division {
        Divided => Reduce<Below<UnderBits<A, R>, D, False>, Q, UnderBits<A, R>, D>,
    }
}

functions! {
    trait Branches extends Bool for True | False;

    /// a·b, or 2^65
    fn ScaleIf(A: Nat, B: Nat) -> Nat { True => Scale<A, B>, False => Even<Even<U9223372036854775808>>, }
    /// r < d ? (2q, r) : (2q + 1, r - d)
    fn Reduce(Q: Nat, R: Nat, D: Nat) -> Division {
        True => Divided<Double<Q>, R>,
        False => Divided<Odd<Q>, Sub<R, D>>,
    }
}
