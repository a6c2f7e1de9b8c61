//! NVIDIA CuTe's layout algebra as Rust types, with hardware descriptors as consts.
//!
//! ```
//! use cute_types::prelude::*;
//!
//! type Atom = layout!(Sw<3,3,3> o (8,64):(64,1));
//! type Smem = layout!(tile_to_shape(Atom, (128,64)));
//! type Step = layout!(composition(Smem, [128,16]));
//!
//! const DESCRIPTOR: u64 = umma_desc!(Step, f16, K).bits();
//! assert_eq!(DESCRIPTOR, 0x4000404000010000);
//! assert_eq!(Smem::default().at((1, 0)), 72);
//! ```
//!
//! | For | See |
//! |---|---|
//! | a first kernel's tiles, and each topic in depth | the [tutorial](manual::tutorial), and the rest of the [`manual`] |
//! | one kernel in many configurations | [`macro@template`] |
//! | writing layouts, and indexing them | [`layout!`], [`IsLayout`] |
//! | the operations, as methods and as bounds | [`Algebra`], [`algebra`] |
//! | layouts whose structure is chosen at run time | [`DynLayout`] |
//! | descriptors, TMA, buffers and bank conflicts | [`hardware`] |
//! | views, fragments and tiles | [`tensor`] |
//! | atoms, tiled MMAs and tiled copies | [`tiling`] |
//! | `copy` and `gemm` with atoms | [`Executor`] |
//!
//! The crate is `no_std` and never allocates. Its features are off by default:
//!
//! | Feature | Adds |
//! |---|---|
//! | `host` | running kernels on the CPU; it needs `std` |
//! | `serde` | storing run-time layouts, as strings in the notation |
//! | `half`, `float8` | the floats of those crates as elements |
//! | `bytemuck` | `Pod` for the formats in [`element`], and `NoUninit` for [`Argument`] |
//! | `cudarc` | `DeviceRepr` for those formats and for [`Argument`]; it needs `std` |

#![no_std]
#![deny(unsafe_code)]

#[cfg(feature = "host")]
extern crate std;

#[macro_use]
#[allow(missing_docs, reason = "macros reach it, but it is not public")]
mod engine;

#[doc(hidden)]
#[path = "private.rs"]
pub mod __private;
pub mod algebra;
mod argument;
mod basis;
#[allow(missing_docs, reason = "macros reach it, but it is not public")]
mod calls;
mod coordinate;
pub mod element;
pub mod executor;
#[cfg(any(feature = "bytemuck", feature = "cudarc"))]
mod foreign;
mod gate;
pub mod hardware;
#[cfg(feature = "host")]
pub mod host;
mod layout;
mod macros;
mod operand;
mod reflection;
mod template;
pub mod tensor;
pub mod tiling;

pub use algebra::Algebra;
pub use argument::{Argument, Passable};
pub use basis::Basis;
pub use coordinate::Coordinate;
pub use cute_types_core::{Axis, Cause, DynLayout, DynSwizzle, Error, ErrorKind, IntTuple, Tiler};
/// Makes a kernel's module a template: `#[template(name(ITEM = value, …), …)]`.
///
/// ```
/// #[cute_types::template(small(M = 64, In = element::F16), deep(K = 128))]
/// pub mod gemm {
///     use cute_types::prelude::*;
///
///     pub const M: u32 = 128;
///     pub const K: u32 = 64;
///     pub type In = element::Bf16;
///
///     pub type Smem = layout!(tile_to_shape(Layout_K_SW128_Atom(In), ({M},{K})));
///     pub const DESCRIPTOR: u64 = umma_desc!(composition(Smem, [{M},16]), In, K).bits();
/// }
///
/// use cute_types::IsLayout;
/// assert_eq!([gemm::Smem::SIZE, gemm::small::Smem::SIZE, gemm::deep::Smem::SIZE], [8192, 4096, 16384]);
/// ```
///
/// The module means what it does without the attribute. Each configuration is a child module, in which
/// the consts and aliases that it sets have other values, and exported symbols end in `_` and its name.
///
/// The attribute evaluates the consts, aliases and checks of every copy, used or not, and hands each
/// of the library's macros its result. What it cannot follow, such as a name from outside, is left to
/// the compiler. [`part!`] does the same for the parts of a tensor, and [`configure!`] adds a
/// configuration from elsewhere.
///
pub use cute_types_macros::template;
pub use element::{Element, Scalar};
pub use engine::numbers::nat::Nat;
pub use engine::numbers::verdict::Valid;
pub use executor::Executor;
pub use layout::{IsLayout, Layout, Swizzle, SwizzledLayout};
pub use operand::{Checked, Free, IntoResult, Operand, Static};
pub use reflection::accept;
pub use typenum;

/// Drops a mode in a projection. As in C++, it is another name of `_`.
pub type X = Free;
/// The value of [`type@X`].
pub const X: X = Free;

/// The manual, a page for each topic. Begin with the [tutorial](manual::tutorial).
#[cfg(all(doc, not(doctest)))]
pub mod manual {
    cute_types_macros::manual!();
}

/// The types that a refused bound prints. They appear only in compile errors, and may change.
pub mod refusal {
    pub use crate::engine::numbers::decimal::{Digits, Int, Lit, Minus, RunTime, Thousands};
    pub use crate::engine::numbers::reasons::*;
    pub use crate::engine::numbers::sentence::Allowed;
}

/// What a kernel needs: `use cute_types::prelude::*;`
pub mod prelude {
    pub use crate::algebra::*;
    pub use crate::executor::{Executor, IssuesCopy, IssuesMma};
    pub use crate::hardware::{GmmaTile, IsMajor, KMajor, MnMajor, UmmaTile};
    pub use crate::tensor::{
        Fragment, Identity, RawView, SharedView, Storable, Tensor, ThreadsOver, Tiles, View,
        ViewMut,
    };
    pub use crate::tiling::{
        CopyAtom, CopyThread, FragmentLayout, HasFragment, IsTiledCopy, IsTiledMma, MmaAtom,
        MmaThread, Partitions, Tiling, role,
    };
    pub use crate::{
        Basis, Checked, Coordinate, DynLayout, Free, IntoResult, IsLayout, Layout, Operand, Static,
        Swizzle, SwizzledLayout,
    };
    pub use crate::{
        Element, assert_layout_eq, constant, element, generic_layout, layout, part, shape,
    };
    pub use crate::{
        assert_coalesced, assert_conflict_free, bank_conflicts, buffer, gmma_desc, gmma_descs,
        sectors, tma_tile, umma_desc, umma_descs, umma_instr_desc, umma_instr_desc_block_scaled,
    };
    pub use crate::{
        assert_copies, assert_partitions, assert_shared_fragment, assert_tile_fits, atom,
        copy_atom, mma_atom, mma_copy, tiled_copy, tiled_mma, warps,
    };
}
