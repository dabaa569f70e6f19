"""The worker process: it loads one framework and times the cases that its supervisor sends."""

import importlib
import os
import queue
import sys
import threading
import traceback
from collections.abc import Callable

from kurabe.measure import host_memory
from kurabe.measure.backends.interface import Backend
from kurabe.measure.lifetime import die_with_parent, kill_tree
from kurabe.measure.protocol import Beat, Event, Job, Joined, Outcome, Start
from kurabe.measure.trial import describe_error, try_case

# On a CPU a case's peak is the process's, and frameworks do not give back all that they took.
_LEFTOVER_MIB = 256


def _take_pipes() -> tuple[int, int]:
    """Move the supervisor's pipes out of reach of libraries that read or print."""
    commands, events = os.dup(0), os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return commands, events


def _listen(commands: int, lines: queue.SimpleQueue[bytes]) -> None:
    with os.fdopen(commands, "rb", buffering=0) as pipe:
        for line in pipe:
            lines.put(line)
    # The pipe closes when the supervisor ends, however it ends.
    kill_tree(os.getpid())


def _serve(receive: Callable[[], bytes], send: Callable[[Event], None]) -> None:
    start = Start.model_validate_json(receive())
    backend: Backend = importlib.import_module(start.module).open_backend(start)
    send(ready := backend.describe())
    backend.join()
    send(Joined())
    fresh = host_memory.held_mib()
    while True:
        job = Job.model_validate_json(receive())
        outcome = try_case(backend, job, lambda stage: send(Beat(stage=stage)))
        spent = ready.backend == "cpu" and host_memory.held_mib() - fresh > _LEFTOVER_MIB
        send(outcome.model_copy(update={"spent": spent}))


def main() -> None:
    die_with_parent()
    commands, events = _take_pipes()
    lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(commands, lines), daemon=True).start()
    with os.fdopen(events, "wb") as pipe:

        def send(event: Event) -> None:
            pipe.write(event.model_dump_json().encode() + b"\n")
            pipe.flush()

        try:
            _serve(lines.get, send)
        except Exception as error:  # noqa: BLE001  Whatever stops a worker is its supervisor's to report.
            traceback.print_exc()
            send(Outcome(status="failed", reason=describe_error(error)))
            sys.exit(1)


if __name__ == "__main__":
    main()
