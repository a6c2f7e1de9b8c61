//! The bit fields of descriptors.

/// A run of bits in a descriptor.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct Field {
    /// What it holds.
    pub name: &'static str,
    /// Its lowest bit.
    pub low: u32,
    /// How many bits it has.
    pub width: u32,
}

impl Field {
    pub(super) const fn new(name: &'static str, low: u32, width: u32) -> Self {
        Self { name, low, width }
    }

    /// Its value in `descriptor`.
    #[inline(always)]
    pub const fn get(self, descriptor: u64) -> u64 {
        (descriptor & self.place(u64::MAX)) >> self.low
    }

    /// The descriptor that holds only `value`, cut to the field's width.
    #[inline(always)]
    pub(super) const fn place(self, value: u64) -> u64 {
        (value & ((1 << self.width) - 1)) << self.low
    }

    /// The bits of `descriptor` that lie in none of `fields`.
    pub(super) const fn stray_bits(fields: &[Self], mut descriptor: u64) -> u64 {
        each!(i in 0, fields.len() => { descriptor &= !fields[i].place(u64::MAX); });
        descriptor
    }
}
