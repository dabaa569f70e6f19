"""Runs the commands that the README and the manual show, page by page, in a copy of the project's site.

`kurabe run` gets the back end that trains nothing, so a page takes seconds. Real ones have their own tests.
"""

import io
import json
import os
import re
import shlex
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

import openpyxl
import pytest

from kurabe.analysis.speed_index.estimates import Estimates
from kurabe.cli.main import COMMANDS
from kurabe.measure import backends

ROOT = Path(__file__).resolve().parent.parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
NVCC = "Cuda compilation tools, release 12.4, V12.4.131\n"
SMI = "| NVIDIA-SMI 550.54.15    Driver Version: 550.54.15    CUDA Version: 12.4 |\n"
LOG = "".join(f"step {n}0, loss = 2.0 (640.0 examples/sec; 0.100 sec/batch)\n" for n in range(1, 5))
TF_CNN_LOG = (
    "TensorFlow:  1.15\nModel:       vgg16\nDataset:     imagenet (synthetic)\nMode:        training\n"
    "Batch size:  64 global\n             64 per device\nDevices:     ['/gpu:0']\n"
    "Created TensorFlow device (/device:GPU:0 with 22000 MB memory) -> physical GPU "
    "(device: 0, name: NVIDIA GeForce RTX 4090, pci bus id: 0000:01:00.0, compute capability: 8.9)\n"
    "total images/sec: 700.00\n"
)
LLAMA_BENCH = {
    "build_commit": "abc1234",
    "gpu_info": "NVIDIA GeForce RTX 4090",
    "backends": "CUDA",
    "model_type": "llama 7B Q4_0",
    "model_n_params": 6738415616,
    "n_gpu_layers": 99,
    "n_prompt": 0,
    "n_gen": 128,
    "avg_ts": 180.0,
    "stddev_ts": 1.0,
}


def shown(page):
    """The words of each line in the page's shell blocks."""
    blocks = re.findall(r"^```(?:sh|console)\n(.*?)^```", page.read_text("utf-8"), re.S | re.M)
    lines = (line.removeprefix("$ ") for block in blocks for line in block.replace("\\\n", " ").splitlines())
    return [shlex.split(line.removeprefix(".venv/bin/"), comments=True) for line in lines]


def twin_of(page):
    return page.with_name(page.name.replace(".ja", ""))


def has_own_commands(page):
    return shown(page) and (page == twin_of(page) or shown(page) != shown(twin_of(page)))


def write_inputs(folder):
    """The files that the pages suppose a reader to have. Their figures are made up."""
    (folder / "logs" / "fp16").mkdir(parents=True, exist_ok=True)
    texts = {"smi.txt": SMI, "nvcc.txt": NVCC, "train.log": LOG, "logs/fp16/vgg16-64.log": TF_CNN_LOG}
    texts["bench.jsonl"] = json.dumps(LLAMA_BENCH)
    for name, text in texts.items():
        (folder / name).write_text(text, "utf-8")
    book = openpyxl.Workbook()
    for cells in [
        ("GPU", "model", "images/sec"),
        ("RTX 4090", "resnet50", 900),
        ("RTX 3090", "resnet50", 600),
    ]:
        book.active.append(cells)
    book.save(folder / "results.xlsx")


@pytest.fixture(scope="module")
def fit_once():
    """Most commands fit the same levels again, at over a second each."""
    fitted = {}

    def fit(levels, catalog):
        key = (levels.to_csv(), repr([catalog.describe(card) for card in sorted(set(levels.card))]))
        if key not in fitted:
            fitted[key] = Estimates(levels, catalog)
        return fitted[key]

    return fit


@pytest.fixture(scope="module")
def checkout_and_upstream(tmp_path_factory, needs):
    """Packed, so that a copy has a few files of git's in place of thousands."""
    folder = tmp_path_factory.mktemp("manual") / "kurabe"
    for name in ("data", "site_src"):
        shutil.copytree(ROOT / name, folder / name)
    shutil.copy(ROOT / "mkdocs.yml", folder)
    git = needs(program="git")
    steps = ["init -b main", "config user.name Tester", "config user.email tester@example.invalid", "add ."]
    steps += ["commit -m Start", "repack -ad", "clone --bare . ../upstream", "remote add origin ../upstream"]
    for step in [*steps, "fetch origin"]:
        subprocess.run([git, *step.split()], cwd=folder, check=True, capture_output=True)
    return folder.parent


@pytest.fixture
def clone(checkout_and_upstream, tmp_path, monkeypatch, fit_once):
    folder = shutil.copytree(checkout_and_upstream, tmp_path, dirs_exist_ok=True) / "kurabe"
    programs = tmp_path / "programs"
    programs.mkdir()
    for name in ("accelerate", "train.bat"):
        (programs / name).write_text("#!/bin/sh\n", "utf-8")
        (programs / name).chmod(0o755)
    monkeypatch.setenv("PATH", f"{programs}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "tests"))
    monkeypatch.setenv("WORKERS", str(programs))
    # On a slower card, the stand-in's hundred steps a second would be an impossible speed.
    monkeypatch.setenv("CARDS", '[{"name": "NVIDIA H200", "memory_mib": 143771}]')
    monkeypatch.setitem(backends.MODULES, "torch", "faulty_backend")
    monkeypatch.setattr(backends, "_installed", lambda module: True)
    monkeypatch.setattr("kurabe.machine.frameworks.FRAMEWORKS", ())
    monkeypatch.setattr("kurabe.analysis.speed_index.indexes.Estimates", fit_once)
    monkeypatch.chdir(folder)
    write_inputs(folder)
    return folder


def serve(arguments):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    server = subprocess.Popen([sys.executable, "-m", "kurabe", *arguments, "--port", str(port)])
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        for _ in range(1200):
            assert server.poll() is None
            try:
                return opener.open(f"http://127.0.0.1:{port}/en/").status
            except OSError:
                time.sleep(0.25)
        return None
    finally:
        server.kill()
        server.wait()


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in training programs are shell scripts")
@pytest.mark.parametrize("page", list(filter(has_own_commands, PAGES)), ids=lambda page: page.name)
def test_the_commands_that_a_page_shows_work(page, clone, kurabe, monkeypatch):
    for name, text in re.findall(r"`([\w.]+)`.*\n\n```csv\n([^`]*)", page.read_text("utf-8")):
        (clone.parent / "my-site").mkdir(exist_ok=True)
        (clone.parent / "my-site" / name).write_text(text, "utf-8")
    merged = min(path.name for path in (clone / "data" / "runs").glob("*-rtx-*"))
    for words in shown(page):
        piped = words[:3] == ["nvcc", "-V", "|"]
        program, *arguments = (words[3:] if piped else words) or [""]
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(NVCC.encode() if piped else b"")))
        if program == "cd":
            monkeypatch.chdir(arguments[0])
            write_inputs(Path.cwd())
        elif program in ("python", "pytest"):
            # These install, or need a GPU, so their own tests run them.
            assert (ROOT / next(word for word in arguments if word.endswith(".py"))).is_file()
        elif program == "kurabe" and arguments[0] == "serve":
            # The project's own site takes half a minute, so one page serves it for all.
            if Path.cwd() != clone or page.name == "README.md":
                assert serve(arguments) == 200
        elif program == "kurabe":
            done = kurabe(*(merged if word == "RUN" else word for word in arguments))
            assert done.code == 0, f"{shlex.join(words)}\n{done.out}{done.err}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_links_lead_to_files_and_headings(page):
    prose = re.sub(r"^```.*?^```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.S | re.M)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]


def test_every_command_is_in_the_manual_and_every_page_in_both_readmes():
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    assert [name for name in COMMANDS if f"kurabe {name}" not in manual] == []
    english = [page for page in ROOT.glob("docs/*.md") if not page.stem.endswith(".ja")]
    japanese = [twin if (twin := page.with_suffix(".ja.md")).exists() else page for page in english]
    for readme, pages in [("README.md", english), ("README.ja.md", japanese)]:
        text = (ROOT / readme).read_text("utf-8")
        assert [page.name for page in pages if f"docs/{page.name}" not in text] == []


@pytest.mark.parametrize(
    "page", [page for page in PAGES if page.stem.endswith(".ja")], ids=lambda page: page.name
)
def test_a_japanese_page_shows_the_commands_of_its_twin(page):
    assert [words[:2] for words in shown(page)] == [words[:2] for words in shown(twin_of(page))]
