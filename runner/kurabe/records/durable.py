"""Putting bytes on the disk so that a crash, a full disk or a second writer spoils nothing."""

import contextlib
import errno
import os
import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from kurabe.errors import InputError, Problem
from kurabe.records.layout import ARRIVING, Site

_FULL = (errno.ENOSPC, errno.EFBIG, getattr(errno, "EDQUOT", errno.ENOSPC))
# Windows' "access is denied" and "in use by another process".
_HELD_ON_WINDOWS = (5, 32)
# On a network share, Defender has been seen to hold a new folder for up to ten seconds (bagit-python#191).
_WAITS_WHILE_HELD = (0.05, 0.1, 0.2, 0.4, 0.8, 1.6, 3.2, 6.4)


@contextmanager
def writing_to(path: Path, then: str = "try again") -> Iterator[None]:
    """Turns the system's refusal to write into a message with its cure."""
    try:
        yield
    except OSError as error:
        cure = (
            "free some space"
            if error.errno in _FULL
            else "allow writing there, close any program that has it open"
        )
        raise InputError(
            Problem(f"cannot be written ({error.strerror or error}); {cure}, then {then}", path)
        ) from None


@contextmanager
def locked(site: Site, name: str, wait_seconds: float) -> Iterator[None]:
    """Hold the lock called `name`. The system lets it go when the process dies, however that happens."""
    with writing_to(site.root / ".kurabe"):
        lock = FileLock(site.scratch("locks") / f"{name}.lock")
        try:
            lock.acquire(timeout=wait_seconds)
        except Timeout:
            raise InputError(
                f"another kurabe is writing to {name}; wait for it to finish, or stop it"
            ) from None
    try:
        yield
    finally:
        lock.release()


def append_bytes(path: Path, data: bytes) -> None:
    # Unbuffered, so that nothing is left to be written later, after a failure has been undone.
    with path.open("ab", buffering=0) as file:
        rest = memoryview(data)
        while rest:
            rest = rest[file.write(rest) :]
        os.fsync(file.fileno())


def truncate(path: Path, size: int) -> None:
    with path.open("r+b") as file:
        file.truncate(size)
        os.fsync(file.fileno())


def replace_file(site: Site, path: Path, data: bytes) -> None:
    """Make `data` the content of a file, in one move."""
    current = path.read_bytes() if path.exists() else None
    if current == data:
        return
    # Cutting a file short needs no free space, which matters after a full disk.
    if current is not None and current.startswith(data):
        truncate(path, len(data))
        return
    with _staged(site) as staged:
        append_bytes(staged, data)
        _move(staged, path)


def add_folder(site: Site, folder: Path, files: dict[str, bytes]) -> None:
    """Make a folder with its files, which appears whole or not at all."""
    with _staged(site) as staged:
        _fill(staged, files)
        _move(staged, folder)


def add_folders(site: Site, parent: Path, folders: dict[str, dict[str, bytes]]) -> None:
    """Make folders in `parent` that appear together or not at all, even if the process is killed.

    One move brings them all into `parent`, under a hidden name. From then on anyone can finish the job,
    and whoever lists `parent` first calls `finish_arrivals`.
    """
    with _staged(site) as staged:
        staged.mkdir()
        for name, files in folders.items():
            _fill(staged / name, files)
        _sync_folder(staged)
        _move(staged, parent / f"{ARRIVING}{staged.name}")
    finish_arrivals(parent)


def finish_arrivals(parent: Path) -> None:
    """Move up what `add_folders` has brought. Any number of processes may do so at once."""
    for arriving in list(parent.glob(f"{ARRIVING}*")):
        if arriving.is_symlink() or not arriving.is_dir():
            continue
        with writing_to(arriving, "try again, which finishes an interrupted import"):
            for folder in list(arriving.glob("*")):
                try:
                    rename(folder, parent / folder.name)
                except OSError:
                    if not os.path.lexists(parent / folder.name):
                        raise
        # What is left has a name that was taken meanwhile. `kurabe check` reports it.
        with contextlib.suppress(OSError):
            arriving.rmdir()
        _sync_folder(parent)


def _fill(folder: Path, files: dict[str, bytes]) -> None:
    folder.mkdir()
    for name, data in files.items():
        append_bytes(folder / name, data)
    _sync_folder(folder)


@contextmanager
def _staged(site: Site) -> Iterator[Path]:
    staged = site.scratch("staging") / secrets.token_hex(8)
    try:
        yield staged
    finally:
        _remove(staged)


def rename(source: Path, target: Path) -> None:
    """It waits out the moment for which Windows' scanners and indexers hold what was just written."""
    for seconds in (*_WAITS_WHILE_HELD, None):
        try:
            source.replace(target)
            return
        except PermissionError as error:
            if seconds is None or getattr(error, "winerror", None) not in _HELD_ON_WINDOWS:
                raise
            time.sleep(seconds)


def _move(staged: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        rename(staged, target)
    except OSError as error:
        if error.errno != errno.EXDEV:
            raise
        # data/ is a volume of its own, as in a container. Readers pass over a hidden name.
        hidden = target.with_name(f".{staged.name}")
        try:
            _copy(staged, hidden)
            rename(hidden, target)
        finally:
            _remove(hidden)
    _sync_folder(target.parent)


def _copy(source: Path, target: Path) -> None:
    if not source.is_dir():
        append_bytes(target, source.read_bytes())
        return
    target.mkdir()
    for file in source.iterdir():
        _copy(file, target / file.name)


def _remove(path: Path) -> None:
    shutil.rmtree(path, ignore_errors=True)
    with contextlib.suppress(OSError):
        path.unlink()


def _sync_folder(folder: Path) -> None:
    # Windows and some network file systems cannot sync a folder.
    with contextlib.suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
