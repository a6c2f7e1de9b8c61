use cute_types::prelude::*;

type Mma = tiled_mma!(SM120_16x8x64_TN_VS<e2m1,e2m1,f32,ue4m3,16>, (2,2,1));
type Scales = layout!(shared_scales(SM120_16x8x64_TN_VS<e2m1,e2m1,f32,ue4m3,16>, SFA, 128, 128, 64));

// One fragment serves the same role twice.
assert_shared_fragment!(Mma, SFA, (128, 128, 64), Mma, SFA, (128, 128, 64));

fn main() {
    // One buffer in shared memory serves both roles, each with a fragment of its own.
    let (buffer, thread) = (Fragment::<u8, Scales>::default(), Mma::thread(1).unwrap());
    let mut of_a = Fragment::<u8, FragmentLayout<Mma, role::Sfa, Scales>>::default();
    let mut of_b = Fragment::<u8, FragmentLayout<Mma, role::Sfb, Scales>>::default();
    of_a.copy_from(&thread.partition_sfa(buffer.view()));
    of_b.copy_from(&thread.partition_sfb(buffer.view()));
}
