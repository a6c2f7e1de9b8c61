//! All `unsafe` of the tensors, and every check that it relies on.
//!
//! # The invariant
//!
//! For a [`Tensor`] whose storage is safe memory, which is any that is `BOUNDED` or `Owned`:
//!
//! 1. At each offset of its layout lies an aligned, valid element that the storage may use.
//! 2. If the storage is `EXCLUSIVE`, no two coordinates have the same offset.
//!
//! Only this module can put a storage and a layout together. [`views`] shows the invariant for a new
//! tensor, [`parts`], [`shares`] and [`relayout`] keep it, and [`elements`] uses it. They trust that each operation
//! of the two engines meets its post-condition. They trust no bound of a public method, and each trait
//! whose items they read is sealed.

#![allow(unsafe_code)]

mod bounds;
mod elements;
mod masked;
mod packed;
mod parts;
mod proofs;
mod relayout;
mod shared;
mod shares;
mod storage;
mod views;

pub(crate) use bounds::Fit;
pub use elements::{Iter, IterMut};
pub use masked::{Masked, MaskedLayout};
pub use packed::{Narrow, Packed};
pub use parts::{Carved, Selection};
pub use relayout::Admits;
pub use shared::Shared;
pub(crate) use storage::sealed::Sealed;
pub use storage::{
    Addressable, Borrowed, BorrowedMut, Computed, Owned, Pointer, Readable, Settable, Viewing,
    Writable,
};
pub(crate) use views::Bytes;

use crate::IsLayout;

/// The ways to take a part, named as their methods are.
pub mod selection {
    pub use super::parts::selection::*;
    pub use super::shares::selection::*;
}

/// The elements of `Storage` at the offsets of `L`.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Tensor<Storage, L> {
    storage: Storage,
    layout: L,
}

impl<Storage, L: IsLayout> Tensor<Storage, L> {
    /// The layout.
    #[inline(always)]
    pub fn layout(&self) -> L {
        self.layout
    }

    #[inline(always)]
    pub(crate) fn storage(&self) -> &Storage {
        &self.storage
    }
}

impl<Storage: Viewing, L: IsLayout> Tensor<Storage, L> {
    /// Any layout over a storage of which the invariant asks nothing.
    #[inline(always)]
    pub(crate) fn unbounded(storage: Storage, layout: L) -> Self {
        const { assert!(!Storage::BOUNDED) };
        Self { storage, layout }
    }
}
