//! The bounds under which `cargo check` refuses tensors that an atom cannot take.

use crate::engine::algebra::operands::{Copying, Multiplying};
use crate::engine::bridge::call::CallVerdict;
use crate::engine::numbers::verdict::Reported;
use crate::tiling::{CopyAtom, IsTiledCopy, IsTiledMma, MmaAtom};
use crate::{Element, IsLayout, Valid};

/// A tiled copy that can copy a thread's part with the layout `From` to one with the layout `To`. Only code
/// that is generic in one of the three names it.
pub trait Copies<From, To, Verdict = Valid>: IsTiledCopy {}

type CopyVerdict<Atom, E, From, To> = CallVerdict<
    Copying<<Atom as CopyAtom>::AddressesSource, <Atom as CopyAtom>::AddressesDestination>,
    From,
    To,
    (
        <Atom as CopyAtom>::Source,
        <Atom as CopyAtom>::Destination,
        <E as Element>::Bits,
    ),
>;

/// Each side is whole instructions, as many as the other, and a vector where it is addressed.
impl<C: IsTiledCopy, From: IsLayout, To: IsLayout>
    Copies<From, To, Reported<CopyVerdict<C::Atom, C::Element, From, To>>> for C
{
}

/// A tiled MMA that can multiply a thread's parts with the layouts `A`, `B` and `C`. Only code that is
/// generic in one of the four names it.
pub trait Multiplies<A, B, C, Verdict = Valid>: IsTiledMma {}

type AtomLayouts<Atom> = (
    <Atom as MmaAtom>::LayoutA,
    <Atom as MmaAtom>::LayoutB,
    <Atom as MmaAtom>::LayoutC,
);

/// (V,M,K) by (V,N,K) into (V,M,N), where each V is the atom's
impl<M: IsTiledMma, A: IsLayout, B: IsLayout, C: IsLayout>
    Multiplies<A, B, C, Reported<CallVerdict<Multiplying, (A, B, C), AtomLayouts<M::Atom>>>> for M
{
}
