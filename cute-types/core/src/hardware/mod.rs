//! What NVIDIA's hardware asks of a layout: descriptors, tensor maps, banks and sectors.
//!
//! Every rule is a `const fn` on a [`DynLayout`](crate::DynLayout) whose offsets count elements.
//!
//! ```
//! use cute_types_core::hardware::{ElementType, Major, SwizzleMode, UmmaDescriptors};
//! use cute_types_core::IntTuple;
//!
//! let atom = SwizzleMode::B128.atom(ElementType::F16, Major::K);
//! let tile = atom.tile_to_shape(&IntTuple::flat(&[128, 128])?)?;
//! let descriptors = UmmaDescriptors::new(&tile, ElementType::F16, Major::K, 128)?;
//! assert_eq!(descriptors.at(0, 0, 0).bits(), 0x4000404000010000);
//! assert_eq!(descriptors.steps().to_string(), "(1,(4,2),1):(0,(2,1024),0)");
//! # Ok::<(), cute_types_core::Error>(())
//! ```

mod access;
mod agreement;
mod banks;
mod buffer;
mod canonical;
mod descriptor;
mod descriptor_tensor;
mod element;
mod field;
mod instruction;
mod keywords;
mod kind;
mod mode;
mod modifier;
mod multicast;
mod nearest;
pub(crate) mod product;
mod sectors;
mod selector;
mod staged;
mod steps;
mod suggest;
mod swizzle_search;
pub(crate) mod tensor_map;
pub(crate) mod tensor_memory;
mod tma;
mod tma_copy;
mod tma_dimensions;
mod tmem_plan;
mod wording;

pub use banks::BankConflicts;
pub use buffer::BufferSize;
pub use descriptor::{Descriptor, Gmma, GmmaDescriptor, TensorCore, Umma, UmmaDescriptor};
pub use descriptor_tensor::DescriptorTensor;
pub use element::{ElementType, Major};
pub use instruction::InstructionDescriptor;
pub use kind::InstructionKind;
pub use mode::SwizzleMode;
pub use multicast::multicast_mask;
pub use sectors::{Sectors, check_coalesced};
pub use staged::{Descriptors, GmmaDescriptors, UmmaDescriptors};
pub use swizzle_search::{check_conflict_free, find_swizzle};
pub use tensor_map::TensorMapParameters;
pub use tensor_memory::TmemAddress;
pub use tma::TmaTile;
pub use tma_copy::TmaCopy;
pub use tmem_plan::TmemPlan;
#[doc(hidden)]
pub use {
    canonical::Generation,
    field::Field,
    modifier::Modifier,
    product::UmmaProduct,
    suggest::{Suggestion, suggest},
    tensor_memory::{Footprint, tmem_alloc_columns},
};
