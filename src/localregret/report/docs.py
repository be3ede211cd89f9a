"""The pages of docs/, as the report needs them: their sections, and the terms that they define."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from localregret.files import PACKAGE, PROJECT, digest, file_digest
from localregret.report import bibliography

PROOFS, REFERENCES = "proofs", "references"
# Each file of the docs, by the name of its page in the report.
FILES = {file.stem: file for file in sorted((PROJECT / "docs").glob("*.md"))} | {
    "config": PROJECT / "config/README.md",
    REFERENCES: PROJECT / "docs/references.bib",
}
# The article's text, and the works that it cites.
ARTICLE_SOURCES = [*sorted((PACKAGE / "article").glob("*.typ")), FILES[REFERENCES]]
# The pages in the report's menu, with their titles there. Any others are reached by links.
FOR_A_REVIEWER = {PROOFS: "Proofs in Coq", "errata": "Errata", "method": "Method"}
BACKGROUND = {
    "algorithms": "Algorithms",
    "instances": "Hard losses",
    "bounds": "Proofs of the paper's results",
    "beyond": "Results beyond the paper",
    "pipeline": "Running the pipeline",
    "glossary": "Glossary",
    REFERENCES: "References",
}
FOR_A_RESEARCHER = {
    "experiments": "Changing an experiment",
    "your-algorithm": "Your algorithm",
    "scorecard": "Reading a scorecard",
    "your-theorem": "Your theorem",
    "your-data": "Your data",
    "your-losses": "Your losses",
    "live": "A live system",
    "torch": "PyTorch",
    "config": "Config",
}
FOR_A_MAINTAINER = {
    "architecture": "Architecture",
    "maintaining": "Testing and publishing",
    "performance": "Performance",
}
# Terms are linked only in these pages. In the user manual or in a paper's title, a word can mean something else.
PAGES_WITH_LINKED_TERMS = {*FOR_A_REVIEWER, *BACKGROUND, "experiments"} - {REFERENCES, "pipeline"}
ERRATA, GLOSSARY, METHOD, ALGORITHMS, INSTANCES_PAGE = "errata", "glossary", "method", "algorithms", "instances"
# In these pages, bold text at the start of a table row or a paragraph is being defined.
DEFINING_PAGES = (ERRATA, GLOSSARY, METHOD, REFERENCES)
# In these pages, a third-level heading names a learner or a loss.
NAMING_PAGES = (ALGORITHMS, INSTANCES_PAGE)
_HEADING = re.compile(r"^(#+) (.+)\n", re.MULTILINE)
_CODE_BLOCK = re.compile(r"^```.*?^```", re.MULTILINE | re.DOTALL)
_DEFINITION = re.compile(r"(?:^\| |(?<=\n\n))\*\*([^*.]+)", re.MULTILINE)


@dataclass(frozen=True)
class Section:
    page: str
    level: int
    title: str
    text: str
    """Its Markdown, up to the next heading."""

    @property
    def anchor(self) -> str:
        return anchor_of(self.title)

    @property
    def href(self) -> str:
        return href(self.page, self.anchor)


def anchor_of(heading: str) -> str:
    """Make the anchor as GitHub does, so that one link works there and in the report.

    >>> anchor_of("Theorem 3 and Corollary 3: SkipOGD")
    'theorem-3-and-corollary-3-skipogd'
    """
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


def href(page: str, anchor: str = "") -> str:
    """Return the address of a page of the docs, relative to the results folder."""
    path = f"report/docs/{page}.html"
    return f"{path}#{anchor}" if anchor else path


def article_digest() -> str:
    return digest([file_digest(source) for source in ARTICLE_SOURCES])


def by_address(titles: dict[str, str]) -> dict[str, str]:
    return {href(page): title for page, title in titles.items()}


@cache
def text_of(page: str) -> str:
    text = FILES[page].read_text(encoding="utf-8")
    return bibliography.as_markdown(text) if page == REFERENCES else text


def uses_scripts(page: str) -> bool:
    """Whether the page has a command that works only in a clone."""
    return bool(re.search(r"(?<!\.)\./(reproduce|lab)\b", text_of(page)))


def page_at(path: Path) -> str | None:
    return next((page for page, file in FILES.items() if file.resolve() == path.resolve()), None)


@cache
def sections() -> dict[str, Section]:
    """Return every section of every page, by "page#anchor"."""
    found = {}
    for page in FILES:
        text = text_of(page)
        # Code blocks are blanked out, because a comment in one looks like a heading.
        headings = list(_HEADING.finditer(_CODE_BLOCK.sub(lambda block: " " * len(block[0]), text)))
        ends = [*(heading.start() for heading in headings[1:]), len(text)]
        for heading, end in zip(headings, ends, strict=True):
            section = Section(page, len(heading[1]), heading[2], text[heading.end() : end])
            found[f"{page}#{section.anchor}"] = section
    return found


@cache
def definitions(page: str) -> dict[str, str]:
    """Map each term that the page defines to the address of its definition. Commas separate synonyms."""
    if page in NAMING_PAGES:
        titles = [section.title for section in sections().values() if (section.page, section.level) == (page, 3)]
        return {name: href(page, anchor_of(title)) for title in titles for name in title.split(" and ")}
    terms = [defined.split(", ") for defined in _DEFINITION.findall(text_of(page))]
    return {name: href(page, anchor_of(names[0])) for names in terms for name in names}


def errata_of(claim: str) -> dict[str, str]:
    """Read a claim's row in the table of errata. Map each place, such as the statement, to its errata's labels."""
    lines = sections()[f"{ERRATA}#where-each-erratum-lies"].text.splitlines()
    header, *rows = ([cell.strip() for cell in line.split("|")[1:-2]] for line in lines if line.startswith("|"))
    row = next((row for row in rows if row[0] == f"`{claim}`"), [])
    return {place: labels for place, labels in zip(header[1:], row[1:], strict=False) if labels}
