//! The swizzles that the hardware has, and the canonical atom of each.

use super::keywords::keywords;
use super::wording::{distance, refuse};
use super::{ElementType, Major};
use crate::text::Text;
use crate::{DynLayout, DynSwizzle, Error, ErrorKind, IntTuple};

keywords! {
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
        let row = element.count_in(self.row_bytes());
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

    /// The mode that swizzles offsets of `element` as `layout` does.
    pub(super) const fn find(layout: &DynLayout, element: ElementType) -> Option<Self> {
        let swizzle = match layout.swizzle() {
            Some(swizzle) if swizzle.bits() > 0 => swizzle,
            _ => return Some(Self::None),
        };
        each!(i in 0, Self::ALL.len() => {
            if matches!(Self::ALL[i].swizzle(element), Some(known) if known.bits() == swizzle.bits()
                && known.base() == swizzle.base()
                && known.shift() == swizzle.shift())
            {
                return Some(Self::ALL[i]);
            }
        });
        None
    }

    /// As `find`, saying why there is none.
    pub(super) const fn of(layout: &DynLayout, element: ElementType) -> Result<Self, Error> {
        let swizzle = match (Self::find(layout, element), layout.swizzle()) {
            (Some(mode), _) => return Ok(mode),
            (None, Some(swizzle)) => swizzle,
            (None, None) => return Ok(Self::None),
        };
        let (bits, shift) = (swizzle.bits(), swizzle.shift());
        let byte_base = swizzle.base() + element.storage_bits().trailing_zeros() as i64 - 3;
        let on_bytes = text!["Sw<", bits, ",", byte_base, ",", shift, ">"];
        if let Some(meant) = Self::find(layout, ElementType::U8) {
            refuse!(
                Swizzle,
                &swizzle,
                " is a byte swizzle, but here it acts on ",
                element,
                " element offsets, which makes it ",
                &on_bytes,
                " on bytes; ",
                &meant.spellings(element)
            );
        }
        let reason = if byte_base < 0 {
            text!["it moves less than a byte, and the hardware moves 16-byte chunks"]
        } else if byte_base != 4 {
            text![
                "it moves chunks of ",
                &distance(1 << swizzle.base(), element),
                ", and the hardware moves 16-byte chunks"
            ]
        } else if bits > 3 {
            text!["there is no ", 16_i64 << bits, "B mode"]
        } else {
            text!["its shift is ", shift, " and must be 3"]
        };
        let nearest = match bits {
            1 => Self::B32,
            2 => Self::B64,
            _ => Self::B128,
        };
        let mut subject = text![&swizzle, " on ", element, " offsets is "];
        if byte_base != swizzle.base() {
            put!(&mut subject, &on_bytes, " on bytes, which is ");
        }
        refuse!(
            Swizzle,
            &subject,
            "not supported: ",
            &reason,
            "; ",
            &nearest.spellings(element)
        )
    }

    /// `layout` as it would be if its swizzle were meant on bytes, where that is another layout and
    /// the swizzle is the hardware's.
    #[doc(hidden)]
    pub const fn read_on_bytes(layout: &DynLayout, element: ElementType) -> Option<DynLayout> {
        match Self::find(layout, ElementType::U8) {
            Some(Self::None) | None => None,
            Some(_) if element.storage_bits() == 8 => None,
            Some(mode) => {
                Some(layout.with_swizzle_unchecked(mode.swizzle(element), layout.offset()))
            }
        }
    }

    const fn spellings(self, element: ElementType) -> Text {
        match (self.swizzle(ElementType::U8), self.swizzle(element)) {
            (Some(bytes), _) if element.storage_bits() == 8 => text![self, " is ", &bytes],
            (Some(bytes), Some(elements)) => {
                text![
                    self,
                    " is ",
                    &bytes,
                    " on bytes and ",
                    &elements,
                    " on ",
                    element,
                    " offsets"
                ]
            }
            _ => Text::new(),
        }
    }

    /// `the 128B swizzle`, as the subject of a sentence.
    pub(super) const fn phrase(self) -> Text {
        match self {
            Self::None => text!["the unswizzled mode"],
            _ => text!["the ", self, " swizzle"],
        }
    }

    /// Refuses a shared-memory `address` that is no multiple of `alignment`.
    pub(super) const fn check_base(self, address: u32, alignment: i64) -> Result<(), Error> {
        let (address, excess) = (address as i64, address as i64 % alignment);
        if excess == 0 {
            return Ok(());
        }
        let rule = match self {
            Self::None => text![alignment, " bytes"],
            _ => text!["the ", alignment, "-byte period of ", &self.phrase()],
        };
        Err(Error::new(
            ErrorKind::Range,
            &text!["a tile cannot begin at byte ", address, " of shared memory"],
            &text!["its base must be a multiple of ", &rule],
        )
        .with_help(&text![
            "the next such address is ",
            address - excess + alignment
        ]))
    }
}
