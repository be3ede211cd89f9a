"""Linking each erratum, claim and term in a page to the place that explains it."""

import re
from collections.abc import Iterable, Mapping

from bs4 import BeautifulSoup
from bs4.element import NavigableString, Tag

from localregret.report import docs

_NO_LINKS_IN = {
    "a",
    "button",
    "code",
    "h1",
    "h2",
    "h3",
    "h4",
    "head",
    "math",
    "nav",
    "pre",
    "script",
    "style",
    "summary",
    "svg",
}
_NO_LINKS_IN_CLASSES = {"output_html", "unlinked"}


def terms() -> dict[str, str]:
    """Map each term that the docs explain, in lower case, to the address of its explanation."""
    # A one-word name needs its article: "the crest" is one of our instances, but "a crest" is any maximum.
    instances = docs.definitions(docs.INSTANCES_PAGE)
    losses = {name if " " in name else f"the {name}": href for name, href in instances.items()}
    known = docs.definitions(docs.GLOSSARY) | docs.definitions(docs.ALGORITHMS) | losses
    return {term.lower(): href for term, href in known.items()}


def add_links(page: BeautifulSoup, root: str, here: str, names: Mapping[str, str], targets: Mapping[str, str]) -> None:
    """Add links to a page. Addresses are relative to the results folder.

    Args:
        page: The page to edit. Each term of the docs is linked at its first use in a section.
        root: The path from the page to the results folder.
        here: The page's own address.
        names: Addresses of names such as B13 and Theorem 2, which are linked at every use.
        targets: Addresses of the pipeline's targets, which are linked where they are set as code.
    """
    _Linker(page, root, here, names, targets).visit(page)


class _Linker:
    def __init__(
        self, page: BeautifulSoup, root: str, here: str, names: Mapping[str, str], targets: Mapping[str, str]
    ) -> None:
        self.page, self.root, self.here = page, root, here
        self.names, self.targets, self.terms = names, targets, terms()
        # "Theorem 2.4" is not our Theorem 2. A term may be in the plural, and in any case.
        name = rf"(?P<name>{_any_of(names)})(?!\.\d)"
        term = rf"(?i:(?P<term>{_any_of(self.terms)})(?:s|es)?)"
        self.pattern = re.compile(rf"(?<![\w-])(?:{name}|{term})(?![\w-])")
        self.skipped: set[str] = set()
        """The addresses that this section has linked a term to, and that of the definition being read."""

    def visit(self, tag: Tag) -> None:
        if tag.name in ("h2", "h3"):
            self.skipped.clear()
        if anchor := tag.get("id"):
            self.skipped.add(f"{self.here}#{anchor}")  # a definition does not link to itself
        if tag.name == "code" and self.targets.get(tag.text, self.here) != self.here:
            tag.wrap(self._link(self.targets[tag.text], "name"))
        if tag.name not in _NO_LINKS_IN and _NO_LINKS_IN_CLASSES.isdisjoint(tag.get_attribute_list("class")):
            for child in list(tag.children):
                if isinstance(child, Tag):
                    self.visit(child)
                elif type(child) is NavigableString:  # comments are subclasses
                    self._link_words(child)
        if anchor and tag.name in ("tr", "p"):
            self.skipped.discard(f"{self.here}#{anchor}")

    def _link_words(self, text: NavigableString) -> None:
        parts: list[str | Tag] = []
        start = 0
        for match in self.pattern.finditer(text):
            words = re.sub(r"\s", " ", match["name"] or match["term"].lower())
            href = (self.names if match["name"] else self.terms).get(words, self.here)
            if href == self.here or href in self.skipped:
                continue
            if match["term"]:
                self.skipped.add(href)
            link = self._link(href, "name" if match["name"] else "term")
            link.string = match[0]
            parts += [text[start : match.start()], link]
            start = match.end()
        if parts:
            text.replace_with(*parts, text[start:])

    def _link(self, href: str, css_class: str) -> Tag:
        return self.page.new_tag("a", href=self.root + href, attrs={"class": css_class})


def _any_of(words: Iterable[str]) -> str:
    """Return a pattern for the longest of these words, in which a space also matches a line break."""
    longest_first = sorted(words, key=len, reverse=True)
    return "|".join(re.escape(word).replace("\\ ", r"\s") for word in longest_first) or "(?!)"
