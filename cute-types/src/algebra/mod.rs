//! The operations of the algebra, for generic code and for values.
//!
//! Each has a trait, an alias for its result, and a method of [`Algebra`]:
//!
//! ```
//! use cute_types::prelude::*;
//!
//! fn offsets<A: Compose<B>, B>() -> String {
//!     Composition::<A, B>::default().to_string()
//! }
//!
//! type A = layout!((10,2):(16,4));
//! type B = layout!((3,4):(1,5));
//! assert_eq!(offsets::<A, B>(), "(3,(2,2)):(16,(80,4))");
//! assert_eq!(A::default().composition(B::default()).at((1, 3)), 100);
//! ```
//!
//! The last parameter of each trait is the verdict: leave it out. A bound holds only if the
//! operation has a result, and otherwise the compiler names the reason that it found.
//!
//! The operations that move modes keep the kind of their operand, so `select` of a shape is a shape. Their
//! `Has` traits are for layouts, and promise one. Each has a twin for any operand, such as [`CanSelect`].
//!
//! In the equations, `R` is the result, and `i` and `j` range over all coordinates. A swizzle and its
//! offset pass from the first operand to the result unless a page says otherwise.

mod methods;
mod traits;

pub use methods::Algebra;
pub use traits::*;

pub(crate) use implication::Implies;

mod implication {
    /// A supertrait `Implies<B, Is: Bound>` hands `B: Bound` to generic code, where a where-clause
    /// on the trait would have to be repeated.
    pub trait Implies<T>: Names<T, Is = T> {}

    pub trait Names<T> {
        type Is;
    }

    impl<T, Any> Implies<T> for Any {}

    impl<T, Any> Names<T> for Any {
        type Is = T;
    }
}
