//! Reads the tuples of a well-formed layout as a tree, in half the steps that terms take.
//!
//! A tuple lists its entries from the last to the first, each in a field that tells its kind. Anything
//! irregular is left to [`Zip`], which names the mistake, and so are basis strides.

use crate::engine::numbers::num::Num;
use crate::engine::numbers::run_time::{At, Path};
use crate::engine::numbers::verdict::Valid;
use crate::engine::terms::basis::Classified;
use crate::engine::terms::swizzling::Plain;
use crate::engine::terms::term::{Term, Whole, Zip};
use crate::engine::terms::tree::{Cons, Leaf, Nil, Tree};
use crate::operand::Operand;

constructors! {
    /// A number that may be an extent, and the entries before it.
    Extent<N, Before>;
    /// A static number below 1.
    Stride<N, Before>;
    /// A tuple within the tuple.
    Group<Inside, Before>;
    NoField;
    /// Fields of which one is neither a number nor a short tuple.
    OtherFields;

    Read<T>;
    Irregular;
}

pub trait Fields: Pairing {}
impl<N: Num, Before: Fields> Fields for Extent<N, Before> {}
impl<N: Num, Before: Fields> Fields for Stride<N, Before> {}
impl<Inside: Fields, Before: Fields> Fields for Group<Inside, Before> {}
impl Fields for NoField {}
impl Fields for OtherFields {}

functions! {
    trait Pairing for Extent<N: Num, R: Fields> | Stride<N: Num, R: Fields> | Group<I: Fields, R: Fields> | NoField | OtherFields;

    /// (this:strides, modes…), where this is the shape
    fn Paired(Strides: Fields, Modes: Tree) -> Reading {
        Extent => StrideOf<Strides, N, R, Modes>,
        Stride => Irregular,
        Group => StridesOf<Strides, I, R, Modes>,
        NoField => Ended<Strides, Modes>,
        OtherFields => Irregular,
    }
    /// The same, where this is the stride and the shape's field held `E`.
    fn StrideOf(E: Num, Shape: Fields, Modes: Tree) -> Reading {
        Extent => Paired<Shape, R, Cons<Leaf<E, N>, Modes>>,
        Stride => Paired<Shape, R, Cons<Leaf<E, N>, Modes>>,
        _ => Irregular,
    }
    fn StridesOf(Extents: Fields, Shape: Fields, Modes: Tree) -> Reading {
        Extent => Irregular,
        Stride => Irregular,
        Group => Nested<Paired<Extents, I, Nil>, Shape, R, Modes>,
        _ => Irregular,
    }
    fn Ended(Modes: Tree) -> Reading {
        Extent => Irregular, Stride => Irregular, Group => Irregular, NoField => Read<Modes>, OtherFields => Irregular,
    }
}

pub trait Reading: Resuming {}
impl<T: Tree> Reading for Read<T> {}
impl Reading for Irregular {}

functions! {
    trait Resuming for Read<T: Tree> | Irregular;

    fn Nested(Shape: Fields, Strides: Fields, Modes: Tree) -> Reading {
        Read => Paired<Shape, Strides, Cons<T, Modes>>,
        Irregular => Irregular,
    }
    fn OrZipped(Shape: Operand, Strides: Operand, P: Path) -> Term {
        Read => Whole<T, Plain, Valid>,
        Irregular => Classified<Zip<Shape::Term<ShapeAt<P>>, Strides::Term<StrideAt<P>>>>,
    }
}

// `Route::SHAPE` and `Route::STRIDE`. By name, they would be evaluated for each layout that is read.
type ShapeAt<P> = At<P, 0>;
type StrideAt<P> = At<P, 1>;

/// The term of `Layout<Shape, Strides>` at the path `P`.
pub type LayoutTerm<Shape, Strides, P> = OrZipped<
    Paired<<Shape as Operand>::Fields<ShapeAt<P>>, <Strides as Operand>::Fields<StrideAt<P>>, Nil>,
    Shape,
    Strides,
    P,
>;
