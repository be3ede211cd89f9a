"""A hash of the files and folders that a claim declares as its inputs."""

from collections.abc import Iterable
from pathlib import Path

from localregret.files import digest, file_digest


def inputs_digest(inputs: Iterable[Path]) -> str:
    """A folder counts by the names and the bytes of all that it holds. Where the inputs lie does not count."""
    return digest([_listing(path) for path in inputs])


def _listing(path: Path) -> object:
    if not path.is_dir():
        return file_digest(path)
    return {child.name: _listing(child) for child in sorted(path.iterdir()) if child.name != "__pycache__"}
