// Mistakes that only a build shows. Each is followed by words of its error.

use cute_types::prelude::*;

type Mma = tiled_mma!(SM80_16x8x16_F32F16F16F32_TN, (2,2,1));
type Load = tiled_copy!(UniversalCopy<u128>, f16, (16,8):(8,1), (1,8));

fn generic<M: IsTiledMma, C: IsTiledCopy>(data: &mut [u16]) {
    M::thread(0).unwrap().partition_c(View::new(data, constant!((40,16):(16,1))).unwrap());
    //~ 40 is not a multiple of 2 warps x 16
    C::thread(0).unwrap().partition_source(View::new(data, constant!((16,64):(1,16))).unwrap());
    //~ cannot vectorise the source (16,64):(1,16)
}

fn main() {
    let mut data = [0; 4096];
    generic::<Mma, Load>(&mut data);
    let _ = ViewMut::new(&mut data, constant!((4,4):(1,2)));
    //~ (4,4):(1,2) is not the layout of a mutable view
    let _ = Fragment::<u8, layout!((4,2):(1,0))>::default().iter_mut();
    //~ (4,2):(1,0) is not the layout of a mutable view
    let _ = Fragment::<u8, layout!(4:-1)>::default();
    //~ it reaches the offset -3
    let view = View::new(&data, constant!((6,10):(10,1))).unwrap();
    view.zipped_divide(constant!([4,5]));
    //~ tiles reach to 8 in a mode of extent 6
    view.get([1, 2, 3]);
    //~ congruent
    view.get(constant!(60));
    //~ 60 is out of range
    Fragment::<u16, layout!(7:1)>::default().copy_from(&view);
    //~ the source has 60 elements and the destination 7
    Load::thread(0).unwrap().partition_source(View::new(&[0_f32; 1024], constant!((16,64):(64,1))).unwrap());
    //~ it counts elements of 16 bits, and this tensor has elements of 32
    RawView::from_raw(std::ptr::null_mut::<element::E2m1>(), constant!(8:1)).pointer(3);
    //~ narrower than a byte has no address
    let _ = <layout!(?:1)>::default();
    //~ has no default
    let _ = Layout::<shape!(0), shape!(1)>::default();
    //~ at least 1
}
