"""Before a run is written: each own model is built and stepped once, which names it or shows its mistake."""

from collections.abc import Sequence
from dataclasses import replace

from kurabe.errors import InputError
from kurabe.measure.case import MAX_BATCH, PlannedCase
from kurabe.measure.launcher import Launcher
from kurabe.measure.own.source import Own, read_own
from kurabe.measure.protocol import Identity, Job
from kurabe.measure.request import Request
from kurabe.measure.team import TeamError
from kurabe.records.own_model import MAX_FILE_CHARACTERS, OwnModel
from kurabe.records.privacy import find_private, scrub
from kurabe.records.run import Run

# Batch norm cannot train on one sample.
_SMALLEST_BATCH = 2
# All the published files of a run, which `run.yaml` must hold even with every character escaped.
_MAX_PUBLISHED = 300_000


def identify(
    cases: Sequence[PlannedCase], launcher: Launcher, request: Request
) -> tuple[list[PlannedCase], tuple[OwnModel, ...]]:
    """The cases with their models' digests, and what the run keeps of each model."""
    # Another input size may give it other weights.
    found: dict[tuple[Own | None, int | None], Identity] = {}
    # Training reaches more of a model than inference does.
    for case in sorted(cases, key=lambda case: (case.phase != "train", case.batch)):
        if case.own and (case.own, case.input_size) not in found:
            # `max` is searched for later.
            batch = _SMALLEST_BATCH if case.batch == MAX_BATCH else case.batch
            plain = replace(case, mode="eager", input="synthetic", device_count=1, batch=batch)
            # Their code may fetch or compile something first, and is silent meanwhile.
            timeout = request.timeout_of(replace(plain, mode="compiled"))
            found[case.own, case.input_size] = _try(plain, launcher, timeout)
    named = (
        replace(case, workload=built.own.name, own=built.own) if built else case
        for case in cases
        for built in [found.get((case.own, case.input_size))]
    )
    models = {each.own.name: _record(each, request.publish_model) for each in found.values()}
    if sum(len(text) for model in models.values() for text in model.files.values()) > _MAX_PUBLISHED:
        raise InputError(f"--publish-model takes up to {_MAX_PUBLISHED:,} characters in all; leave it out")
    return list({case.id: case for case in named}.values()), tuple(models.values())


def resumed_cases(run: Run, request: Request) -> list[PlannedCase]:
    """A run keeps no path, so `--workload` must say again where a model's file is."""
    names = {model.workload: model.name for model in run.models}
    given = {scrub(read_own(text).source.name): text for text in request.flags.workload}
    if strange := given.keys() - names.values():
        raise InputError(f"this run did not measure {min(strange)}; leave it out")
    cases = [PlannedCase.from_id(case, names) for case in run.cases]
    owns = {}
    for workload, framework in {
        case.workload: case.framework for case in cases if case.workload in names
    }.items():
        # What a record says is never run unless the user names it.
        if (name := names[workload]) not in given and not name.startswith(("timm:", "hf:")):
            raise InputError(f"this run measured {name}; say where that is with --workload")
        owns[workload] = read_own(given.get(name, name), (framework,))
    return [replace(case, own=owns.get(case.workload)) for case in cases]


def identify_again(cases: Sequence[PlannedCase], launcher: Launcher, request: Request) -> list[PlannedCase]:
    again, _ = identify(cases, launcher, request)
    ids = {case.id for case in again}
    if changed := [case.own.source.name for case in cases if case.own and case.id not in ids]:
        raise InputError(f"{changed[0]} has changed since this run began; restore it, or start a new run")
    return again


def _try(case: PlannedCase, launcher: Launcher, timeout: float) -> Identity:
    assert case.own
    job = Job(case=case, identify=True)
    try:
        (outcome,) = launcher.team(case.framework, 1).measure(job, timeout, lambda stage: None)
    except TeamError as error:
        outcome, name = error.outcome, case.own.source.name
        if outcome.status == "oom" and case.batch > _SMALLEST_BATCH:
            return _try(replace(case, batch=_SMALLEST_BATCH), launcher, timeout)
        # A crash or a hang has no line to name.
        said = str(outcome.reason) if outcome.placed else f"{name}: {outcome.reason}"
        if outcome.status == "oom":
            said = f"{name} does not fit this device's memory, even at batch {case.batch}"
        raise InputError(said + f" (at input size {case.input_size})" * bool(case.input_size)) from None
    if outcome.identity is None:
        raise InputError(f"{case.own.source.name} cannot be tried here: {outcome.reason}")
    return outcome.identity


def _record(identity: Identity, publish: bool) -> OwnModel:
    """Published files are the very text that was measured, so one that would need scrubbing is refused."""
    own, files = identity.own, identity.files if publish else {}
    for name, text in files.items():
        if len(text) > MAX_FILE_CHARACTERS:
            raise InputError(f"{name} is over the {MAX_FILE_CHARACTERS:,} characters that can be published")
        if private := find_private(text):
            line = text.count("\n", 0, private[0].start) + 1
            cure = "change that, or leave --publish-model out"
            raise InputError(f"{name} line {line}: this looks like {private[0].kind}; {cure}")
    return OwnModel(workload=own.name, name=own.source.name, parameters=own.parameters, files=files)
