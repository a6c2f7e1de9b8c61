//! What `#[template]` does to a module.
#![allow(
    missing_docs,
    reason = "only what is public can be configured from elsewhere"
)]

mod attention;
mod namesakes;
mod twins;

use cute_types::prelude::*;

pub const OUTER: u32 = 4;

pub mod shapes {
    pub type Wide = cute_types::layout!((8,64):(64,1));
}

/// The documentation of the template.
#[cute_types::template(small(M = 64, In = element::F16), deep(K = 96, STAGES = 2, Block = layout!((2,2):(1,2))), plain)]
pub mod kernel {
    //! More of it.
    #![allow(clippy::identity_op, clippy::mixed_attributes_style)]

    use cute_types::prelude::*;
    use cute_types::tiling::{CopyAccess, Wgmma};

    pub const M: u32 = 128;
    pub const K: u32 = 64;
    pub const STAGES: u32 = 4;
    pub type In = element::Bf16;
    pub type Block = layout!((4, 4));

    // Items may come in any order.
    pub type Smem = layout!(tile_to_shape(Atom, ({ M }, { K }, { STAGES })));
    type Atom = layout!(if ROW == 64 {
        Layout_K_SW128_Atom(In)
    } else {
        Layout_K_SW64_Atom(In)
    });
    const ROW: u32 = if K % 64 == 0 { 64 } else { 32 };

    pub type Step = layout!(composition(slice((_, _, 0), Smem), [{ M }, 16]));
    pub const DESCRIPTOR: u64 = umma_desc!(Step, In, K).bits();
    pub const BYTES: usize = Smem::COSIZE * size_of::<In>();
    pub type Storage = buffer!(Smem, In);

    pub type Mma = tiled_mma!(Wgmma<shape!({K}), In, In, f32>, ({M / 64},1,1));
    pub type Sums = FragmentLayout<Mma, role::C, layout!(({ M }, { K }))>;
    type Store = mma_copy!(SM90_U32x4_STSM_N, In, Mma, C);
    assert_conflict_free!(CopyAccess<Store, role::Destination, Smem>, In);
    pub const THREADS: u32 = Mma::THREADS + 128;

    pub type Outside = layout!(composition(
        super::shapes::Wide,
        [{ super::OUTER }, { STAGES }]
    ));
    pub type Grid = layout!(blocked_product(Block, (2, { STAGES })));
    pub(super) const RESTRICTED: u32 = M + 0;

    #[cfg(test)]
    pub const CONDITIONAL: u32 = M;
    #[cfg(not(test))]
    pub const CONDITIONAL: u32 = 0;
    pub type Conditional = layout!({ CONDITIONAL });
    #[cfg(not(test))]
    type Absent = layout!(composition((3,4):(1,{ROW}), 6:2));

    #[unsafe(no_mangle)]
    pub extern "C" fn template_rows() -> u32 {
        M
    }

    #[unsafe(export_name = "template_depth")]
    pub extern "C" fn depth() -> u32 {
        K
    }

    macro_rules! twice {
        ($($number:expr),*) => { 0 $(+ 2 * $number)* };
    }

    pub fn shadowed<Block: IsLayout>() -> [String; 4] {
        const M: u32 = twice!(K, 1) / 2;
        const STAGES: u32 = 7;
        type Local = layout!(({ STAGES }, { K }));
        [
            <generic_layout!(Block)>::default().to_string(),
            constant!({M}:1).to_string(),
            Local::default().to_string(),
            inner::tile(),
        ]
    }

    mod inner {
        use super::*;

        pub fn tile() -> String {
            constant!({super::M}:{STAGES + super::super::OUTER}).to_string()
        }
    }
}

cute_types::configure!(crate::kernel, pub mod further(M = 64, STAGES = crate::OUTER - 1));

#[cute_types::template(odd(N = 7))]
mod arithmetic {
    pub const N: u32 = 96;
    const TILE: [u32; 3] = [N, N / 2, 1 << 3];
    const fn min(a: u32, b: u32) -> u32 {
        if a < b { a } else { b }
    }
    const BY_CASES: i64 = match N {
        0 | 1 => 1 / (N - 7) as i64,
        2..8 if N % 2 == 0 => 2,
        2..=8 => -3,
        _ => TILE[1] as i64 - 100,
    };
    const CLAMPED: u32 = N.min(64).max(8);
    type Rows = cute_types::shape!(size<0>(({N},3):(3,1)));
    pub type All = cute_types::shape!((
        { min(N, 32) },
        { BY_CASES },
        { CLAMPED },
        { N.div_ceil(5) },
        { (N + 7) & !7 },
        { (N * 5) as u8 },
        { (N > 7 && 96 / (N - 7) == 1) as u32 },
        { TILE[2] - 2 - 1 },
        { <Rows as cute_types::typenum::Unsigned>::USIZE * 2 }
    ));
}

unsafe extern "C" {
    safe fn template_rows_small() -> u32;
    safe fn template_rows_further() -> u32;
    safe fn template_depth_deep() -> u32;
}

assert_layout_eq!(kernel::Smem, Sw<3,3,3> o ((8,16),(64,1),(1,4)):((64,512),(1,0),(0,8192)));
assert_layout_eq!(kernel::deep::Smem, Sw<2,3,3> o ((8,16),(32,3),(1,2)):((32,256),(1,4096),(0,12288)));
assert_layout_eq!(kernel::deep::Grid, blocked_product((2,2):(1,2), (2,2)));
assert_layout_eq!(kernel::deep::Outside, (4,2):(64,1));
assert_layout_eq!(further::Outside, (4,3):(64,1));
assert_layout_eq!(kernel::small::Conditional, 64:1);
assert_layout_eq!(arithmetic::All, (32, -52, 64, 20, 96, 224, 1, 5, 192));
assert_layout_eq!(arithmetic::odd::All, (7, -3, 8, 2, 8, 35, 0, 5, 14));

#[test]
fn each_configuration_has_its_own_consts() {
    assert_eq!(
        [kernel::DESCRIPTOR, kernel::plain::DESCRIPTOR],
        [0x4000404000010000; 2]
    );
    assert_eq!(
        [kernel::BYTES, kernel::small::BYTES],
        [size_of::<kernel::Storage>(), 32768]
    );
    assert_eq!([kernel::THREADS, kernel::small::THREADS], [384, 256]);
    assert_eq!([kernel::Sums::SIZE, kernel::deep::Sums::SIZE], [32, 48]);
    assert_eq!([kernel::RESTRICTED, kernel::small::RESTRICTED], [128, 64]);
}

#[test]
fn a_symbol_ends_in_its_configurations_name() {
    assert_eq!(
        [
            kernel::template_rows(),
            template_rows_small(),
            template_rows_further(),
            template_depth_deep()
        ],
        [128, 64, 64, 96]
    );
}

cute_types::configure!(cute_types_type_tests::kernels::staged, mod tall(ROWS = 256));

#[test]
fn another_crate_adds_a_configuration() {
    unsafe extern "C" {
        safe fn staged_size_tall() -> usize;
    }
    assert_layout_eq!(tall::Tile, (3,256,64):(16384,64,1));
    assert_eq!(
        [
            cute_types_type_tests::kernels::staged::short::staged_size(),
            staged_size_tall()
        ],
        [1536, 49152]
    );
}

#[test]
fn inner_names_hide_the_modules() {
    assert_eq!(
        kernel::deep::shadowed::<layout!(5:2)>(),
        ["5:2", "97:1", "(7,96):(1,7)", "128:6"]
    );
    assert_eq!(further::shadowed::<layout!(5:2)>()[3], "64:7");
}

#[cute_types::template(swizzled(Tile = layout!(Sw<3,3,3> o (64,64,2):(64,1,4096))), pitched(Tile = layout!((64,64,?):(?,1,?))))]
mod parts {
    use cute_types::prelude::*;

    pub type Tile = layout!((64,64,2):(64,1,4096));
    type Mma = tiled_mma!(SM80_16x8x16_F32F16F16F32_TN, (2, 2, 1), [32, 32, 16]);
    type Load = tiled_copy!(UniversalCopy<u16>, f16, (16,8):(8,1), (1,8));
    type Matrices = mma_copy!(SM75_U32x4_LDSM_N, f16, Mma, A);
    type Mine = layout!(partition_A(Mma, Tile));
    type Loaded = layout!(partition_S(Load, Tile));
    type Registers = layout!(partition_fragment_A(Mma, (64, 64)));

    /// Both have one type, and the same offsets.
    fn agree<S: cute_types::tensor::Readable<Item = i64>, L: IsLayout>(
        written: Tensor<S, L>,
        called: Tensor<S, L>,
    ) {
        assert!(written.iter().eq(called.iter()));
    }

    #[test]
    fn a_part_is_what_its_method_gives() {
        let offsets = DynLayout::flat(&[64, 64, 2], &[64, 1, 4096]).unwrap();
        let tile = Tile::from_dyn(&offsets)
            .or_else(|_| Tile::from_dyn(&constant!(Sw<3,3,3> o (64,64,2):(64,1,4096)).to_dyn()));
        let (tile, stage) = (Tensor::counting(tile.unwrap()), 1);
        let (thread, loader, lane) = (
            Mma::thread(77).unwrap(),
            Load::thread(77).unwrap(),
            Matrices::thread(77).unwrap(),
        );

        let mine = part!(partition_A(thread as Mma, tile as Tile));
        agree(mine, thread.partition_a(tile));
        agree(
            part!(slice((_, _, stage + 1, stage), mine as Mine)).unwrap(),
            mine.slice((Free, Free, 2, 1)).unwrap(),
        );
        let loaded = part!(partition_S(loader as Load, tile as Tile));
        agree(loaded, loader.partition_source(tile));
        agree(
            part!(slice((_, _, _, stage), loaded as Loaded)).unwrap(),
            loaded.slice((Free, Free, Free, 1)).unwrap(),
        );
        agree(
            part!(slice((_, _, stage), tile as Tile)).unwrap(),
            tile.slice((Free, Free, 1)).unwrap(),
        );
        agree(
            part!(local_tile(tile as Tile, [32, 16], (stage, _, 0))).unwrap(),
            tile.local_tile(constant!([32, 16]), (1, Free, constant!(0)))
                .unwrap(),
        );
        agree(
            part!(zipped_divide(tile as Tile, [8, 8]))
                .into_result()
                .unwrap(),
            tile.zipped_divide(constant!([8, 8])).into_result().unwrap(),
        );

        let registers = Tensor::counting(Registers::default());
        agree(
            part!(retile(lane as Matrices, registers as Registers)),
            lane.retile(registers),
        );
    }
}
