"""Writing one HTML page from its template, with links to the claims, errata and terms that it mentions."""

import operator
import posixpath
import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup, Comment, Tag
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from localregret.coq.sources import TO_REVIEW
from localregret.experiments.presets import format_yaml
from localregret.files import PROJECT
from localregret.ownership import save_text
from localregret.paper.catalogue import PAPER_CLAIMS
from localregret.report import docs
from localregret.report.commands import command, is_clone
from localregret.report.links import add_links
from localregret.report.markup import as_html, as_inline_html
from localregret.report.sentences import amount, counted, share_of_bound

Edit = Callable[[BeautifulSoup], None]

_NEVER_EDITED = re.compile(
    r"(<head>.*?</head>|<nav\b.*?</nav>|<math\b.*?</math>(?:<wbr><math\b.*?</math>)*|<pre\b.*?</pre>)", re.DOTALL
)
_PLACEHOLDER = "<!--never edited-->"
_templates = Environment(
    loader=FileSystemLoader(Path(__file__).parent / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters |= {
    "markdown": as_html,
    "inline": as_inline_html,
    "yaml": format_yaml,
    "amount": amount,
    "counted": counted,
    "share_of_bound": share_of_bound,
}
_templates.tests["has"] = operator.contains
_templates.globals |= {"docs": docs, "command": command, "is_clone": is_clone}


def write_page(path: Path, template: str, **context: object) -> None:
    """Write a page that is not part of the report, and so has no links into it."""
    save_text(path, _templates.get_template(template).render(**context))


def write_linked_page(results: Path, here: str, template: str, **context: Any) -> Path:
    """Write one page of the report, at the address `here` in the results folder.

    If `context` has the run's `claims` and the addresses of their `pages`, mentions of those claims are linked too.
    """
    root = "../" * here.count("/")
    edits: list[Edit] = [_label_cells]
    if not context["project"]:  # a project's report has none of our pages to link to
        pages = context.get("pages", {})
        edits.append(partial(add_links, root=root, here=here, names=_names_to_link(context), targets=pages))
    html = _templates.get_template(template).render(root=root, here=here, **context)
    save_text(results / here, _edited(html, edits))
    return results / here


def _names_to_link(context: Mapping[str, Any]) -> dict[str, str]:
    """Map the errata's labels and the titles of the paper's results to their addresses."""
    if "claim" in context and context["claim"].own:
        return {}  # on the page of a user's claim, B1 or Theorem 2 may mean something else
    papers = [claim for claim in context.get("claims", []) if claim.name in PAPER_CLAIMS and not claim.own]
    return docs.definitions(docs.ERRATA) | {claim.title: context["pages"][claim.name] for claim in papers}


def _edited(html: str, edits: Sequence[Edit]) -> str:
    """Apply the edits. To save time, the parts that no edit touches are set aside while the rest is parsed."""
    if not edits:
        return html
    parts = _NEVER_EDITED.split(html)
    page = BeautifulSoup(_PLACEHOLDER.join(parts[::2]), "html.parser")
    for edit in edits:
        edit(page)
    parts[::2] = str(page).split(_PLACEHOLDER)
    return "".join(parts)


def _label_cells(page: BeautifulSoup) -> None:
    """On a phone each row of a Markdown table is shown as a card, so each cell must carry its column's heading."""
    for table in page.find_all("table", class_=False):
        table["class"] = "cards"
        headings = [_heading_text(heading) for heading in table.find_all("th")]
        if len(headings) <= 2:
            continue
        for row in table.find_all("tr"):
            # The first cell is the card's title, and needs no label.
            for cell, heading in zip(row.find_all("td")[1:], headings[1:], strict=False):
                if heading:
                    cell["data-label"] = heading


def _heading_text(heading: Tag) -> str:
    """A label is plain text, so a formula in a heading is given by its TeX."""
    parts = (node.get("data-tex", "") if isinstance(node, Tag) else node for node in heading.descendants)
    return "".join(str(part).strip("$") for part in parts if not isinstance(part, Comment))


@cache
def section_html(section: docs.Section, root: str) -> Markup:
    """Render a section of the docs without its heading, and with links that lead to the report's own pages."""
    edits = [partial(_link_within_report, section, root)] if "](" in section.text else []
    if section.page in docs.DEFINING_PAGES:
        edits.append(partial(_anchor_definitions, section.page))
    return Markup(_edited(as_html(section.text), edits))


def coq_html(code: str) -> Markup:
    """Set comments apart, and draw the circled operators in a font in which they can be told apart.

    >>> print(coq_html("(** a < b *) x ⊕ y"))
    <i>(** a &lt; b *)</i> x <span>⊕</span> y
    """
    html = re.sub(r"\(\*.*?\*\)", r"<i>\g<0></i>", str(escape(code)), flags=re.DOTALL)
    return Markup(re.sub("[⊕⊖⊙⟨⟩]", r"<span>\g<0></span>", html))


def _link_within_report(section: docs.Section, root: str, html: BeautifulSoup) -> None:
    for link in html.select("a[href]"):
        path, _, anchor = str(link["href"]).partition("#")
        file = docs.FILES[section.page].parent / path if path else docs.FILES[section.page]
        if page := docs.page_at(file):
            link["href"] = root + docs.href(page, anchor)
        elif file.name in TO_REVIEW:
            link["href"] = root + docs.href(docs.PROOFS, file.name)
        elif (name := posixpath.normpath(file.relative_to(PROJECT))) == "README.md":
            link["href"] = root + "report.html"
        else:  # a file that only the repository has
            if name != link.text:
                link.insert_after(f" ({name} in the repository)")
            link.unwrap()


def _anchor_definitions(page: str, html: BeautifulSoup) -> None:
    """Give an id to each paragraph or table row that starts with a defined term in bold."""
    for term in html.select("p > strong:first-child, td:first-child > strong:first-child"):
        first_name = term.text.partition(".")[0].partition(", ")[0]
        href = docs.definitions(page).get(first_name)
        if href and not term.previous_sibling and (definition := term.find_parent(["tr", "p"])):
            definition["id"] = href.partition("#")[2]


_templates.filters |= {"section_html": section_html, "coq": coq_html}
