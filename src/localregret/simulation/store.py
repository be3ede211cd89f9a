"""Parquet files that carry a format version."""

import json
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


def write_rows(path: Path, rows: Sequence[Row]) -> None:
    # Every other way into Arrow imports pandas, which takes longer than most simulations.
    lines = "\n".join(map(json.dumps, rows)).encode()
    _write(path, pyarrow.json.read_json(pa.BufferReader(lines), pyarrow.json.ReadOptions(block_size=len(lines) + 1)))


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
