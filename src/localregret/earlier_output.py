"""Recognising our output in a folder with no records of it: an earlier release's, or a copy without hidden files."""

import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from localregret.files import file_digest

# Files that `reproduce`, `evaluate` and `compare` have always written, and words that those have always held.
_SIGNATURES = {
    "config.yaml": b"\nshard_seconds: ",
    "provenance.json": b'"localregret": ',
    "scorecard.csv": b"instance,learner,queries,",
    "compare.csv": b"learner,regret,regret_per_round,loss,naive_loss,",
}
_NEVER_EDITED = ("logs/**/*.log", "logs/**/*.tsv", "data/runs/*/*-*of*.parquet")


def is_in(folder: Path) -> bool:
    files = {folder / name: words for name, words in _SIGNATURES.items()}
    return any(file.is_file() and words in file.read_bytes() for file, words in files.items())


def digests_in(folder: Path) -> Iterator[tuple[Path, str]]:
    """Files with the hash that they had when they were written, as far as the folder shows it."""
    if not is_in(folder):
        return
    for stamp in folder.glob(".stamps/**/*.json"):
        with suppress(ValueError, LookupError):  # a damaged stamp shows nothing
            stored = json.loads(stamp.read_bytes())
            # The report's stamp has config.yaml and provenance.json as files that it read.
            read = stored.get("reads", {}) if stamp == folder / ".stamps" / "report.json" else {}
            for name, content in (read | stored["wrote"]).items():
                if name.startswith("results/") and ".." not in name:
                    yield folder / name.removeprefix("results/"), content
    for copy in folder.glob("runs/*/*"):  # the latest run of `evaluate` also stands in the folder itself
        yield folder / copy.name, file_digest(copy)
    for pattern in _NEVER_EDITED:
        yield from ((file, file_digest(file)) for file in folder.glob(pattern))
