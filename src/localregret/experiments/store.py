"""Tables on disk. A Parquet file carries a format version, and may say where its numbers came from."""

import json
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from localregret.errors import InputError
from localregret.experiments.cell import Row
from localregret.files import FORMAT_VERSION, require_format
from localregret.ownership import save_text, saving

_VERSION_KEY, _ORIGIN_KEY = b"localregret_format_version", b"localregret_origin"


def as_frame(rows: Sequence[Row]) -> pd.DataFrame:
    """A measure that overflowed becomes NaN, like that of any run that diverged."""
    return pd.DataFrame(rows).replace([math.inf, -math.inf], math.nan)


def write_frame(path: Path, frame: pd.DataFrame, origin: Mapping[str, object] | None = None) -> None:
    metadata = {_VERSION_KEY: str(FORMAT_VERSION)} | ({_ORIGIN_KEY: json.dumps(origin)} if origin else {})
    table = pa.Table.from_pandas(frame, preserve_index=False).replace_schema_metadata(metadata)
    with saving(path) as scratch:
        pq.write_table(table, scratch, write_page_checksum=True)


def write_csv(path: Path, table: pd.DataFrame) -> None:
    save_text(path, table.map(_as_text).rename(columns=_as_text).to_csv(index=False, lineterminator="\n"))


def _as_text(cell: object) -> object:
    """A leading quote keeps a spreadsheet from running text as a formula."""
    return f"'{cell}" if isinstance(cell, str) and re.match(r"[=+\-@\t\r]", cell) else cell


def read_frame(path: Path) -> pd.DataFrame:
    with _opened(path) as file:
        return file.read().to_pandas()


def read_origin(path: Path) -> dict[str, Any]:
    """What was stored as `origin`. It is empty for a file that has none."""
    with _opened(path) as file:
        return dict(json.loads(file.schema_arrow.metadata.get(_ORIGIN_KEY, "{}")))


@contextmanager
def _opened(path: Path) -> Iterator[Any]:
    try:
        with pq.ParquetFile(path, page_checksum_verification=True) as file:
            require_format(path, (file.schema_arrow.metadata or {}).get(_VERSION_KEY, b"none").decode())
            yield file
    except (pa.ArrowException, OSError) as error:
        raise InputError(f"cannot read {path}: {error}\nDelete it and run the same command again.") from None
