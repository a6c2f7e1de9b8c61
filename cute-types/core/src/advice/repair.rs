//! Searches for the nearest operands that work. Every fix is evaluated before it is offered.

use super::modes::{outline, refused_divide};
use super::nearby::{CHOICES, nearby};
use crate::algebra::construct::ordered;
use crate::algebra::tile::Tiling;
use crate::arithmetic::{ceil_div, max, min};
use crate::int_tuple::TupleBuilder;
use crate::layout::LayoutBuilder;
use crate::operation::{Operation, Parameter};
use crate::text::Text;
use crate::tiler::{TilerBuilder, TilerView};
use crate::value::Value;
use crate::{Cause, DynLayout, IntTuple, Tiler};

/// How many leaves the search may put through the operation in all. It keeps a refusal quick, and
/// in const evaluation below the compiler's limit.
const BUDGET: usize = 1200;
const MOST_OPERANDS: usize = 6;
/// How many separate mistakes one fix may mend.
const MOST_ROUNDS: usize = 3;

pub(super) const fn find(operation: Operation, operands: &[Value], cause: Cause) -> Option<Text> {
    if operands.is_empty() || operands.len() > MOST_OPERANDS {
        return None;
    }
    let mut trial = Trial::new(operation, operands, BUDGET);
    if !trial.mend(cause) {
        return None;
    }
    Some(super::call(trial.operation, trial.operands()))
}

/// A call that changes until it works.
struct Trial {
    operation: Operation,
    operands: [Value; MOST_OPERANDS],
    count: usize,
    budget: usize,
    rounds: usize,
}

impl Trial {
    const fn new(operation: Operation, operands: &[Value], budget: usize) -> Self {
        let mut trial = Self {
            operation,
            operands: [Value::Bool(false); MOST_OPERANDS],
            count: operands.len(),
            budget,
            rounds: 0,
        };
        each!(i in 0, operands.len() => { trial.operands[i] = operands[i]; });
        trial
    }

    const fn operands(&self) -> &[Value] {
        self.operands.split_at(self.count).0
    }

    const fn attempt(&mut self) -> Result<Value, Cause> {
        each!(i in 0, self.count => {
            if let Some((shape, _)) = numbers(&self.operands[i]) {
                self.budget = self.budget.saturating_sub(shape.leaf_count() * max(shape.depth() as i64, 1) as usize);
            }
        });
        self.operation.attempt(self.operands())
    }

    /// Puts `value` in `position`, and leaves it there if the operation then works.
    const fn works(&mut self, position: usize, value: Value) -> bool {
        let original = core::mem::replace(&mut self.operands[position], value);
        let works = self.attempt().is_ok();
        if !works {
            self.operands[position] = original;
        }
        works
    }

    /// Mends whatever is still wrong.
    const fn mend_rest(&mut self) -> bool {
        match self.attempt() {
            Ok(_) => true,
            Err(cause) => self.budget > 0 && self.mend(cause),
        }
    }

    const fn mend(&mut self, cause: Cause) -> bool {
        let last = self.count - 1;
        let changed = match (cause, self.operation) {
            (
                Cause::WrongOperand
                | Cause::Overflow
                | Cause::TooManyLeaves
                | Cause::TooDeep
                | Cause::SearchLimit
                | Cause::BasisStride
                | Cause::MixedStrides,
                _,
            ) => false,
            (Cause::Swizzled | Cause::SwizzleScattered, _) => self.unswizzle(),
            (_, Operation::LeftInverse)
                if matches!(
                    self.operands[0],
                    Value::Layout(DynLayout {
                        swizzle: Some(_),
                        ..
                    })
                ) =>
            {
                self.unswizzle()
            }
            (Cause::NoBijection, _) => self.renumber_threads(),
            (Cause::TooManyModes { modes, .. }, Operation::Append | Operation::Prepend) => {
                self.operands[last] = Value::int(modes);
                true
            }
            (_, Operation::TileAndOffset | Operation::PartitionAndOffset) => self.mend_part(cause),
            // No change of a number gives an operand other modes.
            (Cause::NotCongruent, Operation::Zip | Operation::RoundUp | Operation::Dice)
            | (Cause::Empty, Operation::Remove | Operation::Dice) => false,
            (Cause::Empty, Operation::Slice) if !matches!(self.operands[1], Value::Layout(_)) => {
                false
            }
            (Cause::OutOfRange { .. }, _) => self.clamp(),
            (Cause::RepeatedOrder { .. }, _) => self.break_ties(),
            (Cause::PartialBlock { .. } | Cause::TooManyModes { .. }, Operation::TileToShape) => {
                self.round_up_target()
            }
            (Cause::Empty, Operation::Slice | Operation::SliceAndOffset) => {
                self.operation = Operation::Crd2idx;
                true
            }
            _ => {
                if let Some(mended) = self.mend_by_mode() {
                    return mended;
                }
                let unit = unit_of(cause);
                // A single element always works and never helps, so it comes last.
                return self.adjust(last, unit)
                    || self.compact(last)
                    || last > 0
                        && self.may_change_first()
                        && (self.adjust(0, unit) || self.compact(0))
                    || self.take_whole()
                    || last > 0 && self.works(last, self.neutral());
            }
        };
        self.rounds += 1;
        changed && self.rounds <= MOST_ROUNDS && self.mend_rest()
    }

    /// A composition or a divide takes any first operand, so its fix belongs in the tiler.
    const fn may_change_first(&self) -> bool {
        !self.takes_tiler() || matches!(self.operation.tiling(), Some((Tiling::Product, _)))
    }

    const fn takes_tiler(&self) -> bool {
        matches!(
            self.operation.parameters(),
            [Parameter::Layout, Parameter::Tiler]
        )
    }

    /// Mends each entry of a by-mode tiler or divisor on its own, and drops those past the rank.
    const fn mend_by_mode(&mut self) -> Option<bool> {
        let divides_shape = matches!(self.operation, Operation::ShapeDiv | Operation::CeilDiv);
        let (Ok(a), Ok(tiler)) = (self.operands[0].to_layout(), self.operands[1].to_tiler()) else {
            return None;
        };
        let TilerView::ByMode(rank) = tiler.view() else {
            return None;
        };
        if !(self.takes_tiler() || divides_shape && a.shape.is_tuple()) {
            return None;
        }
        let (mut modes, mut entries) = (LayoutBuilder::new(), TilerBuilder::new());
        each!(i in 0, a.rank() => {
            let entry = if i < rank { entry_value(&tiler.mode(i)) } else { Value::int(1) };
            let mut part = Self::new(self.operation, &[Value::Layout(a.mode(i)), entry], self.budget);
            let mended = i >= rank || part.mend_rest();
            self.budget = part.budget;
            let (true, Ok(mode), Ok(entry)) = (mended, part.operands[0].to_layout(), part.operands[1].to_tiler()) else {
                return Some(false);
            };
            modes.push(&mode);
            if i < rank || divides_shape {
                entries.push(&entry);
            }
        });
        let (Ok(modes), Ok(entries)) = (modes.finish(), entries.finish()) else {
            return Some(false);
        };
        let Ok(modes) = if a.shape.is_tuple() {
            modes
        } else {
            modes.mode(0)
        }
        .under(&a) else {
            return Some(false);
        };
        self.operands[0] = match self.operands[0] {
            Value::Tuple(_) if divides_shape || modes.equals(&a) => Value::Tuple(modes.shape),
            _ => Value::Layout(modes),
        };
        Some(match (&self.operands[1], entries.as_tuple()) {
            (Value::Tuple(_), Some(shape)) => self.works(1, Value::Tuple(shape)),
            _ => self.works(1, Value::Tiler(entries)),
        })
    }

    const fn unswizzle(&mut self) -> bool {
        let keeps_first = self.count > 1
            && !matches!(
                self.operation,
                Operation::MakeLayout | Operation::Complement | Operation::Zip
            );
        each!(i in keeps_first as usize, self.count => {
            if let Value::Layout(layout) = &mut self.operands[i] {
                *layout = layout.unswizzled();
            }
        });
        true
    }

    /// Moves each index or coordinate to the nearest end of its range.
    const fn clamp(&mut self) -> bool {
        if let (Parameter::Tuple, Ok(at), Ok(shape)) = (
            self.operation.parameters()[0],
            self.operands[0].to_tuple(),
            self.operands[1].to_shape(),
        ) {
            let Ok(at) = clamped(&at, &shape) else {
                return false;
            };
            self.operands[0] = Value::Tuple(at);
            return true;
        }
        let mut shape = outline(&self.operands[0]);
        let adds_a_mode = matches!(self.operation, Operation::Replace | Operation::Insert);
        each!(position in 1 + adds_a_mode as usize, self.count => {
            let Value::Tuple(indices) = &mut self.operands[position] else { return false };
            let is_end = position == 2 && matches!(self.operation, Operation::Take | Operation::Group);
            each!(i in 0, indices.leaf_count() => {
                let last = shape.rank() as i64 - !(is_end || matches!(self.operation, Operation::Insert)) as i64;
                let index = if is_end && indices.leaf(i) == -1 { -1 } else { max(is_end as i64, min(indices.leaf(i), last)) };
                indices.set_leaf(i, index);
                if matches!(self.operation, Operation::Get) {
                    shape = shape.mode(indices.leaf(i) as usize);
                }
            });
        });
        true
    }

    const fn renumber_threads(&mut self) -> bool {
        let Ok(threads) = self.operands[1].to_layout() else {
            return false;
        };
        let Ok(threads) = ordered(&threads.shape, &ranked(&threads.stride)) else {
            return false;
        };
        self.operands[1] = Value::Layout(threads);
        true
    }

    /// Mends a tiler or the shape of threads as the tiler of its divide, or moves a tile or a thread into range.
    const fn mend_part(&mut self, cause: Cause) -> bool {
        if let Some(divide) = refused_divide(self.operation, self.operands()) {
            let mut divide = Self::new(Operation::ZippedDivide, &divide, self.budget);
            let mended = self.count == 3 && divide.mend(cause);
            self.operands[1] = divide.operands[1];
            return mended;
        }
        let (Cause::OutOfRange { index, extent }, Value::Tuple(at)) =
            (cause, &mut self.operands[2])
        else {
            return false;
        };
        each!(i in 0, at.leaf_count() => {
            if at.leaf(i) == index && !at.is_free(i) {
                at.set_leaf(i, max(0, min(index, extent - 1)));
            }
        });
        true
    }

    /// Of two modes with one order, the left one runs faster.
    const fn break_ties(&mut self) -> bool {
        let Ok(order) = self.operands[self.count - 1].to_tuple() else {
            return false;
        };
        self.operands[self.count - 1] = Value::Tuple(ranked(&order));
        true
    }

    const fn round_up_target(&mut self) -> bool {
        let (Ok(block), Ok(target)) = (self.operands[0].to_layout(), self.operands[1].to_shape())
        else {
            return false;
        };
        let mut extents = TupleBuilder::new();
        each!(i in 0, max(target.rank() as i64, block.rank() as i64) as usize => {
            let Ok(extent) = (if i < target.rank() { target.mode(i).size() } else { Ok(1) }) else { return false };
            let unit = if i < block.rank() { block.mode(i).size() } else { 1 };
            extents.push_int(ceil_div(extent, unit).saturating_mul(unit));
        });
        let Ok(extents) = extents.finish() else {
            return false;
        };
        self.operands[1] = Value::Tuple(extents);
        if block.rank() > target.rank() {
            // An order of the old rank no longer fits.
            self.count = 2;
        }
        true
    }

    /// Tries nearby values for each single number of one operand, the likeliest first.
    const fn adjust(&mut self, position: usize, unit: i64) -> bool {
        let Some((shape, stride)) = numbers(&self.operands[position]) else {
            return false;
        };
        each!(choice in 0, CHOICES => {
            each!(leaf in 0, shape.leaf_count() => {
                if self.budget == 0 {
                    return false;
                }
                // A stride of 1 is meant, and that of a single element has no effect.
                if let (Some(stride), 2..) = (&stride, shape.leaf(leaf)) {
                    let number = nearby(stride.leaf(leaf), unit, choice);
                    if stride.leaf(leaf) != 1 && number > 0 && self.try_number(position, leaf, true, number) {
                        return true;
                    }
                }
                let extent = nearby(shape.leaf(leaf), unit, choice);
                let useful = extent > 1 && (stride.is_none() || shape.leaf(leaf) > 1);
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
            _ => return false,
        };
        if tuple.leaf(leaf) == number {
            return false;
        }
        tuple.set_leaf(leaf, number);
        !matches!(&value, Value::Layout(layout) if layout.validated().is_err())
            && self.works(position, value)
    }

    /// Closes the gaps and overlaps of a layout, keeping the order of its strides.
    const fn compact(&mut self, position: usize) -> bool {
        let Value::Layout(layout) = self.operands[position] else {
            return false;
        };
        if layout.stride.has_basis() {
            return false;
        }
        let mut distances = layout.stride;
        each!(i in 0, distances.leaf_count() => { distances.set_leaf(i, distances.leaf(i).abs()); });
        let Ok(compact) = ordered(&layout.shape, &ranked(&distances)) else {
            return false;
        };
        matches!(compact.under(&layout), Ok(compact) if self.works(position, Value::Layout(compact)))
    }

    /// The last operand with which the operation has nothing to do.
    const fn neutral(&self) -> Value {
        match self.operation {
            Operation::RecastLayout => self.operands[1],
            _ => Value::int(1),
        }
    }

    /// The last resort for a tiler: all of the first operand.
    const fn take_whole(&mut self) -> bool {
        let Ok(a) = self.operands[0].to_layout() else {
            return false;
        };
        self.takes_tiler() && self.works(1, Value::int(a.size()))
    }
}

/// The extents or indices of an operand, and its strides if it has any.
const fn numbers(value: &Value) -> Option<(IntTuple, Option<IntTuple>)> {
    match value {
        Value::Tuple(tuple) => Some((*tuple, None)),
        Value::Layout(DynLayout { shape, stride, .. }) => Some((*shape, Some(*stride))),
        Value::Tiler(tiler) => Some((tiler.entries.shape, None)),
        _ => None,
    }
}

const fn entry_value(entry: &Tiler) -> Value {
    match entry.view() {
        TilerView::Extent(extent) => Value::int(extent),
        TilerView::Layout(layout) => Value::Layout(layout),
        _ => Value::Tiler(*entry),
    }
}

/// The number that the operands must divide, or be a multiple of.
const fn unit_of(cause: Cause) -> i64 {
    match cause {
        Cause::UnevenStep { extent: unit, .. }
        | Cause::Carry { extent: unit, .. }
        | Cause::Indivisible { extent: unit, .. }
        | Cause::PartialVector { filled: unit, .. }
        | Cause::SwizzleTearsVector { run: unit, .. }
        | Cause::Interleaved { span: unit, .. }
        | Cause::CopiesOverlap { room: unit, .. }
        | Cause::Misaligned { unit, .. } => max(unit, 1),
        _ => 1,
    }
}

const fn clamped(at: &IntTuple, shape: &IntTuple) -> Result<IntTuple, Cause> {
    if !at.is_tuple() {
        let index = max(0, min(at.leaf(0), tri!(shape.size()) - 1));
        return Ok(if at.is_free(0) {
            *at
        } else {
            IntTuple::int(index)
        });
    }
    tri!(crate::algebra::fits(at.rank(), shape.rank()));
    let mut result = TupleBuilder::new();
    each!(i in 0, at.rank() => { result.push(&tri!(clamped(&at.mode(i), &shape.mode(i)))); });
    result.finish()
}

/// Each leaf's place in a stable sort.
const fn ranked(keys: &IntTuple) -> IntTuple {
    let mut ranks = *keys;
    each!(i in 0, keys.leaf_count() => {
        let mut before = 0;
        each!(j in 0, keys.leaf_count() => {
            before += (keys.leaf(j) < keys.leaf(i) || keys.leaf(j) == keys.leaf(i) && j < i) as i64;
        });
        ranks.set_leaf(i, before);
    });
    ranks
}
