//! The one declaration of each operation.
//!
//! ```text
//! /// The page of the trait.
//! Complement = complement(Layout, Shape) 1..=2 {
//!     trait HasComplement<Cotarget = ()> for Layout -> Layout;
//!     /// One sentence.
//!     fn complement() without Cotarget;
//!     /// One sentence.
//!     fn complement_in(cotarget: Cotarget as Tuple);
//! }
//! ```
//!
//! The first line is the notation's: the name of the variant of [`Operation`](super::Operation), of the
//! type engine's marker and of the result's alias, then the call, what it takes, and how many operands.
//!
//! The trait is for a `Layout`, or with `Tuple` for any operand. `second` after that says that the
//! notation takes it second. A predicate gives `Bool as Alias`, and any other operation one of these:
//!
//! | Result | On values | On types |
//! |---|---|---|
//! | `Layout` | `DynLayout` | a layout |
//! | `Tuple` | `IntTuple` | an operand |
//! | `Same as CanName` | that of `self`, on both | a layout; the trait `CanName` is for any operand, and gives one |
//! | `Offset` | `i64` | a leaf; this is the kind of any integer whose checks may wait for run time |
//! | `Sliced` | `(DynLayout, i64)` | a layout and a leaf |
//! | `Count` | `i64` | a leaf; a method gives a bare `i64`, and so drops any check at run time |
//!
//! Each `fn` is a method of `Algebra`, and of `DynLayout` if the trait is for a `Layout` or else of
//! `IntTuple`. There it takes a `Layout`, a `Tuple`, a `Tiler`, an `Int`, or the `Same` as `self`. A method
//! whose two signatures differ otherwise stands in the `methods.rs` of each crate instead.

mod construct;
mod coordinates;
mod inverse;
mod measure;
mod modes;
mod predicates;
mod rearrange;
mod tile;

/// Calls the macro `$callback` with the rows of all topics, after `$prefix`.
#[doc(hidden)]
#[macro_export]
macro_rules! with_operations {
    ($callback:ident $($prefix:ident)?) => {
        $crate::with_operations! {
            ($callback $($prefix)?)
            [
                rows_of_measures rows_of_constructors rows_of_rearrangements rows_of_modes
                rows_of_tilings rows_of_inverses rows_of_coordinates rows_of_predicates
            ]
        }
    };
    // Each topic adds its rows, and calls back.
    ($call:tt [$topic:ident $($topics:ident)*] $($rows:tt)*) => {
        $crate::$topic! { $call [$($topics)*] $($rows)* }
    };
    (($callback:ident $($prefix:ident)?) [] $({ $($rows:tt)* })*) => {
        $callback! { $($prefix)? $($($rows)*)* }
    };
}
