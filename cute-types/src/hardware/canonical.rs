//! Bounds for the tiles that tensor cores read.

use typenum::{False, True, U128};

use super::{GmmaDescriptor, Major, UmmaDescriptor};
use crate::engine::algebra::canonical::DemandCanonical;
use crate::engine::bridge::call::Nth;
use crate::engine::numbers::boolean::{Bool, Not, Or, Require};
use crate::engine::numbers::nat::Div;
use crate::engine::numbers::reasons::{ElementCannotBeMnMajor, ElementNotReadByInstruction};
use crate::engine::numbers::verdict::Reported;
use crate::engine::terms::term::AsLayout;
use crate::layout::SwizzleIn;
use crate::operand::sealed::Sealed;
use crate::{Element, IsLayout, Valid, accept};

/// [`KMajor`] or [`MnMajor`].
pub trait IsMajor: Sealed + 'static {
    /// The major as a value.
    const VALUE: Major;

    #[doc(hidden)]
    type IsMn: Bool;
}

/// Of an `(MN,K)` tile that is contiguous along K.
#[derive(Debug)]
pub enum KMajor {}

/// Of an `(MN,K)` tile that is contiguous along M or N.
#[derive(Debug)]
pub enum MnMajor {}

impl Sealed for KMajor {}
impl Sealed for MnMajor {}

impl IsMajor for KMajor {
    const VALUE: Major = Major::K;

    type IsMn = False;
}

impl IsMajor for MnMajor {
    const VALUE: Major = Major::MN;

    type IsMn = True;
}

type Canonical<L, E, Mn, ReadsK, ReadsMn> = DemandCanonical<
    AsLayout<Nth<L, 0>>,
    SwizzleIn<L>,
    all![
        Require<ReadsK, ElementNotReadByInstruction>,
        Require<Or<Not<Mn>, ReadsMn>, ElementCannotBeMnMajor>,
    ],
    Div<U128, <E as Element>::Bits>,
    Mn,
    <E as Element>::IsInteger,
>;

macro_rules! tiles {
    ($($(#[$doc:meta])* $trait:ident: $descriptor:ident, $k:ident, $mn:ident;)*) => {$(
        $(#[$doc])*
        pub trait $trait<E: Element, M: IsMajor, Verdict = Valid>: IsLayout {
            /// Its descriptor, for a buffer at address 0.
            const DESCRIPTOR: $descriptor = accept($descriptor::new(&Self::VALUE, E::TYPE, M::VALUE));
        }

        impl<L: IsLayout, E: Element, M: IsMajor>
            $trait<E, M, Reported<Canonical<L, E, M::IsMn, E::$k, E::$mn>>> for L
        {
        }
    )*};
}

tiles! {
    /// The `(MN,K)` tile of one `tcgen05.mma`, as a bound that fails under `cargo check`.
    ///
    /// ```
    /// use cute_types::element::F16;
    /// use cute_types::prelude::*;
    ///
    /// fn descriptor<Tile: UmmaTile<F16, KMajor>>() -> u64 {
    ///     Tile::DESCRIPTOR.bits()
    /// }
    ///
    /// assert_eq!(descriptor::<layout!(Sw<3,3,3> o (128,16):(64,1))>(), 0x4000404000010000);
    /// ```
    UmmaTile: UmmaDescriptor, UmmaK, UmmaMn;
    /// The `(MN,K)` tile of one `wgmma`, as a bound that fails under `cargo check`. See [`UmmaTile`].
    GmmaTile: GmmaDescriptor, GmmaK, GmmaMn;
}
