def left_over(page):
    return page.texts("#tool-answer h3 + ul li")


def test_the_page_opens_on_a_ranking_with_dated_prices(tool):
    page = tool("en/choose/")
    assert [bar[1:] for bar in page.bars[:2]] == [("Beta", "1,010 images/s"), ("Alpha", "1,000 images/s")]
    assert "Alpha costs least, at $1,600 (launch price, 2022)" in page.verdict
    assert "different kinds or dates" in page.verdict
    assert page.texts(".k-rank-details")[0] == "$6,000 (price as of 1 May 2025) old price · 48 GB"
    assert page.texts(".k-rank-details")[2] == "price unknown · memory unknown"
    assert "Omega: no result measured in this way" in page.page.inner_text("#tool-answer")


def test_budget_and_memory_rule_out_and_what_is_unknown_is_named(tool):
    page = tool("en/choose/").type("Budget", "2,000").type("Memory needed", "１６")
    assert [name for _, name, _ in page.bars] == ["Alpha"]
    delta, beta, gamma = left_over(page)
    assert "no price" in delta
    assert "1 more could not be judged" in page.verdict
    assert "how much memory" in delta
    assert "$6,000 (price as of 1 May 2025) is over the budget by $4,000" in beta
    assert "only 8 GB" in gamma


def test_a_price_in_another_currency_waits_for_the_readers_rate(tool):
    page = tool("en/choose/").pick("Rank by", "Speed per price")
    assert any("Our price is in JPY" in line for line in left_over(page))
    page.type("Exchange rate for 1 USD", "150")
    # Gamma: 250 for $200. Alpha: 1,000 for $1,600. Beta: 1,010 for $6,000.
    assert page.bars == [("1", "Gamma", "7.43×"), ("2", "Alpha", "3.71×"), ("3", "Beta", "1.00×")]
    assert "¥30,000 converted" in page.texts(".k-rank-details")[0]
    assert page.pick("Currency", "JPY").bars[0] == ("1", "Gamma", "7.43×")


def test_the_readers_own_price_wins_keeps_the_focus_and_stays_in_the_address(tool):
    page = tool("en/choose/?by=value")
    page.page.get_by_label("Delta", exact=True).focus()
    page.page.keyboard.type("400")
    assert page.settle().reload().bars[0][1] == "Delta"
    assert "flagged (loss spike)" in page.verdict
    assert (page.csv()[0]["price"], page.csv()[0]["currency"]) == ("400", "USD")


def test_several_cards_are_each_paid_for(tool):
    page = tool("en/choose/?budget=3200").pick("Cards in the machine", "Up to 2 cards")
    assert page.bars[0][1] == "2 × Alpha"
    assert page.type("Budget", "3199").bars[0][1] == "Alpha"


def test_speed_per_watt_says_which_power_it_used(tool):
    page = tool("en/choose/?by=watt")
    assert page.bars == [("1", "Beta", "2.02×"), ("2", "Alpha", "1.00×"), ("2", "Gamma", "1.00×")]
    assert "rated power" in page.page.inner_text("#tool-evidence")
    assert "do not know its power" in left_over(page)[0]


def test_another_case_or_task_is_a_ranking_of_its_own(tool):
    page = tool("en/choose/").pick("Results to rank by", "graph · Batch 256 · results for 2 models").reload()
    assert left_over(page) == ["Gamma: out of memory"]
    page.pick("Task", "Frog, training")
    assert page.bars == [("1", "Alpha", "200 s"), ("2", "Gamma", "800 s")]
    assert page.texts(".k-rank h2 small") == ["Lower is better"]


def test_a_budget_that_is_no_number_gives_no_ranking(tool):
    page = tool("en/choose/").type("Budget", "1,5")
    assert page.page.get_attribute("#tool-budget", "aria-invalid") == "true"
    assert "correct: Budget" in page.verdict
    assert page.bars == []
