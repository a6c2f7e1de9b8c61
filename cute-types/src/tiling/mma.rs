//! An MMA atom repeated over warps.

use core::marker::PhantomData;

use cute_types_core::tiling::DynTiledMma;
use cute_types_core::{text, tri};
use typenum::{U0, U1};

use super::role::{self, Role};
use super::source::Source;
use super::{MmaAtom, Partitions, Thread, Tiling};
use crate::engine::algebra::op;
use crate::engine::algebra::partition;
use crate::engine::algebra::parts;
use crate::engine::bridge::call::{CallVerdict, LayoutOutput, Output, check, described};
use crate::engine::numbers::verdict::{Allowed, Both, Holds, Reported};
use crate::operand::{blank, sealed::Sealed};
use crate::reflection::{Reflected, pattern, reflect};
use crate::tensor::{Carved, Storable, Tensor, Viewing, select};
use crate::{Error, Free, IsLayout, Layout, Operand, Valid, accept};

/// CuTe's `TiledMMA`. [`tiled_mma!`](crate::tiled_mma!) writes the type and checks it.
#[derive(Debug)]
pub struct TiledMma<Atom, Warps, Permutation = Free>(PhantomData<(Atom, Warps, Permutation)>);

/// A [`TiledMma`], for generic code.
#[diagnostic::on_unimplemented(
    message = "this is not a tiled MMA",
    note = "`tiled_mma!` writes one"
)]
pub trait IsTiledMma: Tiling {
    /// The instruction.
    type Atom: MmaAtom;
    /// From a position along `(M,N,K)` to a warp.
    type Warps: IsLayout;
    /// The order of M, N and K.
    type Permutation: Operand;
    /// From `(thread in the atom,M,N,K)` to a thread's index.
    type ThreadLayout: IsLayout;
    /// From `(thread,value)` to the column-major index in an operand's part of [`TILE`](Self::TILE).
    type LayoutTv<R: Role>: IsLayout;

    /// The least M, N and K that it partitions.
    const TILE: [i64; 3] = accept(Self::MMA).tile();

    #[doc(hidden)]
    const MMA: Result<DynTiledMma, Error>;
}

/// What the engine needs of an MMA.
pub(crate) type Recipe<M> = (
    <<M as IsTiledMma>::Atom as MmaAtom>::Shape,
    <M as IsTiledMma>::Warps,
    <M as IsTiledMma>::Permutation,
);
pub(crate) type AtomLayout<M, R> = <R as Role>::Layout<<M as IsTiledMma>::Atom>;
pub(crate) type Sharing<R> =
    partition::MmaShares<<R as Role>::Rows, <R as Role>::Columns, <R as Role>::Idle>;
/// `L` as `(threads,values)`.
type Shares<M, R, L> = LayoutOutput<Sharing<R>, L, Recipe<M>, AtomLayout<M, R>>;
type SharesVerdict<M, R, L> = CallVerdict<Sharing<R>, L, Recipe<M>, AtomLayout<M, R>>;
/// The extents of an operand's part of the least tile.
pub(super) type Periods<M, R> =
    Output<partition::Periods<<R as Role>::Rows, <R as Role>::Columns>, Recipe<M>>;

/// A thread's index to its place in the thread layout `T`. Indices in its gaps repeat their neighbours.
type Positions<T> = LayoutOutput<
    op::Composition,
    Layout<(Output<op::Size, T>, U1), (U1, U0)>,
    Output<op::RightInverse, Output<op::MakeLayout, T, Output<op::Complement, T>>>,
>;

/// The layout of one thread's part of `L` as the operand `R`: `(value,rows,columns,…)`.
pub type MmaPartition<M, R, L> = Carved<parts::Values, Shares<M, R, L>, i64, ()>;

impl<Atom, Warps, Permutation> Sealed for TiledMma<Atom, Warps, Permutation> {}

#[diagnostic::do_not_recommend]
impl<Atom: MmaAtom, Warps: IsLayout, Permutation: Operand> Tiling
    for TiledMma<Atom, Warps, Permutation>
{
    const THREADS: u32 = accept(Self::MMA).positions().size() as u32;
}

#[diagnostic::do_not_recommend]
impl<Atom: MmaAtom, Warps: IsLayout, Permutation: Operand> IsTiledMma
    for TiledMma<Atom, Warps, Permutation>
{
    type Atom = Atom;
    type Warps = Warps;
    type Permutation = Permutation;
    type ThreadLayout =
        LayoutOutput<op::TiledProduct, Atom::ThreadIds, Output<partition::AlongMnk, Warps>>;
    type LayoutTv<R: Role> = LayoutOutput<
        partition::ByThreadId,
        Shares<Self, R, Periods<Self, R>>,
        Positions<Self::ThreadLayout>,
    >;

    const MMA: Result<DynTiledMma, Error> = value::<Atom, Warps, Permutation>();
}

const fn value<Atom: MmaAtom, Warps: IsLayout, Permutation: Operand>() -> Result<DynTiledMma, Error>
{
    let permutation = reflect::<Permutation>();
    if !permutation.is_static() {
        let headline = text![&permutation, " is not a permutation"];
        return Err(described(&headline, crate::Cause::RunTimeStructure));
    }
    match permutation.to_tiler() {
        Ok(tiler) => DynTiledMma::new(&tri!(Atom::ATOM), &pattern::<Warps>(), &tiler),
        Err(cause) => Err(described(
            &text![&permutation, " is not a permutation"],
            cause,
        )),
    }
}

impl<Atom: MmaAtom, Warps: IsLayout, Permutation: Operand, R: Role, L: IsLayout>
    Partitions<R, L, Reported<SharesVerdict<Self, R, L>>> for TiledMma<Atom, Warps, Permutation>
{
}

/// A tiled MMA whose threads can hold the tile `L` of an operand `R` in registers or in tensor
/// memory. A shape stands for its column-major layout.
pub trait HasFragment<R, L, Verdict = Valid>: IsTiledMma {
    /// The layout of one thread's registers.
    type Output: Storable;
}

type AtomOf<M> = <M as IsTiledMma>::Atom;
type Holding<M, R> = <<R as Role>::Home<AtomOf<M>> as Source>::Fragment<AtomOf<M>, R>;
type Registers<M, R, L> = LayoutOutput<Holding<M, R>, Shares<M, R, L>>;
type RegistersVerdict<M, R, L> =
    Both<SharesVerdict<M, R, L>, CallVerdict<Holding<M, R>, Shares<M, R, L>>>;

impl<M: IsTiledMma, R: Role, L: Operand> HasFragment<R, L, Reported<RegistersVerdict<M, R, L>>>
    for M
where
    Registers<M, R, L>: Storable,
{
    type Output = Registers<M, R, L>;
}

/// The layout of one thread's registers for the tile `L` of an operand `R`. It has the shape of the
/// thread's part of `L`. It is the layout of CuTe's `partition_fragment_A` and its siblings.
///
/// An operand in tensor memory, as the accumulator of a `tcgen05.mma` is, has its layout there. One in
/// shared memory has no fragment.
pub type FragmentLayout<M, R, L> = <M as HasFragment<R, L>>::Output;

/// Stops compilation unless each thread has distinct elements of the tile: a valid atom gives it those,
/// and the rest is whole blocks of a permutation. Unsafe code relies on it.
pub(crate) const fn require<M: IsTiledMma, R: Role, L: IsLayout>() {
    accept(accept(M::MMA).check_operand(R::VALUE, &Reflected::<L>::PATTERN));
    check::<Sharing<R>, L, Recipe<M>, AtomLayout<M, R>>();
}

/// A thread's index in the thread layout.
#[inline(always)]
pub(crate) fn position<M: IsTiledMma>(thread: Thread<M>) -> i64 {
    blank::<Positions<M::ThreadLayout>>().at(thread.index())
}

macro_rules! partitions {
    ($($(#[$doc:meta])* $name:ident: $role:ident;)*) => {
        /// The methods of a [`Thread`] of a tiled MMA, for generic code. They need no bound, so a tile
        /// that does not fit is refused when the code is built.
        pub trait MmaThread<M: IsTiledMma>: Sealed {$(
            $(#[$doc])*
            fn $name<Storage: Viewing, L: IsLayout>(self, tile: Tensor<Storage, L>) -> Tensor<Storage, MmaPartition<M, role::$role, L>>;
        )*}

        impl<M: IsTiledMma> MmaThread<M> for Thread<M> {$(
            #[inline(always)]
            fn $name<Storage: Viewing, L: IsLayout>(self, tile: Tensor<Storage, L>) -> Tensor<Storage, MmaPartition<M, role::$role, L>> {
                let thread = self;
                select!($name, tile, thread: Self)
            }
        )*}

        impl<Atom: MmaAtom, Warps: IsLayout, Permutation: Operand> Thread<TiledMma<Atom, Warps, Permutation>> {$(
            $(#[$doc])*
            #[inline(always)]
            #[allow(clippy::type_complexity)]
            pub fn $name<Storage: Viewing, L: IsLayout, Verdict: Holds>(
                self,
                tile: Tensor<Storage, L>,
            ) -> Allowed<Verdict, Tensor<Storage, MmaPartition<TiledMma<Atom, Warps, Permutation>, role::$role, L>>>
            where
                TiledMma<Atom, Warps, Permutation>: Partitions<role::$role, L, Verdict>,
            {
                let thread = self;
                select!($name, tile, thread: Self)
            }
        )*}
    };
}

partitions! {
    /// This thread's `(value,M,K,…)` of an `(M,K,…)` tile of A.
    #[doc(alias = "partition_A")]
    partition_a: A;
    /// This thread's `(value,N,K,…)` of an `(N,K,…)` tile of B.
    #[doc(alias = "partition_B")]
    partition_b: B;
    /// This thread's `(value,M,N,…)` of an `(M,N,…)` tile of C.
    #[doc(alias = "partition_C")]
    partition_c: C;
    /// This thread's `(value,M,K,…)` of the scale factors of A.
    partition_sfa: Sfa;
    /// This thread's `(value,N,K,…)` of the scale factors of B.
    partition_sfb: Sfb;
}
