"""Results as everything above the records sees them: with their run, and with what follows from others."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from operator import attrgetter

from kurabe.catalog.devices import DeviceCatalog
from kurabe.catalog.workloads import WORKLOADS
from kurabe.records.fields import Word
from kurabe.records.result import COMPARABLE_KEYS, Result
from kurabe.records.stored import StoredRun
from kurabe.stats import Estimate

# An eager loop this far behind the replayed graph is waiting for the host, not for the device.
HOST_BOUND_GAP = 0.10

_all_but_mode = attrgetter(*(key for key in COMPARABLE_KEYS if key != "mode"))


class Row(Result):
    run: str
    device: str | None

    @property
    def spread(self) -> float | None:
        """The longer arm of the interval, as a share of the value."""
        if self.value and self.low and self.high:
            return Estimate(self.value, self.low, self.high).spread
        return None

    @property
    def samples_per_joule(self) -> float | None:
        if self.metric == "throughput" and self.value and self.power_w:
            return self.value / self.power_w
        return None

    @property
    def tflops(self) -> float | None:
        """Achieved TFLOP/s of one device, for kurabe's own workloads, whose work is known."""
        workload = WORKLOADS.get(self.workload)
        if not (self.value and workload and self.harness == "kurabe"):
            return None
        gflop = workload.gflop(self.phase) if workload.describes(self.workload_version) else None
        return gflop and self.value * gflop / 1000 / (self.device_count or 1)

    @property
    def of_earlier_version(self) -> bool:
        """Whether kurabe has changed the workload since, so that no new run is comparable with this."""
        workload = WORKLOADS.get(self.workload) if self.harness == "kurabe" else None
        return bool(workload and self.workload_version and self.workload_version < workload.version)

    def peak_share(self, catalog: DeviceCatalog) -> float | None:
        """Achieved FLOP/s as a share of the device's dense peak at this precision."""
        tflops = self.tflops
        device = catalog.get(self.device) if tflops and self.device else None
        peak = device.peak_tflops.get(self.precision or "") if device else None
        return tflops / peak if tflops and peak else None

    def document(self, catalog: DeviceCatalog) -> dict[str, object]:
        """The row as `--json` prints it: what is stored, then what follows from it."""
        known = self.__dict__ | {
            "flags": list(self.flags),
            "samples_per_joule": self.samples_per_joule,
            "tflops": self.tflops,
            "peak_share": self.peak_share(catalog),
        }
        return {key: known[key] for key in DOCUMENT_KEYS}


_ROW_FIELDS = set(Row.model_fields)


class DraftRow(Row):
    """A row that is shown before it is stored, and may still lack what storing needs."""

    run: str | None = None  # type: ignore[assignment]
    device: str | None = None
    workload: Word | None = None  # type: ignore[assignment]


DOCUMENT_KEYS = tuple(
    dict.fromkeys(
        ("run", "case", "device", *Result.model_fields, "samples_per_joule", "tflops", "peak_share")
    )
)


@dataclass(frozen=True)
class Retracted:
    """Why a row was withdrawn, and the run that did it."""

    by: str
    reason: str


def rows_of(stored: StoredRun, withdrawn: Container[tuple[str, str]] = ()) -> Iterator[Row]:
    """One run's rows, retracted or not. A `withdrawn` row lends no flag to another."""
    run_id = stored.id
    replayed = {
        _all_but_mode(result): result.value
        for result in stored.results
        if result.mode == "graph" and result.value and (run_id, result.case) not in withdrawn
    }
    for result in stored.results:
        flags = result.flags
        if result.mode == "eager" and result.value and "host-bound" not in flags:
            graph = replayed.get(_all_but_mode(result), 0)
            flags += ("host-bound",) if graph > result.value * (1 + HOST_BOUND_GAP) else ()
        yield _row(result, flags=flags, run=run_id, device=stored.run.device)


def _row(result: Result, **added: object) -> Row:
    """Built as unpickling builds it, because validating a result again doubles the time of reading a site."""
    row, state = Row.__new__(Row), result.__getstate__()
    row.__setstate__(state | {"__dict__": result.__dict__ | added, "__pydantic_fields_set__": _ROW_FIELDS})
    return row


def retractions(runs: Iterable[StoredRun]) -> dict[tuple[str, str], Retracted]:
    """The withdrawn rows, by run and case."""
    by_id = {stored.id: stored for stored in runs}
    latest: dict[tuple[str, str | None], Retracted] = {}
    # Where two records retract the same row, the one that also replaces it is the one to show.
    for stored in sorted(by_id.values(), key=lambda stored: bool(stored.results)):
        for entry in stored.run.retracts:
            if entry.run in by_id:
                latest[entry.run, entry.case] = Retracted(stored.id, entry.reason)
    found: dict[tuple[str, str], Retracted] = {}
    planned = {run: dict.fromkeys(by_id[run].run.cases) for run in {run for run, _ in latest}}
    for (run, named), retracted in latest.items():
        for case in [named] if named else planned[run]:
            if case in planned[run] and ((run, case) not in found or by_id[retracted.by].results):
                found[run, case] = retracted
    return found
