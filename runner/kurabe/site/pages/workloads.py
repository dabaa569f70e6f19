"""A page for each workload, and the list of them. One that the site describes is a live leaderboard."""

from collections.abc import Iterator, Sequence

from kurabe.analysis.comparable import free_keys, grouped, varying_keys
from kurabe.analysis.memory import HEADROOM_GIB
from kurabe.analysis.preference import RankedCase, first_of_each
from kurabe.charts import batch_chart, scaling_chart
from kurabe.records.fields import Language
from kurabe.site import addresses
from kurabe.site.articles import Post
from kurabe.site.context import PageContext, SiteContext
from kurabe.site.document import Document
from kurabe.site.pages.panels import (
    Panel,
    case_chart,
    if_possible,
    neighbours,
    origins_of,
    panel,
    result_grids,
    site_cases,
    site_peaks,
)
from kurabe.site.tables import ranking_table

_CHARTS = 4
_BARS = 12
_LINES = 5
_RANKED = 50
# With more workloads than this that only one source has, the list folds them away under their sources.
_MOST_OF_ONE_SOURCE = 8


def workload_pages(site: SiteContext, language: Language, _: Sequence[Post]) -> Iterator[Document]:
    built_in = site.dataset.built_in
    others = sorted({row.workload for row in site.dataset.all_rows} - {*built_in, *site.dataset.workloads})
    kinds = {
        "built_in": list(built_in),
        "own": [name for name in others if name in site.dataset.own_models],
        "described": list(site.dataset.workloads),
        "other": [name for name in others if name not in site.dataset.own_models],
    }
    yield _index(PageContext(site, language, "workloads/"), kinds)
    cases: dict[str, list[RankedCase]] = {}
    for ranked in site.shared(site_cases):
        cases.setdefault(ranked.best.workload, []).append(ranked)
    for kind, names in kinds.items():
        for name in names:
            page = PageContext(site, language, addresses.workload_address(name))
            yield _workload_page(page, kind, name, cases.get(name, []))


def _index(page: PageContext, kinds: dict[str, list[str]]) -> Document:
    def card(name: str) -> tuple[str, str, int, int]:
        rows = [row for row in page.site.rows_by_workload.get(name, []) if row.value]
        return name, _about(page, name), len(rows), len({row.device for row in rows})

    single = {name: source for name, source in page.site.single_source.items() if name not in kinds["own"]}
    aside = single if len(single) > _MOST_OF_ONE_SOURCE else {}
    body = page.render(
        "pages/workloads.html",
        kinds={kind: [card(name) for name in own if name not in aside] for kind, own in kinds.items()},
        sources=sorted(grouped(map(card, aside), lambda each: aside[each[0]]).items()),
    )
    w = page.wording
    return page.document(w("site.workloads.title"), body, description=w("site.workloads.lead"))


def _about(page: PageContext, name: str) -> str:
    if name in page.dataset.workloads:
        return page.wording("site.workload.described")
    if name in page.dataset.own_models:
        return page.wording("site.workload.own")
    return page.wording(f"site.about.{name}" if name in page.dataset.built_in else "site.workload.other")


def _workload_page(page: PageContext, kind: str, name: str, cases: Sequence[RankedCase]) -> Document:
    rows, described = page.site.rows_by_workload.get(name, []), page.dataset.workloads.get(name)
    is_leaderboard = bool(free_keys(name, page.dataset.workloads))
    if kind != "built_in":
        # What the site means by this name leads, though kurabe has measured something else under it.
        cases = sorted(
            cases, key=lambda ranked: bool(ranked.best.built_in and not ranked.best.public_network)
        )
    single = [ranked for ranked in cases if (ranked.best.device_count or 1) == 1] or cases
    leading = first_of_each(single, lambda row: (row.harness, row.phase, row.precision), _CHARTS)
    leading = list(cases[:1]) if is_leaderboard else leading
    charts = [case_chart(page, ranked, _BARS) for ranked in leading]
    swept = [] if is_leaderboard else first_of_each(leading, lambda row: row.harness, 2)
    ranking = _ranking(page, swept[0]) if swept else None
    sweeps = [chart for ranked in swept for chart in _sweeps(page, ranked)]
    grids, omitted = result_grids(page, rows)
    lead = _about(page, name)
    body = page.render(
        "pages/workload.html",
        name=name,
        kind=kind,
        lead=lead,
        workload=page.dataset.built_in.get(name),
        described=described,
        own=page.dataset.own_models.get(name),
        peaks=[peak for job in page.site.shared(site_peaks) if job[0].row.workload == name for peak in job],
        headroom=HEADROOM_GIB,
        is_leaderboard=is_leaderboard,
        origins=origins_of(page, rows),
        charts=list(filter(None, charts)),
        ranking=ranking,
        sweeps=list(filter(None, sweeps)),
        grids=grids,
        omitted=omitted,
    )
    rules = described.rules.get(page.language) if described else None
    keywords = name if kind == "other" else f"{lead} {name} {(rules or '')[:1000]}"
    return page.document(page.workload_title(name), body, description=lead, layout="bare", keywords=keywords)


def _ranking(page: PageContext, ranked: RankedCase) -> Panel | None:
    """The case's devices over every batch size that all of them ran."""
    if len(ranked.devices) < 2:
        return None
    rows = neighbours(page, ranked, "batch", ranked.devices[:_RANKED])
    return panel(page, if_possible(ranking_table, page, rows), rows)


def _sweeps(page: PageContext, ranked: RankedCase) -> Iterator[Panel | None]:
    for axis, chart in (("batch", batch_chart), ("device_count", scaling_chart)):
        rows = [row for row in neighbours(page, ranked, axis, ranked.devices) if row.value]
        by_device = grouped(rows, lambda row: row.device)
        swept = [device for device in ranked.devices if axis in varying_keys(by_device.get(device, []))]
        if rows := [row for device in swept[:_LINES] for row in by_device[device]]:
            yield panel(page, if_possible(chart, page, rows), rows)
