// Attempts on what unsafe code relies on. Each paragraph is a program of its own, in `fn main`, and
// is followed by words of the error that stops it.

// A cosize of one's own, under a verdict of one's own.
struct Mine;
type Long = Layout<cute_types::typenum::U8, cute_types::typenum::U1>;
impl Storable<Mine> for Long { type Length = cute_types::typenum::U1; }
Tensor::<cute_types::tensor::Owned<u8, cute_types::typenum::U1>, Long>::filled(0);
//~ filled

// A slice of one's own, likewise.
struct Mine;
type Short = Layout<cute_types::typenum::U2, cute_types::typenum::U1>;
impl HasSlice<Free, Mine> for Short { type Output = layout!(99:1); }
View::new(&[0; 2], Short::default()).unwrap().slice::<Free, Mine>(Free);
//~ the trait bound `Mine: 

// A part under another layout than it has.
let view = View::new(&[0; 8], constant!((2,4):(4,1))).unwrap();
view.part_as::<cute_types::tensor::selection::slice, layout!((4):(9)), _>(((0, Free),));
//~ this part has the layout (4):(1)

// The same with a leaf too narrow for its stride.
let view = View::new(&[0; 900], <layout!((2,4):(?,1))>::new((2, 4), (200, 1)).unwrap()).unwrap();
view.part_as::<cute_types::tensor::selection::slice, Layout<(shape!(2),), (i8,)>, _>(((Free, 0),));
//~ this part has the layout

// A tile that overhangs, taken without the method's bound.
let view = View::new(&[0; 6], constant!(6:1)).unwrap();
view.part_as::<cute_types::tensor::selection::logical_divide, layout!((4,2):(1,4)), _>((constant!(4),));
//~ tiles reach to 8 in a mode of extent 6

// A storage that is taken out of its tensor, to be advanced.
let view = View::new(&[0; 2], constant!(2:1)).unwrap();
cute_types::tensor::Viewing::advanced(view.storage, 9);
//~ private

// A storage of one's own.
#[derive(Clone, Copy)]
struct Mine;
impl cute_types::tensor::Readable for Mine { type Item = u8; unsafe fn read(&self, _: i64) -> u8 { 0 } }
//~ Sealed

// A raw view that is read without `unsafe`.
RawView::from_raw(std::ptr::null_mut::<u8>(), constant!(2:1)).get(0);
//~ trait bounds were not satisfied

// Scale layouts that differ from their reflection.
struct Mine;
impl cute_types::__private::atom::Scales for Mine { type A = layout!((32,1):(99,0)); type B = (); }
//~ Spelled

// An access that differs from its reflection.
struct Mine;
impl cute_types::__private::atom::Reaches for Mine {}
//~ Spelled

// A tiled copy from an origin of one's own.
use cute_types::tiling::copy::Origin;
//~ module `copy` is private

// An alignment of one's own.
use cute_types::hardware::buffer::Aligns;
//~ module `buffer` is private

// A thread past the last.
type Load = tiled_copy!(UniversalCopy<u8>, u8, 4:1, 1:1);
let thread: cute_types::tiling::Thread<Load> = cute_types::tiling::Thread(9, std::marker::PhantomData);
//~ private fields

// An MMA atom whose values leave its tile, spelled without the macro that checks it.
use cute_types::__private::atom::Mma;
type Wide = layout!((1,2):(0,9));
type Atom = Mma<(), shape!((2,1,1)), layout!(1:0), (Wide, layout!((1,1):(0,0)), Wide), (u8, u8, u8), ()>;
let thread = cute_types::tiling::TiledMma::<Atom, layout!(1:0)>::thread(0).unwrap();
MmaThread::partition_c(thread, View::new(&[0_u8; 2], constant!((2,1):(1,0))).unwrap());
//~ is not a well-formed atom

// A block load whose source, which the hardware does not use, runs backwards.
use cute_types::__private::atom::{Block, ByLayouts, Copy};
type Forward = layout!((1,(8,2)):(0,(1,8)));
type Atom = Copy<(), Block<1, 2, 8>, layout!(1:0), layout!((1,(8,2)):(0,(1,-8))), Forward, Forward>;
let thread = cute_types::tiling::TiledCopy::<Atom, u8, ByLayouts<layout!(1:0), layout!(2:1)>>::thread(0).unwrap();
CopyThread::partition_source(thread, View::new(&[0_u8; 2], constant!(2:1)).unwrap());
//~ does not give a thread distinct elements

// A permutation that takes a row twice.
type Mma = cute_types::tiling::TiledMma<atom!(SM80_16x8x8_F32TF32TF32F32_TN), layout!(1:0), (layout!((16,2):(1,0)),)>;
let mut data = [0_f32; 256];
MmaThread::partition_c(Mma::thread(0).unwrap(), ViewMut::new(&mut data, constant!((32,8):(1,32))).unwrap());
//~ cannot permute M

// A buffer with fewer bytes than its tile.
cute_types::hardware::Buffer::<f32, layout!(64:1), 4, 128>::zeroed();
//~ the size or the alignment is not the tile's

// A check in a branch that is never taken.
if false { Fragment::<u8, layout!((4,2):(1,0))>::default().view_mut(); }
//~ is not the layout of a mutable view

// A recast to a type that not all bits are a value of.
View::new(&[2_u8; 2], constant!(2:1)).unwrap().recast::<bool, _>();
//~ `bool: Scalar` is not satisfied

// A view that outlives its data.
let view = { let data = vec![0; 2]; View::new(&data, constant!(2:1)).unwrap().slice(Free) };
view.get(0);
//~ does not live long enough

// A mutable view that is sent with elements that must not be.
let mut data = [std::rc::Rc::new(0)];
let view = ViewMut::new(&mut data, constant!(1:0)).unwrap();
std::thread::scope(|scope| { scope.spawn(move || drop(view)); });
//~ cannot be sent between threads safely
