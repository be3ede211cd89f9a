"""The rule for every command's output: a file is replaced or deleted only if we wrote it, and it has not changed since.

Each file that we write leaves a record in the output folder's .localregret/: an empty file, named by a hash of its path
and its bytes. Jobs on many machines can add such records at once, and they travel with a copy of the folder.
"""

import json
import os
import shutil
import sys
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from localregret.errors import InputError
from localregret.files import digest, file_digest, writing

RECORDS = ".localregret"
KEPT = "kept"
# A record has this in place of the hash while its file, a log, is still being written.
GROWING = "growing"
MOST_FILES_IN_A_MESSAGE = 5
NOT_OURS = "Files in the way were edited, damaged or not written by localregret. They are moved aside, and kept"
NO_HASHES = "This folder has earlier output of ours with no hashes to show that it is unedited. It is kept"

# An earlier release's output has no records, nor has a copy that left out hidden files. These files identify it:
# `reproduce`, `evaluate` or `compare` has always written each of them, and it has always contained these bytes.
_SIGNATURES = {
    "config.yaml": b"\nshard_seconds: ",
    "provenance.json": b'"localregret": ',
    "scorecard.csv": b"instance,learner,queries,",
    "compare.csv": b"learner,regret,regret_per_round,loss,naive_loss,",
}
_ASSUMED_UNEDITED = ("logs/**/*.log", "logs/**/*.tsv", "data/runs/*/*-*of*.parquet")


def take_folder(folder: Path, outputs: Collection[Path] = ()) -> None:
    """Call this before the work starts. It refuses to rearrange a folder that has never held our output."""
    if (folder / RECORDS).is_dir():
        return
    in_the_way = sorted(set(filter(os.path.lexists, outputs)))
    has_earlier_output = _has_unrecorded_output(folder)
    if in_the_way and not has_earlier_output:
        raise InputError(
            f"this run would replace files that localregret did not write: {_listed(in_the_way)}. "
            "Move them, or choose another folder. Nothing was changed"
        )
    (folder / RECORDS).mkdir(parents=True, exist_ok=True)
    if has_earlier_output:
        for file, content in _original_digests(folder):
            _add_record(file, content)
        protect(in_the_way, NO_HASHES)


def _has_unrecorded_output(folder: Path) -> bool:
    files = {folder / name: signature for name, signature in _SIGNATURES.items()}
    return any(file.is_file() and signature in file.read_bytes() for file, signature in files.items())


def _original_digests(folder: Path) -> Iterator[tuple[Path, str]]:
    """Files of unrecorded output, each with the hash that it had when it was written, where the folder shows that."""
    for stamp in folder.glob(".stamps/**/*.json"):
        with suppress(ValueError, LookupError):  # a damaged stamp is skipped
            stored = json.loads(stamp.read_bytes())
            # An earlier release's stamp for the report lists config.yaml and provenance.json as files that it read.
            read = stored.get("reads", {}) if stamp == folder / ".stamps" / "report.json" else {}
            for name, content in (read | stored["wrote"]).items():
                if name.startswith("results/") and ".." not in name:
                    yield folder / name.removeprefix("results/"), content
    for copy in folder.glob("runs/*/*"):  # `evaluate` keeps a copy of each run's files there
        yield folder / copy.name, file_digest(copy)
    for pattern in _ASSUMED_UNEDITED:
        for file in folder.glob(pattern):
            yield file, file_digest(file)


def is_unchanged_output(path: Path) -> bool:
    """Whether we wrote this file, and it has not changed since."""
    records = _records(path, file_digest(path)) + _records(path, GROWING)
    return any(record.exists() for record in records) and not path.is_symlink()


def mark_as_ours(path: Path) -> None:
    """Record a file that a library has just written on our behalf."""
    _add_record(path, file_digest(path))


@contextmanager
def saving(path: Path) -> Iterator[Path]:
    """Yield a scratch path that becomes `path` on success."""
    with writing(path) as scratch:
        yield scratch
        old, new = file_digest(path), file_digest(scratch)
        if old != new:
            protect([path])
        _add_record(path, new)
    if old != new:
        _remove_record(path, old)


def save_text(path: Path, text: str) -> None:
    with saving(path) as scratch:
        scratch.write_text(text, encoding="utf-8")


@contextmanager
def growing(log: Path) -> Iterator[None]:
    """Own a file that is written in place, so that it can be read meanwhile. After a kill it still counts as ours."""
    remove([log])
    log.parent.mkdir(parents=True, exist_ok=True)
    _add_record(log, GROWING)
    yield
    mark_as_ours(log)
    _remove_record(log, GROWING)


def remove(paths: Collection[Path]) -> None:
    protect(paths)
    for path in filter(os.path.lexists, paths):
        content = file_digest(path)
        path.unlink()
        _remove_record(path, content)


def protect(paths: Iterable[Path], why: str = NOT_OURS) -> None:
    """Move the files that we may not replace to the output folder's kept/, and say so."""
    at_risk = [path for path in dict.fromkeys(paths) if os.path.lexists(path) and not is_unchanged_output(path)]
    announce([_move_aside(path) for path in at_risk], why)


def announce(kept: Collection[Path], why: str = NOT_OURS) -> None:
    if kept:
        print(f"{why} as: {_listed(kept)}", file=sys.stderr, flush=True)


def kept_in(folder: Path) -> set[Path]:
    return {file.absolute() for file in (folder / KEPT).rglob("*") if not file.is_dir()}


def _move_aside(path: Path) -> Path:
    folder, name = _locate(path)[0]
    place, number = folder / KEPT / name, 1
    while os.path.lexists(place):
        number += 1
        place = place.with_stem(f"{name.stem}.{number}")
    place.parent.mkdir(parents=True, exist_ok=True)
    shutil.move(path, place)
    return place


def _locate(path: Path) -> list[tuple[Path, Path]]:
    """Each output folder that holds this file, innermost first, with the file's name within it."""
    path = Path(os.path.abspath(path))  # noqa: PTH100 (resolve would follow a linked subfolder out of the folder)
    folders = [parent for parent in path.parents if (parent / RECORDS).is_dir()] or [path.parent]
    return [(folder, path.relative_to(folder)) for folder in folders]


def _records(path: Path, content: str) -> list[Path]:
    return [folder / RECORDS / digest(name.as_posix(), content) for folder, name in _locate(path)]


def _add_record(path: Path, content: str) -> None:
    record = _records(path, content)[0]
    record.parent.mkdir(exist_ok=True)
    record.touch()


def _remove_record(path: Path, content: str) -> None:
    for record in _records(path, content):
        record.unlink(missing_ok=True)


def _listed(paths: Collection[Path]) -> str:
    names = ", ".join(map(str, list(paths)[:MOST_FILES_IN_A_MESSAGE]))
    unnamed = len(paths) - MOST_FILES_IN_A_MESSAGE
    return f"{names} and {unnamed} more" if unnamed > 0 else names
