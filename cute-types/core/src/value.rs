//! An operand or a result of the table of operations.

use crate::algebra::construct::column_major;
use crate::int_tuple::TupleBuilder;
use crate::text::Text;
use crate::{Cause, DynLayout, Error, ErrorKind, IntTuple, MAX_LEAVES, Tiler};

/// Anything that the algebra takes or gives.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Value {
    /// The answer of a predicate.
    Bool(bool),
    /// An integer, shape, stride or coordinate.
    Tuple(IntTuple),
    /// A layout.
    Layout(DynLayout),
    /// A by-mode tiler.
    Tiler(Tiler),
    /// A slice and its offset, which with basis strides is a coordinate.
    Sliced(DynLayout, IntTuple),
}

impl Value {
    /// An integer.
    pub const fn int(value: i64) -> Self {
        Self::Tuple(IntTuple::int(value))
    }

    /// `(modes...)`: a tuple if no mode holds a layout, else a by-mode tiler.
    pub const fn tuple(modes: &[Self]) -> Result<Self, Cause> {
        if modes.len() > MAX_LEAVES {
            return Err(Cause::TooManyLeaves);
        }
        let (mut tuple, mut only_tuples) = (TupleBuilder::new(), true);
        each!(i in 0, modes.len() => {
            match &modes[i] {
                Self::Tuple(mode) => tuple.push(mode),
                _ => only_tuples = false,
            }
        });
        if only_tuples {
            return Ok(Self::Tuple(tri!(tuple.finish())));
        }
        let mut tilers = [Tiler::KEEP; MAX_LEAVES];
        each!(i in 0, modes.len() => { tilers[i] = tri!(modes[i].to_tiler()); });
        Ok(Self::Tiler(tri!(Tiler::by_mode(
            tilers.split_at(modes.len()).0
        ))))
    }

    /// Whether it holds a basis stride.
    pub const fn has_basis(&self) -> bool {
        match self {
            Self::Bool(_) => false,
            Self::Tuple(tuple) => tuple.has_basis(),
            Self::Layout(layout) | Self::Sliced(layout, _) => layout.stride.has_basis(),
            Self::Tiler(tiler) => tiler.entries.stride.has_basis(),
        }
    }

    /// Whether it has no `?`.
    pub const fn is_static(&self) -> bool {
        const fn is_static(tuple: &IntTuple) -> bool {
            each!(i in 0, tuple.leaf_count() => {
                if tuple.is_run_time(i) {
                    return false;
                }
            });
            true
        }
        let layout = match self {
            Self::Bool(_) => return true,
            Self::Tuple(tuple) => return is_static(tuple),
            Self::Tiler(tiler) => tiler.entries(),
            Self::Layout(layout) | Self::Sliced(layout, _) => layout,
        };
        is_static(&layout.shape)
            && is_static(&layout.stride)
            && layout.offset != DynLayout::RUN_TIME_OFFSET
    }

    /// Refuses a `?`.
    pub const fn check_static(&self) -> Result<(), Error> {
        if self.is_static() {
            return Ok(());
        }
        let (headline, cause) = (
            text![self, " has a run-time leaf"],
            text!["this needs all its numbers during compilation"],
        );
        Err(Error::new(
            ErrorKind::Algebra(Cause::RunTimeStructure),
            &headline,
            &cause,
        )
        .with_help(&text![
            "take a static tile of it, or call `.to_dyn()` on a value of it"
        ]))
    }

    /// The refusal of an assertion that it equals `other`.
    pub const fn mismatch(&self, other: &Self) -> Error {
        Error::new(
            ErrorKind::Mismatch,
            &text!["the two are not equal"],
            &text![" left: ", self, "\nright: ", other],
        )
    }

    /// As a static `(M,N,K)`.
    pub const fn to_mnk(&self) -> Result<[i64; 3], Error> {
        match self.to_tuple() {
            Ok(tile) if tile.depth() == 1 && tile.rank() == 3 && tile.is_known() => {
                Ok([tile.leaf(0), tile.leaf(1), tile.leaf(2)])
            }
            _ => Err(Error::new(
                ErrorKind::Profile,
                &text![self, " is not an (M,N,K)"],
                &text!["that is a tuple of three static extents"],
            )),
        }
    }

    /// As an integer.
    pub const fn to_int(&self) -> Result<i64, Cause> {
        match self {
            Self::Tuple(tuple) if !tuple.is_tuple() && tuple.is_known() => Ok(tuple.leaf(0)),
            _ => Err(Cause::WrongOperand),
        }
    }

    /// As a tuple, which a layout is not.
    pub const fn to_tuple(&self) -> Result<IntTuple, Cause> {
        match self {
            Self::Tuple(tuple) => Ok(*tuple),
            Self::Tiler(tiler) => match tiler.as_tuple() {
                Some(tuple) => Ok(tuple),
                None => Err(Cause::WrongOperand),
            },
            _ => Err(Cause::WrongOperand),
        }
    }

    /// As a shape. A layout stands for its shape.
    pub const fn to_shape(&self) -> Result<IntTuple, Cause> {
        match self {
            Self::Layout(layout) => Ok(layout.shape),
            _ => self.to_tuple(),
        }
    }

    /// As a layout. A shape stands for its column-major layout.
    pub const fn to_layout(&self) -> Result<DynLayout, Cause> {
        match self {
            Self::Layout(layout) => Ok(*layout),
            _ => column_major(&tri!(self.to_tuple())),
        }
    }

    /// As a tiler. A shape applies mode by mode.
    pub const fn to_tiler(&self) -> Result<Tiler, Cause> {
        match self {
            Self::Tuple(shape) => Tiler::shape(shape),
            Self::Layout(layout) => Tiler::layout(layout),
            Self::Tiler(tiler) => Ok(*tiler),
            _ => Err(Cause::WrongOperand),
        }
    }

    pub(crate) const fn write(&self, text: &mut Text) {
        match self {
            Self::Bool(answer) => put!(text, if *answer { "true" } else { "false" }),
            Self::Tuple(tuple) => put!(text, tuple),
            Self::Layout(layout) => put!(text, layout),
            Self::Tiler(tiler) => put!(text, tiler),
            Self::Sliced(layout, offset) => put!(text, "(", layout, ",", offset, ")"),
        }
    }
}

printable!(Value);
