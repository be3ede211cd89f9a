"""Tables as people save them, and the stream that they become."""

import bz2
import gzip
import io
import os
import re
import uuid
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import localregret as lr
from localregret.commands.tables import formats, raw_table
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
SLOW = np.linspace(0, 1.2, 61).round(1)
CLEAN = FRAME.to_csv(index=False)
GERMAN = FRAME.to_csv(index=False, sep=";", decimal=",", date_format="%d.%m.%Y")


def load(folder, text, target="y", name="table.csv", **options):
    (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return load_dataset(folder / name, target, **options)


def assert_is_clean(stream, frame=FRAME):
    expected = make_stream(frame["y"].to_numpy(), [frame["a"].to_numpy(), frame["b"].to_numpy()])[0]
    np.testing.assert_array_equal(stream.features, expected.features)
    np.testing.assert_array_equal(stream.targets, expected.targets)


def notes_on(folder, frame, **options):
    return "\n".join(load(folder, frame.to_csv(index=False), **options)[1])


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
    "R's row names": '"day","a","b","y"\n' + FRAME.rename('"{}"'.format).to_csv(header=False, quotechar="'"),
    "R's row names, with tabs": FRAME.to_csv(sep="\t", index_label=False),
    "newest first": FRAME[::-1].to_csv(index=False),
    "newest first, over totals": FRAME[::-1].to_csv(index=False) + "Total,1,2,3\n",
    "newest first, over a note": FRAME[::-1].to_csv(index=False) + "Source: 2020 survey,,,\n",
    "spaces": FRAME.to_string(index=False),
    "spaces, under a title as wide": "Sales y by day\n" + FRAME.to_csv(index=False, sep=" "),
    "spaces, under a wider title": "The sales y of each day\n" + FRAME.to_string(index=False),
    "spaces, with the header as a comment": "# " + FRAME.to_csv(index=False, sep=" "),
    "row of units": CLEAN.replace("\n", "\n,[1/s],m2,(kg)\n", 1),
    "header of three rows": CLEAN.replace("day,a,b,y\n", "Field,a,b,y\nTicker,X,X,X\nDate,,,\n"),
    "negatives in brackets": re.sub(r",-([\d.]+)", r",(\1)", CLEAN),
    "trailing minus": re.sub(r",-([\d.]+)", r",\1-", CLEAN),
    "constant column": FRAME.assign(c=-999).to_csv(index=False),
    "text column": FRAME.assign(note='said "so",\ntwice').to_csv(index=False),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_saved_file_equals_the_clean_one(tmp_path, name):
    stream, notes = load(tmp_path, SAVED[name])
    assert_is_clean(stream)
    assert "Warning" not in "".join(notes)


@pytest.mark.parametrize(("suffix", "pack"), [("gz", gzip.compress), ("bz2", bz2.compress)])
def test_a_compressed_file(tmp_path, suffix, pack):
    assert_is_clean(load(tmp_path, pack(CLEAN.encode()), name=f"table.csv.{suffix}")[0])


def workbook(**frames):
    """Each frame stands under a title and an empty row."""
    file = io.BytesIO()
    with pd.ExcelWriter(file, engine="openpyxl") as writer:
        for name, frame in frames.items():
            frame.to_excel(writer, sheet_name=name, index=False, startrow=2)
            writer.sheets[name]["A1"] = "A title,\non two lines"
    return file.getvalue()


def archive(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, content in files.items():
            packed.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "options"),
    [
        ("t.xlsx", workbook(data=FRAME), {}),
        ("t.XLSX", workbook(notes=pd.DataFrame({"about": ["y is sales"]}), data=FRAME[::-1]), {}),
        ("t.xlsx", workbook(old=FRAME[:30], new=FRAME), {"sheet": "New"}),
        ("t.zip", archive({"in/t.csv": GERMAN, "__MACOSX/in/._t.csv": b"\0", "README.txt": "Our sales."}), {}),
        ("t.zip", archive({"t.xlsx": workbook(data=FRAME)}), {}),
        ("t.zip", archive({"old.csv": CLEAN[:200], "new.csv": CLEAN}), {"sheet": "new.csv"}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_workbook_or_an_archive(tmp_path, name, content, options):
    assert_is_clean(load(tmp_path, content, name=name, **options)[0])


@pytest.mark.parametrize("years", [pd.RangeIndex(2020, 1960, -1), pd.Index([2025, *range(2019, 1960, -1)])])
def test_a_parquet_index_tells_the_order_and_is_no_feature(tmp_path, years):
    stored = FRAME[["a", "b", "y"]][::-1].set_axis(years.rename("year")).to_parquet()
    assert_is_clean(load(tmp_path, stored, name="t.parquet")[0])


@pytest.mark.parametrize("scale", [1e-300, 1e-200, 1e200, 1e300])
@pytest.mark.parametrize("lags", [0, 2])
def test_the_scale_does_not_matter(tmp_path, scale, lags):
    usual, notes = load(tmp_path, CLEAN, lags=lags)
    scaled = FRAME.assign(y=scale * FRAME["y"], a=FRAME["a"] / scale)
    stream, scaled_notes = load(tmp_path, scaled.to_csv(index=False), lags=lags)
    np.testing.assert_allclose(stream.targets, usual.targets, atol=1e-12)
    np.testing.assert_allclose(stream.features, usual.features, atol=1e-12)
    assert scaled_notes == notes


def test_a_pipe():
    out, into = os.pipe()
    os.write(into, CLEAN.encode())
    os.close(into)
    assert_is_clean(load_dataset(Path(f"/dev/fd/{out}"), "y")[0])
    os.close(out)


@pytest.mark.parametrize("encoding", ["latin-1", "cp1252", "utf-16", "utf-8-sig"])
def test_a_named_encoding(tmp_path, encoding):
    assert_is_clean(load(tmp_path, CLEAN.replace("y\n", "°C\n").encode(encoding), "°C", encoding=encoding)[0])


@pytest.mark.parametrize("index", [False, True])
def test_numbers_may_be_names(tmp_path, index):
    stream, notes = load(tmp_path, FRAME[["a", "b", "y"]].to_csv(header=[0, 1, 2], index=index), "2")
    assert_is_clean(stream)
    assert "0, 1, 2. If that is a row of data" in notes[2]


def test_parquet_types(tmp_path):
    frame = FRAME.assign(b=B > 0).set_index(pd.period_range("2020-01", periods=60, freq="M")).drop(columns="day")
    table = pa.Table.from_pandas(frame[::-1].rename_axis("when"))
    for name, cells in {
        "id": pa.array([uuid.UUID(int=2**128 - 1 - row).bytes for row in range(60)], pa.binary(16)),
        "blob": pa.array([b"\xff\xfe"] * 60),
        "span": pa.array(pd.interval_range(0, 60).array),
        "list": pa.array([[1]] * 60),
    }.items():
        table = table.append_column(name, cells.cast(pa.uuid()) if name == "id" and hasattr(pa, "uuid") else cells)
    pq.write_table(table, tmp_path / "table.parquet")
    stream, notes = load_dataset(tmp_path / "table.parquet", "y")
    assert_is_clean(stream, FRAME.assign(b=1.0 * (B > 0)))
    assert re.search(r"left out: 5 \(when \(dates\), id .* blob \(binary\), span .* list", notes[2])
    with pytest.raises(lr.InputError, match="'blob' has no values that are numbers or text"):
        load_dataset(tmp_path / "table.parquet", "blob")


def test_true_and_false_in_text_are_a_feature_if_named(tmp_path):
    frame = FRAME.assign(b=B > 0)
    assert "b (true or false, which --features can name)" in notes_on(tmp_path, frame)
    assert_is_clean(load(tmp_path, frame.to_csv(), features=["a,b"])[0], FRAME.assign(b=1.0 * (B > 0)))


def test_parquet_equals_csv(tmp_path):
    FRAME.to_parquet(tmp_path / "table.parquet")
    assert repr(load_dataset(tmp_path / "table.parquet", "Y")[0]) == repr(load(tmp_path, CLEAN)[0])


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("", {}, "is empty"),
        ("a,y\n", {}, "no rows"),
        ("a:y\n1:2\n3:4\n", {}, "seems to be: a:y. Commas, semicolons, tabs, bars or spaces must separate"),
        ("wind speed y\n1 2\n3 4\n", {}, "a name that holds one needs quotes"),
        (workbook(old=FRAME, new=FRAME), {"name": "t.xlsx"}, "in each of 'old', 'new'. Choose one with --sheet"),
        (workbook(old=FRAME), {"name": "t.xlsx", "sheet": "new"}, "--sheet: 'new' is not known. Choose from: old"),
        (workbook(data=FRAME.assign(a=[1, "oops", *A[2:]])), {"name": "t.xlsx"}, "line 5: 'oops' is not a number"),
        (archive({"photo.png": "x"}), {"name": "t.zip"}, "holds no table"),
        (archive({"1.csv": CLEAN + "oops\n", "2.csv": CLEAN}), {"name": "t.zip"}, "1.csv, line 62.* --sheet"),
        *((CLEAN, {"name": name}, f"cannot read {name}.* Save it again") for name in ("t.zip", "t.xlsx", "t.pq")),
        (CLEAN.replace("2020-02-10", "2020-02-31"), {}, "line 42: '2020-02-31' is not a time.* --order"),
        (CLEAN, {"only": ["day"]}, "--only needs a column and a value"),
        (CLEAN, {"only": ["day=never"]}, "--only day: 'never' is not known"),
        (CLEAN, {"target": "z"}, "no column called 'z'. Its header seems to be: day, a, b, y"),
        (CLEAN.encode("utf-16"), {}, "not UTF-8 text.* --encoding"),
        ("°C,y\n1,2\n".encode("latin-1"), {}, "not UTF-8 text.* --encoding"),
        (CLEAN, {"encoding": "ansi-ish"}, "--encoding ansi-ish is not known"),
        (gzip.compress(CLEAN.encode())[:-40], {"name": "table.csv.gz"}, "cannot read table.csv.gz"),
        *(
            ("2031;1;5.5\n2031;2;6.5\n2031;3;7.5\n2031;4;8.5\n", {"target": target}, "2031, 1, 5.5.* add a header")
            for target in ("1", "3", "level")
        ),
        ("north,1,5\nnorth,2,6\nnorth,3,7\n", {"target": "3"}, "north, 1, 5.* add a header"),
        ("day,y\n2020-01-01,5,25\n2020-01-02,6,50\n", {}, "line 2: 3 cell.* quote any cell that holds ','"),
        (CLEAN + "\nSource: our club\n", {}, "line 63: .* delete the line"),
        (CLEAN + ",[m],[s],[kg]\n", {}, "line 62: .* holds units or a note, delete it"),
        ("a,y\n1,2\n2,.\n3,4\n", {}, r"pass --missing \."),
        ("a,y\n1,2\n***,3\n3,4\n", {}, r"pass --missing '\*\*\*'"),
        ("a,y\n1,-9.0\n2,-9.0\n", {"missing": ["-9"]}, "'y' has no values"),
        ("a,y\n1,2\n\n3,oops\n4,5\n", {}, "column 'y', line 4: 'oops' is not a number"),
        ("a,y\n1,2\ninf,3\n4,5\n", {}, "column 'a', line 3: 'inf' is infinite"),
        ("a,y\n1,2\n3,4,5\n", {}, "line 3: 3 cell"),
        ("a,b,y\n1,2,3\n4,5\n", {}, "line 3: 2 cell"),
        ('a,y\n1,2\n"3,4\n5,6\n', {}, "check the quotes"),
        ("a;y\n1,234;1\n987;2\n5;3\n", {}, "column 'a', line 2: '1,234' could have decimals or thousands"),
        ("a;y\n1,5;1\n2.5;2\n3,5;3\n", {}, "column 'a', line 3: '2.5' is not a number like 1,5"),
        ("y,y\n1,2\n", {}, "columns 1 and 2 are both called"),
        ("a,y\n1,2\n3,2\n", {}, "never changes"),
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
    monkeypatch.setattr(raw_table, "MAX_ROWS", 59)
    with pytest.raises(lr.InputError, match="60 rows, past the limit of 59"):
        load(tmp_path, CLEAN)
    monkeypatch.setattr(formats, "MAX_BYTES", 10**4)
    with pytest.raises(lr.InputError, match="past the limit of 2 GiB"):
        load(tmp_path, gzip.compress(bytes(10**5)), name="table.csv.gz")


def test_what_is_dropped_is_counted_and_named(tmp_path):
    _, notes = load(tmp_path, "who,a,y\nx,1,1\nx,2,3\nx,NA,2\nx,3,\nx,4,5\nx,5,4\nx,6,7\nx,8,6\n", lags=1)
    assert notes[1:] == [
        "Using 4 of 8 rows. Features: a, 1 lag(s), a constant.",
        "Rows dropped for empty cells: 2 (line 4, line 5).",
        "Rows dropped because an earlier target is missing: 2 (line 2, line 6).",
        "Columns left out: 1 (who (text)).",
    ]


@pytest.mark.parametrize("column", ["a", "y"])
@pytest.mark.parametrize(
    ("cell", "code", "german"),
    [("-999.99", "-999.99", False), ("-999.00", "-999", False), ("-999,99", "-999.99", True), ("***", "***", False)],
)
def test_a_missing_code_equals_an_empty_cell(tmp_path, column, cell, code, german):
    frame = FRAME.assign(**{column: FRAME[column].mask(FRAME.index.isin([9, 30]))})
    text = frame.to_csv(index=False, na_rep=cell, **({"sep": ";", "decimal": ","} if german else {}))
    stream, notes = load(tmp_path, text, missing=["n.d.", code])
    assert_is_clean(stream, frame)
    assert "Warning" not in "".join(notes)
    if cell != "***":
        with pytest.raises(lr.InputError, match=f"of '{column}' .2 time.s., from line 11.* --missing {code}. If"):
            load(tmp_path, text)
        stream, notes = load(tmp_path, text, genuine=[float(code)])
        assert stream.rows == 60 and "Warning" not in "".join(notes)


@pytest.mark.parametrize(
    ("values", "codes"),
    [
        ([*np.linspace(315, 425, 58), -99.99, -99.99], ["-99.99"]),
        ([*np.linspace(0, 360, 57), 999, 999, 999], ["999"]),
        ([*A[:56], -888, -888, -777, -777], ["-888", "-777"]),
        ([*A[:56], -200, -200, 9999, 9999], ["-200", "9999"]),
        ([*A[:59], -9999], ["-9999"]),
        ([0, 1] * 29 + [-99, -99], ["-99"]),
        ([*np.linspace(0, 9000, 59), -999], ["-999"]),
        ([*A[:59], 1e20], ["1e+20"]),
        ([*A[:57], 32767, 32767, 32767], ["32767"]),
        ([4.99, 5.99, 6.99] * 19 + [7.99, 8.99, 99.99], []),
        ([0, 1] * 30, []),
        ([0, 1] * 25 + [*np.linspace(0.02, 0.16, 10)], []),
        ([0] * 54 + [1, 1, 2, 1, 7, 7], []),
        ([0] * 40 + [*range(1000, 1020)], []),
        (np.exp(2 * A).clip(max=20), []),
        ((60 + 30 * A).round().clip(max=99), []),
        ([*A[:59], 500], []),
    ],
)
def test_only_likely_codes_are_refused(tmp_path, values, codes):
    try:
        said = notes_on(tmp_path, FRAME.assign(a=values))
        assert not codes
    except lr.InputError as error:
        said = str(error)
    assert re.findall(r"--missing (\S+)\.", said) == codes


def test_an_extreme_that_repeats_among_counts_gets_only_a_warning(tmp_path):
    assert "Warning: 70 lies far outside" in notes_on(tmp_path, FRAME.assign(a=[*range(8)] * 7 + [1, 70, 70, 70]))


MONTHS = pd.date_range("1995-01-01", periods=60, freq="MS")
HOURS = pd.date_range("2020-01-01", periods=60, freq="h")
LOCAL_TIMES = pd.date_range("2021-10-30 22:00", periods=60, freq="15min", tz="Europe/Berlin")
GERMAN_MONTHS = ["Jan", "Feb", "März", "Apr", "Mai", "Juni", "Juli", "Aug", "Sep", "Okt", "Nov", "Dez"]
CLOCKS = {
    "years": {"Year": range(1950, 2010)},
    "years with a longer name": {"fiscal_year": range(1950, 2010)},
    "decimal years": {"decimal date": 1990 + np.arange(60) / 12},
    "Unix seconds": {"timestamp": 1_900_000_000 + 3600 * np.arange(60)},
    "Unix milliseconds": {"openTime": 1_600_000_000_000 + 60_000 * np.arange(60)},
    "seconds": {"Time (s)": np.arange(60) / 4},
    "month and year": {"month": MONTHS.month, "year": MONTHS.year},
    "time and date": {"at": HOURS.time, "on": HOURS.date},
    "month first": {"Date": FRAME["day"].dt.strftime("%m/%d/%Y")},
    "day first": {"Date": FRAME["day"].dt.strftime("%d/%m/%y")},
    "a statistics office's months": {"period": MONTHS.strftime("%YM%m")},
    "quarters": {"period": pd.period_range("1995Q2", periods=60, freq="Q").strftime("Q%q-%y")},
    "weeks": {"week": pd.date_range("2020-11-01", periods=60, freq="W").strftime("%G-W%V")},
    "months with two-digit years": {"when": MONTHS.strftime("%b-%y")},
    "two-digit years around 1969": {"when": (MONTHS - pd.DateOffset(years=29)).strftime("%b-%y")},
    "German months": {"Monat": [f"{GERMAN_MONTHS[day.month - 1]} {day.year}" for day in MONTHS]},
    "months that look like numbers": {"month": MONTHS.strftime("%m.%Y")},
    "days with no year": {"date": pd.date_range("2020-12-20", periods=60).strftime("%b %d")},
    "days in full": {"when": FRAME["day"].dt.strftime("%A, %B %d, %Y")},
    "a 12-hour clock": {"when": HOURS.strftime("%m/%d/%Y %I:%M %p")},
    "date and hour": {"hour": HOURS.hour, "date": HOURS.date},
    "year and month's name": {"year": MONTHS.year, "month": MONTHS.strftime("%B")},
    "fiscal years from July": {"fiscal_year": MONTHS.year, "month": (MONTHS.month + 5) % 12 + 1},
    "years in merged cells": {"year": MONTHS.year.where(MONTHS.month.isin([1, 12])), "month": MONTHS.month},
    "steps with thousands": {"step": [f"{50 * row:,}" for row in range(60)]},
    "dates beside dates of birth": {"born": MONTHS[np.argsort(A)], "seen": FRAME["day"]},
    "the end of summer time": {"time": LOCAL_TIMES.tz_localize(None)},
    "offsets from UTC": {"time": LOCAL_TIMES},
    "centuries": {"when": [f"{year}-01-01" for year in range(1700, 2060, 6)]},
}


@pytest.mark.parametrize("name", CLOCKS)
def test_newest_first_equals_its_reverse(tmp_path, name):
    frame = FRAME.drop(columns="day").assign(**CLOCKS[name])
    for rows, is_reversed in ((frame, False), (frame[::-1], True)):
        stream, notes = load(tmp_path, rows.to_csv(index=False), features=["a,b"])
        assert_is_clean(stream)
        assert ("newest to oldest" in notes[-1]) == is_reversed and "Warning" not in "".join(notes)


# In the other three, some of these orders could be the true one.
@pytest.mark.parametrize(
    "name", sorted(CLOCKS.keys() - {"time and date", "dates beside dates of birth", "days with no year"})
)
def test_rows_out_of_order_are_refused(tmp_path, name):
    frame = FRAME.drop(columns="day").assign(**CLOCKS[name])
    for rows in (np.argsort(NOISE), [*range(40), 41, 40, *range(42, 60)], [*range(24, 60), *range(24)]):
        with pytest.raises(lr.InputError, match=r"not in time order.* Sort the rows.* --order oldest-first"):
            notes_on(tmp_path, frame.iloc[rows])
        stream, _ = load(tmp_path, frame.iloc[rows].to_csv(index=False), features=["a,b"], order="oldest-first")
        assert_is_clean(stream, FRAME.iloc[rows])


def test_every_row_is_tested(tmp_path):
    rng = np.random.default_rng(1)
    frame = pd.DataFrame({"date": pd.date_range("2001-01-01", periods=3000), "y": rng.standard_normal(3000)})
    for row in rng.integers(2999, size=8):
        swapped = frame.iloc[[*range(row), row + 1, row, *range(row + 2, 3000)]]
        with pytest.raises(lr.InputError, match=f"line {row + 3} has .* 1 of 2,999 steps"):
            notes_on(tmp_path, swapped)


def test_dates_sorted_as_text_are_refused(tmp_path):
    frame = FRAME.assign(day=FRAME["day"].dt.strftime("%d/%m/%y")).sort_values("day")
    with pytest.raises(lr.InputError, match="not in time order"):  # though they are, if read as year/month/day
        notes_on(tmp_path, frame)


def test_years_that_fall_while_months_rise_are_refused(tmp_path):
    with pytest.raises(lr.InputError, match="not in time order by 'year' and 'month'"):
        notes_on(tmp_path, FRAME.drop(columns="day").assign(month=MONTHS.month, year=MONTHS.year[::-1]))


@pytest.mark.parametrize("by", [["day", "shop"], ["shop", "day"]])
@pytest.mark.parametrize(
    ("others", "labels"),
    [
        (FRAME.assign(y=NOISE), ("north pole", "south")),
        (FRAME.assign(y=NOISE), (7, 8)),
        (FRAME.assign(y=NOISE)[20:], ("Main", "Outlet")),
        (FRAME.assign(y=NOISE).iloc[[0, *range(60)]], ("north", "south")),
    ],
    ids=["names", "numbers", "one starts late", "one repeats a row"],
)
def test_several_series_are_refused_until_one_is_chosen(tmp_path, by, others, labels):
    text = pd.concat([FRAME.assign(shop=labels[0]), others.assign(shop=labels[1])]).sort_values(by).to_csv(index=False)
    with pytest.raises(lr.InputError, match=f"2 series, one for each 'shop',.* --only '?shop={labels[0]}"):
        load(tmp_path, text)
    assert_is_clean(load(tmp_path, text, only=[f"Shop={labels[0]}".upper()])[0])


def test_series_under_two_labels(tmp_path):
    frame = FRAME.assign(day=np.repeat(MONTHS[:15], 4), shop=["n", "n", "s", "s"] * 15, item=["tea", "jam"] * 30)
    with pytest.raises(lr.InputError, match=r"4 series.* --only shop=n --only item=tea"):
        notes_on(tmp_path, frame)


def test_times_that_merely_repeat_get_a_note(tmp_path):
    for rng in map(np.random.default_rng, range(10)):
        days = np.sort(rng.choice(FRAME["day"][:40], 60))
        frame = FRAME.assign(day=days, sky=rng.choice(["sun", "rain", "fog"], 60), size=rng.integers(15, size=60))
        notes = notes_on(tmp_path, frame)
        assert f"In {60 - len(set(days))} row(s)" in notes and "Warning" not in notes


def test_sparse_columns_are_named(tmp_path):
    frame = FRAME.assign(old=np.where(FRAME.index < 25, A**2, np.nan), new=np.where(FRAME.index < 25, np.nan, B**2))
    with pytest.raises(lr.InputError, match=r"'new' \(25 empty\), 'old' \(35 empty\) leave 0 .* --features a,b,"):
        notes_on(tmp_path, frame)
    with pytest.raises(lr.InputError, match=r"'old' \(35 empty\) leave 25 complete rows of 60.* --features '',"):
        notes_on(tmp_path, frame[["y", "old"]])
    assert "Using 25 of 60 rows" in notes_on(tmp_path, frame, features=["old"])
    assert "Features: 3 lag(s)" in notes_on(tmp_path, frame, features=[""])


@pytest.mark.parametrize(
    ("columns", "leak"),
    [
        ({"c": NOISE, "y": 3 * FRAME["a"] - NOISE + 7}, "'a', 'c'"),
        ({"y": np.where(A > 0, "up", "down"), "c": 1 * (A > 0)}, "'c'"),
        ({"c": (1.8 * FRAME["y"] + 32).round(1)}, "'c'"),
        ({"c": (3 * FRAME["y"]).round()}, "'c'"),
        ({"c": (FRAME["y"] - FRAME["a"]).round(1)}, "'a', 'c'"),
        ({"c": np.log(FRAME["y"] + 5).round(2)}, "'c'"),
    ],
    ids=["sum", "class", "other units", "whole numbers", "rounded part", "logarithm"],
)
def test_a_leak_is_refused_unless_it_is_named(tmp_path, columns, leak):
    with pytest.raises(lr.InputError, match=f"'y' follows from {leak}, up to rounding.* --features (a,)?b. "):
        notes_on(tmp_path, FRAME.assign(**columns))
    assert "Warning: the target 'y' follows" in notes_on(tmp_path, FRAME.assign(**columns), features=["a,c"])


@pytest.mark.parametrize(
    "columns",
    [
        {"stock": range(600, 0, -10)},
        {"T": np.linspace(90, 20, 60)},
        {"days to expiry": range(120, 0, -2)},
        {"month": [12] * 31 + [1] * 29},
        {"hour": HOURS.hour},
        {"time": np.linspace(50, 40, 60), "day": FRAME["day"]},
    ],
    ids=lambda columns: next(iter(columns)),
)
def test_what_is_no_time_does_not_reverse_a_table(tmp_path, columns):
    stream, notes = load(tmp_path, FRAME[["a", "b", "y"]].assign(**columns).to_csv(index=False), features=["a,b"])
    assert_is_clean(stream)
    assert "Warning" not in "".join(notes)


def test_a_stated_order_stands(tmp_path):
    assert_is_clean(load(tmp_path, SAVED["newest first"], order="oldest-first")[0], FRAME[::-1])
    assert_is_clean(load(tmp_path, FRAME[["a", "b", "y"]][::-1].to_csv(), order="newest-first")[0])


@pytest.mark.parametrize(
    ("frame", "warning"),
    [
        (FRAME.drop(columns="day").assign(vuosi=range(2020, 1960, -1)), "'vuosi' falls as years.* --order"),
        (FRAME.drop(columns="day").assign(date=["early", "late"] * 30), "'date' cannot be read as dates"),
        (FRAME.assign(id=range(1, 61)), "'id' is a row number"),
        (FRAME.assign(id=range(1, 61))[::-1], "'id' is a row number"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_would_mislead_gets_one_warning(tmp_path, frame, warning):
    (found,) = re.findall("Warning: .*", notes_on(tmp_path, frame))
    assert re.search(warning, found)


def test_a_close_fit_is_no_leak_and_years_are_no_row_number(tmp_path):
    assert "Warning" not in notes_on(tmp_path, FRAME.assign(y=A + NOISE / 100, year=range(1950, 2010)))
    assert "Warning" not in notes_on(tmp_path, FRAME.assign(c=NOISE)[:4])
    assert "Warning" not in notes_on(tmp_path, FRAME.assign(y=A + NOISE / 300)[:24])


@pytest.mark.parametrize(
    "columns",
    [
        {"holiday": 1 * (B > 0), "y": (10 * (B > 0) + NOISE).round()},
        {"year": MONTHS.year, "y": np.arange(60) + NOISE / 10},
        {"yesterday": SLOW[:-1], "y": SLOW[1:]},
        {"people": np.exp(A).cumsum(), "y": np.exp(NOISE).cumsum()},
    ],
    ids=lambda columns: next(iter(columns)),
)
def test_a_good_predictor_is_no_leak(tmp_path, columns):
    assert "Warning" not in notes_on(tmp_path, FRAME.assign(**columns))


def test_a_reversed_table_names_the_lines_of_the_file(tmp_path):
    assert "target is missing: 1 (line 61)" in notes_on(tmp_path, FRAME[::-1], lags=1)
