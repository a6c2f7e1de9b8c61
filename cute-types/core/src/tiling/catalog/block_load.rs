//! Intel Xe's 2D block loads, under the legacy names of Intel's port of CuTe.
//!
//! A destination indexes the rows of memory one after the other. The hardware fills the registers
//! block by block and row by row, and deals them out to the lanes in turn.

use super::{Atom, Family, family};
use crate::text::Text;
use crate::tiling::literal::pair;
use crate::tiling::{Access, DynCopyAtom};
use crate::{DynLayout, Error};

/// Each row: the pattern, whose choice is `r`; the element width and the block; the threads and
/// the values of the destination; and the values of the source, where they are others.
macro_rules! loads {
    ($r:ident; $($pattern:literal $bits:literal [$rows:expr, $columns:expr]
        $threads:tt : $thread_stride:tt, $values:tt : $value_stride:tt
        $(from $source:tt : $source_stride:tt)?;)*) => {&[$(
        family("2D block load", $pattern, |name, choices| {
            let $r = choices.number(0);
            let values = [literal!($values : $value_stride) $(, literal!($source : $source_stride))?];
            load(name, $bits, [$rows, $columns], &literal!($threads : $thread_stride), &values)
        }),
    )*]};
}

pub(super) const FAMILIES: &[Family] = loads! { r;
    "XE_2D_U8x{1}x16_LD_N" 8 [r, 16] 16:8, 8:1;
    "XE_2D_U8x{32|8}x32_LD_N" 8 [r, 32] 16:8, (8,r,2):(1,256,128);
    "XE_2D_Packed_U8x{1}x32_LD_N" 8 [r, 32] 16:16, 16:1;
    "XE_2D_Packed_U8x{32|16|8|4|2}x32_LD_N" 8 [r, 32] 16:16, (8,2,r):(1,8,256);
    "XE_2D_Packed_U8x{1}x64_LD_N" 8 [r, 64] 16:16, (16,2):(1,256) from 8:1;
    "XE_2D_Packed_U8x{32|16|8|4|2}x64_LD_N" 8 [r, 64] 16:16, (16,r,2):(1,512,256);
    "XE_2D_U8x{32}x16_LD_V" 8 [r, 16] 16:8, (8,r):(1,128);
    "XE_2D_U8x{32}x32_LD_V" 8 [r, 32] 16:8, (8,r,2):(1,256,128);
    "XE_2D_U8x{32}x64_LD_V" 8 [r, 64] 16:8, (8,r,4):(1,512,128);
    "XE_2D_U8x32x{8|4}_LD_T" 8 [r, 32] 16:{8 * r}, (8,2,r):(1,{128 * r},8);
    "XE_2D_U16x{16|8|4|2|1}x16_LD_N" 16 [r, 16] 16:16, (16,r):(1,256);
    "XE_2D_U16x{32}x16_LD_N" 16 [r, 16] 16:16, (16,r):(1,256) from 512:1;
    "XE_2D_U16x{1}x32_LD_N" 16 [r, 32] 16:16, (16,2):(1,256);
    "XE_2D_U16x{32|16|8|4|2}x32_LD_N" 16 [r, 32] 16:16, (16,r,2):(1,512,256);
    "XE_2D_Packed_U16x{32|16}x32_LD_N" 16 [r, 32] 16:32, (16,2,r):(1,16,512);
    "XE_2D_U16x{32|16}x16_LD_V" 16 [r, 16] 16:16, (16,2,{r / 2}):(1,256,512);
    "XE_2D_U16x{32|16}x32_LD_V" 16 [r, 32] 16:16, (16,2,2,{r / 2}):(1,512,256,1024);
    "XE_2D_U16x16x{16|8}_LD_T" 16 [r, 16] 16:{16 * r}, (16,r):(1,16);
    "XE_2D_U32x{1}x16_LD_N" 32 [r, 16] 16:32, 32:1;
    "XE_2D_U32x{32|16|8|4|2}x16_LD_N" 32 [r, 16] 16:32, (32,r):(1,512);
    "XE_2D_U32x16x{8|4|2}_LD_T" 32 [r, 16] 16:{32 * r}, (32,r):(1,32);
    "XE_2D_TF32x{2}x8_LD_N" 32 [r, 8] (8,2):(32,256), 32:1;
    "XE_2D_TF32x{32|16|8|4}x8_LD_N" 32 [r, 8] (8,2):(32,256), (32,{r / 2}):(1,512) from 32:1;
    "XE_2D_TF32x{1}x16_LD_N" 32 [r, 16] (8,2):(32,256), 32:1;
    "XE_2D_TF32x{2}x16_LD_N" 32 [r, 16] (8,2):(32,512), (32,2):(1,256) from 32:1;
    "XE_2D_TF32x{32|16|8|4}x16_LD_N" 32 [r, 16] (8,2):(32,512), (32,{r / 2},2):(1,1024,256) from 32:1;
    "XE_2D_TF32x{8}x8_LD_T" 32 [r, 8] (8,2):(256,32), (32,4):(1,64);
};

fn load(
    name: &Text,
    element_bits: i64,
    shape: [i64; 2],
    threads: &DynLayout,
    values: &[DynLayout],
) -> Result<Atom, Error> {
    let destination = pair(threads, &values[0]);
    Ok(Atom::Copy(DynCopyAtom {
        name: *name,
        thread_ids: literal!(16:1),
        // Every lane gives the address of the whole block.
        source: pair(&literal!(16:0), &values[values.len() - 1]),
        destination,
        reference: destination,
        access: Access::Block {
            shape,
            element_bits,
        },
    }))
}
