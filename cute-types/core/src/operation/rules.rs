//! The rule of each operation on values. The type engine mirrors it in `algebra/op.rs`.

use super::{Operation, Parameter};
use crate::algebra::tile::{Grouping, Tiling};
use crate::algebra::{
    basis, coalesce, complement, compose, construct, coordinate, image, inverse, recast, shape,
    structure, tile,
};
use crate::layout::LayoutBuilder;
use crate::value::Value;
use crate::{Cause, DynLayout, IntTuple};

impl Operation {
    /// Whether this is a divide or a product of the four that take a tiler, and which.
    pub(crate) const fn tiling(self) -> Option<(Tiling, Grouping)> {
        Some(match self {
            Self::LogicalDivide => (Tiling::Divide, Grouping::Logical),
            Self::ZippedDivide => (Tiling::Divide, Grouping::Zipped),
            Self::TiledDivide => (Tiling::Divide, Grouping::Tiled),
            Self::FlatDivide => (Tiling::Divide, Grouping::Flat),
            Self::LogicalProduct => (Tiling::Product, Grouping::Logical),
            Self::ZippedProduct => (Tiling::Product, Grouping::Zipped),
            Self::TiledProduct => (Tiling::Product, Grouping::Tiled),
            Self::FlatProduct => (Tiling::Product, Grouping::Flat),
            _ => return None,
        })
    }

    /// Whether `operand` may hold basis strides at `position`. An operation refuses them until it is
    /// listed here, so that none reads a scale as an offset.
    const fn takes_basis(self, position: usize, operand: &Value) -> bool {
        use Operation::*;
        let parameters = self.parameters();
        let wants_shape =
            position < parameters.len() && matches!(parameters[position], Parameter::Shape);
        match (self, operand) {
            (_, Value::Layout(_)) if wants_shape => true,
            (Rank | Depth | Flatten | Congruent | WeaklyCongruent, _) => true,
            (MakeLayout | Append | Prepend | Composition, _) => true,
            (
                Stride | Coalesce | Filter | FilterZeros | Nullspace | Get | Select | Take | Group,
                _,
            ) => position == 0,
            (Crd2idx | Slice | SliceAndOffset, _) => position > 0,
            _ => position == 0 && matches!(self.tiling(), Some((Tiling::Divide, _))),
        }
    }

    /// Evaluates the operation, without the cost of explaining a refusal.
    pub const fn attempt(self, operands: &[Value]) -> Result<Value, Cause> {
        let (least, most) = self.arity();
        if operands.len() < least || operands.len() > most {
            return Err(Cause::WrongOperand);
        }
        each!(i in 0, operands.len() => {
            if operands[i].has_basis() && !self.takes_basis(i, &operands[i]) {
                return Err(Cause::BasisStride);
            }
        });
        match (self, operands) {
            (Self::Flatten, [Value::Layout(layout)]) => {
                Ok(Value::Layout(structure::flatten(layout)))
            }
            (Self::MakeLayout, _) => Ok(Value::Layout(tri!(make_layout(operands)))),
            (Self::Crd2idx, [at, shape, stride]) => {
                let layout = tri!(with_stride(shape, stride));
                Ok(Value::Tuple(tri!(coordinate::crd2idx(
                    &tri!(at.to_tuple()),
                    &layout
                ))))
            }
            _ => match self.parameters()[0] {
                Parameter::Layout => {
                    self.on_layout(&tri!(operands[0].to_layout()), operands.split_at(1).1)
                }
                Parameter::Shape => {
                    self.on_shape(&tri!(operands[0].to_shape()), operands.split_at(1).1)
                }
                _ => self.on_coordinate(&tri!(operands[0].to_tuple()), &operands[1]),
            },
        }
    }

    const fn on_layout(self, a: &DynLayout, rest: &[Value]) -> Result<Value, Cause> {
        if let Some((tiling, grouping)) = self.tiling() {
            return Ok(Value::Layout(tri!(tile::tile(
                a,
                &tri!(rest[0].to_tiler()),
                tiling,
                grouping
            ))));
        }
        let result = match (self, rest) {
            (Self::Cosize, _) => return Ok(Value::int(tri!(image::cosize(a)))),
            (Self::Stride, _) => return Ok(Value::Tuple(a.stride)),
            (Self::IsInjective, _) => return Ok(Value::Bool(tri!(image::is_injective(a)))),
            (Self::IsBijective, _) => return Ok(Value::Bool(tri!(image::is_bijective(a)))),
            (Self::MaxCommonVector, [b]) => {
                return Ok(Value::int(tri!(inverse::max_common_vector(
                    a,
                    &tri!(b.to_layout())
                ))));
            }
            (Self::Coalesce, []) => coalesce::coalesce(a, &IntTuple::int(1)),
            (Self::Coalesce, [profile]) => coalesce::coalesce(a, &tri!(profile.to_shape())),
            (Self::Filter, []) => coalesce::filter(a, &IntTuple::int(1)),
            (Self::Filter, [profile]) => coalesce::filter(a, &tri!(profile.to_shape())),
            (Self::FilterZeros, _) => Ok(coalesce::filter_zeros(a)),
            (Self::Get, _) => structure::get(a, &tri!(indices(rest))),
            (Self::Select, _) => structure::select(a, &tri!(indices(rest))),
            (Self::Take, [start, end]) => {
                structure::take(a, tri!(start.to_int()), tri!(end.to_int()))
            }
            (Self::Group, [start, end]) => {
                structure::group(a, tri!(start.to_int()), tri!(end.to_int()))
            }
            (Self::Append, [mode]) => structure::extend(a, &tri!(mode.to_layout()), false),
            (Self::Prepend, [mode]) => structure::extend(a, &tri!(mode.to_layout()), true),
            (Self::Composition, [tiler]) => compose::composition(a, &tri!(tiler.to_tiler())),
            (Self::Complement, []) => complement::complement(a, None),
            (Self::Complement, [cotarget]) => {
                complement::complement(a, Some(&tri!(cotarget.to_shape())))
            }
            (Self::BlockedProduct, [b]) => {
                tile::interleaved_product(a, &tri!(b.to_layout()), false)
            }
            (Self::RakedProduct, [b]) => tile::interleaved_product(a, &tri!(b.to_layout()), true),
            (Self::TileToShape, [target]) => tile::tile_to_shape(a, &tri!(target.to_shape()), None),
            (Self::TileToShape, [target, order]) => {
                tile::tile_to_shape(a, &tri!(target.to_shape()), Some(&tri!(order.to_tuple())))
            }
            (Self::RightInverse, _) => inverse::right_inverse(a),
            (Self::LeftInverse, _) => inverse::left_inverse(a),
            (Self::MaxCommonLayout, [b]) => inverse::max_common_layout(a, &tri!(b.to_layout())),
            (Self::Nullspace, _) => inverse::nullspace(a),
            (Self::Upcast, [width]) => recast::upcast(a, tri!(width.to_int())),
            (Self::Downcast, [parts]) => recast::downcast(a, tri!(parts.to_int())),
            (Self::RecastLayout, [from, to]) => {
                recast::recast(a, tri!(from.to_int()), tri!(to.to_int()))
            }
            _ => Err(Cause::WrongOperand),
        };
        Ok(Value::Layout(tri!(result)))
    }

    const fn on_shape(self, a: &IntTuple, rest: &[Value]) -> Result<Value, Cause> {
        Ok(match (self, rest) {
            (Self::Size, _) => Value::int(tri!(a.size())),
            (Self::Rank, _) => Value::int(a.rank() as i64),
            (Self::Depth, _) => Value::int(a.depth() as i64),
            (Self::Shape, _) => Value::Tuple(*a),
            (Self::Flatten, _) => Value::Tuple(a.flatten()),
            (Self::RowMajor, _) => Value::Layout(tri!(construct::row_major(a))),
            (Self::MakeIdentityLayout, _) => Value::Layout(tri!(basis::identity(a))),
            (Self::MakeOrderedLayout, [order]) => {
                Value::Layout(tri!(construct::ordered(a, &tri!(order.to_tuple()))))
            }
            (Self::ShapeDiv, [b]) => {
                Value::Tuple(tri!(shape::divide(a, &tri!(b.to_shape()), true)))
            }
            (Self::CeilDiv, [b]) => {
                Value::Tuple(tri!(shape::divide(a, &tri!(b.to_shape()), false)))
            }
            (Self::Congruent, [b]) => Value::Bool(a.congruent(&tri!(b.to_shape()))),
            (Self::WeaklyCongruent, [b]) => {
                Value::Bool(shape::refines(a, &tri!(b.to_shape()), false))
            }
            (Self::Compatible, [b]) => Value::Bool(shape::refines(a, &tri!(b.to_shape()), true)),
            (Self::EvenlyDivides, [tiler]) => {
                Value::Bool(tri!(tile::evenly_divides(a, &tri!(tiler.to_tiler()))))
            }
            _ => return Err(Cause::WrongOperand),
        })
    }

    const fn on_coordinate(self, at: &IntTuple, of: &Value) -> Result<Value, Cause> {
        if matches!(self, Self::Idx2crd) {
            let shape = tri!(of.to_shape());
            // The limit on a size holds even if the coordinate takes each mode apart.
            tri!(shape.size());
            return Ok(Value::Tuple(tri!(coordinate::idx2crd(at, &shape))));
        }
        let layout = tri!(of.to_layout());
        if matches!(self, Self::Crd2idx) {
            return Ok(Value::Tuple(tri!(coordinate::crd2idx(at, &layout))));
        }
        let (slice, offset) = tri!(coordinate::slice_and_offset(at, &layout));
        Ok(if matches!(self, Self::Slice) {
            Value::Layout(slice)
        } else {
            Value::Sliced(slice, offset)
        })
    }
}

/// As in C++: of a shape, of a shape and a stride, or of layouts as its modes.
const fn make_layout(operands: &[Value]) -> Result<DynLayout, Cause> {
    match operands {
        [Value::Tuple(shape)] => construct::column_major(shape),
        [shape @ Value::Tuple(_), stride @ Value::Tuple(_)] => with_stride(shape, stride),
        _ => {
            let mut modes = LayoutBuilder::new();
            each!(i in 0, operands.len() => {
                let mode = tri!(operands[i].to_layout());
                tri!(crate::algebra::plain(&mode));
                modes.push(&mode);
            });
            tri!(modes.finish()).validated()
        }
    }
}

const fn with_stride(shape: &Value, stride: &Value) -> Result<DynLayout, Cause> {
    let (shape, stride) = (tri!(shape.to_tuple()), tri!(stride.to_tuple()));
    if !shape.congruent(&stride) {
        return Err(Cause::NotCongruent);
    }
    if !stride.is_known_stride() {
        return Err(Cause::WrongOperand);
    }
    DynLayout::from_parts(shape, stride).validated()
}

/// Mode indices, given one by one or as a tuple.
const fn indices(operands: &[Value]) -> Result<IntTuple, Cause> {
    match tri!(Value::tuple(operands)) {
        Value::Tuple(indices) if indices.is_known() => Ok(indices),
        _ => Err(Cause::WrongOperand),
    }
}
