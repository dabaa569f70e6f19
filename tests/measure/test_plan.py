import csv
import subprocess
import sys

import pytest

from kurabe.errors import InputError
from kurabe.measure.case import PlannedCase
from kurabe.measure.plan import Defaults, plan_cases
from kurabe.measure.suite import Grid, Suite, read_suite
from sample_runs import add_run, result

GPU = Defaults(on_cpu=False, replays_graphs=True)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("--workload resnet5", 'did you mean "resnet50"'),
        ("--precision fp61", 'did you mean "fp16"'),
        ("--framework pytorch", 'did you mean "torch"'),
        ("--batch 0", "--batch"),
        ("--batch 64x", '"64x"'),
        ("--input-size 0", "--input-size"),
        ("--device-count 0", "--device-count"),
        ("--sustain nan", "--sustain"),
        ("standrd", 'did you mean "standard"'),
        ("missing.yaml", "missing.yaml"),
        ("--device cpu --gpu 0", "contradict"),
        ("--input real --images /no/such/folder", "there is no folder"),
        ("ResNet50", "write --workload ResNet50"),
        ("--resume nothing", "unknown run"),
    ],
)
def test_bad_usage_is_refused_before_anything_is_written(rig, arguments, said):
    done = rig.run(arguments)
    assert (done.code, done.out, rig.workers) == (2, "", [])
    assert said in done.err
    assert [path.name for path in rig.site.root.rglob("*")] == ["data", "runs"]


def test_a_missing_framework_is_refused_with_the_install_command(rig, monkeypatch):
    monkeypatch.setattr("kurabe.measure.backends._installed", lambda module: module.startswith("torch"))
    done = rig.run("--framework tensorflow")
    assert (done.code, rig.workers) == (2, [])
    assert done.err.rstrip().endswith("-m pip install tensorflow")


def test_a_dry_run_lists_cases_with_a_time_and_starts_nothing(rig):
    rows = rig.run("quick --dry-run --device cpu").json
    assert [(row["workload"], row["precision"], row["value"]) for row in rows] == [
        ("resnet50", "fp32", None),
        ("cifar10", "fp32", None),
    ]
    assert all(row["rough_seconds"] > 0 for row in rows)
    assert (rig.workers, list(rig.site.runs.iterdir())) == ([], [])


def test_the_largest_batch_is_not_guessed_to_be_quicker_than_the_smallest(rig):
    one, largest = rig.run("--workload llm-8b-lora --mode eager --batch 1,max --dry-run").json
    assert largest["rough_seconds"] > one["rough_seconds"]


def test_a_dry_run_gives_no_time_to_what_will_be_unsupported(rig):
    rows = rig.run(
        "--workload gpt2 --precision fp32,tf32 --mode eager,graph --input synthetic,real --dry-run"
    ).json
    assert [row["status"] for row in rows] == [None] + ["unsupported"] * 7
    assert [row["rough_seconds"] > 0 for row in rows] == [True] + [False] * 7


@pytest.mark.parametrize("flag", ["--device gpu", "--gpu 0"])
def test_a_dry_run_plans_for_the_gpu_that_was_asked_for_though_there_is_none(rig, flag):
    done = rig.run(f"--workload vgg16 --dry-run {flag}")
    assert [(row["precision"], row["mode"]) for row in done.json] == [("fp16", "eager"), ("fp16", "graph")]
    assert "2 cases on a GPU" in done.err


def test_a_dry_run_gives_the_memory_of_just_the_cases_that_the_site_has_measured(rig):
    job = {"harness": "kurabe", "workload": "vgg16", "precision": "fp16", "batch": 64}
    stored = add_run(rig.site, "h200", [result(**job, peak_memory_mib=10.5 * 1024)])
    plan = "--workload vgg16 --mode eager --dry-run --device gpu --precision bf16,fp32 --batch 64,128"

    def memory(more=""):
        return [row["rough_memory_gib"] for row in rig.run(f"{plan} {more}").json]

    assert memory() == [10.5, None, None, None]
    done = rig.kurabe("run", "--site", rig.site.root, *plan.split())
    assert (done.out.count("10.5 GiB"), "a card with 12 GB" in done.err) == (1, True)
    for other in ("--input-size 448", "--device-count 2", "--phase infer", "--device cpu"):
        assert memory(other) == [None] * 4
    (stored.folder / "run.yaml").write_text("[", "utf-8")
    assert memory() == [None] * 4
    said = rig.run(plan).err
    assert "Memory is not shown" in said
    assert f"{stored.id}/run.yaml" in said.replace("\\", "/")


def test_classic_is_the_grid_of_the_article(shared):
    with (shared / "published" / "tf_cnn_a6000_6000ada_4090.csv").open(encoding="utf-8") as file:
        cells = {
            (r["model"], r["precision"], int(r["batch_per_gpu"]), int(r["gpus"]))
            for r in csv.DictReader(file)
        }
    cases = plan_cases(read_suite("classic"), Grid(), GPU)
    assert {(case.workload, case.precision, case.batch, case.device_count) for case in cases} == cells


def test_flags_replace_a_suites_values_and_workload_picks_among_its_grids():
    cases = plan_cases(read_suite("standard"), Grid(workload="gpt2", mode="compiled"), GPU)
    assert [str(case) for case in cases] == ["gpt2 fp16 compiled batch 2", "gpt2 infer fp16 compiled batch 2"]


def test_cases_that_share_a_worker_stay_together():
    flags = Grid(workload="vgg16,cifar10", framework="tensorflow,torch", device_count="2,1", mode="eager")
    workers = [(case.framework, case.device_count) for case in plan_cases(None, flags, GPU)]
    assert workers == [(name, count) for name in ("tensorflow", "torch") for count in (1, 1, 2, 2)]


def test_an_id_gives_its_case_back():
    cases = plan_cases(read_suite("standard"), Grid(), GPU)
    assert [PlannedCase.from_id(case.id) for case in cases] == cases


def test_a_users_suite_may_be_typed_loosely(tmp_path):
    path = tmp_path / "mine.yaml"
    path.write_text("cases:\n  - workload: VGG16\n    batch: 32, 8\n    mode: [eager]\n", encoding="utf-16")
    cases = plan_cases(read_suite(str(path)), Grid(), GPU)
    assert [str(case) for case in cases] == ["vgg16 fp16 eager batch 8", "vgg16 fp16 eager batch 32"]


def test_a_mistake_in_a_suite_is_named_with_its_line(tmp_path):
    path = tmp_path / "mine.yaml"
    path.write_text("cases:\n  - workload: vgg61\n    batch: 0\n", encoding="utf-8")
    with pytest.raises(InputError) as refusal:
        read_suite(str(path))
    assert [problem.line for problem in refusal.value.problems] == [2, 3]
    assert 'did you mean "vgg16"' in str(refusal.value)


def test_a_plan_past_the_limit_is_refused():
    with pytest.raises(InputError, match="10,000 cases"):
        plan_cases(None, Grid(batch=range(1, 5000), device_count=range(1, 5000)), GPU)


def test_the_supervisor_loads_no_framework_and_nothing_of_the_site():
    code = "import sys, kurabe.cli.run, kurabe.cli.progress, kurabe.measure.running; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.split()
    assert "kurabe.measure.supervisor" in loaded
    assert not {"torch", "tensorflow", "mkdocs", "jinja2", "matplotlib", "kurabe.site"} & set(loaded)


def test_workload_picks_the_grid_that_names_none_for_resnet50():
    suite = Suite(cases=[Grid(batch="8", mode="eager")])
    cases = plan_cases(suite, Grid(workload="resnet50"), GPU)
    assert [str(case) for case in cases] == ["resnet50 fp16 eager batch 8"]


def test_a_suite_that_is_only_a_list_is_told_what_it_lacks(tmp_path):
    (tmp_path / "mine.yaml").write_text("- workload: vgg16\n", encoding="utf-8")
    with pytest.raises(InputError, match="add cases:"):
        read_suite(str(tmp_path / "mine.yaml"))
