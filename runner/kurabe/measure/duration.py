"""A rough guess at how long cases take, for `--dry-run` and the progress bar. It is never stored."""

from collections.abc import Sequence
from dataclasses import replace

from kurabe.measure.case import MAX_BATCH, PlannedCase
from kurabe.measure.plan import foreseen_lack

_START_SECONDS = 12
_AUTOTUNE_SECONDS = 10
_COMPILE_SECONDS = 150
_COMPILE_BLOCK_SECONDS = 20
_WINDOWS_SECONDS = 4
# The search, and a batch that it might find for a model whose steps are long enough to count.
_LARGEST_BATCH_SECONDS = 180
_LIKELY_LARGEST = 4
# Set-up, warm-up and six windows, where a step outlasts a window.
_FEWEST_STEPS = 10
# Orders of magnitude only: a small CPU and a mid-range card.
_CPU_GFLOPS = 60
_GPU_GFLOPS = 20_000


def rough_seconds(cases: Sequence[PlannedCase], on_cpu: bool, sustain: float = 0) -> list[float]:
    """Seconds for each case, where starting a worker and autotuning a shape are paid once."""
    paid: set[object] = set()
    guesses = []
    for case in cases:
        if foreseen_lack(case, on_cpu):
            guesses.append(0.0)
            continue
        once = {
            (case.framework, case.device_count): _START_SECONDS,
            replace(case, mode="", input=""): 0 if on_cpu else _AUTOTUNE_SECONDS,
        }
        seconds = sum(cost for key, cost in once.items() if key not in paid)
        paid.update(once)
        guesses.append(seconds + sustain + _measuring_seconds(case, on_cpu))
    return guesses


def _measuring_seconds(case: PlannedCase, on_cpu: bool) -> float:
    workload = case.spec
    if case.batch == MAX_BATCH:
        return _LARGEST_BATCH_SECONDS + _measuring_seconds(replace(case, batch=_LIKELY_LARGEST), on_cpu)
    gflop = (workload.gflop(case.phase) or 0) * workload.items(case.size, case.phase) * case.batch
    timing = max(_WINDOWS_SECONDS, _FEWEST_STEPS * gflop / (_CPU_GFLOPS if on_cpu else _GPU_GFLOPS))
    compiling = _COMPILE_BLOCK_SECONDS if workload.shape or workload.is_ceiling else _COMPILE_SECONDS
    return timing * (2 if case.input == "real" else 1) + (compiling if case.mode == "compiled" else 0)
