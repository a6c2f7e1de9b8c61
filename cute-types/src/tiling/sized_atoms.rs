//! The atoms whose extents are parameters, so that a const or generic code can choose them.

use core::marker::PhantomData;

use cute_types_core::tiling::{DynMmaAtom, Place};
use typenum::{U0, U1, U2, U4, U8, U16, U64, U128, U256, U512};

use super::MmaAtom;
use crate::engine::numbers::nat::{Div, Max, Nat};
use crate::operand::sealed::Sealed;
use crate::{Element, Error, Layout};

/// The 32 bytes along K, where an element narrower than a byte is padded to one.
type Depth<E> = Div<U256, Max<<E as Element>::Bits, U8>>;
/// An operand that every thread names whole, through a descriptor.
type Described<Threads, Rows, Columns> = Layout<(Threads, (Rows, Columns)), (U0, (U1, Rows))>;

/// Hopper's `wgmma` of shape 64 by `N`, with both operands in shared memory.
///
/// It is `SM90_64xNxK_…_SS` for an `N` that is a type, such as `shape!({TILE_N})`.
#[derive(Debug)]
pub struct Wgmma<N, A, B, C>(PhantomData<(N, A, B, C)>);

impl<N, A, B, C> Sealed for Wgmma<N, A, B, C> {}

impl<N: Nat, A: Element, B: Element, C: Element> MmaAtom for Wgmma<N, A, B, C> {
    type Shape = (U64, N, Depth<A>);
    type ThreadIds = Layout<U128, U1>;
    type LayoutA = Described<U128, U64, Depth<A>>;
    type LayoutB = Described<U128, N, Depth<A>>;
    type LayoutC = Layout<((U4, U8, U4), (U2, U2, Div<N, U8>)), ((U128, U1, U16), (U64, U8, U512))>;
    type LayoutSfa = ();
    type LayoutSfb = ();
    type ElementA = A;
    type ElementB = B;
    type ElementC = C;

    const ATOM: Result<DynMmaAtom, Error> = DynMmaAtom::wgmma(
        N::VALUE as i64,
        [A::TYPE, B::TYPE, C::TYPE],
        Place::Shared,
        false,
    );
}

/// Blackwell's dense `tcgen05.mma` of shape `M` by `N`, for one CTA.
///
/// It is `SM100_MMA_…_SS` for extents that are types.
#[derive(Debug)]
pub struct Tcgen05Mma<M, N, A, B, C>(PhantomData<(M, N, A, B, C)>);

impl<M, N, A, B, C> Sealed for Tcgen05Mma<M, N, A, B, C> {}

impl<M: Nat, N: Nat, A: Element, B: Element, C: Element> MmaAtom for Tcgen05Mma<M, N, A, B, C> {
    type Shape = (M, N, Depth<A>);
    type ThreadIds = Layout<U1, U0>;
    type LayoutA = Described<U1, M, Depth<A>>;
    type LayoutB = Described<U1, N, Depth<A>>;
    type LayoutC = Described<U1, M, N>;
    type LayoutSfa = ();
    type LayoutSfb = ();
    type ElementA = A;
    type ElementB = B;
    type ElementC = C;

    const ATOM: Result<DynMmaAtom, Error> = DynMmaAtom::tcgen05(
        M::VALUE as i64,
        N::VALUE as i64,
        [A::TYPE, B::TYPE, C::TYPE],
        Place::Shared,
        1,
        None,
        false,
    );
}
