//! The operations whose result has the kind of their operand: a layout, a tuple or a tiler.

use super::Operation;
use super::rules::make_layout;
use crate::algebra::coalesce::{self, zeros_as_ones};
use crate::algebra::coordinate::slice_and_offset;
use crate::algebra::structure::{Rearrangement, below};
use crate::tiler::TilerView;
use crate::value::Value;
use crate::{Cause, DynLayout, IntTuple, Tiler};

impl Operation {
    pub(super) const fn rearranged(self, operands: &[Value]) -> Result<Value, Cause> {
        use Rearrangement::*;
        let (subject, entry) = (&operands[0], None);
        let (rule, entry) = match (self, operands.split_at(1).1) {
            (Self::Coalesce | Self::Filter, profile) => return self.simplified(subject, profile),
            (Self::FilterZeros, _) => {
                return Ok(match subject {
                    Value::Layout(layout) => Value::Layout(coalesce::filter_zeros(layout)),
                    _ => Value::Tuple(tri!(zeros_as_ones(&tri!(subject.to_tuple())))),
                });
            }
            (Self::Get, path) => return get(subject, &tri!(indices(path))),
            (Self::Select, modes) => return apply(Select(&tri!(indices(modes))), subject, None),
            (Self::Slice, [Value::Layout(layout)]) => {
                let (slice, _) = tri!(slice_and_offset(&tri!(subject.to_tuple()), layout));
                return Ok(Value::Layout(slice));
            }
            (Self::Slice, [of]) => return apply(Slice(&tri!(subject.to_tuple())), of, None),
            (Self::Dice, [of]) => return apply(Dice(&tri!(subject.to_tuple())), of, None),
            (Self::Zip, [_]) => {
                let rows = match subject {
                    Value::Layout(_) => Value::Layout(tri!(make_layout(operands))),
                    _ => tri!(Value::tuple(operands)),
                };
                return apply(Zip, &rows, None);
            }
            (Self::Zip, _) => (Zip, entry),
            (Self::Flatten, _) => (Flatten, entry),
            (Self::Reverse, _) => (Reverse, entry),
            (Self::Take, [start, end]) => (Take(tri!(start.to_int()), tri!(end.to_int())), entry),
            (Self::Group, [start, end]) => (Group(tri!(start.to_int()), tri!(end.to_int())), entry),
            (Self::Remove, [index]) => (Remove(tri!(index.to_int())), entry),
            (Self::Append, [mode, to @ ..]) => (Append(tri!(optional(to))), Some(mode)),
            (Self::Prepend, [mode, to @ ..]) => (Prepend(tri!(optional(to))), Some(mode)),
            (Self::Replace, [mode, index]) => (Replace(tri!(index.to_int())), Some(mode)),
            (Self::Insert, [mode, index]) => (Insert(tri!(index.to_int())), Some(mode)),
            _ => return Err(Cause::WrongOperand),
        };
        apply(rule, subject, entry)
    }

    /// A shape simplifies as its column-major layout does.
    const fn simplified(self, subject: &Value, profile: &[Value]) -> Result<Value, Cause> {
        let layout = tri!(subject.to_layout());
        let profile = match profile {
            [profile] => tri!(profile.to_shape()),
            _ => IntTuple::int(1),
        };
        let result = tri!(match self {
            Self::Coalesce => coalesce::coalesce(&layout, &profile),
            _ => coalesce::filter(&layout, &profile),
        });
        Ok(match subject {
            Value::Layout(_) => Value::Layout(result),
            _ => Value::Tuple(result.shape),
        })
    }
}

/// A layout takes a shape as the mode of its column-major layout, and a tuple that takes a layout
/// becomes a tiler.
const fn apply(
    rule: Rearrangement<'_>,
    subject: &Value,
    entry: Option<&Value>,
) -> Result<Value, Cause> {
    let entry = match entry {
        Some(entry) => *entry,
        None if matches!(subject, Value::Layout(_)) => Value::Layout(DynLayout::UNIT),
        None => Value::int(1),
    };
    Ok(match (subject, subject.to_tuple(), entry.to_tuple()) {
        (Value::Layout(layout), ..) => {
            Value::Layout(tri!(rule.of_layout(layout, &tri!(entry.to_layout()))))
        }
        (_, Ok(tuple), Ok(entry)) => Value::Tuple(tri!(rule.of_tuple(&tuple, &entry))),
        _ => Value::entry(&tri!(
            rule.of_tiler(&tri!(subject.to_tiler()), &tri!(entry.to_tiler()))
        )),
    })
}

/// Follows `path` down through nested modes, which may lead from a tiler or a pair into a layout.
const fn get(subject: &Value, path: &IntTuple) -> Result<Value, Cause> {
    let mut mode = *subject;
    each!(i in 0, path.leaf_count() => {
        let index = path.leaf(i);
        mode = match &mode {
            Value::Tuple(tuple) => Value::Tuple(tuple.mode(tri!(below(index, tuple.rank())))),
            Value::Layout(layout) => Value::Layout(layout.mode(tri!(below(index, layout.rank())))),
            Value::Tiler(tiler) => Value::entry(&tiler.mode(tri!(below(index, tiler.guide.rank())))),
            Value::Sliced(layout, offset) => [Value::Layout(*layout), Value::Tuple(*offset)][tri!(below(index, 2))],
            Value::Bool(_) => return Err(Cause::WrongOperand),
        };
    });
    Ok(mode)
}

const fn optional(operand: &[Value]) -> Result<Option<i64>, Cause> {
    match operand {
        [number] => Ok(Some(tri!(number.to_int()))),
        _ => Ok(None),
    }
}

/// Mode indices, given one by one or as a tuple.
const fn indices(operands: &[Value]) -> Result<IntTuple, Cause> {
    match tri!(Value::tuple(operands)) {
        Value::Tuple(indices) if indices.is_known() => Ok(indices),
        _ => Err(Cause::WrongOperand),
    }
}

impl Value {
    /// An entry of a tiler, as the tuple or the layout that it spells if it is one.
    pub(crate) const fn entry(entry: &Tiler) -> Self {
        match (entry.as_tuple(), entry.view()) {
            (Some(tuple), _) => Self::Tuple(tuple),
            (_, TilerView::Layout(layout)) => Self::Layout(layout),
            _ => Self::Tiler(*entry),
        }
    }
}
