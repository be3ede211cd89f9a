"""Opening a file by its suffix: Parquet, a workbook, a zip archive, or text."""

import io
import zipfile
import zlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePath
from typing import IO

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from python_calamine import CalamineError

from localregret.commands.tables.raw_table import RawTable, fold, require_size
from localregret.commands.tables.text import NoHeaderError, read_text
from localregret.errors import InputError, require_keys

MAX_BYTES = 2**31
PARQUET, WORKBOOKS = (".parquet", ".pq"), (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")


@dataclass(frozen=True)
class Reader:
    target: str
    """The column to forecast. The row that has its name is the header, and the worksheet that has it is the table."""
    encoding: str
    part: str | None
    """The worksheet, or the file in an archive, that the user named."""

    def read(self, path: Path) -> RawTable:
        try:
            # Arrow unpacks a file by its suffix, but cannot open a pipe.
            data = _read_bytes(path.name, pa.input_stream(path if path.is_file() else path.open("rb")))
            if path.suffix.lower() == ".zip":
                return self._archive(path.name, zipfile.ZipFile(io.BytesIO(data)))
            return self._table(path.name, data, self.part)
        # zipfile raises RuntimeError for a password or an unknown compression.
        except (pa.ArrowException, CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError, OSError) as error:
            raise InputError(
                f"cannot read {path.name}: {error}. Save it again in the format of its suffix, with no password"
            ) from None

    def _table(self, file: str, data: bytes, worksheet: str | None = None) -> RawTable:
        suffix = PurePath(file).suffix.lower()
        if suffix in WORKBOOKS:
            frames = pd.read_excel(
                io.BytesIO(data), None, header=None, dtype=object, na_filter=False, engine="calamine"
            )
            parts = {name: partial(self._worksheet, file, frame) for name, frame in frames.items() if frame.size}
            return self._choose(file, parts, worksheet)
        return _read_parquet(data) if suffix in PARQUET else read_text(file, data, self.target, self.encoding)

    def _worksheet(self, file: str, frame: pd.DataFrame) -> RawTable:
        """As CSV with one line to a row, so that titles are skipped as in text, and a line's number is its row's."""
        text = frame.map(lambda cell: " ".join(str(cell).split())).to_csv(header=False, index=False)
        return read_text(file, text.encode(), self.target, "UTF-8", separators=",")

    def _archive(self, file: str, archive: zipfile.ZipFile) -> RawTable:
        def member(name: str) -> RawTable:
            return self._table(name, _read_bytes(name, archive.open(name)))

        # macOS adds a hidden file beside each real one.
        files = [name for name in archive.namelist() if not PurePath(name).name.startswith(".")]
        tables = [
            name for name in files if name.lower().endswith((".csv", ".tsv", ".txt", ".dat", *PARQUET, *WORKBOOKS))
        ]
        return self._choose(file, {name: partial(member, name) for name in tables}, self.part)

    def _choose(self, file: str, parts: Mapping[str, Callable[[], RawTable]], wanted: str | None) -> RawTable:
        """The part that is `wanted`, or else the only one that has the target."""
        if not parts:
            raise InputError(f"{file} holds no table. Give a CSV file, a Parquet file or a workbook that has one")
        if wanted:
            named = {name: read for name, read in parts.items() if fold(name) == fold(wanted)}
            if not named:
                require_keys("--sheet", [wanted], parts)
            parts = named
        if len(parts) == 1:
            return next(iter(parts.values()))()
        found = {}
        for name, read in parts.items():
            try:
                found[name] = read()
            except NoHeaderError:
                continue
            except InputError as error:
                raise InputError(f"{error}. If the table is not in {name!r}, name its place with --sheet") from None
        if len(found) != 1:
            raise InputError(
                f"{file} has a column called {self.target!r} in {'each' if found else 'none'} of "
                f"{', '.join(map(repr, found or parts))}. Choose one with --sheet"
            )
        return found.popitem()[1]


def _read_bytes(file: str, stream: IO[bytes]) -> bytes:
    """In one pass, which is all that a pipe allows."""
    data = io.BytesIO()
    with stream:
        while data.write(stream.read(2**22)):
            if data.tell() > MAX_BYTES:
                raise InputError(f"{file} is past the limit of 2 GiB. Keep fewer rows or columns")
    return data.getvalue()


def _read_parquet(data: bytes) -> RawTable:
    file = pq.ParquetFile(pa.BufferReader(data))
    require_size(file.metadata.num_rows, file.metadata.num_columns)
    table = file.read()
    metadata = table.schema.pandas_metadata or {}
    index_names = []
    for level in metadata.get("index_columns", []):
        if isinstance(level, str):
            index_names.append(level)
            continue
        # pandas stores an evenly spaced index as its range, and not as a column.
        values = range(level["start"], level["stop"], level["step"])
        if (level["name"] or values.start) and len(values) == len(table):
            index_names.append(str(level["name"] or "__index_level_0__"))
            table = table.append_column(index_names[-1], pa.array(values))
    described = metadata.get("columns", [])
    periods = {about.get("field_name") for about in described if str(about["numpy_type"]).startswith("period")}
    columns, not_features = [], {}
    for index, (name, column) in enumerate(zip(table.column_names, table.columns, strict=True)):
        if name in periods:  # stored as a count of days or months; only the order of dates is used
            column = column.cast(pa.int64()).cast(pa.timestamp("us"))
        if name in index_names:
            not_features[index] = "the index"
        try:
            columns.append(column.cast(pa.string()))
        except (pa.ArrowInvalid, pa.ArrowNotImplementedError):
            columns.append(pa.chunked_array([pa.nulls(len(column), pa.string())]))
            not_features[index] = str(column.type)[:40]
    return RawTable(table.column_names, columns, np.arange(1, table.num_rows + 1), not_features=not_features)
