//! Layouts from shapes, strides and other layouts.

use crate::engine::numbers::boolean::{And, Bool, False, Not, Pick, Require, True};
use crate::engine::numbers::num::{
    DemandKnown, DemandZero, Equal, Exceeds, IsOne, Less, Mul, Num, One, Zero,
};
use crate::engine::numbers::reasons::{NotCongruent, RepeatedOrder};
use crate::engine::numbers::verdict::{Guard, Verdict};
use crate::engine::terms::modes::{End, Mode, Modes};
use crate::engine::terms::swizzling::Swizzling;
use crate::engine::terms::term::{
    AsLayout, AsMode, BothOmitted, Int, IsOmitted, IsWhole, Keep, NoTerms, Omitted, Term, Terms,
    Truth, Whole, Wrong, Zip,
};
use crate::engine::terms::tree::{
    AsSized, Cons, Given, Head, IsCons, IsNil, Join, Leaf, Nil, Pass, Size, Tail, Tree, TreeResult,
    TreeWith,
};

functions! {
    trait OnTree for Leaf<E: Num, S: Num> | Nil | Cons<H: Tree, T: Tree>;

    /// stride(i + 1) = stride(i)·extent(i), but 0 where the extent is 1
    fn FirstFastest(Step: Num) -> Tree {
        Leaf => Leaf<E, Pick<IsOne<E>, Zero, Step>>,
        Nil => Nil,
        Cons => Cons<FirstFastest<H, Step>, FirstFastest<T, Mul<Size<H>, Step>>>,
    }
    /// stride(i - 1) = stride(i)·extent(i), but 0 where the extent is 1
    fn LastFastest(Step: Num) -> Tree {
        Leaf => FirstFastest<Self, Step>,
        Nil => Nil,
        Cons => Cons<LastFastest<H, Mul<Size<T>, Step>>, LastFastest<T, Step>>,
    }
    /// size:order for each leaf of this order, then `Rest`.
    fn Parts(Shape: Tree, Rest: Modes) -> Modes {
        Leaf => Mode<Size<Shape>, E, Rest>,
        Nil => Rest,
        Cons => Parts<H, Head<Shape>, Parts<T, Tail<Shape>, Rest>>,
    }
    /// Each part of `Shape` steps over all parts of lower order.
    fn InOrder(Shape: Tree, All: Modes) -> TreeResult {
        Leaf => Guard<
            all![
                DemandKnown<E>,
                DemandZero<Mul<Exceeds<Size<Shape>, One>, Exceeds<Tied<All, E>, Size<Shape>>>, RepeatedOrder<E>>,
            ],
            FirstFastest<Shape, Faster<All, E>>
        >,
        Nil => TreeWith<Nil, Require<IsNil<Shape>, NotCongruent>>,
        Cons => Given<
            Require<IsCons<Shape>, NotCongruent>,
            Join<InOrder<H, Head<Shape>, All>, InOrder<T, Tail<Shape>, All>>
        >,
    }
}

pub type Ordered<Shape, Order> = InOrder<Order, Shape, Parts<Order, Shape, End>>;

functions! {
    trait OnModes extends Modes for End | Mode<E: Num, S: Num, R: Modes>;

    /// Π size, over the parts of lower order
    fn Faster(Order: Num) -> Num { End => One, Mode => Mul<Pick<Less<S, Order>, E, One>, Faster<R, Order>>, }
    /// Π size, over the parts of this order
    fn Tied(Order: Num) -> Num { End => One, Mode => Mul<Pick<Equal<S, Order>, E, One>, Tied<R, Order>>, }
}

functions! {
    trait OnTreeResult extends TreeResult for TreeWith<T: Tree, V: Verdict>;

    fn ColumnMajor() -> TreeResult { TreeWith => TreeWith<FirstFastest<T, One>, V>, }
}

functions! {
    trait OnTerm extends Term for Terms<H: Term, T: Term> | NoTerms | Int<N: Num> | Whole<L: Tree, W: Swizzling, V: Verdict>
        | Keep | Omitted | Truth<B: Bool>;

    /// The layout with these modes, up to the first that is omitted.
    fn OfModes() -> TreeResult { Terms => ModesUnless<IsOmitted<H>, H, T>, NoTerms => Pass<Nil>, _ => Wrong, }
}

functions! {
    trait Branches extends Bool for True | False;

    fn ModesUnless(H: Term, T: Term) -> TreeResult { True => Pass<Nil>, False => Join<AsMode<H>, OfModes<T>>, }
    fn FromShapeIf(A: Term, B: Term, C: Term) -> TreeResult {
        True => AsLayout<A>,
        False => FromStrideIf<And<IsOmitted<C>, And<Not<IsWhole<A>>, Not<IsWhole<B>>>>, A, B, C>,
    }
    fn FromStrideIf(A: Term, B: Term, C: Term) -> TreeResult {
        True => WithStride<A, B>,
        False => OfModes<Terms<A, Terms<B, Terms<C, NoTerms>>>>,
    }
}

pub type WithStride<Shape, Stride> = AsSized<Zip<Shape, Stride>>;

/// As in C++: of a shape, of a shape and a stride, or of layouts as its modes.
pub type MakeLayout<A, B, C> = FromShapeIf<And<BothOmitted<B, C>, Not<IsWhole<A>>>, A, B, C>;
