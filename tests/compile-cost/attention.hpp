// The traits of examples/attention_traits in C++ CuTe.

#include <cute/tensor.hpp>
using namespace cute;

template <int D, int M, int N, int Warps, class In = half_t>
struct Flash2 {
  static constexpr int Row = D % 64 == 0 ? 64 : 32;
  using Atom = decltype(composition(Swizzle<Row == 32 ? 2 : 3, 3, 3>{}, Layout<Shape<_8, Int<Row>>, Stride<Int<Row>, _1>>{}));
  using SmemQ = decltype(tile_to_shape(Atom{}, Shape<Int<M>, Int<D>>{}));
  using SmemKv = decltype(tile_to_shape(Atom{}, Shape<Int<N>, Int<D>>{}));
  using SmemVt = decltype(composition(SmemKv{}, make_layout(Shape<Int<D>, Int<N>>{}, GenRowMajor{})));
  using Mma = TiledMMA<MMA_Atom<SM80_16x8x16_F32F16F16F32_TN>, Layout<Shape<Int<Warps>, _1, _1>>, Tile<Int<16 * Warps>, _16, _16>>;
  using Threads = Layout<Shape<Int<Warps * 32 * 8 / Row>, Int<Row / 8>>, Stride<Int<Row / 8>, _1>>;
  using Load = decltype(make_tiled_copy(Copy_Atom<SM80_CP_ASYNC_CACHEGLOBAL<uint128_t>, In>{}, Threads{}, Layout<Shape<_1, _8>>{}));
  using Store = decltype(make_tiled_copy(Copy_Atom<UniversalCopy<uint128_t>, In>{}, Threads{}, Layout<Shape<_1, _8>>{}));
  using ReadQ = decltype(make_tiled_copy_A(Copy_Atom<SM75_U32x4_LDSM_N, In>{}, Mma{}));
  using ReadK = decltype(make_tiled_copy_B(Copy_Atom<SM75_U32x4_LDSM_N, In>{}, Mma{}));
  using ReadV = decltype(make_tiled_copy_B(Copy_Atom<SM75_U16x8_LDSM_T, In>{}, Mma{}));
  using WriteO = decltype(make_tiled_copy_C(Copy_Atom<UniversalCopy<uint32_t>, In>{}, Mma{}));
  static constexpr int SharedBytes = (size(SmemQ{}) + 2 * size(SmemKv{})) * sizeof(In);
};

template <int D, int M, int N, int Stages = 2, class In = bfloat16_t>
struct Flash3 {
  using Groups = Layout<Shape<Int<M / 64>, _1, _1>>;
  using MmaQk = decltype(make_tiled_mma(GMMA::ss_op_selector<In, In, float, Shape<Int<M>, Int<N>, Int<D>>>(), Groups{}));
  using MmaPv = decltype(make_tiled_mma(GMMA::rs_op_selector<In, In, float, Shape<Int<M>, Int<D>, Int<N>>, GMMA::Major::K, GMMA::Major::MN>(), Groups{}));
  using AtomK = conditional_t<D % 64 == 0, GMMA::Layout_K_SW128_Atom<In>, GMMA::Layout_K_SW64_Atom<In>>;
  using AtomV = conditional_t<D % 64 == 0, GMMA::Layout_MN_SW128_Atom<In>, GMMA::Layout_MN_SW64_Atom<In>>;
  using SmemQ = decltype(tile_to_shape(AtomK{}, Shape<Int<M>, Int<D>>{}));
  using SmemK = decltype(tile_to_shape(AtomK{}, Shape<Int<N>, Int<D>, Int<Stages>>{}));
  using SmemVt = decltype(tile_to_shape(AtomV{}, Shape<Int<D>, Int<N>, Int<Stages>>{}, Step<_2, _1, _3>{}));
  using Scores = decltype(partition_fragment_C(MmaQk{}, Shape<Int<M>, Int<N>>{}).layout());
  using Output = decltype(partition_fragment_C(MmaPv{}, Shape<Int<M>, Int<D>>{}).layout());
};
