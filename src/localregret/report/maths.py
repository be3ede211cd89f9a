"""A formula as MathML that can break across lines, and as plain text that can be found and copied."""

import html
import re
from collections.abc import Iterator
from functools import cache
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element

_RELATIONS, _SIGNS, _OPENING, _CLOSING = "=≤≥<>≈→∈≠←", "+−±", "([{⟨⌊⌈", ")]}⟩⌋⌉"
_BARS = "|‖"
# A formula breaks inside brackets only after this many symbols.
_SYMBOLS_IN_BRACKETS = 10
# A user's formula may name others, such as href and style.
_ATTRIBUTES = {
    "accent",
    "columnalign",
    "displaystyle",
    "fence",
    "form",
    "linethickness",
    "mathvariant",
    "stretchy",
    "width",
}
_ONE_THING = re.compile(r"[\w.]|[\d.]+|\w_\w|\([^()]*\)")


@cache
def typeset(latex: str, display: bool) -> str:
    """Browsers search and copy MathML one symbol at a time, so the text lies over it, unseen. See style.css."""
    try:
        (row,) = convert_to_element(" ".join(latex.replace(r"\tag", r"\qquad\tag").split()))
    except Exception:  # the converter has no error type of its own
        return f'<span class="formula"><span><code>{html.escape(latex)}</code></span></span>'
    _tidy(row)
    opening = '<math displaystyle="true">' if display else "<math>"
    parts = ["".join(tostring(node, encoding="unicode") for node in part) for part in _split_after_signs(row)]
    mathml = "<wbr>".join(f"{opening}{part}</math>" for part in parts)
    text = html.escape(" ".join(as_text(row).split()))
    return f'<span class="formula">{mathml}<span class="as-text" aria-hidden="true">{text}</span></span>'


def _tidy(node: Element) -> None:
    """The converter leaves the spacing to the browser, which takes every operator to stand between two things."""
    node.text = node.text and html.unescape(node.text)
    node.attrib = {name: value for name, value in node.attrib.items() if name in _ATTRIBUTES}
    text = node.text or ""
    if len(text) == 1 and text in _OPENING + _CLOSING + _BARS + _SIGNS + "/∇∂":
        node.tag = "mo"
        node.attrib = {"stretchy": "false"} | node.attrib | ({} if text in _SIGNS else {"lspace": "0", "rspace": "0"})
    elif node.tag == "mo" and text.isalpha() and text != "mod":
        node.tag = "mi"
    elif node.tag == "mi" and len(text) == 1 and "\N{GREEK CAPITAL LETTER ALPHA}" <= text <= "Ω":
        node.set("mathvariant", "normal")
    for child in node:
        _tidy(child)
    if node.tag in ("mrow", "msqrt", "mstyle"):
        _space_out(node)


def _space_out(row: Element) -> None:
    children = list(row)
    for before, node in zip([None, *children], children, strict=False):
        if _is(node, _SIGNS + _RELATIONS):
            is_sign = _is(node, _SIGNS) and (before is None or _is(before, _RELATIONS + _SIGNS + _OPENING + ","))
            node.set("form", "prefix" if is_sign else "infix")
        elif before is not None and _needs_a_gap(before, node):
            row.insert(list(row).index(node), Element("mspace", width="0.17em"))


def _is(node: Element, symbols: str) -> bool:
    return node.tag == "mo" and len(node.text or "") == 1 and str(node.text) in symbols


def _needs_a_gap(before: Element, node: Element) -> bool:
    """As on both sides of the sin in "2 sin x"."""
    first, second = (next(part.itertext(), "") for part in (before, node))
    if not first or not second:
        return False
    if _is_word(node):
        return first[-1].isalnum() or first in _CLOSING + _BARS
    return _is_word(before) and second not in _OPENING + _CLOSING + ","


def _is_word(node: Element) -> bool:
    base = node[0] if node.tag in ("msub", "msup", "msubsup", "munder") else node
    return base.tag == "mi" and len(base.text or "") > 1


def _split_after_signs(row: Element) -> Iterator[list[Element]]:
    """A browser never breaks one math element, so a long formula is several."""
    part: list[Element] = []
    depth = 0
    for node in row:
        part.append(node)
        depth += _is(node, _OPENING) - _is(node[0] if node.tag == "msup" else node, _CLOSING)
        may_break = depth <= 0 or len(part) > _SYMBOLS_IN_BRACKETS
        if (node.get("form") == "infix" and may_break) or node.get("width") in ("1em", "2em"):
            yield part
            part = []
    yield from filter(None, [part])


def as_text(node: Element) -> str:
    r"""As one would type it in a message.

    >>> re.findall('"true">([^<]*)</span>', typeset(r"\eta = \frac{1}{3L_1 d} + w^{-1/3} \sqrt{x_t}", False))
    ['η = 1/(3L_1 d) + w^(−1/3) √x_t']
    """
    parts = [as_text(child).strip() for child in node]
    match node.tag, parts:
        case "mfrac", [top, bottom]:
            is_product = not re.search("[+−/]", re.sub(r"\([^()]*\)", "", top))
            return f" {top if is_product else f'({top})'}/{_grouped(bottom)} "
        case "msqrt", _:
            return f"√{_grouped(_joined(node))} "
        case "mroot", [base, degree]:
            return f"{_grouped(base)}^(1/{_grouped(degree)}) "
        case "msub" | "munder", [base, below]:
            return f"{base}_{_grouped(below)} "
        case "msup", [base, above]:
            return base + above if above in "\N{PRIME}\N{DOUBLE PRIME}" else f"{base}^{_grouped(above)} "
        case "msubsup" | "munderover", [base, below, above]:
            return f"{base}_{_grouped(below)}^{_grouped(above)} "
        case "mspace", _:
            return " "
        case "mtable" | "mtr", _:
            return ("; " if node.tag == "mtable" else " ").join(parts)
    text = node.text or _joined(node)
    return f" {text} " if node.get("form") == "infix" else f"{text} " if text == "," else text


def _joined(row: Element) -> str:
    text = re.sub(r"\s+", " ", "".join(map(as_text, row)))
    return re.sub(r"(?<=[(\[⟨/]) | (?=[)\]⟩/,.])", "", text).strip()


def _grouped(text: str) -> str:
    return text if _ONE_THING.fullmatch(text) else f"({text})"
