"""Markdown as HTML, with its formulas as MathML."""

import html
import re
from functools import cache
from typing import Any
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin

_MATHS_FENCE = re.compile(r"^```math\n(.*?)^```", re.MULTILINE | re.DOTALL)
_INLINE_FORMULA_WITH_PUNCTUATION = re.compile(r'\(?<span class="math inline">.*?</span></span>[,.;:?)-]*', re.DOTALL)
_RELATIONS = set("=≠<>≤≥≈")
_SIGNS = set("+−")
_QUADS = {"1em", "2em"}
# A sum as short as "1 − β" stays on one line.
_CHARACTERS_BEFORE_A_BREAK = 5
# Every other attribute is dropped, because a user's TeX can set href, style, class and colours.
_ALLOWED_ATTRIBUTES = {
    "accent",
    "columnalign",
    "columnlines",
    "columnspacing",
    "displaystyle",
    "fence",
    "form",
    "largeop",
    "linethickness",
    "lspace",
    "mathvariant",
    "maxsize",
    "minsize",
    "movablelimits",
    "notation",
    "rowlines",
    "rowspacing",
    "rspace",
    "scriptlevel",
    "stretchy",
    "width",
}


@cache
def as_mathml(tex: str, is_displayed: bool) -> str:
    """Convert one formula. Its `data-tex` holds the source, which site.js puts on the clipboard when it is copied."""
    tex = " ".join(tex.split())
    try:
        # The converter leaves no space before an equation's number, which would then read as a factor.
        math = convert_to_element(tex.replace(r"\tag", r"\qquad\tag"), display="block" if is_displayed else "inline")
    except Exception:  # the converter's errors have no common base class
        return f"<span><code>{html.escape(tex)}</code></span>"
    for node in math.iter():
        node.attrib = {name: value for name, value in node.attrib.items() if name in _ALLOWED_ATTRIBUTES}
        # The converter writes character references as text. Its own serialiser would also let a user's tags through.
        node.text = node.text and html.unescape(node.text)
        _space_as_tex_does(node)
    pieces = _split_for_line_breaks(math[0], is_displayed)
    mathml = "<wbr>".join(tostring(piece, encoding="unicode") for piece in pieces)
    source = f"$${tex}$$" if is_displayed else f"${tex}$"
    return f'<span class="formula" data-tex="{html.escape(source)}">{mathml}</span>'


def _space_as_tex_does(node: Element) -> None:
    """Browsers would pad a slash, stretch only one bar of a norm, and run "2 sin x" together."""
    text = node.text or ""
    if node.tag == "mo" and text in ("/", "|", "‖"):
        node.attrib = {"stretchy": "false", "lspace": "0", "rspace": "0"} | node.attrib
    elif node.tag in ("mi", "mo") and len(text) > 1 and text.isalpha() and not node.attrib:
        node.tag = "mo"
        node.attrib = {"lspace": "0.17em", "rspace": "0.17em"}


def _split_for_line_breaks(row: Element, is_displayed: bool) -> list[Element]:
    """Browsers never break a math element, so end one where TeX may end a line: after a sign or a wide space."""
    attributes = {"displaystyle": "true"} if is_displayed else {}
    pieces = [Element("math", attributes)]
    for node in row:
        pieces[-1].append(node)
        is_long = len("".join(pieces[-1].itertext())) > _CHARACTERS_BEFORE_A_BREAK
        if node.tag == "mo" and (node.text in _RELATIONS or (node.text in _SIGNS and is_long)):
            node.set("form", "infix")  # keeps its spacing, although it now ends an element
            pieces.append(Element("math", attributes))
        elif node.get("width") in _QUADS:
            pieces.append(Element("math", attributes))
    return [piece for piece in pieces if len(piece)]


def _render_formula(tex: str, options: dict[str, Any]) -> str:
    return as_mathml(tex, options["display_mode"])


_markdown = MarkdownIt("js-default").disable("image")
_markdown.use(dollarmath_plugin, allow_space=False, renderer=_render_formula)


def as_html(text: str) -> Markup:
    """Convert Markdown. A displayed formula stands between double dollar signs, or in GitHub's fence for maths."""
    return _keep_punctuation_with_formulas(_markdown.render(_MATHS_FENCE.sub(r"$$\n\1$$", text)))


def as_inline_html(text: str) -> Markup:
    return _keep_punctuation_with_formulas(_markdown.renderInline(text))


def _keep_punctuation_with_formulas(markup: str) -> Markup:
    """Otherwise a browser may start a line with the comma that follows a formula."""
    return Markup(_INLINE_FORMULA_WITH_PUNCTUATION.sub(r'<span class="unbroken">\g<0></span>', markup))
