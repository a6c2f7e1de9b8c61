// From ports of CUTLASS's SM80 GEMM, FlashAttention-2, a transpose and a softmax.
#[cute_types::template(tall(M = 128))]
pub mod kernel {
    use cute_types::prelude::*;

    pub const M: u32 = 64;
    type T = element::F16;
    type Op = atom!(SM80_16x8x16_F32F16F16F32_TN);
    type Ldsm = atom!(SM75_U32x4_LDSM_N);
    type Mma = tiled_mma!(Op, (2,2,1), (32,32,16));
    type Load = tiled_copy!(UniversalCopy<u128>, f32, (4,16):(16,1), (1,4));
    type LoadA = mma_copy!(Ldsm, T, Mma, A);
    type Gmem = layout!((?,?):(?,1));
    type Block = layout!(({M},64):(64,1));
    type A = Fragment<T, FragmentLayout<Mma, role::A, Block>>;
    type B = Fragment<T, FragmentLayout<Mma, role::B, layout!((64,64))>>;
    type C = Fragment<f32, FragmentLayout<Mma, role::C, Block>>;

    type WideAtom = layout!(tile_to_shape(composition(Swizzle<3,3,3>, (8,(8,8)):(8,(1,64))), (128,{M / 2})));
    //~ the extent 32 is less than the block's 64 ... in `kernel`
    //~ fix: tile_to_shape(composition(Swizzle<3,3,3>, (8,(8,8)):(8,(1,64))), (128,{M / 2})) => $help

    type MakeMma = make_tiled_mma!(Op, (2,2));
    //~ cannot find macro `make_tiled_mma`
    //~ fix: make_tiled_mma! => tiled_mma!

    const ELEMENTS: usize = cosize!(Block);
    //~ cannot find macro `cosize`
    //~ fix: cosize!(Block) => Block::COSIZE

    type WithElement = tiled_copy!(Copy_Atom<SM80_CP_ASYNC_CACHEALWAYS<u128>, T>, (16,8):(8,1), (1,8));
    //~ takes (atom, element, threads, values) ... not 3 operands
    //~ fix: Copy_Atom<SM80_CP_ASYNC_CACHEALWAYS<u128>, T> => SM80_CP_ASYNC_CACHEALWAYS<u128>, T

    type Permuted = tiled_mma!(Op, (2,2), Tile<32,32,16>);
    //~ cannot find type `Tile`
    //~ fix: Tile<32,32,16> => (32,32,16)

    type CopyA = tiled_copy_A!(Ldsm, T, Mma);
    //~ cannot find macro `tiled_copy_A`
    //~ fix: tiled_copy_A!(Ldsm, T, Mma) => mma_copy!(Ldsm, T, Mma, A)

    type Plain = layout!(get_nonswizzle_portion(Block));
    //~ unknown function ... the layout after the last `o`
    //~ fix: get_nonswizzle_portion(Block) => Block

    type Vectorizing = atom!(AutoVectorizingCopyWithAssumedAlignment<128>);
    //~ cannot find type
    //~ fix: AutoVectorizingCopyWithAssumedAlignment<128> => UniversalCopy<u128>

    type Rows = Size<Get<Block, 0>>;
    //~ constant provided when a type was expected
    //~ fix: Block, 0 => Block, shape!(0)

    const ROWS: usize = <shape!(size<0>(Block))>::USIZE;
    //~ no associated item named `USIZE`
    //~ fix: >::USIZE => /**/ as cute_types::typenum::Unsigned>::USIZE

    fn projection(g: View<f32, Gmem>) {
        let _ = g.local_tile_by(constant!(({M},64,32)), (0, 0, Free), constant!((1,X,1)));
        //~ cannot find type `X`
        //~ fix: (1,X,1) => (1,cute_types::X,1)
    }

    fn optional_thread(index: u32, s: View<f32, Block>) {
        let _ = Load::thread(index).partition_source(s);
        //~ no method named `partition_source` found for enum `Option
        //~ fix: thread(index) => thread(index).unwrap()
    }

    fn no_instruction(x: impl Executor, a: A, b: B, mut c: C) {
        x.gemm(x.thread::<Mma>(), &a, &b, &mut c);
        //~ not known to have the instruction of this MMA
        //~ fix: impl Executor => impl IssuesMma<Op>
    }

    fn mma_as_a_value(x: impl IssuesMma<Op>, a: A, b: B, mut c: C) {
        x.gemm(Mma::default(), &a, &b, &mut c);
        //~ no function or associated item named `default`
        //~ fix: Mma::default() => x.thread::<Mma>()
    }

    fn cudas_names(x: impl Executor, s: View<f32, Block>) {
        x.syncthreads();
        //~ no method named `syncthreads`
        //~ fix: syncthreads => sync
        let _ = s.local_partition(constant!((8,32):(32,1)), x.thread_idx());
        //~ no method named `thread_idx`
        //~ fix: thread_idx => index
    }

    fn size_of_a_mode(a: A) {
        for _ in 0..a.size_at(2) {}
        //~ is not a layout ... `extents()`
        //~ fix: size_at(2) => extents::<3>()[2]
    }

    fn slice_of_a_fragment(a: A, k: i64) {
        let _ = a.slice((Free, Free, k));
        //~ this tensor owns its elements ... `.view()`
        //~ fix: a.slice => a.view().slice
    }

    fn tile_is_a_result(x: impl Executor, g: View<f32, Gmem>) {
        let tile = g.local_tile(constant!(({M},64)), (0, 0));
        let _ = x.thread::<Load>().partition_source(tile);
        //~ found `Result<
        //~ fix: (tile) => (tile.unwrap())
    }

    fn layout_as_a_function(data: &[f32], n: usize, k: usize) {
        let _ = View::new(data, make_layout((n, k), (k, constant!(1))));
        //~ cannot find function `make_layout`
        //~ fix: make_layout((n, k), (k, constant!(1))) => Gmem::new((n, k), (k, 1)).unwrap()
    }

    fn layout_is_a_result(data: &[f32], n: usize, k: usize) {
        let _ = View::new(data, Gmem::new((n, k), (k, 1)));
        //~ is not a layout ... a `Result` needs `?`
        //~ fix: (k, 1)) => (k, 1)).unwrap()
    }

    fn static_identity() {
        let _ = Tensor::identity(constant!(({M},64)));
        //~ expected `[i64; _]`
        //~ fix: identity(constant!(({M},64))) => coordinates(constant!(make_identity_layout(({M},64))))
    }

    fn run_time_identity(x: impl Executor) {
        let at = Tensor::identity([M as i64, 64]).unwrap();
        let _ = x.thread::<Load>().partition_source(at);
        //~ depends on a run-time number
        //~ fix: identity([M as i64, 64]).unwrap() => coordinates(constant!(make_identity_layout(({M},64))))
    }

    fn brackets(mut c: C) {
        c[(0, 0, 0)] = 1.0;
        //~ cannot index into a value
        //~ fix: c[(0, 0, 0)] = 1.0 => c.set((0, 0, 0), 1.0)
    }

    fn at(c: C) {
        let _ = c.at(0);
        //~ no method named `at`
        //~ fix: at(0) => get(0)
    }

    type Out = T;

    fn arithmetic_on_bits(mut c: SharedView<Out, Block>, sums: View<Out, Block>, alpha: Out, beta: Out) {
        c.axpby(alpha, &sums, beta);
        //~ has no arithmetic ... the feature `half`
        //~ fix: Out = T => Out = f32
    }

    fn wide_store(x: impl Executor, s: SharedView<T, Block>) {
        let _ = x.thread::<mma_copy!(UniversalCopy<u128>, T, Mma, C)>().partition_destination(s);
        //~ runs of length 2 do not fill whole vectors of 8
        //~ fix: u128 => u32
    }

    fn fragment_like(x: impl Executor, g: View<f32, Block>) {
        let _ = x.thread::<Load>().partition_source(g).make_fragment_like();
        //~ the method `make_fragment_like` exists
        //~ fix: x.thread::<Load>().partition_source(g).make_fragment_like() => Fragment::<f32, layout!(make_fragment_like(partition_S(Load, Block)))>::default()
    }

    fn new_fragment() {
        let _ = Fragment::<f32, _>::new(Block::default());
        //~ no function or associated item named `new`
        //~ fix: _>::new(Block::default()) => Block>::default()
    }

    fn padded_by_one(x: impl Executor, s: SharedView<f32, layout!(({M},64):(65,1))>) {
        let _ = x.thread::<Load>().partition_destination(s);
        //~ 65 is not a multiple of 4
        //~ fix: (65,1) => (68,1)
    }

    fn ragged_tile(x: impl IssuesCopy<<Load as IsTiledCopy>::Atom>, g: View<f32, layout!((4,96):(96,1))>) {
        let (load, mut values) = (x.thread::<Load>(), Fragment::<f32, layout!((4,1,2))>::default());
        let from = load.partition_source(g);
        //~ the extent 96 is not a multiple of the block's 64
        //~ fix: (4,96):(96,1) => (4,128):(128,1)
        x.copy(load, &from, &mut values);
    }

    fn moved_in_a_loop(x: impl Executor, mut a: A) {
        let mut retiled = x.thread::<LoadA>().retile(a.view_mut());
        for k in 0..4 {
            let _ = retiled.slice((Free, Free, k));
            //~ use of moved value
            //~ fix: retiled.slice => retiled.view_mut().slice
        }
    }

    fn retiled_across_gemm(x: impl IssuesCopy<Ldsm> + IssuesMma<Op>, s: SharedView<T, Block>, mut a: A, b: B, mut c: C) {
        let load = x.thread::<LoadA>();
        let mut retiled = load.retile(a.view_mut());
        for _ in 0..2 {
            x.copy(load, &load.partition_source(s), &mut retiled);
            x.gemm(x.thread::<Mma>(), &a, &b, &mut c);
            //~ also borrowed as mutable
            //~ fix: &mut retiled => &mut load.retile(a.view_mut())
        }
    }
}

fn main() {}
