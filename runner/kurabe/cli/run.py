"""`kurabe run`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kurabe.cli import options
from kurabe.cli.output import print_rows, remark
from kurabe.errors import InputError
from kurabe.shell import shell_command

if TYPE_CHECKING:
    from kurabe.measure.request import Request
    from kurabe.records.layout import Site

_INTERRUPTED = 130


def _suites() -> list[str]:
    from kurabe.measure.suite import built_in_suites

    return list(built_in_suites())


def command(
    suite: Annotated[
        str | None,
        typer.Argument(
            help="quick, standard, large, classic or a YAML file. Default: quick, or just --workload.",
            autocompletion=_suites,
        ),
    ] = None,
    workload: Annotated[
        options.Listed,
        options.named_option(
            "workload", "Such as resnet50,vgg16; or FILE.py:FUNCTION, timm:NAME, hf:NAME_OR_FOLDER."
        ),
    ] = None,
    framework: options.FrameworkOption = None,
    precision: options.PrecisionOption = None,
    batch: options.BatchOption = None,
    device_count: options.DeviceCountOption = None,
    mode: options.ModeOption = None,
    phase: options.PhaseOption = None,
    input_: options.InputOption = None,
    device: Annotated[
        str | None, typer.Option(metavar="NAME", help="cpu, or the card's name where its own is ambiguous.")
    ] = None,
    gpu: Annotated[
        options.Listed, typer.Option(metavar="LIST", help="The cards to use, such as 0,2.")
    ] = None,
    variant: Annotated[
        str | None, typer.Option(metavar="LABEL", help="Marks a deliberately different set-up.")
    ] = None,
    images: Annotated[
        Path | None, typer.Option(metavar="DIR", help="JPEG files for --input real. Default: generated ones.")
    ] = None,
    sustain: Annotated[
        float, typer.Option(metavar="SECONDS", help="Heat the device this long before timing each case.")
    ] = 0,
    timeout: Annotated[
        float | None,
        typer.Option(
            metavar="SECONDS", help="Silence that counts as a hang. Default: 300; compiling or ROCm, 3600."
        ),
    ] = None,
    contributor: Annotated[str | None, typer.Option(metavar="NAME", help="Credit to publish.")] = None,
    note_ja: Annotated[str | None, typer.Option(metavar="TEXT", help="A note in Japanese.")] = None,
    note_en: Annotated[str | None, typer.Option(metavar="TEXT", help="A note in English.")] = None,
    resume: Annotated[str | None, typer.Option(metavar="RUN", help="Finish an interrupted run.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="List the cases with a rough time.")] = False,
    site: options.SiteOption = None,
    as_json: options.JsonOption = False,
    input_size: Annotated[
        options.Listed, typer.Option(metavar="LIST", help="Pixels a side, or tokens of context.")
    ] = None,
    machine: options.MachineOption = None,
    publish_model: Annotated[
        bool, typer.Option("--publish-model", help="Store your own model's files with the run, for readers.")
    ] = False,
) -> None:
    """Measure this machine and append the results."""
    typed = dict(locals(), input=input_)
    from kurabe.measure.options import request_from
    from kurabe.records.layout import find_site

    request = request_from(typed)
    if dry_run and resume:
        raise InputError("--dry-run lists a new plan; kurabe results --run RUN shows how far a run has got")
    if dry_run:
        from kurabe.cli.run_plan import list_plan

        return list_plan(request, as_json, site)
    return _measure(find_site(site), request, resume, as_json)


def _measure(site: "Site", request: "Request", resume: str | None, as_json: bool) -> None:
    from kurabe.cli.progress import RunProgress
    from kurabe.machine.naming import UnknownCardError
    from kurabe.measure import running
    from kurabe.measure.bug_report import offer, what_went_wrong
    from kurabe.measure.cluster import is_follower, torchrun_size
    from kurabe.measure.own.source import is_own
    from kurabe.measure.target import GpuUnusableError
    from kurabe.records.devices import read_catalog
    from kurabe.records.rows import rows_of

    if is_follower():
        for log in running.assist_run(site, request):
            remark(log)
        return
    if (processes := torchrun_size()) > 1:
        remark(f"Waiting up to five minutes for all {processes} of torchrun's processes.")
    progress = RunProgress()
    try:
        with progress:
            if resume:
                stored = running.resume_run(site, resume, request, progress)
            else:
                stored = running.new_run(site, request, progress)
    except GpuUnusableError as error:
        for finding in error.findings:
            progress.noticed(finding)
        remark(f"error: {error}")
        remark(offer(request.command(False), [str(error), *(finding.message for finding in error.findings)]))
        raise typer.Exit(1) from None
    except (running.NoStartError, UnknownCardError) as error:
        remark(f"error: {error}")
        remark(offer(request.command(request.on_cpu), [str(error)]))
        raise typer.Exit(2) from None
    except KeyboardInterrupt:
        how = "To go on, under torchrun on every machine" if processes > 1 else "To go on"
        folder = f" --images {shell_command(request.images)}" if request.images else ""
        folder += "".join(
            f" {shell_command('--workload', name)}" for name in request.flags.workload if is_own(name)
        )
        kept = f"Finished cases are kept. {how}: kurabe run --resume {progress.run}{folder}"
        remark(f"Interrupted. {kept if progress.run else 'Nothing was measured.'}")
        raise typer.Exit(_INTERRUPTED) from None
    print_rows(rows := list(rows_of(stored)), as_json, read_catalog(site))
    if any(row.phase == "generate" and row.value and not row.bandwidth_share for row in rows):
        remark("For generation's share of the memory's bandwidth, add the workload bandwidth to the run.")
    if progress.run is None:
        remark("This run was finished already, so nothing was measured.")
    # A loop that waits for the host is seldom steady, and its replayed twin has the card's figure.
    if any("unstable" in row.flags and "host-bound" not in row.flags for row in rows):
        remark("unstable: the speed varied while it was timed. Close other programs and measure again.")
    if any(result.value for result in stored.results):
        remark(f"Stored in {stored.folder.relative_to(site.root).as_posix()}. See it with: kurabe serve")
        _say_standing(site, stored.id)
    else:
        remark(f"The reasons are stored in {stored.folder.relative_to(site.root).as_posix()}.")
    if wrong := what_went_wrong(stored, progress.first_log):
        remark(f"error: {wrong}")
        raise typer.Exit(1)


def _say_standing(site: "Site", run: str) -> None:
    from kurabe.cli.standing import standing_of
    from kurabe.records.dataset import read_dataset

    try:
        dataset = read_dataset(site)
    except InputError:
        remark(
            "This card cannot be ranked while other data of the site is unreadable. To see why: kurabe check"
        )
        return
    for sentence in standing_of(dataset, run):
        remark(sentence)
