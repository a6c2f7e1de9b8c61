//! The fragment of an operand that is not in registers. It mirrors the value engine's `tmem_fragment`.

use cute_types_core::internal::Operation;
use typenum::{U2, U4, U16, U32, U64, U128, U8192, U65536};

use super::compose::Compose;
use super::construct::FirstFastest;
use super::op::{Counterpart, L, Op, operations};
use crate::engine::numbers::boolean::{And, Bool, Forbid, Not, Pick, PickTree};
use crate::engine::numbers::nat::{self, Nat};
use crate::engine::numbers::num::{CeilDiv, DemandKnown, Div, IsOne, Less, Mul, One, Pos, Signed};
use crate::engine::numbers::reasons::{ColumnsPassTensorMemory, OperandIsInSharedMemory};
use crate::engine::terms::result::Laid;
use crate::engine::terms::swizzling::Plain;
use crate::engine::terms::term::Term;
use crate::engine::terms::tree::{Fail, Given, Head, Join, Leaf, Pair, Pass, Second, Size, Tail};

const PRODUCT: Counterpart = Counterpart::Reworded(Operation::TiledProduct);

operations! {
    /// The values of A = ((CTAs,…),((rows,columns),rests…)) in tensor memory, as the accumulator of
    /// `Bits` or as operand A. With `Spaced`, the lanes that 64 rows leave idle stay so.
    InTensorMemory<IsC: Bool, Spaced: Bool, Bits: Nat> as PRODUCT => Laid<Placed<
        Size<Head<Head<Second<L<A>>>>>,
        Size<Second<Head<Second<L<A>>>>>,
        Tail<Second<L<A>>>,
        IsOne<Size<Head<Head<L<A>>>>>,
        IsC,
        Spaced,
        Pick<IsC, Signed<nat::Div<U32, Bits>>, One>
    >, Plain>;
    /// Descriptors stand for it.
    InSharedMemory as PRODUCT => Laid<Fail<OperandIsInSharedMemory>, Plain>;
}

/// An accumulator has a column for each element, and one instruction's A fills 8 columns.
type Placed<Rows, Columns, Rests, OneCta, IsC, Spaced, Step> = Arranged<
    Pick<IsC, Rows, Pos<U128>>,
    Columns,
    Rests,
    And<Less<Rows, Pos<U128>>, OneCta>,
    And<And<Less<Rows, Pos<U128>>, Not<OneCta>>, IsC>,
    Spaced,
    Pick<IsC, Mul<Pos<U65536>, Step>, Mul<Pos<U8192>, Columns>>,
    Step,
>;

/// `Halved`: 16 lanes of each warp. `Folded`: the second half of the columns lies 64 lanes up.
type Arranged<Rows, Columns, Rests, Halved, Folded, Spaced, Lane, Step> = Repeated<
    Pair<
        PickTree<
            Halved,
            Pair<Leaf<Pos<U16>, Lane>, Leaf<Pos<U4>, Mul<Pos<U32>, Lane>>>,
            Leaf<Rows, Lane>,
        >,
        PickTree<
            Folded,
            Pair<Leaf<Div<Columns, Pos<U2>>, Step>, Leaf<Pos<U2>, Mul<Pos<U64>, Lane>>>,
            Leaf<Columns, Step>,
        >,
    >,
    Rests,
    And<Halved, Not<Spaced>>,
    Lane,
    Mul<Pick<Folded, Div<Columns, Pos<U2>>, Columns>, Step>,
>;

/// (block, places ∘ make_layout(rests)…), where the places are 2:16·lane if `Paired`, and then ∞:width
type Repeated<Block, Rests, Paired, Lane, Width> = Given<
    all![
        DemandKnown<Size<Rests>>,
        DemandColumns<
            Div<
                Mul<Mul<CeilDiv<Size<Rests>, Pick<Paired, Pos<U2>, One>>, Width>, Pos<U65536>>,
                Lane,
            >,
        >,
    ],
    Join<
        Pass<Block>,
        Compose<
            PickTree<
                Paired,
                Pair<Leaf<Pos<U2>, Mul<Pos<U16>, Lane>>, Leaf<Pos<U2>, Width>>,
                Leaf<Pos<U2>, Width>,
            >,
            FirstFastest<Rests, One>,
        >,
    >,
>;

type DemandColumns<Columns> =
    Forbid<Less<Pos<typenum::U512>, Columns>, ColumnsPassTensorMemory<Columns>>;
