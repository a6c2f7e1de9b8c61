//! Slices, tiles, divides and the rest of the algebra.
//!
//! A part keeps the invariant with no new look at the storage if each of its coordinates is a distinct
//! coordinate of the whole. Each way to take one names the operation that gives it, and the proof that
//! this is so.

use core::any::TypeId;
use core::marker::PhantomData;

use cute_types_core::text;
use typenum::False;

use super::proofs::{Composed, EachModeOnce, Evident, Proof, Unless};
use super::{Tensor, Viewing};
use crate::engine::algebra::op::{self, Op};
use crate::engine::algebra::parts::{
    self, LocalPartition, LocalTile, PartitionInside, Projected, Swapped, TileInside, TilesInside,
    Unmoved,
};
use crate::engine::bridge::call::{Called, check, evaluate};
use crate::engine::numbers::boolean::Bool;
use crate::engine::terms::result::TermOf;
use crate::engine::terms::term::{FirstTerm, WrittenLayout};
use crate::layout::IsNarrow;
use crate::operand::sealed::Sealed;
use crate::reflection::Reflected;
use crate::tensor::offset::Start;
use crate::{Cause, Error, ErrorKind, IsLayout, Operand, accept};

/// The layout of the part that the operation `O` gives.
pub type Carved<O, L, B, C> =
    <L as Operand>::Marking<WrittenLayout<FirstTerm<TermOf<Called<O, L, B, C>>>>>;

/// A way to take a part of a `Tensor<Storage, L>`.
pub trait Selection<Storage: Viewing, L: IsLayout, Operands> {
    /// The layout that the type engine gives the part.
    type Part: IsLayout;

    /// A layout with the mark that the part has.
    type Marking<Plain: IsLayout>: IsLayout;

    /// `T`, or a `Result` if run time may refuse.
    type Outcome<T: Sealed>;

    /// Stops compilation if the static leaves rule the part out. A public method names it too, so that
    /// the error names the method's caller.
    const REQUIRED: ();

    /// `Part` is [`Self::Part`], under whichever name the caller has for it.
    fn select<Part: IsLayout>(
        whole: Tensor<Storage, L>,
        operands: Operands,
    ) -> Self::Outcome<Tensor<Storage, Part>>;
}

/// Makes sure that `Part` is the layout that `O` gives. The comparison folds away, and no bound or macro
/// of this crate lets it fail.
#[inline(always)]
pub(super) fn written<O: Op, A: Operand, B: Operand, C: Operand, Part: IsLayout>() {
    assert!(
        TypeId::of::<Part>() == TypeId::of::<Carved<O, A, B, C>>(),
        "the type of this part is not the one that the operation gives"
    );
}

const fn require_same<Named: IsLayout, Computed: IsLayout>() {
    let (named, computed) = (
        &Reflected::<Named>::PATTERN,
        &Reflected::<Computed>::PATTERN,
    );
    if !named.equals(computed) || size_of::<Named>() != size_of::<Computed>() {
        accept::<()>(Err(Error::new(
            ErrorKind::Mismatch,
            &text!["this part has the layout ", computed],
            &text!["it was named as ", named],
        )
        .with_help(&text![
            "each alias after an `as` must be the layout or the tiling of that operand"
        ])));
    }
}

impl<Storage: Viewing, L: IsLayout> Tensor<Storage, L> {
    /// The part that the method `How` gives, where the caller already knows its layout. No bound here
    /// runs the type engine, so it costs `cargo check` nothing.
    #[doc(hidden)]
    #[inline(always)]
    pub fn part_as<How: Selection<Storage, L, Operands>, Part: IsLayout, Operands>(
        self,
        operands: Operands,
    ) -> How::Outcome<Tensor<Storage, How::Marking<Part>>> {
        const {
            let () = How::REQUIRED;
            require_same::<Part, How::Part>();
        };
        How::select(self, operands)
    }

    /// The same storage from the start that `O` gives, under the layout that it gives.
    ///
    /// # Safety
    /// The result is dropped unless the status is `Ok`. If the storage is `BOUNDED`, each coordinate of
    /// the result is a distinct coordinate of this tensor.
    #[inline(always)]
    pub(super) unsafe fn carve<O: Op, A: Operand, B: Operand, C: Operand, Part: IsLayout>(
        self,
        operands: (A, B, C),
    ) -> (Tensor<Storage, Part>, Result<(), Cause>) {
        written::<O, A, B, C, Part>();
        let ((layout, mut index), mut status) = evaluate::<O, A, B, C, (Part, i64)>(operands);
        if IsNarrow::<L>::VALUE {
            // A part of a bounded view begins at one of its offsets, which all fit. If the optimiser
            // saw a range check here, it would drop the cast below, and compute the start in 64 bits.
            if !Storage::BOUNDED && index.leading_zeros() + index.leading_ones() <= 32 {
                status = status.and(Err(Cause::Overflow32));
            }
            index = index as i32 as i64;
        }
        let storage = self.storage.advanced(Start {
            index,
            operands,
            operation: PhantomData::<(L, O)>,
        });
        (Tensor { storage, layout }, status)
    }

    /// The part that `O` gives. For a safe view it is the one that `Bounded` gives, if `P` allows it.
    ///
    /// # Safety
    /// The result is dropped unless the status is `Ok`, and `P::REQUIRED` has been evaluated.
    #[inline(always)]
    unsafe fn proved<
        O: Op,
        Bounded: Op,
        P: Proof<Storage, L, B, C>,
        B: Operand,
        C: Operand,
        Part: IsLayout,
    >(
        self,
        b: B,
        c: C,
    ) -> (Tensor<Storage, Part>, Result<(), Cause>) {
        let operands = (self.layout, b, c);
        if const { Storage::BOUNDED } {
            // SAFETY: the proof refuses unless the coordinates are distinct ones of the whole.
            let (part, status) = unsafe { self.carve::<Bounded, _, _, _, Part>(operands) };
            let status = status.and(P::check(operands, part.layout));
            (part, status)
        } else {
            // SAFETY: the invariant asks nothing of this storage.
            unsafe { self.carve::<O, _, _, _, Part>(operands) }
        }
    }
}

/// Declares selections. A row has the method's operands, the `B` and `C` that the engine gets, `Result` if
/// the method always returns one, the operation, and the proof. A safe view may have an operation of its own.
macro_rules! selections {
    ($(
        $name:ident($($value:ident: $operand:ident),*) [$b:tt: $B:ty, $c:tt: $C:ty] $(-> $fallible:ident)?
            = $part:ty $(| $bounded:ty)?, $proof:ty;
    )*) => {
        pub mod selection {$(
            #[allow(missing_docs, non_camel_case_types)]
            pub struct $name;
        )*}

        $(selections! {
            @impl $name [$($value: $operand),*] [$b: $B, $c: $C]
            selections!(@static [$($fallible)?] $($operand),*), $part, selections!(@first $($bounded,)? $part,), $proof
        })*
    };
    (@first $first:ty, $($unused:ty,)?) => { $first };
    (@static [] $($operand:ident),*) => { <(L, $($operand),*) as Operand>::Static };
    (@static [Result] $($operand:ident),*) => { False };
    (
        @impl $name:ident [$($value:ident: $operand:ident),*] [$b:tt: $B:ty, $c:tt: $C:ty]
        $static:ty, $part:ty, $bounded:ty, $proof:ty
    ) => {
        impl<Storage: Viewing, L: IsLayout, $($operand: Operand),*> Selection<Storage, L, ($($operand,)*)> for selection::$name {
            type Part = Carved<$part, L, $B, $C>;
            type Marking<Plain: IsLayout> = L::Marking<Plain>;
            type Outcome<T: Sealed> = <$static as Bool>::Checked<T>;

            const REQUIRED: () = match Storage::BOUNDED {
                true => {
                    check::<$bounded, L, $B, $C>();
                    <$proof as Proof<Storage, L, $B, $C>>::REQUIRED
                }
                false => check::<$part, L, $B, $C>(),
            };

            #[inline(always)]
            fn select<Part: IsLayout>(whole: Tensor<Storage, L>, ($($value,)*): ($($operand,)*)) -> Self::Outcome<Tensor<Storage, Part>> {
                let () = <Self as Selection<Storage, L, ($($operand,)*)>>::REQUIRED;
                // SAFETY: `checked` drops a refused part, and static operands have passed `REQUIRED`.
                let (part, status) = unsafe { whole.proved::<$part, $bounded, $proof, _, _, Part>($b, $c) };
                <$static>::checked(part, status)
            }
        }
    };
}

selections! {
    slice(at: At) [at: At, (): ()] = Swapped<op::SliceAndOffset>, Evident;
    domain_offset(at: At) [at: At, (): ()] = Swapped<op::DomainOffset> | parts::Remaining, Evident;
    local_tile(tiler: Tiler, at: At) [tiler: Tiler, at: At] -> Result = LocalTile, Unless<TileInside>;
    local_tile_by(tiler: Tiler, at: At, by: By) [tiler: Tiler, (at, by): (At, By)] -> Result
        = Projected<LocalTile>, Unless<Projected<TileInside>>;
    local_partition(threads: Threads, index: Index) [threads: Threads, index: Index] -> Result
        = LocalPartition, Unless<PartitionInside>;
    local_partition_by(threads: Threads, index: Index, by: By) [threads: Threads, (index, by): (Index, By)] -> Result
        = LocalPartition, Unless<PartitionInside>;
    logical_divide(tiler: Tiler) [tiler: Tiler, (): ()] = Unmoved<op::LogicalDivide>, Unless<TilesInside>;
    zipped_divide(tiler: Tiler) [tiler: Tiler, (): ()] = Unmoved<op::ZippedDivide>, Unless<TilesInside>;
    tiled_divide(tiler: Tiler) [tiler: Tiler, (): ()] = Unmoved<op::TiledDivide>, Unless<TilesInside>;
    flat_divide(tiler: Tiler) [tiler: Tiler, (): ()] = Unmoved<op::FlatDivide>, Unless<TilesInside>;
    composition(tiler: Tiler) [tiler: Tiler, (): ()] = Unmoved<op::Composition>, Composed;
    coalesce() [(): (), (): ()] = Unmoved<op::Coalesce>, Evident;
    coalesce_by(profile: Profile) [profile: Profile, (): ()] = Unmoved<op::Coalesce>, Evident;
    filter() [(): (), (): ()] = Unmoved<op::Filter>, Evident;
    filter_zeros() [(): (), (): ()] = Unmoved<op::FilterZeros>, Evident;
    flatten() [(): (), (): ()] = Unmoved<op::Flatten>, Evident;
    group(start: Start, end: End) [start: Start, end: End] = Unmoved<op::Group>, Evident;
    mode(index: Index) [index: Index, (): ()] = Unmoved<op::Get>, Evident;
    select(indices: Indices) [indices: Indices, (): ()] = Unmoved<op::Select>, EachModeOnce;
    take(start: Start, end: End) [start: Start, end: End] = Unmoved<op::Take>, Evident;
}
