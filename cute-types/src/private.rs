//! What the macros expand to. It changes without notice.

#![allow(missing_docs)]

pub use cute_types_macros::{configure, expand};
pub use typenum::consts::*;
pub use typenum::{NInt, UInt};

pub use crate::engine::algebra::op;
pub use crate::engine::bridge::codes::{After, EmptyStack, Run, Top};
pub use crate::engine::bridge::expression::*;
pub use crate::engine::bridge::from_const::{Appended, WithSign, digit};
pub use crate::engine::bridge::relay::{Key, Relays, check_relay, relayed};
pub use crate::gate::{Chosen, Gated, assert_equal, constant};
pub use crate::operand::Dyn32;
pub use crate::reflection::accept;
pub use crate::template::{Unmarked, laid_out, thread_of};
pub use crate::tensor::selection;
pub use crate::tiling::{self, role};
pub use crate::{Element, element, hardware};

pub mod calls {
    pub use crate::calls::*;
}

pub mod atom {
    pub use crate::tiling::atom::spelled::*;
    pub use crate::tiling::copy::{ByLayouts, ForMma};
}

pub use crate::{Basis, Free, Layout, Swizzle, SwizzledLayout};

// For the tests that hold the two engines equal.
pub use crate::engine::bridge::call::{CallVerdict, Output};
pub use crate::engine::numbers::run_time::Route;
pub use crate::engine::numbers::verdict::Verdict;
pub use crate::reflection::{filled, replay};

/// `?`
pub type Dyn = i64;

/// The swizzle with the parameters in a tuple.
pub type SwizzleOf<Parameters> = <Parameters as SwizzleParameters>::Swizzle;

pub trait SwizzleParameters {
    type Swizzle;
}

impl<B, M, S> SwizzleParameters for (B, M, S) {
    type Swizzle = Swizzle<B, M, S>;
}

/// What `generic_layout!` spells calls as.
pub mod aliases {
    pub use crate::algebra::*;
    pub use crate::engine::bridge::kind::LayoutOf;

    /// No trait takes more than three modes, so a refusal shows when the layout is used.
    pub type FromModes<Modes> =
        crate::engine::bridge::call::LayoutOutput<super::op::FromModes, Modes>;
}
