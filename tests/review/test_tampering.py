"""Runs that were edited by hand, or put in the wrong place."""

import shutil

import pytest

from kurabe.review.checks import privacy
from sample_runs import add_run, result

PLANNED = {"case": "resnet50.torch.train.fp16.synthetic.graph.b64.x1"}


def found(findings):
    return sorted((finding["code"], finding["file"].rpartition("/")[2]) for finding in findings)


def append(path, text):
    with path.open("a", encoding="utf-8", newline="") as file:
        file.write(text)


@pytest.mark.parametrize(
    ("old", "new"),
    [("fp16", "bf16"), ("resnet50", "resnet152"), ("graph", "eager"), ("images/s", "img/s"), ("64", "")],
)
def test_a_relabelled_row_is_an_error(site, measured, check, edit, old, new):
    folder = measured(site, "a", case=PLANNED).folder
    assert check() == []
    edit(folder / "results.csv", f",{old},", f",{new},")
    [finding] = check()
    assert (finding["code"], finding["line"]) == ("label-mismatch", 2)
    assert f"not {old}" in finding["message"]


@pytest.mark.parametrize("flags", [(), ("unstable",)])
@pytest.mark.parametrize("method", [1, 2])
def test_a_wide_interval_keeps_its_flag(site, check, flags, method):
    add_run(site, "rtx-4090", [result(low=900, high=1001, flags=flags)], method=method)
    assert (("label-mismatch", "results.csv") in found(check())) == (not flags)


@pytest.mark.parametrize("case", [{"unit": "img/s"}, {"precision": "amp"}])
def test_an_unusual_label_does_not_excuse_an_impossible_speed(site, measured, check, case):
    measured(site, "a", 1e7, case=case)
    assert found(check()) == [("impossible-speed", "results.csv")]


def test_a_slip_in_run_yaml_hides_no_other_problem(site, measured, check, edit):
    folder = measured(site, "a", cases=[result().case, "next"]).folder
    edit(folder / "results.csv", ",1000", ",1100")
    append(folder / "run.yaml", "colour: red\n")
    expected = [("samples-mismatch", "results.csv"), ("schema", "run.yaml"), ("unfinished", "run.yaml")]
    assert found(check()) == expected


def test_a_slip_in_one_row_hides_no_problem_of_another(site, measured, check, edit):
    path = measured(site, "a", cases=[result().case, "next"]).folder / "results.csv"
    header, row = path.read_text(encoding="utf-8").splitlines()
    slip = row.replace(result().case, "next").replace(",ok", ",great")
    path.write_text(f"{header}\n{slip}\n{row.replace(',1000', ',1100')}\n", encoding="utf-8")
    assert [(f["code"], f["line"]) for f in check()] == [("schema", 2), ("samples-mismatch", 3)]


def test_a_file_past_a_limit_is_not_searched(site, measured, check, monkeypatch):
    append(measured(site, "a").folder / "results.csv", "a b " * 200_000)
    searched = []
    monkeypatch.setattr(privacy, "private_in_file", lambda path: searched.append(path.name) or [])
    assert found(check()) == [("schema", "results.csv")]
    assert searched == ["run.yaml", "samples.csv"]


@pytest.mark.parametrize("written", [r"first\n/home/alice/x", r"\x2fhome\x2falice"])
def test_an_escape_hides_no_private_detail(site, measured, check, written):
    append(measured(site, "a").folder / "run.yaml", f'notes: "{written}"\n')
    assert found(check()) == [("private", "run.yaml")]


@pytest.mark.parametrize("place", ["data", "."])
def test_a_run_uploaded_to_the_wrong_folder_is_an_error(repository, measured, check, place):
    shutil.move(measured(repository, "new", 1010.0).folder, repository.root / place)
    assert found(check("--base", "main")) == [("stray-file", "run.yaml")]


def test_looking_at_a_merged_run_in_the_finder_does_not_change_it(repository, check):
    (repository.runs / "merged" / ".DS_Store").write_bytes(b"\0")
    assert check("--base", "main") == []


def test_a_log_that_is_not_sent_does_not_stop_submit(repository, measured, kurabe, git):
    folder = measured(repository, "new", 1010.0).folder
    (folder / "train.log").write_text("/home/alice/x\n", encoding="utf-8")
    assert kurabe("submit", "--site", repository.root, "--dry-run").code == 0


@pytest.mark.parametrize(
    ("slip", "posts"), [("colour: red\n", ["gone.md"] * 2), ("deep: " + "[" * 100, [])], ids=["slip", "limit"]
)
def test_a_post_is_not_blamed_for_a_run_that_cannot_be_read(site, measured, check, slip, posts):
    append(measured(site, "a").folder / "run.yaml", slip)
    for language in ("en", "ja"):
        (blog := site.sources / language / "blog").mkdir(parents=True)
        for run in ("a", "gone"):
            text = f"---\ndate: 2026-01-15\nruns: [{run}]\n---\n# Title\n"
            (blog / f"{run}.md").write_text(text, encoding="utf-8")
    assert found(check()) == [*(("post", name) for name in posts), ("schema", "run.yaml")]
