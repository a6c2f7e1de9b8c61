//! Arithmetic and predicates on shapes.

use crate::engine::numbers::boolean::{And, Bool, False, Not, Or, Pick, Require, True, When};
use crate::engine::numbers::nat;
use crate::engine::numbers::num::{
    CeilDiv, DemandFit, DemandKnown, DemandZero, Equal, IsPositive, IsZero, Mul, Num, One, Rem,
    Zero,
};
use crate::engine::numbers::reasons::{NeitherDividesTheOther, NotCongruent};
use crate::engine::numbers::verdict::{Both, Guard, Valid, Verdict};
use crate::engine::terms::term::DemandRank;
use crate::engine::terms::tree::{
    Cons, Given, Head, IsCons, IsNil, IsTuple, Join, Leaf, Nil, Pass, Rank, Size, Tail, Tree,
    TreeResult,
};

/// `shape_div` if `Strict`, else `ceil_div`.
pub type Divide<Shape, Divisor, Strict> =
    ByModeIf<And<IsTuple<Shape>, IsTuple<Divisor>>, Shape, Divisor, Strict>;

functions! {
    trait Branches extends Bool for True | False;

    fn ByModeIf(Shape: Tree, Divisor: Tree, Strict: Bool) -> TreeResult {
        True => Given<
            Both<
                When<Strict, Require<nat::Equal<Rank<Shape>, Rank<Divisor>>, NotCongruent>>,
                DemandRank<Rank<Divisor>, Rank<Shape>>
            >,
            DivideEach<Divisor, Shape, Strict>
        >,
        False => DivideLeaves<Shape, Size<Divisor>, Strict>,
    }
}

functions! {
    trait OnTree extends Tree for Leaf<E: Num, S: Num> | Nil | Cons<H: Tree, T: Tree>;

    /// Modes past this divisor stay as they are.
    fn DivideEach(Shape: Tree, Strict: Bool) -> TreeResult {
        Leaf => Pass<Shape>,
        Nil => Pass<Shape>,
        Cons => Join<Divide<Head<Shape>, H, Strict>, DivideEach<T, Tail<Shape>, Strict>>,
    }
    /// (h, t…) / d = (h / d, t… / ⌈d / size(h)⌉)
    fn DivideLeaves(D: Num, Strict: Bool) -> TreeResult {
        Leaf => Guard<
            When<Strict, DemandZero<Mul<Rem<E, D>, Rem<D, E>>, NeitherDividesTheOther<E, D>>>,
            Leaf<CeilDiv<E, D>, Zero>
        >,
        Nil => Pass<Nil>,
        Cons => Join<DivideLeaves<H, D, Strict>, DivideLeaves<T, CeilDiv<D, Size<H>>, Strict>>,
    }

    /// e → ⌈e / u⌉·u for each leaf u of this unit. Modes past it stay as they are.
    fn RoundUp(Shape: Tree) -> TreeResult {
        Leaf => Guard<
            Both<Require<Not<IsTuple<Shape>>, NotCongruent>, DemandFit<Mul<E, CeilDiv<Size<Shape>, E>>>>,
            Leaf<Mul<E, CeilDiv<Size<Shape>, E>>, Zero>
        >,
        _ => Given<Both<Require<IsTuple<Shape>, NotCongruent>, DemandRank<Rank<Self>, Rank<Shape>>>, RoundUpEach<Self, Shape>>,
    }
    fn RoundUpEach(Shape: Tree) -> TreeResult {
        Leaf => Pass<Shape>,
        Nil => Pass<Shape>,
        Cons => Join<RoundUp<H, Head<Shape>>, RoundUpEach<T, Tail<Shape>>>,
    }
    /// 0 → 1, in the place of extents
    fn ZerosAsOnes() -> Tree {
        Leaf => Leaf<Pick<IsZero<E>, One, E>, S>,
        Nil => Nil,
        Cons => Cons<ZerosAsOnes<H>, ZerosAsOnes<T>>,
    }

    /// Whether both nest alike.
    fn IsCongruent(B: Tree) -> Bool {
        Leaf => Not<IsTuple<B>>,
        Nil => IsNil<B>,
        Cons => And<IsCons<B>, And<IsCongruent<H, Head<B>>, IsCongruent<T, Tail<B>>>>,
    }
    /// Whether `Fine` only splits leaves; with `SameSizes`, each into its own size.
    fn IsRefinedBy(Fine: Tree, SameSizes: Bool) -> Bool {
        Leaf => Or<Not<SameSizes>, And<ArePositive<Fine>, Equal<E, Size<Fine>>>>,
        Nil => IsNil<Fine>,
        Cons => And<IsCons<Fine>, And<IsRefinedBy<H, Head<Fine>, SameSizes>, IsRefinedBy<T, Tail<Fine>, SameSizes>>>,
    }
    fn ArePositive() -> Bool { Leaf => IsPositive<E>, Nil => True, Cons => And<ArePositive<H>, ArePositive<T>>, }
    fn DemandKnownExtents() -> Verdict {
        Leaf => DemandKnown<E>,
        Nil => Valid,
        Cons => Both<DemandKnownExtents<H>, DemandKnownExtents<T>>,
    }
}
