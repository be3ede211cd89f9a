"""Tables as people save them, and the stream that they become."""

import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import localregret as lr
from localregret.commands.compare import compare
from localregret.commands.tables import sheet
from localregret.commands.tables.dataset import load_dataset
from localregret.streams.features import make_stream

A, B, NOISE = np.random.default_rng(0).standard_normal((3, 60))
FRAME = pd.DataFrame(
    {
        "day": pd.date_range("2020-01-01", periods=60),
        "a": A.round(3),
        "b": (900 * B).round(1),
        "y": (A + NOISE).round(2),
    }
)
CLEAN = FRAME.to_csv(index=False)
GERMAN = FRAME.to_csv(index=False, sep=";", decimal=",", date_format="%d.%m.%Y")


def load(folder, text, target="y", **options):
    (folder / "table.csv").write_bytes(text if isinstance(text, bytes) else text.encode())
    return load_dataset(folder / "table.csv", target, **options)


SAVED = {
    "semicolons and decimal commas": GERMAN,
    "tabs": FRAME.to_csv(index=False, sep="\t"),
    "quoted decimal commas": FRAME.to_csv(index=False, decimal=","),
    "thousands": FRAME.assign(b=FRAME["b"].map("{:,.1f}".format)).to_csv(index=False),
    "byte-order mark and CRLF": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "blank rows": "\n" + CLEAN.replace("\n", "\n\n,,,\n", 5),
    "title": "Sales; weekly, by shop\n\n" + GERMAN,
    "title that is the target's name": "y,,,\n" + CLEAN,
    "letter case and spaces": CLEAN.replace("y\n", "Y \n", 1).replace(",", ", "),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "units": FRAME.assign(a=FRAME["a"].map("${}".format), y=FRAME["y"].map("{} kg".format)).to_csv(index=False),
    "row of totals": CLEAN + "Total,1,2,3\n",
    "saved index": FRAME.to_csv(),
    "dates as digits": FRAME.to_csv(index=False, date_format="%Y%m%d"),
    "dates in words": FRAME.to_csv(index=False, date_format="%b %d, %Y"),
    "text column": FRAME.assign(note='said "so",\ntwice').to_csv(index=False),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_saved_file_equals_the_clean_one(tmp_path, name):
    expected = make_stream(FRAME["y"].to_numpy(), [FRAME["a"].to_numpy(), FRAME["b"].to_numpy()])[0]
    stream, _ = load(tmp_path, SAVED[name])
    np.testing.assert_array_equal(stream.features, expected.features)
    np.testing.assert_array_equal(stream.targets, expected.targets)


def test_parquet_equals_csv(tmp_path):
    FRAME.to_parquet(tmp_path / "table.parquet")
    assert repr(load_dataset(tmp_path / "table.parquet", "Y")[0]) == repr(load(tmp_path, CLEAN)[0])


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("", {}, "is empty"),
        ("a,y\n", {}, "no rows"),
        (CLEAN, {"target": "z"}, "no column called 'z'. Its header seems to be: day, a, b, y"),
        (CLEAN.encode("utf-16"), {}, "not UTF-8"),
        ("a,y\n1,2\n\n3,oops\n4,5\n", {}, "column 'y', line 4: 'oops' is not a number"),
        ("a,y\n1,2\ninf,3\n4,5\n", {}, "column 'a', line 3: 'inf' is infinite"),
        ("a,y\n1,2\n3,4,5\n", {}, "line 3: 3 cell"),
        ("a,b,y\n1,2,3\n4,5\n", {}, "line 3: 2 cell"),
        ('a,y\n1,2\n"3,4\n5,6\n', {}, "check the quotes"),
        ("a;y\n1,234;1\n987;2\n5;3\n", {}, "column 'a', line 2: '1,234' could have decimals or thousands"),
        ("a;y\n1,5;1\n2.5;2\n3,5;3\n", {}, "column 'a', line 3: '2.5' is not a number like 1,5"),
        ("y,y\n1,2\n", {}, "columns 1 and 2 are both called"),
        ("a,y\n1,2\n3,2\n", {}, "never changes"),
        (FRAME[::-1].to_csv(index=False), {}, "'day' runs from newest to oldest"),
        (CLEAN, {"features": ["y"]}, "is the target"),
        (CLEAN, {"features": ["a,c"]}, "'c' is not known"),
        (CLEAN, {"loss": "sigmoid"}, "needs two classes"),
        (CLEAN, {"lags": 58}, "only 2 rows"),
        (CLEAN, {"lags": 10**6}, "past the limit"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_named(tmp_path, text, options, message):
    with pytest.raises(lr.InputError, match=message):
        load(tmp_path, text, **options)


def test_limits(tmp_path, monkeypatch):
    with pytest.raises(lr.InputError, match="past the limit"):
        compare(load(tmp_path, CLEAN)[0], 60, 10**7, 0, tmp_path, as_json=True)
    monkeypatch.setattr(sheet, "MAX_ROWS", 59)
    with pytest.raises(lr.InputError, match="60 rows, past the limit of 59"):
        load(tmp_path, CLEAN)


def test_what_is_dropped_is_counted_and_named(tmp_path):
    _, notes = load(tmp_path, "who,a,y\nx,1,1\nx,2,3\nx,NA,2\nx,3,\nx,4,5\nx,5,4\nx,6,7\nx,8,6\n", lags=1)
    assert notes[1:] == [
        "Using 4 of 8 rows. Features: a, 1 lag(s), a constant.",
        "Rows dropped for empty cells: 2 (line 4, line 5).",
        "Rows dropped because an earlier target is missing: 2 (line 2, line 6).",
        "Columns left out: 1 (who (text)).",
    ]


def test_scaling_is_by_the_rows_so_far():
    stream, _ = make_stream(B, [A])
    assert stream.features[9] * np.sqrt(2) == pytest.approx([1, (A[9] - A[:10].mean()) / A[:10].std()])
    assert stream.targets[9] == pytest.approx((B[9] - B[:9].mean()) / B[:9].std())
    assert stream.naive[9] == pytest.approx((B[8] - B[:9].mean()) / B[:9].std())


@settings(max_examples=30, derandomize=True, deadline=None)
@given(rows=st.integers(8, 59), lags=st.integers(0, 3))
def test_no_round_depends_on_a_later_row_or_its_own_target(rows, lags):
    whole, _ = make_stream(B, [A], lags=lags, season=7)
    early, _ = make_stream(np.append(B[: rows - 1], 99.0), [A[:rows]], lags=lags, season=7)
    np.testing.assert_array_equal(early.features, whole.features[: early.rows])
    np.testing.assert_array_equal(early.targets[:-1], whole.targets[: early.rows - 1])


def test_two_classes_against_a_calculation_by_hand(tmp_path, capsys):
    stream, notes = load(tmp_path, "y\nno\nYes\nyes\nNO\n", lags=0)
    assert "as no or yes" in notes[0]
    compare(stream, 1, 1, 0, tmp_path, as_json=True)
    frozen = json.loads(capsys.readouterr().out)[-1]
    # At x = 0 every loss is 1/2 and every slope 1/4. Repeating the last class is wrong twice.
    assert [frozen[key] for key in ("learner", "regret", "loss", "naive_loss")] == ["Frozen", 4 / 16, 0.5, 0.5]


def test_ogd_learns_a_linear_target(tmp_path, capsys):
    x = np.random.default_rng(1).standard_normal(3000)
    compare(make_stream(2 * x, [x])[0], 4, 1, 0, tmp_path, as_json=True)
    losses = {row["learner"]: row["loss"] for row in json.loads(capsys.readouterr().out)}
    assert losses["OGD"] < 0.01
    assert losses["Frozen"] == pytest.approx(1 - 1 / np.sqrt(2), abs=0.02)  # E exp(-z^2/2) = 1/sqrt(2)
