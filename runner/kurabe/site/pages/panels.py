"""The charts and tables of generated pages: of bounded size, and no contributed data can fail them."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ParamSpec, TypeVar

from markupsafe import Markup

from kurabe.analysis.comparable import by_case, case_keyer, free_keys, grouped, varying_keys
from kurabe.analysis.memory import Peak, measured_peaks
from kurabe.analysis.preference import RankedCase, first_of_each, leading_cases, leading_metric
from kurabe.charts import Chart, bars_chart, cases_chart
from kurabe.errors import InputError
from kurabe.records.keys import NUMBERS
from kurabe.records.rows import Row, ShownOrigin
from kurabe.site.context import PageContext, SiteContext
from kurabe.site.tables import leaderboard_table, side_by_side_table, stacked_table
from kurabe.style.labels import decimals_for, joined

# Past these, a page sends its reader to the compare page and the CSV.
MOST_FIGURES = 400
MOST_GRIDS = 12
_OVERVIEW_BARS = 9

_Arguments = ParamSpec("_Arguments")
_Made = TypeVar("_Made")


@dataclass(frozen=True)
class Panel:
    """A chart or a table, with where its figures came from."""

    content: Chart | Markup
    origins: tuple[ShownOrigin, ...]
    # One of its rows, which names the workload.
    row: Row
    label: str = ""
    # How many results there was no room for.
    omitted: int = 0


def if_possible(
    build: Callable[_Arguments, _Made], *arguments: _Arguments.args, **options: _Arguments.kwargs
) -> _Made | None:
    """A builder refuses rows that it cannot show honestly. That fails a post; here the chart is left out."""
    try:
        return build(*arguments, **options)
    except InputError:
        return None


def origins_of(page: PageContext, rows: Sequence[Row]) -> tuple[ShownOrigin, ...]:
    return tuple(sorted({page.origin(run) for run in {row.run for row in rows}}, reverse=True))


def panel(page: PageContext, content: Chart | Markup | None, rows: Sequence[Row]) -> Panel | None:
    return Panel(content, origins_of(page, rows), rows[0]) if content else None


def case_chart(page: PageContext, ranked: RankedCase, most: int) -> Panel | None:
    """Ranked bars of the fastest. A device with no rival is set against its own other modes."""
    rows, by = list(ranked.rows), None
    if len(ranked.devices) == 1 and not free_keys(ranked.best.workload, page.dataset.workloads):
        modes = [row for row in neighbours(page, ranked, "mode", ranked.devices) if row.value]
        rows, by = (modes, "mode") if "mode" in varying_keys(modes) else (rows, None)
    return panel(page, if_possible(bars_chart, page, rows, by=by, most=most), rows)


def overview_chart(page: PageContext, ranked: RankedCase) -> Panel | None:
    """A large field is ranked on one case. A small one has room to show several workloads."""
    alike = case_keyer(["workload", *set(NUMBERS) - {"device_count"}])
    devices, setting = set(ranked.devices), alike(ranked.best)
    cases = (
        b for b in page.site.shared(site_cases) if alike(b.best) == setting and devices <= set(b.devices)
    )
    chosen = first_of_each(cases, lambda row: row.workload, _OVERVIEW_BARS // max(len(devices), 3))
    if len(chosen) < 2:
        return case_chart(page, ranked, _OVERVIEW_BARS)
    if len(devices) > 1:
        rows = [row for each in chosen for device in ranked.devices for row in each.only([device])]
        return panel(page, if_possible(cases_chart, page, rows, baseline=ranked.devices[-1]), rows)
    rows = [row for each in chosen for row in neighbours(page, each, "mode", ranked.devices) if row.value]
    by = "mode" if "mode" in varying_keys(rows) else "device"
    return panel(page, if_possible(cases_chart, page, rows, by=by), rows)


def neighbours(page: PageContext, ranked: RankedCase, axis: str, devices: Sequence[str | None]) -> list[Row]:
    """These devices' rows for this case, and for those that differ from it only along `axis`."""
    key = case_keyer([axis])
    wanted, case = set(devices), key(ranked.best)
    rows = page.site.rows_by_workload[ranked.best.workload]
    return [row for row in rows if row.device in wanted and key(row) == case]


def result_grids(page: PageContext, rows: Sequence[Row]) -> tuple[list[Panel], int]:
    """A table for each way of measuring, kurabe's own first, and the number of results in no table."""
    sets = grouped(rows, lambda row: _way_of_measuring(page, row))
    ordered = sorted(sets.values(), key=lambda own: _reading_order(page, own))
    grids = [_grid(page, own) for own in ordered[:MOST_GRIDS]]
    return grids, sum(map(len, ordered[MOST_GRIDS:]))


def _way_of_measuring(page: PageContext, row: Row) -> tuple[str, str | None, str | None]:
    """What a table is headed, then its metric and unit. Special set-ups would crowd the ordinary ones."""
    if free_keys(row.workload, page.dataset.workloads):
        return page.workload_title(row.workload), None, None
    w = page.wording
    stated = (w.value(key, value) for key in ("framework", "phase") if (value := getattr(row, key)))
    special = row.harness == "kurabe" and (row.variant is not None or row.input == "real")
    label = joined(
        [row.harness or w("site.results.no_harness"), *stated, w("site.results.special") * special]
    )
    return label, row.metric, row.unit


def _reading_order(page: PageContext, rows: Sequence[Row]) -> tuple[object, ...]:
    first = rows[0]
    label, *_ = _way_of_measuring(page, first)
    return (
        first.harness != "kurabe",
        first.workload in page.dataset.workloads,
        first.phase == "infer",
        label,
        -len(rows),
    )


def _grid(page: PageContext, rows: Sequence[Row]) -> Panel:
    label, *_ = _way_of_measuring(page, rows[0])
    if free_keys(rows[0].workload, page.dataset.workloads):
        shown = _fastest_entries(rows, MOST_FIGURES // 4)
        table = if_possible(leaderboard_table, page, shown, title=page.wording("site.results.entries"))
    else:
        varying = varying_keys(rows)
        across = next((key for key in ("device_count", "mode", "precision") if key in varying), None)
        shown = _first_cases(rows, across)
        table = if_possible(
            stacked_table,
            page,
            shown,
            across=across or "device_count",
            digits=decimals(shown),
            retracted=page.site.shared(_retracted_rows),
        )
    table = table or side_by_side_table(page, shown)
    return Panel(table, origins_of(page, shown), rows[0], label, len(rows) - len(shown))


def _retracted_rows(site: SiteContext) -> list[Row]:
    return [row for row in site.dataset.all_rows if (row.run, row.case) in site.dataset.retractions]


def decimals(rows: Sequence[Row]) -> int:
    """One slow workload among fast ones keeps three digits, rather than giving them all three decimals."""
    smallest = min((row.value for row in rows if row.value), default=1)
    return min(decimals_for(rows), max(2 - math.floor(math.log10(smallest)), 1))


def _first_cases(rows: Sequence[Row], across: str | None) -> list[Row]:
    """Whole cases, each with all its repeats, until the table is full."""
    shown: list[Row] = []
    room = MOST_FIGURES
    for case in by_case(rows, [across or "device_count"]).values():
        cells = list(grouped(case, lambda row: (row.device, across and getattr(row, across))).values())
        if shown and len(cells) > room:
            break
        shown += [row for repeats in cells[:room] for row in repeats]
        room -= min(len(cells), room)
    return shown


def _fastest_entries(rows: Sequence[Row], most: int) -> list[Row]:
    """The rows of a leaderboard's best runs."""
    if len({row.run for row in rows}) <= most:
        return list(rows)
    timed = [
        (row.value if row.lower_is_better else -row.value, row.run)
        for row in leading_metric(rows)
        if row.value
    ]
    best = set(list(dict.fromkeys(run for _, run in sorted(timed)))[:most]) or {rows[0].run}
    return [row for row in rows if row.run in best]


def site_peaks(site: SiteContext) -> list[list[Peak]]:
    return measured_peaks(site.dataset.rows)


def site_cases(site: SiteContext) -> list[RankedCase]:
    return leading_cases(site.dataset.rows, site.dataset.workloads)
