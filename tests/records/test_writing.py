"""Nothing is lost: not to a second writer, a kill, a full disk or a read-only folder."""

import errno
import multiprocessing
import os
import random
import signal
import subprocess
import sys
import time
from contextlib import nullcontext
from pathlib import Path

import pytest

from kurabe.errors import InputError
from kurabe.records import durable
from kurabe.records.price import Price, add_price, add_prices, read_prices
from kurabe.records.stored import read_run, read_runs, read_samples
from kurabe.records.writing import open_run, store_runs
from numbered_cases import assert_holds, contents, measure, planned, row, windows
from sample_runs import add_run

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs fork and POSIX limits")
pytestmark = pytest.mark.filterwarnings(
    "ignore:.*fork.*:DeprecationWarning", "ignore:.*fork.*:RuntimeWarning"
)


def forked(work, *arguments):
    process = multiprocessing.get_context("fork").Process(target=work, args=arguments)
    process.start()
    return process


def error_in_child(restrict, work):
    """The message with which `work` is refused in a process that `restrict` has limited."""
    receiver, sender = multiprocessing.Pipe(duplex=False)

    def child():
        restrict()
        try:
            work()
            sender.send("")
        except InputError as error:
            sender.send(str(error))

    process = forked(child)
    process.join()
    assert process.exitcode == 0
    return receiver.recv()


@posix
def test_writers_at_once_lose_no_row_and_no_price(site):
    start = multiprocessing.get_context("fork").Barrier(3)

    def contribute(name):
        start.wait()
        planned(site, 15, name)
        for source in (name, "all three"):
            for amount in range(1, 6):
                add_price(site, Price(date="2026", device="a", amount=amount, currency="JPY", source=source))
        measure(site, name)

    for process in [forked(contribute, name) for name in "abc"]:
        process.join()
        assert process.exitcode == 0
    for name in "abc":
        assert_holds(site.runs / name, 15)
    assert len(read_prices(site)) == len(set(read_prices(site))) == 20


def test_a_second_writer_of_one_run_is_refused(site):
    planned(site, 2)
    script = "import sys, pathlib, kurabe.records.writing as w\n"
    script += "with w.open_run(w.Site(pathlib.Path(sys.argv[1])), 'run'): pass"
    with open_run(site, "run") as writer:
        second = subprocess.run([sys.executable, "-c", script, site.root], capture_output=True, text=True)
        writer.append(row(0), windows(0))
    assert "another kurabe is writing to run" in second.stderr
    measure(site)
    assert_holds(site.runs / "run", 2)


@posix
@pytest.mark.slow
def test_a_hundred_kills_lose_no_finished_row(site, monkeypatch):
    # What the kernel has taken outlives a killed process, synced or not.
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)
    chance = random.Random(1)
    torn = 0

    def in_pieces(path, data):
        # A real write is too quick to be hit, so this one lets the kill fall between any two pieces.
        with path.open("ab", buffering=0) as file:
            for start in range(0, len(data), 20):
                file.write(data[start : start + 20])
                time.sleep(0.0001)

    def victim(name, sender, slowly):
        if slowly:
            sys.modules["kurabe.records.writing"].append_bytes = in_pieces
        measure(site, name, limit=10, done=sender.send)
        signal.pause()

    for attempt in range(100):
        name = f"run{attempt // 4}"
        folder = site.runs / name if attempt % 4 else planned(site, 40, name)
        receiver, sender = multiprocessing.Pipe(duplex=False)
        process = forked(victim, name, sender, attempt % 5 != 0)
        assert receiver.poll(30)
        time.sleep(chance.uniform(0, 0.006))
        process.kill()
        process.join()
        while receiver.poll():
            finished = receiver.recv() + 1
        stored = read_run(folder)
        assert len(stored.results) in (finished, finished + 1)
        assert_holds(folder, len(stored.results))
        torn += not all(data.endswith(b"\n") for data in contents(folder).values())
    assert torn >= 10
    measure(site, name)
    assert_holds(folder, 40)


@pytest.mark.parametrize("count", [2, 3], ids=["last case", "earlier case"])
def test_a_row_cut_at_every_byte_is_reported_and_mended(site, count, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)
    folder = planned(site, count)
    measure(site, limit=2)
    before = contents(folder)
    whole = before[path := folder / "results.csv"]
    start = whole.rindex(b"\n", 0, -1) + 1
    # With only the newline gone from its last case, a run is finished.
    for cut in range(start + 1, len(whole) - (count == 2)):
        path.write_bytes(whole[:cut])
        stored = read_run(folder)
        assert stored.results == (row(0),)
        assert (stored.torn.line, stored.torn.path) == (3, path)
        assert "kurabe run --resume run" in stored.torn.message
        measure(site, limit=1)
        assert contents(folder) == before


def test_samples_cut_at_every_byte_are_dropped_and_measured_again(site, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)
    folder = planned(site, 11)
    with open_run(site, "run") as writer:
        # A cut line of c10 begins like one of c1.
        writer.append(row(1), windows(1))
        first = contents(folder)
        writer.append(row(10), windows(10)[:2])
    whole = (path := folder / "samples.csv").read_bytes()
    (folder / "results.csv").write_bytes(first[folder / "results.csv"])
    for cut in range(len(first[path]), len(whole) + 1):
        path.write_bytes(whole[:cut])
        assert read_samples(read_run(folder)) == {"c1": windows(1)}
        measure(site, limit=0)
        assert contents(folder) == first


@pytest.mark.parametrize("left", [b"", b"case,devi", b"\0" * 50, None], ids=["empty", "cut", "zeros", "gone"])
def test_a_run_that_lost_even_its_header_resumes(site, left):
    path = planned(site, 2) / "results.csv"
    path.unlink() if left is None else path.write_bytes(left)
    assert read_run(path.parent).pending == ("c0", "c1")
    measure(site)
    assert_holds(path.parent, 2)


def test_the_zeros_that_a_power_cut_leaves_are_a_torn_line(site):
    folder = planned(site, 2)
    measure(site, limit=1)
    with (folder / "results.csv").open("ab") as file:
        file.write(b"\0" * 4096)
    assert read_run(folder).torn.line == 3
    measure(site)
    assert_holds(folder, 2)


def test_a_run_that_went_through_a_spreadsheet_resumes(site):
    folder = planned(site, 3)
    measure(site, limit=1)
    for path in folder.glob("*.csv"):
        path.write_bytes(path.read_text(encoding="utf-8").replace("\n", "\r\n").encode("utf-16"))
    measure(site)
    assert_holds(folder, 3)


def file_size_limit(size):
    """The kernel then takes the bytes that fit and refuses the rest, as a full disk does."""
    import resource

    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


@posix
@pytest.mark.parametrize(("limit", "rows"), [(500, 0), (600, 1), (1000, 4), (2000, 12)])
def test_a_full_disk_undoes_the_half_written_case(site, limit, rows):
    folder = planned(site, 20)
    message = error_in_child(file_size_limit(limit), lambda: measure(site))
    assert "free some space" in message
    assert "kurabe run --resume run" in message
    assert all(data.endswith(b"\n") for data in contents(folder).values())
    stored = read_run(folder)
    assert rows - 1 <= len(stored.results) <= rows + 1
    assert_holds(folder, len(stored.results))
    measure(site)
    assert_holds(folder, 20)


@posix
def test_a_full_disk_leaves_no_part_of_a_new_run_and_every_old_price(site):
    price = Price(date="2026", device="a", amount=1, currency="JPY", source="a shop")
    size = add_prices(site, [price]).stat().st_size
    before = contents(site.root)
    limit = file_size_limit(size - 5)
    assert "free some space" in error_in_child(limit, lambda: add_run(site, "a", [row(0)]))
    assert "free some space" in error_in_child(
        limit, lambda: add_price(site, price.model_copy(update={"amount": 2}))
    )
    assert contents(site.root) == before


@pytest.mark.parametrize("failure", [OSError(errno.ENOSPC, "No space left on device"), KeyboardInterrupt()])
def test_a_writer_can_go_on_after_an_append_that_stopped_half_way(site, monkeypatch, failure):
    def half(path, data):
        durable.append_bytes(path, data if path.name == "samples.csv" else data[:30])
        if path.name == "results.csv":
            raise failure

    folder = planned(site, 2)
    with open_run(site, "run") as writer:
        writer.append(row(0), windows(0))
        with monkeypatch.context() as patch:
            patch.setattr("kurabe.records.writing.append_bytes", half)
            with pytest.raises((InputError, KeyboardInterrupt)):
                writer.append(row(1), windows(1))
        writer.append(row(1), windows(1))
    assert_holds(folder, 2)


@posix
@pytest.mark.parametrize("frozen", [".", "data"])
def test_a_read_only_folder_is_named_and_can_still_be_read(site, frozen):
    folder = planned(site, 3)
    measure(site, limit=1)
    before = contents(site.data)
    everything = [site.root, *site.root.rglob("*")]
    for path in everything:
        writable = 0 if path.is_relative_to(site.root / frozen) else 0o222
        path.chmod((0o555 if path.is_dir() else 0o444) | writable)
    here = type(site)(Path())

    def as_an_ordinary_user():
        # Root may write anywhere. The site is reached from within, since its parents are root's alone.
        os.chdir(site.root)
        if os.geteuid() == 0:
            os.setuid(65534)

    price = Price(date="2026", device="a", amount=1, currency="JPY", source="a shop")
    try:
        for work in (
            lambda: measure(here),
            lambda: add_run(here, "a", [row(0)]),
            lambda: add_price(here, price),
        ):
            assert "cannot be written (Permission denied); allow" in error_in_child(as_an_ordinary_user, work)
        assert error_in_child(as_an_ordinary_user, lambda: read_runs(here)) == ""
    finally:
        for path in everything:
            path.chmod(0o755)
    assert contents(site.data) == before
    measure(site)
    assert_holds(folder, 3)


def test_data_may_be_a_volume_of_its_own(site, monkeypatch):
    replace = Path.replace

    def across_volumes(source, target):
        if ".kurabe" in source.parts:
            raise OSError(errno.EXDEV, "Invalid cross-device link")
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", across_volumes)
    assert_holds(add_run(site, "a", [row(0)], windows(0), run_id="run").folder, 1)
    assert [path.name for path in site.runs.iterdir()] == ["run"]


def test_several_runs_are_stored_all_or_none(site):
    run = add_run(site, "a", [row(0)], run_id="taken").run
    with pytest.raises(InputError, match="exists already"):
        store_runs(site, [(name, run, [row(0)], ()) for name in ("first", "taken")])
    assert [stored.id for stored in read_runs(site)] == ["taken"]
    assert store_runs(site, [(name, run, [row(0)], ()) for name in "ab"]) == read_runs(site)[:2]


DYING = """
import os, pathlib, sys
from kurabe.records.layout import Site
from kurabe.records.stored import read_runs
from kurabe.records.writing import store_runs

site, moves, move = Site(pathlib.Path(sys.argv[1])), [], pathlib.Path.replace
def last_move(source, target):
    if len(moves) == int(sys.argv[2]):
        os._exit(9)
    moves.append(move(source, target))
[model] = read_runs(site)
pathlib.Path.replace = last_move
store_runs(site, [(name, model.run, model.results, ()) for name in "abc"])
"""


@pytest.mark.slow
@pytest.mark.parametrize(("moves", "stored"), [(0, ""), (1, "abc"), (3, "abc")])
def test_several_runs_appear_together_whenever_the_writer_dies(site, moves, stored):
    add_run(site, "a", [row(0)], run_id="model")
    assert subprocess.run([sys.executable, "-c", DYING, site.root, str(moves)], check=False).returncode == 9
    assert [run.id for run in read_runs(site)] == [*stored, "model"]
    assert sorted(path.name for path in site.runs.iterdir()) == [*stored, "model"]


def test_samples_are_synced_before_their_row_is_written(site, monkeypatch):
    folder = planned(site, 1)
    synced = []

    def lines_on_disk(descriptor):
        synced.append([(folder / name).read_bytes().count(b"\n") for name in ("samples.csv", "results.csv")])

    with open_run(site, "run") as writer:
        monkeypatch.setattr(os, "fsync", lines_on_disk)
        writer.append(row(0), windows(0))
    assert synced == [[7, 1], [7, 2]]


@pytest.mark.parametrize(
    ("winerror", "refusals", "stored"), [(5, 2, True), (32, 8, True), (5, 99, False), (None, 1, False)]
)
def test_a_folder_that_windows_holds_for_a_moment_is_still_stored(
    site, monkeypatch, winerror, refusals, stored
):
    held, replace, left = PermissionError(13, "Access is denied"), Path.replace, iter(range(refusals))
    held.winerror = winerror

    def refuse_at_first(source, target):
        if next(left, None) is not None:
            raise held
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", refuse_at_first)
    monkeypatch.setattr("time.sleep", lambda _: None)
    with nullcontext() if stored else pytest.raises(PermissionError):
        durable.add_folder(site, site.root / "new", {"a": b"1"})
    assert (site.root / "new" / "a").exists() == stored
