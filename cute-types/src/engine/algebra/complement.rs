//! The complement: where the copies of a layout go.

use crate::engine::boolean::{And, Bool, Forbid, PickModes, True};
use crate::engine::modes::{AsTree, End, Filtered, FirstExtent, Fuse, Merge, Mode, Modes};
use crate::engine::num::{
    BothKnown, CeilDiv, DemandAtMost, DemandZero, Div, Exceeds, IsNegative, IsOne, IsZero, Mul,
    Num, One, Rem, Sub, Zero,
};
use crate::engine::ranked::{Ascending, DemandSortable};
use crate::engine::reasons::{ElementInNoTile, NegativeStride, StrideInsideSpanOfFinerModes};
use crate::engine::verdict::{Both, Guard, Valid, Verdict};

/// The modes of `A` that reach new offsets, by ascending stride.
pub type Rungs<A> = Ascending<Filtered<A>>;

/// The complement of `A` within the extents of the modes `Cotarget`.
pub type Complement<A, Cotarget> = Guard<
    Both<DemandSortable<Filtered<A>>, DemandDisjoint<Rungs<A>, One>>,
    AsTree<Gaps<Rungs<A>, One, Cotarget>>,
>;

functions! {
    trait OnModes for End | Mode<E: Num, S: Num, R: Modes>;

    /// s ≥ span, where span = e·s of the mode before
    fn DemandDisjoint(Span: Num) -> Verdict {
        End => Valid,
        Mode => all![
            Forbid<IsNegative<S>, NegativeStride<S>>,
            DemandAtMost<Span, S, StrideInsideSpanOfFinerModes<S, Span>>,
            DemandDisjoint<R, Mul<E, S>>,
        ],
    }
    /// (s / span):span before each mode, then the repeats of the whole.
    fn Gaps(Span: Num, Cotarget: Modes) -> Modes {
        End => Repeats<Cotarget, Span, Span>,
        Mode => Merge<Gaps<R, Mul<E, S>, Cotarget>, Div<S, Span>, Span>,
    }
    /// ⌈e / divisor⌉ for each extent of a cotarget, which leaves ⌈divisor / e⌉ to the next.
    fn Repeats(Divisor: Num, Step: Num) -> Modes {
        End => End,
        Mode => Repeat<Repeats<R, CeilDiv<Divisor, E>, Mul<CeilDiv<E, Divisor>, Step>>, CeilDiv<E, Divisor>, Step>,
    }
    /// e·s of the last mode
    fn Reach(Span: Num) -> Num { End => Span, Mode => Reach<R, Mul<E, S>>, }
    /// Whether each span is known to divide the next stride.
    fn IsUnpadded(Span: Num) -> Bool { End => True, Mode => And<IsZero<Rem<S, Span>>, IsUnpadded<R, Mul<E, S>>>, }
    /// Refuses if padding leaves a hole, s - s mod span, below `Size`.
    fn DemandNoHole(Span: Num, Size: Num) -> Verdict {
        End => Valid,
        Mode => Both<DemandPast<Rem<S, Span>, Sub<S, Rem<S, Span>>, Size>, DemandNoHole<R, Mul<E, S>, Size>>,
    }
}

/// Static repeats stay apart from run-time ones, so that a composition can still cut them.
type Repeat<Rest, N, D> =
    PickModes<IsOne<N>, Rest, Fuse<Rest, N, D, BothKnown<N, FirstExtent<Rest>>>>;

type DemandPast<Padding, Hole, Size> =
    DemandZero<Mul<Exceeds<Padding, Zero>, Exceeds<Size, Hole>>, ElementInNoTile<Hole, Size>>;
