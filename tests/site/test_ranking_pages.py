"""What the pages say of the speed index, prices and medians, on made-up runs with known answers."""

import re

import pytest
import yaml

from kurabe.site.export import export_post
from kurabe.site.render import render_site
from sample_pages import HOSTILE, body_rows, classed, price_of, retract, run_of, tree, words, write_post
from sample_runs import add_run, result

SPEEDS = {"rtx-4090": 1000, "rtx-3090": 600, "rtx-4080": 660, "rtx-3060": 200}
SOURCE = {"title": "A table", "url": "https://example.org/table", "caveats": ["second-hand"]}


@pytest.fixture(scope="module")
def files(new_site):
    site = new_site()
    for device, speed in SPEEDS.items():
        peaks = [(64, 4096), (256, 14336)] if device == "rtx-4090" else [(64, None)]
        run_of(site, device, "aaaaaa", *(result(speed, batch=b, peak_memory_mib=mib) for b, mib in peaks))
        theirs = result(speed / 10, case="only", harness="theirs", workload="net0")
        facts = {"origin": "imported", "source": SOURCE, "median_of": {"only": 7}}
        run_of(site, device, "bbbbbb", theirs, **facts)
    for suffix, speed in (("cccccc", 590), ("dddddd", 610)):
        run_of(site, "rtx-3090", suffix, result(speed, batch=64))
    nets = [result(5, harness="theirs", workload=f"net{n}") for n in range(1, 10)]
    run_of(site, "rtx-4090", "eeeeee", *nets, origin="imported", source=SOURCE)
    run_of(site, "h200", "ffffff", result(3000, harness="lonely", device_count=4))
    for device, amount in (("rtx-4090", 2000), ("rtx-3090", 1100), ("rtx-4080", 1000)):
        price_of(
            site, device, amount, "USD", "2026-12", kind="new", seller=HOSTILE, url="https://example.org/p"
        )
    price_of(site, "rtx-3060", 150, "USD", "2025-01", kind="used")
    price_of(site, "rtx-4090", 0.5, "USD", "2026-12", per="hour", seller="A cloud")
    site.rates.write_text("date,base,currency,rate,source\n2026-12-01,USD,JPY,150,A bank\n", "utf-8")
    site.index_settings.write_text(
        "exclusions:\n- {workloads: [net9], reason: '<b>It</b> *times* the disk.'}\n", "utf-8"
    )
    runs = [f"2026-01-15-{name}" for name in ("rtx-4090-aaaaaa", "rtx-3090-aaaaaa", "rtx-3090-cccccc")]
    pins = "prices: [{device: rtx-3090, date: '2026-12'}, {device: rtx-4090, date: '2026-12', per: hour}]"
    body = '{{ ratio("RTX 3090", "RTX 4090") }} {{ break_even("RTX 3090", "RTX 4090", hours=100) }}'
    write_post(site, body, runs, pins)
    return {
        path: content.decode() for path, content in render_site(site).files.items() if path.endswith(".md")
    }


def by_id(page, name):
    return next(element for element in page.iter() if element.get("id") == name)


def shown(element):
    """Its text, without what is hidden."""
    for hidden in [each for each in element.iter() if "hidden" in each.attrib]:
        hidden.clear()
    return words(element)


def test_the_ranking_has_every_card_with_its_estimate_price_and_speed_for_the_money(files):
    page = tree(files["en/ranking.md"])
    order = [row.get("data-device") for row in page.iter("tr") if row.get("data-device") in SPEEDS]
    assert order == ["rtx-4090", "rtx-4080", "rtx-3090", "rtx-3060"]
    line = shown(by_id(page, "card-rtx-4090"))
    assert re.search(r"Measured.*≈100 \d+–\d+ 24 GB 450 W \$2,000 New · December 2026 ≈50 per \$1,000", line)
    assert "$150 Used · January 2025 old" in shown(by_id(page, "card-rtx-3060"))
    assert "kinds and dates are mixed" in words(by_id(page, "mixed-prices"))


def test_a_card_is_marked_only_if_nothing_cheaper_in_its_own_list_beats_it(files):
    (newest, *_) = (each for each in tree(files["en/ranking.md"]).iter("details") if each.get("data-list"))
    assert words(newest.find("summary")) == "New · December 2026 (3 cards)"
    assert [point.get("data-device") for point in classed(newest, "k-point--unbeaten")] == [
        "rtx-4080",
        "rtx-4090",
    ]


def test_japanese_pages_start_in_yen_and_say_that_it_is_converted(files):
    for path in ("ranking.md", "devices/rtx-4090.md", "index.md"):
        text = words(tree(files[path]))
        assert all(part in text for part in ("約30万円", "米国価格を換算", "2026年12月1日の150円")), path


def test_the_ranking_says_who_is_left_out_and_when_there_is_too_little_data(files):
    assert "of several devices. H200" in words(tree(files["en/ranking.md"].replace("<dd>", " ")))
    assert "No card has a result for this task" in files["en/ranking/diffusion.md"]
    assert "≈" not in files["en/ranking/diffusion.md"]


def test_a_device_opens_with_its_place_its_true_neighbours_its_memory_and_its_cost(files):
    def summary(device):
        return words(by_id(tree(files[f"en/devices/{device}.md"]), "summary"))

    assert "Close to it in speed: RTX 4080." in summary("rtx-3090")
    assert "No other card is close" in summary("rtx-3060")
    assert (
        "holds ResNet-50 training at batch 64 (4.0 GiB), but not ResNet-50 training at batch 256"
        in summary("rtx-3060")
    )
    assert re.search(r"ranks 1 of .*\$2,000 .*\$0.50 an hour \(A cloud.*2 sets", summary("rtx-4090"))


def test_a_workload_says_how_much_memory_each_batch_needs(files):
    (table,) = (t for t in tree(files["en/workloads/resnet50.md"]).iter("table") if "Peak" in words(t))
    assert [row[1:] for row in body_rows(table)] == [["64", "4.0 GiB", "5 GB"], ["256", "14.0 GiB", "15 GB"]]


def test_an_index_opens_onto_each_sets_ratio_and_source_and_direct_results_lead(files):
    sets, neighbours = by_id(tree(files["en/devices/rtx-3090.md"]), "index-training").iter("table")
    assert [row[1] for row in body_rows(sets)] == ["0.60×", "0.60×"]
    assert "A table second-hand" in words(sets)
    assert [(row[0][:8], row[1][:5], row[2][0]) for row in body_rows(neighbours)] == [
        ("RTX 4090", "1.67×", "≈"),
        ("RTX 4080", "1.10×", "≈"),
    ]


def test_runs_and_prices_say_where_they_came_from_as_text(files):
    run = words(tree(files["en/runs/2026-01-15-rtx-3060-bbbbbb.md"]))
    assert "Taken from a third party's copy" in run
    assert "median of the source's 7 runs" in run
    device = tree(files["en/devices/rtx-4080.md"])
    assert HOSTILE in words(device)
    assert "https://example.org/p" in [link.get("href") for link in device.iter("a")]
    assert not list(device.iter("script"))


def test_the_method_lists_the_sets_and_each_exclusion_as_text(files):
    assert "A table" in files["en/method.md"]
    assert "&lt;b&gt;It&lt;/b&gt; &#42;times&#42; the disk." in files["en/method.md"]


def test_workloads_of_one_source_are_folded_away_and_keep_their_pages(files):
    page = tree(files["en/workloads.md"])
    (fold,) = page.iter("details")
    assert words(fold.find("summary")) == "A table 10"
    assert sum("net" in words(link)[:3] for link in page.iter("a")) == len(list(fold.iter("a"))) == 10
    assert "en/workloads/net3.md" in files


def test_a_median_leads_to_every_run_behind_it(files):
    page = tree(files["en/workloads/resnet50.md"])
    (href,) = {link.get("href") for link in classed(page, "k-figure") if words(link) == "600"}
    runs = by_id(page, href[1:]).find("ul")
    assert [(words(a), a.get("href").split("/")[3][-6:]) for a in runs.iter("a")] == [
        ("590", "cccccc"),
        ("600", "aaaaaa"),
        ("610", "dddddd"),
    ]


def test_a_posts_ratio_and_break_even_lead_to_both_sides_and_the_prices(files):
    _, front, body = files["en/blog/post.md"].split("---\n", 2)
    footer = tree(yaml.safe_load(front)["footer"])
    ratio, months = (by_id(footer, link.get("href")[1:]) for link in classed(tree(body), "k-stated"))
    # The post names two of the three runs: the median of 590 and 600.
    assert body_rows(ratio) == [["595 images/s", "1,000 images/s", "1.681×"]]
    # 1,100 over 100 hours at 0.50, and then over the 59.5 hours that the rented card needs.
    assert re.search(r"\$1,100.*\$0.50 an hour.*100 hours.*22 months.*36.97 months", words(months))


def test_a_cell_whose_result_is_retracted_says_so_and_leads_to_it(new_site):
    site = new_site()
    run_of(site, "h200", "aaaaaa", result(900), result(950, mode="compiled"))
    run = run_of(site, "rtx-4090", "bbbbbb", result(400), result(777, mode="compiled", case="wrong"))
    retract(site, run, "The compiler fell back.", "wrong")
    page = tree(render_site(site).files["en/workloads/resnet50.md"].decode())
    (cell,) = (link for link in classed(page, "k-figure") if words(link) == "Retracted")
    assert cell.get("href") == f"../../runs/{run}/#case-wrong"
    assert ("777" in words(page), "The compiler fell back." in words(page)) == (False, True)


def test_a_site_with_no_index_leads_with_what_it_has(new_site):
    site = new_site()
    add_run(site, "rtx-4090", [result(1234)])
    files = render_site(site).files
    home = words(tree(files["en/index.md"].decode()))
    assert ("1,234" in home, "≈" in home) == (True, False)
    assert b"No two cards have run the same case" in files["en/ranking.md"]


def test_an_authors_own_ranking_keeps_its_address_and_links_follow_ours(new_site, build):
    site = new_site()
    for device in ("rtx-4090", "rtx-3090"):
        add_run(site, device, [result(SPEEDS[device])])
    (site.sources / "en" / "ranking.md").write_text("---\ntitle: My favourites\n---\nMine.\n", "utf-8")
    built = build(site)
    assert "Mine." in (built / "en/ranking/index.html").read_text("utf-8")
    assert 'id="card-rtx-3090"' in (built / "en/ranking-2/index.html").read_text("utf-8")
    for page in ("en", "en/method", "en/devices/rtx-3090"):
        links = tree((built / page / "index.html").read_text("utf-8")).iter("a")
        assert {words(a) for a in links if a.get("href", "").endswith("/ranking/")} == {"My favourites"}


def test_a_far_slower_card_is_shown_with_its_ratio_and_never_as_close(files):
    page = tree(files["en/devices/rtx-3060.md"])
    chart = words(classed(page, "k-chart__wide")[0])
    assert ("RTX 4090" in chart, "(5.00×)" in chart, "nearest" in chart) == (True, True, False)
    assert "graph The same step, captured once" in " ".join(classed(page, "k-legend")[0].itertext())


def test_an_exported_ratio_leads_to_its_workings_on_the_site(new_site, build):
    site = new_site(url="https://example.com/")
    runs = [run_of(site, device, "aaaaaa", result(SPEEDS[device])) for device in ("rtx-3090", "rtx-4090")]
    write_post(site, '{{ ratio("RTX 3090", "RTX 4090") }}', runs)
    (anchor,) = re.findall(
        r'"https://example.com/en/blog/post/#([\w-]+)"', export_post(site, "post", "en").html
    )
    assert f'id="{anchor}"' in (build(site) / "en/blog/post/index.html").read_text("utf-8")


def test_a_twin_with_no_run_has_a_page_unless_the_author_wrote_one(new_site):
    site = new_site()
    for device in ("rtx-4090", "rtx-5060-ti"):
        add_run(site, device, [result(SPEEDS.get(device, 300))])
    twin = "en/devices/rtx-5060-ti-16gb.md"
    assert b"only in memory, and shares its results" in render_site(site).files[twin]
    (site.sources / twin).parent.mkdir()
    (site.sources / twin).write_text("Mine.\n", "utf-8")
    assert b"Mine." in render_site(site).files[twin]
