// The tiles, partitions and fragments of examples/cpu_gemm.rs, for both of its configurations.

#include <cute/tensor.hpp>
using namespace cute;

template <class TileA, class TileB, class TileC, class SharedA, class SharedB, class Load, class Mma>
float block(int m, int n, int k, int row, int column, int step, int thread, float* shared) {
  auto in_a = local_tile(make_identity_tensor(make_shape(m, k)), TileA{}, make_coord(row, step));
  auto in_b = local_tile(make_identity_tensor(make_shape(n, k)), TileB{}, make_coord(column, step));
  auto in_c = local_tile(make_identity_tensor(make_shape(m, n)), TileC{}, make_coord(row, column));
  auto shared_a = make_tensor(shared, SharedA{});
  auto shared_b = make_tensor(shared, SharedB{});

  auto loader = Load{}.get_slice(thread);
  loader.partition_D(shared_a)(0) = get<0>(loader.partition_S(in_a)(0));
  loader.partition_D(shared_b)(0) = get<0>(loader.partition_S(in_b)(0));

  auto lane = Mma{}.get_slice(thread);
  auto sums = partition_fragment_C(Mma{}, TileC{});
  sums(0, 0, 0) = lane.partition_A(shared_a)(0, 0, 0) * lane.partition_B(shared_b)(0, 0, 0);
  return sums(0) + get<0>(lane.partition_C(in_c)(0));
}

using Swizzled = decltype(composition(Swizzle<3, 2, 3>{}, Layout<Shape<_8, _32>, Stride<_32, _1>>{}));
using Word = Copy_Atom<UniversalCopy<uint32_t>, float>;

auto tensor_cores = block<
    Shape<_64, _32>, Shape<_32, _32>, Shape<_64, _32>,
    decltype(tile_to_shape(Swizzled{}, Shape<_64, _32>{})),
    decltype(tile_to_shape(Swizzled{}, Shape<_32, _32>{})),
    decltype(make_tiled_copy(Word{}, Layout<Shape<_16, _8>, Stride<_8, _1>>{}, Layout<Shape<_1, _4>>{})),
    decltype(make_tiled_mma(SM80_16x8x8_F32TF32TF32F32_TN{}, Layout<Shape<_2, _2, _1>>{}))>;

auto scalar = block<
    Shape<_32, _8>, Shape<_48, _8>, Shape<_32, _48>,
    Layout<Shape<_32, _8>, Stride<_1, Int<33>>>,
    Layout<Shape<_48, _8>, Stride<_1, Int<49>>>,
    decltype(make_tiled_copy(Word{}, Layout<Shape<_8, _8>, Stride<_8, _1>>{}, Layout<Shape<_1, _1>>{})),
    decltype(make_tiled_mma(UniversalFMA<float>{}, Layout<Shape<_8, _8, _1>>{}))>;
