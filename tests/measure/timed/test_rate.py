import statistics
import sys

import pytest

from kurabe.errors import InputError
from kurabe.measure.timed.rate import MOST_RATES, RateLog


@pytest.mark.parametrize(
    ("text", "printed", "rates", "unit"),
    [
        (
            "tokens/s",
            "step 5: 1,234.5 Tokens/s, loss 2\n\x1b[1m99\x1b[0mtokens/s.\n",
            [1234.5, 99],
            "tokens/s",
        ),
        ("tokens/s", "step 5 tokens/s: 1.2e3, lr=1\r\nepoch 2 tokens/s = 7.\n", [1200, 7], "tokens/s"),
        ("tokens/s", "12.5k tokens/s tokens/s=3.1k 0 tokens/s 5 tokens/step 1,5 tokens/s\n", [], "tokens/s"),
        (
            "tokens/s",
            "step 3 tokens/s 1200\niter 4/9  tokens/s  1201\nloss=2.5 tokens/s 1202\n| tokens/s 1203 |\n",
            [1200, 1201, 1202, 1203],
            "tokens/s",
        ),
        ("it/s", "\r1/9 [00:04<00:32,  4.00s/it]\r2/9 [00:05<00:10,  2.50it/s]", [0.25, 2.5], "it/s"),
        ("samples_per_second", "{'train_samples_per_second': '8.5', 'loss': 1}\n", [8.5], "samples/s"),
        ("images/sec:", "total images/sec: 700.00\n", [700], "images/s"),
    ],
)
def test_the_figure_beside_the_words_is_read(text, printed, rates, unit):
    log = RateLog(text, None)
    log.feed(printed)
    assert (log.rates, log.unit) == (rates, unit)


@pytest.mark.parametrize(
    ("text", "unit", "said"),
    [
        ("a(", "x/s", "no regular"),
        ("(a)(b)", "x/s", "one group"),
        ("(a)", None, "--unit"),
        (" ", None, "1 to"),
    ],
)
def test_a_pattern_that_cannot_work_is_refused(text, unit, said):
    with pytest.raises(InputError, match=said):
        RateLog(text, unit)


@pytest.mark.parametrize("line", ["acc 0.9 tokens/s 1200", "1200 tokens/s 4 samples/s", "1.2k tokens/s 4 W"])
def test_words_between_two_figures_give_neither(line):
    log = RateLog("tokens/s", None)
    log.feed(line)
    assert (log.rates, log.ambiguous) == ([], True)


def test_a_talkative_command_keeps_a_bounded_sample_of_its_whole_length():
    log = RateLog(r"^(\d+)$", "x/s")
    log.feed("".join(f"{rate}\n" for rate in range(1, 20_001)))
    assert len(log.rates) <= MOST_RATES
    assert statistics.median(log.rates) == pytest.approx(10_000, rel=0.01)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("code", "exit", "rate"),
    [
        ("print('speed=10 speed=100 speed=102')", 0, ("ok", 100, None)),
        ("print('speed=10'); raise SystemExit(3)", 1, ("failed", None, 10)),
        ("print('nothing')", 1, ("missing", None, None)),
    ],
)
def test_the_median_is_stored_beside_the_wall_time(kurabe, site, code, exit, rate):
    site.workloads.write_text("workloads: [{name: x, title: X, unit: tokens/s, lower_is_better: false}]")
    flags = ["--site", site.root, "--workload", "x", "--device", "cpu", "--rate", r"speed=(\d+)", "--json"]
    done = kurabe("time", *flags, "--", sys.executable, "-c", code)
    wall, row = done.json
    assert (done.code, wall["metric"], row["metric"], row["unit"]) == (
        exit,
        "wall_time",
        "throughput",
        "tokens/s",
    )
    assert (row["status"], row["value"], row["reported_value"]) == rate
    assert kurabe("check", "--site", site.root).code == 0
