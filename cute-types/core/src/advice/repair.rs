//! Searches for the nearest operands that work. Every fix is evaluated before it is offered.

use crate::algebra::construct::{column_major, ordered};
use crate::operation::Operation;
use crate::text::Text;
use crate::tiler::TilerView;
use crate::value::Value;
use crate::{Cause, DynLayout, IntTuple, Tiler};

/// The most operands tried. It bounds the time that a refusal takes, in const evaluation too.
const ATTEMPTS: usize = 96;
const CANDIDATES: usize = 12;

pub(super) const fn find(operation: Operation, operands: &[Value], cause: Cause) -> Option<Text> {
    if operands.is_empty() || operands.len() > 3 {
        return None;
    }
    let mut trial = Trial {
        operation,
        operands: [operands[0]; 3],
        count: operands.len(),
        attempts: 0,
    };
    each!(i in 0, operands.len() => { trial.operands[i] = operands[i]; });
    let coordinate_first = matches!(
        operation.parameters()[0],
        crate::operation::Parameter::Tuple
    );
    let found = match cause {
        Cause::WrongOperand
        | Cause::Overflow
        | Cause::TooManyLeaves
        | Cause::TooDeep
        | Cause::SearchLimit => false,
        Cause::Swizzled => trial.unswizzle(),
        Cause::PartialBlock { .. } => trial.round_up_target(),
        Cause::TooManyModes { rank, .. } => trial.shorten(rank as usize),
        Cause::OutOfRange { extent, .. } => trial.adjust(
            if coordinate_first {
                0
            } else {
                operands.len() - 1
            },
            extent - 1,
        ),
        Cause::UnevenStep { extent: unit, .. }
        | Cause::Carry { extent: unit, .. }
        | Cause::Indivisible { extent: unit, .. }
        | Cause::PartialVector { filled: unit, .. }
        | Cause::SwizzleTearsVector { run: unit, .. }
        | Cause::Interleaved { span: unit, .. }
        | Cause::Misaligned { unit, .. } => trial.adjust_any(unit),
        _ => trial.adjust_any(1),
    };
    if found {
        Some(super::call(
            operation,
            trial.operands.split_at(trial.count).0,
        ))
    } else {
        None
    }
}

struct Trial {
    operation: Operation,
    operands: [Value; 3],
    count: usize,
    attempts: usize,
}

impl Trial {
    /// Puts `value` in `position`, and leaves it there if the operation then works.
    const fn works(&mut self, position: usize, value: Value) -> bool {
        self.attempts += 1;
        let original = core::mem::replace(&mut self.operands[position], value);
        let works = self
            .operation
            .attempt(self.operands.split_at(self.count).0)
            .is_ok();
        if !works {
            self.operands[position] = original;
        }
        works
    }

    const fn unswizzle(&mut self) -> bool {
        each!(i in 0, self.count => {
            if let Value::Layout(layout) = self.operands[i] {
                if self.works(i, Value::Layout(layout.unswizzled())) {
                    return true;
                }
            }
        });
        false
    }

    const fn round_up_target(&mut self) -> bool {
        let (Ok(block), Ok(target)) = (self.operands[0].to_layout(), self.operands[1].to_shape())
        else {
            return false;
        };
        let mut extents = [1; crate::MAX_LEAVES];
        each!(i in 0, target.rank() => {
            let Ok(extent) = target.mode(i).size() else { return false };
            let unit = if i < block.rank() { block.mode(i).size() } else { 1 };
            extents[i] = crate::arithmetic::ceil_div(extent, unit).saturating_mul(unit);
        });
        matches!(IntTuple::flat(extents.split_at(target.rank()).0), Ok(target) if self.works(1, Value::Tuple(target)))
    }

    /// Drops the entries of a by-mode tiler past `rank`.
    const fn shorten(&mut self, rank: usize) -> bool {
        let Ok(tiler) = self.operands[1].to_tiler() else {
            return false;
        };
        if !matches!(tiler.view(), TilerView::ByMode(modes) if modes > rank) {
            return false;
        }
        let mut entries = [Tiler::KEEP; crate::MAX_LEAVES];
        each!(i in 0, rank => { entries[i] = tiler.mode(i); });
        matches!(Tiler::by_mode(entries.split_at(rank).0), Ok(shorter) if self.works(1, Value::Tiler(shorter)))
    }

    /// Prefers to change the last operand, and one number of it to all of its strides.
    const fn adjust_any(&mut self, unit: i64) -> bool {
        let last = self.count - 1;
        self.adjust(last, unit) || self.compact(last) || self.compact(0) || self.take_whole()
    }

    /// Tries nearby values for each single number of one operand, the nearest first.
    const fn adjust(&mut self, position: usize, unit: i64) -> bool {
        let (shape, stride) = match &self.operands[position] {
            Value::Tuple(tuple) => (*tuple, None),
            Value::Layout(layout) => (layout.shape, Some(layout.stride)),
            Value::Tiler(tiler) => (tiler.entries.shape, None),
            _ => return false,
        };
        each!(choice in 0, CANDIDATES => {
            each!(leaf in 0, shape.leaf_count() => {
                if self.attempts >= ATTEMPTS {
                    return false;
                }
                if let Some(stride) = &stride {
                    if self.try_number(position, leaf, true, nearby(stride.leaf(leaf), unit, choice)) {
                        return true;
                    }
                }
                let extent = nearby(shape.leaf(leaf), unit, choice);
                // An extent of 1 always works and never helps, so it comes last.
                let useful = extent > 1 || choice + 1 == CANDIDATES || extent == unit;
                if useful && !shape.is_free(leaf) && self.try_number(position, leaf, false, extent) {
                    return true;
                }
            });
        });
        false
    }

    const fn try_number(
        &mut self,
        position: usize,
        leaf: usize,
        in_stride: bool,
        number: i64,
    ) -> bool {
        let mut value = self.operands[position];
        let tuple = match &mut value {
            Value::Tuple(tuple) => tuple,
            Value::Layout(layout) if in_stride => &mut layout.stride,
            Value::Layout(layout) => &mut layout.shape,
            Value::Tiler(tiler) => &mut tiler.entries.shape,
            _ => return false,
        };
        if tuple.leaf(leaf) == number || in_stride && number < 1 {
            return false;
        }
        tuple.set_leaf(leaf, number);
        let valid = match &value {
            Value::Layout(layout) => layout.validated().is_ok(),
            Value::Tiler(tiler) => tiler.entries.validated().is_ok(),
            _ => true,
        };
        valid && self.works(position, value)
    }

    /// Closes the gaps and overlaps of a layout, keeping the order of its strides if they differ.
    const fn compact(&mut self, position: usize) -> bool {
        let Value::Layout(layout) = self.operands[position] else {
            return false;
        };
        let compact: Result<DynLayout, Cause> = match ordered(&layout.shape, &layout.stride) {
            Ok(compact) => Ok(compact),
            Err(_) => column_major(&layout.shape),
        };
        matches!(compact, Ok(compact) if self.works(position, Value::Layout(compact.with_swizzle_unchecked(layout.swizzle, layout.offset))))
    }

    /// The last resort for a tiler: the operand's own shape.
    const fn take_whole(&mut self) -> bool {
        let takes_tiler = matches!(
            self.operation.parameters(),
            [_, crate::operation::Parameter::Tiler]
        );
        matches!(self.operands[0].to_shape(), Ok(shape) if takes_tiler && self.works(1, Value::Tuple(shape)))
    }
}

/// Values near `number` that suit a mode of extent `unit`, likeliest first.
const fn nearby(number: i64, unit: i64, choice: usize) -> i64 {
    let (number, unit) = (number.saturating_abs(), if unit < 1 { 1 } else { unit });
    let mut divisor = if number < 64 { number - 1 } else { 64 };
    while divisor > 1 && unit % divisor != 0 {
        divisor -= 1;
    }
    match choice {
        0 if number >= unit => number - number % unit,
        0 | 3 => unit,
        1 => (number - number % unit).saturating_add(unit),
        2 if number > 0 => 1 << number.ilog2(),
        4 => number / 2,
        5 => divisor,
        6 => number - 1,
        7 => number.saturating_add(1),
        8 => number / 4,
        9 => number,
        10 => 2,
        _ => 1,
    }
}
