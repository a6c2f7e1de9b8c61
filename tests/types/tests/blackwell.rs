//! Sized atoms, tensor memory and its copies as types.

use std::any::TypeId;

use cute_types::element::{Bf16, E2m1, E2m3, E4m3, F16, Tf32, Ue4m3, Ue8m0};
use cute_types::prelude::*;
use cute_types::tiling::source::{Registers, Shared, TensorMemory};
use cute_types::tiling::{CopyAccess, Sparse, Tcgen05Mma, Wgmma};

fn is_same<A: 'static, B: 'static>() -> bool {
    TypeId::of::<A>() == TypeId::of::<B>()
}

#[test]
fn the_vectors_hold_through_the_macros() {
    for (call, holds) in include!(concat!(env!("OUT_DIR"), "/blackwell.rs")) {
        assert!(holds, "{call}");
    }
}

type Parts<A> = (
    (<A as MmaAtom>::Shape, <A as MmaAtom>::ThreadIds),
    (
        <A as MmaAtom>::LayoutA,
        <A as MmaAtom>::LayoutB,
        <A as MmaAtom>::LayoutC,
    ),
    (
        <A as MmaAtom>::SourceA,
        <A as MmaAtom>::SourceB,
        <A as MmaAtom>::SourceC,
    ),
);

fn assert_alike<Sized: MmaAtom, Named: MmaAtom>() {
    let (sized, named) = (Sized::ATOM.unwrap(), Named::ATOM.unwrap());
    assert!(is_same::<Parts<Sized>, Parts<Named>>(), "{}", named.name);
    assert_eq!(
        (sized.layouts, sized.elements, sized.form.is_sparse),
        (named.layouts, named.elements, named.form.is_sparse)
    );
}

type One = shape!(1);
type Two = shape!(2);
type N = shape!(96);
type M128 = shape!(128);
type M256 = shape!(256);

#[test]
fn a_sized_atom_has_the_types_of_its_name() {
    assert_alike::<Wgmma<N, F16, F16, f32>, atom!(SM90_64x96x16_F32F16F16_SS)>();
    assert_alike::<Wgmma<N, Bf16, Bf16, f32, Registers>, atom!(SM90_64x96x16_F32BF16BF16_RS)>();
    assert_alike::<Wgmma<N, Tf32, Tf32, f32, Registers>, atom!(SM90_64x96x8_F32TF32TF32_RS_TN)>();
    assert_alike::<Wgmma<N, i8, u8, i32, Registers, Sparse>, atom!(GMMA_64x96x64_S32S8U8_RS_TN)>();
    assert_alike::<
        Tcgen05Mma<M128, N, E2m1, E2m3, f32>,
        atom!(SM100_MMA_F8F6F4_SS<e2m1,e2m3,f32,128,96,K,K>),
    >();
    assert_alike::<
        Tcgen05Mma<M256, N, F16, F16, F16, TensorMemory, Two>,
        atom!(SM100_MMA_F16BF16_2x1SM_TS<f16,f16,f16,256,96,K,K>),
    >();
    assert_alike::<
        Tcgen05Mma<M256, N, E2m1, E2m1, f32, Shared, Two, (Ue4m3, shape!(16))>,
        atom!(SM100_MMA_MXF4_2x1SM_SS<e2m1,e2m1,f32,ue4m3,256,96,16,K,K>),
    >();
    assert_alike::<
        Tcgen05Mma<M128, N, E2m1, E4m3, f32, Shared, One, (Ue8m0, shape!(64)), Sparse>,
        atom!(SM100_MMA_MXF8F6F4_SS_SPARSE<e2m1,e4m3,f32,ue8m0,128,96,K,K>),
    >();
}

#[test]
fn a_fragment_in_tensor_memory_is_the_value_engines() {
    macro_rules! assert_fragments {
        ($($role:ident of $atom:ty: $tile:tt;)*) => {$({
            type Mma = cute_types::tiling::TiledMma<$atom, layout!(1:0)>;
            type Tile = layout!($tile);
            let expected = Mma::MMA.unwrap().fragment(<role::$role as cute_types::tiling::Role>::VALUE, &Tile::VALUE);
            assert_eq!(FragmentLayout::<Mma, role::$role, Tile>::VALUE, expected.unwrap());
        })*};
    }
    assert_fragments! {
        C of Tcgen05Mma<M128, N, F16, F16, F16>: (128, 192, 2);
        C of Tcgen05Mma<shape!(64), N, F16, F16, f32>: (64, 96, 4);
        C of Tcgen05Mma<shape!(64), N, F16, F16, f32, TensorMemory>: (128, 96);
        C of atom!(SM100_MMA_TF32_2x1SM_SS<tf32,tf32,f32,128,48,K,K>): (256, 48);
        A of Tcgen05Mma<shape!(64), N, E4m3, E4m3, f32, TensorMemory>: (64, 128);
        A of Tcgen05Mma<M128, N, Bf16, Bf16, f32, TensorMemory, Two>: (128, 64, 2);
    }
}

#[test]
fn a_thread_takes_its_part_of_a_copy_of_tensor_memory() {
    type Accumulator = layout!((128,64):(65536,1));
    type Load = layout!(make_tmem_copy(SM100_TMEM_LOAD_16dp256b2x, (128,64):(65536,1), f32));
    assert!(is_same::<
        Load,
        layout!(make_tmem_copy(SM100_TMEM_LOAD_16dp256b2x, Accumulator, f32)),
    >());

    let output: Vec<f32> = (0..128 * 64).map(|offset| offset as f32).collect();
    let output = View::new(&output, constant!((128,64):(64,1))).unwrap();
    let mine = Load::thread(37).unwrap().partition_destination(output);
    assert_eq!(
        mine.layout().to_string(),
        "(((2,2,2),1),2,4):(((1,512,8),0),1024,16)"
    );
    assert_eq!(mine.get(0), Some(2114.0));
}

#[test]
fn only_the_lanes_that_give_an_address_count_in_a_bank() {
    type Mma = tiled_mma!(SM80_16x8x16_F32F16F16F32_TN);
    type X1 = tiled_copy!(SM75_U32x1_LDSM_N, f16, (8,4):(4,1), (1,2));
    type X2 = mma_copy!(SM75_U32x2_LDSM_N, f16, Mma, B);
    type Warps = tiled_copy!(SM90_U32x1_STSM_N, f16, (16,4):(4,1), (1,2));
    type One = CopyAccess<X1, role::Source, layout!((8,8):(8,1))>;
    type Two = CopyAccess<X2, role::Source, layout!((8,(8,2)):(8,(1,64)))>;
    type Stored = CopyAccess<Warps, role::Destination, layout!((16,8):(8,1))>;
    let conflicts = [
        bank_conflicts!(One, f16),
        bank_conflicts!(Two, f16),
        bank_conflicts!(Stored, f16),
    ];
    assert_eq!(conflicts.map(|conflicts| conflicts.wavefronts()), [1, 2, 2]);
    assert_layout_eq!(Stored, access_D(tiled_copy(SM90_U32x1_STSM_N, f16, (16,4):(4,1), (1,2)), (16,8):(8,1)));
}
