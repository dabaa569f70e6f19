"""The Python API. It asks `analysis` what the commands ask, so both give the same figures and errors."""

import os
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from kurabe.analysis.comparable import Contender, Value
from kurabe.analysis.named_matchup import NamedMatchup, match_named, verdict
from kurabe.analysis.ranking import Baseline, leading_field
from kurabe.analysis.selection import Filter, cards_named, device_named, read_filters, select, why_empty
from kurabe.charts import Chart, bars_chart, history_chart, index_chart
from kurabe.errors import InputError, unknown_name
from kurabe.records.dataset import Dataset, read_dataset
from kurabe.records.fields import Language
from kurabe.records.keys import COMPARABLE_KEYS
from kurabe.records.layout import Site, find_site
from kurabe.records.rows import Row
from kurabe.style import Style
from kurabe.style.rankings import labelled_ranking

if TYPE_CHECKING:
    import pandas as pd

    from kurabe.analysis.speed_index import Estimate, SpeedIndex

__all__ = ["Chart", "Comparison", "DeviceRanking", "Histories", "IndexRanking", "Results", "load", "run"]

FilterValue = str | int | None | Iterable[str | int | None]
Model = str | Callable[..., object]

_ROWS_SHOWN = 10


def load(site: str | os.PathLike[str] | None = None) -> "Results":
    """The results of the site in a folder or, given none, of the nearest one upward."""
    dataset = read_dataset(_site(site))
    for problem in dataset.remarks:
        warnings.warn(str(problem), stacklevel=2)
    return Results(dataset)


def run(
    workload: Model | Iterable[Model] = (), *, site: str | os.PathLike[str] | None = None, **options: object
) -> "Results":
    """Measure this machine as `kurabe run` does, store the run, and give its results.

    A workload is a name, `"model.py:build"`, `"timm:NAME"`, `"hf:NAME"`, or a function that is defined at
    the top of a file. The options are the command's: `batch=[32, 64]`, `mode="eager"`, `suite="quick"`.
    """
    from kurabe.measure.bug_report import what_went_wrong
    from kurabe.measure.options import LISTED, SINGLE, request_from
    from kurabe.measure.own.source import function_address
    from kurabe.measure.running import new_run
    from kurabe.measure.supervisor import Unwatched
    from kurabe.measure.target import GpuUnusableError

    if unknown := [key for key in options if key not in (*LISTED, *SINGLE)]:
        raise InputError(unknown_name("option", unknown[0], (*LISTED, *SINGLE)))
    models = [function_address(each) if callable(each) else each for each in _several(workload)]
    given = {**options, "workload": models}
    listed = {key: [str(value) for value in _several(given.get(key))] for key in LISTED}
    found, observer = _site(site), Unwatched()
    try:
        stored = new_run(found, request_from(options | listed), observer)
    except GpuUnusableError as error:
        raise InputError(*(finding.message for finding in error.findings), str(error)) from None
    if wrong := what_went_wrong(stored, observer.first_log):
        warnings.warn(f"run {stored.id}: {wrong}", stacklevel=2)
    return Results(read_dataset(found), (("run", (stored.id,)),))


def _several(given: object) -> list[object]:
    if given is None:
        return []
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def _site(folder: str | os.PathLike[str] | None) -> Site:
    return find_site(None if folder is None else Path(folder).expanduser())


def _frame(records: Iterable[Mapping[str, object]], columns: Sequence[str]) -> "pd.DataFrame":
    # pandas takes longer to load than a command takes to answer.
    from kurabe.analysis.frames import frame_of

    return frame_of(records, columns)


def _html(summary: object, frame: "pd.DataFrame") -> str:
    return f"<p>{escape(str(summary))}</p>{frame.dropna(axis='columns', how='all').to_html()}"


class Results:
    """Some of a site's results. Retracted ones are never among them."""

    def __init__(self, dataset: Dataset, filters: tuple[Filter, ...] = ()) -> None:
        self._dataset, self._filters = dataset, filters

    @cached_property
    def _rows(self) -> list[Row]:
        return select(self._dataset.rows, self._filters)

    def __len__(self) -> int:
        return len(self._rows)

    def __repr__(self) -> str:
        devices, runs = (len({getattr(row, key) for row in self._rows}) for key in ("device", "run"))
        return f"<Results: {len(self):,} row(s), on {devices:,} device(s) in {runs:,} run(s)>"

    def _repr_html_(self) -> str:
        from kurabe.analysis.frames import results_frame

        frame = results_frame(self._dataset, self._rows[:_ROWS_SHOWN])
        return _html(repr(self).strip("<>"), frame[["device", *COMPARABLE_KEYS, "value", "status"]])

    def where(self, **filters: FilterValue) -> "Results":
        """Those that pass every filter: `device="RTX 4090"`, `batch=[64, 128]`, or `variant=None`.

        If none does, a warning says which filter left nothing and what there is instead.
        """
        wanted = read_filters(filters, self._dataset.catalog, self._rows or self._dataset.rows)
        chosen = Results(self._dataset, (*self._filters, *wanted.items()))
        if self._rows and not chosen._rows:
            warnings.warn(why_empty(chosen._filters, self._dataset.rows), stacklevel=2)
        return chosen

    def frame(self) -> "pd.DataFrame":
        """A row a result, with the columns of `kurabe results --csv`."""
        from kurabe.analysis.frames import results_frame

        return results_frame(self._dataset, self._rows)

    def samples(self) -> "pd.DataFrame":
        """A row for each timed window, or printed line of a log, behind these results."""
        from kurabe.analysis.frames import samples_frame

        return samples_frame(self._dataset, self._rows)

    def compare(self, base: str, other: str) -> "Comparison":
        """How many times faster `other` is than `base`, each a device or a run, as in `kurabe compare`."""
        return Comparison(match_named(self._dataset, (str(base), str(other)), self._filters))

    def rank(self, baseline: str | int | None = None, by: str | None = None) -> "DeviceRanking":
        """The most devices that share a case, in order, over all that they share in one harness and mode.

        `baseline` is the one that has the ratio 1, by default the slowest. `by="precision"` ranks each
        device's precisions too.
        """
        if not self._rows:
            raise InputError(why_empty(self._filters, self._dataset.rows))
        axes = [by] if by else []
        axes += ["device_count"] * any(key in ("device_count", "counted_devices") for key, _ in self._filters)
        rows = leading_field(self._rows, self._dataset.workloads, axes)
        base: Baseline = baseline
        if baseline is not None and not any(getattr(row, by or "run", None) == baseline for row in rows):
            match = device_named(str(baseline), self._dataset.catalog, {row.device for row in rows})
            base = Contender(match.id, match.count) if match.count_stated else match.id
        left_out = {row.device for row in self._rows} - {row.device for row in rows}
        return DeviceRanking(self._dataset, rows, base, by, tuple(sorted(filter(None, left_out))))

    def history(self) -> "Histories":
        """Each machine's cases over time, as in `kurabe history`."""
        return Histories(self._dataset, self._rows)

    def speed_index(self, task: str = "training") -> "IndexRanking":
        """Every card's estimated speed in `training`, `generation` or `diffusion`, from just these rows."""
        from kurabe.analysis.speed_index import indexes_of, task_named

        chosen = task_named(task)
        return IndexRanking(self._dataset, indexes_of(self._dataset, self._rows)[chosen])


class Differing(NamedTuple):
    """A key or a fact, and the values that each side has for it. None is "not stated"."""

    key: str
    base: tuple[Value, ...]
    other: tuple[Value, ...]


@dataclass(frozen=True, repr=False)
class Comparison:
    """Two devices or runs, head to head."""

    _named: NamedMatchup

    @property
    def ratio(self) -> float | None:
        """How many times faster `other` is: the geometric mean over the shared cases, if there are any."""
        ratio = self._named.matchup.speedup.ratio
        return ratio.value if ratio else None

    @property
    def tie(self) -> bool | None:
        ratio = self._named.matchup.speedup.ratio
        return ratio.tie if ratio else None

    @property
    def cases(self) -> int:
        return self._named.matchup.speedup.cases

    @property
    def differences(self) -> tuple[Differing, ...]:
        """With no ratio, why there is none. With a ratio, what else was not the same."""
        return tuple(Differing(found.key, *found.values) for found in self._named.matchup.speedup.differences)

    @property
    def estimate(self) -> "Estimate | None":
        """What the whole site's speed index says: `ratio`, and the 90% interval from `low` to `high`."""
        return self._named.estimate

    def frame(self) -> "pd.DataFrame":
        """A row for each shared case, the leading one first."""
        records = (
            pair.conditions
            | {"base_steps": pair.base.row.steps, "other_steps": pair.other.row.steps}
            | {
                "base": pair.base.value,
                "other": pair.other.value,
                "ratio": pair.ratio.value,
                "tie": pair.ratio.tie,
            }
            for pair in self._named.matchup.speedup.pairs
        )
        return _frame(
            records, (*COMPARABLE_KEYS, "base", "other", "base_steps", "other_steps", "ratio", "tie")
        )

    def __repr__(self) -> str:
        if (ratio := self._named.matchup.speedup.ratio) is None:
            keys = ", ".join(found.key for found in self.differences)
            nothing = (
                f"Nothing is comparable between {' and '.join(self._named.titles)}. What differs: {keys}."
            )
            return " ".join([nothing, *self._named.remarks, self._named.estimate_text()]).strip()
        used, phases = (
            self._named.matchup.methods[0],
            {p.base.row.phase for p in self._named.matchup.speedup.pairs},
        )
        about = ", ".join(filter(None, [used.harness, used.mode, *sorted(filter(None, phases))]))
        return (
            f"{verdict(ratio, self._named.titles)} From {self.cases} shared case(s){about and ': '}{about}."
        )

    def _repr_html_(self) -> str:
        return _html(self, self.frame()) if self.cases else f"<p>{escape(repr(self))}</p>"


class DeviceRanking:
    """Devices in order of speed. `left_out` has those with nothing comparable in its leading case."""

    def __init__(
        self,
        dataset: Dataset,
        rows: Sequence[Row],
        baseline: Baseline,
        by: str | None,
        left_out: tuple[str, ...],
    ) -> None:
        self._dataset, self._rows, self._baseline, self._by = dataset, rows, baseline, by
        self._ranked = labelled_ranking(Style("en", dataset), rows, baseline, by)
        self.cases, self.left_out = self._ranked.cases, left_out

    def frame(self) -> "pd.DataFrame":
        """A row a device, fastest first. `value` and `unit` are filled in where there is only one case."""
        ranked = self._ranked
        records = (
            {"place": standing.place, "tied": standing.tied, "name": ranked.name(standing.label)}
            | {"device": standing.label.device, "device_count": standing.label.device_count}
            | {ranked.by or "": standing.label.setting, "cases": self.cases}
            | {"ratio": standing.ratio.value, "low": standing.ratio.low, "high": standing.ratio.high}
            | ({"value": first.value, "unit": first.row.unit} if self.cases == 1 else {})
            for standing in ranked.standings
            for first in standing.figures[:1]
        )
        named = ("place", "tied", "device", "name", "device_count", *filter(None, [ranked.by]))
        return _frame(records, (*named, "ratio", "low", "high", "cases", "value", "unit"))

    def chart(self, language: Language = "en", title: str | None = None, most: int | None = None) -> Chart:
        """The ranking as bars, as the site draws it. `most` keeps only the fastest so many."""
        if most is not None and most < 1:
            raise InputError(f"most is {most}; write a whole number from 1 up")
        style = Style(language, self._dataset)
        return bars_chart(style, self._rows, title=title, baseline=self._baseline, by=self._by, most=most)

    def _summary(self) -> str:
        rest = f" Left out, with nothing comparable in the leading case: {', '.join(self.left_out)}." * bool(
            self.left_out
        )
        return f"{self._ranked.about}.{rest}"

    def __repr__(self) -> str:
        lines = (
            f"{s.place:>3}  {s.ratio.value:7.3f}  {self._ranked.name(s.label)}"
            for s in self._ranked.standings
        )
        return "\n".join([self._summary(), *lines])

    def _repr_html_(self) -> str:
        return _html(self._summary(), self.frame())


class Histories:
    """The cases that were measured more than once on one machine."""

    def __init__(self, dataset: Dataset, rows: Sequence[Row]) -> None:
        from kurabe.analysis.history import KEYS, histories

        self._dataset, self._rows, self._keys = dataset, rows, KEYS
        self._found = histories(rows, dataset.records)

    def frame(self) -> "pd.DataFrame":
        """A row for each run of each case, oldest first, with the `level` that it lies on."""
        records = (
            {key: getattr(h.row, key) for key in self._keys} | p for h in self._found for p in h.points()
        )
        return _frame(records, (*self._keys, "date", "run", "value", "level"))

    def changes(self) -> "pd.DataFrame":
        """A row for each change beyond the noise. `differences` names what changed with it."""
        records = (
            change.document() | {"differences": " ".join(found.key for found in change.differences)}
            for history in self._found
            for change in history.changes
        )
        return _frame(
            records, (*self._keys, "date", "run", "before", "after", "ratio", "regression", "differences")
        )

    def chart(self, language: Language = "en", title: str | None = None) -> Chart:
        """The preferred case, as posts draw it."""
        return history_chart(Style(language, self._dataset), self._rows, title=title)

    def __repr__(self) -> str:
        return (
            f"<Histories: {len(self._found)} case(s), {sum(len(h.changes) for h in self._found)} change(s)>"
        )


class IndexRanking:
    """The speed index of one task. With too little data it has no cards, and `reason` says why."""

    def __init__(self, dataset: Dataset, index: "SpeedIndex") -> None:
        self._dataset, self._index = dataset, index
        self.task, self.reference, self.reason = index.task, index.reference, index.reason
        self.validation = index.validation
        self.left_out = {card.device: card.reason for card in index.left_out}

    def frame(self) -> "pd.DataFrame":
        """A row a card, fastest first, with the figures of `kurabe rank`."""
        name, index = self._dataset.catalog.display_name, self._index
        records = (
            vars(entry)
            | {"place": index.place(entry), "name": name(entry.device), "sets": " ".join(entry.sets)}
            for entry in index.entries
        )
        return _frame(
            records, ("place", "device", "name", "index", "low", "high", "evidence", "sets", "disagreement")
        )

    def evidence(self) -> "pd.DataFrame":
        """A row for what each set alone says of each card."""
        records = (
            vars(figure) | {"device": entry.device, "runs": " ".join(figure.runs)}
            for entry in self._index.entries
            for figure in entry.figures
        )
        return _frame(records, ("device", "set", "task", "index", "ratio", "cases", "discounted", "runs"))

    def chart(
        self, language: Language = "en", title: str | None = None, most: int = 20, devices: Iterable[str] = ()
    ) -> Chart:
        """Bars for the cards that are named or, given none, for the fastest `most`."""
        ranked = {entry.device for entry in self._index.entries}
        ids = cards_named(devices, self._dataset.catalog, ranked)
        return index_chart(Style(language, self._dataset), self._index, ids, title=title, most=most)

    def __repr__(self) -> str:
        if self.reason:
            return self._index.why_missing("").capitalize()
        reference = self._dataset.catalog.display_name(str(self.reference))
        return f"Estimated {self.task} speed of {len(self._index.entries)} cards, {reference} = 100"

    def _repr_html_(self) -> str:
        return _html(self, self.frame().head(_ROWS_SHOWN))
