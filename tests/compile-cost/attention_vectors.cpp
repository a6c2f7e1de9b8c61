// Prints tests/vectors/attention.jsonl.

#define CUTE_SM90_EXTENDED_MMA_SHAPES_ENABLED
#include "attention.hpp"

template <class L>
void show(int d, char const* name, L layout) {
  printf("{\"expr\": \"%s of %d\", \"expect\": \"", name, d);
  print(layout);
  printf("\"}\n");
}

template <int D, int N2, int Warps, int M3, int N3>
void show_all() {
  using Two = Flash2<D, 128, N2, Warps>;
  using Three = Flash3<D, M3, N3>;
  show(D, "flash2 SmemQ", typename Two::SmemQ{});
  show(D, "flash2 SmemKv", typename Two::SmemKv{});
  show(D, "flash2 SmemVt", typename Two::SmemVt{});
  show(D, "flash2 Mma", typename Two::Mma{}.get_layoutA_TV());
  show(D, "flash2 Load", typename Two::Load::TiledLayout_TV{});
  show(D, "flash2 ReadV", typename Two::ReadV::TiledLayout_TV{});
  show(D, "flash3 SmemQ", typename Three::SmemQ{});
  show(D, "flash3 SmemK", typename Three::SmemK{});
  show(D, "flash3 SmemVt", typename Three::SmemVt{});
  show(D, "flash3 MmaPv", typename Three::MmaPv{}.get_layoutA_TV());
  show(D, "flash3 Scores", typename Three::Scores{});
  show(D, "flash3 Output", typename Three::Output{});
}

int main() {
  show_all<64, 128, 4, 192, 192>();
  show_all<96, 64, 4, 192, 144>();
  show_all<128, 64, 4, 128, 176>();
  show_all<192, 64, 8, 128, 112>();
  show_all<256, 64, 8, 128, 80>();
}
