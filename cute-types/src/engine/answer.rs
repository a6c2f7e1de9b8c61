//! The result of an operation, with the verdict on it.

use super::limits::{DemandLimits, DemandNesting};
use super::num::DemandFit;
use super::swizzling::Swizzling;
use super::term::{Int, Term, Truth, Whole};
use super::tree::{Done, Extents, Tree};
use super::verdict::{Both, Spared, Valid, Verdict};

constructors! {
    Judged<T, V>;
}

pub trait Answer: Judgement {}
impl<T: Term, V: Verdict> Answer for Judged<T, V> {}

functions! {
    trait Judgement for Judged<T: Term, V: Verdict>;

    fn TermOf() -> Term { Judged => T, }
    fn Ruling() -> Verdict { Judged => V, }
}

functions! {
    trait OnOutcome for Done<T: Tree, V: Verdict>;

    /// The layout under the swizzle `W`, within the limits.
    fn Laid(W: Swizzling) -> Answer { Done => LaidUnder<Both<V, DemandLimits<T, W>>, T, W>, }
    /// The tuple in the place of extents, within the limits.
    fn Tupled() -> Answer { Done => TupledUnder<Both<V, DemandNesting<T>>, T>, }
}

type LaidUnder<V, T, W> = Judged<Whole<Spared<V, T>, W, Valid>, V>;
type TupledUnder<V, T> = Judged<Extents<Spared<V, T>>, V>;

/// The number `N`, if `V` allows it and it fits 64 bits.
pub type Counted<V, N> = Judged<Int<N>, Both<V, DemandFit<N>>>;
/// The truth value `B`, if `V` allows it.
pub type Decided<V, B> = Judged<Truth<B>, V>;
