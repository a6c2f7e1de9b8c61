//! The arguments of `cuTensorMapEncodeTiled`, checked against the driver's limits.

use super::wording::{distance, flaw, hexadecimal, refuse};
use super::{ElementType, SwizzleMode};
use crate::arithmetic::ceil_div;
use crate::modes::Modes;
use crate::{DynLayout, Error, ErrorKind};

/// The most dimensions of a tensor map.
pub(super) const MAX_RANK: usize = 5;

const MAX_EXTENT: i64 = 1 << 32;
const STRIDE_LIMIT: i64 = 1 << 40;

/// The `CUtensorMapDataType` that moves `element`.
pub(crate) const fn data_type(element: ElementType) -> Result<u32, Error> {
    use ElementType::*;
    Ok(match element {
        U8 | I8 | E4m3 | E5m2 | Ue4m3 | Ue8m0 => 0,
        U16 | I16 => 1,
        U32 => 2,
        I32 => 3,
        U64 => 4,
        I64 => 5,
        F16 => 6,
        F32 => 7,
        F64 => 8,
        Bf16 => 9,
        Tf32 => 11,
        E2m1 | I4 | U4 => 13,
        E2m1Unpacked => 14,
        E2m3 | E3m2 => 15,
        U128 | B1 => refuse!(
            Element,
            "a tensor map has no type for ",
            element,
            "; recast the tile to 4 to 64 bits"
        ),
    })
}

/// What `cuTensorMapEncodeTiled` takes, with the getters in the order of its parameters and enums
/// as the driver numbers them. L2 promotion and the fill past the edge are the caller's choice.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct TensorMapParameters {
    data_type: u32,
    rank: usize,
    address: u64,
    extents: [u64; MAX_RANK],
    /// Bytes, with an unused entry for dimension 0.
    strides: [u64; MAX_RANK],
    box_dim: [u32; MAX_RANK],
    mode: SwizzleMode,
}

/// The part of a tensor that one copy moves.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(super) struct TmaBox {
    pub(super) element: ElementType,
    pub(super) mode: SwizzleMode,
    pub(super) rank: usize,
    /// The tile's mode for each of the driver's dimensions; past `rank`, the dimension itself.
    pub(super) order: [usize; MAX_RANK],
    /// In the driver's order; past `rank`, 1.
    pub(super) extents: [u32; MAX_RANK],
}

impl TmaBox {
    /// The tensor map that copies such boxes of the tensor `layout` at `address`.
    pub(super) const fn parameters(
        &self,
        address: u64,
        layout: &DynLayout,
    ) -> Result<TensorMapParameters, Error> {
        let rank = layout.rank();
        tri!(layout.check_offsets());
        if layout.swizzle().is_some() {
            refuse!(Swizzle, "a global tensor has no swizzle");
        }
        if rank > MAX_RANK {
            refuse!(
                Profile,
                "a tensor map has at most ",
                MAX_RANK,
                " dimensions, not ",
                rank
            );
        }
        if rank < self.rank {
            refuse!(
                Profile,
                "the tile has ",
                self.rank,
                " modes and the tensor ",
                rank,
                "; if the tile's last mode counts stages, declare it staged"
            );
        }
        let mut dimensions = [(1, 0); MAX_RANK];
        each!(dimension in 0, rank => {
            let mode = self.order[dimension];
            let leaves = Modes::coalesced(&layout.mode(mode));
            if leaves.len > 1 {
                refuse!(
                    Profile, "mode ", mode, " has ", leaves.len, " strides, and a dimension has one"
                );
            }
            dimensions[dimension] = (leaves.at[0].extent, leaves.at[0].stride);
        });
        self.of_dimensions(address, dimensions.split_at(rank).0)
    }

    /// The same for the extent and the stride of each of the driver's `dimensions`.
    pub(super) const fn of_dimensions(
        &self,
        address: u64,
        dimensions: &[(i64, i64)],
    ) -> Result<TensorMapParameters, Error> {
        let (element, rank) = (self.element, dimensions.len());
        let (alignment, inner_multiple): (i64, i64) = match element.bits() {
            _ if element.is_padded() => (32, 128),
            4 => (16, 2),
            _ => (16, 1),
        };
        if address % alignment as u64 != 0 {
            refuse!(
                Range,
                "the address ",
                &hexadecimal(address, 1),
                " is not a multiple of ",
                alignment
            );
        }
        let mut map = TensorMapParameters {
            data_type: tri!(data_type(element)),
            rank,
            address,
            extents: [1; MAX_RANK],
            strides: [0; MAX_RANK],
            box_dim: self.extents,
            mode: self.mode,
        };
        each!(dimension in 0, rank => {
            let (mode, (extent, stride)) = (self.order[dimension], dimensions[dimension]);
            if extent > MAX_EXTENT {
                refuse!(Range, "mode ", mode, " has extent ", extent, ", and the limit is 2^32");
            }
            map.extents[dimension] = extent as u64;
            if dimension > 0 {
                map.strides[dimension] = match stride_bytes(stride, element, mode, alignment) {
                    Ok(bytes) => bytes,
                    // Frameworks leave any stride on a single element.
                    Err(_) if extent == 1 => 0,
                    Err(flaw) => return Err(flaw),
                };
            } else if extent > 1 && stride != 1 {
                refuse!(Stride, "the tile is contiguous along mode ", mode, ", so the tensor must be too, but its stride there is ", stride);
            } else if extent % inner_multiple != 0 {
                refuse!(Extent, "the contiguous extent ", extent, " must be a multiple of ", inner_multiple, " for ", element.bits(), "-bit elements");
            }
        });
        Ok(map)
    }
}

/// In global memory even padded elements are packed.
const fn stride_bytes(
    stride: i64,
    element: ElementType,
    mode: usize,
    alignment: i64,
) -> Result<u64, Error> {
    let bits = stride.saturating_mul(element.bits());
    if bits < 0 || bits / 8 >= STRIDE_LIMIT {
        refuse!(
            Range,
            "mode ",
            mode,
            " has stride ",
            stride,
            ", and a stride must be 0 or more and below 2^40 bytes"
        );
    }
    if bits % (8 * alignment) != 0 {
        let multiple = (8 * alignment) >> element.bits().trailing_zeros();
        let size = if element.is_padded() {
            text![stride, " elements"]
        } else {
            distance(stride, element)
        };
        return Err(flaw(
            ErrorKind::Stride,
            &text![
                "mode ",
                mode,
                " steps by ",
                &size,
                ", which is not a multiple of ",
                alignment,
                " bytes"
            ],
        )
        .with_help(&match stride {
            1 => text!["the tile is contiguous along another mode, so build it from an atom of the other major, K or MN"],
            _ => text!["pad that stride to ", ceil_div(stride, multiple) * multiple],
        }));
    }
    Ok(bits as u64 / 8)
}

impl TensorMapParameters {
    /// `tensorDataType`, a `CUtensorMapDataType`.
    pub const fn data_type(&self) -> u32 {
        self.data_type
    }

    /// `tensorRank`.
    pub const fn rank(&self) -> u32 {
        self.rank as u32
    }

    /// `globalAddress`.
    pub const fn global_address(&self) -> u64 {
        self.address
    }

    /// `globalDim`: the extents, the contiguous one first.
    pub const fn global_dim(&self) -> &[u64] {
        self.extents.split_at(self.rank).0
    }

    /// `globalStrides`: in bytes, for every dimension but the first.
    pub const fn global_strides(&self) -> &[u64] {
        self.strides.split_at(self.rank).0.split_at(1).1
    }

    /// `boxDim`.
    pub const fn box_dim(&self) -> &[u32] {
        self.box_dim.split_at(self.rank).0
    }

    /// `elementStrides`: all 1.
    pub const fn element_strides(&self) -> &[u32] {
        [1; MAX_RANK].split_at(self.rank).0
    }

    /// `interleave`, a `CUtensorMapInterleave`: none.
    pub const fn interleave(&self) -> u32 {
        0
    }

    /// `swizzle`, a `CUtensorMapSwizzle`.
    pub const fn swizzle(&self) -> u32 {
        match self.mode {
            SwizzleMode::None => 0,
            SwizzleMode::B32 => 1,
            SwizzleMode::B64 => 2,
            SwizzleMode::B128 => 3,
            SwizzleMode::B128Base32 => 4,
        }
    }
}
