"""Where the project's files are, and how output is written safely."""

import csv
import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from localregret.errors import InputError

PACKAGE = Path(__file__).parent
# A wheel carries the workflow inside the package; a clone keeps it at its root.
PROJECT = PACKAGE / "bundle" if (PACKAGE / "bundle").is_dir() else PACKAGE.parents[1]

# The version of stored results. A config has a version of its own, in pipeline/migration.py.
FORMAT_VERSION = 1
MISSING = "missing"
UNFINISHED = ".unfinished."
"""How the name of a file starts while it is written."""


def is_ours(definition: object) -> bool:
    """Whether this package defines the class or function, and not a user."""
    return definition.__module__.startswith("localregret.")


def require_format(path: Path, version: object) -> None:
    if str(version) != str(FORMAT_VERSION):
        raise InputError(f"{path} has format version {version}, but this release reads {FORMAT_VERSION}")


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def file_digest(path: Path) -> str:
    """A hash of a file's bytes, or MISSING if there is no such file."""
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises on a name that is too long)
        return MISSING
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:16]


@contextmanager
def writing(path: Path) -> Iterator[Path]:
    """Yield a scratch path that becomes `path` on success, so that no reader sees half a file."""
    scratch = path.with_name(f"{UNFINISHED}{os.getpid()}.{path.name}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield scratch
        scratch.replace(path)
    except OSError as error:
        raise OSError(f"cannot write {path}: {error.strerror or error}") from error
    finally:
        scratch.unlink(missing_ok=True)


def write_text(path: Path, text: str) -> None:
    with writing(path) as scratch:
        scratch.write_text(text, encoding="utf-8")


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turn an error in parsing a stored file into a message that names the file."""
    try:
        yield
    except InputError:
        raise
    except (ValueError, LookupError, TypeError, csv.Error) as error:
        raise InputError(f"cannot read {path}: {error}\nDelete it and run the same command again.") from None


def read_rows(path: Path, delimiter: str = ",") -> list[dict[str, str]]:
    with reading(path), path.open(encoding="utf-8", newline="") as file:
        lines = file.readlines()
        if not lines or not lines[-1].endswith("\n"):
            raise ValueError("it is empty or cut short")
        return list(csv.DictReader(lines, delimiter=delimiter, strict=True))
