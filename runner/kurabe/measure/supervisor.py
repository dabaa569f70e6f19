"""Feeds cases to workers and appends a row for each, whatever becomes of the worker."""

import warnings
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Protocol

from kurabe.machine.telemetry import Sampler
from kurabe.measure.bug_report import log_to_report
from kurabe.measure.case import MAX_BATCH, PlannedCase
from kurabe.measure.largest_batch import largest_that_fits
from kurabe.measure.launcher import Launcher
from kurabe.measure.plan import Defaults, foreseen_lack, not_offered
from kurabe.measure.protocol import Job, Outcome
from kurabe.measure.recording import Labels, timed_result, void_result
from kurabe.measure.request import Request
from kurabe.measure.target import Target
from kurabe.measure.team import Team, TeamError
from kurabe.measure.threads import MIOPEN_NHWC, miopen_nhwc, thread_limits
from kurabe.records.result import Result, Sample
from kurabe.records.run import Finding
from kurabe.records.writing import RunWriter

# Workers that failed to start this often will not start for the remaining cases either.
_START_ATTEMPTS = 2
# A mode may need a little more memory than `eager`. Each further try at the largest batch keeps this share.
_BACK_OFF = 0.95


class Observer(Protocol):
    """Whoever shows the progress."""

    def planned(self, run: str, cases: Sequence[PlannedCase], target: Target, sustain: float) -> None: ...

    def noticed(self, finding: Finding) -> None: ...

    def reached(self, case: PlannedCase, stage: str) -> None: ...

    def finished(self, case: PlannedCase, result: Result, log: str) -> None:
        """`log` is the end of a failed worker's output. It is shown, and never stored."""


class Unwatched:
    """For a run from Python, where the doctor's findings are warnings and the results say the rest."""

    first_log = ""

    def planned(self, run: str, cases: Sequence[PlannedCase], target: Target, sustain: float) -> None: ...

    def noticed(self, finding: Finding) -> None:
        if finding.level != "info":
            warnings.warn(" ".join(filter(None, [finding.message, finding.fix])), stacklevel=1)

    def reached(self, case: PlannedCase, stage: str) -> None: ...

    def finished(self, case: PlannedCase, result: Result, log: str) -> None:
        self.first_log = log_to_report(self.first_log, result, log)


class Supervisor:
    def __init__(
        self, request: Request, target: Target, launcher: Launcher, images: Path | None, observer: Observer
    ) -> None:
        self._request = request
        self._target = target
        self._launcher = launcher
        self._images = images
        self._observer = observer
        self._failed_starts: Counter[tuple[str, int]] = Counter()
        self._start_failures: dict[tuple[str, int], Outcome] = {}
        # The smallest batch that ran out of memory, by everything else in its case.
        self._too_large: dict[PlannedCase, int] = {}
        # The largest batch that fits, by the case that was tried.
        self._largest: dict[PlannedCase, int] = {}

    def run(self, cases: Sequence[PlannedCase], writer: RunWriter) -> None:
        """Measure those of `cases` that have no row yet."""
        done = {result.case: result for result in writer.stored.results}
        for case in (case for case in cases if case.id in done):
            self._remember(case, done[case.id])
        for case in (case for case in cases if case.id not in done):
            log = ""
            try:
                result, samples = self._settle(case)
            except TeamError as error:
                result, samples, log = self._void(case, error.outcome), [], error.log
            writer.append(result, samples)
            self._remember(case, result)
            self._observer.finished(case, result, log)

    def _settle(self, case: PlannedCase) -> tuple[Result, list[Sample]]:
        if reason := not_offered(case) or self._out_of_reach(case):
            return void_result(case, self._labels(case), "unsupported", reason), []
        smallest = self._too_large.get(replace(case, batch=0))
        if smallest and smallest < case.batch < MAX_BATCH:
            reason = f"batch {smallest} already ran out of memory"
            return void_result(case, self._labels(case), "oom", reason, "not-tried"), []
        if self._failed_starts[case.framework, case.device_count] >= _START_ATTEMPTS:
            outcome = self._start_failures[case.framework, case.device_count]
            return void_result(case, self._labels(case), outcome.status, outcome.reason, "not-tried"), []
        team = self._start(case)
        if len({ready.device and ready.device.name for ready in team.ready}) > 1:
            return void_result(
                case, self._labels(case), "unsupported", "the devices are not of one model"
            ), []
        if case.batch == MAX_BATCH and not foreseen_lack(case, self._target.on_cpu):
            return self._measure_largest(case)
        return self._measure(case, team)

    def _out_of_reach(self, case: PlannedCase) -> str | None:
        cluster, target = self._launcher.cluster, self._target
        if case.framework in target.blind:
            return f"this build of {case.framework} cannot use the GPU"
        if cluster and case.framework != "torch" and case.device_count > 1:
            return "under torchrun, only PyTorch spans devices"
        present = cluster.size if cluster else len(target.cards)
        if present and case.device_count > present:
            return f"needs {case.device_count} devices, and this run has {present}"
        threads = target.environment.cpu_threads or 1
        if not present and case.device_count > max(2, threads):
            return f"needs {case.device_count} processors, and this machine has {threads}"
        return None

    def _start(self, case: PlannedCase) -> Team:
        self._observer.reached(case, "starting")
        key = (case.framework, case.device_count)
        try:
            team = self._launcher.team(*key)
        except TeamError as error:
            self._failed_starts[key] += 1
            self._start_failures[key] = error.outcome
            raise
        self._failed_starts[key] = 0
        return team

    def _measure_largest(self, case: PlannedCase) -> tuple[Result, list[Sample]]:
        """The modes share one search, in `eager`, since each try would otherwise compile again."""
        plain = replace(case, mode="eager", input="synthetic")
        if plain not in self._largest:
            usual = Defaults(self._target.on_cpu, False).batch(case.spec)
            self._largest[plain] = largest_that_fits(lambda b: self._fits(replace(plain, batch=b)), usual)
        # Where nothing fits, measuring batch 1 gives the row its reason.
        batch = max(1, self._largest[plain])
        while True:
            try:
                return self._measure(case, self._start(case), batch)
            except TeamError as error:
                if error.outcome.status != "oom" or batch == 1:
                    raise
            batch = int(batch * _BACK_OFF)

    def _fits(self, case: PlannedCase) -> bool:
        """Any failure counts against a batch, since a kernel's index can overflow before the memory does."""
        team = self._start(case)
        self._observer.reached(case, "seeing if it fits")
        try:
            outcomes = team.measure(Job(case=case, probe=True), self._timeout(case), lambda _: None)
        except TeamError:
            return False
        return all(outcome.status == "ok" for outcome in outcomes)

    def _measure(self, case: PlannedCase, team: Team, found: int = 0) -> tuple[Result, list[Sample]]:
        """`found` is the batch that `max` stands for."""
        sized = replace(case, batch=found or case.batch)
        job = Job(case=sized, sustain=self._request.sustain, images=self._images and str(self._images))
        # Power from only the cards of this machine would pass for that of all.
        gpus = self._target.gpus[: case.device_count] if self._machines(case) == 1 else ()
        with Sampler(gpus, own_processes=len(team.ready)) as sampler:
            outcomes = team.measure(
                job, self._timeout(case), lambda stage: self._observer.reached(case, stage)
            )
        ranks = [outcome.timed for outcome in outcomes if outcome.timed]
        if len(ranks) < len(outcomes):
            return self._void(case, next(outcome for outcome in outcomes if not outcome.timed)), []
        telemetry = sampler.summary(ranks[0].started, ranks[0].ended)
        result, samples = timed_result(sized, self._labels(case), ranks, telemetry)
        planned = {"case": case.id}
        return result.model_copy(update=planned), [sample.model_copy(update=planned) for sample in samples]

    def _timeout(self, case: PlannedCase) -> float:
        return self._request.timeout_of(case, self._target.environment.backend)

    def _void(self, case: PlannedCase, outcome: Outcome) -> Result:
        return void_result(case, self._labels(case), outcome.status, outcome.reason)

    def _machines(self, case: PlannedCase) -> int:
        return self._launcher.cluster.machines(case.device_count) if self._launcher.cluster else 1

    def _labels(self, case: PlannedCase) -> Labels:
        labels = Labels(self._request.variant, self._request.sustain, images=self._request.images_id)
        if self._target.environment.backend == "rocm" and case.framework == "torch" and miopen_nhwc():
            return replace(labels, variant=", ".join(filter(None, [labels.variant, f"{MIOPEN_NHWC}=1"])))
        if not self._target.on_cpu:
            return labels
        limits = thread_limits(case.framework, self._target.environment.cpu_threads or 1)
        return replace(labels, cpus=self._machines(case), thread_limits=limits)

    def _remember(self, case: PlannedCase, result: Result) -> None:
        if result.status == "oom":
            family = replace(case, batch=0)
            self._too_large[family] = min(case.batch, self._too_large.get(family, case.batch))
