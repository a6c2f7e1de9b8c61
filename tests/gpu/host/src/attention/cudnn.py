"""Times cuDNN's attention through PyTorch, for `gpu-host attention`.

It first prints the versions. Then it answers each line `BATCH HEADS TOKENS DIMENSION CAUSAL REPEATS`
with the seconds that one call takes, in a graph of that many.
"""

import functools
import sys

import torch
from torch.nn.attention import SDPBackend, sdpa_kernel


class Burst:
    """One case, recorded as the host program records its own."""

    def __init__(self, request: str) -> None:
        *shape, causal, self.repeats = map(int, request.split())
        self.inputs = [torch.randn(shape, dtype=torch.bfloat16, device="cuda") for _ in "qkv"]
        self.causal = bool(causal)
        self.attend()
        self.lead = self.record(-(-self.repeats // 8))
        self.timed = self.record(self.repeats)

    def attend(self) -> None:
        queries, keys, values = self.inputs
        with sdpa_kernel(SDPBackend.CUDNN_ATTENTION):
            torch.nn.functional.scaled_dot_product_attention(queries, keys, values, is_causal=self.causal)

    def record(self, repeats: int) -> torch.cuda.CUDAGraph:
        graph = torch.cuda.CUDAGraph()
        with torch.cuda.graph(graph):
            for _ in range(repeats):
                self.attend()
        return graph

    def seconds(self) -> float:
        start, end = (torch.cuda.Event(enable_timing=True) for _ in range(2))
        self.lead.replay()
        start.record()
        self.timed.replay()
        end.record()
        end.synchronize()
        return float(start.elapsed_time(end)) / 1e3 / self.repeats


def main() -> None:
    print(f"cuDNN {torch.backends.cudnn.version()}, PyTorch {torch.__version__}", flush=True)
    burst = functools.lru_cache(maxsize=1)(Burst)
    for request in sys.stdin:
        print(burst(request).seconds(), flush=True)


if __name__ == "__main__":
    main()
