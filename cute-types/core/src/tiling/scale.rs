//! Where the scale factors of SM100's and SM120's block-scaled MMAs lie in memory.
//!
//! They come in chunks of 128 rows by 4 factors, 512 bytes. Each layout is indexed like the operand
//! that it scales, so the `vector` elements along K that share a factor have stride 0.

use super::literal::triple;
use super::partition::check_extents;
use super::{DynMmaAtom, Operand, Scaling};
use crate::algebra::tile::interleaved_product;
use crate::arithmetic::ceil_div;
use crate::{DynLayout, Error, ErrorKind};

const ROWS: i64 = 128;
const FACTORS: i64 = 4;
const CHUNK: i64 = ROWS * FACTORS;

/// One chunk, for factors that each scale `vector` elements.
pub const fn scale_chunk(vector: i64) -> Result<DynLayout, Error> {
    match vector {
        16 | 32 | 64 => Ok(literal!(((32,4),(vector,FACTORS)):((16,4),(0,1)))),
        _ => Err(Error::new(
            ErrorKind::Extent,
            &text!["no MMA scales ", vector, " elements by one factor"],
            &text!["a factor scales 16 or 32, and twice as many of a sparse MMA"],
        )),
    }
}

/// The factors of a `(rows,depth)` operand in global memory, padded to whole chunks.
pub const fn global_scales(vector: i64, rows: i64, depth: i64) -> Result<DynLayout, Error> {
    let chunk = tri!(scale_chunk(vector));
    let counts = literal!(({ceil_div(rows, ROWS)},{ceil_div(depth, FACTORS * vector)}):(0,0));
    let cause = match crate::algebra::construct::row_major(counts.shape()) {
        Ok(grid) => match interleaved_product(&chunk, &grid, false) {
            Ok(layout) => return Ok(layout),
            Err(cause) => cause,
        },
        Err(cause) => cause,
    };
    Err(Error::algebra(
        &text!["cannot lay out the scales of (", rows, ",", depth, ")"],
        cause,
    ))
}

/// One CTA's factors of `operand`, SFA or SFB, in shared memory, for the block tile `(M,N,K)`.
/// SM120's is `(rows,K)`; SM100's is `((rows,K of an instruction),1,instruction)`.
pub const fn shared_scales(
    atom: &DynMmaAtom,
    operand: Operand,
    tile: [i64; 3],
) -> Result<DynLayout, Error> {
    let (
        Some(Scaling {
            vector: vector @ (16 | 32 | 64),
            registers,
            ..
        }),
        Operand::Sfa | Operand::Sfb,
    ) = (atom.scaling, operand)
    else {
        return Err(Error::new(
            ErrorKind::Tiling,
            &text![
                operand.name(),
                " of ",
                &atom.name,
                " is not a tile of scale factors"
            ],
            &text!["only SFA and SFB of a block-scaled atom are"],
        ));
    };
    tri!(check_extents(tile));
    // Two CTAs halve the rows of SFA, and each holds all of SFB, padded to whole chunks.
    let row_step = if registers.is_some() {
        ROWS
    } else {
        ROWS * atom.thread_ids.size()
    };
    let (rows, row_step) = match operand {
        Operand::Sfa => (tile[0], row_step),
        _ => (ceil_div(tile[1], ROWS).saturating_mul(ROWS), ROWS),
    };
    let (depth, depth_step) = (tile[2], FACTORS * vector);
    if rows % row_step != 0 || depth % depth_step != 0 {
        let fitted = [
            if rows % row_step == 0 {
                tile[0]
            } else {
                ceil_div(rows, row_step).saturating_mul(row_step)
            },
            tile[1],
            ceil_div(depth, depth_step).saturating_mul(depth_step),
        ];
        let error = Error::new(
            ErrorKind::Extent,
            &text![
                "the tile ",
                &triple(tile),
                " has no whole chunks of ",
                operand.name(),
                " for ",
                &atom.name
            ],
            &text![
                "its rows must be a multiple of ",
                row_step,
                ", and K of ",
                FACTORS,
                " factors x ",
                vector,
                " = ",
                depth_step
            ],
        );
        return Err(match triple(fitted).size() {
            Ok(_) => error.with_fix(&text!["the next tile that has"], &text![&triple(fitted)]),
            Err(_) => error,
        });
    }
    let (down, deep, used) = (rows / row_step, depth / depth_step, atom.shape[2] / vector);
    let (steps, column) = (FACTORS / crate::arithmetic::max(used, 1), down * CHUNK);
    Ok(match registers {
        Some(_) => {
            literal!((((32,4),down),((vector,used),steps,deep)):(((16,4),CHUNK),((0,1),used,column)))
        }
        None => {
            literal!(((((32,4),down),(vector,used)),1,(steps,deep)):((((16,4),CHUNK),(0,1)),0,(used,column)))
        }
    })
}
