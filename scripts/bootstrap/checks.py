"""test.py: lint, types and tests, all of them even after one has failed."""

import os
import shutil
import sys
from collections.abc import Sequence

from bootstrap.environment import Environment
from bootstrap.hardware import find_platform
from bootstrap.install import exit_code_of, install
from bootstrap.torch_build import default_build

# Each worker may hold both frameworks, which takes a few GB.
_MAX_WORKERS = 4
# The headless shell comes first, since it opens pages in less time.
_BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
_PROGRAMS = {
    "git": "install git",
    "g++": "install a C++ compiler",
    "actionlint": "install actionlint, for instance from conda-forge or Homebrew",
}


def main(pytest_arguments: Sequence[str]) -> int:
    return exit_code_of(lambda: check(Environment(), pytest_arguments))


def extras_for(system: str, machine: str) -> tuple[str, ...]:
    # The small build exists for x86 only. Elsewhere the plain package has no CUDA in it anyway.
    has_small_build = system != "Darwin" and machine in ("x86_64", "AMD64")
    return ("torch", "tensorflow-cpu" if has_small_build else "tensorflow", "generative", "dev")


def check(environment: Environment, pytest_arguments: Sequence[str]) -> int:
    here = find_platform()
    extras = extras_for(here.system, here.machine)
    install(environment, extras, lambda: default_build(here), default_index_only=True)
    _provide_browser(environment)
    failed = [name for name, command in _steps(pytest_arguments).items() if _fails(environment, command)]
    for program, cure in _PROGRAMS.items():
        if not shutil.which(program):
            print(f"note: {program} is not on PATH; for the tests that need it, {cure}")
    sys.stdout.flush()
    if failed:
        print(f"\nFailed: {', '.join(failed)}", file=sys.stderr)
        return 1
    print("\nLint, types and tests passed.")
    return 0


def find_browser() -> str | None:
    return next(filter(None, map(shutil.which, _BROWSERS)), None)


def _provide_browser(environment: Environment) -> None:
    if find_browser():
        return
    print("No Chromium on PATH, so the tests use Playwright's, a few hundred MB to download the first time.")
    if environment.run("playwright", "install", "--no-shell", "chromium"):
        print("note: that failed; for the browser tests, install Chromium (Debian: chromium fonts-noto-cjk)")


def _steps(pytest_arguments: Sequence[str]) -> dict[str, list[str]]:
    workers = max(2, min(os.cpu_count() or 2, _MAX_WORKERS))
    return {
        "lint": ["ruff", "check"],
        "format": ["ruff", "format", "--check"],
        "types": ["mypy"],
        "import layers": ["lint-imports"],
        # A file's tests share sites and workers, so they stay in one process. conftest.py sets the order.
        "tests": [
            "pytest",
            "-n",
            str(workers),
            "--dist",
            "loadfile",
            "--no-loadscope-reorder",
            *pytest_arguments,
        ],
    }


def _fails(environment: Environment, command: list[str]) -> bool:
    print(f"\n$ {' '.join(command)}")
    return environment.run(*command) != 0
