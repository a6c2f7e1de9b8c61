//! The 64-bit descriptors through which tensor cores read shared memory.

use core::fmt;
use core::hash::Hash;
use core::marker::PhantomData;

use super::canonical::{Addressing, FIELD_BYTES, Operand, UNIT_BYTES};
use super::nearest::Request;
use super::wording::{hexadecimal, refuse};
use super::{ElementType, Field, Generation, Major, SwizzleMode};
use crate::{DynLayout, Error, ErrorKind};

mod sealed {
    pub trait Sealed {}
}

/// A generation of tensor cores that reads operands through descriptors: [`Gmma`] or [`Umma`].
pub trait TensorCore: sealed::Sealed + Copy + Eq + Hash + 'static {
    #[doc(hidden)]
    const GENERATION: Generation;
}

/// Hopper's `wgmma` (SM90).
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Gmma {}

/// Blackwell's `tcgen05.mma` (SM100).
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Umma {}

impl sealed::Sealed for Gmma {}
impl sealed::Sealed for Umma {}

impl TensorCore for Gmma {
    const GENERATION: Generation = Generation::Gmma;
}

impl TensorCore for Umma {
    const GENERATION: Generation = Generation::Umma;
}

const START: Field = Field::new("start address", 0, 14);
const LEADING: Field = Field::new("leading byte offset", 16, 14);
const STRIDE: Field = Field::new("stride byte offset", 32, 14);
const VERSION: Field = Field::new("version", 46, 3);
const BASE_OFFSET: Field = Field::new("base offset", 49, 3);
const LEADING_MODE: Field = Field::new("leading offset mode", 52, 1);

impl Generation {
    const fn mode_field(self) -> Field {
        match self {
            Self::Gmma => Field::new("swizzle mode", 62, 2),
            Self::Umma => Field::new("swizzle mode", 61, 3),
        }
    }

    const fn mode_code(self, mode: SwizzleMode) -> Option<u64> {
        match (self, mode) {
            (_, SwizzleMode::None) => Some(0),
            (Self::Gmma, SwizzleMode::B128) | (Self::Umma, SwizzleMode::B128Base32) => Some(1),
            (Self::Gmma, SwizzleMode::B64) | (Self::Umma, SwizzleMode::B128) => Some(2),
            (Self::Gmma, SwizzleMode::B32) => Some(3),
            (Self::Umma, SwizzleMode::B64) => Some(4),
            (Self::Umma, SwizzleMode::B32) => Some(6),
            (Self::Gmma, SwizzleMode::B128Base32) => None,
        }
    }

    const fn version(self) -> u64 {
        matches!(self, Self::Umma) as u64
    }
}

/// The shared-memory descriptor of one operand of one instruction: a `u64`, which prints in
/// hexadecimal.
///
/// It is built for a buffer at address 0. A kernel adds the real address with
/// [`add_address`](Self::add_address).
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Descriptor<C>(u64, PhantomData<C>);

/// The descriptor that `wgmma` takes.
pub type GmmaDescriptor = Descriptor<Gmma>;

/// The descriptor that `tcgen05.mma` takes.
pub type UmmaDescriptor = Descriptor<Umma>;

impl<C: TensorCore> Descriptor<C> {
    #[doc(hidden)]
    pub const FIELDS: &'static [Field] = match C::GENERATION {
        Generation::Gmma => &[
            START,
            LEADING,
            STRIDE,
            BASE_OFFSET,
            Generation::Gmma.mode_field(),
        ],
        Generation::Umma => &[
            START,
            LEADING,
            STRIDE,
            VERSION,
            BASE_OFFSET,
            LEADING_MODE,
            Generation::Umma.mode_field(),
        ],
    };

    /// The descriptor of `tile`, the `(MN,K)` offsets of the `element`s that one dense instruction
    /// reads. The offset under its swizzle becomes the start address.
    pub const fn new(tile: &DynLayout, element: ElementType, major: Major) -> Result<Self, Error> {
        tri!(tile.check_offsets());
        let operand = Operand::new(C::GENERATION, element, major);
        match operand.addressing(tile) {
            Ok(addressing) => Ok(Self::encode(addressing)),
            Err(flaw) => Err(Request {
                operand,
                block: None,
            }
            .refusal(tile, flaw)),
        }
    }

    pub(super) const fn encode(addressing: Addressing) -> Self {
        let Some(code) = C::GENERATION.mode_code(addressing.mode) else {
            panic!("the rule refuses a mode that has no code");
        };
        Self::from_bits(
            START.place(addressing.start as u64)
                | LEADING.place(addressing.leading as u64)
                | STRIDE.place(addressing.stride as u64)
                | VERSION.place(C::GENERATION.version())
                | C::GENERATION.mode_field().place(code),
        )
    }

    /// Any 64 bits, for reading their fields.
    #[inline(always)]
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits, PhantomData)
    }

    /// The operand of the instruction.
    #[inline(always)]
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// The start address, in bytes.
    #[inline]
    pub const fn start_address(self) -> u32 {
        self.bytes(START)
    }

    /// LBO, in bytes.
    #[inline]
    pub const fn leading_byte_offset(self) -> u32 {
        self.bytes(LEADING)
    }

    /// SBO, in bytes.
    #[inline]
    pub const fn stride_byte_offset(self) -> u32 {
        self.bytes(STRIDE)
    }

    /// Bits 7 to 9 of the address at which the swizzle's pattern begins. This crate writes 0.
    #[inline]
    pub const fn base_offset(self) -> u32 {
        BASE_OFFSET.get(self.0) as u32
    }

    /// The swizzle mode, or `None` if its field holds a code that means nothing.
    pub const fn swizzle_mode(self) -> Option<SwizzleMode> {
        let code = C::GENERATION.mode_field().get(self.0);
        each!(i in 0, SwizzleMode::ALL.len() => {
            if matches!(C::GENERATION.mode_code(SwizzleMode::ALL[i]), Some(known) if known == code) {
                return Some(SwizzleMode::ALL[i]);
            }
        });
        None
    }

    #[inline(always)]
    const fn bytes(self, field: Field) -> u32 {
        field.get(self.0) as u32 * UNIT_BYTES as u32
    }

    /// The same tile in a buffer that begins at the shared-memory `address`, which must be a
    /// multiple of the swizzle's period. Nothing is checked. As PTX prescribes, only the low 18
    /// bits count, so an address inside a cluster works too.
    #[inline(always)]
    #[must_use]
    pub const fn add_address(self, address: u32) -> Self {
        self.add_units(address % FIELD_BYTES as u32 / UNIT_BYTES as u32)
    }

    /// A 32-bit addition leaves the upper register constant.
    #[inline(always)]
    pub(super) const fn add_units(self, units: u32) -> Self {
        let low = (self.0 as u32).wrapping_add(units);
        Self::from_bits((self.0 & !(u32::MAX as u64)) | low as u64)
    }

    /// As [`add_address`](Self::add_address), refusing an address that is no multiple of the
    /// swizzle's period or that overflows the start field.
    pub const fn checked_add_address(self, address: u32) -> Result<Self, Error> {
        tri!(self.check_address(address, self.start_address() as i64 + UNIT_BYTES));
        Ok(self.add_address(address))
    }

    /// Checks a buffer at `address` of which the first `bytes` must be in reach.
    pub(super) const fn check_address(self, address: u32, bytes: i64) -> Result<(), Error> {
        let mode = tri!(self.known_mode());
        tri!(mode.check_base(address, mode.period_bytes()));
        if address as i64 + bytes > FIELD_BYTES {
            return Err(Error::new(
                ErrorKind::Range,
                &text![
                    "a tile cannot begin at byte ",
                    address as i64,
                    " of shared memory"
                ],
                &text![
                    "it would reach byte ",
                    address as i64 + bytes,
                    ", which overflows the 14-bit start address: that ends at ",
                    FIELD_BYTES
                ],
            ));
        }
        Ok(())
    }

    /// The tile that the descriptor addresses for an instruction that reads `rows` along MN. The
    /// offset under its swizzle is the start address; an unswizzled tile counts from there.
    pub const fn layout(
        self,
        element: ElementType,
        major: Major,
        rows: i64,
    ) -> Result<DynLayout, Error> {
        let operand = Operand::new(C::GENERATION, element, major);
        match self.decode(operand, rows) {
            Ok(tile) => Ok(tile),
            Err(flaw) => Err(flaw.within(&text![
                &hexadecimal(self.0, 16),
                " describes no ",
                &operand.phrase()
            ])),
        }
    }

    const fn known_mode(self) -> Result<SwizzleMode, Error> {
        match self.swizzle_mode() {
            Some(mode) => Ok(mode),
            None => refuse!(
                Swizzle,
                "no swizzle mode has the code ",
                C::GENERATION.mode_field().get(self.0) as i64
            ),
        }
    }

    const fn decode(self, operand: Operand, rows: i64) -> Result<DynLayout, Error> {
        let version = VERSION.get(self.0);
        if version != C::GENERATION.version() {
            refuse!(
                Range,
                "bits 46 to 48 hold ",
                version as i64,
                "; they are 0 for GMMA and 1 for UMMA"
            );
        }
        let stray = Field::stray_bits(Self::FIELDS, self.0);
        if stray != 0 {
            refuse!(
                Range,
                "the reserved bits ",
                &hexadecimal(stray, 16),
                " are set"
            );
        }
        if self.base_offset() != 0 || LEADING_MODE.get(self.0) != 0 {
            refuse!(
                Range,
                "a base offset or an absolute LBO ties the tile to one address, which a layout does not express"
            );
        }
        let mode = tri!(self.known_mode());
        tri!(operand.check_element());
        tri!(operand.check_mode(mode));
        tri!(operand.check_rows(rows));
        let addressing = Addressing {
            mode,
            start: START.get(self.0) as i64,
            leading: LEADING.get(self.0) as i64,
            stride: STRIDE.get(self.0) as i64,
        };
        operand.tile(addressing, rows)
    }
}

impl<C> fmt::Display for Descriptor<C> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        hexadecimal(self.0, 16).fmt(formatter)
    }
}

impl<C> fmt::Debug for Descriptor<C> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl<C> From<Descriptor<C>> for u64 {
    #[inline(always)]
    fn from(descriptor: Descriptor<C>) -> Self {
        descriptor.0
    }
}
