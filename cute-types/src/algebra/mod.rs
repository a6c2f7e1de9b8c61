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
//! In the equations, `R` is the result, and `i` and `j` range over all coordinates. A swizzle and its
//! offset pass from the first operand to the result unless a page says otherwise.

/// Declares an operation's trait and alias. `Self` and the parameters go to the engine in the order
/// of the call.
macro_rules! operations {
    ($(
        $(#[$doc:meta])*
        trait $trait:ident<$($operand:ident $(= $default:ty)?),*> for $this:ident
            = $op:ident($($argument:ty),*) -> $alias:ident: $result:ident;
    )*) => {$(
        $(#[$doc])*
        pub trait $trait<$($operand $(= $default)?,)* Verdict = $crate::Valid>:
            $crate::$this $(+ $crate::algebra::Implies<$operand, Is: $crate::Operand>)*
        {
            /// The result.
            type Output: $crate::$result;
        }

        impl<'any, A: $crate::$this, $($operand: $crate::Operand),*>
            $trait<$($operand,)* $crate::engine::numbers::verdict::Reported<$crate::engine::bridge::call::ImplVerdict<'any, $crate::engine::algebra::op::$op, $($argument),*>>> for A
        {
            type Output = operations!(@$result $crate::engine::algebra::op::$op, $($argument),*);
        }

        #[doc = concat!("The result of [`", stringify!($trait), "`].")]
        pub type $alias<A, $($operand $(= $default)?),*> = <A as $trait<$($operand),*>>::Output;
    )*};
    (@IsLayout $($call:ty),*) => { $crate::engine::bridge::call::LayoutOutput<$($call),*> };
    (@Operand $($call:ty),*) => { $crate::engine::bridge::call::Output<$($call),*> };
}

mod construct;
mod coordinates;
mod inverse;
mod measure;
mod methods;
mod predicates;
mod rearrange;
mod tile;

pub use construct::*;
pub use coordinates::*;
pub use inverse::*;
pub use measure::*;
pub use methods::Algebra;
pub use predicates::*;
pub use rearrange::*;
pub use tile::*;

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
