"""The stopwatch with which the compiler chooses a kernel's launch shape, on CUDA and ROCm.

PyTorch's own starts before Python has launched the kernel. Where the host takes longer than the kernel, it
times the host and the choice is left to chance. docs/performance.md has the measurements.
"""

import statistics
from collections.abc import Callable
from typing import Any

import torch

_LAUNCHES = 20
# How long the card is kept waiting, from about 5 ms. A host that needs longer gets the next.
_HOLD_CYCLES = (10**7, 4 * 10**7, 16 * 10**7)


def install() -> None:
    """From now on, this process's compiler times its candidates with `kernel_milliseconds`."""
    from torch._inductor.runtime.benchmarking import benchmarker

    benchmarker.benchmark_gpu = kernel_milliseconds  # type: ignore[method-assign]


def kernel_milliseconds(launch: Callable[[], object], **_: object) -> float:
    """The card's median time for what `launch` queues. It starts only once every launch is queued."""
    # Writing this evicts the kernel's data from the card's cache, as PyTorch's stopwatch does.
    filler = torch.empty(torch.cuda.get_device_properties().L2_cache_size, dtype=torch.uint8, device="cuda")
    launch()
    for cycles in _HOLD_CYCLES:
        released, spans = _event(), [(_event(), _event()) for _ in range(_LAUNCHES)]
        torch.cuda._sleep(cycles)  # type: ignore[no-untyped-call]
        released.record()
        for start, end in spans:
            filler.zero_()
            start.record()
            launch()
            end.record()
        queued_in_time = not released.query()
        torch.cuda.synchronize()
        if queued_in_time:
            break
    return float(statistics.median(start.elapsed_time(end) for start, end in spans))


def _event() -> Any:
    return torch.cuda.Event(enable_timing=True)  # type: ignore[no-untyped-call]
