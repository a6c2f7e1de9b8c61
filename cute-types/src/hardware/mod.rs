//! What NVIDIA's hardware asks of a layout: descriptors, tensor maps, buffers, banks and sectors.
//!
//! Each rule is a `const fn` on a [`DynLayout`](crate::DynLayout), and has a macro that calls it on a
//! type during compilation:
//!
//! ```
//! use cute_types::hardware::{TmaTile, UmmaDescriptors};
//! use cute_types::prelude::*;
//!
//! type Smem = layout!(tile_to_shape(Layout_K_SW128_Atom(f16), (128,64,4)));
//! const DESCRIPTORS: UmmaDescriptors = umma_descs!(Smem, f16, K, 128);
//! const TMA: TmaTile = tma_tile!(Smem, f16, staged);
//!
//! assert_eq!(DESCRIPTORS.at(0, 1, 0).bits(), 0x4000404000010002);
//! assert_eq!((TMA.box_dim(), TMA.transaction_bytes()), (&[64, 128][..], 16384));
//! ```
//!
//! In those macros an element is a format's name, such as `f16`, or a type that implements
//! [`Element`](crate::Element). A major is `K`, `MN`, or a type that implements [`IsMajor`].

mod buffer;
mod canonical;
mod macros;

pub use buffer::{Buffer, GenericBuffer};
pub use canonical::{GmmaTile, IsMajor, KMajor, MnMajor, UmmaTile};
pub use cute_types_core::hardware::{
    BankConflicts, BufferSize, Descriptor, DescriptorTensor, Descriptors, ElementType, Gmma,
    GmmaDescriptor, GmmaDescriptors, InstructionDescriptor, InstructionKind, Major, Sectors,
    SwizzleMode, TensorCore, TensorMapParameters, TmaCopy, TmaTile, TmemAddress, TmemPlan, Umma,
    UmmaDescriptor, UmmaDescriptors, check_coalesced, check_conflict_free, find_swizzle,
    multicast_mask,
};
