"""What is written reads back the same, and what would not is refused before it is written."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kurabe.errors import InputError
from kurabe.records import csvfile
from kurabe.records.run import Run
from kurabe.records.stored import read_run
from kurabe.records.writing import open_run, store_run
from numbered_cases import assert_holds, contents, planned, row, windows
from sample_runs import DAY, add_run, result


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"run_id": "../outside"}, "cannot name a run"),
        ({"run_id": "My Run"}, "cannot name a run"),
        ({"run_id": "taken"}, "exists already"),
        ({"results": [row(0), row(0)], "cases": ["c0"]}, "already has a row"),
        ({"cases": ["c0", "c0"]}, "planned twice"),
        ({"cases": ["c1"]}, "not planned"),
        ({"samples": windows(1)}, "not planned"),
        ({"origin": None}, "origin is missing"),
        ({"results": [row(0).model_copy(update={"value": float("nan")})]}, "value is"),
        ({"settings": {"long": "x" * 5000}}, "over the limit"),
    ],
)
def test_nothing_is_stored_that_the_reader_would_refuse(site, changes, message, monkeypatch):
    monkeypatch.setattr("kurabe.reading.yamlfile.MAX_BYTES", 5000)
    add_run(site, "a", [row(0)], run_id="taken")
    before = contents(site.root.parent)
    with pytest.raises(InputError, match=message):
        add_run(site, "a", **{"results": [row(0)], **changes})
    assert contents(site.root.parent) == before


def test_nothing_is_appended_that_the_reader_would_refuse(site, monkeypatch):
    folder = planned(site, 2)
    monkeypatch.setattr(csvfile, "MAX_LINES", 10)
    with open_run(site, "run") as writer:
        writer.append(row(0), windows(0))
        for bad, samples, message in [
            (row(0), [], "already has a row"),
            (row(2), [], "is not planned"),
            (row(1), windows(0), "not of the case"),
            (row(1).model_copy(update={"status": "oom"}), [], "there is a value"),
            (row(1), windows(1), "limit of 10 lines"),
        ]:
            with pytest.raises(InputError, match=message):
                writer.append(bad, samples)
    assert_holds(folder, 1)


TEXT = st.text(
    st.sampled_from("=+-'\",;\t\r\n :#&*!|>[{}~あ：　\x00\x1b\x85\u2028\ufeffa1")
    | st.characters(codec="utf-8")
)


@given(text=TEXT, value=st.floats(1e-9, 1e9))
def test_any_text_and_any_figure_come_back_as_they_were_stored(tmp_path_factory, site, text, value):
    line = f"{text}x"
    site = type(site)(tmp_path_factory.mktemp("site"))
    results = [result(value, variant=line, reason=line)]
    fields = {
        "notes": {"ja": line},
        "settings": {line: text},
        "contributor": line,
        "cases": [results[0].case],
    }
    run = Run(format=1, recorded=DAY, origin="timed", device="a", **fields)
    stored = read_run(store_run(site, "run", run, results).folder)
    assert (stored.run, stored.results) == (run, tuple(results))
