#[cute_types::template(narrow(N = 40))]
mod kernel {
    use cute_types::prelude::*;

    pub const N: u32 = 64;
    type Mma = tiled_mma!(SM80_16x8x16_F32F16F16F32_TN, (2,2,1));
    type Load = tiled_copy!(UniversalCopy<u128>, f16, (16,8):(8,1), (1,8));
    type Read = mma_copy!(SM75_U32x4_LDSM_N, f16, Mma, A);
    type Output = layout!((64,{N}):({N},1));
    type Padded = layout!((64,64):(68,1));
    type Smem = layout!((64,64):(64,1));

    fn output(thread: cute_types::tiling::Thread<Mma>, tile: RawView<f32, Output>) {
        part!(partition_C(thread as Mma, tile as Output));
        //~ 40 is not a multiple of ... where N = 40
        //~ fix: (2,2,1) => $help
    }

    fn padded(thread: cute_types::tiling::Thread<Load>, tile: RawView<element::F16, Padded>) {
        part!(partition_D(thread as Load, tile as Padded));
        //~ 68 ... in every configuration
        //~ fix: (64,64):(68,1) => $help
    }

    fn wrong_tiling(thread: cute_types::tiling::Thread<Load>, tile: RawView<element::F16, Smem>) {
        part!(partition_A(thread as Load, tile as Smem));
        //~ expected a tiled MMA, found a tiled copy
        //~ fix: partition_A => partition_S
    }

    fn stage(tile: RawView<element::F16, Smem>, stage: u32) {
        let _ = part!(slice((_,_,stage), tile as Smem));
        //~ are not congruent
        //~ fix: (_,_,stage) => (_,stage)
    }

    fn no_layout(thread: cute_types::tiling::Thread<Mma>, tile: RawView<element::F16, Smem>) {
        part!(partition_A(thread, tile));
        //~ written with its layout
        //~ fix: (thread, tile) => (thread as Mma, tile as Smem)
    }

    fn not_a_fragment(thread: cute_types::tiling::Thread<Read>, tile: RawView<element::F16, Smem>) {
        part!(retile(thread as Read, tile as Smem));
        //~ cannot retile (64,64):(64,1)
        //~ fix: retile => partition_S
    }

    fn local_alias() {
        const STEP: u32 = 3;
        let _ = constant!(composition((4,{N}):(1,5), 4:{STEP}));
        //~ cannot compose
        //~ fix: composition((4,{N}):(1,5), 4:{STEP}) => $help
    }
}

fn main() {}
