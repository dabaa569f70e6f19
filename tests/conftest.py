"""Fixtures for every test, and the rule that CI skips nothing it could have installed."""

import gc
import importlib.util
import json
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from kurabe.records.layout import Site

ROOT = Path(__file__).resolve().parent.parent
SHARED = ROOT.parent / "shared"

settings.register_profile(
    "kurabe",
    derandomize=True,
    deadline=None,
    max_examples=60,
    database=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("kurabe")
# With both frameworks loaded, collecting at Python's own pace takes a twentieth of the tests' time.
gc.set_threshold(50_000)


def pytest_addoption(parser):
    parser.addoption("--gpu", action="store_true", help="also run the tests that need an accelerator")


# A test that asks for one of these starts a framework, a browser, a build or other processes.
SLOW_FIXTURES = {"needs", "build", "rig", "kurabe_process"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        if SLOW_FIXTURES.intersection(item.fixturenames):
            item.add_marker(pytest.mark.slow)
    # Tests of the whole product first and quick files last, so that no worker ends alone on a long file.
    slow_files = {item.path for item in items if item.get_closest_marker("slow")}
    items.sort(key=lambda item: (item.path not in slow_files, len(item.path.parts)))
    if not config.getoption("--gpu"):
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("gpu")])
        items[:] = [item for item in items if not item.get_closest_marker("gpu")]


def lacking(what):
    """Skip for want of something installable. In CI that is a failure."""
    if os.environ.get("CI"):
        pytest.fail(f"{what} is missing, and CI must have it")
    pytest.skip(f"{what} is missing; python scripts/test.py installs it or says how")


@pytest.fixture(scope="session")
def needs():
    """`needs("torch", "timm")` for modules, `needs(program="git")` for a program, whose path it returns."""

    def check(*modules, program=None):
        for module in modules:
            if importlib.util.find_spec(module) is None:
                lacking(module)
        return program and (shutil.which(program) or lacking(program))

    return check


@pytest.fixture(scope="session")
def root():
    """The checkout, which is also the project's own site."""
    return ROOT


@pytest.fixture(scope="session")
def shared():
    """Other people's real files, which are kept beside the checkout and never in it."""
    if not SHARED.is_dir():
        pytest.skip("the folder of real sample files, ../shared, is absent")
    return SHARED


@pytest.fixture
def site(tmp_path):
    """A site with no data and no pages."""
    (tmp_path / "site" / "data" / "runs").mkdir(parents=True)
    return Site(tmp_path / "site")


@dataclass
class Outcome:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def kurabe(capfd):
    """Run the command in this process, which is quick."""
    from kurabe.cli.main import main

    def run(*arguments):
        capfd.readouterr()
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Outcome(stop.value.code or 0, *capfd.readouterr())

    return run


@pytest.fixture(scope="session")
def kurabe_process():
    """Run the command as a process of its own."""

    def run(*arguments, **options):
        command = [sys.executable, "-m", "kurabe", *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, text=True, encoding="utf-8", **options)
        return Outcome(done.returncode, done.stdout, done.stderr)

    return run
