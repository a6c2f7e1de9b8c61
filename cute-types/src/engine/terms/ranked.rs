//! Modes by ascending stride, each with its weight: the index step that it had.

use super::modes::{End, HasModes, Mode, Modes};
use crate::engine::numbers::boolean::{False, True, When};
use crate::engine::numbers::num::{self, DemandKnown, Num, ScaleOf, Zero};
use crate::engine::numbers::verdict::{Both, Valid, Verdict};
pub use crate::engine::upward::Ranked;

constructors! {
    NoItem;
    Item<E, S, W, R>;
}

impl Ranked for NoItem {}
impl<E: Num, S: Num, W: Num, R: Ranked> Ranked for Item<E, S, W, R> {}

functions! {
    trait OnModes for End | Mode<E: Num, S: Num, R: Modes>;

    /// weight(i + 1) = weight(i)·extent(i)
    fn Weighted(W: Num) -> Ranked { End => NoItem, Mode => Item<E, S, W, Weighted<R, num::Mul<W, E>>>, }
    fn DemandKnownStrides() -> Verdict { End => Valid, Mode => Both<DemandKnown<ScaleOf<S>>, DemandKnownStrides<R>>, }
    /// Refuses if the order depends on a run-time stride.
    fn DemandSortable() -> Verdict { End => Valid, Mode => When<HasModes<R>, DemandKnownStrides<Self>>, }
}

functions! {
    trait Sorting for NoItem | Item<E: Num, S: Num, W: Num, R: Ranked>;

    fn Unweighted() -> Modes { NoItem => End, Item => Mode<E, S, Unweighted<R>>, }
    /// The value engine's exchange sort, which orders equal strides as C++ CuTe does.
    fn Sorted() -> Ranked { NoItem => NoItem, Item => SortedTail<Sweep<R, E, S, W>>, }
    fn SortedTail() -> Ranked { NoItem => NoItem, Item => Item<E, S, W, Sorted<R>>, }
    /// Carries an item along, exchanging it for each lesser one. The least ends in front.
    fn Sweep(N: Num, D: Num, X: Num) -> Ranked {
        NoItem => Item<N, D, X, NoItem>,
        Item => ExchangeIf<num::Less<S, D>, R, E, S, W, N, D, X>,
    }
    fn BehindFirst(N: Num, D: Num, X: Num) -> Ranked { NoItem => NoItem, Item => Item<E, S, W, Item<N, D, X, R>>, }
}

functions! {
    trait Branches extends Bool for True | False;

    /// Goes on with the lesser of e:s and n:d, and leaves the other in this place.
    fn ExchangeIf(R: Ranked, E: Num, S: Num, W: Num, N: Num, D: Num, X: Num) -> Ranked {
        True => BehindFirst<Sweep<R, E, S, W>, N, D, X>,
        False => BehindFirst<Sweep<R, N, D, X>, E, S, W>,
    }
}

/// By ascending stride.
pub type Ascending<M> = Unweighted<Sorted<Weighted<M, Zero>>>;
