"""The rule for every command's output: a file is replaced or deleted only if we wrote it, and it has not changed since.

Each file that we write leaves a record in the output folder's .localregret/: an empty file, named by a hash of its path
and its bytes. Jobs on many machines can add such records at once, and they travel with a copy of the folder.
"""

import os
import shutil
import sys
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from localregret import earlier_output
from localregret.errors import InputError
from localregret.files import digest, file_digest, writing

RECORDS, KEPT = ".localregret", "kept"
# In the place of a hash, while a log is still being written.
GROWING = "growing"
MOST_NAMED = 5
NOT_OURS = "Files in the way were edited, damaged or not written by localregret. They are moved aside, and kept"


def take_folder(folder: Path, outputs: Collection[Path] = ()) -> None:
    """Call this before the work starts. It refuses to rearrange a folder that has never held our output."""
    if (folder / RECORDS).is_dir():
        return
    in_the_way = sorted(set(filter(os.path.lexists, outputs)))
    if in_the_way and not earlier_output.is_in(folder):
        raise InputError(
            f"this run would replace files that localregret did not write: {_listed(in_the_way)}. "
            "Move them, or choose another folder. Nothing was changed"
        )
    (folder / RECORDS).mkdir(parents=True, exist_ok=True)
    for file, content in earlier_output.digests_in(folder):
        _add_record(file, content)
    protect(in_the_way, "This folder has earlier output of ours with no hashes to show that it is unedited. It is kept")


def is_unchanged_output(path: Path) -> bool:
    return any(map(Path.exists, _records(path, file_digest(path)) + _records(path, GROWING))) and not path.is_symlink()


def mark_as_ours(path: Path) -> None:
    """For a file that a library has just written on our behalf."""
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
        _forget(path, old)


def save_text(path: Path, text: str) -> None:
    with saving(path) as scratch:
        scratch.write_text(text, encoding="utf-8")


@contextmanager
def growing(log: Path) -> Iterator[None]:
    """For a file that is written in place, so that it can be read meanwhile. After a kill it still counts as ours."""
    remove([log])
    log.parent.mkdir(parents=True, exist_ok=True)
    _add_record(log, GROWING)
    yield
    mark_as_ours(log)
    _forget(log, GROWING)


def remove(paths: Collection[Path]) -> None:
    protect(paths)
    for path in filter(os.path.lexists, paths):
        content = file_digest(path)
        path.unlink()
        _forget(path, content)


def protect(paths: Iterable[Path], why: str = NOT_OURS) -> None:
    """Move those that we may not replace to the output folder's kept/, and say so."""
    at_risk = [path for path in dict.fromkeys(paths) if os.path.lexists(path) and not is_unchanged_output(path)]
    announce([_move_aside(path) for path in at_risk], why)


def announce(kept: Collection[Path], why: str = NOT_OURS) -> None:
    if kept:
        print(f"{why} as: {_listed(kept)}", file=sys.stderr, flush=True)


def kept_in(folder: Path) -> set[Path]:
    return {file.absolute() for file in (folder / KEPT).rglob("*") if not file.is_dir()}


def _move_aside(path: Path) -> Path:
    folder, name = _locate(path)[0]
    first = folder / KEPT / name
    places = (first.with_stem(f"{first.stem}.{number}") if number > 1 else first for number in count(1))
    place = next(place for place in places if not os.path.lexists(place))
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


def _forget(path: Path, content: str) -> None:
    for record in _records(path, content):
        record.unlink(missing_ok=True)


def _listed(paths: Collection[Path]) -> str:
    names = ", ".join(map(str, list(paths)[:MOST_NAMED]))
    return f"{names} and {len(paths) - MOST_NAMED} more" if len(paths) > MOST_NAMED else names
