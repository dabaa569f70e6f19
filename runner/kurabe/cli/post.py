"""`kurabe post`: a draft of a post, in both languages."""

import datetime
from typing import Annotated

import typer

from kurabe.cli import options
from kurabe.cli.output import remark
from kurabe.cli.selecting import selection_from, why_empty
from kurabe.errors import InputError


def command(
    slug: Annotated[
        str, typer.Argument(metavar="SLUG", help="The name of the post's file and address: rtx-4090-review.")
    ],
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
    folder: options.SiteOption = None,
) -> None:
    """Draft a post in both languages from the results that the filters choose."""
    from kurabe.records.dataset import read_dataset
    from kurabe.records.layout import find_site
    from kurabe.site.drafting import draft_paths, write_drafts

    site = find_site(folder)
    paths = draft_paths(site, slug)
    dataset = read_dataset(site)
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
    if not (rows := selection.apply(dataset.rows)):
        retracted = "the results that match were retracted, and " if selection.apply(dataset.all_rows) else ""
        raise InputError(retracted + why_empty(selection, dataset.rows))
    write_drafts(dataset, rows, paths, datetime.date.today())
    for problem in dataset.remarks:
        remark(f"warning: {problem}")
    print(f"Drafted from {len(rows):,} {'result' if len(rows) == 1 else 'results'}:")
    for path in paths.values():
        print(f"  {path}")
    print("To preview it: kurabe serve" + (f" --site {folder}" if folder else ""))
    print('To publish it: delete the line "draft: true" in both files')
