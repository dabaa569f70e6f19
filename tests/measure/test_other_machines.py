"""Runs on machines that we do not have, from what their owners' bug reports show of them."""

import getpass
import socket
import sys

import pytest

import fake_gpus
import kurabe
from fake_gpus import FakeCard, add_pci_card, write_files
from kurabe.catalog.devices import builtin_catalog
from kurabe.errors import InputError
from kurabe.machine import gpus, sysfs
from kurabe.machine.frameworks import FrameworkFacts
from kurabe.measure import target
from kurabe.measure.bug_report import bug_report
from kurabe.measure.case import PlannedCase
from kurabe.measure.protocol import Ready, VisibleDevice
from kurabe.measure.request import Request
from kurabe.records import privacy
from kurabe.records.run import Environment
from kurabe.records.stored import read_runs

on_posix = pytest.mark.skipif(sys.platform == "win32", reason="a PCI address is no file name on Windows")
GENERIC = "AMD Radeon Graphics"
A770 = {"name": "Intel(R) Arc(TM) A770 Graphics", "memory_mib": 15473, "trains_fp16": False}
IN_RYZEN = {"name": "AMD Radeon(TM) Graphics", "gfx": "gfx1036", "integrated": True, "memory_mib": 58900}
RX_6800_XT = {"name": "AMD Radeon RX 6800 XT", "gfx": "gfx1030", "integrated": False, "memory_mib": 16368}


@pytest.fixture
def machine(monkeypatch, tmp_path):
    fake_gpus.install(monkeypatch, tmp_path)
    return lambda *cards: fake_gpus.install(monkeypatch, tmp_path, *cards)


def target_of(backend, *visible, gpus=()):
    devices = [VisibleDevice(**device) for device in visible]
    ready = Ready(facts=FrameworkFacts(name="torch", gpu_available=True), backend=backend, visible=devices)
    return target.find_target(Request(gpus=gpus), {"torch": ready})


def id_of(found, stated=None):
    return found.device_id(builtin_catalog(), stated)


@on_posix
def test_radeons_with_one_generic_name_are_told_apart_by_their_addresses(machine):
    listed = "744C,\tC8,\tAMD Radeon RX 7900 XTX\n15BF,\tC1,\tAMD Radeon 780M"
    write_files(sysfs.ROOT, {"usr/share/libdrm/amdgpu.ids": listed})
    add_pci_card(
        "0000:03:00.0", "0x1002", "0x744c", "amdgpu", revision="0xc8", hwmon__0__power1_cap=303 * 10**6
    )
    add_pci_card("0000:c5:00.0", "0x1002", "0x15bf", "amdgpu", revision="0xc1")
    visible = [
        {"name": GENERIC, "gfx": "gfx1103", "integrated": True, "address": "0000:c5:00.0"},
        {"name": GENERIC, "gfx": "gfx1100", "integrated": False, "address": "0000:03:00.0"},
    ]
    card, graphics = target_of("rocm", *visible), target_of("rocm", *visible, gpus=(0,))
    assert (id_of(card), card.cards, card.environment.power_limit_w) == ("rx-7900-xtx", (1,), 303)
    assert (id_of(graphics), graphics.environment.power_limit_w) == ("radeon-780m", None)


def test_a_radeon_that_nothing_names_is_offered_the_cards_of_its_architecture(machine):
    found = target_of("rocm", {"name": GENERIC, "gfx": "gfx1100", "integrated": False})
    with pytest.raises(InputError, match="rx-7900-xtx") as raised:
        id_of(found)
    assert "780m" not in str(raised.value)
    assert id_of(found, "RX 7900 XTX") == "rx-7900-xtx"


def test_on_windows_each_radeon_gets_its_own_driver_though_the_integrated_one_comes_first(
    machine, monkeypatch
):
    monkeypatch.setattr(
        gpus, "windows_adapters", lambda: [(IN_RYZEN["name"], "1.0"), (RX_6800_XT["name"], "2.0")]
    )
    assert target_of("rocm", IN_RYZEN, RX_6800_XT).environment.driver == "2.0"
    assert target_of("rocm", IN_RYZEN, RX_6800_XT, gpus=(0,)).environment.driver == "1.0"


def test_the_worker_that_measures_is_on_the_discrete_card(rig):
    (row,) = rig.run("--workload cifar10 --mode eager", cards=[IN_RYZEN, RX_6800_XT], backend="rocm").json
    assert (row["device"], [path.name for path in rig.folder.glob("used-*")]) == ("rx-6800-xt", ["used-1"])


@on_posix
def test_an_arc_beside_graphics_that_pytorch_hides_gets_its_power_limit(machine):
    add_pci_card("0000:00:02.0", "0x8086", "0x4680", "i915")
    add_pci_card("0000:03:00.0", "0x8086", "0x56a0", "i915", hwmon__hwmon1__power1_max=190_000_000)
    found = target_of("xpu", A770)
    assert (id_of(found), found.environment.power_limit_w) == ("arc-a770", 190)


def test_tensorflow_orders_nvidia_cards_by_speed_and_each_still_gets_its_own_limit(machine):
    machine(
        FakeCard("NVIDIA GeForce RTX 3060", limit_w=170), FakeCard("NVIDIA GeForce RTX 4090", limit_w=450)
    )
    found = target_of("cuda", {"name": "NVIDIA GeForce RTX 4090"}, {"name": "NVIDIA GeForce RTX 3060"})
    assert found.environment.power_limit_w == 450


@pytest.mark.parametrize(
    ("name", "cpu", "expected"),
    [
        ("Intel(R) Arc(TM) Graphics", "Intel(R) Core(TM) Ultra 7 155H", "arc-graphics-155h"),
        ("Intel(R) Graphics [0x64a0]", "Intel(R) Core(TM) Ultra 7 258V", "arc-140v"),
        ("Intel(R) Arc(TM) Graphics", "Intel(R) Core(TM) Ultra 5 226V", "arc-130v"),
        ("Intel(R) Arc(TM) Graphics", "Intel(R) Core(TM) Ultra 5 225H", "arc-130t"),
        ("Intel(R) Graphics [0xe223]", "Intel(R) Core(TM) Ultra 7 258V", "arc-pro-b70"),
    ],
)
def test_intel_graphics_without_a_name_goes_by_its_id_or_its_processor(
    machine, monkeypatch, name, cpu, expected
):
    monkeypatch.setattr(target, "describe_host", lambda: Environment(cpu=cpu))
    assert id_of(target_of("xpu", {"name": name})) == expected
    assert builtin_catalog().describe(expected).vendor == "Intel"


@pytest.mark.parametrize(
    ("name", "battery", "fan", "stated", "expected"),
    [
        ("RTX 2060", True, None, None, "rtx-2060-laptop"),
        ("GTX 1650", True, None, None, "gtx-1650-laptop"),
        ("GTX 1060", True, None, None, "gtx-1060-laptop"),
        ("RTX 2060", False, 49, None, "rtx-2060"),
        # A desktop on a UPS, or a card in a laptop's dock.
        ("RTX 2060", True, 49, None, "rtx-2060"),
        # A laptop whose battery is out, and a card without a fan on a UPS.
        ("RTX 2060", False, None, "RTX 2060 Laptop", "rtx-2060-laptop"),
        ("GTX 1650", True, None, "GTX 1650", "gtx-1650"),
        ("RTX 3060", True, None, None, "rtx-3060"),
    ],
)
def test_a_laptops_chip_with_the_desktop_cards_name(
    machine, monkeypatch, name, battery, fan, stated, expected
):
    machine(FakeCard(f"NVIDIA GeForce {name}", fan=fan, memory_mib=6144))
    monkeypatch.setattr("psutil.sensors_battery", lambda: object() if battery else None)
    assert id_of(target_of("cuda", {"name": f"NVIDIA GeForce {name}"}), stated) == expected


def test_a_card_that_no_laptop_has_cannot_be_called_a_laptops(machine):
    with pytest.raises(InputError, match="leave --device out"):
        id_of(target_of("cuda", {"name": "NVIDIA GeForce RTX 4090"}), "RTX 4090 Laptop")


@pytest.mark.parametrize(
    ("name", "stated", "expected"),
    [("NVIDIA A10-4Q", None, "a10-vgpu-4q"), ("GRID A100D-40C", "A100 80GB PCIe", "a100-pcie-80gb-vgpu-40c")],
)
def test_a_slice_is_never_stored_as_the_whole_card(machine, name, stated, expected):
    assert id_of(target_of("cuda", {"name": name}), stated) == expected


@pytest.mark.parametrize(
    ("name", "before", "after", "refused"),
    [
        ("RTX 3060 Laptop GPU", 115, 130, False),
        ("RTX 3060 Laptop GPU", 80, 130, True),
        ("RTX 3060", 155, 170, True),
    ],
)
def test_resuming_allows_for_dynamic_boost_but_not_for_another_limit(name, before, after, refused):
    then, now = (Environment(device_name=f"NVIDIA GeForce {name}", power_limit_w=w) for w in (before, after))
    assert bool(target.differences(then, now)) == refused


def test_rocm_gets_the_compiling_time_out_for_its_search():
    case = PlannedCase("resnet50", "torch", "train", "fp16", "synthetic", "eager", 64, 1)
    assert [Request().timeout_of(case, backend) for backend in ("cuda", "rocm")] == [300, 3600]
    assert Request(timeout=5).timeout_of(case, "rocm") == 5


def test_miopens_layout_variable_makes_a_variant(rig):
    variables = {"cards": [RX_6800_XT], "backend": "rocm", "pytorch_miopen_suggest_nhwc": "1"}
    (row,) = rig.run("--workload cifar10 --mode eager", **variables).json
    assert row["variant"] == "PYTORCH_MIOPEN_SUGGEST_NHWC=1"


def test_a_card_that_cannot_train_in_fp16_gets_bf16_unless_fp16_is_asked_for(rig):
    quick = rig.run("quick", cards=[A770], backend="xpu")
    assert (quick.code, {row["precision"] for row in quick.json}) == (0, {"bf16"})
    assert [row["precision"] for row in rig.run("--workload cifar10 --precision fp16").json] == ["fp16"]


@pytest.mark.parametrize(
    ("arguments", "cards", "faults", "reported"),
    [
        ("--precision tf32", [A770], {}, True),
        ("--batch 8,16", [A770], {"8": "oom"}, True),
        ("--precision tf32", [], {}, False),
    ],
)
def test_a_run_that_measured_nothing_fails(rig, arguments, cards, faults, reported):
    done = rig.run(f"--workload cifar10 {arguments}", cards=cards, faults=faults, backend="xpu")
    assert (done.code, "nothing was measured" in done.err, "kurabe serve" in done.err) == (1, True, False)
    assert ("```text" in done.err, len(read_runs(rig.site))) == (reported, 1)


def test_a_failure_ends_with_a_report_of_the_card_the_case_and_the_traceback(rig):
    done = rig.run("--workload cifar10 --batch 8,16", cards=[A770], backend="xpu", faults={"16": "error"})
    report = done.err[done.err.index("```text") :]
    assert report.rstrip().endswith("```")
    for part in ("A770", "backend: xpu", "b16.x1: failed", "kurabe/measure/trial.py", "--batch 8,16"):
        assert part in report
    assert "somebody" not in report


@pytest.mark.parametrize(
    ("faults", "said"),
    [
        ({"16": "error"}, r"(?s)1 of 2 cases.*```text.*A770.*trial\.py"),
        ({"8": "oom"}, "nothing was measured.*: oom"),
    ],
)
def test_from_python_a_failure_is_a_warning(rig, faults, said):
    rig.set(cards=[A770], backend="xpu", faults=faults)
    with pytest.warns(UserWarning, match=said):
        results = kurabe.run("cifar10", batch=[8, 16], site=rig.site.root)
    assert len(results) == 2


def test_a_card_that_kurabe_cannot_name_ends_with_a_report_too(rig):
    done = rig.run("--workload cifar10", cards=["NVIDIA Graphics Device"])
    assert (done.code, "NVIDIA Graphics Device" in done.err.partition("```text")[2]) == (2, True)


@pytest.mark.parametrize(
    ("line", "private", "kept"),
    [
        ('  File "/scratch/lab x/hanako/v/lib/site-packages/torch/nn.py", line 3', "hanako", "torch/nn.py"),
        (r'  File "D:\研究\花子\model.py", line 3', "花子", "model.py"),
        ("cannot open /data/acme-project/weights.bin now", "acme", "weights.bin now"),
        ("gcc -I/work/hanako/include -O3", "hanako", "-O3"),
        ("othernode7:812:812 [0] NCCL WARN Duplicate GPU", "othernode7", "NCCL WARN"),
        ("[othernode7:00812] *** Process received signal", "othernode7", "received signal"),
        ("no route from kirin-box for sato", "kirin", "no route"),
        ("no route from kirin-box for sato", "sato", "no route"),
        ("x" * 290 + " hf_" + "a1" * 15, "hf_a1", "xxx"),
        ("```\n# 12 images/s, fp16/bf16", "```\n#", "12 images/s, fp16/bf16"),
    ],
)
def test_a_report_holds_nothing_private(monkeypatch, machine, line, private, kept):
    monkeypatch.setattr(socket, "gethostname", lambda: "kirin-box")
    monkeypatch.setattr(getpass, "getuser", lambda: "sato")
    monkeypatch.setattr(privacy, "_identity", privacy._identity.__wrapped__)
    report = bug_report("kurabe run", ["it failed"], line)
    assert (private in report, kept in report) == (False, True)
