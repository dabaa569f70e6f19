"""The words for a device, a case and a difference, alike in tables, charts and sentences."""

import re
from collections.abc import Collection, Iterable, Sequence

from kurabe.analysis.comparable import Difference, Value, distinct, varying_keys
from kurabe.records.rows import Row
from kurabe.site.context import PageContext

# The keys of a case, in the order in which a reader wants them.
CASE_KEYS = (
    "workload",
    "workload_version",
    "phase",
    "precision",
    "batch",
    "device_count",
    "mode",
    "input",
    "input_size",
    "variant",
    "framework",
    "harness",
    "metric",
    "unit",
)
# Worth saying only where rows differ in them.
_UNREMARKABLE = frozenset({"workload_version", "input_size", "metric", "unit"})
# From the plainest way to run to the most tuned, so that the first makes a natural baseline.
_CUSTOMARY = ("fp32", "tf32", "fp16", "bf16", "eager", "graph", "compiled", "synthetic", "real", "train")
_SEPARATOR = " · "


def contender_name(page: PageContext, device: str | None, device_count: int | None = None) -> str:
    name = page.device_name(device)
    return page.wording("tables.several", count=device_count, name=name) if (device_count or 1) > 1 else name


def value_name(page: PageContext, key: str, value: Value) -> str:
    """A value under a heading that already names its key."""
    if key == "workload" and value is not None:
        return page.workload_title(str(value))
    if key == "device":
        return page.device_name(None if value is None else str(value))
    if key == "variant" and value is None:
        return page.wording("tables.no_variant")
    return page.wording.value(key, value)


def condition(page: PageContext, key: str, value: Value) -> str:
    """A value that stands alone: "fp16", "batch 64", "Batch: not stated"."""
    w = page.wording
    if value is None and key != "variant":
        return w("tables.named", name=w.key(key), value=w("terms.not_stated"))
    if w.has(f"tables.condition.{key}"):
        return w(f"tables.condition.{key}", count=value)
    return value_name(page, key, value)


def column_name(page: PageContext, key: str, value: Value, devices: Iterable[str | None]) -> str:
    """A condition as a heading. Where all the devices are GPUs, a count says so."""
    describe = page.dataset.catalog.describe
    if (
        key == "device_count"
        and value
        and all(device and describe(device).kind == "gpu" for device in devices)
    ):
        return page.wording("tables.gpus", count=value)
    return condition(page, key, value)


def conditions(page: PageContext, row: Row, keys: Collection[str]) -> str:
    return joined(condition(page, key, getattr(row, key)) for key in CASE_KEYS if key in keys)


def shared_conditions(page: PageContext, rows: Sequence[Row], besides: Collection[str] = ()) -> str:
    """What all the rows state alike. One device goes without saying."""
    row, varying = rows[0], set(varying_keys(rows))
    silent = {*varying, *_UNREMARKABLE, *besides}
    if row.of_earlier_version and not varying & {"workload", "workload_version"}:
        silent.discard("workload_version")
    silent |= {"device_count"} if row.device_count == 1 else set()
    silent |= {"harness"} if row.harness == "kurabe" else set()
    return conditions(page, row, [k for k in CASE_KEYS if k not in silent and getattr(row, k) is not None])


def telling_keys(rows: Sequence[Row], besides: Collection[str] = ()) -> list[str]:
    """The keys that a label needs to tell these rows' cases apart. What the workload decides is left out."""
    varying = set(varying_keys(rows)) - set(besides)
    workloads = {row.workload for row in rows}
    for key in varying & _UNREMARKABLE:
        if len({(row.workload, getattr(row, key)) for row in rows}) == len(workloads):
            varying.remove(key)
    return [key for key in CASE_KEYS if key in varying]


def in_order(key: str, values: Iterable[Value]) -> list[Value]:
    """Each value once, the one that makes the natural baseline first."""
    ordered = distinct(values)
    if key == "variant":
        return sorted(ordered, key=lambda value: value is not None)
    return sorted(ordered, key=lambda v: _CUSTOMARY.index(v) if v in _CUSTOMARY else len(_CUSTOMARY))


def joined(parts: Iterable[str]) -> str:
    return _SEPARATOR.join(filter(None, parts))


def besides_title(title: str, about: str) -> str:
    """The conditions, without those that the title already names."""
    return joined(part for part in about.split(_SEPARATOR) if not re.search(_whole(part), title, re.ASCII))


def _whole(words: str) -> str:
    return rf"(?<![\w-]){re.escape(words)}(?![\w-])"


def measure(page: PageContext, row: Row) -> str:
    """What a column of this row's values is headed: "Throughput (images/s)"."""
    w = page.wording
    name = w.value("metric", row.metric).capitalize()
    return w("tables.with_unit", name=name, unit=w.unit(row.unit)) if row.unit else name


def with_unit(page: PageContext, number: str, unit: str | None) -> str:
    return page.wording("tables.quantity", number=number, unit=page.wording.unit(unit)) if unit else number


def unit_after(page: PageContext, rows: Sequence[Row], title: str | None) -> str:
    """The unit, for the line under an author's own title, which may not say it. Seconds need their metric."""
    if not title or len({(row.metric, row.unit) for row in rows}) > 1:
        return ""
    return measure(page, rows[0]) if rows[0].lower_is_better else page.wording.unit(rows[0].unit)


def fact_name(page: PageContext, key: str) -> str:
    """What a row's key, or a fact such as `driver` or `frameworks.torch.cuda`, is called."""
    w = page.wording
    group, _, name = key.partition(".")
    if group == "frameworks":
        framework, _, part = name.rpartition(".")
        return w(f"tables.build.{part}", name=w.value("framework", framework))
    own = f"tables.fact.{name or key}"
    return w(own) if w.has(own) else w.key(name or key)


def not_comparable(differences: Iterable[Difference], sides: Sequence[str]) -> str:
    """For an error: each key that parts the sides, with what each side has there."""
    return "; ".join(
        f"{difference.key} is "
        + ", ".join(
            f"{' or '.join('not stated' if v is None else str(v) for v in values) or 'absent'} for {side}"
            for side, values in zip(sides, difference.values, strict=True)
        )
        for difference in differences
    )
