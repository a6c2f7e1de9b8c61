//! The two checks that make a view safe: its range, and that it has one path to each element.

use core::marker::PhantomData;

use cute_types_core::internal::least_offset;
use cute_types_core::text;

use crate::engine::numbers::boolean::Bool;
use crate::engine::terms::swizzling::Swizzling;
use crate::layout::{GivesOffsets, SwizzleIn, for_each_leaf, swizzle_offset};
use crate::reflection::Reflected;
use crate::{Cause, Error, ErrorKind, IsLayout, accept};

/// Whether an extent is 0, so that there is no coordinate.
#[inline(always)]
pub fn is_empty<L: IsLayout>(layout: L) -> bool {
    let mut is_empty = false;
    for_each_leaf(layout, |extent, _| is_empty |= extent == 0);
    is_empty
}

/// The least and the greatest offset before the swizzle, with its offset. It does not rely on the
/// checks that the layout was built with.
#[inline(always)]
pub fn extremes<L: IsLayout>(layout: L) -> Result<(i64, i64), Cause> {
    let start = swizzle_offset(layout);
    let mut bounds = Some((1_i64, start, start));
    for_each_leaf(layout, |extent, stride| {
        bounds = bounds
            .filter(|_| extent > 0)
            .and_then(|(size, least, greatest)| {
                let reach = (extent - 1).checked_mul(stride)?;
                Some((
                    size.checked_mul(extent)?,
                    least.checked_add(reach.min(0))?,
                    greatest.checked_add(reach.max(0))?,
                ))
            });
    });
    let (_, least, greatest) = bounds.ok_or(Cause::Overflow)?;
    Ok((least, greatest))
}

/// Refuses unless `origin + layout(i)` lies in `0..len` for every `i`.
#[inline]
pub fn check_range<L: IsLayout>(layout: L, origin: usize, len: usize) -> Result<(), Cause> {
    let () = GivesOffsets::<L>::REQUIRED;
    if is_empty(layout) {
        return Ok(());
    }
    let (mut least, mut greatest) = extremes(layout)?;
    if let Some(swizzle) = SwizzleIn::<L>::SWIZZLE {
        // No offset leaves its aligned block.
        (least, greatest) = (least & -swizzle.block(), greatest | (swizzle.block() - 1));
        if origin as i128 + i128::from(greatest) >= len as i128 {
            greatest = match const { static_cosize::<L>() } {
                Some(cosize) => cosize - 1,
                None => layout
                    .to_dyn()
                    .cosize()
                    .map_or(greatest, |cosize| cosize - 1),
            };
        }
    }
    for offset in [least, greatest] {
        let index = origin as i128 + i128::from(offset);
        if index < 0 || index >= len as i128 {
            return Err(Cause::OutOfRange {
                index: index as i64,
                extent: len as i64,
            });
        }
    }
    Ok(())
}

const fn static_cosize<L: IsLayout>() -> Option<i64> {
    match L::Static::VALUE && SwizzleIn::<L>::SWIZZLE.is_some() {
        true => Some(accept(Reflected::<L>::PATTERN.cosize())),
        false => None,
    }
}

/// What stops compilation for the layout `L`. A public function names the const itself, so that there is
/// one error and it names the function's caller.
pub struct Fit<L>(PhantomData<L>);

impl<L: IsLayout> Fit<L> {
    /// If it is static, no two coordinates have one offset.
    pub const INJECTIVE: () = require_injective::<L>();

    /// It is static, and no offset is below 0.
    pub const FROM_ZERO: () = require_from_zero::<L>();
}

/// Stops compilation unless each offset of a static layout lies in an array of `len` elements.
pub const fn require_in_array<L: IsLayout>(len: usize) {
    let () = Fit::<L>::FROM_ZERO;
    assert!(L::COSIZE <= len, "the array is shorter than the cosize");
}

const fn require_from_zero<L: IsLayout>() {
    // A swizzle keeps the sign of an offset.
    let least = least_offset(&L::VALUE);
    if least < 0 {
        accept::<()>(Err(Error::new(
            ErrorKind::Range,
            &text![&L::VALUE, " is not the layout of a fragment"],
            &text![
                "it reaches the offset ",
                least,
                ", and an array begins at 0"
            ],
        )));
    }
}

pub const fn require_injective<L: IsLayout>() {
    let layout = &Reflected::<L>::PATTERN;
    if L::Static::VALUE && !accept(layout.is_injective()) {
        accept::<()>(Err(Error::new(
            ErrorKind::Mismatch,
            &text![layout, " is not the layout of a mutable view"],
            &text!["two of its coordinates share an element"],
        )
        .with_help(&text![
            "use a `View`, or drop the modes of stride 0 with `filter_zeros`"
        ])));
    }
}

/// Refuses a layout that may reach an element twice. A static one does not compile then.
#[inline]
pub fn check_injective<L: IsLayout>(layout: L) -> Result<(), Cause> {
    let () = Fit::<L>::INJECTIVE;
    match L::Static::VALUE {
        true => Ok(()),
        false => check_nested(layout),
    }
}

/// Refuses unless each mode steps over all finer ones, which some injective layouts do not. It names no
/// const, as the compiler evaluates those even in a branch that a storage never takes.
#[inline]
pub fn check_nested<L: IsLayout>(layout: L) -> Result<(), Cause> {
    if is_empty(layout) {
        return Ok(());
    }
    let (mut status, mut position) = (Ok(()), 0);
    for_each_leaf(layout, |extent, stride| {
        let (mut span, mut other_position) = (1, 0);
        for_each_leaf(layout, |other_extent, other_stride| {
            if (other_stride.unsigned_abs(), other_position) < (stride.unsigned_abs(), position) {
                span += other_extent
                    .wrapping_sub(1)
                    .wrapping_mul(other_stride.wrapping_abs());
            }
            other_position += 1;
        });
        if extent > 1 && stride.wrapping_abs() < span {
            status = Err(Cause::Interleaved { stride, span });
        }
        position += 1;
    });
    status
}

/// Refuses a stride below 0.
#[inline(always)]
pub fn check_ascending<L: IsLayout>(layout: L) -> Result<(), Cause> {
    let mut status = Ok(());
    for_each_leaf(layout, |_, stride| {
        if stride < 0 {
            status = Err(Cause::NegativeStride { stride });
        }
    });
    status
}
