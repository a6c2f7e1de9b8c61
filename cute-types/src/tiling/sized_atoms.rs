//! The atoms whose extents are parameters, so that a const or generic code can choose them.

use core::marker::PhantomData;

use cute_types_core::tiling::DynMmaAtom;
use typenum::{False, True, U0, U1, U2, U4, U8, U16, U64, U128, U256, U512};

use super::MmaAtom;
use super::source::{Registers, Shared, Source, TensorMemory};
use crate::engine::numbers::boolean::{And, Bool, PickNat};
use crate::engine::numbers::nat::{Div, Equal, Max, Mul, Nat};
use crate::hardware::ElementType;
use crate::operand::sealed::Sealed;
use crate::{Element, Error, Layout};

/// Makes types of the layouts from which the value engine builds these atoms.
macro_rules! types {
    ($($(#[$doc:meta])* $name:ident($($parameter:ident),*) = $shape:tt : $stride:tt;)*) => {$(
        $(#[$doc])*
        pub type $name<$($parameter),*> = Layout<types!(@ $shape), types!(@ $stride)>;
    )*};
    (@ ($($mode:tt),*)) => { ($(types!(@ $mode),)*) };
    (@ { $a:tt * $b:tt }) => { Mul<types!(@ $a), types!(@ $b)> };
    (@ { $a:tt / $b:tt }) => { Div<types!(@ $a), types!(@ $b)> };
    (@ $parameter:ident) => { $parameter };
    (@ 0) => { U0 }; (@ 1) => { U1 }; (@ 2) => { U2 }; (@ 4) => { U4 }; (@ 8) => { U8 }; (@ 16) => { U16 };
    (@ 64) => { U64 }; (@ 128) => { U128 }; (@ 256) => { U256 }; (@ 512) => { U512 };
}

cute_types_core::sized_layouts!(types);

/// [`Dense`] or [`Sparse`].
pub trait Density: Sealed + 'static {
    /// The logical elements of A for each that is stored.
    #[doc(hidden)]
    type Logical: Nat;
}

/// Of an MMA that stores all of A.
#[derive(Debug)]
pub enum Dense {}

/// Of an MMA that stores half of A, with metadata that says which half. Its K is twice as long.
#[derive(Debug)]
pub enum Sparse {}

impl Sealed for Dense {}
impl Sealed for Sparse {}

impl Density for Dense {
    type Logical = U1;
}

impl Density for Sparse {
    type Logical = U2;
}

/// The block scales of a [`Tcgen05Mma`]: `()` for none, or the format of a factor and the elements
/// that share one, such as `(Ue4m3, shape!(16))`.
pub trait BlockScales: sealed::Sealed + 'static {
    #[doc(hidden)]
    const VALUE: Option<(ElementType, i64)>;

    #[doc(hidden)]
    type Present: Bool;
}

mod sealed {
    pub trait Sealed {}
}

impl sealed::Sealed for () {}
impl<E: Element, Vector: Nat> sealed::Sealed for (E, Vector) {}

impl BlockScales for () {
    const VALUE: Option<(ElementType, i64)> = None;

    type Present = False;
}

impl<E: Element, Vector: Nat> BlockScales for (E, Vector) {
    const VALUE: Option<(ElementType, i64)> = Some((E::TYPE, Vector::VALUE as i64));

    type Present = True;
}

type Bits<E> = <E as Element>::Bits;
/// The logical elements in 32 stored bytes.
type Depth<Bits, D> = Mul<Div<U256, Bits>, <D as Density>::Logical>;
/// A narrow element is padded to a byte, unless both are 4 bits wide and have scales.
type Stored<A, B, S> = PickNat<
    And<<S as BlockScales>::Present, And<Equal<Bits<A>, U4>, Equal<Bits<B>, U4>>>,
    U4,
    Max<Bits<A>, U8>,
>;

/// Hopper's `wgmma` of shape 64 by `N`, with A from [`Shared`] memory or from [`Registers`].
///
/// It is `SM90_64xNxK_…_SS` or `_RS` for an `N` that is a type, such as `shape!({TILE_N})`.
///
/// ```
/// use cute_types::element::Bf16;
/// use cute_types::prelude::*;
/// use cute_types::tiling::{Sparse, Wgmma, source};
///
/// type FromRegisters = Wgmma<shape!(128), Bf16, Bf16, f32, source::Registers>;
/// assert_eq!(FromRegisters::SHAPE, [64, 128, 16]);
/// assert_eq!(Wgmma::<shape!(128), Bf16, Bf16, f32, source::Shared, Sparse>::SHAPE, [64, 128, 32]);
/// ```
#[derive(Debug)]
pub struct Wgmma<N, A, B, C, From = Shared, D = Dense>(PhantomData<(N, A, B, C, From, D)>);

impl<N, A, B, C, From, D> Sealed for Wgmma<N, A, B, C, From, D> {}

impl<N: Nat, A: Element, B: Element, C: Element, From: Source, D: Density> MmaAtom
    for Wgmma<N, A, B, C, From, D>
{
    type Shape = (U64, N, Depth<Bits<A>, D>);
    type ThreadIds = Layout<U128, U1>;
    type LayoutA = From::WarpgroupA<Depth<Bits<A>, D>>;
    type LayoutB = Described<N, Depth<Bits<A>, D>>;
    type LayoutC = WarpgroupC<N>;
    type LayoutSfa = ();
    type LayoutSfb = ();
    type ElementA = A;
    type ElementB = B;
    type ElementC = C;
    type SourceA = From;
    type SourceB = Shared;
    type SourceC = Registers;

    const ATOM: Result<DynMmaAtom, Error> = DynMmaAtom::wgmma(
        N::VALUE as i64,
        [A::TYPE, B::TYPE, C::TYPE],
        From::VALUE,
        D::Logical::VALUE == 2,
    );
}

/// Blackwell's `tcgen05.mma` of shape `M` by `N` over one CTA or two, with A from [`Shared`] memory
/// or from [`TensorMemory`].
///
/// It is `SM100_MMA_…` for extents that are types. Two `E2m1` with scales are packed, and any other
/// narrow operand is padded to a byte. Its majors are those of the tiles that it is given.
///
/// ```
/// use cute_types::element::{Bf16, E2m1, Ue4m3};
/// use cute_types::prelude::*;
/// use cute_types::tiling::{Tcgen05Mma, source::Shared};
///
/// type Pair = Tcgen05Mma<shape!(256), shape!(192), Bf16, Bf16, f32, Shared, shape!(2)>;
/// type Nvfp4 = Tcgen05Mma<shape!(128), shape!(128), E2m1, E2m1, f32, Shared, shape!(1), (Ue4m3, shape!(16))>;
/// assert_eq!((Pair::SHAPE, Nvfp4::SHAPE), ([256, 192, 16], [128, 128, 64]));
/// ```
#[derive(Debug)]
#[allow(clippy::type_complexity)]
pub struct Tcgen05Mma<M, N, A, B, C, From = Shared, Ctas = U1, Scales = (), D = Dense>(
    PhantomData<(M, N, A, B, C, From, Ctas, Scales, D)>,
);

impl<M, N, A, B, C, From, Ctas, S, D> Sealed for Tcgen05Mma<M, N, A, B, C, From, Ctas, S, D> {}

impl<
    M: Nat,
    N: Nat,
    A: Element,
    B: Element,
    C: Element,
    From: Source,
    Ctas: Nat,
    S: BlockScales,
    D: Density,
> MmaAtom for Tcgen05Mma<M, N, A, B, C, From, Ctas, S, D>
{
    type Shape = (M, N, Depth<Stored<A, B, S>, D>);
    type ThreadIds = Layout<Ctas, Div<Ctas, U2>>;
    type LayoutA = AmongCtas<Ctas, M, Depth<Stored<A, B, S>, D>>;
    type LayoutB = AmongCtas<Ctas, N, Depth<Stored<A, B, S>, D>>;
    type LayoutC = AmongCtas<Ctas, M, N>;
    type LayoutSfa = ();
    type LayoutSfb = ();
    type ElementA = A;
    type ElementB = B;
    type ElementC = C;
    type SourceA = From;
    type SourceB = Shared;
    type SourceC = TensorMemory;

    const ATOM: Result<DynMmaAtom, Error> = DynMmaAtom::tcgen05(
        M::VALUE as i64,
        N::VALUE as i64,
        [A::TYPE, B::TYPE, C::TYPE],
        From::VALUE,
        Ctas::VALUE as i64,
        S::VALUE,
        D::Logical::VALUE == 2,
    );
}
