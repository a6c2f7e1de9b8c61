//! The hardware rules as macros on types.

/// `umma_desc!(tile, element, major)`: the [`UmmaDescriptor`](crate::hardware::UmmaDescriptor) of
/// the `(MN,K)` tile that one `tcgen05.mma` reads, as a const.
///
/// A tile that the hardware cannot address is a compile error that suggests the nearest one that it
/// can. Generic code has [`UmmaTile`](crate::hardware::UmmaTile).
///
/// ```
/// # use cute_types::prelude::*;
/// type Step = layout!(Sw<3,3,3> o (128,16):(64,1));
/// const DESCRIPTOR: u64 = umma_desc!(Step, f16, K).add_address(0x400).bits();
/// assert_eq!(DESCRIPTOR, 0x4000404000010040);
/// ```
#[macro_export]
macro_rules! umma_desc {
    ($($operands:tt)*) => { $crate::__private::expand! { $crate umma_desc $($operands)* } };
}

/// `gmma_desc!(tile, element, major)`: as [`umma_desc!`], for Hopper's `wgmma`.
///
/// ```
/// # use cute_types::prelude::*;
/// assert_eq!(gmma_desc!(Sw<3,3,3> o (64,16):(64,1), bf16, K).bits(), 0x4000004000010000);
/// ```
#[macro_export]
macro_rules! gmma_desc {
    ($($operands:tt)*) => { $crate::__private::expand! { $crate gmma_desc $($operands)* } };
}

/// `umma_descs!(tile, element, major, rows)`: the
/// [`UmmaDescriptors`](crate::hardware::UmmaDescriptors) of every block of `rows`, K step and stage
/// of an `(MN,K)` or `(MN,K,stages)` tile.
///
/// ```
/// # use cute_types::prelude::*;
/// type Smem = layout!(tile_to_shape(Layout_K_SW128_Atom(f16), (128,128,2)));
/// let descriptors = umma_descs!(Smem, f16, K, 128);
/// assert_eq!(descriptors.steps().to_string(), "(1,(4,2),2):(0,(2,1024),2048)");
/// ```
#[macro_export]
macro_rules! umma_descs {
    ($($operands:tt)*) => { $crate::__private::expand! { $crate umma_descs $($operands)* } };
}

/// `gmma_descs!(tile, element, major, rows)`: as [`umma_descs!`], for Hopper's `wgmma`, which reads
/// 64 rows of A and N of B.
#[macro_export]
macro_rules! gmma_descs {
    ($($operands:tt)*) => { $crate::__private::expand! { $crate gmma_descs $($operands)* } };
}

/// `umma_instr_desc!(a, b, accumulator, M, N, a's major, b's major)`: the
/// [`InstructionDescriptor`](crate::hardware::InstructionDescriptor) of a `tcgen05.mma`. M and N
/// may be `{EXPR}`, or come from the tiles, as in `size(get(Smem, 0))`.
///
/// ```
/// # use cute_types::prelude::*;
/// assert_eq!(umma_instr_desc!(bf16, bf16, f32, 128, 128, K, K).bits(), 0x08200490);
/// ```
#[macro_export]
macro_rules! umma_instr_desc {
    ($($operands:tt)*) => { $crate::__private::expand! { $crate umma_instr_desc $($operands)* } };
}

/// `umma_instr_desc_block_scaled!(a, b, scale, M, N, a's major, b's major)`: as
/// [`umma_instr_desc!`], for a product with block scales.
#[macro_export]
macro_rules! umma_instr_desc_block_scaled {
    ($($operands:tt)*) => { $crate::__private::expand! { $crate umma_instr_desc_block_scaled $($operands)* } };
}

/// `tma_tile!(tile, element)`: the [`TmaTile`](crate::hardware::TmaTile) that fills a shared-memory
/// tile. With a third operand `staged`, the tile's last mode counts stages.
///
/// ```
/// # use cute_types::prelude::*;
/// let tma = tma_tile!(tile_to_shape(Layout_K_SW64_Atom(f16), (64,32)), f16);
/// assert_eq!(tma.box_dim(), [32, 64]);
/// ```
#[macro_export]
macro_rules! tma_tile {
    ($($operands:tt)*) => { $crate::__private::expand! { $crate tma_tile $($operands)* } };
}

/// `buffer!(tile, element)`: the type of a [`Buffer`](crate::hardware::Buffer) with the size and
/// the alignment that the tile needs.
///
/// ```
/// # use cute_types::prelude::*;
/// type Smem = buffer!(tile_to_shape(Layout_K_SW128_Atom(f16), (128,64)), f16);
/// assert_eq!((size_of::<Smem>(), align_of::<Smem>()), (16384, 1024));
/// ```
#[macro_export]
macro_rules! buffer {
    ($($operands:tt)*) => { $crate::__private::expand! { $crate buffer $($operands)* } };
}

/// `bank_conflicts!(access, element)`: the [`BankConflicts`](crate::hardware::BankConflicts) of a
/// layout from `(lane,value)` to an offset in shared memory.
///
/// ```
/// # use cute_types::prelude::*;
/// assert_eq!(bank_conflicts!((32,1):(32,0), f32).ways(), 32);
/// ```
#[macro_export]
macro_rules! bank_conflicts {
    ($($operands:tt)*) => { $crate::__private::expand! { $crate bank_conflicts $($operands)* } };
}

/// `sectors!(access, element)`: the [`Sectors`](crate::hardware::Sectors) that a layout from
/// `(lane,value)` to an offset in global memory touches.
///
/// ```
/// # use cute_types::prelude::*;
/// assert_eq!(sectors!((32,1):(2,0), f32).touched(), 8);
/// ```
#[macro_export]
macro_rules! sectors {
    ($($operands:tt)*) => { $crate::__private::expand! { $crate sectors $($operands)* } };
}

/// `assert_conflict_free!(access, element)` stops compilation if the access has a bank conflict. It
/// names the lanes, and a swizzle that removes the conflict.
///
/// ```
/// # use cute_types::prelude::*;
/// type Tile = layout!(Sw<3,3,3> o (32,64):(64,1));
/// assert_conflict_free!(composition(Tile, [32,8]), f16);
/// ```
#[macro_export]
macro_rules! assert_conflict_free {
    ($($operands:tt)*) => { $crate::__private::expand! { $crate assert_conflict_free $($operands)* } };
}

/// `assert_coalesced!(access, element)` stops compilation if the access touches more sectors of
/// global memory than its bytes need.
///
/// ```
/// # use cute_types::prelude::*;
/// assert_coalesced!((32,4):(4,1), f32);
/// ```
#[macro_export]
macro_rules! assert_coalesced {
    ($($operands:tt)*) => { $crate::__private::expand! { $crate assert_coalesced $($operands)* } };
}
