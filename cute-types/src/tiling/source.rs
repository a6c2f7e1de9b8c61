//! Where an MMA finds an operand, as types.

use cute_types_core::tiling::Place;
use typenum::{False, True, U1, U8, U64};

use super::sized_atoms::{Described, WarpgroupA};
use super::{MmaAtom, Role};
use crate::engine::algebra::op::{Coalesce, Op};
use crate::engine::algebra::{partition, tensor_memory};
use crate::engine::bridge::call::LayoutOutput;
use crate::engine::numbers::boolean::{Bool, Forbid, Not, Or, Require};
use crate::engine::numbers::nat::{Div, Nat};
use crate::engine::numbers::reasons::{
    OperandNeedsDescriptors, OperandNeedsTensorMemory, OperandNeedsValues,
};
use crate::engine::numbers::verdict::Verdict;
use crate::operand::sealed::Sealed;
use crate::{Element, IsLayout};

/// [`Shared`], [`Registers`] or [`TensorMemory`].
pub trait Source: Sealed + 'static {
    #[doc(hidden)]
    const VALUE: Place;

    #[doc(hidden)]
    type IsShared: Bool;
    #[doc(hidden)]
    type IsTensorMemory: Bool;
    /// Refuses a tensor that is `Found` elsewhere.
    #[doc(hidden)]
    type Demand<Found: Source>: Verdict;
    /// The layout of a `wgmma`'s A from here.
    #[doc(hidden)]
    type WarpgroupA<K: Nat>: IsLayout;
    /// From a tile's threads and values to its fragment here.
    #[doc(hidden)]
    type Fragment<Atom: MmaAtom, R: Role>: Op;
}

macro_rules! sources {
    ($($(#[$doc:meta])* $name:ident: $is_shared:ty, $is_tensor_memory:ty, $demand:ty, $a:ty, $fragment:ty;)*) => {$(
        $(#[$doc])*
        #[derive(Debug)]
        pub enum $name {}

        impl Sealed for $name {}

        impl Source for $name {
            const VALUE: Place = Place::$name;

            type IsShared = $is_shared;
            type IsTensorMemory = $is_tensor_memory;
            type Demand<Found: Source> = $demand;
            type WarpgroupA<K: Nat> = $a;
            type Fragment<Atom: MmaAtom, R: Role> = $fragment;
        }
    )*};
}

sources! {
    /// Shared memory, through a descriptor.
    Shared: True, False, Require<Found::IsShared, OperandNeedsDescriptors>,
        Described<U64, K>, tensor_memory::InSharedMemory;
    /// The registers of the threads that issue the instruction.
    Registers: False, False, Forbid<Or<Found::IsShared, Found::IsTensorMemory>, OperandNeedsValues>,
        LayoutOutput<Coalesce, WarpgroupA<Div<K, U8>>, (U1, U1)>, partition::Registers<R::FollowsMemory>;
    /// Blackwell's tensor memory.
    TensorMemory: False, True, Require<Found::IsTensorMemory, OperandNeedsTensorMemory>,
        Described<U64, K>, tensor_memory::InTensorMemory<
            Not<R::FollowsMemory>,
            <Atom::SourceA as Source>::IsTensorMemory,
            <Atom::ElementC as Element>::Bits,
        >;
}
