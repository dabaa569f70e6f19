"""What fits in a card's memory, by the peaks that kurabe has measured on any card."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from kurabe.analysis.comparable import grouped
from kurabe.records.rows import Row

# A peak counts the framework's tensors. The driver's context and a desktop need about this much more.
HEADROOM_GIB = 1


class Peak(NamedTuple):
    gib: float
    row: Row

    @property
    def card_gb(self) -> int:
        """The least memory of a card that holds it."""
        return math.ceil(self.gib + HEADROOM_GIB)


class Fit(NamedTuple):
    """Of one workload and phase: the largest measured batch that fits, and the smallest that does not."""

    largest: Peak | None
    too_large: Peak | None


def is_usual_job(framework: str | None, precision: str | None, device_count: int | None) -> bool:
    """Only such jobs give a peak, and a peak holds only for such jobs."""
    return precision in ("fp16", "bf16") and framework == "torch" and device_count == 1


def measured_peaks(rows: Iterable[Row]) -> list[list[Peak]]:
    """For each workload and phase, the highest peak of each batch in half precision. The hungriest first."""
    plain = (
        Peak(row.peak_memory_mib / 1024, row)
        for row in rows
        if row.peak_memory_mib and row.value and row.batch and row.harness == "kurabe"
        if is_usual_job(row.framework, row.precision, row.device_count)
        if row.variant is None and not (row.of_earlier_version or row.resized)
        if not (row.built_in and row.built_in.is_ceiling)
    )
    found = []
    for job in grouped(plain, lambda peak: (peak.row.workload, peak.row.phase)).values():
        batches = grouped(job, lambda peak: peak.row.batch).values()
        found.append(sorted((max(own, key=_gib) for own in batches), key=_gib))
    return sorted(found, key=lambda peaks: -peaks[-1].gib)


def _gib(peak: Peak) -> float:
    return peak.gib


def what_fits(peaks: Sequence[Sequence[Peak]], memory_gb: float) -> list[Fit]:
    """Makers count memory in GiB, and call it GB."""
    room = memory_gb - HEADROOM_GIB
    return [
        Fit(
            next((p for p in reversed(own) if p.gib <= room), None),
            next((p for p in own if p.gib > room), None),
        )
        for own in peaks
    ]
