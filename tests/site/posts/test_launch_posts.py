"""The project's own posts, as built. Expected figures are the sources' own, or worked out by hand."""

import csv
import re

import pytest

from kurabe.site.sources import read_source
from sample_pages import LAUNCH_POSTS, classed, tree, words

LANGUAGES = pytest.mark.parametrize("language", ["", "en/"])
DEVICES = {"RTX A6000": "rtx-a6000", "RTX 6000 Ada": "rtx-6000-ada", "RTX 4090": "rtx-4090"}
MODELS = {
    "ResNet-50": "resnet50",
    "ResNet-152": "resnet152",
    "Inception-v3": "inception3",
    "Inception-v4": "inception4",
    "VGG-16": "vgg16",
    "NASNet-A Mobile": "nasnet",
}
CORRECTED = {
    ("RTX 6000 Ada", 4, "fp16", "vgg16", 256): "3.841",
    ("RTX 4090", 4, "fp16", "resnet50", 512): "3.738",
    ("RTX 4090", 1, "fp16", "resnet152", 64): "1.656",
}


def article(built, language, slug):
    page = built / language / "blog" / slug / "index.html"
    return tree(page.read_text(encoding="utf-8")).find(".//article")


def grid_cells(post):
    """What a reader sees in each cell, placed by the table's own labels: (value, ratio), either None."""
    cells = {}
    for table in classed(post, "k-exhibit--stacked"):
        precision = re.search(r"fp\d+", words(table[0]))[0]
        counts = [int(re.match(r"\d+", words(heading))[0]) for heading in table.find(".//thead/tr")[2:]]
        for heading, *rows in table.iter("tbody"):
            for batch, cards, *stacks in rows:
                for count, stack in zip(counts, stacks, strict=True):
                    for card, cell in zip(cards, stack, strict=True):
                        key = (words(card), count, precision, MODELS[words(heading)], int(words(batch)))
                        found = re.fullmatch(r"(?:([\d,.]+)|N/A|(–))(?: \((\d\.\d{3})\))?", words(cell))
                        if not found[2]:
                            cells[key] = (found[1] and float(found[1].replace(",", "")), found[3])
    return cells


def base_of(key):
    card, count, *case = key
    return (card if count > 1 else "RTX A6000", 1, *case)


@LANGUAGES
def test_every_ratio_agrees_with_the_print_but_the_three_corrected(built, shared, language):
    cells = grid_cells(article(built, language, "a6000-6000-ada-4090"))
    with (shared / "published" / "tf_cnn_a6000_6000ada_4090.csv").open(encoding="utf-8", newline="") as file:
        published = {
            (r["gpu"], int(r["gpus"]), r["precision"], r["model"], int(r["batch_per_gpu"])): r
            for r in csv.DictReader(file)
        }
    assert cells.keys() == published.keys()
    agreeing, others = 0, {}
    for key, (value, ratio) in cells.items():
        speed, printed = published[key]["images_per_sec"], published[key]["printed_ratio"]
        assert value == (None if speed in ("", "N/A") else float(speed))
        if ratio and printed and float(ratio) == float(printed):
            agreeing += 1
        elif ratio or printed:
            others[key] = ratio
    assert (agreeing, others) == (381, CORRECTED)


@LANGUAGES
def test_every_ratio_is_the_quotient_of_the_stored_figures(built, root, language):
    stored = {}
    runs = read_source(root / "site_src/en/blog/a6000-6000-ada-4090.md").front.runs
    for card, device in DEVICES.items():
        (run,) = (run for run in runs if run[11:-7] == device)
        with (root / "data/runs" / run / "results.csv").open(encoding="utf-8", newline="") as file:
            for r in csv.DictReader(file):
                key = (card, int(r["device_count"]), r["precision"], r["workload"], int(r["batch"]))
                stored[key] = float(r["value"]) if r["value"] else None
    expected = {
        key: (value, f"{value / stored[base_of(key)]:.3f}" if value and key != base_of(key) else None)
        for key, value in stored.items()
    }
    cells = grid_cells(article(built, language, "a6000-6000-ada-4090"))
    assert cells == expected
    assert (len(cells), sum(not v for v, _ in cells.values()), sum(bool(r) for _, r in cells.values())) == (
        470,
        39,
        384,
    )
    assert {key: cells[key][1] for key in CORRECTED} == CORRECTED


@LANGUAGES
@pytest.mark.parametrize(
    ("slug", "opening", "later"),
    [
        ("a6000-6000-ada-4090", "1.613 1.619 1.227", "1.569 1.463 1.714 3.841 3.738 1.656 Hanabusa TF32"),
        ("p100-vega-64", "1.145 6.41", "13,198.9 15,118.3 560,000 100,000 137.48 1.7.0 1.3.0 687f"),
        ("cpu-cloud-titan-x", "168 4.38", "3.06 6.49 19.95 42.3 69.4 0.65 0.90 55,000 77,000 500,000"),
        ("lora-leaderboard", "158.4 202.4", "1.712 1,502.20 70% v0.4.0 PowerShell --xformers"),
        # By hand from results.csv: 2,327 over 875; and 4,311 against 2,222, or 1,312 beside a busy loop.
        ("new-gpu-slower", "2.66", "toolkit-too-old V10.1.243 11.1 2,327 TensorFlow"),
        ("host-cpu", "48% 2,222 4,311", "1,312 41% 4,276 0.8%"),
        # 23,163 MiB; 6,278 against 14,596; and 232 tokens a second of 15.09 GB each, against 4,262 GB/s.
        # The H100: 14,596 over 13,895; $3.59 over $2.69; and 15,863 against 54,876.
        ("fine-tuning-needs", "22.6 14,596 6,278 57%", "4,263 231.9 82 1.05 33% 71%"),
    ],
)
def test_a_post_opens_with_its_answer_and_has_its_sources_figures(built, language, slug, opening, later):
    post = article(built, language, slug)
    first = next(words(paragraph) for paragraph in post.iter("p") if paragraph.find("strong") is not None)
    assert [figure for figure in opening.split() if figure not in first] == []
    assert [figure for figure in later.split() if figure not in words(post)] == []


@pytest.mark.parametrize("slug", LAUNCH_POSTS)
def test_both_languages_of_a_post_rest_on_the_same_results(built, slug):
    posts = (article(built, language, slug) for language in ("", "en/"))
    japanese, english = ({link.get("href") for link in classed(post, "k-stated")} for post in posts)
    assert japanese == english != set()
