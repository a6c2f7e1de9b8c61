//! What an atom demands of a thread's tensors. These are the rules of the executor that `cargo check` can
//! apply: each refuses only what its `require` would.

use cute_types_core::internal::Operation;
use typenum::{U2, U3};

use super::op::{Counterpart, L, Op, operations};
use super::partition::DemandVectors;
use super::structure::ModeAt;
use crate::engine::numbers::boolean::{And, Bool, Not, Or, Require, When};
use crate::engine::numbers::nat;
use crate::engine::numbers::num::{DemandZero, Div, Equal, IsKnown, IsOne, Rem, Signed};
use crate::engine::numbers::reasons::{
    ExtentsDiffer, InstructionsDiffer, RanksAreNoProduct, ValuesAreNotTheAtoms,
    ValuesFillNoInstruction,
};
use crate::engine::terms::modes::Coalesced;
use crate::engine::terms::result::TermWith;
use crate::engine::terms::swizzling::GivesCoordinates;
use crate::engine::terms::term::{
    FirstTerm, IntOf, NoTerms, SecondTerm, SwizzleOf, Term, ThirdTerm,
};
use crate::engine::terms::tree::{Head, Rank, Second, Size};

const SIZES: Counterpart = Counterpart::Reworded(Operation::Size);

/// What one thread has of an atom's layout `X`.
type Values<X> = Size<Second<L<X>>>;
/// The bits of one thread on a side of a copy, in elements.
type Width<Side, Bits> = Div<Values<Side>, IntOf<Bits>>;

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

operations! {
    /// A is copied to B by the atom whose (source, destination, bits of an element) is C. An atom that
    /// addresses neither side has widths that its layouts do not tell.
    Copying<Reads: Bool, Writes: Bool> as SIZES => TermWith<NoTerms, When<Or<Reads, Writes>,
        DemandCopy<A, B, Width<FirstTerm<C>, ThirdTerm<C>>, Width<SecondTerm<C>, ThirdTerm<C>>, Reads, Writes>
    >>;
    /// A is the three operands of a product, and B the atom's layouts of them.
    Multiplying as SIZES => TermWith<NoTerms, all![
        DemandValues<FirstTerm<A>, FirstTerm<B>>,
        DemandValues<SecondTerm<A>, SecondTerm<B>>,
        DemandValues<ThirdTerm<A>, ThirdTerm<B>>,
        DemandProduct<L<FirstTerm<A>>, L<SecondTerm<A>>, L<ThirdTerm<A>>>,
    ]>;
}
