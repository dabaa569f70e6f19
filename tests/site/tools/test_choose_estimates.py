"""Choose on a site with a speed index."""

import pytest


def test_a_budget_in_yen_and_a_memory_size_give_a_card_at_a_converted_price(ranked):
    page = ranked("choose/").tab_to("予算", 0).write("20万円").tab_to("必要なメモリ", 3).write("12GB")
    assert page.names == ["RTX 4070", "RTX 5060 Ti 16GB", "RTX 3060"]
    assert page.verdict.startswith("推定 条件に合うなかで最速はRTX 4070です。")
    assert "1 USD = 150 JPY（2026年1月9日）" in page.verdict
    assert "約13.5万円（米国価格900ドルを換算、新品、2026年1月10日）" in page.texts(".k-rank-details")[0]
    assert all(text.startswith("≈") for *_, text in page.bars)
    assert all("90%区間" in text for text in page.texts(".k-rank-details"))


def test_the_readers_rate_replaces_the_sites_and_stays_in_the_address(ranked):
    page = ranked("choose/?budget=200000&currency=JPY")
    assert page.page.input_value("#tool-USD-JPY") == "150"
    assert page.type("為替レート（1 USDあたり）", "").names[0] == "RTX 4070"
    assert page.write("130").reload().names[0] == "RTX 5080"
    assert "USD-JPY=130" in page.page.url
    assert "入力したレート" in page.verdict


def test_an_old_or_used_price_is_named_and_never_wins_in_silence(ranked):
    page = ranked("en/choose/?budget=1600")
    assert page.names == ["RTX 5080", "RTX 4070", "RTX 5060 Ti 16GB", "RTX 3060"]
    assert "RTX 4090 may do better" in page.verdict
    assert "$1,400 (new, 1 July 2024). old price" in page.verdict
    assert "one list (new, January 2026)" in page.verdict
    assert page.pick("Prices to go by", "each card's newest (mixed)").names[0] == "RTX 4090"
    assert "different kinds or dates" in page.verdict
    assert "The price of RTX 4090 is old" in page.verdict
    assert "old price" in page.texts(".k-rank-details")[0]
    assert page.pick("Prices to go by", "used, January 2026 (1)").reload().names == ["RTX 3070"]


def test_the_inferred_can_be_hidden_and_are_measured_in_another_task(ranked):
    page = ranked("en/choose/?budget=1600")
    assert "RTX 5080 has no usable result for this task" in page.verdict
    assert page.tab_to("Prices to go by", 5).keys("Tab", "Tab", "Space").reload().names[0] == "RTX 4070"
    assert page.pick("Task", "Text generation").names[0] == "RTX 5080"
    assert "task=generation" in page.page.url


@pytest.mark.parametrize(
    ("query", "told"),
    [
        ("budget=300", ["RTX 3060 comes nearest", "over the budget by $100"]),
        (
            "budget=1000&memory=32",
            ["RTX 5090 comes nearest", "by $3,000", "16 GB, which is 16 GB too little"],
        ),
        ("budget=1000&memory=48", ["H100 SXM 80GB comes nearest", "no price", "rents for $2.50"]),
        ("memory=100", ["H100 SXM 80GB comes nearest", "20 GB too little"]),
    ],
)
def test_when_nothing_fits_the_nearest_is_named_with_what_it_would_take(ranked, query, told):
    verdict = ranked(f"en/choose/?{query}").verdict
    assert [text for text in told if text not in verdict] == []


def test_speed_for_the_money_is_the_index_over_the_price(ranked, indexes):
    records = ranked("en/choose/?by=value").csv()
    values = [indexes["training"].get(each["device"]).index / float(each["price"]) for each in records]
    assert len(values) == 5
    assert values == sorted(values, reverse=True)
    assert float(records[0]["ratio_to_last"]) == pytest.approx(values[0] / values[-1])


def test_a_price_is_a_few_tabs_away_and_in_one_view_with_its_effect(ranked):
    page = ranked("en/choose/?budget=1000").tab_to("Card that you have a price for", 4)
    page.write("3090").keys("Enter").write("950")
    assert page.verdict.startswith("Estimate RTX 3090 is the fastest that fits.")
    assert "number 1 of 4" in page.page.inner_text("[id='hint-price.rtx-3090']")
    for part in ("#tool-verdict strong", "[id='field-price.rtx-3090']"):
        box = page.page.locator(part).bounding_box()
        assert 60 < box["y"] < 667 - box["height"]
    page.press("Enter a price for RTX 4070").write("1200")
    assert "over the budget by $200" in page.page.inner_text("[id='hint-price.rtx-4070']")
    assert page.reload().names == ["RTX 3090", "RTX 5060 Ti 16GB", "RTX 3060"]


@pytest.mark.parametrize("query", ["workload=llm", "task=llm/generate"])
def test_a_link_to_a_workload_still_ranks_its_measured_case(ranked, query):
    page = ranked(f"en/choose/?{query}")
    assert page.bars[0] == ("1", "RTX 5090", f"{140**0.8:.4g} tokens/s")
    assert "Estimate" not in page.verdict
    assert page.pick("Task", "Training").bars[0][2].startswith("≈")


def test_a_job_measured_on_one_card_says_what_memory_any_other_needs(ranked):
    page = ranked("en/choose/?task=vgg16/train")
    assert "Only H100 SXM 80GB has been measured" in page.verdict
    # 14.5 GiB, and 1 GiB for the driver.
    assert "at batch 8, the job's measured peak is 14.5 GiB, so it needs a card with 16 GB" in page.verdict
    page.page.get_by_role("link", name="Rank the cards with 16 GB or more").click()
    page.page.wait_for_url("**/*memory=16*")
    assert "RTX 4080" in page.settle().names
    assert "RTX 3080" not in page.names


def test_where_no_measured_card_is_affordable_the_memory_leads_to_those_that_are(ranked):
    page = ranked("en/choose/?task=vgg16/train&budget=1000&currency=USD")
    assert page.verdict.startswith("Of the cards measured in this way, none is known to fit. Others may.")
    assert page.verdict.count("needs a card with 16 GB") == 1
    assert page.verdict.index("needs a card with 16 GB") < page.verdict.index("H100")
    # The H100 has no price, and has just been named.
    assert "more could not be judged" not in page.verdict
    page.page.get_by_role("link", name="Rank the cards with 16 GB or more").click()
    page.page.wait_for_url("**/*memory=16*")
    assert page.settle().names == ["RTX 5060 Ti 16GB"]


def test_the_margin_names_its_measure_since_it_follows_a_price(ranked):
    assert "円です。速度は、2位の" in ranked("choose/?budget=20万円").verdict
    assert "Its speed per price is about" in ranked("en/choose/?by=value").verdict
