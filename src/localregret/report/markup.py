"""Markdown as HTML, with its maths as MathML."""

import re
from typing import Any

from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin

from localregret.report.maths import typeset

_MATHS_FENCE = re.compile(r"^```math\n(.*?)^```", re.MULTILINE | re.DOTALL)
_INLINE_FORMULA = re.compile(r'\(?<span class="math inline">.*?</span></span></span>[,.;:?)-]*', re.DOTALL)


def _maths(latex: str, options: dict[str, Any]) -> str:
    return typeset(latex, options["display_mode"])


_markdown = MarkdownIt("js-default").disable("image").use(dollarmath_plugin, allow_space=False, renderer=_maths)


def as_html(text: str) -> Markup:
    """A displayed formula stands between double dollar signs, or in GitHub's fence for maths."""
    return _with_punctuation_kept(_markdown.render(_MATHS_FENCE.sub(r"$$\n\1$$", text)))


def as_inline_html(text: str) -> Markup:
    return _with_punctuation_kept(_markdown.renderInline(text))


def _with_punctuation_kept(html: str) -> Markup:
    """A browser would start a line with the comma that follows a formula."""
    return Markup(_INLINE_FORMULA.sub(r'<span class="unbroken">\g<0></span>', html))
