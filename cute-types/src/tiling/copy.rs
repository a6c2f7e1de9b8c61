//! A copy atom repeated over threads and values.

use core::marker::PhantomData;

use cute_types_core::internal::least_offset;
use cute_types_core::tiling::DynTiledCopy;
use cute_types_core::{text, tri};
use typenum::{False, U1};

use super::mma::Periods;
use super::role::{Destination, Role, Side, Source};
use super::{CopyAtom, Exchanged, IsTiledMma, Partitions, Thread, Tiling};
use crate::engine::algebra::op;
use crate::engine::algebra::partition;
use crate::engine::algebra::parts;
use crate::engine::bridge::call::{CallVerdict, LayoutOutput, Output, check, described};
use crate::engine::numbers::boolean::Bool;
use crate::engine::numbers::nat::Nat;
use crate::engine::numbers::verdict::{Allowed, Holds, Reported};
use crate::operand::sealed::Sealed;
use crate::reflection::{Reflected, pattern, reflect};
use crate::tensor::{Carved, Tensor, Viewing, select};
use crate::{Element, Error, ErrorKind, IsLayout, Operand, accept};

/// CuTe's `TiledCopy`. [`tiled_copy!`](crate::tiled_copy!) and [`mma_copy!`](crate::mma_copy!) write
/// the type and check it.
#[derive(Debug)]
pub struct TiledCopy<Atom, E, Origin>(PhantomData<(Atom, E, Origin)>);

/// A [`TiledCopy`], for generic code.
#[diagnostic::on_unimplemented(
    message = "this is not a tiled copy",
    note = "`tiled_copy!` and `mma_copy!` write one"
)]
pub trait IsTiledCopy: Tiling {
    /// The instruction.
    type Atom: CopyAtom;
    /// What it moves.
    type Element: Element;
    /// The extents of the least tile that it partitions.
    type Tiler: Operand;
    /// From `(thread,value)` to the column-major index in that tile, on the atom's reference side.
    type ReferenceTv: IsLayout;
    /// From `(thread,(value in an instruction,instruction))` to that index, on one side.
    type LayoutTv<S: Side>: IsLayout;

    #[doc(hidden)]
    const COPY: Result<DynTiledCopy, Error>;
}

constructors! {
    /// Threads that each take a block of values.
    ByLayouts<Threads, Values>;
    /// A thread-value layout over a tile.
    ByThreadValues<Tv, Tiler>;
    /// The values of an operand of a tiled MMA.
    ForMma<Mma, R>;
}

pub trait Origin: 'static {
    type Tiler: Operand;
    type Tv: IsLayout;
    type Value<Atom: CopyAtom, E: Element>: Reflects;
}

pub trait Reflects {
    const COPY: Result<DynTiledCopy, Error>;
}

/// tv = right_inverse(raked_product(threads, values)) ∘ (size(threads), size(values))
impl<Threads: IsLayout, Values: IsLayout> Origin for ByLayouts<Threads, Values> {
    type Tiler = Output<partition::Sizes, Output<op::RakedProduct, Threads, Values>>;
    type Tv = LayoutOutput<
        op::Composition,
        Output<op::RightInverse, Output<op::RakedProduct, Threads, Values>>,
        Output<op::MakeLayout, (Output<op::Size, Threads>, Output<op::Size, Values>)>,
    >;
    type Value<Atom: CopyAtom, E: Element> = TiledCopy<Atom, E, Self>;
}

impl<Atom: CopyAtom, E: Element, Threads: IsLayout, Values: IsLayout> Reflects
    for TiledCopy<Atom, E, ByLayouts<Threads, Values>>
{
    const COPY: Result<DynTiledCopy, Error> = DynTiledCopy::new(
        &Atom::ATOM,
        E::TYPE,
        &pattern::<Threads>(),
        &pattern::<Values>(),
    );
}

/// tv = the one given
impl<Tv: IsLayout, Tiler: Operand> Origin for ByThreadValues<Tv, Tiler> {
    type Tiler = Tiler;
    type Tv = Tv;
    type Value<Atom: CopyAtom, E: Element> = TiledCopy<Atom, E, Self>;
}

impl<Atom: CopyAtom, E: Element, Tv: IsLayout, Tiler: Operand> Reflects
    for TiledCopy<Atom, E, ByThreadValues<Tv, Tiler>>
{
    const COPY: Result<DynTiledCopy, Error> = {
        let tiler = reflect::<Tiler>();
        match (tiler.to_tuple(), tiler.to_tiler()) {
            (_, Ok(picks)) if Atom::ATOM.tensor_memory_side().is_some() => {
                DynTiledCopy::from_picks(&Atom::ATOM, E::TYPE, &pattern::<Tv>(), &picks)
            }
            (Ok(tiler), _) => {
                DynTiledCopy::from_thread_values(&Atom::ATOM, E::TYPE, &pattern::<Tv>(), &tiler)
            }
            (Err(cause), _) => Err(described(&text![&tiler, " is not a shape"], cause)),
        }
    };
}

/// tv = the MMA's
impl<Mma: IsTiledMma, R: Role> Origin for ForMma<Mma, R> {
    type Tiler = Periods<Mma, R>;
    type Tv = Mma::LayoutTv<R>;
    type Value<Atom: CopyAtom, E: Element> = TiledCopy<Atom, E, Self>;
}

impl<Atom: CopyAtom, E: Element, Mma: IsTiledMma, R: Role> Reflects
    for TiledCopy<Atom, E, ForMma<Mma, R>>
{
    const COPY: Result<DynTiledCopy, Error> = match Mma::MMA {
        Ok(mma) => DynTiledCopy::for_mma(&Atom::ATOM, E::TYPE, &mma, R::VALUE),
        Err(error) => Err(error),
    };
}

impl<Atom, E, O> Sealed for TiledCopy<Atom, E, O> {}

#[diagnostic::do_not_recommend]
impl<Atom: CopyAtom, E: Element, O: Origin> Tiling for TiledCopy<Atom, E, O> {
    const THREADS: u32 = accept(<Self as IsTiledCopy>::COPY).threads() as u32;
}

/// An atom's layout in elements.
type InElements<L, E> = Output<op::Upcast, L, <E as Element>::Bits>;

#[diagnostic::do_not_recommend]
impl<Atom: CopyAtom, E: Element, O: Origin> IsTiledCopy for TiledCopy<Atom, E, O> {
    type Atom = Atom;
    type Element = E;
    type Tiler = O::Tiler;
    type ReferenceTv = O::Tv;
    type LayoutTv<S: Side> = LayoutOutput<
        partition::Retarget,
        O::Tv,
        InElements<Atom::Reference, E>,
        InElements<S::Layout<Atom>, E>,
    >;

    const COPY: Result<DynTiledCopy, Error> = O::Value::<Atom, E>::COPY;
}

/// The side `S` for a tensor of coordinates, which has no vectors to keep whole.
pub struct Unaddressed<S>(S);

impl<S> Sealed for Unaddressed<S> {}

impl<S: Side> Side for Unaddressed<S> {
    const VALUE: cute_types_core::tiling::Side = S::VALUE;

    type Layout<Atom: CopyAtom> = S::Layout<Atom>;
    type Addressed<Atom: CopyAtom> = False;
    type Exchanges<Atom: CopyAtom> = S::Exchanges<Atom>;
}

pub(crate) type Sharing = partition::CopyShares<False>;
/// `L` as `(threads,values)`.
pub(crate) type Shares<C, S, L> =
    LayoutOutput<Sharing, L, <C as IsTiledCopy>::Tiler, <C as IsTiledCopy>::LayoutTv<S>>;

/// The layout of one thread's part of `L` on the side `S`: `((value,instruction),rests…)`. On the side
/// where an atom's lanes exchange data, it is [`Exchanged`].
pub type CopyPartition<C, S, L> = Carved<parts::Values, OnSide<C, S, Shares<C, S, L>>, i64, ()>;

/// The layout `L`, marked if lanes exchange data on the side `S`.
pub(crate) type OnSide<C, S, L> = parts::PickLayout<
    <S as Side>::Exchanges<<C as IsTiledCopy>::Atom>,
    Exchanged<L, <C as IsTiledCopy>::Atom>,
    L,
>;

/// From `(thread,value)` to the offsets in `L` of each thread's first instruction, which is what
/// [`assert_conflict_free!`](crate::assert_conflict_free!) and
/// [`assert_coalesced!`](crate::assert_coalesced!) take.
///
/// It leaves out the lanes whose address the instruction does not read, as an `ldmatrix` of one or two
/// matrices has.
pub type CopyAccess<C, S, L> = LayoutOutput<
    partition::FirstInstruction<<S as Side>::Addressed<<C as IsTiledCopy>::Atom>>,
    Shares<C, S, L>,
    <S as Side>::Layout<<C as IsTiledCopy>::Atom>,
>;

/// The values of one instruction.
pub(crate) type Moved<C> = Output<
    op::Size,
    Output<
        op::Get,
        InElements<<<C as IsTiledCopy>::Atom as CopyAtom>::Reference, <C as IsTiledCopy>::Element>,
        U1,
    >,
>;

/// The layout of an MMA's fragment `L` when it is regrouped as the copy `C` partitions.
pub type Retiled<C, L> = Carved<partition::Retile, L, <C as IsTiledCopy>::ReferenceTv, Moved<C>>;

impl<Atom: CopyAtom, E: Element, O: Origin, S: Side, L: IsLayout>
    Partitions<
        S,
        L,
        Reported<
            CallVerdict<
                partition::CopyShares<S::Addressed<Atom>>,
                L,
                O::Tiler,
                <Self as IsTiledCopy>::LayoutTv<S>,
            >,
        >,
    > for TiledCopy<Atom, E, O>
{
}

/// Refuses unless each thread gets distinct elements of the tile. An Xe block load's layouts need not
/// give it those, since the hardware does its own addressing.
const fn check_side<C: IsTiledCopy, S: Side, L: IsLayout>() -> Result<(), Error> {
    let copy = tri!(C::COPY);
    tri!(match S::Addressed::<C::Atom>::VALUE {
        true => copy.check_side(S::VALUE, &Reflected::<L>::PATTERN),
        false => copy.check_partition(S::VALUE, &Reflected::<L>::PATTERN),
    });
    let tv = pattern::<C::LayoutTv<S>>();
    let fits = matches!(copy.tiler().size(), Ok(size) if matches!(tv.cosize(), Ok(reach) if reach <= size));
    let is_plain = <C::LayoutTv<S> as Operand>::Static::VALUE && tv.swizzle().is_none();
    if is_plain && fits && least_offset(&tv) == 0 && tri!(tv.mode(1).is_injective()) {
        check::<Sharing, L, C::Tiler, C::LayoutTv<S>>();
        return Ok(());
    }
    Err(Error::new(
        ErrorKind::Tiling,
        &text![
            "cannot partition the ",
            S::VALUE.name(),
            " of ",
            &C::Atom::ATOM.name
        ],
        &text![
            "its layout ",
            &tv,
            " does not give a thread distinct elements of the tile ",
            copy.tiler()
        ],
    ))
}

/// Refuses memory whose elements are `bits` wide, unless the copy's are.
const fn check_width<C: IsTiledCopy, S: Side>(bits: Option<usize>) -> Result<(), Error> {
    let (element, own) = (
        <C::Element as Element>::TYPE,
        <C::Element as Element>::Bits::VALUE as i64,
    );
    match bits {
        Some(bits) if bits as i64 != own => Err(Error::new(
            ErrorKind::Element,
            &text![
                "cannot partition the ",
                S::VALUE.name(),
                " of ",
                &C::Atom::ATOM.name,
                " of ",
                element
            ],
            &text![
                "it counts elements of ",
                own,
                " bits, and this tensor has elements of ",
                bits
            ],
        )
        .with_help(&text![
            "give the tiled copy the tensor's element, or `recast` the tensor first"
        ])),
        _ => Ok(()),
    }
}

/// Stops compilation unless the copy can partition a tile whose elements in memory have `bits`. Unsafe
/// code relies on it.
pub(crate) const fn require<C: IsTiledCopy, S: Side, L: IsLayout>(bits: Option<usize>) {
    accept(check_width::<C, S>(bits));
    accept(check_side::<C, S, L>());
}

/// Stops compilation unless retiling only regroups whole blocks of the fragment's coordinates. Unsafe
/// code relies on it.
pub(crate) const fn require_retile<C: IsTiledCopy, L: IsLayout>() {
    accept(accept(C::COPY).retile(&L::VALUE));
    check::<partition::Retile, L, C::ReferenceTv, Moved<C>>();
}

macro_rules! partitions {
    ($($(#[$doc:meta])* $name:ident: $side:ident;)*) => {
        /// The methods of a [`Thread`] of a tiled copy, for generic code. They need no bound, so a tile
        /// that does not fit is refused when the code is built.
        pub trait CopyThread<C: IsTiledCopy>: Sealed {
            $(
                $(#[$doc])*
                fn $name<Storage: Viewing, L: IsLayout>(self, tile: Tensor<Storage, L>) -> Tensor<Storage, CopyPartition<C, $side, L>>;
            )*

            /// An MMA's fragment, regrouped as this copy partitions. The copy must come from
            /// [`mma_copy!`](crate::mma_copy!).
            fn retile<Storage: Viewing, L: IsLayout>(self, fragment: Tensor<Storage, L>) -> Tensor<Storage, Retiled<C, L>>;
        }

        impl<C: IsTiledCopy> CopyThread<C> for Thread<C> {
            $(
                #[inline(always)]
                fn $name<Storage: Viewing, L: IsLayout>(self, tile: Tensor<Storage, L>) -> Tensor<Storage, CopyPartition<C, $side, L>> {
                    let thread = self;
                    select!($name, tile, thread: Self)
                }
            )*

            #[inline(always)]
            fn retile<Storage: Viewing, L: IsLayout>(self, fragment: Tensor<Storage, L>) -> Tensor<Storage, Retiled<C, L>> {
                let thread = self;
                select!(retile, fragment, thread: Self)
            }
        }

        impl<Atom: CopyAtom, E: Element, O: Origin> Thread<TiledCopy<Atom, E, O>> {$(
            $(#[$doc])*
            #[inline(always)]
            #[allow(clippy::type_complexity)]
            pub fn $name<Storage: Viewing, L: IsLayout, Verdict: Holds>(
                self,
                tile: Tensor<Storage, L>,
            ) -> Allowed<Verdict, Tensor<Storage, CopyPartition<TiledCopy<Atom, E, O>, $side, L>>>
            where
                TiledCopy<Atom, E, O>: Partitions<Storage::Side<$side>, L, Verdict>,
            {
                let thread = self;
                select!($name, tile, thread: Self)
            }
        )*}
    };
}

partitions! {
    /// What this thread reads of a tile: `((value,instruction),rests…)`. Whether run-time strides keep
    /// its vectors aligned is checked when it is recast to them.
    #[doc(alias = "partition_S")]
    partition_source: Source;
    /// What this thread writes of a tile, in the same form.
    #[doc(alias = "partition_D")]
    partition_destination: Destination;
}
