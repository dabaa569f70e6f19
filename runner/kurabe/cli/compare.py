"""`kurabe compare`: how many times faster one device or run is than another."""

import re
from dataclasses import replace
from pathlib import PureWindowsPath
from typing import TYPE_CHECKING, Annotated

import typer

from kurabe.cli import options
from kurabe.cli.output import print_json, remark
from kurabe.cli.selecting import selection_from, settled, why_empty
from kurabe.errors import InputError, unknown_name

if TYPE_CHECKING:
    from kurabe.analysis.matchup import Side
    from kurabe.records.dataset import Dataset
    from kurabe.records.selection import Selection

# A run's id holds its device's name, so a mistyped one must not be read as that device.
_RUN_ID = re.compile(r"\d{4}-?\d\d-?\d\d-")


def command(
    base: Annotated[str, typer.Argument(metavar="BASE", help='A device, such as "RTX 3090 x 2", or a run.')],
    other: Annotated[str, typer.Argument(metavar="OTHER", help="The device or run to set against it.")],
    workload: options.WorkloadOption = None,
    framework: options.FrameworkOption = None,
    precision: options.PrecisionOption = None,
    batch: options.BatchOption = None,
    device_count: options.DeviceCountOption = None,
    mode: options.ModeOption = None,
    phase: options.PhaseOption = None,
    input_: options.InputOption = None,
    harness: options.HarnessFilter = None,
    variant: options.VariantFilter = None,
    metric: options.MetricFilter = None,
    run: options.RunFilter = None,
    as_json: options.JsonOption = False,
    folder: options.SiteOption = None,
) -> None:
    """Say how many times faster OTHER is than BASE, over the cases that both have."""
    from kurabe.analysis.matchup import match_up
    from kurabe.cli.matchup_report import matchup_document, print_matchup
    from kurabe.records.dataset import read_dataset
    from kurabe.records.layout import find_site

    dataset = read_dataset(find_site(folder))
    for problem in dataset.remarks:
        remark(f"warning: {problem}")
    selection = selection_from(
        dataset.catalog,
        workload=workload,
        framework=framework,
        precision=precision,
        batch=batch,
        mode=mode,
        phase=phase,
        input=input_,
        harness=harness,
        variant=variant,
        metric=metric,
        run=run,
    )
    counts = options.whole_numbers(device_count, "--device-count")
    names, sides = zip(*(_side(name, dataset, selection, counts) for name in (base, other)), strict=True)
    runs = {name: stored.run for name, stored in dataset.runs.items()}
    matchup = match_up(sides[0], sides[1], runs, dataset.workloads)
    if as_json:
        print_json(matchup_document(matchup, names))
    else:
        print_matchup(matchup, names)


def _side(
    name: str, dataset: "Dataset", selection: "Selection", counts: tuple[int, ...]
) -> tuple[str, "Side"]:
    """What to call a run or a device, and its rows. A count in a device's name wins over `counts`."""
    from kurabe.analysis.matchup import Side

    # This takes both kinds of slash, so a run's folder names it on every system.
    is_run = (run := PureWindowsPath(name).name) in dataset.runs
    if is_run:
        title, rows = run, [row for row in dataset.rows if row.run == run]
    elif _RUN_ID.match(run):
        raise InputError(unknown_name("run", run, dataset.runs))
    else:
        device, count = _device(name, dataset)
        counts = (count,) if count else counts
        title = dataset.catalog.display_name(device)
        title += f" x {counts[0]}" if len(counts) == 1 and counts[0] > 1 else ""
        rows = [row for row in dataset.rows if row.device == device]
    if rows and not (counted := replace(selection, device_count=counts)).apply(rows):
        remark(f"{title}: {why_empty(counted, rows)}")
    return title, Side(selection.apply(rows), counts, is_run)


def _device(name: str, dataset: "Dataset") -> tuple[str, int | None]:
    match = dataset.catalog.identify(name)
    device = settled(name, dataset.catalog, dataset.rows).id if match.candidates else match.id
    if device is None:
        measured = {row.device for row in dataset.rows if row.device}
        raise InputError(unknown_name("device or run", name, [*sorted(measured), *dataset.runs]))
    return device, match.count if match.count_stated else None
