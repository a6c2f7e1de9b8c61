//! The XOR swizzle, as a value.

use crate::Cause;
use crate::text::Text;

/// `Sw<B,M,S>`: XORs `B` bits of an offset into the `B` bits that lie `S` places lower. The lowest
/// `M` bits take no part. A negative `S` reverses the direction.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct DynSwizzle {
    bits: u8,
    base: u8,
    shift: i8,
}

impl DynSwizzle {
    /// `Sw<bits,base,shift>`, unless its two bit fields overlap or pass bit 62.
    pub const fn new(bits: i64, base: i64, shift: i64) -> Result<Self, Cause> {
        let distance = shift.saturating_abs();
        if bits < 0
            || base < 0
            || distance < bits
            || bits.saturating_add(base).saturating_add(distance) > 62
        {
            return Err(Cause::MalformedSwizzle);
        }
        Ok(Self {
            bits: bits as u8,
            base: base as u8,
            shift: shift as i8,
        })
    }

    /// `B`: how many bits are XORed.
    pub const fn bits(self) -> i64 {
        self.bits as i64
    }

    /// `M`: runs of `2^M` offsets stay together.
    pub const fn base(self) -> i64 {
        self.base as i64
    }

    /// `S`: how far the bits that are read lie above those that change.
    pub const fn shift(self) -> i64 {
        self.shift as i64
    }

    /// The swizzled offset. Applying it twice gives the offset back.
    #[inline(always)]
    pub const fn apply(self, offset: i64) -> i64 {
        let low_field = ((1 << self.bits) - 1) << self.base;
        if self.shift >= 0 {
            offset ^ ((offset >> self.shift) & low_field)
        } else {
            offset ^ ((offset & low_field) << self.shift.unsigned_abs())
        }
    }

    /// No offset leaves its aligned block of this many offsets.
    #[doc(hidden)]
    #[inline(always)]
    pub const fn block(self) -> i64 {
        match (self.bits, self.shift) {
            (0, _) => 1,
            (_, 0..) => 1 << (self.base + self.bits),
            _ => 1 << (self.base + self.bits + self.shift.unsigned_abs()),
        }
    }

    pub(crate) const fn equals(self, other: Self) -> bool {
        self.bits == other.bits && self.base == other.base && self.shift == other.shift
    }

    pub(crate) const fn write(&self, text: &mut Text) {
        put!(
            text,
            "Sw<",
            self.bits(),
            ",",
            self.base(),
            ",",
            self.shift(),
            ">"
        );
    }
}

printable!(DynSwizzle);
