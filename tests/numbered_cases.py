"""A run of the cases c0, c1, …, to write a piece at a time and read back."""

from kurabe.records.result import Sample
from kurabe.records.stored import read_run, read_samples
from kurabe.records.writing import open_run
from sample_runs import add_run, result

REASON = 'メモリ不足, "確認" 済み'


def row(number):
    return result(1000.5 + number, case=f"c{number}", reason=REASON)


def windows(number):
    return [Sample(case=f"c{number}", steps=10, items=640, seconds=0.25 + i / 100) for i in range(6)]


def planned(site, count, run_id="run"):
    return add_run(site, "rtx-4090", [], cases=[f"c{n}" for n in range(count)], run_id=run_id).folder


def measure(site, run_id="run", limit=None, done=lambda number: None):
    with open_run(site, run_id) as writer:
        for case in writer.stored.pending[:limit]:
            writer.append(row(number := int(case[1:])), windows(number))
            done(number)


def assert_holds(folder, count):
    stored = read_run(folder)
    assert stored.results == tuple(row(n) for n in range(count))
    assert read_samples(stored) == {f"c{n}": windows(n) for n in range(count)}


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
