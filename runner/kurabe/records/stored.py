"""Reading a run's folder."""

import contextlib
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import TypeVar

from kurabe.errors import InputError, Problem
from kurabe.reading.delimited import column_key
from kurabe.reading.numbers import fold
from kurabe.reading.text import decode, encoding_of, read_bytes
from kurabe.reading.validation import capped, excerpt, gathered
from kurabe.reading.yamlfile import Document, read_yaml
from kurabe.records.csvfile import (
    MAX_BYTES,
    MAX_LINES,
    Sheet,
    check_text,
    header_line,
    parse_records,
)
from kurabe.records.folders import check_run_folder, run_folder, run_folders
from kurabe.records.layout import RESULTS_FILE, RUN_FILE, SAMPLES_FILE, Site
from kurabe.records.result import STATUSES, Result, Sample
from kurabe.records.run import FORMAT, MAX_CASES, Run

__all__ = [
    "StoredRun",
    "parse_results",
    "parse_run",
    "parse_samples",
    "read_run",
    "read_run_file",
    "read_runs",
    "read_samples",
    "run_folder",
    "run_folders",
]

_ROOM_FOR_TITLES = 20

R = TypeVar("R", Result, Sample)


@dataclass(frozen=True)
class StoredRun:
    folder: Path
    run: Run
    results: tuple[Result, ...]
    # The line of results.csv on which each case stands.
    lines: Mapping[str, int]
    # A half-written last line, which is reported and never used.
    torn: Problem | None = None

    @property
    def id(self) -> str:
        return self.folder.name

    @property
    def pending(self) -> tuple[str, ...]:
        """The planned cases that have no row yet."""
        return tuple(case for case in self.run.cases if case not in self.lines)

    @property
    def finished(self) -> bool:
        return not self.pending

    @property
    def remarks(self) -> tuple[Problem, ...]:
        """What a reader of this run should be told: a torn line, and cases still to measure."""
        if not (pending := self.pending):
            return (self.torn,) if self.torn else ()
        state = f"{len(pending)} of its {len(self.run.cases)} cases have no row"
        if not (self.folder / RESULTS_FILE).exists():
            state = f"{RESULTS_FILE} is missing"
        unfinished = Problem(f"the run is unfinished: {state}; {_cure(self.run, self.id)}", self.folder)
        return (self.torn, unfinished) if self.torn else (unfinished,)


def read_runs(site: Site) -> list[StoredRun]:
    """Every run, oldest first. The error, if any, lists the problems of all of them."""
    with gathered() as attempt:
        runs = [attempt(read_run, folder) for folder in run_folders(site)]
    return sorted(filter(None, runs), key=lambda stored: (stored.run.recorded, stored.id))


def read_run(folder: Path) -> StoredRun:
    check_run_folder(folder)
    path = folder / RESULTS_FILE
    with gathered() as attempt:
        run = attempt(read_run_file, folder / RUN_FILE)
        data = (attempt(read_bytes, path, MAX_BYTES) if path.exists() else None) or b""
        if run is None and not any(problem.message.startswith("format ") for problem in attempt.problems):
            # So that one look shows the problems of both files.
            attempt(_whole_lines, data, path, Result, lambda _: False)
    assert run is not None
    return parse_results(data, folder, run)


def read_run_file(path: Path) -> Run:
    return parse_run(read_yaml(path))


def parse_run(document: Document) -> Run:
    _refuse_newer_format(document)
    run = document.parse(Run)
    if problems := capped(_plan_problems(run, document)):
        raise InputError(*problems)
    return run


def _refuse_newer_format(document: Document) -> None:
    for key, written in document.root.items() if isinstance(document.root, dict) else ():
        if column_key(key[:20]) == "format" and isinstance(written, str):
            number = re.match(r"\d{1,9}", fold(written[:20]))
            if number and int(number[0]) > FORMAT:
                newer = f"format {excerpt(written)} is newer than format {FORMAT}, which this kurabe reads"
                raise InputError(Problem(f"{newer}; upgrade kurabe", document.path, document.line_of(key)))


def _plan_problems(run: Run, document: Document) -> Iterator[Problem]:
    if not run.cases and not run.retracts:
        yield Problem(f"cases is missing; list the case of each row of {RESULTS_FILE}", document.path, 1)
    if run.cases and run.device is None:
        yield Problem("device is missing; add its id, which kurabe devices NAME shows", document.path, 1)
    if run.cases and run.origin is None:
        yield Problem("origin is missing; add it: measured, timed or imported", document.path, 1)
    seen = set()
    for index, case in enumerate(run.cases):
        if case in seen:
            message = f'the case "{case}" is planned twice; give each case an id of its own'
            yield Problem(message, document.path, document.line_of("cases", index))
        seen.add(case)


def parse_results(data: bytes, folder: Path, run: Run) -> StoredRun:
    """The run whose results.csv holds `data`."""
    path, planned = folder / RESULTS_FILE, set(run.cases)

    def finishes(numbered: list[tuple[int, Result]]) -> bool:
        return planned <= {result.case for _, result in numbered}

    numbered, torn_line = _whole_lines(data, path, Result, finishes)
    if torn_line and _mistyped_last_row(data, path):
        numbered, torn_line = parse_records(decode(data, path), path, Result), None
    lines: dict[str, int] = {}
    if problems := capped(_row_problems(numbered, planned, lines, path)):
        raise InputError(*problems)
    cure = "remove it" if finishes(numbered) else _cure(run, folder.name)
    torn = Problem(f"this last line is torn and is not used; {cure}", path, torn_line) if torn_line else None
    return StoredRun(folder, run, tuple(result for _, result in numbered), lines, torn)


def _whole_lines(
    data: bytes, path: Path, model: type[R], is_whole: Callable[[list[tuple[int, R]]], bool]
) -> tuple[list[tuple[int, R]], int | None]:
    """The records, and the number of the last line if it is torn.

    An editor may drop the final newline, which loses nothing. `is_whole` tells that from a tear.
    """
    _refuse_oversize(data, path, MAX_CASES if model is Result else MAX_LINES)
    # The cut is made in the bytes, because a tear can fall inside a character.
    end = max(data.rfind(b"\n"), data.rfind(b"\r")) + 1
    if not data[end:].strip() or encoding_of(data[:200].rstrip(b"\0")).startswith(("utf-16", "utf-32")):
        return parse_records(decode(data, path), path, model), None
    with contextlib.suppress(InputError):
        text = decode(data, path)
        numbered = parse_records(text, path, model)
        if is_whole(numbered) and _last_row(text, path, model) is not None:
            return numbered, None
    text = decode(data[:end], path)
    return parse_records(text, path, model), text.count("\n") + 1


def _refuse_oversize(data: bytes, path: Path, max_rows: int) -> None:
    """Checked on the bytes, so that an enormous last line is refused and does not pass as torn."""
    check_text(path, data.decode("latin-1"))
    rows = re.finditer(rb"\w[^\r\n]*", data)
    if next(islice(rows, max_rows + _ROOM_FOR_TITLES, None), None):
        raise InputError(Problem(f"is over the limit of {max_rows:,} rows; split the run", path))


def _last_row(text: str, path: Path, model: type[R]) -> dict[str, str] | None:
    """The cells of the last row, if it has as many as the header."""
    sheet = Sheet(text, path, model)
    if not sheet.rows or len(sheet.rows[-1].cells) < len(sheet.columns):
        return None
    return dict(zip(sheet.columns, sheet.rows[-1].cells, strict=False))


def _mistyped_last_row(data: bytes, path: Path) -> bool:
    """A last row that reaches its status was not torn, so what is wrong with it is an error to mend."""
    try:
        text = decode(data, path)
        row = _last_row(text, path, Result)
    except InputError:
        return False
    try:
        parse_records(text, path, Result)
    except InputError:
        return row is not None and row["status"].lower() in STATUSES
    return False


def _row_problems(
    numbered: list[tuple[int, Result]], planned: set[str], lines: dict[str, int], path: Path
) -> Iterator[Problem]:
    for line, result in numbered:
        if (first := lines.setdefault(result.case, line)) != line:
            yield Problem(f'the case "{result.case}" already has a row on line {first}; keep one', path, line)
        elif result.case not in planned:
            yield _unplanned(result.case, path, line)


def _unplanned(case: str, path: Path, line: int) -> Problem:
    return Problem(
        f'the case "{case}" is not planned; add it to cases in {RUN_FILE}, or remove it', path, line
    )


def resume_command(run: Run, run_id: str) -> str:
    """The path of a user's images is not stored, so they have to fill it in."""
    return f"kurabe run --resume {run_id}{' --images FOLDER' * ('images' in run.settings)}"


def _cure(run: Run, run_id: str) -> str:
    if run.origin == "measured":
        return f"finish it: {resume_command(run, run_id)}"
    return f"restore {RESULTS_FILE}, or remove the folder and record the run again"


def read_samples(stored: StoredRun) -> dict[str, list[Sample]]:
    """The samples of each case that has a row. Those of a case cut off before its row are left out."""
    path = stored.folder / SAMPLES_FILE
    return parse_samples(read_bytes(path, MAX_BYTES), stored) if path.exists() else {}


def parse_samples(data: bytes, stored: StoredRun) -> dict[str, list[Sample]]:
    path, planned = stored.folder / SAMPLES_FILE, set(stored.run.cases)
    if stored.finished:
        numbered = parse_records(decode(data, path), path, Sample)
    elif header_line(Sample).encode().startswith(data):
        numbered = []
    else:
        # Samples reach the disk before their row, so those of a case with a row are never torn.
        numbered, _ = _whole_lines(
            data, path, Sample, lambda all_: bool(all_) and all_[-1][1].case in stored.lines
        )
    if problems := capped(_unplanned(s.case, path, line) for line, s in numbered if s.case not in planned):
        raise InputError(*problems)
    by_case: dict[str, list[Sample]] = {}
    for _, sample in numbered:
        if sample.case in stored.lines:
            by_case.setdefault(sample.case, []).append(sample)
    return by_case
