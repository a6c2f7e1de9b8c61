//! A tile as `(threads,values)` of a tiled MMA or a tiled copy. It mirrors the value engine's `tiling`.

use cute_types_core::internal::Operation;
use typenum::U2;

use super::coalesce::Simplify;
use super::complement::Complement;
use super::compose::Compose;
use super::construct::FirstFastest;
use super::inverse::{Nullspace, RightInverse};
use super::like::MakeFragmentLike;
use super::op::{Counterpart, Derived, L, Op, operations};
use super::recast::FirstStride;
use super::structure::ModeAt;
use super::tile::{Logical, Paired, Regrouped};
use crate::engine::numbers::boolean::{
    And, Bool, False, Not, Pick, PickTerm, PickTree, Require, True, When,
};
use crate::engine::numbers::nat::{self, N1, Nat, PowerOfTwo};
use crate::engine::numbers::num::{
    self, DemandKnown, DemandZero, IsKnown, IsOne, Mul, Num, One, Pos, Rem, Zero,
};
use crate::engine::numbers::reasons::{
    ExtentNotMultipleOfBlock, RunDoesNotFillVector, StrideNotMultipleOfUnit, SwizzleRunTearsVector,
};
use crate::engine::numbers::verdict::{Both, Guard, Valid, Verdict};
use crate::engine::terms::modes::{Coalesced, End, FirstExtent, Mode, Modes};
use crate::engine::terms::result::{Laid, TermWith};
use crate::engine::terms::swizzling::{Base, Offset, Plain, Shuffles, Swizzling};
use crate::engine::terms::term::{
    FirstTerm, Int, IntOf, IsInt, IsWhole, Keep, NoTerms, Omitted, OtherTerms, SwizzleOf, Term,
    Terms, Truth, Whole,
};
use crate::engine::terms::tree::{
    Concat, Cons, First, Given, Head, Leaf, Nil, Pair, Pass, Rank, Second, Size, Skip, Tail, Tree,
    TreeOf, TreeResult, TreeWith, Unit, VerdictOf,
};

const DIVIDE: Counterpart = Counterpart::Reworded(Operation::ZippedDivide);

/// zipped_divide(A, Tiler)
pub type Divide<A, Tiler> = Regrouped<Logical<A, Tiler, True>, Tiler, False, False>;
/// The same in whole blocks.
type InBlocks<A, Blocks> = Given<DemandWhole<Blocks, A>, Divide<A, Blocks>>;
type Two<A, B> = Terms<A, Terms<B, NoTerms>>;
type AsTerm<T> = Whole<T, Plain, Valid>;

/// The entry for M, N or K, which are 0, 1 and 2.
type Along<X, Axis> = FirstTerm<
    PickTerm<
        nat::IsZero<Axis>,
        X,
        PickTerm<nat::IsOne<Axis>, OtherTerms<X>, OtherTerms<OtherTerms<X>>>,
    >,
>;
/// An entry of a permutation as a layout, or `_`.
type Permuting<X> = PickTerm<IsWhole<X>, X, PickTerm<IsInt<X>, AsTerm<Leaf<IntOf<X>, One>>, Keep>>;

// An MMA is the triple (shape of the atom, warps, permutation).
type Block<Mma, Axis> = Along<FirstTerm<Mma>, Axis>;
type Groups<Mma, Axis> = Size<ModeAt<L<Along<Mma, N1>>, Axis>>;
type Permutation<Mma, Axis> = Permuting<Along<Along<Mma, U2>, Axis>>;
/// The least extent that the MMA partitions.
type Period<Mma, Axis> = Int<
    Pick<
        IsWhole<Permutation<Mma, Axis>>,
        Size<L<Permutation<Mma, Axis>>>,
        Mul<IntOf<Block<Mma, Axis>>, Groups<Mma, Axis>>,
    >,
>;

operations! {
    /// (size(A₀), size(A₁), …)
    Sizes as DIVIDE => TermWith<ModeSizes<L<A>>, Valid>;
    /// (A₀, A₁, A₂), padded with 1:0
    AlongMnk as DIVIDE => Laid<Pass<Cons<Head<L<A>>, Pair<Second<L<A>>, ModeAt<L<A>, U2>>>>, Plain>;
    /// The least tile of the MMA A along two axes.
    Periods<Rows: Nat, Columns: Nat> as DIVIDE => TermWith<Two<Period<A, Rows>, Period<A, Columns>>, Valid>;

    /// The tile A as ((lane,M,N,K),(value,rows,columns,…)), for the MMA B and its atom's layout C.
    MmaShares<Rows: Nat, Columns: Nat, Idle: Nat> as DIVIDE => Derived<A, InAtoms<
        Given<
            DemandWhole<Two<Period<B, Rows>, Period<B, Columns>>, L<A>>,
            Logical<L<A>, Two<Permutation<B, Rows>, Permutation<B, Columns>>, True>
        >,
        Two<Block<B, Rows>, Block<B, Columns>>,
        L<C>,
        Two<Int<Groups<B, Rows>>, Int<Groups<B, Columns>>>,
        Idle,
        Groups<B, Idle>
    >>;
    /// (threads, (value,rows,columns)) → (threads ∘ B, (value,(rows,columns)))
    ByThreadId as DIVIDE => Laid<ById<Compose<Head<L<A>>, L<B>>, Second<L<A>>>, Plain>;
    /// The registers for the values of A: compact, or with `Like` in the order of their strides.
    Registers<Like: Bool> as DIVIDE => Laid<Given<DemandKnown<Size<Second<L<A>>>>, LikeIf<Like, Second<L<A>>>>, Plain>;

    /// The thread-value layout A, with each instruction changed from the atom's layout B to C.
    Retarget as DIVIDE => Laid<Retargeted<Divide<L<A>, ModeSizes<L<B>>>, TreeOf<Compose<TreeOf<RightInverse<L<B>>>, L<C>>>>, Plain>;
    /// The tile A as (threads,(value,rests…)), for the tiler B and the thread-value layout C.
    /// With `Addressed`, each instruction's values must be one aligned run.
    CopyShares<Addressed: Bool> as DIVIDE => Derived<A, Vectorised<
        Shared<InBlocks<L<A>, B>, L<C>, nat::IsOne<Rank<L<A>>>>,
        SwizzleOf<A>,
        Pick<Addressed, Size<Head<Second<L<C>>>>, One>
    >>;
    /// (threads, ((value, _), …)) → (threads, value), without the lanes to which the atom's layout B gives
    /// no address of their own.
    FirstInstruction<Addressed: Bool> as DIVIDE => Derived<A, Pass<Pair<
        WithoutLanes<And<Addressed, Not<IsOne<Size<Ignored<B>>>>>, Head<L<A>>, Ignored<B>>,
        Head<Head<Second<L<A>>>>
    >>>;
    /// The fragment A in instructions of C values, for the MMA's thread-value layout B.
    Retile as DIVIDE => Derived<A, Retiled<
        InBlocks<L<A>, Terms<Int<Size<Head<Second<L<B>>>>>, ModeSizes<Second<Second<L<B>>>>>>,
        FirstFastest<Pair<Leaf<IntOf<C>, Zero>, Leaf<num::Div<Size<Second<L<B>>>, IntOf<C>>, Zero>>, One>
    >>;
}

functions! {
    trait OnTreeResult extends TreeResult for TreeWith<T: Tree, V: Verdict>;

    /// (block, blocks) = zipped_divide(this, atom's extents)
    fn InAtoms(Blocks: Term, Tv: Tree, Warps: Term, Idle: Nat, Idlers: Num) -> TreeResult {
        TreeWith => Given<V, InWarps<InBlocks<T, Blocks>, Tv, Warps, Idle, Idlers>>,
    }
    /// (lane, value) = block ∘ tv, and (warp, rests) = zipped_divide(blocks, warps)
    fn InWarps(Tv: Tree, Warps: Term, Idle: Nat, Idlers: Num) -> TreeResult {
        TreeWith => Given<V, Assembled<Compose<Head<T>, Tv>, InBlocks<Second<T>, Warps>, Idle, Idlers>>,
    }
    /// ((lane, warp… with stride 0 along the idle axis), (value, rests…))
    fn Assembled(Warps: TreeResult, Idle: Nat, Idlers: Num) -> TreeResult {
        TreeWith => Guard<Both<V, VerdictOf<Warps>>, Pair<
            Cons<Head<T>, Inserted<Head<TreeOf<Warps>>, Idle, Leaf<Idlers, Zero>>>,
            Cons<Second<T>, Concat<Second<TreeOf<Warps>>, Nil>>
        >>,
    }
    fn ById(Values: Tree) -> TreeResult { TreeWith => Guard<V, Pair<T, Pair<Head<Values>, Tail<Values>>>>, }

    /// coalesce(((t,ts),(v,vs)), (1,(1,1))), where (t, v) = instruction ∘ side
    fn Retargeted(Side: Tree) -> TreeResult {
        TreeWith => Given<V, Simplify<Pair<Unit, Pair<Unit, Unit>>, Paired<TreeOf<Compose<Head<T>, Side>>, Second<T>>, False>>,
    }
    /// (threads, value) = block ∘ tv. C++ CuTe leaves the parentheses on the rest of a rank-1 tile.
    fn Shared(Tv: Tree, Single: Bool) -> TreeResult {
        TreeWith => Given<V, WithRests<
            Compose<Head<T>, Tv>,
            PickTree<Single, Cons<Second<T>, Nil>, Concat<Second<T>, Nil>>
        >>,
    }
    fn WithRests(Rests: Tree) -> TreeResult { TreeWith => Guard<V, Pair<Head<T>, Cons<Second<T>, Rests>>>, }
    fn Vectorised(W: Swizzling, Width: Num) -> TreeResult {
        TreeWith => Guard<Both<V, When<Not<IsOne<Width>>, all![
            DemandVectors<Coalesced<Second<T>>, Width>,
            DemandAligned<Coalesced<Head<T>>, Width>,
            When<Shuffles<W>, DemandZero<Rem<Run<W>, Width>, SwizzleRunTearsVector<Run<W>, Width>>>,
            DemandMultiple<Offset<W>, Width>,
        ]>>, T>,
    }
    /// (block ∘ instructions, rests but the first…)
    fn Retiled(Instructions: Tree) -> TreeResult {
        TreeWith => Given<V, crate::engine::terms::tree::Join<Compose<Head<T>, Instructions>, Pass<Tail<Second<T>>>>>,
    }
}

type Ignored<Side> = TreeOf<Nullspace<Head<L<Side>>>>;
type Inserted<T, At, X> = Concat<First<T, At>, Cons<X, Skip<T, At>>>;
type Run<W> = Pos<PowerOfTwo<Base<W>>>;
/// A run-time stride is checked when a part is recast to vectors.
type DemandMultiple<S, Width> =
    When<IsKnown<S>, DemandZero<Rem<S, Width>, StrideNotMultipleOfUnit<S, Width>>>;

functions! {
    trait OnModes extends Modes for End | Mode<E: Num, S: Num, R: Modes>;

    /// s = 1 and width | e for the first mode, and width | s for the others
    fn DemandVectors(Width: Num) -> Verdict {
        End => Valid,
        Mode => Both<
            Require<
                And<IsOne<FirstStride<Self>>, num::IsZero<Rem<FirstExtent<Self>, Width>>>,
                RunDoesNotFillVector<Pick<IsOne<S>, E, One>, Width>
            >,
            DemandAligned<R, Width>
        >,
    }
    fn DemandAligned(Width: Num) -> Verdict { End => Valid, Mode => Both<DemandMultiple<S, Width>, DemandAligned<R, Width>>, }
}

functions! {
    trait OnTree extends Tree for Leaf<E: Num, S: Num> | Nil | Cons<H: Tree, T: Tree>;

    fn ModeSizes() -> Term { Leaf => Terms<Int<E>, NoTerms>, Nil => NoTerms, Cons => Terms<Int<Size<H>>, ModeSizes<T>>, }
}

functions! {
    trait Branches extends Bool for True | False;

    /// threads ∘ complement(lanes, size(threads))
    fn WithoutLanes(Threads: Tree, Lanes: Tree) -> Tree {
        True => TreeOf<Compose<Threads, TreeOf<Complement<Lanes, Mode<Size<Threads>, Zero, End>>>>>,
        False => Threads,
    }
    fn LikeIf(Values: Tree) -> TreeResult { True => MakeFragmentLike<Values>, False => Pass<FirstFastest<Values, One>>, }
}

functions! {
    trait OnTerm extends Term for Terms<H: Term, T: Term> | NoTerms | Int<N: Num> | Whole<X: Tree, W: Swizzling, V: Verdict>
        | Keep | Omitted | Truth<B: Bool>;

    /// block | size(mode), for each of these blocks, where the size is static
    fn DemandWhole(A: Tree) -> Verdict {
        Terms => all![
            DemandKnown<Size<Head<A>>>,
            DemandZero<Rem<Size<Head<A>>, IntOf<H>>, ExtentNotMultipleOfBlock<Size<Head<A>>, IntOf<H>>>,
            DemandWhole<T, Tail<A>>,
        ],
        _ => Valid,
    }
}
