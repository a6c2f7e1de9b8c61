//! The bounds under which `cargo check` refuses the tensors of a copy or a product.

use crate::engine::algebra::operands::{
    Choosing, Copying, Multiplying, MultiplyingElements, Pairing,
};
use crate::engine::bridge::call::CallVerdict;
use crate::engine::numbers::verdict::{Both, Reported};
use crate::tiling::source::{Registers, Source};
use crate::tiling::{CopyAtom, IsTiledCopy, IsTiledMma, MmaAtom};
use crate::{Element, IsLayout, Valid};

/// What copies and multiplies in the methods of a tensor, such as [`axpby`](crate::tensor::Tensor::axpby):
/// one thread, with no atom.
#[derive(Debug)]
pub enum OneThread {}

/// What can copy a thread's part with the layout `From` to one with the layout `To`: a tiled copy,
/// `(Atom, Element)` or [`OneThread`]. For `copy_if`, `From` is `(Predicate, From)`. Only code that is generic
/// in one of the three names it.
pub trait Copies<From, To, Verdict = Valid> {}

type Sides<Atom, E> = (
    <Atom as CopyAtom>::Source,
    <Atom as CopyAtom>::Destination,
    <E as Element>::Bits,
);
type CopyVerdict<Atom, E, From, To> = CallVerdict<
    Copying<<Atom as CopyAtom>::AddressesSource, <Atom as CopyAtom>::AddressesDestination>,
    From,
    To,
    Sides<Atom, E>,
>;
type ChoiceVerdict<Atom, E, Predicate, From, To> =
    Both<CopyVerdict<Atom, E, From, To>, CallVerdict<Choosing, Predicate, From, Sides<Atom, E>>>;

/// Each side is whole instructions, as many as the other, and a vector where it is addressed.
impl<C: IsTiledCopy, From: IsLayout, To: IsLayout>
    Copies<From, To, Reported<CopyVerdict<C::Atom, C::Element, From, To>>> for C
{
}

/// As for a tiled copy of that atom.
impl<Atom: CopyAtom, E: Element, From: IsLayout, To: IsLayout>
    Copies<From, To, Reported<CopyVerdict<Atom, E, From, To>>> for (Atom, E)
{
}

/// size(Predicate) = the instructions, each of which is one thread's own
impl<C: IsTiledCopy, Predicate: IsLayout, From: IsLayout, To: IsLayout>
    Copies<(Predicate, From), To, Reported<ChoiceVerdict<C::Atom, C::Element, Predicate, From, To>>>
    for C
{
}

/// size(From) = size(To)
impl<From: IsLayout, To: IsLayout> Copies<From, To, Reported<CallVerdict<Pairing, From, To, To>>>
    for OneThread
{
}

/// size(Predicate) = size(From) = size(To)
impl<Predicate: IsLayout, From: IsLayout, To: IsLayout>
    Copies<(Predicate, From), To, Reported<CallVerdict<Pairing, From, To, Predicate>>>
    for OneThread
{
}

/// What can multiply a thread's parts with the layouts `A`, `B` and `C`: a tiled MMA, or [`OneThread`].
/// `Places` has the [`source`](crate::tiling::source) of each: `Shared` for a tensor of descriptors, and
/// `Registers` for any view or fragment. Only code that is generic in one of these names it.
pub trait Multiplies<A, B, C, Places = InRegisters, Verdict = Valid> {}

pub(crate) type InRegisters = (Registers, Registers, Registers);

type AtomLayouts<Atom> = (
    <Atom as MmaAtom>::LayoutA,
    <Atom as MmaAtom>::LayoutB,
    <Atom as MmaAtom>::LayoutC,
);
type ProductVerdict<Atom, Layouts, InA, InB, InC> = all![
    <<Atom as MmaAtom>::SourceA as Source>::Demand<InA>,
    <<Atom as MmaAtom>::SourceB as Source>::Demand<InB>,
    <<Atom as MmaAtom>::SourceC as Source>::Demand<InC>,
    CallVerdict<Multiplying, Layouts, AtomLayouts<Atom>>,
];

/// (V,M,K) by (V,N,K) into (V,M,N), where each V and each place is the atom's
impl<M: IsTiledMma, A: IsLayout, B: IsLayout, C: IsLayout, InA: Source, InB: Source, InC: Source>
    Multiplies<
        A,
        B,
        C,
        (InA, InB, InC),
        Reported<ProductVerdict<M::Atom, (A, B, C), InA, InB, InC>>,
    > for M
{
}

/// One of the five forms of [`Tensor::gemm`](crate::tensor::Tensor::gemm)
impl<A: IsLayout, B: IsLayout, C: IsLayout>
    Multiplies<A, B, C, InRegisters, Reported<CallVerdict<MultiplyingElements, A, B, C>>>
    for OneThread
{
}
