import csv
import io
import json
import sys

import pytest

from kurabe.cli.output import print_rows
from kurabe.records.dataset import read_dataset
from kurabe.records.rows import DraftRow
from sample_runs import CASE, add_run, result


@pytest.fixture
def results(site, kurabe):
    site.devices.write_text("devices: [{id: rtx-4090, peak_tflops: {fp16: 100}}]", encoding="utf-8")
    rows = [
        result(2000, case="a", low=1990, high=2004, power_w=400, peak_memory_mib=3072),
        result(1000, case="b", mode="eager"),
        result(case="c", batch=512, status="oom", reason="=CUDA ran out of memory, with 20 GiB in use"),
    ]
    add_run(site, "rtx-4090", rows, run_id="new")
    rows = [result(900, case="d", variant="70%, hot"), result(1700, case="e", device_count=2, last_loss=-1.5)]
    add_run(site, "rtx-3090", rows, run_id="old")
    return lambda *flags: kurabe("results", "--site", site.root, *flags)


def test_json_holds_every_key_with_null_for_the_unknown(results):
    first, second, third, _, pair = results("--json").json
    stated = {"run": "new", "case": "a", "device": "rtx-4090", **CASE, "variant": None, "value": 2000}
    assert (
        first.items()
        >= (stated | {"status": "ok", "reason": None, "flags": [], "reported_value": None}).items()
    )
    # 2,000 images/s at 24.30 GFLOP each and 400 W, on a card said to peak at 100 TFLOP/s.
    assert [first[key] for key in ("samples_per_joule", "tflops", "peak_share")] == pytest.approx(
        [5, 48.6, 0.486]
    )
    assert second["flags"] == ["host-bound"]
    assert (third["value"], third["tflops"], third["samples_per_joule"]) == (None, None, None)
    assert pair["tflops"] == pytest.approx(850 * 0.0243)


@pytest.mark.parametrize(
    ("flags", "cases"),
    [
        (["--device", "ＲＴＸ４０９０"], "abc"),
        (["--device", "RTX 3090 x 2,GeForce RTX 4090"], "abce"),
        (["--device", "rtx-3090", "--device-count", "1"], "d"),
        (["--precision", "FP16", "--mode", "eager"], "b"),
        (["--batch", "32,512"], "c"),
        (["--status", "oom"], "c"),
        (["--variant", "70%, hot"], "d"),
        (["--run", "data/runs/old/"], "de"),
        (
            ["--workload", "resnet50", "--framework", "torch", "--phase", "train", "--input", "synthetic"],
            "abcde",
        ),
        (["--harness", "kurabe", "--metric", "wall_time"], ""),
    ],
)
def test_filters(results, flags, cases):
    assert "".join(row["case"] for row in results("--json", *flags).json) == cases


def test_a_filter_that_matches_nothing_says_what_exists(results):
    outcome = results("--json", "--device", "4090", "--batch", "8")
    assert (outcome.code, outcome.json) == (0, [])
    assert outcome.err == "no result has --batch 8; with --device rtx-4090, there are results for 64, 512\n"


@pytest.mark.parametrize("flags", [["--batch", "64x"], ["--device", "V100"], ["--csv", "--json"]])
def test_bad_usage_is_refused(results, flags):
    outcome = results(*flags)
    assert (outcome.code, outcome.out) == (2, "")


def test_the_table_puts_what_is_constant_in_its_heading(results):
    assert results("--run", "new").out.splitlines() == [
        "RTX 4090  (new)",
        "kurabe, torch, resnet50, train, fp16, synthetic input, input size 224, throughput",
        "mode   batch  images/s    95%   memory  power  per joule  TFLOP/s  of peak  notes",
        "-----  -----  --------  -----  -------  -----  ---------  -------  -------  ----------",
        "graph     64   2,000.0  ±0.5%  3.0 GiB  400 W       5.00     48.6      49%",
        "eager     64   1,000.0                                       24.3      24%  host-bound",
        "graph    512       oom                                                      [1]",
        "[1] =CUDA ran out of memory, with 20 GiB in use",
    ]


def test_runs_of_a_row_or_two_share_a_table(results):
    lines = results("--status", "ok", "--mode", "graph").out.splitlines()
    assert [(line[:8], line.split()[-1]) for line in lines[3:]] == [
        ("RTX 4090", "new"),
        ("RTX 3090", "old"),
        ("RTX 3090", "old"),
    ]


def test_a_narrow_terminal_loses_columns_and_says_so(results, site, monkeypatch):
    terminal = io.StringIO()
    terminal.isatty = lambda: True
    monkeypatch.setenv("COLUMNS", "60")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys, "stdout", terminal)
    print_rows(read_dataset(site).rows[:3], as_json=False)
    assert max(map(len, terminal.getvalue().splitlines())) <= 60
    assert "2,000.0  ±0.5%" in terminal.getvalue()
    assert "Left out for want of width: per joule, TFLOP/s, of peak" in terminal.getvalue()


def test_csv_starts_no_formula_and_keeps_numbers_as_numbers(results):
    rows = list(csv.DictReader(io.StringIO(results("--csv").out)))
    assert list(rows[0]) == list(results("--json").json[0])
    assert (rows[2]["reason"][:6], rows[2]["value"], rows[4]["last_loss"]) == ("'=CUDA", "", "-1.5")


def test_a_torn_line_is_reported_beside_the_json(results, site):
    path = site.runs / "old" / "results.csv"
    path.write_bytes(path.read_bytes()[:-9])
    outcome = results("--json")
    assert (outcome.code, len(outcome.json)) == (0, 4)
    assert "results.csv line 3: this last line is torn" in outcome.err
    assert "1 of its 2 cases have no row; finish it: kurabe run --resume old" in outcome.err


def test_an_empty_site_says_how_to_fill_it(site, kurabe):
    outcome = kurabe("results", "--json", "--site", site.root)
    assert outcome.json == []
    assert "kurabe run" in outcome.err


def test_rows_that_are_not_stored_yet_may_lack_run_device_and_workload(capsys):
    rows = [DraftRow(case="a", metric="throughput", value=5, status="ok")]
    print_rows(rows, as_json=True)
    (printed,) = json.loads(capsys.readouterr().out)
    assert (printed["run"], printed["device"], printed["workload"], printed["value"]) == (None, None, None, 5)
    print_rows(rows, as_json=False)
    assert capsys.readouterr().out.startswith("device not known  (not stored)\nworkload not known")


def test_flops_are_known_for_earlier_versions_of_a_workload_but_not_for_later_ones(site, kurabe):
    rows = [result(10, case=f"v{n}", workload="sd-lora", workload_version=n) for n in (1, 2, 3)]
    add_run(site, "rtx-4090", rows)
    shown = kurabe("results", "--site", site.root, "--json").json
    assert [row["tflops"] for row in shown] == [pytest.approx(28.68), pytest.approx(28.68), None]


def test_a_name_that_fits_several_models_means_the_one_with_results(site, kurabe):
    add_run(site, "h100-sxm-80gb", [result()], run_id="sxm")
    assert [
        row["run"] for row in kurabe("results", "--site", site.root, "--device", "H100", "--json").json
    ] == ["sxm"]
    add_run(site, "h100-pcie-80gb", [result()], run_id="pcie")
    assert kurabe("results", "--site", site.root, "--device", "H100").code == 2


@pytest.mark.parametrize(
    "arguments", [("results", "--device-count", "2"), ("compare", "EPYC 7763", "EPYC 7763 x 2")]
)
def test_asking_for_two_cpus_points_to_the_replicas(site, kurabe, arguments):
    add_run(site, "epyc-7763", [result(), result(case="b", variant="2 replicas")])
    assert '"2 replicas"' in kurabe(*arguments, "--site", site.root).err
