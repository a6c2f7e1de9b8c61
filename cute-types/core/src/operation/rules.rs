//! The rule of each operation on values. The type engine mirrors it in `algebra/op.rs`.

use super::{Operation, Parameter};
use crate::algebra::structure::Rearrangement;
use crate::algebra::tile::{Grouping, Tiling};
use crate::algebra::{
    basis, common, complement, compose, construct, coordinate, image, inverse, like, parts, recast,
    shape, swizzled, tile,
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
        match (self, self.parameter(position), operand) {
            (_, Parameter::Any, _) | (_, Parameter::Shape, Value::Layout(_)) => true,
            (Rank | Depth | Congruent | WeaklyCongruent | MakeLayout | Composition, ..) => true,
            (Stride | Nullspace | Coshape | TileAndOffset | PartitionAndOffset, ..) => {
                position == 0
            }
            (Crd2idx | SliceAndOffset | DomainOffset, ..) => position > 0,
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
            _ if self.keeps_kind() => self.rearranged(operands),
            (Self::MakeFragmentLike, [Value::Tuple(_) | Value::Tiler(_)]) => {
                Ok(Value::Layout(tri!(operands[0].to_layout())))
            }
            (Self::TileAndOffset | Self::PartitionAndOffset, [whole, rest @ ..]) => {
                let (part, offset) = tri!(self.part(&tri!(whole.to_layout()), rest));
                Ok(Value::Sliced(part, offset))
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
                return Ok(Value::int(tri!(common::max_common_vector(
                    a,
                    &tri!(b.to_layout())
                ))));
            }
            (Self::Coshape, _) => return Ok(Value::Tuple(tri!(image::coshape(a)))),
            (Self::MakeLayoutLike, _) => Ok(like::make_layout_like(a)),
            (Self::MakeFragmentLike, _) => like::make_fragment_like(a),
            (Self::Composition, [Value::Layout(b)]) if b.swizzle.is_some() => {
                swizzled::composition(a, b)
            }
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
            (Self::MaxCommonLayout, [b]) => common::max_common_layout(a, &tri!(b.to_layout())),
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
            (Self::ProductEach, _) => Value::Tuple(tri!(shape::product_each(a))),
            (Self::RoundUp, [unit]) => {
                Value::Tuple(tri!(shape::round_up(a, &tri!(unit.to_shape()))))
            }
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
        let (part, offset) = tri!(match self {
            Self::DomainOffset => parts::domain_offset(at, &layout),
            _ => coordinate::slice_and_offset(at, &layout),
        });
        Ok(Value::Sliced(part, offset))
    }

    const fn part(self, whole: &DynLayout, rest: &[Value]) -> Result<(DynLayout, IntTuple), Cause> {
        let (mut at, mut projection) = (tri!(rest[1].to_tuple()), IntTuple::int(1));
        if let [_, _, given] = rest {
            projection = tri!(given.to_tuple());
        }
        if matches!(self, Self::PartitionAndOffset) {
            // Types have three operands, so they pair the index with the projection.
            if rest.len() == 2 && at.rank() == 2 {
                (at, projection) = (at.mode(0), at.mode(1));
            }
            let index = tri!(Value::Tuple(at).to_int());
            return parts::local_partition(whole, &tri!(rest[0].to_layout()), index, &projection);
        }
        let mut tiler = rest[0];
        if rest.len() == 3 {
            tiler = tri!(Self::Dice.rearranged(&[Value::Tuple(projection), tiler]));
            at = tri!(Rearrangement::Dice(&projection).of_tuple(&at, &at));
        }
        parts::local_tile(whole, &tri!(tiler.to_tiler()), &at)
    }
}

/// As in C++: of a shape, of a shape and a stride, or of layouts as its modes.
pub(super) const fn make_layout(operands: &[Value]) -> Result<DynLayout, Cause> {
    match operands {
        [shape @ (Value::Tuple(_) | Value::Tiler(_))] => shape.to_layout(),
        [
            shape @ (Value::Tuple(_) | Value::Tiler(_)),
            stride @ (Value::Tuple(_) | Value::Tiler(_)),
        ] => with_stride(shape, stride),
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
