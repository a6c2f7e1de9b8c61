//! The macros of the algebra. Each hands `$crate` to its procedural twin, so that the dependency may
//! be renamed.

/// The type of a layout, in CuTe's notation.
///
/// A path names another type, `{EXPR}` is a const expression, `?` is a run-time leaf, and a shape
/// alone means its column-major layout. Every operation can be called, under CuTe's name. A by-mode
/// tiler such as `[32,16]` stays one.
///
/// ```
/// use cute_types::prelude::*;
///
/// const STAGES: usize = 4;
/// type Atom = layout!(Sw<3,3,3> o (8,64):(64,1));
/// type Smem = layout!(tile_to_shape(Atom, (128,64,{STAGES})));
/// type Matrix = layout!((?,?):(?,1));
///
/// assert_eq!(Smem::COSIZE, 4 * 128 * 64);
/// assert_eq!(Smem::default().at((1, 0, 0)), 72);
/// ```
///
/// A refusal is a compile error that gives the operands, the cause and a fix. The compiler checks an
/// alias that names other types only once it is used. Generic parameters need
/// [`generic_layout!`](crate::generic_layout!).
#[macro_export]
macro_rules! layout {
    ($($notation:tt)*) => { $crate::__private::expand!($crate layout $($notation)*) };
}

/// The type of anything else in the notation: an integer, a shape, a coordinate, a by-mode tiler or a
/// truth value. Unlike in [`layout!`], a shape stays a shape.
///
/// ```
/// use cute_types::prelude::*;
/// use cute_types::typenum::{U64, U128};
///
/// let tile: shape!((128,64)) = (U128::new(), U64::new());
/// let grid: shape!(ceil_div((?,?), (128,64))) = (1000, 500).ceil_div(tile)?;
/// assert_eq!(grid, (8, 8));
/// # Ok::<(), cute_types::Cause>(())
/// ```
#[macro_export]
macro_rules! shape {
    ($($notation:tt)*) => { $crate::__private::expand!($crate shape $($notation)*) };
}

/// The value of a static [`shape!`] or layout, as an operand for a method or for a `const`.
///
/// ```
/// use cute_types::prelude::*;
///
/// let tile = constant!((128,64):(64,1)).composition(constant!([16,8]));
/// assert_eq!(tile.to_string(), "(16,8):(64,1)");
/// ```
#[macro_export]
macro_rules! constant {
    ($($notation:tt)*) => { $crate::__private::expand!($crate constant $($notation)*) };
}

/// [`layout!`] for generic code: it spells each call as its alias, so each needs its bound.
///
/// ```
/// use cute_types::prelude::*;
///
/// fn corner<Tile: Compose<shape!([2,2])>>() -> generic_layout!(composition(Tile, [2,2])) {
///     Default::default()
/// }
///
/// assert_eq!(corner::<layout!((8,64):(64,1))>().to_string(), "(2,2):(64,1)");
/// ```
///
/// `{EXPR}` cannot use a generic parameter on stable Rust: pass the number as a type.
#[macro_export]
macro_rules! generic_layout {
    ($($notation:tt)*) => { $crate::__private::expand!($crate generic_layout $($notation)*) };
}

/// Stops compilation unless two layouts, or other results, are equal, and prints both.
///
/// A plain type mismatch would print typenum's binary digits instead.
///
/// ```
/// use cute_types::prelude::*;
///
/// type Tile = layout!((64,3):(1,2048));
/// assert_layout_eq!(composition(Tile, 2:96), 2:2080);
/// ```
#[macro_export]
macro_rules! assert_layout_eq {
    ($($notation:tt)*) => { $crate::__private::expand! { $crate assert_layout_eq $($notation)* } };
}
