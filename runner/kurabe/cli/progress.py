"""The progress of `kurabe run` on standard error: a bar with the time left, and a line a finished case."""

import time
from collections.abc import Sequence
from typing import Self

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, SpinnerColumn, TextColumn

from kurabe.cli.output import remark
from kurabe.measure.bug_report import log_to_report
from kurabe.measure.case import PlannedCase
from kurabe.measure.duration import rough_seconds
from kurabe.measure.target import Target
from kurabe.records.result import Result
from kurabe.records.run import Finding

_LOG_LINES = 12
# How much the first guess counts against what finished cases took, in seconds' worth of evidence.
_PRIOR_SECONDS = 20


def spoken_duration(seconds: float) -> str:
    if seconds < 90:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 5400 else f"{seconds / 3600:.1f} h"


class RunProgress:
    def __init__(self) -> None:
        self.run: str | None = None
        self.first_log = ""
        console = Console(stderr=True)
        self._bar = Progress(
            SpinnerColumn("line"),
            BarColumn(bar_width=20),
            MofNCompleteColumn(),
            TextColumn("{task.fields[left]}"),
            TextColumn("{task.description}", markup=False),
            console=console,
            transient=True,
            # Drawing often would take the CPU from the loop that is being timed.
            refresh_per_second=2,
            redirect_stdout=False,
            disable=not console.is_terminal,
        )
        self._task = self._bar.add_task("starting the framework", total=None, left="")
        self._guesses: dict[PlannedCase, float] = {}
        self._total = 0
        self._guessed = 0.0
        self._began = 0.0

    def __enter__(self) -> Self:
        self._bar.start()
        return self

    def __exit__(self, *_: object) -> None:
        if not self._bar.disable:
            self._bar.stop()

    def planned(self, run: str, cases: Sequence[PlannedCase], target: Target, sustain: float) -> None:
        self.run, self._total, self._began = run, len(cases), time.monotonic()
        self._guesses = dict(zip(cases, rough_seconds(cases, target.on_cpu, sustain), strict=True))
        self._bar.update(self._task, total=len(cases))
        device = (
            f"the CPU, {target.environment.device_name}" if target.on_cpu else target.environment.device_name
        )
        remark(f"Run {run}: {len(cases)} case{'s' * (len(cases) != 1)} on {device}, {self._left()}")

    def noticed(self, finding: Finding) -> None:
        remark(f"{finding.level}: {finding.message}" + (f"\n  {finding.fix}" if finding.fix else ""))

    def reached(self, case: PlannedCase, stage: str) -> None:
        self._bar.update(self._task, description=f"{case}: {stage}", left=self._left())

    def finished(self, case: PlannedCase, result: Result, log: str) -> None:
        self._guessed += self._guesses.pop(case)
        self._bar.advance(self._task)
        self.first_log = log_to_report(self.first_log, result, log)
        said = f"{result.status}, {result.reason}"
        if result.value:
            said = f"{result.value:{',.1f' if result.value >= 10 else '.3g'}} {result.unit}"
        left = f" ({self._left()})" if self._guesses and self._bar.disable else ""
        remark(f"[{self._total - len(self._guesses)}/{self._total}] {case}: {said}{left}")
        if result.status in ("failed", "timeout"):
            for line in log.strip().splitlines()[-_LOG_LINES:]:
                remark(f"  | {line}")

    def _left(self) -> str:
        pace = (time.monotonic() - self._began + _PRIOR_SECONDS) / (self._guessed + _PRIOR_SECONDS)
        return f"about {spoken_duration(sum(self._guesses.values()) * (pace if self._guessed else 1))} left"
