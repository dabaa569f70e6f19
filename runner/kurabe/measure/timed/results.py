"""From how the command ended, and from what its log said, to rows."""

import signal
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, get_args

from kurabe.importers.logs.parsing import LoggedCase
from kurabe.machine.telemetry import Telemetry
from kurabe.measure.timed.child import Exit
from kurabe.measure.timed.device import Entrant
from kurabe.measure.timed.rate import RateLog
from kurabe.records.result import Flag, Result, Sample, Status, value_from
from kurabe.records.site_workload import SiteWorkload

# Seconds in each unit that a site may choose for a leaderboard of times.
SECONDS_IN = {
    **dict.fromkeys(("s", "sec", "seconds", "秒"), 1.0),
    **dict.fromkeys(("min", "minutes", "分"), 60.0),
    **dict.fromkeys(("h", "hours", "時間"), 3600.0),
    "ms": 0.001,
}
# What a log can tell about the case, beyond what a site declares for its workload.
_DECLARED_KEYS = ("harness", "framework", "phase")
_LOGGED_KEYS = ("precision", "batch", "input_size")


@dataclass(frozen=True)
class Timing:
    """Everything that was seen while the command ran."""

    exit: Exit
    # One for each training bar of sd-scripts.
    trainings: Sequence[LoggedCase]
    telemetry: Telemetry
    shared: bool
    rates: RateLog | None = None


@dataclass(frozen=True)
class Entry:
    results: tuple[Result, ...]
    samples: tuple[Sample, ...]
    settings: dict[str, str]


def entry_of(
    timing: Timing, workload: str, declared: SiteWorkload | None, entrant: Entrant, variant: str | None
) -> Entry:
    training = timing.trainings[-1] if timing.trainings else None
    keys, settings = _keys(training, declared)
    unit = declared.unit if declared and declared.unit in SECONDS_IN else "s"
    status, reason = verdict(timing)
    logged_count = training.result.device_count if training and not entrant.on_cpu else None
    common: dict[str, Any] = {
        **keys,
        "workload": workload,
        "device_count": entrant.count if entrant.count_stated else logged_count or entrant.count,
        "variant": variant,
        "unit": unit,
        "status": status,
        "reason": reason,
        "flags": _flags(timing, training),
        "first_loss": training and training.result.first_loss,
        "last_loss": training and training.result.last_loss,
    }
    seconds = max(round(timing.exit.seconds, 3), 0.001)
    sensed = timing.telemetry if common["device_count"] == len(entrant.gpus) else Telemetry()
    readings = {key: getattr(sensed, key) for key in ("power_w", "energy_j", "clock_mhz", "temperature_c")}
    results = [
        Result(case="wall-time", metric="wall_time", **common, **readings, **_figure(seconds, unit, status))
    ]
    samples = [Sample(case="wall-time", seconds=seconds)]
    if training:
        bar = training.result.value or training.result.reported_value
        results.append(Result(case="steps-time", metric="steps_time", **common, **_figure(bar, unit, status)))
        samples += [sample.of_case("steps-time") for sample in training.result.samples]
    # A value is recomputed from its samples' seconds, so in another unit only the losses are kept.
    exact = status == "ok" and SECONDS_IN[unit] == 1
    samples = [sample for sample in samples if exact or sample.seconds is None]
    if timing.rates:
        printed = [Sample(case="rate", rate=rate) for rate in timing.rates.rates]
        results.append(_rate_result(timing.rates, value_from(printed, "throughput"), common))
        samples += printed
    return Entry(tuple(results), tuple(samples), settings)


def _rate_result(log: RateLog, median: float | None, common: dict[str, Any]) -> Result:
    """The median leaves out the slow start. It has no power, which was averaged over the start too."""
    fields = {**common, "unit": log.unit}
    if median is None and fields["status"] == "ok":
        reason = (
            f"{log.text} stood between two figures; say which is the rate with a regular expression"
            if log.ambiguous
            else f"the command printed no figure that --rate {log.text} finds"
        )
        fields |= {"status": "missing", "reason": reason}
    fields["value" if fields["status"] == "ok" else "reported_value"] = median
    return Result(case="rate", metric="throughput", **fields)


def verdict(timing: Timing) -> tuple[Status, str | None]:
    """The first status that applies. A batch file may exit with 0 after a crash, so the log counts."""
    found: list[tuple[Status, str | None]] = [("ok", None)]
    logged = [(training.result.status, training.result.reason) for training in timing.trainings]
    if timing.exit.interrupted:
        # Whatever the command raised as it was stopped is no failure of its own.
        found += [("incomplete", "interrupted"), *(pair for pair in logged if pair[0] != "failed")]
    else:
        found += [("failed", _how_it_ended(timing.exit.code))] if timing.exit.code else []
        found += logged
    return min(found, key=lambda pair: get_args(Status).index(pair[0]))


def _how_it_ended(code: int) -> str:
    names = {-number.value: number.name for number in signal.Signals}
    return f"the command was ended by {names[code]}" if code in names else f"the command exited with {code}"


def _keys(
    training: LoggedCase | None, declared: SiteWorkload | None
) -> tuple[dict[str, Any], dict[str, str]]:
    """The row's keys, and further settings. What would take an entry out of its table becomes a setting."""
    logged = {key: getattr(training.result, key) for key in _DECLARED_KEYS + _LOGGED_KEYS} if training else {}
    settings = dict(training.settings) if training else {}
    if declared is None:
        return logged, settings
    keys = {key: value for key, value in logged.items() if key in declared.free}
    keys |= {key: getattr(declared, key) for key in _DECLARED_KEYS if getattr(declared, key)}
    settings |= {key: str(logged[key]) for key in _LOGGED_KEYS if logged.get(key) and key not in keys}
    return keys, settings


def _flags(timing: Timing, training: LoggedCase | None) -> tuple[Flag, ...]:
    raised: dict[Flag, bool] = {"throttled": timing.telemetry.throttled, "shared-device": timing.shared}
    return (*(training.result.flags if training else ()), *(flag for flag, up in raised.items() if up))


def _figure(seconds: float | None, unit: str, status: Status) -> dict[str, Any]:
    figure = seconds and float(f"{seconds / SECONDS_IN[unit]:.10g}")
    return {"value" if status == "ok" else "reported_value": figure}
