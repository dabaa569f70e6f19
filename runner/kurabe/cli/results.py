"""`kurabe results`: the stored rows."""

import io
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from kurabe.cli import options
from kurabe.cli.output import print_rows, remark
from kurabe.cli.selecting import selection_from, why_empty
from kurabe.errors import InputError

if TYPE_CHECKING:
    from kurabe.catalog.devices import DeviceCatalog
    from kurabe.records.rows import Row


def command(
    device: options.DeviceFilter = None,
    run: options.RunFilter = None,
    workload: options.WorkloadOption = None,
    framework: options.FrameworkOption = None,
    precision: options.PrecisionOption = None,
    batch: options.BatchOption = None,
    device_count: options.DeviceCountOption = None,
    mode: options.ModeOption = None,
    phase: options.PhaseOption = None,
    input_: options.InputOption = None,
    variant: options.VariantFilter = None,
    harness: options.HarnessFilter = None,
    metric: options.MetricFilter = None,
    status: options.StatusFilter = None,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV, in UTF-8, for a spreadsheet.")] = False,
    as_json: options.JsonOption = False,
    folder: options.SiteOption = None,
) -> None:
    """Show the stored results, leaving out those that were retracted."""
    from kurabe.records.dataset import read_dataset
    from kurabe.records.layout import find_site

    if as_csv and as_json:
        raise InputError("--csv and --json are two forms of the same output; give one of them")
    dataset = read_dataset(find_site(folder))
    selection = selection_from(
        dataset.catalog,
        dataset.rows,
        device=device,
        run=run,
        workload=workload,
        framework=framework,
        precision=precision,
        batch=batch,
        device_count=device_count,
        mode=mode,
        phase=phase,
        input=input_,
        variant=variant,
        harness=harness,
        metric=metric,
        status=status,
    )
    rows = selection.apply(dataset.rows)
    if as_csv:
        _print_csv(rows, dataset.catalog)
    else:
        print_rows(rows, as_json, dataset.catalog)
    for problem in dataset.remarks:
        remark(f"warning: {problem}")
    if withdrawn := len(selection.apply(dataset.all_rows)) - len(rows):
        remark(f"{withdrawn} retracted {'result is' if withdrawn == 1 else 'results are'} left out")
    elif not rows:
        remark(why_empty(selection, dataset.rows))


def _print_csv(rows: "Sequence[Row]", catalog: "DeviceCatalog") -> None:
    from kurabe.records.csvfile import csv_lines
    from kurabe.records.rows import DOCUMENT_KEYS

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="\n")
    sys.stdout.write(csv_lines([DOCUMENT_KEYS, *(row.document(catalog).values() for row in rows)]))
