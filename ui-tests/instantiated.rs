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

// An executor that has every MMA, and is never run.
#[derive(Clone, Copy)]
struct Any;

impl Executor for Any {
    fn index(self) -> u32 { 0 }
    fn sync(self) {}
    fn shuffle_xor<T>(self, value: T, _: u32) -> T { value }
    fn commit_copies(self) {}
    fn wait_for_copies<const PENDING: u32>(self) {}
    fn shared_address(self, _: *const u8) -> u32 { 0 }
}

impl<Atom: MmaAtom> IssuesMma<Atom> for Any {
    unsafe fn issue<A, B, C>(self, _: A, _: B, _: C, _: bool) {}
}

fn instructions() {
    type Halves<L> = Fragment<element::F16, L>;
    let (a, b) = (Halves::<layout!((8,2,4))>::default(), Halves::<layout!((4,3,4))>::default());
    Any.gemm(Any.thread::<Mma>(), (&a, &a), &b, &mut Fragment::<f32, layout!((4,2,3))>::default());
    //~ it takes no scale factors
}

fn main() {
    instructions();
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
    exchanges(&mut data);
    coordinates(&data);
    relayouts(&mut data);
    let _ = <layout!(?:1)>::default();
    //~ has no default
    let _ = Layout::<shape!(0), shape!(1)>::default();
    //~ at least 1
}

fn coordinates(data: &[u16]) {
    constant!((4,4):(1@0,1@1)).at(5);
    //~ (4,4):(1@0,1@1) has no offsets
    let _ = View::new(data, constant!((4,8):(1@0,1@1)));
    //~ (4,8):(1@0,1@1) has no offsets
    Tensor::starting_at([0, 0], constant!((4,4):(1@0,1@2)));
    //~ the stride 1@2 leads to no `?` of them
}

fn exchanges(data: &mut [u16]) {
    type Tile = layout!((32,32):(32,1));
    type Rows = mma_copy!(SM75_U32x4_LDSM_N, f16, Mma, A);
    type Stores = mma_copy!(SM90_U32x4_STSM_N, f16, Mma, A);
    type Turns = mma_copy!(SM75_U32x1_MOVM_T, f16, Mma, A);
    let mut tile = ViewMut::new(data, Tile::default()).unwrap();
    let mut registers = Fragment::<u16, FragmentLayout<Mma, role::A, Tile>>::default();
    let (loader, storer) = (Rows::thread(0).unwrap(), Stores::thread(0).unwrap());
    loader.retile(registers.view_mut()).copy_from(&loader.partition_source(tile.view()));
    //~ one thread cannot do the copy of SM75_U32x4_LDSM_N
    let step = loader.partition_source(tile.view()).slice((Free, Free, 1)).unwrap();
    Fragment::<u16, layout!(8:1)>::default().axpby(1, &step, 0);
    //~ this thread's part of the source has other elements than its values
    let _ = storer.partition_destination(tile.view_mut()).copy_vectors_from(&registers);
    //~ one thread cannot do the copy of SM90_U32x4_STSM_N
    registers.copy_from(&Turns::thread(0).unwrap().partition_source(tile.view()));
    //~ one thread cannot do the copy of SM75_U32x1_MOVM_T
}

fn relayouts(data: &mut [u16]) {
    let mut view = ViewMut::new(data, constant!((4,6):(10,1))).unwrap();
    view.view().with_layout(constant!((2,2):(3,4)));
    //~ stepping by 4 leads between the elements of the view
    view.view().composition(constant!([4,7]));
    //~ tiles reach to 7 in a mode of extent 6
    view.view_mut().composition(constant!([(2,2):(1,1),6]));
    //~ that takes an element twice, and the view is mutable
    view.view().with_layout(constant!(3:1)).composition(constant!(Sw<1,0,1> o 3:1));
    //~ tiles reach to 4 in a mode of extent 3
    view.view().select(constant!((1,1)));
    //~ mode 1 is taken twice
    view.view().domain_offset(constant!((1,0)));
    //~ tiles reach to 5 in a mode of extent 4
}
