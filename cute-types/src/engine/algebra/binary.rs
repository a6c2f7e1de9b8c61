//! Composition where the extents of `A` but its last, and the extents and strides of `B`, are powers
//! of two.
//!
//! Each mode of `A` and each leaf of `B` is then a range of bits of `A`'s index, and their logarithms
//! tell all. Most tiles are like that. The result is the general rule's, which takes over where this
//! one cannot.

use super::compose::{ComposeWith, RadicesOf, Scaled};
use crate::engine::numbers::boolean::{And, Bool, False, Not, Or, True};
use crate::engine::numbers::log2::{IsLogOfZero, Log2, Lowered, Number, P11, Raised};
use crate::engine::numbers::num::{self, Log2Of, Num, Pos, Zero};
use crate::engine::terms::tree::{AsTuple, Cons, Leaf, Nil, Pair, Pass, Tree, TreeResult};

/// `A ∘ B`
pub type Compose<A, B> = ComposeIn<FieldsOnto<A, NoBitField>, A, B>;

constructors! {
    /// A mode of `A` whose extent is the power `E`, and the modes after it.
    BitField<E, S, Rest>;
    /// The last mode, which is unbounded.
    Last<S>;
    NoBitField;
    /// Modes of which one is no field.
    Uneven;
}

pub trait BitFields: Slicing {}
impl<E: Log2, S: Num, Rest: BitFields> BitFields for BitField<E, S, Rest> {}
impl<S: Num> BitFields for Last<S> {}
impl BitFields for NoBitField {}
impl BitFields for Uneven {}

functions! {
    trait Slicing for BitField<E: Log2, S: Num, R: BitFields> | Last<S: Num> | NoBitField | Uneven;

    /// (n:d, these…)
    fn Behind(N: Num, D: Num) -> BitFields {
        BitField => FieldIf<IsWide<Log2Of<N>>, N, D, Self>,
        Last => FieldIf<IsWide<Log2Of<N>>, N, D, Self>,
        NoBitField => Last<D>,
        Uneven => Uneven,
    }
    /// A ∘ B, where these are the fields of A
    fn ComposeIn(A: Tree, B: Tree) -> TreeResult {
        BitField => SlicedIf<And<AreAtMost<R, P11>, IsClear<ClaimAll<B, NoClaim>>>, Self, A, B>,
        Last => Pass<Scaled<B, S>>,
        _ => ComposeWith<RadicesOf<A>, B>,
    }
    /// count ≤ log2(limit). Slicing takes three levels of the compiler's recursion for each field.
    fn AreAtMost(Limit: Log2) -> Bool { BitField => AreAtMost<R, Limit::Halved>, _ => Limit::IsPower, }
    /// these ∘ n:d
    fn Slice(N: Log2, D: Log2) -> Tree {
        BitField => EnterIf<IsLogOfZero<Lowered<E, D>>, N, D, E, S, R>,
        Last => Leaf<Pos<Number<N>>, Stretched<S, D>>,
        _ => Nil,
    }
    /// (room:step, these…) ∘ n:1, where n > room. A mode that continues the run joins it.
    fn Spill(N: Log2, Room: Log2, Step: Num) -> Tree {
        BitField => ContinueIf<num::Equal<Stretched<Step, Room>, S>, N, Room, Step, E, S, R>,
        Last => FinishIf<num::Equal<Stretched<Step, Room>, S>, N, Room, Step, S>,
        _ => Nil,
    }
}

/// Whether it is a power above 1.
type IsWide<N> = <<N as Log2>::Halved as Log2>::IsPower;
/// (room:step, rest…) ∘ n:1
type Take<N, Room, Step, Rest> = SpillIf<IsLogOfZero<Lowered<N, Room>>, N, Room, Step, Rest>;
/// power·s
type Stretched<S, Power> = num::Scaled<S, Number<Power>>;
/// n:step
type Run<N, Step> = Leaf<Pos<Number<N>>, Step>;

constructors! {
    NoClaim;
    /// The bits from the power `From` up to the power `To`, and the higher claims. It is not `Sound` if it
    /// overlaps the next, or if its leaf is no range of bits.
    Claimed<From, To, Sound, Higher>;
}

/// The bits of `A`'s index that the leaves of `B` step through. Disjoint ones cannot carry.
pub trait Claims: Claiming {}
impl Claims for NoClaim {}
impl<From: Log2, To: Log2, Sound: Bool, Higher: Claims> Claims
    for Claimed<From, To, Sound, Higher>
{
}

functions! {
    trait Claiming for NoClaim | Claimed<F: Log2, T: Log2, S: Bool, H: Claims>;

    fn IsClear() -> Bool { NoClaim => True, Claimed => And<S, IsClear<H>>, }
    fn Claim(From: Log2, To: Log2, Sound: Bool) -> Claims {
        NoClaim => Claimed<From, To, Sound, NoClaim>,
        Claimed => ClaimBelowIf<IsLogOfZero<Lowered<T, From>>, From, To, Sound, F, T, S, H>,
    }
}

/// Whether n:d is a range of bits, or with d = 0 needs none. The general rule gives a single element its stride.
type IsRange<N, D> =
    Or<And<IsWide<N>, <Raised<N, D> as Log2>::IsPower>, And<IsLogOfZero<D>, <N as Log2>::IsPower>>;

functions! {
    trait Branches extends Bool for True | False;

    /// A mode of one element drops out.
    fn FieldIf(N: Num, D: Num, Rest: BitFields) -> BitFields { True => BitField<Log2Of<N>, D, Rest>, False => DroppedIf<num::IsOne<N>, Rest>, }
    fn DroppedIf(Rest: BitFields) -> BitFields { True => Rest, False => Uneven, }

    /// A claim that begins below t must end by f.
    fn ClaimBelowIf(From: Log2, To: Log2, Sound: Bool, F: Log2, T: Log2, S: Bool, H: Claims) -> Claims {
        True => Claimed<From, To, And<Sound, Not<IsLogOfZero<Lowered<To, F>>>>, Claimed<F, T, S, H>>,
        False => Claimed<F, T, S, Claim<H, From, To, Sound>>,
    }

    fn SlicedIf(Fs: BitFields, A: Tree, B: Tree) -> TreeResult { True => Pass<Sliced<B, Fs>>, False => ComposeWith<RadicesOf<A>, B>, }
    /// (e:s, rest…) ∘ n:d = (e/d : d·s, rest…) ∘ n:1 if d < e, else rest… ∘ n:(d/e)
    fn EnterIf(N: Log2, D: Log2, E: Log2, S: Num, Rest: BitFields) -> Tree {
        True => Take<N, Lowered<D, E>, Stretched<S, D>, Rest>,
        False => Slice<Rest, N, Lowered<E, D>>,
    }
    fn SpillIf(N: Log2, Room: Log2, Step: Num, Rest: BitFields) -> Tree { True => Spill<Rest, N, Room, Step>, False => Run<N, Step>, }
    /// (room·e : step, rest…) ∘ n:1, or (room:step, (e:s, rest…) ∘ (n/room):1)
    fn ContinueIf(N: Log2, Room: Log2, Step: Num, E: Log2, S: Num, Rest: BitFields) -> Tree {
        True => Take<N, Raised<E, Room>, Step, Rest>,
        False => Cons<Run<Room, Step>, AsTuple<Take<Lowered<Room, N>, E, S, Rest>>>,
    }
    /// n:step, or (room:step, n/room : s)
    fn FinishIf(N: Log2, Room: Log2, Step: Num, S: Num) -> Tree {
        True => Run<N, Step>,
        False => Pair<Run<Room, Step>, Run<Lowered<Room, N>, S>>,
    }
    /// A ∘ n:0 = 1:0 ∘ n:0
    fn ZeroIf(A: BitFields) -> BitFields { True => Last<Zero>, False => A, }
}

functions! {
    trait OnTree for Leaf<E: Num, S: Num> | Nil | Cons<H: Tree, T: Tree>;

    fn FieldsOnto(Rest: BitFields) -> BitFields { Leaf => Behind<Rest, E, S>, Nil => Rest, Cons => FieldsOnto<H, FieldsOnto<T, Rest>>, }
    fn ClaimAll(C: Claims) -> Claims {
        Leaf => Claim<C, Log2Of<S>, Raised<Log2Of<E>, Log2Of<S>>, IsRange<Log2Of<E>, Log2Of<S>>>,
        Nil => C,
        Cons => ClaimAll<H, ClaimAll<T, C>>,
    }
    /// A ∘ this, leaf by leaf
    fn Sliced(A: BitFields) -> Tree { Leaf => Slice<ZeroIf<IsLogOfZero<Log2Of<S>>, A>, Log2Of<E>, Log2Of<S>>, Nil => Nil, Cons => Cons<Sliced<H, A>, Sliced<T, A>>, }
}
