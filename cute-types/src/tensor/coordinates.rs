//! Tensors over no memory, whose elements are offsets or coordinates.

use typenum::{U1, U2097152, U4294967296, U4398046511104};

use super::trusted::{Computed, Sealed};
use super::{Tensor, Viewing};
use crate::layout::for_each_leaf;
use crate::tiling::{Side, Unaddressed};
use crate::{Cause, Coordinate, IsLayout, Layout, Operand};

/// The storage of a tensor whose elements are its offsets, such as addresses in shared memory.
#[derive(Clone, Copy, Debug)]
pub struct Offsets(i64);

/// The storage of a tensor whose elements are coordinates of `RANK` modes. Each mode has its own bits
/// of one offset, so the algebra needs no second kind of stride.
#[derive(Clone, Copy, Debug)]
pub struct Coordinates<const RANK: usize>(i64);

/// A rank that coordinate tensors have: 1 to 3.
#[diagnostic::on_unimplemented(message = "a coordinate tensor has 1 to 3 modes")]
pub trait Packed {
    const BITS: u32;

    type Shape: Operand;
    type Stride: Operand;

    fn layout(extents: &[i64]) -> Result<Layout<Self::Shape, Self::Stride>, Cause>;
}

macro_rules! ranks {
    ($($rank:literal, $bits:literal: $($index:literal $extent:ident $stride:ident),*;)*) => {$(
        impl Packed for Coordinates<$rank> {
            const BITS: u32 = $bits;

            type Shape = ($($extent,)*);
            type Stride = ($($stride,)*);

            #[inline(always)]
            fn layout(extents: &[i64]) -> Result<Layout<Self::Shape, Self::Stride>, Cause> {
                Layout::new(($(extents[$index],)*), ($($stride::new(),)*))
            }
        }
    )*};
}

ranks! {
    1, 63: 0 i64 U1;
    2, 32: 0 i64 U1, 1 i64 U4294967296;
    3, 21: 0 i64 U1, 1 i64 U2097152, 2 i64 U4398046511104;
}

/// The layout of [`Tensor::identity`].
pub type Identity<const RANK: usize> =
    Layout<<Coordinates<RANK> as Packed>::Shape, <Coordinates<RANK> as Packed>::Stride>;

impl<const RANK: usize, Shape: Operand, Stride: Operand>
    Tensor<Coordinates<RANK>, Layout<Shape, Stride>>
where
    Coordinates<RANK>: Packed<Shape = Shape, Stride = Stride>,
{
    /// The tensor whose element at each coordinate is that coordinate. Tiled and partitioned like the
    /// data, it tells a thread which of its elements lie inside, and gives TMA its coordinates.
    ///
    /// An extent, of it or of a tile of it, may be at most 2^30 with two modes and 2^19 with three.
    #[inline]
    pub fn identity(extents: [i64; RANK]) -> Result<Self, Cause> {
        let limit = 1 << (Coordinates::<RANK>::BITS - 2);
        for extent in extents {
            if extent > limit {
                return Err(Cause::OutOfRange {
                    index: extent,
                    extent: limit + 1,
                });
            }
        }
        let layout = Coordinates::<RANK>::layout(&extents)?;
        Ok(Self::unbounded(Coordinates(0), layout))
    }
}

impl<L: IsLayout> Tensor<Offsets, L> {
    /// The tensor whose element at each coordinate is its offset.
    #[inline(always)]
    pub fn counting(layout: L) -> Self {
        Self::unbounded(Offsets(0), layout)
    }

    /// The offset at a coordinate that lies in the shape.
    #[inline(always)]
    pub fn at<C: Coordinate<L::Profile>>(&self, coordinate: C) -> i64 {
        self.storage().item(self.layout().at(coordinate))
    }
}

impl<const RANK: usize, L: IsLayout> Tensor<Coordinates<RANK>, L>
where
    Coordinates<RANK>: Packed,
{
    /// The coordinate in the whole, at a coordinate that lies in this part.
    #[inline(always)]
    pub fn at<C: Coordinate<L::Profile>>(&self, coordinate: C) -> [i64; RANK] {
        self.storage().item(self.layout().at(coordinate))
    }
}

impl<const RANK: usize> Coordinates<RANK>
where
    Self: Packed,
{
    #[inline(always)]
    fn unpacked(self) -> [i64; RANK] {
        let mask = (u64::MAX >> (64 - Self::BITS)) as i64;
        core::array::from_fn(|mode| self.0.wrapping_shr(mode as u32 * Self::BITS) & mask)
    }
}

impl Sealed for Offsets {}
impl<const RANK: usize> Sealed for Coordinates<RANK> {}

impl Viewing for Offsets {
    const BOUNDED: bool = false;

    type Side<S: Side> = S;

    #[inline(always)]
    fn advanced(self, offset: i64) -> Self {
        Self(self.0.wrapping_add(offset))
    }
}

impl<const RANK: usize> Viewing for Coordinates<RANK> {
    const BOUNDED: bool = false;

    type Side<S: Side> = Unaddressed<S>;

    /// An overhang past a mode's bits would count on in the next mode.
    #[inline(always)]
    fn check_reach(tile: impl IsLayout) -> Result<(), Cause> {
        let (bits, mut status) = (64 / RANK as u32, Ok(()));
        for_each_leaf(tile, |extent, stride| {
            let reach = (extent - 1).wrapping_mul(stride);
            let along = reach.wrapping_shr(stride.trailing_zeros() / bits * bits);
            if RANK > 1 && !(0..1 << (bits - 2)).contains(&along) {
                status = Err(Cause::OutOfRange {
                    index: along,
                    extent: 1 << (bits - 2),
                });
            }
        });
        status
    }

    #[inline(always)]
    fn advanced(self, offset: i64) -> Self {
        Self(self.0.wrapping_add(offset))
    }
}

impl Computed for Offsets {
    type Item = i64;

    #[inline(always)]
    fn item(&self, offset: i64) -> i64 {
        self.advanced(offset).0
    }
}

impl<const RANK: usize> Computed for Coordinates<RANK>
where
    Self: Packed,
{
    type Item = [i64; RANK];

    #[inline(always)]
    fn item(&self, offset: i64) -> [i64; RANK] {
        self.advanced(offset).unpacked()
    }
}
