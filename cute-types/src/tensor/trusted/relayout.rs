//! A new layout over the same storage.
//!
//! A safe view knows nothing of the memory between its elements, which may be another thread's. So the
//! new layout must have only offsets of the old.

use cute_types_core::{MAX_LEAVES, text};

use super::bounds::{check_nested, extremes, is_empty, require_injective};
use super::{Tensor, Viewing};
use crate::engine::algebra::relayout::Relaying;
use crate::engine::bridge::call::CallVerdict;
use crate::engine::numbers::boolean::Bool;
use crate::engine::numbers::verdict::{Allowed, Holds, Reported};
use crate::engine::terms::swizzling::Swizzling;
use crate::layout::{SwizzleIn, for_each_leaf, swizzle_offset};
use crate::reflection::Reflected;
use crate::{Cause, Checked, DynSwizzle, Error, ErrorKind, IsLayout, Operand, Valid, accept};

/// Storage that [`Tensor::with_layout`] can take from the layout `Old` to `New`. Only code that is generic in
/// one of the three names it.
pub trait Admits<Old, New, Verdict = Valid>: Viewing {}

/// offsets(New) ⊆ offsets(Old) if it is safe, and New is injective if it is mutable
impl<Storage: Viewing, Old: IsLayout, New: IsLayout>
    Admits<
        Old,
        New,
        Reported<CallVerdict<Relaying<Storage::Bounded, Storage::Exclusive>, Old, New>>,
    > for Storage
{
}

impl<Storage, L: IsLayout> Tensor<Storage, L> {
    /// The same storage under another layout: CuTe's `make_tensor(tensor.data(), layout)`.
    ///
    /// A safe view refuses a layout that has an offset which its own lacks, and a mutable one also
    /// refuses one that has an offset twice. Where both layouts are static, that is a compile error and
    /// nothing is left for run time.
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// // An accumulator of `mma.sync` as (rows,columns).
    /// let mut scores = Fragment::<f32, layout!(((2,2),2,4))>::default();
    /// let mut matrix = scores.view_mut().with_layout(constant!(((2,2),(2,4)):((2,4),(1,8))));
    /// matrix.set((1, 0), 7.0);
    /// assert_eq!(scores.get(((0, 1), 0, 0)), Some(7.0));
    /// ```
    #[inline(always)]
    #[allow(clippy::type_complexity)]
    pub fn with_layout<New: IsLayout, Verdict: Holds>(
        self,
        layout: New,
    ) -> Allowed<Verdict, Checked<(L, New), Tensor<Storage, New>>>
    where
        Storage: Viewing + Admits<L, New, Verdict>,
    {
        const { require_within::<Storage, L, New>() };
        let status = match const { Storage::BOUNDED && !<(L, New) as Operand>::Static::VALUE } {
            true => check_within::<Storage, _, _>(self.layout, layout),
            false => Ok(()),
        };
        let storage = self.storage;
        <(L, New) as Operand>::Static::checked(Tensor { storage, layout }, status)
    }
}

const fn require_within<Storage: Viewing, Old: IsLayout, New: IsLayout>() {
    if Storage::BOUNDED {
        accept(Reflected::<New>::PATTERN.check_offsets());
    }
    if Storage::EXCLUSIVE {
        require_injective::<New>();
    }
    if !(Storage::BOUNDED && Old::Static::VALUE && New::Static::VALUE) {
        return;
    }
    if let Err(cause) = Image::of_static::<Old>().holds(&Image::of_static::<New>()) {
        let (old, new) = (&Reflected::<Old>::PATTERN, &Reflected::<New>::PATTERN);
        accept::<()>(Err(Error::new(
            ErrorKind::Algebra(cause),
            &text!["cannot give a safe view of ", old, " the layout ", new],
            &text![cause],
        )
        .with_help(&text![
            "`composition` takes indices in the view, where this takes offsets in its storage"
        ])));
    }
}

#[inline]
fn check_within<Storage: Viewing, Old: IsLayout, New: IsLayout>(
    old: Old,
    new: New,
) -> Result<(), Cause> {
    match (is_empty(old), is_empty(new)) {
        (_, true) => return Ok(()),
        (true, _) => {
            return Err(Cause::OutOfRange {
                index: 0,
                extent: 0,
            });
        }
        _ => Image::of(old)?.holds(&Image::of(new)?)?,
    }
    match Storage::EXCLUSIVE && !New::Static::VALUE {
        true => check_nested(new),
        false => Ok(()),
    }
}

/// The set of a layout's offsets: `swizzle(least + Σ kᵢ·strideᵢ)` for `0 ≤ kᵢ ≤ lastᵢ`.
#[derive(Clone, Copy)]
struct Image {
    swizzle: Option<DynSwizzle>,
    least: i64,
    greatest: i64,
    /// `(last, stride)` by ascending stride. Both are above 0.
    modes: [(i64, i64); MAX_LEAVES],
    count: usize,
}

impl Image {
    const fn at(swizzle: Option<DynSwizzle>, offset: i64) -> Self {
        Self {
            swizzle,
            least: offset,
            greatest: offset,
            modes: [(0, 0); MAX_LEAVES],
            count: 0,
        }
    }

    const fn of_static<L: IsLayout>() -> Self {
        let layout = &Reflected::<L>::PATTERN;
        let (mut image, mut leaf) = (Self::at(layout.swizzle(), layout.offset()), 0);
        while leaf < layout.shape().leaf_count() {
            image.add(layout.shape().leaf(leaf), layout.stride().leaf(leaf));
            leaf += 1;
        }
        image
    }

    fn of<L: IsLayout>(layout: L) -> Result<Self, Cause> {
        // No sum below overflows if these do not.
        extremes(layout)?;
        let mut image = Self::at(SwizzleIn::<L>::SWIZZLE, swizzle_offset(layout));
        for_each_leaf(layout, |extent, stride| image.add(extent, stride));
        Ok(image)
    }

    const fn add(&mut self, extent: i64, stride: i64) {
        let reach = (extent - 1) * stride;
        match reach {
            0 => return,
            ..0 => self.least += reach,
            _ => self.greatest += reach,
        }
        let mut at = self.count;
        while at > 0 && self.modes[at - 1].1 > stride.abs() {
            self.modes[at] = self.modes[at - 1];
            at -= 1;
        }
        self.modes[at] = (extent - 1, stride.abs());
        self.count += 1;
    }

    /// The same set, with each mode taken into the one before if it leaves no gap after that.
    const fn merged(mut self) -> Self {
        let (mut kept, mut next) = (0, 1);
        while next < self.count {
            let ((last, stride), (steps, step)) = (self.modes[kept], self.modes[next]);
            if step % stride == 0 && step / stride <= last + 1 {
                self.modes[kept].0 += steps * (step / stride);
            } else {
                kept += 1;
                self.modes[kept] = (steps, step);
            }
            next += 1;
        }
        self.count = if self.count == 0 { 0 } else { kept + 1 };
        self
    }

    /// No offset leaves its aligned block, so the whole blocks hold the set without its swizzle.
    const fn in_whole_blocks(self) -> Self {
        let Some(swizzle) = self.swizzle else {
            return self;
        };
        let least = self.least & -swizzle.block();
        let mut blocks = Self::at(None, least);
        blocks.add((self.greatest | (swizzle.block() - 1)) - least + 1, 1);
        blocks
    }

    /// Whether the swizzle only permutes this merged set.
    const fn is_whole_blocks(&self) -> bool {
        let block = match self.swizzle {
            Some(swizzle) if swizzle.block() > 1 => swizzle.block(),
            _ => return true,
        };
        let ((last, stride), mut mode) = (self.modes[0], 1);
        while mode < self.count && self.modes[mode].1 % block == 0 {
            mode += 1;
        }
        stride == 1 && (last + 1) % block == 0 && self.least % block == 0 && mode == self.count
    }

    /// Refuses unless each offset of `inner` is one of these. It writes each of its steps as steps along
    /// these modes, so it also refuses some sets that step forwards along one and back along another.
    const fn holds(&self, inner: &Self) -> Result<(), Cause> {
        let outer = self.merged();
        let inner = match (outer.swizzle, inner.swizzle) {
            (Some(mine), Some(theirs))
                if mine.bits() == theirs.bits()
                    && mine.base() == theirs.base()
                    && mine.shift() == theirs.shift() =>
            {
                *inner
            }
            _ if outer.is_whole_blocks() => inner.in_whole_blocks(),
            _ => return Err(Cause::Swizzled),
        };
        if inner.least < outer.least || inner.greatest > outer.greatest {
            return Err(Cause::OutsideView {
                offset: if inner.least < outer.least {
                    inner.least
                } else {
                    inner.greatest
                },
                least: outer.least,
                greatest: outer.greatest,
            });
        }
        let (mut used, mut mode) = ([0; MAX_LEAVES], 0);
        // The last round is the one step to the least offset.
        while mode <= inner.count {
            let (steps, step) = match mode < inner.count {
                true => inner.modes[mode],
                false => (1, inner.least - outer.least),
            };
            let (mut left, mut along) = (step, outer.count);
            while along > 0 {
                along -= 1;
                let (last, stride) = outer.modes[along];
                let room = (last - used[along]) / steps;
                let digit = if left / stride < room {
                    left / stride
                } else {
                    room
                };
                used[along] += digit * steps;
                left -= digit * stride;
            }
            if left != 0 {
                return Err(Cause::StepsIntoGap { step });
            }
            mode += 1;
        }
        Ok(())
    }
}
