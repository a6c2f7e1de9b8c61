//! The result of an operation, with the verdict on it.

use super::limits::{DemandLimits, DemandNesting, IsModestUnder};
use super::swizzling::Swizzling;
use super::term::{Int, Term, Truth, Whole};
use super::tree::{Extents, Tree, TreeWith};
use crate::engine::numbers::boolean::{False, True};
use crate::engine::numbers::num::DemandFit;
use crate::engine::numbers::verdict::{Both, Spared, Valid, Verdict};

constructors! {
    TermWith<T, V>;
}

pub trait TermResult: Unpacking {}
impl<T: Term, V: Verdict> TermResult for TermWith<T, V> {}

functions! {
    trait Unpacking for TermWith<T: Term, V: Verdict>;

    fn TermOf() -> Term { TermWith => T, }
    fn TermVerdict() -> Verdict { TermWith => V, }
    /// The same after an earlier check.
    fn Following(Earlier: Verdict) -> TermResult { TermWith => TermWith<T, Both<Earlier, V>>, }
}

functions! {
    trait OnTreeResult for TreeWith<T: Tree, V: Verdict>;

    /// The layout under the swizzle `W`, within the limits.
    fn Laid(W: Swizzling) -> TermResult { TreeWith => LaidIf<IsModestUnder<T, W>, V, T, W>, }
    /// The tuple in the place of extents, within the limits.
    fn Tupled() -> TermResult { TreeWith => TupledUnder<Both<V, DemandNesting<T>>, T>, }
}

functions! {
    trait Branches extends Bool for True | False;

    fn LaidIf(V: Verdict, T: Tree, W: Swizzling) -> TermResult {
        True => LaidUnder<V, T, W>,
        False => LaidUnder<Both<V, DemandLimits<T, W>>, T, W>,
    }
}

type LaidUnder<V, T, W> = TermWith<Whole<Spared<V, T>, W, Valid>, V>;
type TupledUnder<V, T> = TermWith<Extents<Spared<V, T>>, V>;

/// The result `X`, which relies on the verdict `V`.
pub type Provided<V, X> = Following<X, V>;
/// The number `N`, if `V` allows it and it fits 64 bits.
pub type IntResult<V, N> = TermWith<Int<N>, Both<V, DemandFit<N>>>;
/// The truth value `B`, if `V` allows it.
pub type BoolResult<V, B> = TermWith<Truth<B>, V>;
