//! The way of a block's sums, from tensor memory through registers to shared memory.

#[cute_types::template]
pub mod accumulator {
    use cute_types::Cause;
    use cute_types::element::Bf16;
    use cute_types::executor::Copies;
    use cute_types::prelude::*;
    use cute_types::tensor::{LocalTile, TmemView};
    use cute_types::tiling::{CopyPartition, Tcgen05Mma};

    /// A block has a row of C in each lane of its tensor memory.
    const ROWS: u32 = 128;

    /// They leave in chunks of this shape, which fit the registers.
    pub type Shape = shape!(({ROWS},32));
    type Narrow = Tcgen05Mma<shape!({ROWS}), shape!(32), Bf16, Bf16, f32>;
    type Chunk = layout!(get<0>(make_fragment_C(Narrow, partition_shape_C(Narrow, Shape))));

    pub type TmemLoad = layout!(sm100_get_tmem_load_op(Chunk, f32));
    pub type Vector = atom!(UniversalCopy<u128>);
    type Load = layout!(make_tmem_copy(TmemLoad, Chunk, f32));
    /// Each thread stores the values that it has loaded. The load numbers them through its own tiler.
    type Loaded = <Load as IsTiledCopy>::LayoutTv<role::Destination>;
    type Held = layout!(composition(composition(make_layout(Shape), Tiler_MN(Load)), Loaded));
    type Store = tiled_copy!(Vector, Bf16, Held, Shape, tv);

    /// One thread's values of a chunk.
    pub type Values<T> = Fragment<T, ValueLayout>;
    type ValueLayout = layout!(make_layout(size<1>(Held)));
    type ChunkOf<L> = LocalTile<L, Shape, (i32, u32)>;

    /// Run by a warpgroup, on a block's `(ROWS,N)`. The card and the host each have their own way to `round`.
    #[inline(always)]
    pub fn drain<X, A: IsLayout, S: IsLayout>(
        x: X,
        sums: TmemView<f32, A>,
        tile: SharedView<Bf16, S>,
        round: impl Fn(&Values<f32>) -> Values<Bf16>,
    ) -> Result<(), Cause>
    where
        X: IssuesCopy<TmemLoad> + IssuesCopy<Vector>,
        Shape: Tiles<A> + Tiles<S>,
        (TmemLoad, f32): Copies<CopyPartition<Load, role::Source, ChunkOf<A>>, ValueLayout>,
        (Vector, Bf16): Copies<ValueLayout, CopyPartition<Store, role::Destination, ChunkOf<S>>>,
    {
        let (load, store, mut values) = (x.thread::<Load>(), x.thread::<Store>(), Values::default());
        for chunk in 0..(S::SIZE / Chunk::SIZE) as u32 {
            let from = CopyThread::partition_source(load, sums.local_tile(Shape::value(), (0, chunk))?);
            let mut to = CopyThread::partition_destination(store, tile.local_tile(Shape::value(), (0, chunk))?);
            x.copy_with::<TmemLoad, _, _, _>(&from, &mut values);
            x.copy_with::<Vector, _, _, _>(&round(&values), &mut to);
        }
        Ok(())
    }
}
