"""The workers that measure a case together: one, or one a device."""

import time
from collections.abc import Callable, Sequence
from typing import TypeVar

from kurabe.measure.process import Worker
from kurabe.measure.protocol import Beat, Job, Joined, Outcome, Ready

# A cold disk can take minutes to load a framework.
START_TIMEOUT_SECONDS = 300.0
# A broken link between cards makes the collective hang rather than fail.
TRIAL_TIMEOUT_SECONDS = 90.0
_POLL_SECONDS = 0.02

Answer = TypeVar("Answer", Ready, Joined, Outcome)


class TeamError(Exception):
    """A worker failed, died or fell silent, and all of them have been stopped."""

    def __init__(self, outcome: Outcome, log: str) -> None:
        super().__init__(outcome.reason)
        self.outcome = outcome
        self.log = log


class Team:
    def __init__(self, workers: Sequence[Worker]) -> None:
        self._workers = list(workers)
        # What each worker sees.
        self.ready: list[Ready] = []

    @property
    def running(self) -> bool:
        return bool(self._workers)

    def wait_ready(self) -> None:
        """Wait until all have started and tried the collective."""
        self.ready = self._gather(Ready, START_TIMEOUT_SECONDS, "starting the framework")
        self._gather(Joined, TRIAL_TIMEOUT_SECONDS, "the trial of the collective")

    def measure(self, job: Job, timeout: float, on_stage: Callable[[str], None]) -> list[Outcome]:
        for worker in self._workers:
            worker.send(job)
        outcomes = self._gather(Outcome, timeout, "the case", on_stage)
        if any(outcome.spent for outcome in outcomes):
            self.stop()
        return outcomes

    def stop(self) -> None:
        while self._workers:
            self._workers.pop().kill()

    def _gather(
        self, kind: type[Answer], timeout: float, doing: str, on_stage: Callable[[str], None] = lambda _: None
    ) -> list[Answer]:
        """One answer from every worker. The first to fail is the cause: the others only wait for it."""
        answers: dict[int, Answer] = {}
        heard = time.monotonic()
        while waiting := [rank for rank in range(len(self._workers)) if rank not in answers]:
            events = [(rank, event) for rank in waiting if (event := self._workers[rank].poll())]
            for rank, event in events:
                if isinstance(event, Outcome) and not event.healthy:
                    raise self._failure(rank, event)
                if isinstance(event, Beat):
                    on_stage(event.stage)
                elif isinstance(event, kind):
                    answers[rank] = event
            if events:
                heard = time.monotonic()
            elif time.monotonic() - heard > timeout:
                reason = f"{doing} made no progress for {timeout:g} s"
                raise self._failure(waiting[0], Outcome(status="timeout", reason=reason))
            else:
                time.sleep(_POLL_SECONDS)
        return [answers[rank] for rank in sorted(answers)]

    def _failure(self, rank: int, outcome: Outcome) -> TeamError:
        log = self._workers[rank].log_tail()
        self.stop()
        return TeamError(outcome, log)
