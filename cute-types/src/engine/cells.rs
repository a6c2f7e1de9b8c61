//! Reads the tuples of a well-formed layout as a tree, in half the steps that terms take.
//!
//! A tuple lists its entries from the last to the first, each in a cell that tells its kind. Anything
//! irregular is left to [`Zip`], which names the mistake.

use super::num::Num;
use super::run_time::{At, Path, Route};
use super::swizzling::Plain;
use super::term::{Term, Whole, Zip};
use super::tree::{Cons, Leaf, Nil, Swizzled, Tree};
use super::verdict::Valid;
use crate::operand::Operand;

constructors! {
    /// A number that may be an extent, and the entries before it.
    Extent<N, Before>;
    /// A static number below 1.
    Stride<N, Before>;
    /// A tuple within the tuple.
    Group<Inside, Before>;
    NoCell;
    /// Cells of which one is neither a number nor a short tuple.
    Foreign;

    Read<T>;
    Irregular;
}

pub trait Cells: Pairing {}
impl<N: Num, Before: Cells> Cells for Extent<N, Before> {}
impl<N: Num, Before: Cells> Cells for Stride<N, Before> {}
impl<Inside: Cells, Before: Cells> Cells for Group<Inside, Before> {}
impl Cells for NoCell {}
impl Cells for Foreign {}

functions! {
    trait Pairing for Extent<N: Num, R: Cells> | Stride<N: Num, R: Cells> | Group<I: Cells, R: Cells> | NoCell | Foreign;

    /// (this:strides, modes…), where this is the shape
    fn Paired(Strides: Cells, Modes: Tree) -> Reading {
        Extent => StrideOf<Strides, N, R, Modes>,
        Stride => Irregular,
        Group => StridesOf<Strides, I, R, Modes>,
        NoCell => Ended<Strides, Modes>,
        Foreign => Irregular,
    }
    /// The same, where this is the stride and the shape's cell held `E`.
    fn StrideOf(E: Num, Shape: Cells, Modes: Tree) -> Reading {
        Extent => Paired<Shape, R, Cons<Leaf<E, N>, Modes>>,
        Stride => Paired<Shape, R, Cons<Leaf<E, N>, Modes>>,
        _ => Irregular,
    }
    fn StridesOf(Extents: Cells, Shape: Cells, Modes: Tree) -> Reading {
        Extent => Irregular,
        Stride => Irregular,
        Group => Nested<Paired<Extents, I, Nil>, Shape, R, Modes>,
        _ => Irregular,
    }
    fn Ended(Modes: Tree) -> Reading {
        Extent => Irregular, Stride => Irregular, Group => Irregular, NoCell => Read<Modes>, Foreign => Irregular,
    }
}

pub trait Reading: Resuming {}
impl<T: Tree> Reading for Read<T> {}
impl Reading for Irregular {}

functions! {
    trait Resuming for Read<T: Tree> | Irregular;

    fn Nested(Shape: Cells, Strides: Cells, Modes: Tree) -> Reading {
        Read => Paired<Shape, Strides, Cons<T, Modes>>,
        Irregular => Irregular,
    }
    fn OrZipped(Shape: Operand, Strides: Operand, P: Path) -> Term {
        Read => Whole<T, Plain, Valid>,
        Irregular => Swizzled<Zip<Shape::Term<ShapeAt<P>>, Strides::Term<StrideAt<P>>>, Plain>,
    }
}

type ShapeAt<P> = At<P, { Route::SHAPE }>;
type StrideAt<P> = At<P, { Route::STRIDE }>;

/// The term of `Layout<Shape, Strides>` at the path `P`.
pub type LayoutTerm<Shape, Strides, P> = OrZipped<
    Paired<<Shape as Operand>::Cells<ShapeAt<P>>, <Strides as Operand>::Cells<StrideAt<P>>, Nil>,
    Shape,
    Strides,
    P,
>;
