"""The Coq sources as text: the project's files, and the definitions and proofs in them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from localregret.files import PROJECT, digest, file_digest

FOLDER = PROJECT / "proofs"
LIBRARY = "LocalRegret"
DEFINITIONS, BOUNDS, STATEMENTS = TO_REVIEW = ("Definitions.v", "Bounds.v", "Statements.v")

_HEADING_OR_DEFINITION = re.compile(
    r"^\(\*\* \* (?P<heading>[^\n]*) \*\)$"
    r"|^(?:\(\*\* (?P<comment>(?:(?!\*\)).)*) \*\)\n)?(?P<code>Definition (?P<name>[\w']+).*?\.)$",
    re.MULTILINE | re.DOTALL,
)


@dataclass(frozen=True)
class Definition:
    name: str
    section: str
    comment: str
    code: str


def files(folder: Path = FOLDER) -> list[str]:
    """The files that _CoqProject lists. Its flags are not read, so that none can weaken Coq's checks."""
    words = re.sub("#.*", "", text_of("_CoqProject", folder)).split()
    return list(dict.fromkeys(word for word in words if word.endswith(".v")))


def sources_digest(folder: Path = FOLDER) -> str:
    return digest([(file, file_digest(folder / file)) for file in sorted(files(folder))])


def text_of(file: str, folder: Path = FOLDER) -> str:
    return (folder / file).read_text(encoding="utf-8", errors="replace")


def definitions(file: str, folder: Path = FOLDER) -> dict[str, Definition]:
    """Each `Definition` that starts in column 0, with the comment right above it and the heading of its section."""
    found, section = {}, ""
    for match in _HEADING_OR_DEFINITION.finditer(text_of(file, folder)):
        if match["heading"]:
            section = match["heading"]
        else:
            comment = " ".join((match["comment"] or "").split())
            found[match["name"]] = Definition(match["name"], section, comment, match["code"])
    return found


def bounds_used_by(statements: Sequence[Definition]) -> list[Definition]:
    """The definitions in Bounds.v that these statements mention, directly or through one another."""
    used = list(statements)
    for bound in reversed(definitions(BOUNDS).values()):  # a definition can mention only earlier ones
        if any(bound.name in re.findall(r"[\w']+", user.code) for user in used):
            used.append(bound)
    return used[len(statements) :][::-1]


def module_of(file: str) -> str:
    """The name by which Coq knows a file.

    >>> module_of("theorems/Theorem2.v")
    'LocalRegret.theorems.Theorem2'
    """
    return ".".join([LIBRARY, *Path(file).with_suffix("").parts])
