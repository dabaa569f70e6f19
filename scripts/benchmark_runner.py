"""kurabe beside timm's benchmark.py, transformers and peft, on one card at the same shapes and precision.

    python scripts/benchmark_runner.py [PATH/TO/timm/benchmark.py] [--only PARTS] [--site DIR]

It prints each ratio with its target, and exits with 1 if one is missed. docs/performance.md has the method.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from math import inf
from pathlib import Path
from typing import Any

from kurabe.catalog.workloads import WORKLOADS
from kurabe.machine.gpus import find_gpus
from kurabe.machine.telemetry import Sampler
from kurabe.measure.backends import MODULES
from kurabe.measure.case import PlannedCase
from kurabe.measure.protocol import Job, Start

TIMM_NAMES = {
    "resnet152": "resnet152",
    "vgg16": "vgg16",
    "inception3": "inception_v3",
    "inception4": "inception_v4",
    "resnet50": "resnet50",
}
BATCHES = (64, 256)
# max-autotune is left to --timm-modes, since it compiles for many minutes a batch size.
TIMM_COMPILE_MODES = "default,reduce-overhead"
AGREEMENT = 1.015
FRESH_STEPS = 200
SWEEP = """cases:
  - {workload: [cifar10, vgg16], precision: fp16, batch: 64, mode: [eager, graph]}
  - {workload: resnet50, precision: [bf16, fp16], batch: 64, mode: [eager, graph, compiled]}
"""
AFTER_OUT_OF_MEMORY = """cases:
  - {workload: vgg16, precision: fp16, batch: 16384, mode: eager}
  - {workload: resnet50, precision: fp16, batch: 64, mode: [graph, compiled]}
"""

LANGUAGE = """cases:
  - {workload: llm-1b-lora, batch: 1, mode: graph}
  - {workload: llm-1b-lora, batch: 4, mode: compiled}
  - {workload: llm-8b-lora, batch: 1, mode: compiled}
  - {workload: llm-8b, phase: generate, mode: compiled}
  - {workload: bandwidth, mode: eager}
"""
# The workload, batch and mode of each of llama_peer.py's processes. Together they peak at 43 GiB.
PEERS = (
    ("llm-1b-lora", 1, "ordinary"),
    ("llm-1b-lora", 4, "default"),
    ("llm-1b-lora", 4, "reduce-overhead"),
    ("llm-8b", 1, "reduce-overhead"),
)
# These targets are an H200's. On another card only the ratios count.
H200_RATES = {
    ("llm-1b-lora", "graph", 1): 50_000,
    ("llm-1b-lora", "compiled", 4): 76_000,
    ("llm-8b-lora", "compiled", 1): 14_400,
    ("sdxl-lora", "graph", 1): 7.3,
}

Rates = dict[tuple[str, str, int], float]
Row = dict[str, Any]


@dataclass(frozen=True)
class Ratio:
    what: str
    figure: float
    against: float
    at_least: float = 0
    at_most: float = inf

    @property
    def met(self) -> bool:
        return self.at_least <= self.figure / self.against <= self.at_most

    def __str__(self) -> str:
        limits = [f">= {self.at_least}"] * (self.at_least > 0) + [f"<= {self.at_most}"] * (self.at_most < inf)
        target = " and ".join(limits)
        ratio = f"{self.figure:,.1f} / {self.against:,.1f} = {self.figure / self.against:.3f}"
        return f"{'met   ' if self.met else 'MISSED'} {self.what}: {ratio} (target {target})"


@dataclass(frozen=True)
class Bench:
    timm_script: Path | None
    site: Path
    timm_modes: tuple[str, ...]

    def rows(self, *arguments: str) -> list[Row]:
        command = [sys.executable, "-m", "kurabe", "run", *arguments, "--site", str(self.site), "--json"]
        return list(json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout))

    def kurabe(self, *arguments: str) -> Rates:
        """Images a second in fp16, by workload, mode and batch. A case without a value is left out."""
        valued = (row for row in self.rows(*arguments) if row["value"] and row["precision"] == "fp16")
        return {_key(row): row["value"] for row in valued}

    def suite(self, name: str, text: str) -> Rates:
        with _suite_file(name, text) as path:
            return self.kurabe(path)

    def timm(self, workload: str, batch: int, *arguments: str) -> float:
        same = f"--bench train --amp --channels-last --no-retry --img-size {WORKLOADS[workload].input_size}"
        command = [sys.executable, str(self.timm_script), "-m", TIMM_NAMES[workload], "-b", str(batch)]
        began = time.perf_counter()
        done = subprocess.run(
            [*command, *same.split(), *arguments], capture_output=True, text=True, check=True
        )
        rate = float(json.loads(done.stdout.partition("--result")[2])["train_samples_per_sec"])
        seconds = time.perf_counter() - began
        print(f"timm {workload} batch {batch} {' '.join(arguments)}: {rate} in {seconds:.0f} s", flush=True)
        return rate


def _key(row: Row) -> tuple[str, str, int]:
    return row["workload"], row["mode"], row["batch"]


@contextmanager
def _suite_file(name: str, text: str) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / f"{name}.yaml"
        path.write_text(text, encoding="utf-8")
        yield str(path)


@contextmanager
def _cold() -> Iterator[None]:
    """Empty disk caches of the compiler, Triton and the driver, for the programs that start inside."""
    before = dict(os.environ)
    with tempfile.TemporaryDirectory() as folder:
        for name in ("TORCHINDUCTOR_CACHE_DIR", "TRITON_CACHE_DIR", "CUDA_CACHE_PATH"):
            os.environ[name] = str(Path(folder) / name)
        try:
            yield
        finally:
            os.environ.clear()
            os.environ.update(before)


def speed(bench: Bench) -> Iterator[Ratio]:
    sweep = ("--precision", "fp16", "--batch", ",".join(map(str, BATCHES)))
    # This also leaves cuDNN's compiled kernels on disk, so neither of the timed sweeps pays for them.
    ours = bench.kurabe("--workload", ",".join(["cifar10", *TIMM_NAMES]), *sweep)
    began = time.perf_counter()
    if len(bench.kurabe("--workload", ",".join(TIMM_NAMES), *sweep, "--mode", "eager")) != 10:
        sys.exit("a case of the sweep gave no value")
    middle = time.perf_counter()
    theirs = {(name, batch): bench.timm(name, batch) for name in TIMM_NAMES for batch in BATCHES}
    seconds = (middle - began, time.perf_counter() - middle)
    yield Ratio("wall seconds of ten eager cases, to timm's", *seconds, at_most=0.5)
    for name in ("resnet50", "vgg16"):
        yield Ratio(f"eager {name} batch 256, to timm", ours[name, "eager", 256], theirs[name, 256], 0.97)
    graph = ours["resnet50", "graph", 64]
    yield Ratio("graph resnet50 batch 64, to timm eager", graph, theirs["resnet50", 64], 1.5)


def repeat(bench: Bench) -> Iterator[Ratio]:
    def spread(mode: str, what: str, *runs: Rates) -> Ratio:
        rates = [run["resnet50", mode, 64] for run in runs]
        return Ratio(f"{mode} {what}, fastest to slowest", max(rates), min(rates), at_most=AGREEMENT)

    case = ("--workload", "resnet50", "--precision", "fp16", "--batch", "64")
    alone = {mode: bench.kurabe(*case, "--mode", mode) for mode in ("compiled", "graph")}
    late = bench.suite("sweep", SWEEP)
    yield from (spread(mode, "late in a sweep and alone", late, alone[mode]) for mode in alone)
    after = bench.suite("after-out-of-memory", AFTER_OUT_OF_MEMORY)
    if any(workload == "vgg16" for workload, _, _ in after):
        sys.exit("the case that was to run out of memory did not")
    yield from (spread(mode, "after running out of memory and alone", after, alone[mode]) for mode in alone)
    again, busy = bench.kurabe(*case, "--mode", "graph"), _beside_busy_loop(bench, case)
    yield spread("graph", "in three separate runs, one beside a busy loop", alone["graph"], again, busy)


def _beside_busy_loop(bench: Bench, case: tuple[str, ...]) -> Rates:
    if sys.platform != "linux":
        sys.exit("pinning processes to one core needs Linux")
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    busy = subprocess.Popen([sys.executable, "-c", "while True: pass"])
    try:
        return bench.kurabe(*case, "--variant", "one core shared with a busy loop")
    finally:
        busy.kill()
        busy.wait()
        os.sched_setaffinity(0, cores)


def compiled(bench: Bench) -> Iterator[Ratio]:
    ours = bench.kurabe(
        "--workload", "resnet50", "--precision", "fp16", "--batch", "64,256", "--mode", "compiled"
    )
    for batch, target in zip(BATCHES, (1.1, 1.0), strict=True):
        modes = (("--torchcompile", "--torchcompile-mode", mode) for mode in bench.timm_modes)
        best = max(bench.timm("resnet50", batch, *mode) for mode in modes)
        what = f"compiled resnet50 batch {batch}, to timm's best"
        yield Ratio(what, ours["resnet50", "compiled", batch], best, target)


def lora(bench: Bench) -> Iterator[Ratio]:
    ours = bench.kurabe("--workload", "sd-lora", "--precision", "fp16", "--batch", "4")
    yield Ratio(
        "graph sd-lora batch 4, to its eager", ours["sd-lora", "graph", 4], ours["sd-lora", "eager", 4], 2
    )


def peer_rates() -> dict[tuple[str, int, str], float]:
    """The peers warm up side by side, since each compiles for minutes. Each is timed while the rest wait."""
    script, rates = Path(__file__).with_name("llama_peer.py"), {}
    with ExitStack() as closing:
        commands = ([sys.executable, str(script), *map(str, peer)] for peer in PEERS)
        processes = [
            closing.enter_context(
                subprocess.Popen(c, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
            )
            for c in commands
        ]
        if not all(process.stdout and "ready\n" in process.stdout for process in processes):
            sys.exit("a peer failed")
        for peer, process in zip(PEERS, processes, strict=True):
            rates[peer] = float(process.communicate()[0].split()[-1])
            print("transformers", *peer, f"{rates[peer]:,.1f} tokens/s", flush=True)
    return rates


def _on_an_h200(rows: list[Row]) -> Iterator[Ratio]:
    for row in rows:
        if row["device"].startswith("h200") and (target := H200_RATES.get(_key(row))):
            yield Ratio(f"{row['case']}, to an H200's target", row["value"], target, 1)


def against_peers(rows: list[Row], theirs: dict[tuple[str, int, str], float]) -> Iterator[Ratio]:
    ours = {_key(row): row for row in rows if row["phase"] != "prompt"}
    for name, mode, batch, against, target in (
        ("llm-1b-lora", "graph", 1, "ordinary loop", 3),
        ("llm-1b-lora", "compiled", 4, "best", 1.25),
        ("llm-8b", "compiled", 1, "best generation", 1),
    ):
        best = max(rate for peer, rate in theirs.items() if peer[:2] == (name, batch))
        what = f"{mode} {name} batch {batch}, to transformers' {against}"
        yield Ratio(what, ours[name, mode, batch]["value"], best, target)
    share = ours["llm-8b", "compiled", 1]["bandwidth_share"]
    yield Ratio("compiled llm-8b generation, per cent of the measured bandwidth", 100 * share, 100, 0.7)
    slowest = max(row["setup_seconds"] for row in rows if row["mode"] == "compiled" and "llm" in row["case"])
    yield Ratio("seconds of the longest cold set-up of a compiled language model", slowest, 30, at_most=1)
    yield from _on_an_h200(rows)


def language(bench: Bench) -> Iterator[Ratio]:
    with _cold(), _suite_file("language", LANGUAGE) as path:
        rows = bench.rows(path)
    if not all(row["value"] for row in rows):
        sys.exit("a case gave no value")
    yield from against_peers(rows, peer_rates())


def sdxl(bench: Bench) -> Iterator[Ratio]:
    (row,) = bench.rows("--workload", "sdxl-lora", "--mode", "graph")
    yield Ratio("GiB of graph sdxl-lora batch 1", row["peak_memory_mib"] / 1024, 7, at_most=1)
    yield from _on_an_h200([row])


def fresh(_: Bench) -> Iterator[Ratio]:
    """A model learns its one batch by heart within seconds, which must not change what the card does."""
    import torch

    from kurabe.measure.backends.torch.backend import open_backend

    case = PlannedCase("llm-1b-lora", "torch", "train", "bf16", "synthetic", "graph", 1, 1)
    step, figures = open_backend(Start(module=MODULES["torch"])).prepare(Job(case=case)), []
    for renewed in (step.task.batch[:0], step.task.batch):
        for _warm_then_timed in range(2):
            with Sampler(find_gpus()[:1], own_processes=1) as sampler:
                began = time.time()
                for _step in range(FRESH_STEPS):
                    for tokens in renewed:
                        tokens.random_(100_000)
                    step.run()
                torch.cuda.synchronize()
                ended = time.time()
        figures.append((FRESH_STEPS / (ended - began), sampler.summary(began, ended).power_w or 0))
        print(f"{'fresh batches' if renewed else 'one batch'}: loss {step.last_loss():.2f}", flush=True)
    for what, one, many in zip(("steps a second", "watts"), *figures, strict=True):
        yield Ratio(f"llm-1b-lora's {what} on one batch, to fresh ones", one, many, 0.98, 1.02)


def cold(bench: Bench) -> Iterator[Ratio]:
    def timed(work: Callable[[], float]) -> tuple[float, float]:
        with _cold():
            began = time.perf_counter()
            return work(), time.perf_counter() - began

    case = ("--workload", "resnet50", "--precision", "fp16", "--batch", "64", "--mode", "compiled")
    ours = timed(lambda: bench.kurabe(*case)["resnet50", "compiled", 64])
    theirs = timed(lambda: bench.timm("resnet50", 64, "--torchcompile"))
    yield Ratio("cold compiled resnet50 batch 64, wall seconds to timm's", ours[1], theirs[1], at_most=1.5)
    yield Ratio("the same, speed to timm's", ours[0], theirs[0], 1.2)
    yield Ratio(
        "wall seconds of a cold standard", timed(lambda: len(bench.rows("standard")))[1], 300, at_most=1
    )


PARTS = {part.__name__: part for part in (speed, compiled, repeat, lora, language, sdxl, fresh, cold)}
NEED_TIMM = {"speed", "compiled", "cold"}


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "timm_script", type=Path, nargs="?", help="benchmark.py in a checkout of pytorch-image-models"
    )
    parser.add_argument("--only", default=",".join(PARTS), help="some of %(default)s")
    parser.add_argument("--site", type=Path, help="keep kurabe's runs in this site, not in a temporary one")
    parser.add_argument("--timm-modes", default=TIMM_COMPILE_MODES, help="torch.compile modes to give timm")
    arguments = parser.parse_args()
    parts = arguments.only.split(",")
    if not set(parts) <= set(PARTS):
        parser.error(f"give parts from {', '.join(PARTS)}")
    if NEED_TIMM & set(parts) and not (arguments.timm_script and arguments.timm_script.is_file()):
        parser.error(f"give the path of timm's benchmark.py for the parts {', '.join(sorted(NEED_TIMM))}")
    missed = 0
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "data").mkdir()
        bench = Bench(
            arguments.timm_script, arguments.site or Path(folder), tuple(arguments.timm_modes.split(","))
        )
        for ratio in (ratio for part in parts for ratio in PARTS[part](bench)):
            print(ratio, flush=True)
            missed += not ratio.met
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
