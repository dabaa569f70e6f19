import csv
import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kurabe.catalog.devices import MAX_NAME_LENGTH, DeviceCatalog, builtin_catalog
from kurabe.errors import InputError
from kurabe.records.fields import IDENTIFIER

CATALOG = builtin_catalog()

# Ids name folders and pages, so each of these is fixed for good.
SPELLINGS = {
    "rtx-4090": "NVIDIA GeForce RTX 4090|ＲＴＸ４０９０|4090 24GB|GeForceRTX4090|**RTX 4090**|RTX 4090 / 450W"
    "|MSI RTX 4090 Ventus 3X 24G|RTX 4090 PCIe 4.0 x16|i9-13900K + RTX 4090|RTX 4090（24GB）"
    "|Ryzen 9 7950X + 4090|Ryzen 9 7900X (Nvidia 4090)",
    "rtx-4090-d": "RTX 4090D|NVIDIA GeForce RTX 4090 D|4090D",
    "rtx-4090-laptop": "NVIDIA GeForce RTX 4090 Laptop GPU|RTX 4090 Mobile|RTX4090ノート|RTX 4090M",
    "rtx-5090-d-v2": "NVIDIA GeForce RTX 5090 D v2|RTX5090Dv2",
    "rtx-4070-ti-super": "RTX 4070TiS|4070 Ti Super|RTX 4070 SUPER Ti",
    "rtx-4060-ti": "RTX 4060Ti 8G|NVIDIA GeForce RTX 4060 Ti",
    "rtx-4060-ti-16gb": "RTX 4060 Ti 16GB|4060ti16gb",
    "rtx-3060": "RTX 3060 12GB|GTX 3060",
    "rtx-2080-super-max-q": "GeForce RTX 2080 Super with Max-Q Design|RTX 2080 SUPER MAX-Q",
    "rtx-a6000": "a6000|NVIDIA RTX A6000|Lambda Cloud — RTX A6000|RTXA6000",
    "rtx-6000-ada": "6000Ada|NVIDIA_RTX_6000_Ada_Generation|NVIDIA RTX 6000 Ada Gene...|Ada 6000",
    "quadro-rtx-6000": "Quadro_RTX_6000",
    "quadro-rtx-6000-vgpu-6q": "GRID RTX6000P-6Q",
    "quadro-rtx-8000": "RTX 8000|Quadro 8000",
    "rtx-pro-6000-blackwell-server": "RTX 6000 Pro Server|RTX 6000 Blackwell Server Edition",
    "rx-vega-64-liquid": "Vega 64 Liquid",
    "quadro-6000": "Quadro 6000",
    "rtx-pro-6000-blackwell-max-q": "pro6000maxq|NVIDIA RTX PRO 6000 Blackwell Max-Q Workstation Edition",
    "rtx-pro-6000-blackwell-workstation": "RTX PRO 6000 WS|RTX PRO 6000 Blackwell Workstation Edition",
    "titan-x-pascal": "TITAN X(Pascal)|Pascal Titan X",
    "titan-x-maxwell": "GeForce GTX TITAN X|Maxwell Titan X",
    "h100-sxm-80gb": "NVIDIA H100 80GB HBM3|H100 SXM5|cloud_1xH100_80GB_SXM5_192-0-2-3_v2",
    "h100-pcie-80gb": "NVIDIA H100 PCIe|H100 80GB PCIe Gen5",
    "h100-nvl": "NVIDIA H100 NVL|H100 94GB NVL",
    "h200": "NVIDIA H200|H200 SXM|H200_140GB_SXM_h200_v2",
    "h200-nvl": "NVIDIA_H200_NVL|H200 PCIe",
    "h20-141gb": "NVIDIA H20-3e",
    "gh200-144gb": "NVIDIA GH200 144G HBM3e",
    "a100-sxm-40gb": "NVIDIA A100-SXM4-40GB|A100 40G SXM",
    "a100-sxm-40gb-mig-1g-5gb": "NVIDIA A100-SXM4-40GB MIG 1g.5gb",
    "a40": "A40 48GB|A40 Llama-3-8B",
    "a40-vgpu-48q": "NVIDIA A40-48Q|nvidia_a40_48q|ＮＶＩＤＩＡ　Ａ４０－４８Ｑ",
    "a10-vgpu-4q": "NVIDIA A10-4Q",
    "l4": "L4-8B",
    "l40s-vgpu-12c": "NVIDIA L40S-12C",
    "tesla-t4-vgpu-2b": "GRID T4-2B",
    "rtx-a6000-vgpu-24q": "NVIDIA RTXA6000-24Q",
    "rtx-6000-ada-vgpu-8q": "NVIDIA RTX6000-Ada-8Q",
    "rtx-5070-laptop": "GB206M [GeForce RTX 5070 Max-Q / Mobile]|RTX 5070 Max-Q|RTX 5070 Laptop GPU",
    "rtx-2070-super-laptop": "TU104M [GeForce RTX 2070 SUPER Mobile / Max-Q]",
    "rtx-a4000-laptop": "RTX A4000 Mobile / Max-Q",
    "rtx-5080": "Gigabyte Aorus 5080|ASUS TUF Gaming 5080 OC",
    "gtx-780-m": "GeForce GTX 780M",
    "mtt-m1000": "MTT M1000",
    "mtt-s3000": "Mthreads S3000|Moore Threads MTT S3000",
    "apple-m1-7-core-gpu": "Apple M1 4P+4E+7GPU|M1 7c|M1 (7 GPU cores)",
    "apple-m2-max-38-core-gpu": "M2 Max 12CPU+38GPU 96GB|M2 Max 38c|M2Max 8P+4E+38GPU"
    "|M2 Max 12C/38C|M2 Max 38コア",
    "apple-m2-max": "M2 Max 12-core|M2 Max 12c|M2 Max (12-core CPU)",
    "tesla-p100-pcie-12gb": "Tesla P100-PCIE-12GB|P100 12GB",
    "tesla-m4": "Tesla M4",
    "grid-k520": "Tesla GRID K520",
    "rx-6650-xt": "RX 6650XT|AMD Radeon RX 6650 XT|6650xt",
    "rx-vega-64": "Vega64|Radeon RX Vega 64",
    "mi250x": "AMD Instinct MI250X (gfx90a:sramecc+:xnack-)|MI 250X",
    "mi60": "Radeon Instinct MI60",
    "arc-b580": "Intel(R) Arc(TM) B580 Graphics|Intel(R) Graphics [0xe20b]|B580",
    "arc-pro-b60": "Intel(R) Arc(TM) Pro B60 Graphics|Arc B60|B60",
    "apple-m4": "Apple M4|M4|MacBook Air M4 16GB",
    "apple-m3-max-40-core-gpu": "M3 Max 40‑Core GPU 64GB|Apple M3 Max, 16-core CPU, 40-core GPU",
    "core-i5-5575r": "Intel(R) Core(TM) i5-5575R CPU @ 2.80GHz|iMac, Core i5-5575R",
    "core-i9-13900k": "13th Gen Intel(R) Core(TM) i9-13900K|i9 13900K|13900K",
    "core-ultra-9-285k": "Intel(R) Core(TM) Ultra 9 285K",
    "xeon-e5-2630-v3": "Intel(R) Xeon(R) CPU E5-2630 v3 @ 2.40GHz|E5-2630v3",
    "xeon-platinum-8480c": "INTEL(R) XEON(R) PLATINUM 8480C|Xeon 8480C",
    "ryzen-5950x": "AMD Ryzen 9 5950X 16-Core Processor|Ryzen9 5950X|Ryzen 5950X|5950X",
    "ryzen-5600g": "AMD Ryzen 5 5600G with Radeon Graphics",
    "ryzen-ai-max-395": "AMD RYZEN AI MAX+ 395 w/ Radeon 8060S",
    "epyc-7352": "AMD EPYC 7352 24-Core Processor",
    "epyc-unknown-model": "AMD EPYC|AMD EPYC Processor",
    "xeon-unknown-model": "Intel(R) Xeon(R) Processor|Intel(R) Xeon(R) CPU @ 2.20GHz",
    "tpu-v5e": "Google TPU v5e",
}
UNRELEASED = {
    "rtx-6090": "NVIDIA GeForce RTX 6090|RTX6090 32GB",
    "rtx-6080-ti-laptop": "NVIDIA GeForce RTX 6080 Ti Laptop GPU|RTX 6080Ti Mobile",
    "rtx-pro-5000-rubin": "NVIDIA RTX PRO 5000 Rubin",
    "rtx-6090x": "NVIDIA GeForce RTX 6090X",
    "rtx-b6000": "NVIDIA RTX B6000",
    "l60s": "NVIDIA L60S",
    "b40": "NVIDIA B40",
    "nvidia-z7": "NVIDIA Z7",
    "b400": "NVIDIA B400|B400 SXM7",
    "b400-nvl": "NVIDIA B400 NVL",
    "rx-10070-xt": "AMD Radeon RX 10070 XT|RX10070XT",
    "mi450x": "AMD Instinct MI450X|mi450x",
    "arc-c770": "Intel(R) Arc(TM) C770 Graphics|ARC C770",
    "apple-m6-max": "Apple M6 Max|M6 Max",
}


@pytest.mark.parametrize(("id", "spellings"), (SPELLINGS | UNRELEASED).items())
def test_every_spelling_of_a_product_gives_its_id(id, spellings):
    names = [*spellings.split("|"), id, CATALOG.display_name(id)]
    assert {name: CATALOG.identify(name).id for name in names} == dict.fromkeys(names, id)
    assert {CATALOG.identify(name).count for name in names} == {1}
    assert CATALOG.display_name(id) != id


def test_unreleased_cards_have_no_entry():
    assert [id for id in UNRELEASED if CATALOG.get(id)] == []


@pytest.mark.parametrize(
    ("name", "id", "count"),
    [
        ("RTX 3090 x 2", "rtx-3090", 2),
        ("RTX3090x2", "rtx-3090", 2),
        ("2x M2 Ultra 24CPU+76GPU", "apple-m2-ultra-76-core-gpu", 2),
        ("Tesla M4 8 GPUs", "tesla-m4", 8),
        ("NVIDIA A40-48Q x 2", "a40-vgpu-48q", 2),
        ("RTX 3090x 2", "rtx-3090", 2),
        ("2x RTX 3090", "rtx-3090", 2),
        ("Four RTX 3090", "rtx-3090", 4),
        ("2 x 4090", "rtx-4090", 2),
        ("ＲＴＸ　３０９０　×　２", "rtx-3090", 2),
        ("RTX 3090 2枚", "rtx-3090", 2),
        ("RTX 3080Tix2", "rtx-3080-ti", 2),
        ("3090 24GB * 6", "rtx-3090", 6),
        ("4xV100 16GB", "tesla-v100-16gb", 4),
        ("MI300X x8", "mi300x", 8),
        ("8xMI300X", "mi300x", 8),
        ("H100 SXM x 384", "h100-sxm-80gb", 384),
        ("Vega 64 x 2", "rx-vega-64", 2),
        ("TITAN X (Pascal) x4", "titan-x-pascal", 4),
        ("CPU: Dual Xeon E5-2630 v3", "xeon-e5-2630-v3", 2),
        ("cloud_8x_Texas_2xH100_80GB_SXM5_v2", "h100-sxm-80gb", 2),
        ("ASUS Dual RTX 4060", "rtx-4060", 1),
        ("3970X-GeForce_RTX_3090", "rtx-3090", 1),
        ("AmpereOne A192-32X", None, 1),
        ("2x AmpereOne A96-37X", None, 2),
    ],
)
def test_a_count_is_read_and_leaves_the_id_alone(name, id, count):
    match = CATALOG.identify(name)
    assert (match.id, match.count, match.count_stated) == (id, count, count > 1)


@pytest.mark.parametrize(
    ("name", "candidates"),
    [
        ("RTX6000", {"quadro-rtx-6000", "rtx-a6000", "rtx-6000-ada"}),
        ("RTX A6000 Ada", {"rtx-a6000", "rtx-6000-ada"}),
        ("H100", {"h100-sxm-80gb", "h100-pcie-80gb", "h100-nvl"}),
        ("A100 80GB", {"a100-sxm-80gb", "a100-pcie-80gb"}),
        ("TitanX", {"titan-x-maxwell", "titan-x-pascal"}),
        ("GTX 1060", {"gtx-1060-3gb", "gtx-1060-6gb"}),
        ("NVIDIA GeForce RTX 2080 ...", {"rtx-2080-super", "rtx-2080-ti"}),
        ("NVIDIA GeForce RTX 6090 ...", {"rtx-6090"}),
        ("Device 687f", {"rx-vega-56", "rx-vega-64"}),
        ("AMD Instinct MI250X/MI250", {"mi250", "mi250x"}),
        ("Ellesmere [Radeon RX 470/480]", {"rx-470", "rx-480"}),
        ("RTX 3090 + RTX 4090", {"rtx-3090", "rtx-4090"}),
        ("AMD Radeon Graphics", {"radeon-780m", "radeon-890m"}),
    ],
)
def test_an_ambiguous_name_gives_candidates_and_no_id(name, candidates):
    match = CATALOG.identify(name)
    assert match.id is None
    assert candidates <= set(match.candidates)
    assert [CATALOG.identify(id).id for id in match.candidates] == list(match.candidates)
    with pytest.raises(InputError, match=min(candidates)):
        CATALOG.require(name)


@pytest.mark.parametrize(
    "name",
    ["", "banana", "GPU", "CPU-only", "NVIDIA Graphics Device", "resnet50", "Inception-V4", "2048", "1060.5"],
)
def test_what_is_no_device_gives_nothing(name):
    assert (CATALOG.identify(name).id, CATALOG.identify(name).candidates) == (None, ())


@pytest.mark.parametrize(
    "name", ["GRID A100D-40C", "GRID V100DX-16Q", "NVIDIA H100XM-80C", "GRID A100-3-20C"]
)
def test_a_slice_is_never_a_whole_card(name):
    match = CATALOG.identify(name, memory_gb=40)
    assert [id for id in (match.id, *match.candidates) if id and "-vgpu-" not in id] == []


def test_an_id_that_a_max_q_name_once_gave_still_resolves_and_shares_the_laptops_speed():
    device = CATALOG.describe(CATALOG.identify("rtx-3080-max-q").id)
    assert (device.id, device.name, device.speed_id) == (
        "rtx-3080-max-q",
        "RTX 3080 Max-Q",
        "rtx-3080-laptop",
    )


def test_no_devices_at_all_is_not_read_as_one():
    assert CATALOG.identify("RTX 3090 x 0").id is None


@pytest.mark.parametrize(
    ("name", "memory_gb", "id"),
    [
        ("NVIDIA GeForce RTX 4060 Ti", 16380 / 1024, "rtx-4060-ti-16gb"),
        ("NVIDIA GeForce RTX 4060 Ti", 8188 / 1024, "rtx-4060-ti"),
        ("GeForce GTX 1060", 5.9, "gtx-1060-6gb"),
        ("A100 SXM", 79.2, "a100-sxm-80gb"),
        ("NVIDIA H200", 139.8, "h200"),
    ],
)
def test_reported_memory_tells_apart_products_of_one_name(name, memory_gb, id):
    assert CATALOG.identify(name, memory_gb).id == id


@pytest.mark.parametrize(
    ("name", "id"),
    [
        ("Apple M2", "apple-m2-cpu"),
        ("12th Gen Intel(R) Core(TM) i5-1240P", "core-i5-1240p"),
        ("AMD EPYC", "epyc-unknown-model"),
        ("QEMU Virtual CPU version 2.5+", "other-cpu-qemu-virtual-version-2-5"),
        (None, "other-cpu-unknown-model"),
    ],
)
def test_a_known_cpu_always_gets_an_id(name, id):
    assert CATALOG.identify_cpu(name) == id
    assert CATALOG.identify(id).id == id
    assert CATALOG.describe(id).kind == "cpu"


def test_a_name_past_the_limit_is_refused():
    with pytest.raises(InputError, match=f"limit of {MAX_NAME_LENGTH}"):
        CATALOG.require("RTX 4090 " * 100_000)


WORDS = st.sampled_from(
    sorted({word for names in SPELLINGS.values() for word in names.replace("|", " ").split()} | {"x", "2"})
)


@given(st.one_of(st.text(), st.lists(WORDS, max_size=6).map(" ".join)))
def test_any_text_gives_no_id_or_a_safe_one_that_identifies_itself(name):
    for id in filter(None, [CATALOG.identify(name).id, CATALOG.identify_cpu(name)]):
        assert IDENTIFIER.fullmatch(id)
        assert CATALOG.identify(id).id == id


def test_an_id_is_the_same_with_and_without_an_entry():
    rules_alone = DeviceCatalog([])
    for device in CATALOG:
        assert device.id in (id := rules_alone.identify(device.name).id, f"{id}-{device.id.split('-')[-1]}")
        assert device.id == id or device.id.endswith("gb")


def test_real_spellings_agree_exactly_when_their_products_do(shared):
    with (shared / "samples" / "device_names.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    ids = {row["spelling"]: CATALOG.identify(row["spelling"]).id for row in rows}
    assert [row for row in rows if (ids[row["spelling"]] is None) != (row["ambiguous"] == "yes")] == []
    # The list names the card that a slice is cut from.
    ids = {spelling: id and id.partition("-vgpu-")[0] for spelling, id in ids.items()}
    for one, other in itertools.combinations([row for row in rows if row["product"]], 2):
        assert (ids[one["spelling"]] == ids[other["spelling"]]) == (one["product"] == other["product"])


def test_every_row_name_in_real_throughput_tables_is_identified(shared):
    for path in (shared / "samples" / "tables").glob("*.csv"):
        with path.open(encoding="utf-8") as file:
            names = [row[0] for row in csv.reader(file)][1:]
        assert names
        assert [name for name in names if CATALOG.identify(name).id is None] == []
