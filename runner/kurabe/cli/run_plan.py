"""What `kurabe run --dry-run` prints."""

from kurabe.cli.output import print_json, print_table, remark
from kurabe.cli.progress import spoken_duration
from kurabe.measure.duration import rough_seconds
from kurabe.measure.plan import foreseen_lack
from kurabe.measure.recording import Labels, describe_case
from kurabe.measure.request import Request
from kurabe.measure.running import likely_plan


def list_plan(request: Request, as_json: bool) -> None:
    cases, defaults = likely_plan(request)
    guesses = dict(zip(cases, rough_seconds(cases, defaults.on_cpu, request.sustain), strict=True))
    lacks = {case: foreseen_lack(case, defaults.on_cpu) for case in cases}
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
            }
            for case, seconds in guesses.items()
        ]
        print_json(rows)
    else:
        lines = [
            [str(case), "", f"unsupported: {lacks[case]}"]
            if lacks[case]
            else [str(case), spoken_duration(seconds), ""]
            for case, seconds in guesses.items()
        ]
        print_table(["case", "rough time", ""], lines, ["rough time"])
    counted = f"{len(cases)} case{'s' * (len(cases) != 1)} on {'the CPU' if defaults.on_cpu else 'a GPU'}"
    remark(f"{counted}, roughly {spoken_duration(sum(guesses.values()))}. Nothing was measured.")
    if defaults.on_cpu and not request.on_cpu:
        remark("No GPU was found. For the cases that a GPU would get, add --device gpu.")
