//! An operand of one instruction, as an executor gets it.

use core::marker::PhantomData;
use core::mem::MaybeUninit;

use cute_types_core::internal::Text;
use cute_types_core::text;

use super::unroll::{Count, each};
use super::{Destination, Source};
use crate::hardware::{ElementType, Major, TmemAddress, UmmaDescriptor};
use crate::operand::sealed::Sealed;
use crate::reflection::Reflected;
use crate::{DynLayout, Element, Scalar};

/// Where an operand is.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Place {
    /// The thread has its values, in registers or behind a pointer.
    Values,
    /// In shared memory, where a descriptor leads a tensor core.
    Descriptors,
    /// At an address of tensor memory.
    TensorMemory,
    /// Nowhere, as the scale factors of an MMA that has none.
    Absent,
}

impl Place {
    /// That of a tensor which an MMA finds in `place`.
    pub(super) const fn of(place: cute_types_core::tiling::Place) -> Self {
        match place {
            cute_types_core::tiling::Place::Registers => Self::Values,
            cute_types_core::tiling::Place::Shared => Self::Descriptors,
            cute_types_core::tiling::Place::TensorMemory => Self::TensorMemory,
        }
    }

    /// What to say of a tensor that is `found` elsewhere.
    pub(super) const fn demand(self, found: Self) -> Text {
        const KINDS: [&str; 4] = [
            "a view or a fragment",
            "a tensor of descriptors",
            "a `TmemView`",
            "nothing",
        ];
        let help = match self {
            Self::Descriptors => {
                "\nhelp: for a tile in shared memory, partition `tile.descriptors(executor)`"
            }
            _ => "",
        };
        text![
            "the atom takes ",
            KINDS[self as usize],
            " there, and this is ",
            KINDS[found as usize],
            help
        ]
    }
}

/// What one instruction reads.
pub trait Input: Sealed + Copy {
    /// Where it is, which says which of the methods has a meaning.
    const PLACE: Place;
    /// Its format.
    const ELEMENT: ElementType;
    /// How many values this thread gives or names.
    const VALUES: usize;
    /// Which mode is contiguous, if it has a descriptor.
    const MAJOR: Major;

    /// Its block scales, if it is a factor of an MMA.
    type Scales: Input;

    /// The values as registers, the first in the lowest bits. It does not compile unless they fill them.
    fn read<W: Scalar, const N: usize>(self) -> [W; N];

    /// One 32-bit register of [`read`](Self::read), for code that picks their number by a const.
    #[inline(always)]
    fn word(self, index: usize) -> u32 {
        let width = Self::ELEMENT.storage_bits() as usize;
        let (first, skipped) = (index * 32 / width, index * 32 % width);
        let part = |value| ((self.bits(first + value) >> skipped) as u32) << (value * width);
        (0..32usize.div_ceil(width)).fold(0, |word, value| word | part(value))
    }

    /// Where the first value is.
    fn pointer(self) -> *const u8;

    /// The bits of its descriptor.
    fn descriptor(self) -> u64;

    /// Its first cell of tensor memory, and the byte there at which it begins.
    fn cell(self) -> (TmemAddress, u32);

    /// Its block scales.
    fn scales(self) -> Self::Scales;

    /// The operand of a later instruction.
    #[doc(hidden)]
    fn nth(self, instruction: usize) -> Self;

    /// The bits of a value, counting on through later instructions.
    #[doc(hidden)]
    fn bits(self, value: usize) -> u128;

    /// Where a value is.
    #[doc(hidden)]
    fn pointer_to(self, value: usize) -> *const u8;
}

/// What one instruction writes.
pub trait Output: Input {
    /// The inverse of [`read`](Input::read).
    fn write<W: Scalar, const N: usize>(self, registers: [W; N]);

    /// The inverse of [`word`](Input::word), for elements of at most 32 bits.
    #[inline(always)]
    fn set_word(self, index: usize, word: u32) {
        let width = Self::ELEMENT.storage_bits() as usize;
        for value in 0..32 / width {
            let bits = word >> (value * width) & u32::MAX >> (32 - width);
            self.set_bits(index * 32 / width + value, bits.into());
        }
    }

    /// Where the first value goes.
    fn pointer_mut(self) -> *mut u8;

    #[doc(hidden)]
    fn set_bits(self, value: usize, bits: u128);
}

/// What an atom asks of one operand. Its count is that of a thread's values.
pub trait Slot: Count {
    /// The descriptor of its first instruction at address 0, if it has one.
    const DESCRIPTOR: (u64, Major);
}

/// Whether it may be written: a part that holds `Written` came from a `&mut`.
pub enum Written {}
pub enum Unwritten {}

/// The values of `tensor` from the index `first` on.
pub struct Part<'a, T, S, Use, Scales = Absent> {
    tensor: *mut T,
    first: usize,
    scales: Scales,
    borrow: PhantomData<(&'a T, S, Use)>,
}

impl<T, S, Use, Scales: Copy> Clone for Part<'_, T, S, Use, Scales> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T, S, Use, Scales: Copy> Copy for Part<'_, T, S, Use, Scales> {}

impl<T, S, Use, Scales> Sealed for Part<'_, T, S, Use, Scales> {}

impl<'a, T, S, Scales> Part<'a, T, S, Unwritten, Scales> {
    #[inline(always)]
    pub fn of(tensor: &'a T, scales: Scales) -> Self {
        Self {
            tensor: core::ptr::from_ref(tensor).cast_mut(),
            first: 0,
            scales,
            borrow: PhantomData,
        }
    }
}

impl<'a, T, S> Part<'a, T, S, Written> {
    #[inline(always)]
    pub fn of_mut(tensor: &'a mut T) -> Self {
        Self {
            tensor,
            first: 0,
            scales: Absent,
            borrow: PhantomData,
        }
    }
}

impl<T: Source, S: Slot, Use, Scales> Part<'_, T, S, Use, Scales> {
    const BITS: usize = T::Element::TYPE.storage_bits() as usize;

    /// Whether each instruction's values are whole bytes side by side, to be moved as they lie. On the
    /// host they may be a `SharedView`'s, which only its own methods may touch.
    const IS_RUN: bool = !T::MASKED
        && !cfg!(feature = "host")
        && !T::PACKED
        && Reflected::<T::Layout>::PATTERN.swizzle().is_none()
        && leading_run(&Reflected::<T::Layout>::PATTERN).0 % S::COUNT as i64 == 0;

    const fn require_bytes(bytes: usize) {
        assert!(
            matches!(T::PLACE, Place::Values) && S::COUNT * Self::BITS == bytes * 8,
            "these registers are not the size of the values that the atom gives a thread"
        );
    }

    #[inline(always)]
    pub fn tensor(&self) -> &T {
        // SAFETY: the part borrows the tensor, and no reference that it makes outlives one method.
        unsafe { &*self.tensor }
    }

    #[inline(always)]
    pub fn index(&self, value: usize) -> i64 {
        self.first.saturating_add(value) as i64
    }

    /// Whether the tensor has all of this instruction's values.
    #[inline(always)]
    fn is_whole(&self) -> bool {
        (0..self.tensor().size()).contains(&self.index(S::COUNT - 1))
    }
}

/// How far the first leaves count up by 1, and how many leaves that takes.
pub const fn leading_run(layout: &DynLayout) -> (i64, usize) {
    let (mut run, mut leaf) = (1, 0);
    while leaf < layout.shape().leaf_count() && !layout.shape().is_run_time(leaf) {
        let extent = layout.shape().leaf(leaf);
        if extent > 1 && (layout.stride().is_run_time(leaf) || layout.stride().leaf(leaf) != run) {
            break;
        }
        (run, leaf) = (run * extent, leaf + 1);
    }
    (run, leaf)
}

impl<T: Source, S: Slot, Use, Scales: Input> Input for Part<'_, T, S, Use, Scales> {
    const PLACE: Place = T::PLACE;
    const ELEMENT: ElementType = T::Element::TYPE;
    const VALUES: usize = S::COUNT;
    const MAJOR: Major = S::DESCRIPTOR.1;

    type Scales = Scales;

    #[inline(always)]
    fn read<W: Scalar, const N: usize>(self) -> [W; N] {
        const { Self::require_bytes(size_of::<[W; N]>()) };
        if const { Self::IS_RUN } && self.is_whole() {
            // SAFETY: these bytes are elements of the tensor, and any bits are `Scalar`s.
            return unsafe { self.pointer().cast::<[W; N]>().read_unaligned() };
        }
        let mut registers = MaybeUninit::<[W; N]>::zeroed();
        each::<S>(
            S::COUNT,
            #[inline(always)]
            |value| {
                // SAFETY: the values fill the registers.
                unsafe {
                    put(
                        registers.as_mut_ptr().cast(),
                        value,
                        Self::BITS,
                        self.bits(value),
                    )
                }
            },
        );
        // SAFETY: any bits are `Scalar`s.
        unsafe { registers.assume_init() }
    }

    #[inline(always)]
    fn pointer(self) -> *const u8 {
        self.pointer_to(0)
    }

    #[inline(always)]
    fn descriptor(self) -> u64 {
        let (start, own) = self.tensor().start();
        let step = crate::layout::strided_offset(self.tensor().layout(), self.index(0));
        // Both generations keep the address in the same bits.
        let first = UmmaDescriptor::from_bits(own.unwrap_or(const { S::DESCRIPTOR.0 }));
        let step = (step as u32).wrapping_mul(Self::BITS as u32) / 8;
        first.add_address(start).add_address(step).bits()
    }

    #[inline(always)]
    fn cell(self) -> (TmemAddress, u32) {
        self.tensor().cell(self.index(0))
    }

    #[inline(always)]
    fn scales(self) -> Scales {
        self.scales
    }

    #[inline(always)]
    fn nth(self, instruction: usize) -> Self {
        Self {
            first: self
                .first
                .saturating_add(instruction.saturating_mul(S::COUNT)),
            scales: self.scales.nth(instruction),
            ..self
        }
    }

    #[inline(always)]
    fn bits(self, value: usize) -> u128 {
        self.tensor().bits(self.index(value))
    }

    #[inline(always)]
    fn pointer_to(self, value: usize) -> *const u8 {
        self.tensor().pointer(self.index(value))
    }
}

impl<T: Destination, S: Slot> Output for Part<'_, T, S, Written> {
    #[inline(always)]
    fn write<W: Scalar, const N: usize>(self, registers: [W; N]) {
        const { Self::require_bytes(size_of::<[W; N]>()) };
        if const { Self::IS_RUN } && self.is_whole() {
            // SAFETY: these bytes are elements of the tensor, for which any bits are values.
            return unsafe {
                self.pointer_mut()
                    .cast::<[W; N]>()
                    .write_unaligned(registers)
            };
        }
        each::<S>(
            S::COUNT,
            #[inline(always)]
            |value| {
                // SAFETY: the values fill the registers.
                self.set_bits(value, unsafe {
                    take(registers.as_ptr().cast(), value, Self::BITS)
                });
            },
        );
    }

    #[inline(always)]
    fn pointer_mut(self) -> *mut u8 {
        // SAFETY: as in `tensor`, and the borrow is mutable.
        unsafe { &mut *self.tensor }.pointer_mut(self.index(0))
    }

    #[inline(always)]
    fn set_bits(self, value: usize, bits: u128) {
        // SAFETY: as in `tensor`, and the borrow is mutable.
        unsafe { &mut *self.tensor }.set_bits(self.index(value), bits);
    }
}

/// Sets element `index` of zeroed `bytes`, whose elements have `width` bits, a power of two.
///
/// # Safety
/// That element lies in `bytes`.
#[inline(always)]
unsafe fn put(bytes: *mut u8, index: usize, width: usize, bits: u128) {
    // SAFETY: the caller's promise.
    unsafe {
        let first = bytes.add(index * width / 8);
        match width / 8 {
            0 => *first |= (bits as u8) << (index * width % 8),
            count => first.copy_from_nonoverlapping(bits.to_le_bytes().as_ptr(), count),
        }
    }
}

/// The element that [`put`] sets.
///
/// # Safety
/// That element lies in `bytes`.
#[inline(always)]
unsafe fn take(bytes: *const u8, index: usize, width: usize) -> u128 {
    let mut bits = [0; 16];
    // SAFETY: the caller's promise.
    unsafe {
        bytes
            .add(index * width / 8)
            .copy_to_nonoverlapping(bits.as_mut_ptr(), width.div_ceil(8))
    };
    u128::from_le_bytes(bits) >> (index * width % 8) & u128::MAX >> (128 - width)
}

/// The scale factors of an operand that has none.
#[derive(Clone, Copy)]
pub struct Absent;

impl Sealed for Absent {}

impl Input for Absent {
    const PLACE: Place = Place::Absent;
    const ELEMENT: ElementType = ElementType::U8;
    const VALUES: usize = 0;
    const MAJOR: Major = Major::K;

    type Scales = Self;

    fn read<W: Scalar, const N: usize>(self) -> [W; N] {
        [W::default(); N]
    }

    fn pointer(self) -> *const u8 {
        core::ptr::null()
    }

    fn descriptor(self) -> u64 {
        0
    }

    #[inline(always)]
    fn cell(self) -> (TmemAddress, u32) {
        Default::default()
    }

    #[inline(always)]
    fn scales(self) -> Self {
        self
    }

    #[inline(always)]
    fn nth(self, _: usize) -> Self {
        self
    }

    fn bits(self, _: usize) -> u128 {
        0
    }

    fn pointer_to(self, _: usize) -> *const u8 {
        core::ptr::null()
    }
}
