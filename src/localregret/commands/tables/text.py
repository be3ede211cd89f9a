"""A table in text: finding its separator and its header, and reading its rows."""

import csv
import io
import itertools
import statistics
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from localregret.commands.tables.raw_table import RawTable, fold, is_number_or_date, require_size
from localregret.errors import InputError

SEPARATORS = ";\t,| "
_HEAD_LINES, _CHUNK_CELLS = 200, 2**18


class NoHeaderError(InputError):
    """No row of the text names the target."""


class _Row(NamedTuple):
    separator: str
    last_line: int
    cells: list[str]

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))

    def has(self, name: str) -> bool:
        return fold(name) in map(fold, self.cells)

    def without_hash(self) -> "_Row":
        """NumPy writes a header as a comment."""
        return self._replace(cells=self.cells[1:]) if self.cells[0] == "#" else self

    @property
    def could_be_title(self) -> bool:
        return len(self.cells) == 1 or self.separator == " "

    @property
    def is_data(self) -> bool:
        """Whether it holds only numbers and dates. Rising whole numbers, such as 0, 1, 2, may be a header."""
        cells = list(filter(None, self.cells))
        counts = all(map(str.isdecimal, cells)) and cells == sorted(set(cells), key=float)
        return not counts and all(map(is_number_or_date, cells))


def _find_header(file: str, head: list[str], target: str, separators: str) -> _Row:
    """Of the first rows that name the target, the one with the most cells."""
    rows = []
    for separator in separators:
        reader = csv.reader(head, delimiter=separator, skipinitialspace=True)
        try:
            rows += [_Row(separator, reader.line_num, [cell.strip() for cell in row]) for row in reader if any(row)]
        except csv.Error as error:
            raise InputError(f"{file}, line {reader.line_num}: {error}") from None
    if not rows:
        raise NoHeaderError(f"{file} is empty")
    # Spaces also separate the words of a title, so they are tried last, and only in rows as full as the data's.
    spaced = [row.without_hash() for row in rows if row.separator == " "]
    rows = [row for row in rows if row.separator != " "]
    if spaced and not any(row.has(target) for row in rows):
        width = statistics.mode(row.filled for row in reversed(spaced))
        like_data = [row for row in spaced if row.filled == width > 1]
        rows = like_data if any(row.has(target) for row in like_data) else rows
    named = [row for row in rows if row.has(target)]
    # With one column, or with spaces, a title can be as full as the header, and is then the earlier of the two.
    header = max(named or rows, key=lambda row: (row.filled, row.last_line * bool(named and row.could_be_title)))
    rows = [row for row in rows if row.separator == header.separator]
    if is_number_or_date(target):  # a name such as 3 turns up in the data too, so only the first full row will do
        header = next((row for row in rows if 2 * row.filled > header.filled), header)
    if header.is_data or not header.has(target):
        raise NoHeaderError(
            f"{file} has no column called {target!r}. Its header seems to be: {', '.join(header.cells[:20])[:300]}. "
            "Commas, semicolons, tabs, bars or spaces must separate columns, and a name that holds one needs quotes. "
            "If that is a row of data, add a header"
        )
    body = [row.cells for row in rows if row.last_line > header.last_line and row.filled]
    # R gives no name to its column of row names, which it quotes. A bare decimal comma adds a cell too.
    is_longer = {len(cells) for cells in body} == {len(header.cells) + 1} and any(cells[-1] for cells in body)
    if is_longer and (header.separator != "," or head[header.last_line].startswith('"')):
        return header._replace(cells=["", *header.cells])
    return header


def read_text(file: str, data: bytes, target: str, encoding: str, separators: str = SEPARATORS) -> RawTable:
    try:
        text = io.TextIOWrapper(io.BytesIO(data), encoding, newline="")
    except LookupError:
        raise InputError(f"--encoding {encoding} is not known. Usual ones are cp1252, latin-1 and utf-16") from None
    try:
        return _read_lines(file, text, data.count(b"\n"), target, separators)
    except UnicodeError:
        raise InputError(
            f"{file} is not {encoding} text. Name its encoding, as in --encoding cp1252, latin-1 or utf-16, "
            "or save it as CSV UTF-8"
        ) from None


def _read_lines(file: str, text: Iterator[str], lines: int, target: str, separators: str) -> RawTable:
    head = [line.removeprefix("\ufeff") for line in itertools.islice(text, _HEAD_LINES)]
    if any("\0" in line for line in head):
        raise UnicodeError
    header = _find_header(file, head, target, separators)
    names = header.cells
    require_size(lines - header.last_line, len(names))
    chunks: list[list[pa.Array]] = [[] for _ in names]
    numbers: list[int] = []
    records = _records(file, itertools.chain(head[header.last_line :], text), header)
    while batch := list(itertools.islice(records, _CHUNK_CELLS // len(names))):
        found, rows = zip(*batch, strict=True)
        numbers += found
        for chunk, cells in zip(chunks, zip(*rows, strict=True), strict=True):
            chunk.append(pa.array(cells, pa.string()))
    require_size(len(numbers), len(names))
    columns = [pa.chunked_array(chunk, pa.string()) for chunk in chunks]
    return RawTable(names, columns, np.array(numbers), header.separator)


def _records(file: str, body: Iterable[str], header: _Row) -> Iterator[tuple[int, list[str]]]:
    separator, header_line, names = header
    width = len(names)
    named = max(index for index, name in enumerate(names, start=1) if name)
    reader = csv.reader(body, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        for row in reader:
            if not any(map(str.strip, row)):
                continue
            line = header_line + reader.line_num
            if len(row) != width:
                if len(row) < named or any(map(str.strip, row[width:])):
                    raise InputError(
                        f"{file}, line {line}: {len(row)} cell(s), but the header has {named}. "
                        f"It begins {separator.join(row)[:60]!r}. If it is a note, delete the line. "
                        f"Otherwise give each cell a name in the header, and quote any cell that holds {separator!r}"
                    )
                row = (row + [""] * width)[:width]
            yield line, row
    except csv.Error as error:
        raise InputError(f"{file}, line {header_line + reader.line_num}: {error}; check the quotes") from None
