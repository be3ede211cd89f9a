"""Linking each label, claim and term in a page to the place that explains it."""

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
_NO_LINKS_IN_CLASSES = {"formula", "output_html", "unlinked"}


def terms() -> dict[str, str]:
    """By each word that the docs explain, in lower case, where they do."""
    # "The crest" is an instance, but "a crest" is any maximum.
    losses = {"the " * (" " not in name) + name: href for name, href in docs.definitions(docs.INSTANCES).items()}
    known = docs.definitions(docs.GLOSSARY) | docs.definitions(docs.ALGORITHMS) | losses
    return {term.lower(): href for term, href in known.items()}


def _any_of(words: Iterable[str]) -> str:
    """A pattern that prefers the longest, and lets a line break stand for a space."""
    return "|".join(re.escape(word).replace("\\ ", r"\s") for word in sorted(words, key=len, reverse=True)) or "(?!)"


def add_links(page: BeautifulSoup, root: str, here: str, names: Mapping[str, str], targets: Mapping[str, str]) -> None:
    """`names`, such as B13, are linked wherever they stand, and `targets` where they are set as code.

    A term is linked where a section first uses it. `root` leads to the results folder, and `here` from there back.
    """
    known, linked = terms(), set[str]()
    exact, loose = (_any_of(words) for words in (names, known))
    pattern = re.compile(rf"(?<![\w-])(?:({exact})(?!\.\d)|(?i:({loose})(?:s|es)?))(?![\w-])")

    def link(href: str, kind: str) -> Tag:
        return page.new_tag("a", href=root + href, attrs={"class": kind})

    def link_words(text: NavigableString) -> None:
        parts: list[str | Tag] = []
        start = 0
        for match in pattern.finditer(text):
            words = re.sub(r"\s", " ", match[1] or match[2].lower())
            href = (names if match[1] else known).get(words, here)
            if href != here and href not in linked:
                linked.update([] if match[1] else [href])
                parts += [text[start : match.start()], anchor := link(href, "name" if match[1] else "term")]
                anchor.string, start = match[0], match.end()
        if parts:
            text.replace_with(*parts, text[start:])

    def visit(tag: Tag) -> None:
        if tag.name in ("h2", "h3"):
            linked.clear()
        if anchor := tag.get("id"):
            linked.add(f"{here}#{anchor}")  # a definition does not link to itself
        if tag.name == "code" and targets.get(tag.text, here) != here:
            tag.wrap(link(targets[tag.text], "name"))
        if tag.name not in _NO_LINKS_IN and not _NO_LINKS_IN_CLASSES.intersection(tag.get_attribute_list("class")):
            for child in list(tag.children):
                if isinstance(child, Tag):
                    visit(child)
                elif type(child) is NavigableString:
                    link_words(child)
        if anchor and tag.name in ("tr", "p"):
            linked.discard(f"{here}#{anchor}")

    visit(page)
