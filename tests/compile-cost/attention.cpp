// The partitioning of examples/attention_traits/ampere.rs, for its five configurations.

#include "attention.hpp"

template <int D, int M, int N, int Warps>
float first_elements(half_t* global, half_t* shared, int rows, long pitch, int block, int index) {
  using T = Flash2<D, M, N, Warps>;
  auto head = make_tensor(make_gmem_ptr(global), make_shape(rows, Int<D>{}), make_stride(pitch, _1{}));
  auto global_q = local_tile(head, Shape<Int<M>, Int<D>>{}, make_coord(block, 0));
  auto global_kv = local_tile(head, Shape<Int<N>, Int<D>>{}, make_coord(_, 0));
  auto shared_q = make_tensor(make_smem_ptr(shared), typename T::SmemQ{});
  auto shared_kv = make_tensor(make_smem_ptr(shared), typename T::SmemKv{});
  auto shared_vt = make_tensor(make_smem_ptr(shared), typename T::SmemVt{});

  auto loader = typename T::Load{}.get_slice(index);
  auto q_from = loader.partition_S(global_q);
  auto q_to = loader.partition_D(shared_q);
  auto kv_from = loader.partition_S(global_kv);
  auto kv_to = loader.partition_D(shared_kv);

  auto lane = typename T::Mma{}.get_slice(index);
  auto read_q = typename T::ReadQ{}.get_slice(index);
  auto read_k = typename T::ReadK{}.get_slice(index);
  auto read_v = typename T::ReadV{}.get_slice(index);
  auto q_rows = read_q.partition_S(shared_q);
  auto k_rows = read_k.partition_S(shared_kv);
  auto v_rows = read_v.partition_S(shared_vt);
  auto q = lane.partition_fragment_A(shared_q);
  auto k = lane.partition_fragment_B(shared_kv);
  auto v = lane.partition_fragment_B(make_tensor(shared_vt.data(), get_nonswizzle_portion(shared_vt.layout())));
  auto scores = partition_fragment_C(typename T::Mma{}, Shape<Int<M>, Int<N>>{});
  auto output = partition_fragment_C(typename T::Mma{}, Shape<Int<M>, Int<D>>{});
  auto rounded = make_fragment_like<half_t>(output);

  auto writer = typename T::WriteO{}.get_slice(index);
  auto storer = typename T::Store{}.get_slice(index);
  return q_from(0) + q_to(0) + kv_from(0) + kv_to(0) + q_rows(0) + k_rows(0) + v_rows(0) +
         read_q.retile_D(q)(0) + read_k.retile_D(k)(0) + read_v.retile_D(v)(0) + writer.retile_S(rounded)(0) +
         writer.partition_D(shared_q)(0) + storer.partition_S(shared_q)(0) + storer.partition_D(global_q)(0) + scores(0);
}

auto d64 = first_elements<64, 128, 128, 4>;
auto d96 = first_elements<96, 128, 64, 4>;
auto d128 = first_elements<128, 128, 64, 4>;
auto d192 = first_elements<192, 128, 64, 8>;
auto d256 = first_elements<256, 128, 64, 8>;
