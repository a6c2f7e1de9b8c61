//! A `(thread,value)` layout as the memory instructions that carry it out.

use super::ElementType;
use super::wording::refuse;
use crate::arithmetic::min;
use crate::modes::Modes;
use crate::{DynLayout, DynSwizzle, Error};

pub(super) const WARP: usize = 32;

/// The widest access of one thread.
const MAX_VECTOR_BYTES: i64 = 16;

/// The most vectors in one access. It keeps const evaluation below the compiler's own limit.
const MAX_VECTORS: i64 = 1 << 14;

/// Each thread moves its values as the widest aligned vectors that they form, one an instruction.
#[derive(Clone, Copy)]
pub(super) struct Access {
    threads: Modes,
    instructions: Modes,
    offset: i64,
    pub(super) swizzle: Option<DynSwizzle>,
    pub(super) element: ElementType,
    /// The elements in one vector.
    pub(super) width: i64,
    pub(super) thread_count: i64,
    pub(super) instruction_count: i64,
}

/// The unswizzled offsets at which the lanes of one warp begin.
pub(super) struct Warp {
    offsets: [i64; WARP],
    pub(super) lanes: usize,
}

impl Access {
    /// Mode 0 of `layout` counts threads, and any others their values.
    pub(super) const fn new(layout: &DynLayout, element: ElementType) -> Result<Self, Error> {
        tri!(layout.check_offsets());
        let first = layout.mode(0);
        let (threads, thread_count) = (Modes::coalesced(&first), first.size());
        let mut unordered = Modes::new();
        each!(i in first.shape().leaf_count(), layout.shape().leaf_count() => {
            if layout.stride().leaf(i) != 0 {
                unordered.merge(layout.shape().leaf(i), layout.stride().leaf(i));
            }
        });
        let (sorted, mut values) = (unordered.sorted(), Modes::new());
        each!(i in 0, sorted.len => { values.merge(sorted.at[i].extent, sorted.at[i].stride); });

        // A width divides every number that is ORed into `multiples`.
        let mut multiples = element.count_in(MAX_VECTOR_BYTES) | layout.offset();
        let (mut run, mut reach) = (None, layout.offset().abs());
        each!(i in 0, values.len => {
            let mode = values.at[i];
            reach += (mode.extent - 1) * mode.stride.abs();
            if mode.stride == 1 && run.is_none() {
                run = Some(i);
                multiples |= mode.extent;
            } else {
                multiples |= mode.stride;
            }
        });
        each!(i in 0, threads.len => { multiples |= threads.at[i].stride; });
        reach += threads.span(threads.len);
        if let Some(swizzle) = layout.swizzle() {
            reach |= swizzle.block();
            if swizzle.bits() > 0 {
                multiples |= 1 << swizzle.base();
            }
        }
        if element.bytes_of(reach) == i64::MAX {
            refuse!(Range, "its addresses overflow 64 bits");
        }
        let mut width = 1;
        if let Some(i) = run {
            width = 1 << multiples.trailing_zeros();
            values.at[i].extent /= width;
            values.at[i].stride = width;
        }

        let mut instruction_count = 1;
        each!(i in 0, values.len => { instruction_count *= values.at[i].extent; });
        if thread_count * instruction_count > MAX_VECTORS {
            refuse!(
                Range,
                thread_count,
                " threads with ",
                instruction_count,
                " instructions each pass the limit of ",
                MAX_VECTORS,
                " accesses; pass one repetition of the pattern"
            );
        }
        Ok(Self {
            threads,
            instructions: values,
            offset: layout.offset(),
            swizzle: layout.swizzle(),
            element,
            width,
            thread_count,
            instruction_count,
        })
    }

    /// The bytes of one vector, or 1 if it is smaller.
    pub(super) const fn vector_bytes(&self) -> i64 {
        self.element.bytes_of(self.width)
    }

    pub(super) const fn warp_count(&self) -> i64 {
        crate::arithmetic::ceil_div(self.thread_count, WARP as i64)
    }

    pub(super) const fn warp(&self, index: i64) -> Warp {
        let first = index * WARP as i64;
        let mut warp = Warp {
            offsets: [0; WARP],
            lanes: min(WARP as i64, self.thread_count - first) as usize,
        };
        each!(lane in 0, warp.lanes => { warp.offsets[lane] = self.offset + offset(&self.threads, first + lane as i64); });
        warp
    }

    /// The offset at which each lane's vector begins.
    pub(super) const fn offsets(&self, warp: &Warp, instruction: i64) -> [i64; WARP] {
        let (step, mut offsets) = (offset(&self.instructions, instruction), [0; WARP]);
        each!(lane in 0, warp.lanes => {
            offsets[lane] = match self.swizzle {
                Some(swizzle) => swizzle.apply(warp.offsets[lane] + step),
                None => warp.offsets[lane] + step,
            };
        });
        offsets
    }

    /// The byte of shared memory at which it does.
    pub(super) const fn addresses(&self, warp: &Warp, instruction: i64) -> [i64; WARP] {
        let (mut addresses, bits) = (self.offsets(warp, instruction), self.element.storage_bits());
        each!(lane in 0, warp.lanes => { addresses[lane] = (addresses[lane] * bits) >> 3; });
        addresses
    }
}

const fn offset(modes: &Modes, mut index: i64) -> i64 {
    let mut offset = 0;
    each!(i in 0, modes.len => {
        offset += index % modes.at[i].extent * modes.at[i].stride;
        index /= modes.at[i].extent;
    });
    offset
}
