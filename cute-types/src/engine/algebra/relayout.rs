//! What a safe view demands of a new layout over its storage, as far as `cargo check` can tell: it takes
//! each stride alone, and leaves the swizzles aside.

use cute_types_core::internal::Operation;

use super::complement::Rungs;
use super::image::{Collision, IsAbsent, Least, Mirrored};
use super::op::{Counterpart, L, Op, operations};
use crate::engine::numbers::boolean::{And, Bool, False, Forbid, Pick, Require, True};
use crate::engine::numbers::num::{Add, DemandZero, Div, IsKnown, Less, Mul, Num, One, Sub};
use crate::engine::numbers::reasons::{ElementHasTwoCoordinates, OutsideView, StepsIntoGap};
use crate::engine::numbers::verdict::{Both, Valid, Verdict};
use crate::engine::terms::modes::{End, Merged, Mode, Modes};
use crate::engine::terms::result::TermWith;
use crate::engine::terms::swizzling::{DemandOffsets, Offset};
use crate::engine::terms::term::{NoTerms, SwizzleOf, Term};
use crate::engine::terms::tree::{IsStatic, Span, Tree};

type IsFinished<X> = And<IsStatic<L<X>>, IsKnown<Offset<SwizzleOf<X>>>>;
/// The least offset before the swizzle.
type Lowest<X> = Add<Offset<SwizzleOf<X>>, Least<L<X>>>;
type Highest<X> = Add<Lowest<X>, Span<L<X>>>;
type Steps<X> = Merged<Rungs<Mirrored<L<X>>>>;
/// d - min(d / s, last)·s
type LeftBy<D, Last, S> = Sub<D, Mul<Pick<Less<Div<D, S>, Last>, Div<D, S>, Last>, S>>;

operations! {
    /// A view with the layout A gets the layout B.
    Relaying<Bounded: Bool, Exclusive: Bool> as Counterpart::Reworded(Operation::Cosize) => TermWith<NoTerms, all![
        DemandSafeIf<Bounded, A, B>,
        DemandInjectiveIf<And<Exclusive, IsFinished<B>>, L<B>>,
    ]>;
}

functions! {
    trait OnModes extends Modes for End | Mode<E: Num, S: Num, R: Modes>;

    /// What is left of d after as many steps as fit along each of these ascending modes, the coarsest first.
    fn Left(D: Num) -> Num { End => D, Mode => LeftBy<Left<R, D>, Sub<E, One>, S>, }
    /// Each stride of these is a sum of steps along `Old`.
    fn DemandSteps(Old: Modes) -> Verdict {
        End => Valid,
        Mode => Both<DemandZero<Left<Old, S>, StepsIntoGap<S>>, DemandSteps<R, Old>>,
    }
}

functions! {
    trait Branches extends Bool for True | False;

    fn DemandSafeIf(Old: Term, New: Term) -> Verdict {
        True => Both<DemandOffsets<SwizzleOf<New>>, DemandInsideIf<And<IsFinished<Old>, IsFinished<New>>, Old, New>>,
        False => Valid,
    }
    fn DemandInsideIf(Old: Term, New: Term) -> Verdict {
        True => all![
            Forbid<Less<Lowest<New>, Lowest<Old>>, OutsideView<Lowest<New>, Lowest<Old>, Highest<Old>>>,
            Forbid<Less<Highest<Old>, Highest<New>>, OutsideView<Highest<New>, Lowest<Old>, Highest<Old>>>,
            DemandSteps<Steps<New>, Steps<Old>>,
        ],
        False => Valid,
    }
    fn DemandInjectiveIf(New: Tree) -> Verdict { True => Require<IsAbsent<Collision<New>>, ElementHasTwoCoordinates>, False => Valid, }
}
