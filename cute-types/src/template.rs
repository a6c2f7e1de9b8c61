//! Kernels with parameters: the macros that go with [`template`](crate::template).

use crate::tensor::Tensor;
use crate::tiling::{Exchanged, Thread};
use crate::{Layout, SwizzledLayout};

/// `configure!(path::to::template, pub mod name(ITEM = value, …))`: a further configuration of a
/// [`template`](crate::template) that is `pub`, in any crate.
///
/// ```
/// #[cute_types::template]
/// pub mod square {
///     pub const SIDE: u32 = 8;
///     pub type Tile = cute_types::layout!(row_major(({SIDE},{SIDE})));
/// }
///
/// cute_types::configure!(crate::square, pub mod large(SIDE = 64));
///
/// fn main() {
///     assert_eq!(large::Tile::default().to_string(), "(64,64):(64,1)");
/// }
/// ```
///
/// The copy is compiled in the caller's crate. So what the template names through `crate` and `super`
/// must be public, and the caller needs the template's dependencies under the same names.
#[macro_export]
macro_rules! configure {
    ($($template:ident)::+, $($request:tt)*) => {
        $($template)::+::__template! { [$crate::__private::configure] $($template)::+, $($request)* }
    };
}

/// A method that takes a part of a tensor, written as its call in the notation with `as` and a type
/// after the tensor and the thread. In a [`template`](crate::template) the part's layout is then
/// finished by the macro, which spares the compiler the type engine and gives a computed fix.
///
/// ```
/// use cute_types::prelude::*;
///
/// type Mma = tiled_mma!(SM80_16x8x16_F32F16F16F32_TN, (2,2,1));
/// type Tile = layout!((32,64):(64,1));
///
/// let (thread, tile, step) = (Mma::thread(5).unwrap(), Tensor::counting(Tile::default()), 2);
/// let mine = part!(partition_A(thread as Mma, tile as Tile));
/// let slice = part!(slice((_,0,step), mine as layout!(partition_A(Mma, Tile))))?;
/// assert!(slice.iter().eq(thread.partition_a(tile).slice((Free, 0, step))?.iter()));
/// # Ok::<(), cute_types::Cause>(())
/// ```
///
/// It gives what the method gives. An entry that begins with a variable is a run-time number, and any
/// other is static.
#[macro_export]
macro_rules! part {
    ($($call:tt)*) => { $crate::__private::expand!($crate part $($call)*) };
}

/// A layout without the mark of [`Exchanged`], which the notation does not write.
pub trait Unmarked {
    /// That layout.
    type Layout;
}

impl<Shape, Stride> Unmarked for Layout<Shape, Stride> {
    type Layout = Self;
}

impl<Swizzle, Offset, Inner> Unmarked for SwizzledLayout<Swizzle, Offset, Inner> {
    type Layout = Self;
}

impl<L, Atom> Unmarked for Exchanged<L, Atom> {
    type Layout = L;
}

/// `tensor`, which must have the layout `L`.
#[inline(always)]
pub const fn laid_out<L, Found: Unmarked<Layout = L>, Storage>(
    tensor: Tensor<Storage, Found>,
) -> Tensor<Storage, Found> {
    tensor
}

/// `thread`, which must be one of the tiling `T`.
#[inline(always)]
pub const fn thread_of<T>(thread: Thread<T>) -> Thread<T> {
    thread
}
