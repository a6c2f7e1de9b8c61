//! The metadata E of a sparse MMA, which says where in each group the stored elements of A belong.
//!
//! Each layout is indexed like A, and its offsets count A's logical elements: a byte covers 8 of
//! them, or 4 of tf32 and 16 of packed e2m1.

use super::tmem_fragment::Block;
use super::{DynMmaAtom, Operand};
use crate::hardware::tensor_memory::{LANE_STEP, LANES};
use crate::hardware::{ElementType, Generation};
use crate::{DynLayout, Error, ErrorKind, IntTuple};

/// The logical elements that a byte of metadata covers.
const fn per_byte(element: ElementType) -> Result<i64, Error> {
    use ElementType::*;
    match element {
        Tf32 | F32 => Ok(4),
        F16 | Bf16 | E4m3 | E5m2 | E2m3 | E3m2 | E2m1Unpacked | I8 | U8 => Ok(8),
        E2m1 => Ok(16),
        _ => Err(Error::new(
            ErrorKind::Element,
            &text!["no sparse MMA has an A of ", element],
            &text!["it takes tf32, f16, bf16, i8, u8, and the floats of 8, 6 and 4 bits"],
        )),
    }
}

/// The metadata of 128 rows by 16 bytes as Blackwell keeps it in global and shared memory, from where
/// one `128dp128bit` copy takes it. It is CUTLASS's `TensorEAtom`.
pub const fn metadata_atom(element: ElementType) -> Result<DynLayout, Error> {
    let (row, run) = (16 * tri!(per_byte(element)), 2 * tri!(per_byte(element)));
    Ok(match element.storage_bits() {
        // A word has 16 bits for a row, and 16 for the row 8 below it.
        16.. => literal!(((8,2,8),(run,2,4)):((row,run,{16 * row}),(1,{8 * row},{2 * run}))),
        _ => literal!((LANES,row):(row,1)),
    })
}

/// The metadata of 64 rows by `depth` as CUTLASS keeps it for Hopper, so that a thread loads its
/// words of several instructions as one vector.
pub const fn hopper_metadata_atom(element: ElementType, depth: i64) -> Result<DynLayout, Error> {
    let (run, step) = (2 * tri!(per_byte(element)), 512 / element.bits());
    if element.bits() < 8 || depth < step || depth % step != 0 || depth > 1 << 16 {
        return Err(Error::new(
            ErrorKind::Extent,
            &text![
                "Hopper has no metadata for ",
                depth,
                " elements of ",
                element,
                " along K"
            ],
            &text![
                "it takes elements of 8 bits or more, 64 bytes at a time, and this allows up to 65536 elements"
            ],
        ));
    }
    match element.bits() {
        8 => Ok(literal!((64,depth):(depth,1))),
        _ => {
            let ordered = literal!(((8,2,4),(run,2,{depth / step})):((3,1,5),(0,4,2)));
            DynLayout::ordered(ordered.shape(), ordered.stride())
        }
    }
}

impl DynMmaAtom {
    /// `(thread,value)` to the column-major index in `(M,K)` that each thread's word of metadata
    /// covers, for a sparse `wgmma`. Lanes that repeat a word let the selector be 0 or 1.
    pub const fn metadata_layout(&self) -> Option<DynLayout> {
        match (self.form.is_sparse, self.form.generation(), self.shape[2]) {
            (true, Some(Generation::Gmma), 64) => {
                Some(literal!(((2,2,8,4),(32)):((8,2048,1,16),(64))))
            }
            (true, Some(Generation::Gmma), k) => {
                Some(literal!(((2,2,8,4),({k / 2},2)):(({32 * k},0,1,16),(64,8))))
            }
            _ => None,
        }
    }

    /// The layout in tensor memory of the metadata of an A with the partitioned `shape`. It is CuTe's
    /// `make_fragment_E`.
    pub const fn metadata_fragment(&self, shape: &IntTuple) -> Result<DynLayout, Error> {
        let headline = text![
            "tensor memory cannot hold ",
            shape,
            " as the metadata of ",
            &self.name
        ];
        if !self.form.is_sparse || !matches!(self.form.generation(), Some(Generation::Umma)) {
            return Err(Error::new(
                ErrorKind::Tiling,
                &headline,
                &text!["only a sparse tcgen05.mma has metadata there"],
            ));
        }
        let ([rows, depth], per_byte) = (
            tri!(self.check_partitioned(Operand::A, shape)),
            tri!(per_byte(self.elements[0])),
        );
        if rows != LANES {
            let cause = text![
                "its layout is known only for ",
                LANES,
                " rows in each CTA, and this has ",
                rows
            ];
            return Err(Error::new(ErrorKind::Extent, &headline, &cause)
                .with_help(&text!["use M = ", LANES * self.ctas()]));
        }
        let cells = match self.elements[0].storage_bits() {
            16.. => literal!(((8,2,8),({depth / 2},2)):((1,{depth / 2 * LANES},16),(LANES,8))),
            _ => literal!((LANES,depth):(1,LANES)),
        };
        Block {
            cells,
            spacing: 1,
            strides: [4 * per_byte * LANE_STEP, 1],
        }
        .repeated(shape, &headline)
    }
}
