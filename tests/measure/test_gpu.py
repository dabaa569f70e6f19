"""What only a real NVIDIA or AMD card can show. Run with `pytest --gpu tests/measure/test_gpu.py`."""

import time

import pytest

from kurabe.measure.backends import MODULES
from kurabe.measure.case import PlannedCase
from kurabe.measure.process import LocalWorker
from kurabe.measure.protocol import Job, Start
from kurabe.measure.team import Team

pytestmark = pytest.mark.gpu

# The distance from eager's update, as a share of that update's length. A skipped update is 1.0 away.
UPDATE_TOLERANCE = 0.10
LOSS_TOLERANCE = 0.002


def prepared(workload, mode, batch):
    import torch

    from kurabe.measure.backends.torch.devices import choose_device
    from kurabe.measure.backends.torch.group import Group
    from kurabe.measure.backends.torch.networks import build_task
    from kurabe.measure.backends.torch.step import TorchStep

    torch.backends.cudnn.allow_tf32 = False
    device = choose_device(Start(module=MODULES["torch"]))
    case = PlannedCase(workload, "torch", "train", "fp16", "synthetic", mode, batch, 1)
    torch.manual_seed(0)
    task = build_task(case, device.handle)
    for name, module in task.named_modules():
        if isinstance(module, torch.nn.Dropout):
            module.p = 0.0
        if name.endswith("bn3"):
            # At full strength an untrained ResNet magnifies rounding until it swamps the gradient.
            torch.nn.init.constant_(module.weight, 0.1)
    return TorchStep(task, case, device, Group(device))


def state_of(step):
    moments = [tensor for state in step.optimizer.state.values() for _, tensor in sorted(state.items())]
    return [*step.task.state_dict().values(), *step.task.batch, *moments, step.scaler._scale]


def one_step_from(state, step):
    """Restore in place, since a graph holds the addresses, then step. Gives the loss and the update."""
    import torch

    for tensor, saved in zip(state_of(step), state, strict=True):
        tensor.copy_(saved)
    weights = [weight.detach() for weight in step.task.parameters() if weight.requires_grad]
    before = torch.cat([weight.flatten() for weight in weights])
    step.run()
    return step.last_loss(), torch.cat([weight.flatten() for weight in weights]) - before


@pytest.mark.parametrize(
    ("workload", "mode", "batch"),
    [
        ("resnet50", "compiled", 64),
        # Its largest kernels can need more blocks than one side of a launch grid holds.
        ("resnet50", "compiled", 256),
        ("resnet50", "graph", 64),
        ("vgg16", "graph", 16),
        ("vgg16", "compiled", 16),
        ("cifar10", "compiled", 128),
        ("gpt2", "graph", 2),
        ("gpt2", "compiled", 2),
        ("sd-lora", "graph", 1),
    ],
)
def test_one_step_gives_the_loss_and_the_update_of_eager(workload, mode, batch):
    eager = prepared(workload, "eager", batch)
    for _ in range(10):
        eager.run()
    # With no momentum left, the update is this step's gradient and nothing older.
    for moments in eager.optimizer.state.values():
        moments.get("momentum_buffer", moments.get("exp_avg")).zero_()
    eager.scaler._scale.div_(4)
    state = [tensor.clone() for tensor in state_of(eager)]
    wanted_loss, wanted_update = one_step_from(state, eager)
    loss, update = one_step_from(state, prepared(workload, mode, batch))
    distance = float((update - wanted_update).norm() / wanted_update.norm())
    print(f"\n{workload} {mode}: loss {loss:.6f} against {wanted_loss:.6f}, update {distance:.4f} away")
    assert loss == pytest.approx(wanted_loss, rel=LOSS_TOLERANCE)
    assert distance < UPDATE_TOLERANCE


@pytest.mark.parametrize(("workload", "mode"), [("resnet50", "graph"), ("cifar10", "eager")])
def test_one_rank_trains_over_nccl(tmp_path, workload, mode):
    team = Team([LocalWorker(Start(module=MODULES["torch"], meeting_file=str(tmp_path / "meeting")))])
    case = PlannedCase(workload, "torch", "train", "fp16", "synthetic", mode, 32, 1)
    try:
        team.wait_ready()
        (outcome,) = team.measure(Job(case=case), 120, lambda _: None)
    finally:
        team.stop()
    assert outcome.status == "ok", outcome.reason
    assert outcome.timed.windows[-1].loss < outcome.timed.first_loss


def test_more_gpus_than_there_are_is_unsupported(kurabe, site):
    done = kurabe("run", "--site", site.root, "--workload", "cifar10", "--device-count", "1,64", "--json")
    assert [(row["device_count"], row["status"]) for row in done.json] == [
        *[(1, "ok")] * 2,
        *[(64, "unsupported")] * 2,
    ]


def test_compiled_fp16_is_not_served_the_code_that_was_compiled_for_bf16():
    from kurabe.measure.backends.torch.backend import open_backend

    backend, losses = open_backend(Start(module=MODULES["torch"])), {}
    for precision, mode in [("fp16", "eager"), ("bf16", "compiled"), ("fp16", "compiled")]:
        case = PlannedCase("resnet50", "torch", "train", precision, "synthetic", mode, 64, 1)
        losses[precision, mode] = backend.prepare(Job(case=case)).first_loss
        backend.release()
    # The two types round differently enough to show in the untrained network's loss.
    to_eager, to_bf16 = (abs(losses["fp16", "compiled"] - other) for other in list(losses.values())[:2])
    assert to_eager < to_bf16


def test_a_slow_host_does_not_hide_the_faster_of_two_kernels():
    import torch

    from kurabe.measure.backends.torch.tuning import kernel_milliseconds

    short, long = (torch.zeros(size, device="cuda") for size in (8, 2**24))
    late = kernel_milliseconds(lambda: (time.sleep(0.001), short.add_(1)))
    assert late < kernel_milliseconds(lambda: long.add_(1))
