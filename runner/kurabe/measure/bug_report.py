"""What to paste into a bug when measuring fails: the machine, the errors and a log, with nothing private."""

import re
from collections.abc import Iterable, Mapping
from importlib import metadata

from kurabe import __version__
from kurabe.machine.gpus import find_gpus
from kurabe.machine.host import describe_host
from kurabe.records.privacy import scrub
from kurabe.records.result import Result
from kurabe.records.run import Environment
from kurabe.records.stored import StoredRun

FAILURES = ("diverged", "timeout", "failed")
_PACKAGES = re.compile(r"(?i)torch|torchvision|(pytorch[-_])?triton.*|tensorflow.*|keras|nvidia.cudnn.cu\d+")
_MAX_CASES = 10
_MAX_LOG_LINES = 40
_MAX_LINE = 300
# A folder outside the home may still be named after a person or a project, so only the file's name stays.
_FOLDERS = re.compile(
    r"""(?<=["'])(?:[A-Za-z]:|\\\\)?[\\/][^"'\n]{0,400}[\\/](?=[^"'\n\\/]{0,200}["'])"""
    r"""|(?:(?<![\w.:/~\\>-])|(?<=\s-[IL]))(?:[A-Za-z]:|~)?(?:[\\/]{1,2}[^\s\\/"']{1,100}){1,30}[\\/]"""
)
_IN_A_PACKAGE = re.compile(r".*[\\/](?:(?:site|dist)-packages|runner(?=[\\/]kurabe[\\/]))([\\/].*)")
# NCCL, Gloo and Open MPI begin a line with the host and the process, and the host may be another node.
_HOST_AND_PROCESS = re.compile(
    r"(?<![\w./\\-])[A-Za-z][\w.-]{0,80}(?=:\d+:\d+ \[\d+\]|:\d+\] |:\d+ *:\d+:\d+\])"
)


def is_worth_reporting(results: Iterable[Result], environment: Environment) -> bool:
    """A case failed, or a GPU could do none. That a CPU cannot do a GPU's case is no fault."""
    statuses = {result.status for result in results}
    return not statuses.isdisjoint(FAILURES) or ("ok" not in statuses and environment.backend != "cpu")


def log_to_report(so_far: str, result: Result, log: str) -> str:
    """The output of the first worker that left any behind it. Running out of memory is no fault."""
    return so_far or (log if result.status != "oom" else "")


def offer(command: str, errors: Iterable[str], log: str = "", machine: Environment | None = None) -> str:
    return (
        "\nkurabe has run on few kinds of machine, so this may be its fault. If it looks so, paste this into "
        "a bug report. It leaves out secrets and the names of hosts, users and folders, but read it first.\n"
        + bug_report(command, errors, log, machine)
    )


def what_went_wrong(stored: StoredRun, log: str) -> str:
    """Empty if something was measured and nothing failed. `log` is a failed worker's."""
    results, run = stored.results, stored.run
    void = sorted((each for each in results if each.status != "ok"), key=lambda r: r.status not in FAILURES)
    nothing, worth = len(void) == len(results), is_worth_reporting(results, run.environment)
    if not (nothing or worth):
        return ""
    errors = [f"{result.case}: {result.status}, {result.reason}" for result in void]
    outcome = "nothing was measured" if nothing else f"{len(void)} of {len(results)} cases gave no figure"
    said = ". ".join([outcome, *errors[:1]])
    errors += [f"doctor: {finding.code}: {finding.message}" for finding in run.findings]
    return f"{said}\n{offer(run.command or 'kurabe run', errors, log, run.environment)}" if worth else said


def bug_report(command: str, errors: Iterable[str], log: str = "", machine: Environment | None = None) -> str:
    """Markdown. Where the failure came before any run, this machine is described afresh."""
    described = (machine or describe_host()).model_dump(
        exclude_none=True, exclude={"frameworks", "libraries"}
    )
    cards = [f"{gpu.name} ({gpu.memory_mib or '?'} MiB, driver {gpu.driver or '?'})" for gpu in find_gpus()]
    facts: Mapping[str, object] = {
        "kurabe": __version__,
        "command": command,
        **described,
        "gpus": "; ".join(cards) or "none found",
        "packages": ", ".join(_packages()),
    }
    errors = list(errors)
    more = [f"and {len(errors) - _MAX_CASES} more"] if len(errors) > _MAX_CASES else []
    parts = [
        [f"{key}: {value}" for key, value in facts.items()],
        "\n".join(errors[:_MAX_CASES] + more).splitlines()[-_MAX_LOG_LINES:],
        log.strip().splitlines()[-_MAX_LOG_LINES:],
    ]
    text = "\n\n".join("\n".join(map(_public, lines)) for lines in parts if lines)
    return f"```text\n{text.replace('```', '`')}\n```"


def _packages() -> list[str]:
    installed = {package.name: package.version for package in metadata.distributions()}
    return sorted(
        f"{name}=={version}" for name, version in installed.items() if _PACKAGES.fullmatch(name or "")
    )


def _public(line: str) -> str:
    def shorten(folders: re.Match[str]) -> str:
        inside = _IN_A_PACKAGE.fullmatch(folders[0])
        return f"...{inside[1] if inside else '/'}"

    # Cut last, or half of a secret would no longer look like one.
    return scrub(_HOST_AND_PROCESS.sub("<host>", _FOLDERS.sub(shorten, line)))[:_MAX_LINE]
