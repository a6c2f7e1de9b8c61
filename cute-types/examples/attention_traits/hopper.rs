//! FlashAttention-3, which runs on `wgmma` and TMA.

/// The traits of the forward pass.
#[rustfmt::skip]
#[cute_types::template(
    d96(D = 96, N = 144),
    d128(D = 128, M = 128, N = 176),
    d192(D = 192, M = 128, N = 112),
    d256(D = 256, M = 128, N = 80)
)]
pub mod flash3 {
    use cute_types::hardware::{GmmaDescriptors, TmaTile};
    use cute_types::prelude::*;
    use cute_types::tiling::{Wgmma, source::Registers};

    pub const D: u32 = 64;
    pub const M: u32 = 192;
    pub const N: u32 = 192;
    pub const STAGES: u32 = 2;
    pub type In = element::Bf16;

    pub type MmaQk = tiled_mma!(Wgmma<shape!({N}), In, In, f32>, ({M / 64},1,1));
    pub type MmaPv = tiled_mma!(Wgmma<shape!({D}), In, In, f32, Registers>, ({M / 64},1,1));
    pub type SmemQ = layout!(tile_to_shape(ss_smem_selector(K, In, {M}, {D}), ({M},{D})));
    pub type SmemK = layout!(tile_to_shape(ss_smem_selector(K, In, {N}, {D}), ({N},{D},{STAGES})));
    pub type SmemVt = layout!(tile_to_shape(ss_smem_selector(MN, In, {D}, {N}), ({D},{N},{STAGES}), (2,1,3)));
    pub type Scores = layout!(partition_fragment_C(MmaQk, ({M},{N})));
    pub type Output = layout!(partition_fragment_C(MmaPv, ({M},{D})));
    pub const LOAD_K: TmaTile = tma_tile!(SmemK, In, staged);
    pub const V: GmmaDescriptors = gmma_descs!(SmemVt, In, MN, {D});
}
