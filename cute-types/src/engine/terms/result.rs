//! The result of an operation, with the verdict on it.

use super::limits::{DemandLimits, DemandNesting, IsModestUnder};
use super::swizzling::Swizzling;
use super::term::{Int, Keep, NoTerms, Omitted, Term, Terms, Truth, Whole};
use super::tree::{Extents, Tree, TreeWith};
use crate::engine::numbers::boolean::{Bool, False, True};
use crate::engine::numbers::num::{DemandFit, Num};
use crate::engine::numbers::verdict::{Both, Guard, Spared, Valid, Verdict};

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
    trait OnTerm extends Term for Terms<H: Term, T: Term> | Whole<L: Tree, W: Swizzling, V: Verdict> | NoTerms
        | Int<N: Num> | Keep | Omitted | Truth<B: Bool>;

    /// Refuses a layout, at any depth, that no constructor would give.
    fn DemandWellFormed() -> Verdict {
        Terms => Both<DemandWellFormed<H>, DemandWellFormed<T>>,
        Whole => TermVerdict<Laid<Guard<V, L>, W>>,
        _ => Valid,
    }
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
