//! Divides and products.

use super::coalesce::FilterZeros;
use super::complement::{Complement, DemandNoHole, IsUnpadded, Reach, Rungs};
use super::compose::{Compose, Under};
use super::construct::{FirstFastest, Ordered};
use super::image::{Broadcasts, Collision, DemandStatic, IsAbsent, PlainCosize};
use super::search::DemandFinished;
use super::shape::DemandKnownExtents;
use crate::engine::numbers::boolean::{And, Bool, False, Not, Or, Pick, PickTree, Require, True};
use crate::engine::numbers::nat;
use crate::engine::numbers::num::{
    self, DemandFit, DemandZero, Div, IsOne, Magnitude, Mul, Num, One, Rem, Signed, Zero,
};
use crate::engine::numbers::reasons::{CopiesExceedRoom, ExtentNotMultipleOfBlock};
use crate::engine::numbers::verdict::{Both, Guard, IsRefusal, Valid, Verdict};
use crate::engine::terms::modes::{Coalesced, End, Mode};
use crate::engine::terms::swizzling::{Plain, Swizzling};
use crate::engine::terms::term::{
    AsPlainLayout, DemandRank, DemandRoom, Int, Integers, IsOmitted, Keep, NoTerms, Omitted, Term,
    Terms, Truth, Whole, Wrong,
};
use crate::engine::terms::tree::{
    AsExtents, AsTuple, Concat, Cons, Given, Head, IsNil, IsTuple, Join, Leaf, Leaves, Nil, Pair,
    Pass, Rank, Second, Size, Tail, Then, Tree, TreeOf, TreeResult, TreeWith, Unit, VerdictOf,
};

/// `logical_divide` if `Dividing`, else `logical_product`.
pub type Logical<A, Tiler, Dividing> = Given<DemandRoom<Tiler, A>, ByEntry<Tiler, A, Dividing>>;

/// C++ CuTe leaves the parentheses on a half of rank 1.
type Spread<Half, Wanted, Rest> =
    PickTree<And<Wanted, Not<IsNil<Tail<Half>>>>, Concat<Half, Rest>, Cons<Half, Rest>>;

functions! {
    trait OnTerm for Terms<H: Term, T: Term> | NoTerms | Int<N: Num> | Whole<L: Tree, W: Swizzling, V: Verdict>
        | Keep | Omitted | Truth<B: Bool>;

    /// The layout that an entry of a tiler stands for. The integer 1 is `1:0`.
    fn Entry() -> TreeResult {
        Terms => Wrong,
        NoTerms => Wrong,
        Int => AsExtents<Pass<Leaf<N, Pick<IsOne<N>, Zero, One>>>>,
        Whole => AsPlainLayout<Self>,
        _ => Wrong,
    }
    /// Modes past the tiler stay as they are.
    fn ByEntry(A: Tree, Dividing: Bool) -> TreeResult {
        Terms => Join<ByEntry<H, Head<A>, Dividing>, ByEntry<T, Tail<A>, Dividing>>,
        NoTerms => Pass<A>,
        Int => Tiling<Entry<Self>, A, Dividing>,
        Whole => Tiling<Entry<Self>, A, Dividing>,
        Keep => Pass<A>,
        _ => Wrong,
    }
    /// The first halves of the tiled modes. `_` takes a mode whole.
    fn Firsts(Halves: Tree) -> Tree {
        Terms => Cons<Firsts<H, Head<Halves>>, Firsts<T, Tail<Halves>>>,
        NoTerms => Nil,
        Int => Head<Halves>,
        Whole => Head<Halves>,
        _ => Halves,
    }
    /// Their second halves, then the untiled modes.
    fn Seconds(Halves: Tree) -> Tree {
        Terms => Cons<Seconds<H, Head<Halves>>, Seconds<T, Tail<Halves>>>,
        NoTerms => Halves,
        Int => Second<Halves>,
        Whole => Second<Halves>,
        _ => Unit,
    }

    /// Whether whole tiles cover `Shape` exactly.
    fn Covers(Shape: Tree) -> Bool {
        Terms => And<Not<IsNil<Shape>>, And<Covers<H, Head<Shape>>, Covers<T, Tail<Shape>>>>,
        NoTerms => True,
        Int => CoveredBy<Shape, TreeOf<Entry<Self>>>,
        Whole => CoveredBy<Shape, L>,
        _ => True,
    }
    /// Refuses all but a static tiler.
    fn DemandStaticTiler() -> Verdict {
        Terms => Both<DemandStaticTiler<H>, DemandStaticTiler<T>>,
        NoTerms => Valid,
        Int => DemandStaticEntry<Entry<Self>>,
        Whole => DemandStaticEntry<Entry<Self>>,
        Keep => Valid,
        _ => VerdictOf<Wrong>,
    }
}

type DemandStaticEntry<O> = Both<DemandStatic<TreeOf<O>, Plain>, VerdictOf<O>>;
pub type DemandDecidable<Shape, Tiler> = Both<DemandKnownExtents<Shape>, DemandStaticTiler<Tiler>>;

type CoveredBy<Shape, B> = And<
    And<
        Not<Or<IsRefusal<VerdictOf<Complement<B, Leaves<Shape>>>>, Broadcasts<B>>>,
        IsUnpadded<Rungs<B>, One>,
    >,
    num::Equal<Size<Shape>, Mul<Size<B>, Size<TreeOf<Complement<B, Leaves<Shape>>>>>>,
>;

type DemandAbsent<Search, Reason> = Both<DemandFinished<Search>, Require<IsAbsent<Search>, Reason>>;
type Positions<Block, B> = Mul<Size<Block>, PlainCosize<B>>;
/// Where each copy of `Block` begins: complement(Block, size(Block)·cosize(B)) ∘ B
type Copies<Block, B> = Given<
    DemandFit<Signed<Magnitude<Positions<Block, B>>>>,
    Placed<Complement<Block, Mode<Positions<Block, B>, Zero, End>>, Block, B>,
>;

functions! {
    trait OnTreeResult for TreeWith<T: Tree, V: Verdict>;

    /// The two halves of this result of `Logical`, each spread into its modes or not.
    fn Regrouped(Tiler: Term, SpreadFirst: Bool, SpreadSecond: Bool) -> TreeResult {
        TreeWith => Guard<V, Spread<Firsts<Tiler, T>, SpreadFirst, Spread<Seconds<Tiler, T>, SpreadSecond, Nil>>>,
    }
    /// A divided by this entry of a tiler, or else their product.
    fn Tiling(A: Tree, Dividing: Bool) -> TreeResult { TreeWith => Given<V, DivideIf<Dividing, A, T>>, }
    /// A ∘ (B, this complement of B)
    fn AfterTile(A: Tree, B: Tree) -> TreeResult { TreeWith => Under<Guard<Both<V, DemandNoHole<Rungs<B>, One, A>>, Pair<B, T>>, A>, }
    /// These places of `Block` ∘ B
    fn Placed(Block: Tree, B: Tree) -> TreeResult {
        TreeWith => Given<Both<V, DemandApartUnless<IsUnpadded<Rungs<Block>, One>, T, Block, B>>, Compose<T, B>>,
    }
    /// Each mode of the padded block with the same mode of these copies of it.
    fn Blocked(Block: Tree, B: Tree) -> TreeResult { TreeWith => Guard<V, Interleaved<Padding<B, Block>, T, Block, B>>, }
    /// The same with the copies first.
    fn Raked(Block: Tree, B: Tree) -> TreeResult { TreeWith => Guard<V, Interleaved<T, Padding<B, Block>, B, Block>>, }

    /// blocked_product(Block, the grid that makes it this shape)
    fn Filled(Block: Tree, Order: Term) -> TreeResult {
        TreeWith => Given<Both<V, DemandRank<Rank<Block>, Rank<T>>>, IntResult<Counts<T, Block>, Block, Order>>,
    }
    /// The same, where this is how many blocks each mode holds.
    fn IntResult(Block: Tree, Order: Term) -> TreeResult { TreeWith => Given<V, OnGrid<GridIf<IsOmitted<Order>, T, Order>, Block>>, }
    fn OnGrid(Block: Tree) -> TreeResult { TreeWith => Given<V, BlockedProduct<Block, T>>, }
}

functions! {
    trait Branches extends Bool for True | False;

    /// A ∘ (B, complement(B, shape(coalesce(A)))), or (A, copies of A)
    fn DivideIf(A: Tree, B: Tree) -> TreeResult {
        True => AfterTile<Complement<B, Coalesced<A>>, A, B>,
        False => Join<Pass<A>, Join<Copies<A, B>, Pass<Nil>>>,
    }
    /// Padding can leave too few places, so that B runs on past the last gap and may hit the block.
    fn DemandApartUnless(Places: Tree, Block: Tree, B: Tree) -> Verdict {
        True => Valid,
        False => Both<
            DemandStatic<Pair<Block, B>, Plain>,
            DemandInjectiveIf<
                And<Not<num::Less<Reach<Rungs<Block>, One>, Positions<Block, B>>>, num::Less<Size<Places>, PlainCosize<B>>>,
                Places, Block, B
            >
        >,
    }
    fn DemandInjectiveIf(Places: Tree, Block: Tree, B: Tree) -> Verdict {
        True => DemandAbsent<
            Collision<Pair<FilterZeros<Block>, TreeOf<Compose<Places, FilterZeros<B>>>>>,
            CopiesExceedRoom<PlainCosize<B>, Size<Places>>
        >,
        False => Valid,
    }
    /// The grid of `tile_to_shape`: column-major unless an order is given.
    fn GridIf(Counts: Tree, Order: Term) -> TreeResult {
        True => Pass<FirstFastest<Counts, One>>,
        False => Then<Integers<Order>, Ordered<Counts, TreeOf<Integers<Order>>>>,
    }
}

functions! {
    trait OnTree for Leaf<E: Num, S: Num> | Nil | Cons<H: Tree, T: Tree>;

    /// The modes of `A`, padded with `1:0` to this rank.
    fn Padding(A: Tree) -> Tree { Leaf => AsTuple<A>, Nil => A, Cons => Cons<Head<A>, Padding<T, Tail<A>>>, }
    /// ((a₀, b₀), (a₁, b₁), …)
    fn Paired(B: Tree) -> Tree { Leaf => Nil, Nil => Nil, Cons => Cons<Pair<H, Head<B>>, Paired<T, Tail<B>>>, }
    /// size(target) / size(block), mode by mode
    fn Counts(Block: Tree) -> TreeResult {
        Leaf => Counts<Cons<Self, Nil>, Block>,
        Nil => Pass<Nil>,
        Cons => Join<Count<Size<H>, Size<Head<Block>>>, Counts<T, Tail<Block>>>,
    }
}

type Count<Extent, Block> = Guard<
    DemandZero<Rem<Extent, Block>, ExtentNotMultipleOfBlock<Extent, Block>>,
    Leaf<Div<Extent, Block>, Zero>,
>;

/// Beside a bare leaf, C++ CuTe leaves the parentheses on an operand of rank 1.
type Interleaved<First, Second, FirstOperand, SecondOperand> = Paired<
    First,
    PickTree<
        And<nat::IsOne<Rank<First>>, And<Not<IsTuple<FirstOperand>>, IsTuple<SecondOperand>>>,
        Cons<Second, Nil>,
        Second,
    >,
>;

type PaddedCopies<Block, B> = Copies<Padding<B, Block>, Padding<Block, B>>;

pub type BlockedProduct<Block, B> = Blocked<PaddedCopies<Block, B>, Block, B>;
pub type RakedProduct<Block, B> = Raked<PaddedCopies<Block, B>, Block, B>;
