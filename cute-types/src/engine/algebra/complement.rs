//! The complement: where the copies of a layout go.

use crate::engine::numbers::boolean::{And, Bool, False, Forbid, PickModes, True};
use crate::engine::numbers::num::{
    BothKnown, CeilDiv, DemandAtMost, DemandZero, Div, Exceeds, IsNegative, IsOne, IsZero, Mul,
    Num, One, Rem, Sub, Zero,
};
use crate::engine::numbers::reasons::{
    ElementInNoTile, NegativeStride, StrideInsideSpanOfFinerModes,
};
use crate::engine::numbers::verdict::{Both, Guard, Valid, Verdict};
use crate::engine::terms::modes::{AsTree, End, Filtered, Merge, Mode, Modes};
use crate::engine::terms::ranked::{Ascending, DemandSortable};
use crate::engine::terms::tree::{Size, Tree, TreeResult};

/// The modes of `A` that reach new offsets, by ascending stride.
pub type Rungs<A> = Ascending<Filtered<A>>;

/// The complement of `A` within the extents of the modes `Cotarget`.
pub type Complement<A, Cotarget> = Around<Filtered<A>, Cotarget>;

type RepeatsOf<Span, Cotarget> = Repeats<Cotarget, Span, Span>;

functions! {
    trait OnModes for End | Mode<E: Num, S: Num, R: Modes>;

    /// The same for filtered modes.
    fn Around(Cotarget: Modes) -> TreeResult {
        _ => Guard<
            Both<DemandSortable<Self>, DemandDisjoint<Ascending<Self>, One>>,
            AsTree<Gaps<Ascending<Self>, One, RepeatsOf<Reach<Ascending<Self>, One>, Cotarget>>>
        >,
    }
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
    fn Gaps(Span: Num, Repeated: Modes) -> Modes {
        End => Repeated,
        Mode => Merge<Gaps<R, Mul<E, S>, Repeated>, Div<S, Span>, Span>,
    }
    /// ⌈e / divisor⌉ for each extent of a cotarget, which leaves ⌈divisor / e⌉ to the next.
    fn Repeats(Divisor: Num, Step: Num) -> Modes {
        End => End,
        Mode => Repeat<
            Repeats<R, CeilDiv<ForNext<R, Divisor>, E>, Mul<ForNext<R, CeilDiv<E, Divisor>>, Step>>,
            CeilDiv<E, Divisor>,
            Step
        >,
    }
    fn Repeat(N: Num, D: Num) -> Modes { End => Merge<End, N, D>, Mode => RepeatIf<BothKnown<N, E>, Self, N, D>, }
    /// x, or 1 if no mode is left to need it, which saves the arithmetic.
    fn ForNext(X: Num) -> Num { End => One, Mode => X, }
    /// e·s of the last mode
    fn Reach(Span: Num) -> Num { End => Span, Mode => Reach<R, Mul<E, S>>, }
    /// Whether each span is known to divide the next stride.
    fn IsUnpadded(Span: Num) -> Bool { End => True, Mode => And<IsZero<Rem<S, Span>>, IsUnpadded<R, Mul<E, S>>>, }
    /// Refuses if padding leaves a hole, s - s mod span, below size(A).
    fn DemandNoHole(Span: Num, A: Tree) -> Verdict {
        End => Valid,
        Mode => Both<DemandPastUnless<IsZero<Rem<S, Span>>, S, Rem<S, Span>, A>, DemandNoHole<R, Mul<E, S>, A>>,
    }
}

functions! {
    trait Branches extends Bool for True | False;

    /// Static repeats stay apart from run-time ones, so that a composition can still cut them.
    fn RepeatIf(Rest: Modes, N: Num, D: Num) -> Modes { True => Merge<Rest, N, D>, False => PickModes<IsOne<N>, Rest, Mode<N, D, Rest>>, }
    /// Refuses if there is padding and the hole that it leaves, s - padding, lies below size(A).
    fn DemandPastUnless(S: Num, Padding: Num, A: Tree) -> Verdict {
        True => Valid,
        False => DemandZero<Mul<Exceeds<Padding, Zero>, Exceeds<Size<A>, Sub<S, Padding>>>, ElementInNoTile<Sub<S, Padding>, Size<A>>>,
    }
}
