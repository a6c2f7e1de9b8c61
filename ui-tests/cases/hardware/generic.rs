use cute_types::element::*;
use cute_types::prelude::*;

fn umma<T: UmmaTile<E, M>, E: Element, M: IsMajor>() {}
fn gmma<T: GmmaTile<E, M>, E: Element, M: IsMajor>() {}

fn main() {
    umma::<layout!((128,16):(16,1)), F16, KMajor>();
    //~ RowsWrongElementsApart<Lit<16>, Lit<8>>
    //~ fix: (128,16): => Sw<1,3,3> o (128,16):
    umma::<layout!(Sw<3,3,3> o ((4,2,8),16):((64,2048,256),1)), F16, KMajor>();
    //~ ProfileSplitsGroup<Lit<4>, Lit<8>>
    //~ fix: (64,2048,256) => (64,256,512)
    umma::<layout!(Sw<3,3,3> o (128,64):(64,1)), F16, KMajor>();
    //~ KExtentNotOneInstruction<Lit<64>, Lit<16>>
    //~ fix: (128,64) => (128,16)
    gmma::<layout!(Sw<3,3,3> o (60,16):(64,1)), Bf16, KMajor>();
    //~ MnExtentNotMultiple<Lit<60>, Lit<8>>
    //~ fix: 60 => 64
    umma::<layout!(Sw<3,4,3> o (128,16):(64,1)), F16, KMajor>();
    //~ ByteSwizzleOnElementOffsets<Lit<4>, Lit<3>>
    //~ fix: 3,4,3 => 3,3,3
    gmma::<layout!(Sw<3,3,4> o (64,16):(64,1)), F16, KMajor>();
    //~ SwizzleIsNoHardwareMode<Lit<3>, Lit<3>, Lit<4>>
    //~ fix: 3,3,4 => 3,3,3
    umma::<layout!(Sw<3,3,3> o ((8,2),16):((64,131072),1)), F16, KMajor>();
    //~ OffsetOverflowsField<Lit<131072>, Lit<131072>>
    //~ fix: 131072 => 512
    gmma::<layout!(Sw<3,3,3> o (64,16):(1,64)), F16, KMajor>();
    //~ MajorModeNotContiguous<Lit<64>>
    //~ fix: (1,64) => (64,1)
    gmma::<layout!(Sw<3,4,3> o (128,32):(1,128)), E4m3, MnMajor>();
    //~ ElementCannotBeMnMajor
    //~ fix: (1,128)), E4m3, MnMajor => (128,1)), E4m3, KMajor
    umma::<layout!(Sw<3,2,3> o (128,8):(32,1)), f32, KMajor>();
    //~ ElementNotReadByInstruction
    //~ fix: f32 => Tf32
    umma::<layout!(Sw<3,3,3> o (128,16,2):(64,1,8192)), F16, KMajor>();
    //~ RankIsNotTwo<Lit<3>>
    //~ fix: (128,16,2):(64,1,8192) => (128,16):(64,1)
}
