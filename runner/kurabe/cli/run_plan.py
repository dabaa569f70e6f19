"""What `kurabe run --dry-run` prints."""

from collections.abc import Sequence
from pathlib import Path

from kurabe.analysis.memory import Peak, is_usual_job, measured_peaks
from kurabe.cli.output import print_json, print_table, remark
from kurabe.cli.progress import spoken_duration
from kurabe.errors import InputError
from kurabe.measure.case import PlannedCase
from kurabe.measure.duration import rough_seconds
from kurabe.measure.plan import foreseen_lack
from kurabe.measure.recording import Labels, describe_case
from kurabe.measure.request import Request
from kurabe.measure.running import likely_plan
from kurabe.records.dataset import read_dataset
from kurabe.records.layout import find_site


def list_plan(request: Request, as_json: bool, site: Path | None = None) -> None:
    cases, defaults = likely_plan(request)
    guesses = dict(zip(cases, rough_seconds(cases, defaults.on_cpu, request.sustain), strict=True))
    lacks = {case: foreseen_lack(case, defaults.on_cpu) for case in cases}
    peaks = {} if defaults.on_cpu else _known_peaks([case for case in cases if not lacks[case]], site)
    if as_json:
        labels = Labels(request.variant, request.sustain, 1 if defaults.on_cpu else None, request.images_id)
        rows = [
            {
                **dict(describe_case(case, labels)),
                **dict.fromkeys(["run", "device", "value"]),
                "status": lacks[case] and "unsupported",
                "reason": lacks[case],
                "flags": [],
                "rough_seconds": round(seconds),
                "rough_memory_gib": round(peaks[case].gib, 1) if case in peaks else None,
            }
            for case, seconds in guesses.items()
        ]
        print_json(rows)
    else:
        lines = [
            [str(case), "", "", f"unsupported: {lacks[case]}"]
            if lacks[case]
            else [
                str(case),
                spoken_duration(seconds),
                f"{peaks[case].gib:.1f} GiB" if case in peaks else "",
                "",
            ]
            for case, seconds in guesses.items()
        ]
        memory = "memory" if peaks else ""
        print_table(["case", "rough time", memory, ""], lines, ["rough time", "memory"])
    counted = f"{len(cases)} case{'s' * (len(cases) != 1)} on {'the CPU' if defaults.on_cpu else 'a GPU'}"
    remark(f"{counted}, roughly {spoken_duration(sum(guesses.values()))}. Nothing was measured.")
    if peaks:
        size = max(peak.card_gb for peak in peaks.values())
        remark(f"Memory is this site's measured peak. The cases that have one need a card with {size} GB.")
    if defaults.on_cpu and not request.on_cpu:
        remark("No GPU was found. For the cases that a GPU would get, add --device gpu.")


def _known_peaks(cases: Sequence[PlannedCase], site: Path | None) -> dict[PlannedCase, Peak]:
    """A plan needs no site, so where none can be read it has no peaks."""
    try:
        rows = read_dataset(find_site(site)).rows
    except InputError as error:
        remark(f"Memory is not shown, since it comes from a site's results: {error}")
        return {}
    known = {(p.row.workload, p.row.phase, p.row.batch): p for job in measured_peaks(rows) for p in job}
    return {
        case: peak
        for case in cases
        if is_usual_job(case.framework, case.precision, case.device_count) and not case.input_size
        if (peak := known.get((case.workload, case.phase, case.batch)))
    }
