"""docs/references.bib, as a page of the report."""

import re

INTRODUCTION = """# References

These are the entries of `docs/references.bib`. A language model looked up these works, and could open only some.
The last sentence of each entry says how much of the work the model read.
"""
_ENTRY = re.compile(r"^@\w+\{(\w+),\n(.*?)^\}", re.MULTILINE | re.DOTALL)
_FIELD = re.compile(r"^ +(\w+) = \{(.*)\},?$", re.MULTILINE)


def entries_in(bibtex: str) -> dict[str, dict[str, str]]:
    """Return each entry's fields, by its key. It reads only the plain layout of our own file.

    >>> entries_in("@misc{a1,\\n  title = {On B},\\n  year = {2020}\\n}")
    {'a1': {'title': 'On B', 'year': '2020'}}
    """
    return {key: dict(_FIELD.findall(fields)) for key, fields in _ENTRY.findall(bibtex)}


def as_markdown(bibtex: str) -> str:
    paragraphs = (f"**{key}.** {_citation(entry)}.\n" for key, entry in entries_in(bibtex).items())
    return "\n".join([INTRODUCTION, *paragraphs])


def _citation(entry: dict[str, str]) -> str:
    names = re.sub("[{}]", "", entry.get("author", "")).split(" and ")  # braces keep "de Klerk" in one piece
    authors = ", ".join(" ".join(reversed(name.split(", "))) for name in names)
    venue = entry.get("journal") or entry["booktitle"]
    address = f"doi:{entry['doi']}" if "doi" in entry else entry.get("url")
    parts = [authors, f"*{entry['title']}*", f"{venue}, {entry['year']}", address and f"`{address}`", entry["annote"]]
    return ". ".join(filter(None, parts))
