"""Users' own models: built in this process where that shows it, and once from end to end."""

import json
import sys

import pytest

import kurabe as package
from kurabe.errors import InputError
from kurabe.measure.backends import MODULES
from kurabe.measure.options import request_from
from kurabe.measure.own import building
from kurabe.measure.own.identifying import identify, identify_again, resumed_cases
from kurabe.measure.own.source import MODULE
from kurabe.measure.plan import Defaults, not_offered, plan_cases
from kurabe.measure.protocol import EVENT, Job, Start
from kurabe.measure.team import TeamError
from kurabe.measure.trial import try_case
from kurabe.records.run import Run
from kurabe.records.stored import read_runs
from own_models import LLAMA, LLAMA_PARAMETERS, MLP, MLP_PARAMETERS, write_config, write_model
from sample_runs import DAY


class HereLauncher:
    """Stands for the launcher and its team. Messages still go through JSON."""

    def __init__(self, needs):
        self.needs = needs

    def team(self, framework, count):
        self.needs(framework, "timm", "transformers")
        module = pytest.importorskip(MODULES[framework])
        self.backend = module.open_backend(Start(module=module.__name__, on_cpu=True))
        return self

    def measure(self, job, timeout, on_stage):
        path = list(sys.path)
        try:
            outcome = try_case(self.backend, Job.model_validate_json(job.model_dump_json()), on_stage)
        finally:
            self.forget(path)
        if not outcome.healthy:
            raise TeamError(outcome, "")
        return [EVENT.validate_json(outcome.model_dump_json())]

    def forget(self, path):
        for name in [MODULE, "layers"]:
            sys.modules.pop(name, None)
        building._File.current, sys.path[:] = None, path


def planned(workload, **options):
    listed = {key: [value] if isinstance(value, str) else value for key, value in options.items()}
    request = request_from({"workload": [workload], **listed})
    return plan_cases(None, request.flags, Defaults(True, False)), request


@pytest.fixture
def launcher(needs, monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", sys.dont_write_bytecode)
    return HereLauncher(needs)


@pytest.fixture
def built(launcher):
    def build(workload, **options):
        cases, request = planned(workload, **options)
        cases, models = identify(cases, launcher, request)
        return cases[0], models[0]

    return build


def test_one_call_from_python_measures_checks_and_parts_two_models_of_one_name(
    kurabe, site, tmp_path, needs, monkeypatch
):
    needs("torch")
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    ran = tmp_path / "ran"
    # Each has a module called `layers`, and only that differs.
    text = f"""
        import torch
        from layers import WIDTH
        open({str(ran)!r}, "w").close()

        def build(batch):
            return torch.nn.Linear(WIDTH, 3), torch.randn(batch, WIDTH), torch.randint(3, (batch,))
    """
    for width in (4, 5):
        write_model(tmp_path / f"実験{width}", f"WIDTH = {width}", "layers.py")
    workloads = [write_model(tmp_path / f"実験{width}", text) for width in (4, 5)]
    results = package.run(workloads, site=site.root, device="cpu", batch=2, machine="desk")
    frame, (stored,) = results.frame(), read_runs(site)
    assert frame[["status", "unit", "machine"]].to_numpy().tolist() == [["ok", "examples/s", "desk"]] * 2
    assert (frame.last_loss < frame.first_loss).all()
    assert [(m.name, m.parameters, m.files) for m in stored.run.models] == [
        ("model.py:build", 15, {}),
        ("model.py:build", 18, {}),
    ]
    assert list(frame.workload) == [model.workload for model in stored.run.models]
    assert len(results.where(workload=workloads[0])) == 2
    kept = "".join(path.read_text("utf-8") for path in stored.folder.iterdir())
    assert ("WIDTH" in kept, "実験" in kept, list(tmp_path.rglob("__pycache__"))) == (False, False, [])
    ran.unlink()
    assert kurabe("check", "--site", site.root).code == 0
    assert not ran.exists()
    table = stored.folder / "results.csv"
    table.write_text(table.read_text("utf-8").replace(",synthetic,,2,", ",synthetic,,3,"), "utf-8")
    said = kurabe("check", "--site", site.root).out
    assert ("batch is 3, not 2" in said, "hold 2 items a step" in said) == (True, True)


def test_a_mistake_stops_the_command_before_anything_is_written(kurabe, site, tmp_path, needs):
    needs("torch")
    workload = write_model(tmp_path / "m", MLP.replace("nn.ReLU()", "nn.Relu()"))
    done = kurabe("run", "--site", site.root, "--device", "cpu", "--workload", f"cifar10,{workload}")
    assert (done.code, list(site.runs.iterdir())) == (2, [])
    assert "error: model.py line 5: AttributeError: module 'torch.nn' has no attribute 'Relu'" in done.err


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("model.py", "add the function to call"),
        ("model.py:biuld", 'did you mean "build"'),
        ("absent.py:build", "no such file"),
        ("broken.py:build", "broken.py line 2: SyntaxError"),
        ("torchvision:resnet18", "FILE.py:FUNCTION, timm:NAME or hf:NAME"),
        ("timm:hf-hub:somebody/model", "name a model of timm"),
        ("hf:./absent", "neither a folder nor a name"),
        ("hf:.", "has no config.json"),
    ],
)
def test_what_shows_without_running_anything_is_refused_at_once(kurabe, tmp_path, monkeypatch, typed, said):
    write_model(tmp_path)
    write_model(tmp_path, "import torch\ndef build(batch)\n", "broken.py")
    monkeypatch.chdir(tmp_path)
    done = kurabe("run", "--workload", typed, "--dry-run")
    assert (done.code, said in done.err) == (2, True), done.err


FORWARD = """
    import torch
    class Net(torch.nn.Linear):
        def forward(self, x):
            return super().forward(x).view(7, -1)
    def build(batch):
        return Net(8, 3), torch.randn(batch, 8), torch.randint(3, (batch,))
"""


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (FORWARD, "model.py line 4: RuntimeError: shape"),
        ("import layers\nbuild = 1", "layers.py line 2: ZeroDivisionError"),
        ("import sys\nsys.exit(3)\nbuild = 1", "model.py line 2: SystemExit"),
        ("import kurabe\nkurabe.run('timm:x', site='.')\nbuild = 1", "line 2: InputError: .*__main__"),
        (MLP.replace("randn(batch, 8)", "randn(batch, 9)"), "model.py line 6: RuntimeError: mat1 and mat2"),
        (MLP.replace("batch,", "64,"), r"line 6: at batch 4 the inputs are \(64, 8\)"),
        (MLP.replace("randint(3,", "randint(5, 6,"), "line 6: the targets go up to 5, and .* only 3 classes"),
        (MLP.replace("randint(3, (batch,))", "randn(batch)"), "line 6: the targets are not class numbers"),
        (MLP.replace("return model,", "return model #"), "line 6: build returned a Sequential; return"),
        (
            MLP.replace("return model,", "return model.half(),"),
            "line 6: the model has weights in torch.float16",
        ),
        (MLP.replace("return model,", "return model.requires_grad_(False),"), "no parameter to train"),
        (MLP.rstrip() + ", lambda output, targets: output", "a tensor of one number"),
    ],
)
def test_a_mistake_is_named_with_the_users_own_line(built, tmp_path, monkeypatch, text, said):
    write_model(tmp_path, "ONE = 1\nONE / 0", "layers.py")
    (tmp_path / "data").mkdir()
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match=said):
        built(write_model(tmp_path, text))


def test_a_mistake_at_one_of_several_input_sizes_names_the_size(built, tmp_path):
    text = MLP.replace("build(batch)", "build(batch, input_size=8)").replace(
        "batch, 8)", "batch, input_size)"
    )
    with pytest.raises(InputError, match=r"line 6: RuntimeError: mat1 .* \(at input size 9\)$"):
        built(write_model(tmp_path, text), input_size="8,9")


def test_the_digest_follows_the_definition_and_the_weights_and_nothing_else(built, tmp_path, monkeypatch):
    def name(folder, text=MLP, **options):
        return built(write_model(tmp_path / folder, text), **options)[0].workload

    case, model = built(write_model(tmp_path / "a"))
    assert (model.parameters, model.workload[:-8]) == (MLP_PARAMETERS, "model-build-")
    assert name("elsewhere", batch="16", precision="bf16", phase="infer") == case.workload
    windows = tmp_path / "a" / "model.py"
    windows.write_bytes(b"\xef\xbb\xbf" + windows.read_bytes().replace(b"\n", b"\r\n"))
    assert built(f"{windows}:build")[0].workload == case.workload
    assert name("tanh", MLP.replace("ReLU", "Tanh")) != case.workload
    outside, names = MLP.replace("16", "int(__import__('os').environ['WIDTH'])"), set()
    for width in ("16", "17"):
        monkeypatch.setenv("WIDTH", width)
        names.add(name("outside", outside))
    assert len(names) == 2


def test_a_file_that_changes_during_a_run_is_not_measured_or_resumed_as_the_same(built, launcher, tmp_path):
    workload = write_model(tmp_path)
    case, model = built(workload)
    run = Run(format=1, recorded=DAY, cases=[case.id], models=[model])
    request = request_from({"workload": [workload]})
    assert identify_again(resumed_cases(run, request), launcher, request) == [case]
    with pytest.raises(InputError, match="say where that is with --workload"):
        resumed_cases(run, request_from({}))
    write_model(tmp_path, MLP.replace("ReLU", "Tanh"))
    with pytest.raises(InputError, match="has changed since"):
        identify_again(resumed_cases(run, request), launcher, request)
    with pytest.raises(TeamError, match="not the model that the run began with"):
        launcher.measure(Job(case=case), 1, lambda stage: None)


SEQUENCES = """
    import numpy, torch
    class Net(torch.nn.Module):
        def __init__(self):
            super().__init__()
            self.embed, self.head = torch.nn.Embedding(10, 4), torch.nn.LazyLinear(10)
        def forward(self, tokens, scale):
            return {"logits": self.head(self.embed(tokens) * scale)}
    def build(batch, input_size=6):
        tokens, net = numpy.ones((batch, input_size), "int64"), Net()
        return net, {"tokens": tokens, "scale": 2}, tokens
"""


def test_tokens_are_counted_and_a_function_may_take_the_input_size(built, tmp_path):
    workload = write_model(tmp_path, SEQUENCES)
    (usual, model), (longer, _) = built(workload), built(workload, input_size="12", batch="max")
    assert (usual.size, longer.size, longer.spec.items(longer.size, "train")) == (6, 12, 12)
    assert (usual.spec.unit, usual.workload, model.parameters) == ("tokens/s", longer.workload, 40 + 50)
    with pytest.raises(InputError, match=r"define it as build\(batch, input_size=DEFAULT\)"):
        built(write_model(tmp_path), input_size="12")


def test_a_loss_and_an_optimizer_of_ones_own_are_the_ones_used(built, launcher, tmp_path):
    text = """
        import torch
        def build(batch):
            net = torch.nn.Linear(1, 1, bias=False)
            torch.nn.init.ones_(net.weight)
            sgd = torch.optim.SGD(net.parameters(), lr=0.25)
            return net, torch.ones(batch, 1), torch.full((batch, 1), 3.0), torch.nn.MSELoss(), sgd
    """
    case, _ = built(write_model(tmp_path, text))
    path, step = list(sys.path), launcher.backend.prepare(Job(case=case))
    launcher.forget(path)
    # The loss is (1 - 3) ** 2, and its slope -4.
    assert (step.first_loss, step.task.network.weight.item()) == (4, 2)


def test_the_files_are_kept_only_on_request_and_never_with_a_secret(built, tmp_path):
    write_model(tmp_path, "ONE = 1\n", "layers.py")
    workload = write_model(tmp_path, "\n    import layers" + MLP)
    texts = {name: (tmp_path / name).read_text("utf-8") for name in ("model.py", "layers.py")}
    assert built(workload, publish_model=True)[1].files == texts
    write_model(tmp_path, "\nDATA = '/home/alice/data'\n", "layers.py")
    assert built(workload)[1].files == {}
    with pytest.raises(InputError, match=r"layers\.py line 1: this looks like a home path"):
        built(workload, publish_model=True)


def test_timm_builds_a_name_at_any_size(built):
    import timm

    case, model = built("timm:test_vit", input_size="32", input="real")
    wanted = sum(weight.numel() for weight in timm.create_model("test_vit", img_size=32).parameters())
    assert (model.parameters, case.size, case.spec.unit, not_offered(case)) == (wanted, 32, "images/s", None)
    with pytest.raises(InputError, match='did you mean "resnet18"'):
        built("timm:resnet_18")


SMALL = {"hidden_size": 8, "intermediate_size": 8, "num_hidden_layers": 1, "num_attention_heads": 2}


@pytest.mark.parametrize(
    ("settings", "kind", "unit"),
    [
        (LLAMA, "LlamaForCausalLM", "tokens/s"),
        ({**SMALL, "model_type": "bert", "vocab_size": 50}, "BertForMaskedLM", "tokens/s"),
        (
            {**SMALL, "model_type": "bert", "architectures": ["BertForSequenceClassification"]},
            "BertForSequenceClassification",
            "examples/s",
        ),
        (
            {"model_type": "t5", "d_model": 8, "d_ff": 8, "num_layers": 1, "vocab_size": 50},
            "T5ForConditionalGeneration",
            "tokens/s",
        ),
        ({**SMALL, "model_type": "vit"}, "ViTForImageClassification", "images/s"),
    ],
)
def test_a_configuration_gets_its_head_in_fp32(built, launcher, tmp_path, settings, kind, unit):
    case, _ = built(write_config(tmp_path, settings), input_size="16")
    network = launcher.backend.prepare(Job(case=case)).task.network
    assert (type(network).__name__, case.spec.unit, str(network.dtype)) == (kind, unit, "torch.float32")


def test_a_configuration_never_brings_code(built, tmp_path):
    write_model(tmp_path, "raise SystemExit('it ran')", "remote.py")
    code = {"auto_map": {"AutoConfig": "remote.Config", "AutoModelForCausalLM": "remote.Model"}}
    kernels = dict.fromkeys(["attn_implementation", "_attn_implementation_internal"], "not-an-attention")
    case, model = built(write_config(tmp_path, LLAMA | code | kernels), publish_model=True)
    assert (model.parameters, case.size) == (LLAMA_PARAMETERS, 16)
    assert json.loads(model.files["config.json"]).keys() == LLAMA.keys() - {"torch_dtype"}
    with pytest.raises(InputError, match="never runs remote code"):
        built(write_config(tmp_path, code | {"model_type": "homemade"}))
    with pytest.raises(InputError, match="at most 16 tokens"):
        built(write_config(tmp_path), input_size="17")


KERAS = """
    import keras, numpy
    def build(batch):
        model = keras.Sequential([keras.layers.Dense(16, "relu"), keras.layers.Dense(3)])
        return model, numpy.random.rand(batch, 8), numpy.random.randint(3, size=batch)
"""


def test_a_keras_model_trains_in_tensorflow(built, launcher, tmp_path):
    case, model = built(write_model(tmp_path, KERAS))
    assert (case.framework, model.parameters) == ("tensorflow", MLP_PARAMETERS)
    path, step = list(sys.path), launcher.backend.prepare(Job(case=case))
    launcher.forget(path)
    step.run()
    assert (step.last_loss() < step.first_loss, step.weights_moved()) == (True, True)
    with pytest.raises(InputError, match="line 4: the model is a Sequential; add --framework tensorflow"):
        built(write_model(tmp_path, KERAS), framework="torch")


def test_python_refuses_a_function_that_no_file_holds_and_an_unknown_option(site):
    with pytest.raises(InputError, match="top level of a"):
        package.run(lambda batch: None, site=site.root)
    with pytest.raises(InputError, match="that is a model; give a function"):
        package.run(type("Net", (), {"state_dict": dict, "__call__": print})(), site=site.root)
    with pytest.raises(InputError, match='did you mean "batch"'):
        package.run("cifar10", site=site.root, batches=8)
