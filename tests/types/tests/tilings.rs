//! Atoms and tilings as types: the reference vectors, and what the value engine gives beyond them.

use cute_types::element::{Bf16, E4m3, F16, Tf32};
use cute_types::prelude::*;
use cute_types::tensor::Offsets;
use cute_types::tiling::{CopyAccess, CopyPartition, Tcgen05Mma, Wgmma};
use cute_types_core::tiling::{Operand, Side};
use static_assertions::assert_type_eq_all;

/// A thread's layout and its offsets.
type Part = (DynLayout, Vec<i64>);

fn offsets<L: IsLayout>(part: Tensor<Offsets, L>) -> Part {
    (part.layout().to_dyn(), part.iter().collect())
}

fn share<C: IsTiledCopy, S: cute_types::tiling::Side, L: IsLayout>(thread: i64) -> Part {
    let (values, start) = (
        CopyPartition::<C, S, L>::VALUE,
        CopyAccess::<C, S, L>::default().at([thread, 0]),
    );
    (
        values,
        (0..values.size())
            .map(|index| start + values.get(index).unwrap())
            .collect(),
    )
}

#[track_caller]
fn assert_part((found, offsets): Part, layout: &str, offset: i64) {
    let expected: DynLayout = layout.parse().unwrap();
    assert_eq!(found.unswizzled(), expected.unswizzled());
    assert!(
        (0..expected.size())
            .map(|index| offset + expected.get(index).unwrap())
            .eq(offsets),
        "{layout} from {offset}"
    );
}

#[track_caller]
fn assert_same<L: IsLayout>(part: Tensor<Offsets, L>, (layout, offset): (DynLayout, i64)) {
    assert!(
        part.iter()
            .eq((0..layout.size()).map(|index| offset + layout.get(index).unwrap()))
    );
    assert_eq!(part.layout().to_dyn().shape(), layout.shape());
}

#[test]
fn atoms_have_the_reference_layouts() {
    let names = include!(concat!(env!("OUT_DIR"), "/atoms.rs"));
    assert!(names.len() > 200);
}

#[test]
fn partitions_are_the_reference_ones() {
    let cases: &[fn()] = &include!(concat!(env!("OUT_DIR"), "/partitions.rs"));
    cases.iter().for_each(|case| case());
}

macro_rules! assert_same_atom {
    ($sized:ty, $($name:tt)*) => {
        assert_type_eq_all!(<$sized as MmaAtom>::Shape, <atom!($($name)*) as MmaAtom>::Shape);
        assert_type_eq_all!(<$sized as MmaAtom>::ThreadIds, <atom!($($name)*) as MmaAtom>::ThreadIds);
        assert_type_eq_all!(<$sized as MmaAtom>::LayoutA, <atom!($($name)*) as MmaAtom>::LayoutA);
        assert_type_eq_all!(<$sized as MmaAtom>::LayoutB, <atom!($($name)*) as MmaAtom>::LayoutB);
        assert_type_eq_all!(<$sized as MmaAtom>::LayoutC, <atom!($($name)*) as MmaAtom>::LayoutC);
    };
}

assert_same_atom!(Wgmma<shape!(96), Bf16, Bf16, f32>, SM90_64x96x16_F32BF16BF16_SS);
assert_same_atom!(Wgmma<shape!(8), Tf32, Tf32, f32>, SM90_64x8x8_F32TF32TF32_SS_TN);
assert_same_atom!(Wgmma<shape!(256), E4m3, E4m3, F16>, SM90_64x256x32_F16E4M3E4M3_SS_TN);
assert_same_atom!(Tcgen05Mma<shape!(128), shape!(40), F16, F16, f32>, SM100_MMA_F16BF16_SS<f16,f16,f32,128,40,K,K>);

type Mma = tiled_mma!(SM80_16x8x16_F32F16F16F32_TN, (2,2,1):(2,1,0), [32,32,16]);
type Shared = layout!(tile_to_shape(Layout_K_SW128_Atom(f16), (64, 64, 2)));
type Global = layout!((64,64,?):(?,1,64));

#[test]
fn swizzled_and_run_time_tiles_partition_as_their_values_do() {
    type Load = tiled_copy!(UniversalCopy<u128>, f16, (16,8):(8,1), (1,8));
    let (mma, load) = (Mma::MMA.unwrap(), Load::COPY.unwrap());
    let (shared, global) = (
        Shared::default(),
        Global::new((64, 64, 3), (1000, 1, 64)).unwrap(),
    );
    for (thread, loader) in Mma::threads().zip(Load::threads()) {
        let index = thread.index();
        assert_same(
            thread.partition_a(Tensor::counting(shared)),
            mma.partition(Operand::A, &shared.to_dyn(), index).unwrap(),
        );
        assert_same(
            thread.partition_c(Tensor::counting(global)),
            mma.partition(Operand::C, &global.to_dyn(), index).unwrap(),
        );
        assert_same(
            loader.partition_source(Tensor::counting(global)),
            load.partition(Side::Source, &global.to_dyn(), index)
                .unwrap(),
        );
        assert_same(
            loader.partition_destination(Tensor::counting(shared)),
            load.partition(Side::Destination, &shared.to_dyn(), index)
                .unwrap(),
        );
    }
    let cells = Tensor::identity([100, 100])
        .unwrap()
        .local_tile(constant!([64, 64]), (1, 0))
        .unwrap();
    assert_eq!(
        Load::thread(9)
            .unwrap()
            .partition_source(cells)
            .at((7, 0, 0)),
        [65, 15]
    );
    assert!(Mma::thread(128).is_none());
    type Stores = CopyAccess<Load, role::Destination, Shared>;
    assert_eq!(
        Stores::VALUE,
        load.access(Side::Destination, &Shared::VALUE).unwrap()
    );
    assert_conflict_free!(Stores, f16);
}

#[test]
fn fragments_are_those_of_the_value_engine() {
    type Tile = layout!((64,32):(?,1));
    let mma = Mma::MMA.unwrap();
    let tile = Tile::new((64, 32), (1 << 20, 1)).unwrap().to_dyn();
    assert_eq!(
        FragmentLayout::<Mma, role::A, Shared>::VALUE,
        mma.fragment(Operand::A, &Shared::VALUE).unwrap()
    );
    // Modes whose strides are multiples of a run-time number stay apart.
    let merged =
        FragmentLayout::<Mma, role::B, Tile>::default().coalesce_by(constant!(((1, 1), 1, 1)));
    assert_eq!(merged.to_dyn(), mma.fragment(Operand::B, &tile).unwrap());
    assert_eq!(
        FragmentLayout::<Mma, role::C, Tile>::VALUE,
        mma.fragment(Operand::C, &tile).unwrap()
    );

    type Scaled = tiled_mma!(SM120_16x8x64_TN_VS<e2m1,e2m1,f32,ue4m3,16>, (2,2,1));
    type Scales =
        layout!(shared_scales(SM120_16x8x64_TN_VS<e2m1,e2m1,f32,ue4m3,16>, SFA, 128, 128, 128));
    let expected = Scaled::MMA
        .unwrap()
        .fragment(Operand::Sfa, &Scales::VALUE)
        .unwrap();
    assert_eq!(FragmentLayout::<Scaled, role::Sfa, Scales>::VALUE, expected);
}

/// What `ldmatrix` puts into a retiled fragment is what the MMA reads from the fragment itself.
#[test]
fn retiling_lines_a_copy_up_with_its_mma() {
    type Tile = layout!((64,32):(32,1));
    type Load = mma_copy!(SM75_U32x4_LDSM_N, f16, Mma, B);
    let tile = Tensor::counting(Tile::default());
    for (thread, loader) in Mma::threads().zip(Load::threads()) {
        let mut registers = Fragment::<i64, FragmentLayout<Mma, role::B, Tile>>::default();
        loader
            .retile(registers.view_mut())
            .copy_from(&loader.partition_destination(tile));
        assert!(registers.iter().eq(thread.partition_b(tile).iter()));
    }
}
