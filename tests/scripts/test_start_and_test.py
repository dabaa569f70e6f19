"""The two scripts against a .venv whose programs are pretended, and the real .venv's own mechanics."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from bootstrap import install
from bootstrap.checks import check, extras_for
from bootstrap.environment import Environment, Package, SetupError
from bootstrap.first_run import start
from bootstrap.torch_build import Hardware, NoBuildError

NO_GPU = Hardware("Linux", "x86_64")
WINDOWS_4090 = Hardware("Windows", "AMD64", 581, ((8, 9),))
OLD_DRIVER = Hardware("Linux", "x86_64", 470)
PINS = "numpy==2.4.6\nruff==0.17.8\ntensorflow==2.22.0\ntorch==2.14.1\ntorchvision==0.29.1\n"


class Pretended(Environment):
    def __init__(self, root):
        super().__init__(root)
        vars(self).update(installed={}, borrowed={}, outside={}, calls=[], failing=set())

    def packages(self):
        return self.borrowed | {name: Package(v, self.folder) for name, v in self.installed.items()}

    def create(self):
        self.folder.mkdir(exist_ok=True)

    def borrow(self, folders):
        self.borrowed.clear()
        self.borrowed.update({name: p for name, p in self.outside.items() if p.folder in folders})

    def run(self, program, *arguments):
        self.calls.append(line := " ".join([program, *arguments]).removeprefix("python -m "))
        print(f"ran {line}")
        if any(word in line for word in self.failing):
            return 1
        if line.startswith("pip uninstall"):
            for name in arguments[4:]:
                del self.installed[name]
        elif line.startswith("pip install"):
            channel = re.search(r"/whl/(\S+)", line)
            new = {"torch": "2.14.1", "torchvision": "0.29.1"}
            new = {n: f"{v}+{channel[1]}" for n, v in new.items()} if channel else new | {"kurabe": "0.1"}
            self.installed.update({n: v for n, v in new.items() if n not in self.packages()})
        return 0

    def pip_calls(self):
        calls = [call for call in self.calls if call.startswith("pip")]
        self.calls.clear()
        return calls

    def constraints(self):
        return (self.folder / "kurabe-constraints.txt").read_text().split()


@pytest.fixture
def venv(tmp_path, monkeypatch):
    (tmp_path / "pyproject.toml").write_text("")
    (tmp_path / "constraints.txt").write_text(PINS)
    pretended = Pretended(tmp_path)
    monkeypatch.setattr(install, "packages_of", lambda _: pretended.outside)
    monkeypatch.setattr(shutil, "which", lambda program: program)
    return pretended


def test_a_first_run_announces_installs_measures_builds_and_says_how_to_look(venv, capsys):
    assert start(venv, NO_GPU) == 0
    pip, *steps = venv.calls
    assert pip.endswith("--editable .[torch,generative]")
    assert "index" not in pip
    assert steps == ["kurabe run quick", "kurabe build"]
    out = capsys.readouterr().out
    assert out.index("PyTorch 2.14.1") < out.index("3 GB") < out.index("ran pip") < out.index("kurabe serve")


def test_a_second_run_installs_nothing_until_the_requirements_change(venv):
    start(venv, WINDOWS_4090)
    assert "--index-url https://download.pytorch.org/whl/cu130" in venv.pip_calls()[0]
    assert "torch==2.14.1" in venv.constraints()
    start(venv, WINDOWS_4090)
    assert venv.pip_calls() == []
    (venv.root / "pyproject.toml").write_text("# changed")
    start(venv, WINDOWS_4090)
    assert len(venv.pip_calls()) == 1
    assert "torch==2.14.1+cu130" in venv.constraints()


def test_a_dry_run_changes_nothing(venv, capsys):
    assert start(venv, WINDOWS_4090, dry_run=True) == 0
    assert "CUDA 13.0" in capsys.readouterr().out
    assert (venv.calls, venv.folder.exists()) == ([], False)


@pytest.mark.parametrize("hardware", [WINDOWS_4090, OLD_DRIVER])
def test_the_user_s_build_in_venv_is_kept_with_the_packages_around_it(venv, hardware):
    venv.installed.update({"torch": "2.12.0+rocm7.2", "torchvision": "0.27.0+rocm7.2", "numpy": "1.26.4"})
    start(venv, hardware)
    assert len(venv.pip_calls()) == 1
    pins = ["ruff==0.17.8", "tensorflow==2.22.0", "torch==2.12.0+rocm7.2", "torchvision==0.27.0+rocm7.2"]
    assert venv.constraints() == pins


def test_the_build_of_the_python_that_runs_the_script_is_borrowed_unless_refused(venv):
    venv.outside.update({"torch": Package("2.13.0+xpu", Path("theirs"))})
    start(venv, NO_GPU)
    assert "torch" not in venv.installed
    assert venv.pip_calls()[0].endswith("/whl/xpu torchvision torch==2.13.0+xpu")
    start(venv, NO_GPU)
    assert venv.pip_calls() == []
    start(venv, NO_GPU, new_torch=True)
    assert (venv.installed["torch"], venv.installed["torchvision"]) == ("2.14.1", "0.29.1")
    assert venv.borrowed == {}


def test_too_old_a_build_is_neither_borrowed_nor_replaced(venv):
    venv.outside.update({"torch": Package("2.5.1", Path("theirs"))})
    start(venv, NO_GPU)
    assert (venv.installed["torch"], venv.borrowed) == ("2.14.1", {})
    venv.installed["torch"] = "2.5.1+cu118"
    with pytest.raises(SetupError, match="older than"):
        start(venv, NO_GPU)


def test_the_build_that_the_tests_installed_gives_way_to_the_gpu_s_and_not_the_reverse(venv):
    check(venv, [])
    start(venv, WINDOWS_4090)
    assert venv.installed["torch"] == "2.14.1+cu130"
    venv.calls.clear()
    check(venv, [])
    start(venv, WINDOWS_4090, cpu=True)
    assert "kurabe run quick --device cpu" in venv.calls
    assert venv.pip_calls() == []


def test_an_install_that_failed_half_way_is_finished_next_time(venv):
    venv.failing.add("--editable")
    with pytest.raises(SetupError, match="pip failed"):
        start(venv, WINDOWS_4090)
    venv.failing.clear()
    venv.calls.clear()
    assert start(venv, WINDOWS_4090) == 0
    assert len(venv.pip_calls()) == 1


def test_a_failed_install_ends_with_a_report_that_holds_no_path(venv, monkeypatch):
    def fail(self):
        raise SetupError(f"the Python in {venv.folder} does not run")

    monkeypatch.setattr(Pretended, "create", fail)
    with pytest.raises(SetupError) as raised:
        start(venv, WINDOWS_4090)
    report = str(raised.value).partition("```text")[2]
    assert all(fact in report for fact in ("Windows", "581", "cu130", "does not run"))
    assert str(venv.root) not in report


def test_a_python_too_new_for_our_pytorch_is_named_before_anything_is_downloaded(venv, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(install, "sys", SimpleNamespace(version_info=(3, 15, 1), executable=sys.executable))
        with pytest.raises(NoBuildError, match=r"Python 3\.15; run this script with Python 3\.11 to 3\.14"):
            start(venv, NO_GPU)
    assert (venv.calls, venv.folder.exists()) == ([], False)
    venv.create()
    (venv.folder / "pyvenv.cfg").write_text("home = /usr/bin\nversion = 3.15.1\n")
    with pytest.raises(NoBuildError, match=r"Python 3\.15; delete \.venv"):
        start(venv, NO_GPU)
    venv.installed.update({"torch": "2.16.0", "torchvision": "0.31.0"})
    assert start(venv, NO_GPU) == 0


def test_the_card_s_name_is_passed_on_and_an_old_radeon_gives_way_to_the_cpu(venv):
    start(venv, WINDOWS_4090, device="RTX 2060 Laptop")
    assert "kurabe run quick --device RTX 2060 Laptop" in venv.calls
    start(venv, Hardware("Linux", "x86_64", amd_cards=("gfx803",)))
    assert venv.calls[-2] == "kurabe run quick --device cpu"


def test_a_failed_measurement_stops_the_script_with_its_code(venv, capsys):
    venv.failing.add("run quick")
    assert start(venv, NO_GPU) == 1
    assert "kurabe build" not in venv.calls
    assert "Done" not in capsys.readouterr().out


def test_every_check_runs_and_every_failure_is_named(venv, capsys):
    venv.failing.update({"ruff check", "mypy"})
    assert check(venv, ["-k", "devices"]) == 1
    assert venv.calls[1:5] == ["ruff check", "ruff format --check", "mypy", "lint-imports"]
    assert re.fullmatch(r"pytest -n [2-4] --dist loadfile --no-loadscope-reorder -k devices", venv.calls[5])
    assert "Failed: lint, types" in capsys.readouterr().err


def test_a_browser_is_fetched_where_there_is_none_and_its_failure_stops_nothing(venv, monkeypatch, capsys):
    monkeypatch.setattr(shutil, "which", lambda program: None)
    venv.failing.add("playwright")
    assert check(venv, []) == 0
    assert venv.calls[1].startswith("playwright install")
    assert "install Chromium" in capsys.readouterr().out


def test_the_tests_keep_the_user_s_frameworks_and_use_no_other_index(venv):
    venv.installed.update({"tensorflow-rocm": "2.22.0", "torch": "2.13.0+rocm7.2"})
    assert check(venv, []) == 0
    [pip] = venv.pip_calls()
    assert pip.endswith(".[torch,generative,dev]")
    assert "index" not in pip


def test_tensorflow_s_small_build_is_asked_for_only_where_it_exists():
    machines = [("Linux", "x86_64"), ("Windows", "AMD64"), ("Darwin", "arm64"), ("Linux", "aarch64")]
    assert [extras_for(*machine)[1] for machine in machines] == ["tensorflow-cpu"] * 2 + ["tensorflow"] * 2


def test_a_real_venv_sees_borrowed_packages_until_told_not_to(tmp_path):
    info = tmp_path / "元の環境" / "Some_Thing-1.0.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text("Name: Some_Thing\nVersion: 1.0+local\n")
    environment = Environment(tmp_path)
    assert environment.packages() is None
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", environment.folder], check=True)
    environment.borrow([info.parent])
    assert environment.packages() == {"some-thing": Package("1.0+local", info.parent)}
    environment.borrow([])
    assert environment.packages() == {}


def test_a_real_venv_finds_a_checkout_with_a_japanese_name_in_any_locale(tmp_path):
    checkout = tmp_path / "デスクトップ" / "田中"
    checkout.mkdir(parents=True)
    (checkout / "ours.py").touch()
    environment = Environment(tmp_path)
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", environment.folder], check=True)
    own = next(environment.folder.rglob("site-packages"))
    (own / "_editable_impl_kurabe.pth").write_text(str(checkout), encoding="utf-8")
    environment.escape_own_path()
    # ASCII as the locale's encoding stops Python 3.11 just as cp932 does.
    command = [environment.program("python"), "-c", "import ours"]
    assert subprocess.run(command, env=os.environ | {"LC_ALL": "C"}).returncode == 0
    assert environment.python_version() == sys.version_info[:2]


@pytest.mark.parametrize("script", ["start.py", "test.py"])
def test_an_old_python_is_told_so(root, script):
    pretend = f"import runpy, sys; sys.version_info = (3, 10, 0); runpy.run_path({script!r})"
    done = subprocess.run(
        [sys.executable, "-c", pretend], cwd=root / "scripts", capture_output=True, text=True
    )
    assert done.returncode == 1
    assert done.stderr.startswith("error: kurabe needs Python 3.11 to 3.14")


def test_start_needs_nothing_but_the_standard_library(root):
    done = subprocess.run(
        [sys.executable, "-S", root / "scripts" / "start.py", "--help"], capture_output=True
    )
    assert (done.returncode, b"--dry-run" in done.stdout) == (0, True)
