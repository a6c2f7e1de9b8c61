//! What a copy or a product demands of a thread's tensors, as far as `cargo check` can tell.

use cute_types_core::internal::Operation;
use typenum::{U1, U2, U3, U4};

use super::op::{Counterpart, L, Op, operations};
use super::partition::DemandVectors;
use super::structure::ModeAt;
use crate::engine::numbers::boolean::{And, Bool, False, Not, Or, PickTree, Require, True, When};
use crate::engine::numbers::nat;
use crate::engine::numbers::num::{DemandZero, Div, Equal, IsKnown, IsOne, Rem, Signed};
use crate::engine::numbers::reasons::{
    ExtentsDiffer, InstructionsDiffer, LanesIssueTogether, PredicateHasOtherSize, RanksAreNoForm,
    RanksAreNoProduct, SizesDiffer, ValuesAreNotTheAtoms, ValuesFillNoInstruction,
};
use crate::engine::numbers::verdict::Verdict;
use crate::engine::terms::modes::Coalesced;
use crate::engine::terms::result::TermWith;
use crate::engine::terms::swizzling::GivesCoordinates;
use crate::engine::terms::term::{
    FirstTerm, IntOf, NoTerms, SecondTerm, SwizzleOf, Term, ThirdTerm,
};
use crate::engine::terms::tree::{Head, Rank, Second, Size, Tree};

const SIZES: Counterpart = Counterpart::Reworded(Operation::Size);

/// What one thread has of an atom's layout `X`.
type Values<X> = Size<Second<L<X>>>;
/// The bits of one thread on a side of a copy, in elements.
type Width<Side, Bits> = Div<Values<Side>, IntOf<Bits>>;

/// One element is what a refused partition gives, and its error is enough. Otherwise a build tells the mistake.
type IsRefused<X> = IsOne<Size<L<X>>>;
type Unless<Condition, V> = When<Not<Condition>, V>;

/// x = y, if both are static
type DemandSame<X, Y, R> = When<And<IsKnown<X>, IsKnown<Y>>, Require<Equal<X, Y>, R>>;
type DemandExtents<X, Y> = DemandSame<Size<X>, Size<Y>, ExtentsDiffer<Size<X>, Size<Y>>>;

/// width | size(X₀), and in memory each instruction's values are one run. A mask is checked at run time.
type DemandSide<X, W, Addressed> = When<
    IsKnown<Size<Head<L<X>>>>,
    all![
        DemandZero<Rem<Size<Head<L<X>>>, W>, ValuesFillNoInstruction<Size<Head<L<X>>>, W>>,
        When<
            And<Addressed, Not<Or<IsOne<W>, GivesCoordinates<SwizzleOf<X>>>>>,
            DemandVectors<Coalesced<Head<L<X>>>, W>,
        >,
    ],
>;
type DemandCopy<From, To, Read, Written, Reads, Writes> = all![
    DemandSide<From, Read, Reads>,
    DemandSide<To, Written, Writes>,
    DemandInstructions<Div<Size<L<From>>, Read>, Div<Size<L<To>>, Written>>,
];
type DemandInstructions<X, Y> = DemandSame<X, Y, InstructionsDiffer<X, Y>>;
type DemandPredicate<P, N> = DemandSame<Size<L<P>>, N, PredicateHasOtherSize<Size<L<P>>, N>>;
type Lanes<Side> = Size<Head<L<Side>>>;

/// size(X₀) = the values of the atom's layout
type DemandValues<X, Atom> = DemandSame<
    Size<Head<L<X>>>,
    Values<Atom>,
    ValuesAreNotTheAtoms<Size<Head<L<X>>>, Values<Atom>>,
>;
/// (V,M[,K]) by (V,N[,K]) into (V,M,N)
type DemandProduct<A, B, C> = all![
    Require<
        And<nat::Equal<Rank<A>, Rank<B>>, Or<nat::Equal<Rank<A>, U2>, nat::Equal<Rank<A>, U3>>>,
        RanksAreNoProduct<Signed<Rank<A>>, Signed<Rank<B>>>,
    >,
    DemandExtents<Second<A>, Second<C>>,
    DemandExtents<Second<B>, ModeAt<C, U2>>,
    DemandExtents<ModeAt<A, U2>, ModeAt<B, U2>>,
];
type HasRank<X, N> = nat::Equal<Rank<X>, N>;
/// The ranks are 1, 1 and 1 or 2; 2, 2 and 2 or 3; or all 3.
type DemandForm<A, B, C> = Require<
    And<
        And<HasRank<B, Rank<A>>, nat::Less<Rank<C>, U4>>,
        Or<HasRank<C, Rank<A>>, HasRank<C, nat::Succ<Rank<A>>>>,
    >,
    RanksAreNoForm<Signed<Rank<A>>, Signed<Rank<B>>, Signed<Rank<C>>>,
>;

functions! {
    trait Branches extends Bool for True | False;

    /// A product for each v, or else (V) by (V) into (V) or (M[,K]) by (N[,K]) into (M,N)
    fn DemandBatchesIf(A: Tree, B: Tree, C: Tree) -> Verdict {
        True => all![DemandExtents<Head<A>, Head<C>>, DemandExtents<Head<B>, Head<C>>, DemandProduct<A, B, C>],
        False => all![
            DemandExtents<Head<A>, Head<C>>,
            DemandExtents<Head<B>, PickTree<HasRank<C, U1>, C, Second<C>>>,
            DemandExtents<Second<A>, Second<B>>,
        ],
    }
}

operations! {
    /// A is copied to B by the atom whose (source, destination, bits of an element) is C. An atom that
    /// addresses neither side has widths that its layouts do not tell.
    Copying<Reads: Bool, Writes: Bool> as SIZES => TermWith<NoTerms, When<Or<Reads, Writes>, Unless<Or<And<Reads, IsRefused<A>>, And<Writes, IsRefused<B>>>,
        DemandCopy<A, B, Width<FirstTerm<C>, ThirdTerm<C>>, Width<SecondTerm<C>, ThirdTerm<C>>, Reads, Writes>
    >>>;
    /// A says which instructions read B, by the atom that C is for `Copying`.
    Choosing as SIZES => TermWith<NoTerms, all![
        Require<IsOne<Lanes<FirstTerm<C>>>, LanesIssueTogether<Lanes<FirstTerm<C>>>>,
        DemandPredicate<A, Div<Size<L<B>>, Width<FirstTerm<C>, ThirdTerm<C>>>>,
    ]>;
    /// One thread copies A to B, where the predicate C says so.
    Pairing as SIZES => TermWith<NoTerms, all![
        Unless<Or<IsRefused<A>, IsRefused<B>>, DemandSame<Size<L<A>>, Size<L<B>>, SizesDiffer<Size<L<A>>, Size<L<B>>>>>,
        DemandPredicate<C, Size<L<B>>>,
    ]>;
    /// One thread multiplies A by B into C.
    MultiplyingElements as SIZES => TermWith<NoTerms, all![
        DemandForm<L<A>, L<B>, L<C>>,
        DemandBatchesIf<HasRank<L<C>, U3>, L<A>, L<B>, L<C>>,
    ]>;
    /// A is the three operands of a product, and B the atom's layouts of them.
    Multiplying as SIZES => TermWith<NoTerms, Unless<Or<IsRefused<FirstTerm<A>>, IsRefused<SecondTerm<A>>>, all![
        DemandValues<FirstTerm<A>, FirstTerm<B>>,
        DemandValues<SecondTerm<A>, SecondTerm<B>>,
        DemandValues<ThirdTerm<A>, ThirdTerm<B>>,
        DemandProduct<L<FirstTerm<A>>, L<SecondTerm<A>>, L<ThirdTerm<A>>>,
    ]>>;
}
