"""Parquet files that carry a format version."""

import json
import math
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import pyarrow as pa
import pyarrow.json
import pyarrow.parquet as pq

from localregret.errors import InputError
from localregret.files import FORMAT_VERSION, require_format, writing
from localregret.simulation.cell import Row

if TYPE_CHECKING:
    import pandas as pd

_VERSION_KEY = b"localregret_format_version"
_TYPES = {bool: pa.bool_(), int: pa.int64(), float: pa.float64(), str: pa.string()}


def write_rows(path: Path, rows: Sequence[Row]) -> None:
    """Through JSON, because the other ways into Arrow import pandas, which takes longer than most simulations."""
    schema = pa.schema({name: _TYPES[type(value)] for row in rows for name, value in row.items()})
    finite = ({name: value for name, value in row.items() if not _is_lost(value)} for row in rows)
    lines = pa.BufferReader("\n".join(map(json.dumps, finite)).encode())
    _write(path, pyarrow.json.read_json(lines, parse_options=pyarrow.json.ParseOptions(explicit_schema=schema)))


def _is_lost(value: object) -> bool:
    return isinstance(value, float) and not math.isfinite(value)


def write_frame(path: Path, frame: "pd.DataFrame") -> None:
    _write(path, pa.Table.from_pandas(frame, preserve_index=False))


def _write(path: Path, table: pa.Table) -> None:
    with writing(path) as scratch:
        table = table.replace_schema_metadata({_VERSION_KEY: str(FORMAT_VERSION)})
        pq.write_table(table, scratch, write_page_checksum=True)


def read_frame(path: Path) -> "pd.DataFrame":
    try:
        table = pq.ParquetFile(path, page_checksum_verification=True).read()
    except (pa.ArrowException, OSError) as error:
        raise InputError(f"cannot read {path}: {error}\nDelete it and run the same command again.") from None
    require_format(path, (table.schema.metadata or {}).get(_VERSION_KEY, b"none").decode())
    return table.to_pandas()
