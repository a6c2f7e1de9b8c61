#[cute_types::template(d96(D = 96))]
mod head_dimension {
    use cute_types::prelude::*;

    pub const D: u32 = 64;
    type Smem = layout!(tile_to_shape(Layout_K_SW128_Atom(f16), (128,{D})));
    //~ 96 ... 64 ... in `head_dimension::d96`, where D = 96
    //~ fix: tile_to_shape(Layout_K_SW128_Atom(f16), (128,{D})) => $help
    type Step = layout!(composition(Smem, [128,16]));
    const DESCRIPTOR: u64 = gmma_desc!(Step, f16, K).bits();
}

#[cute_types::template(small(M = 64), large(M = 256))]
mod shared_by_all {
    use cute_types::prelude::*;

    pub const M: u32 = 128;
    type Step = layout!(({M},16):(16,1));
    const DESCRIPTOR: u64 = umma_desc!(Step, f16, K).bits();
    //~ not a canonical UMMA K-major tile ... and in every configuration
    //~ fix: umma_desc!(Step => umma_desc!($help
}

#[cute_types::template(fp8(In = element::E4m3))]
mod element_width {
    use cute_types::prelude::*;

    pub type In = element::Bf16;
    type Step = layout!(Sw<3,3,3> o (64,16):(64,1));
    const DESCRIPTOR: u64 = gmma_desc!(Step, In, K).bits();
    //~ e4m3 ... where In = element::E4m3
    //~ fix: gmma_desc!(Step => gmma_desc!($help
    //~ fix: element::Bf16 => element::E5m2
}

#[cute_types::template(ragged(N = 100))]
mod instruction_width {
    use cute_types::prelude::*;
    use cute_types::tiling::Wgmma;

    pub const N: u32 = 128;
    type Instruction = Wgmma<shape!({N}), element::F16, element::F16, f32>;
    //~ N = 100 ... in `instruction_width::ragged`
    //~ fix: N = 100 => N = $help
    type Mma = tiled_mma!(Instruction, (2,1,1));
    type Sums = FragmentLayout<Mma, role::C, layout!((128,{N}))>;
}

#[cute_types::template(wide(WARPS = 8))]
mod warps {
    use cute_types::prelude::*;

    pub const WARPS: u32 = 4;
    type Mma = tiled_mma!(SM80_16x8x16_F32F16F16F32_TN, ({WARPS},1,1), [64,16,16]);
    //~ does not cover whole atoms along M ... where WARPS = 8
    //~ fix: [64, => [$help,
}

#[cute_types::template(short(M = 48))]
mod fragment {
    use cute_types::prelude::*;

    pub const M: u32 = 128;
    type Mma = tiled_mma!(SM80_16x8x16_F32F16F16F32_TN, (4,1,1));
    type Sums = FragmentLayout<Mma, role::C, layout!(({M},64))>;
    //~ cannot partition the C tile (48,64) ... where M = 48
    //~ fix: (4,1,1) => $help
    //~ fix: M: u32 = 128 => M: u32 = 96
}

#[cute_types::template(d32(D = 32))]
mod threads_of_a_row {
    use cute_types::prelude::*;

    pub const D: u32 = 64;
    type Load = tiled_copy!(UniversalCopy<u128>, f16, (16,8):(8,1), (1,8));
    assert_copies!(Load, (128,{D}):(?,1), (128,{D}):({D},1));
    //~ 32 is not a multiple of 64 ... where D = 32
    //~ fix: (16,8):(8,1), (1,8) => $help
}

#[cute_types::template]
mod unused {
    use cute_types::prelude::*;

    const PITCH: u32 = 5;
    type Padded = layout!((3,4):(1,{PITCH}));
    type NeverNamed = layout!(composition(Padded, 6:2));
    //~ cannot compose (3,4):(1,5) with 6:2
    //~ fix: composition(Padded, 6:2) => $help
}

type Outside = cute_types::layout!((3,4):(1,5));

#[cute_types::template]
mod unused_from_outside {
    type NeverNamed = cute_types::layout!(composition(super::Outside, 6:2));
    //~ cannot compose (3,4):(1,5) with 6:2
    //~ fix: composition(super::Outside, 6:2) => $help
}

#[cute_types::template(other)]
mod stride_left_out {
    use cute_types::prelude::*;

    const STAGES: u32 = 3;
    type Smem = layout!((128,64,{STAGES}):(64,1));
    //~ (128,64,3):(64,1) is not a layout
    //~ fix: (64,1) => (64,1,8192)
}

#[cute_types::template(other)]
mod conflicts {
    use cute_types::prelude::*;

    const D: u32 = 64;
    type Smem = layout!((32,{D}):({D},1));
    assert_conflict_free!(composition(Smem, [32,8]), f16);
    //~ 8-way
    //~ fix: composition(Smem, [32,8]) => $help
}

#[cute_types::template(wide(K = 128))]
mod tma_box {
    use cute_types::prelude::*;

    pub const K: u32 = 64;
    const LOAD: cute_types::hardware::TmaTile = tma_tile!(Sw<3,3,3> o (64,{K}):({K},1), f16);
    //~ 256 bytes ... where K = 128
    //~ fix: Sw<3,3,3> o (64,{K}):({K},1) => $help
}

#[cute_types::template(one(STAGES = 1))]
mod stage {
    use cute_types::prelude::*;

    pub const STAGES: u32 = 2;
    type Smem = layout!((128,64,{STAGES}));
    type Second = layout!(slice((_,_,1), Smem));
    //~ 1 is out of range ... where STAGES = 1
    //~ fix: slice((_,_,1), Smem) => $help
}

#[cute_types::template(other)]
mod braces_left_out {
    use cute_types::prelude::*;

    const M: u32 = 128;
    type Tile = layout!((M,64));
    //~ `M` is a const, and a name here is a type
    //~ fix: (M,64) => ($help,64)
}

#[cute_types::template(other)]
mod braces_around_a_type {
    use cute_types::prelude::*;

    type Atom = layout!((8,64):(64,1));
    type Smem = layout!(tile_to_shape({Atom}, (128,64)));
    //~ `Atom` is a type, and braces hold a const
    //~ fix: {Atom} => $help
}

#[cute_types::template(other)]
mod operands_swapped {
    use cute_types::prelude::*;

    type Mma = tiled_mma!(SM80_16x8x16_F32F16F16F32_TN, (2,2,1));
    type Load = tiled_copy!(UniversalCopy<u128>, f16, (16,8):(8,1), (1,8));
    type Read = mma_copy!(SM75_U32x4_LDSM_N, f16, Load, A);
    //~ expected a tiled MMA, found a tiled copy
    //~ fix: Load, A => Mma, A
}

#[cute_types::template(small(M = 64))]
mod unequal {
    use cute_types::prelude::*;

    pub const M: u32 = 128;
    assert_layout_eq!(row_major(({M},64)), (128,64):(64,1));
    //~ left: (64,64):(64,1) ... where M = 64
    //~ fix: (128,64):(64,1) => ({M},64):(64,1)
}

#[cute_types::template(other)]
mod misspelt {
    use cute_types::prelude::*;

    const M: u32 = 128;
    type Smem = layout!(tile_to_shap((8,64), ({M},64)));
    //~ unknown function `tile_to_shap`
    //~ fix: tile_to_shap( => $help(
    type Step = layout!(composition(Smem, [{M},16]));
}

#[cute_types::template(ragged(N = 96))]
mod alias_of_the_algebra {
    use cute_types::prelude::*;

    pub const N: u32 = 128;
    type Smem = TileToShape<layout!((8,64):(64,1)), shape!((128,{N}))>;
    //~ cannot tile (8,64):(64,1) to the shape (128,96) ... where N = 96
    //~ fix: TileToShape<layout!((8,64):(64,1)), shape!((128,{N}))> => layout!($help)
    type Step = Composition<Smem, shape!([128,16])>;
}

#[cute_types::template]
mod unused_alias_with_a_run_time_leaf {
    use cute_types::prelude::*;

    type Matrix = layout!((?,?):(?,1));
    type Tiler = layout!(8:2);
    type Tile = Composition<Matrix, Tiler>;
    //~ RunTimeStructure
    //~ fix: layout!(8:2) => shape!([8:2])
}

fn main() {}
