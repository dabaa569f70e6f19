"""A page for each device that has a run, a price or a speed index, and the list of them."""

from collections.abc import Iterator, Sequence
from functools import partial

from kurabe.analysis.memory import HEADROOM_GIB, what_fits
from kurabe.analysis.preference import RankedCase, first_of_each
from kurabe.analysis.standings import nearest_in_case
from kurabe.charts import bars_chart
from kurabe.records.fields import Language
from kurabe.records.rows import Row
from kurabe.site import addresses
from kurabe.site.articles import Post
from kurabe.site.context import PageContext, SiteContext
from kurabe.site.document import UNSHOWN, Document
from kurabe.site.pages.device_history import history_panels
from kurabe.site.pages.device_index import task_standings
from kurabe.site.pages.panels import (
    Panel,
    if_possible,
    origins_of,
    overview_chart,
    panel,
    result_grids,
    site_cases,
    site_peaks,
)
from kurabe.site.pages.runs import RunSummary, run_summaries
from kurabe.style.labels import joined

_CHARTS = 2
_RIVALS = 6
_LISTED = 30
# Every reader downloads these names, with the search index.
_WORKLOADS_SOUGHT = 80


def ranked_only(site: SiteContext) -> list[str]:
    """The devices that have an index through a twin with other memory, and no record of their own."""
    recorded = {
        *(price.device for price in site.dataset.prices),
        *(s.run.device for s in site.dataset.runs.values()),
    }
    return sorted({entry.device for index in site.indexes.values() for entry in index.entries} - recorded)


def device_pages(site: SiteContext, language: Language, posts: Sequence[Post]) -> Iterator[Document]:
    without_runs = (*(price.device for price in site.dataset.prices), *ranked_only(site))
    runs: dict[str, list[RunSummary]] = {device: [] for device in without_runs}
    for summary in site.shared(run_summaries):
        if device := summary.stored.run.device:
            runs.setdefault(device, []).append(summary)
    yield _index(PageContext(site, language, "devices/"), list(runs))
    for device in sorted(runs):
        page = PageContext(site, language, addresses.device_address(device))
        own = [post for post in posts if device in post.devices]
        yield site.kept(
            (language, page.address), repr(own), partial(_device_page, page, device, runs[device], own)
        )


def _index(page: PageContext, ids: Sequence[str]) -> Document:
    devices = sorted(map(page.dataset.catalog.describe, ids), key=lambda d: (-(d.year or 0), d.name))
    lines = [
        (device, sum(row.value is not None for row in rows), origins_of(page, rows))
        for device in devices
        for rows in [page.site.rows_by_device.get(device.id, [])]
    ]
    kinds = {kind: [line for line in lines if line[0].kind == kind] for kind in ("gpu", "cpu")}
    body = page.render("pages/devices.html", kinds=kinds)
    return page.document(
        page.wording("site.devices.title"), body, description=page.wording("site.devices.lead")
    )


def _cases_by_device(site: SiteContext) -> dict[str | None, list[RankedCase]]:
    """For each device, the cases on which it has a value."""
    found: dict[str | None, list[RankedCase]] = {}
    for ranked in site.shared(site_cases):
        for device in ranked.devices:
            found.setdefault(device, []).append(ranked)
    return found


def _device_page(page: PageContext, id: str, runs: Sequence[RunSummary], posts: Sequence[Post]) -> Document:
    device, rows = page.dataset.catalog.describe(id), page.site.rows_by_device.get(id, [])
    page.colour(id)
    cases = page.site.shared(_cases_by_device).get(id, [])
    shared = (ranked for ranked in cases if len(ranked.devices) > 1)
    # A workload that several sources know says more to a reader than one source's own.
    known_first = sorted(shared, key=lambda ranked: ranked.best.workload in page.site.single_source)
    contests = first_of_each(known_first, lambda row: row.harness, _CHARTS)
    charts = [_standing(page, ranked, id) for ranked in contests] or [
        overview_chart(page, b) for b in cases[:1]
    ]
    grids, omitted = result_grids(page, rows)
    prices = sorted((p for p in page.dataset.prices if p.device == id), key=lambda p: p.amount)
    prices.sort(key=lambda price: price.date, reverse=True)
    holds = device.memory_gb if device.kind == "gpu" else None
    lead = page.wording("site.device.lead", name=page.device_name(id))
    body = page.render(
        "pages/device.html",
        device=device,
        origins=origins_of(page, rows),
        charts=list(filter(None, charts)),
        histories=history_panels(page, id),
        has_rivals=bool(contests),
        grids=grids,
        omitted=omitted,
        modes=sorted({row.mode for row in rows if page.wording.explain("mode", row.mode)}, key=str),
        standings=task_standings(page, id),
        left_out={
            task: card.reason
            for task, index in page.site.indexes.items()
            for card in index.left_out
            if card.device == id
        },
        fits=what_fits(page.site.shared(site_peaks), holds) if holds else [],
        headroom=HEADROOM_GIB,
        purchase=page.site.market.purchase(id),
        rental=page.site.market.rental(id),
        purchases=[price for price in prices if not price.per][:_LISTED],
        rentals=[price for price in prices if price.per][:_LISTED],
        posts=posts[:_LISTED],
        runs=runs[:_LISTED],
        older_runs=len(runs[_LISTED:]),
    )
    memory = page.wording("device.memory.title") if holds else ""
    keywords = f"{lead}{UNSHOWN}{_has_results_for(page, id, rows)} {memory} {device.vendor or ''} {id}"
    return page.document(page.device_name(id), body, description=lead, layout="bare", keywords=keywords)


def _has_results_for(page: PageContext, id: str, rows: Sequence[Row]) -> str:
    """For the search: the tasks in which it is ranked, and the phases and workloads of its results."""
    w, measured = page.wording, [row for row in rows if row.value]
    tasks = [task for task, index in page.site.indexes.items() if index.get(id)]
    phases = dict.fromkeys(row.phase for row in measured if row.phase)
    names = [
        *(w.value("task", task) for task in tasks),
        *(w.value("phase", phase) for phase in phases),
        # Readers call all of these inference.
        *(
            [w.value("task", "inference")]
            if phases.keys() & {"infer", "generate", "prompt", "diffusion"}
            else []
        ),
        *map(page.workload_title, list(dict.fromkeys(row.workload for row in measured))[:_WORKLOADS_SOUGHT]),
    ]
    return joined(dict.fromkeys(name[:60] for name in names))


def _standing(page: PageContext, ranked: RankedCase, device: str) -> Panel | None:
    """The device among a few others, each with its ratio to it. They need not be close to it."""
    rows = [row for row in ranked.only(nearest_in_case(ranked, device, _RIVALS)) if row.value]
    return panel(page, if_possible(bars_chart, page, rows, baseline=device, most=4 * _RIVALS), rows)
