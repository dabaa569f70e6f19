"""Several machines under torchrun. The first process leads and writes the one record.

The others each keep a worker for it, and pass its messages through the key-value store that torchrun
already provides, so that no further port has to be open.
"""

import contextlib
import os
import socket
import time
from collections.abc import Callable, Iterator, Sequence
from datetime import timedelta
from pathlib import Path

from kurabe.errors import InputError
from kurabe.measure.process import LocalWorker, Worker
from kurabe.measure.protocol import EVENT, Event, Job, Message, Outcome, Start

_POLL_SECONDS = 0.05
_MEETING_TIMEOUT = timedelta(minutes=5)
_FAREWELL_SECONDS = 30


def torchrun_size() -> int:
    """How many processes torchrun started in all: 1 where it started none."""
    return int(os.environ.get("WORLD_SIZE", 1)) if "TORCHELASTIC_RUN_ID" in os.environ else 1


def is_follower() -> bool:
    return torchrun_size() > 1 and os.environ["RANK"] != "0"


class _Store:
    """Named queues of lines, each with one writer and one reader."""

    def __init__(self) -> None:
        # Only the store is used here. No device is touched outside a worker.
        import torch.distributed as dist

        store, _, _ = next(dist.rendezvous("env://", timeout=_MEETING_TIMEOUT))
        self._store = dist.PrefixStore(f"kurabe/{os.environ.get('TORCHELASTIC_RESTART_COUNT', 0)}", store)
        self._counts: dict[tuple[str, str], int] = {}

    def put(self, queue: str, line: str) -> None:
        count = self._counts["put", queue] = self._counts.get(("put", queue), 0) + 1
        with _connected():
            self._store.set(f"{queue}/{count}", line)

    def take(self, queue: str, wait: bool = False) -> str | None:
        count = self._counts.get(("take", queue), 0) + 1
        with _connected():
            if not (wait or self._store.check([f"{queue}/{count}"])):
                return None
            self._counts["take", queue] = count
            return self._store.get(f"{queue}/{count}").decode()


@contextlib.contextmanager
def _connected() -> Iterator[None]:
    try:
        yield
    except RuntimeError as error:
        raise InputError(
            "lost touch with the other machines; start them all again, with --resume if a run had begun"
        ) from error


def _local_worker(start: Start, cards: Sequence[int]) -> LocalWorker:
    local_rank = int(os.environ["LOCAL_RANK"])
    device = cards[local_rank] if local_rank < len(cards) else local_rank
    return LocalWorker(start.model_copy(update={"devices": (device,)}))


class _RemoteWorker:
    def __init__(self, store: _Store, start: Start) -> None:
        self._store = store
        self._orders = f"orders/{start.rank}"
        self._events = f"events/{start.meeting_prefix}/{start.rank}"
        store.put(self._orders, f"start {start.model_dump_json()}")

    def send(self, message: Message) -> None:
        self._store.put(self._orders, f"job {message.model_dump_json()}")

    def poll(self) -> Event | None:
        line = self._store.take(self._events)
        return EVENT.validate_json(line) if line else None

    def log_tail(self) -> str:
        return "The worker's log is in the output of its own machine."

    def kill(self) -> None:
        with contextlib.suppress(InputError):
            self._store.put(self._orders, "kill")


class Leader:
    def __init__(self, cards: Sequence[int]) -> None:
        self.size = torchrun_size()
        self._cards = cards
        self._store = _Store()
        # Host names are only counted, never stored.
        self._hosts = [socket.gethostname()]
        self._hosts += [self._host_of(rank) for rank in range(1, self.size)]

    def _host_of(self, rank: int) -> str:
        try:
            return self._store.take(f"host/{rank}", wait=True) or ""
        except InputError as error:
            raise InputError(
                f"torchrun's process {rank} never reported, so nothing was measured; "
                "mend the error that its machine printed, and start them all again"
            ) from error

    def machines(self, ranks: int) -> int:
        return len(set(self._hosts[:ranks]))

    def worker(self, start: Start) -> Worker:
        # Several agents can be on one machine, and then they share its processors and memory.
        sharing = self._hosts[: start.ranks].count(self._hosts[start.rank])
        start = start.model_copy(update={"ranks_on_machine": sharing})
        return _RemoteWorker(self._store, start) if start.rank else _local_worker(start, self._cards)

    def dismiss(self) -> None:
        """Let the followers go, and keep the store up until they have heard."""
        with contextlib.suppress(InputError):
            for rank in range(1, self.size):
                self._store.put(f"orders/{rank}", "end")
            deadline = time.monotonic() + _FAREWELL_SECONDS
            for rank in range(1, self.size):
                while not self._store.take(f"ended/{rank}") and time.monotonic() < deadline:
                    time.sleep(_POLL_SECONDS)


def follow(cards: Sequence[int], images: Callable[[], Path]) -> Iterator[str]:
    """Do as the leader says until it ends the run. Yields the log of each worker that fails."""
    store, rank = _Store(), os.environ["RANK"]
    store.put(f"host/{rank}", socket.gethostname())
    worker, events = None, ""
    try:
        while True:
            order, _, body = (store.take(f"orders/{rank}") or "").partition(" ")
            if order == "end":
                return store.put(f"ended/{rank}", "ended")
            if order == "start":
                start = Start.model_validate_json(body)
                worker, events = _local_worker(start, cards), f"events/{start.meeting_prefix}/{rank}"
            elif worker and order == "job":
                job = Job.model_validate_json(body)
                worker.send(job.model_copy(update={"images": job.images and str(images())}))
            event = worker.poll() if worker else None
            if event:
                store.put(events, event.model_dump_json())
            failed = isinstance(event, Outcome) and not event.healthy
            if worker and failed:
                yield worker.log_tail()
            if worker and (failed or order == "kill"):
                worker.kill()
                worker = None
            if not (order or event):
                time.sleep(_POLL_SECONDS)
    finally:
        if worker:
            worker.kill()
