//! The swizzles that the hardware has, and the canonical atom of each.

use super::words::words;
use super::{ElementType, Major};
use crate::{DynLayout, DynSwizzle, ErrorKind, IntTuple};

words! {
    /// A swizzle that tensor cores and TMA apply to shared-memory addresses.
    #[non_exhaustive]
    pub enum SwizzleMode("a swizzle mode", ErrorKind::Swizzle) {
        /// No swizzle: core matrices of 8 rows of 16 bytes.
        None = "none" | "INTER",
        /// `Sw<1,4,3>` on bytes.
        B32 = "32B" | "SW32",
        /// `Sw<2,4,3>` on bytes.
        B64 = "64B" | "SW64",
        /// `Sw<3,4,3>` on bytes.
        B128 = "128B" | "SW128",
        /// `Sw<2,5,2>` on bytes: 128-byte rows whose 32-byte chunks move. SM100 only.
        B128Base32 = "128B_BASE32B" | "SW128_32B",
    }
}

impl SwizzleMode {
    /// The width of one row of the pattern.
    pub const fn row_bytes(self) -> i64 {
        match self {
            Self::None => 16,
            Self::B32 => 32,
            Self::B64 => 64,
            Self::B128 | Self::B128Base32 => 128,
        }
    }

    /// The rows after which the pattern repeats.
    pub(super) const fn rows(self) -> i64 {
        match self {
            Self::B128Base32 => 4,
            _ => 8,
        }
    }

    /// What a buffer's address must be a multiple of for a descriptor: the period of the pattern,
    /// or 16 bytes without a swizzle.
    pub const fn period_bytes(self) -> i64 {
        match self {
            Self::None => 16,
            _ => self.rows() * self.row_bytes(),
        }
    }

    /// The swizzle on offsets of `element`, or `None` for [`SwizzleMode::None`].
    pub const fn swizzle(self, element: ElementType) -> Option<DynSwizzle> {
        let (bits, byte_base, shift) = match self {
            Self::None => return None,
            Self::B32 => (1, 4, 3),
            Self::B64 => (2, 4, 3),
            Self::B128 => (3, 4, 3),
            Self::B128Base32 => (2, 5, 2),
        };
        let base = byte_base + 3 - element.storage_bits().trailing_zeros() as i64;
        match DynSwizzle::new(bits, base, shift) {
            Ok(swizzle) => Some(swizzle),
            Err(_) => panic!("no element is wider than a chunk"),
        }
    }

    /// The `(MN,K)` layout of one period, which `tile_to_shape` repeats into a canonical tile.
    pub const fn atom(self, element: ElementType, major: Major) -> DynLayout {
        let row = self.row_bytes() * 8 / element.storage_bits();
        let (shape, stride) = match major {
            Major::K => ([self.rows(), row], [row, 1]),
            Major::MN => ([row, self.rows()], [1, row]),
        };
        match (IntTuple::flat(&shape), IntTuple::flat(&stride)) {
            (Ok(shape), Ok(stride)) => DynLayout::from_parts(shape, stride)
                .with_swizzle_unchecked(self.swizzle(element), 0),
            _ => panic!("two leaves are within the limits"),
        }
    }
}

/// The atom that CuTe calls `name`, such as `Layout_K_SW128_Atom` or `GMMA::Layout_MN_INTER_Atom`.
#[doc(hidden)]
pub fn named_layout(name: &str, element: ElementType) -> Option<DynLayout> {
    let name = name.rsplit(':').next()?.trim();
    let (major, mode) = name
        .strip_prefix("Layout_")?
        .strip_suffix("_Atom")?
        .split_once('_')?;
    let (major, mode): (Major, SwizzleMode) = (major.parse().ok()?, mode.parse().ok()?);
    match (major, mode) {
        (Major::K, SwizzleMode::B128Base32) => None,
        _ => Some(mode.atom(element, major)),
    }
}
