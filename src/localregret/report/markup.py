"""HTML that needs no network: Markdown with maths as inline SVG, and images as data."""

import base64
import io
import re
from functools import cache
from pathlib import Path
from typing import Any

import ziamath
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markdown_it import MarkdownIt
from markupsafe import Markup, escape
from mdit_py_plugins.dollarmath import dollarmath_plugin
from PIL import Image

from localregret.files import write_text
from localregret.report.layout import DPI, TILE_INCHES

_POINTS = 16
ziamath.config.svg2 = False  # shared glyph symbols would repeat their ids
ziamath.config.precision = 2


@cache
def _typeset(latex: str, display: bool) -> str:
    try:
        formula = ziamath.Latex(" ".join(latex.split()), size=_POINTS, inline=not display)
        svg: str = formula.svg()
    except Exception:  # the converter has no error type of its own
        return f"<code>{escape(latex)}</code>"
    box = re.search(r'viewBox="([^"]*)"', svg)
    assert box
    _, top, width, height = (float(number) / _POINTS for number in box[1].split())
    style = f"width:{width:.2f}em;vertical-align:{-(top + height):.2f}em"
    opening = f'<svg role="img" aria-label="{escape(latex)}" style="{style}" {box[0]}>'
    return opening + svg.partition(">")[2]


def _maths(latex: str, options: dict[str, Any]) -> str:
    return _typeset(latex, options["display_mode"])


_markdown = MarkdownIt("js-default").disable("image").use(dollarmath_plugin, allow_space=False, renderer=_maths)


def data_uri(image: Image.Image) -> str:
    buffer = io.BytesIO()
    image.convert("RGB").quantize(128, method=Image.Quantize.MAXCOVERAGE).save(buffer, "png")
    return "data:image/png;base64," + base64.b64encode(buffer.getvalue()).decode()


def tiles(figure: Path) -> list[str]:
    """A figure cut into its square panels, which can then stack on a phone. One of another shape stays whole."""
    size = round(TILE_INCHES * DPI)
    with Image.open(figure) as image:
        if image.width % size or image.height % size:
            return [data_uri(image)]
        corners = [(x, y) for y in range(0, image.height, size) for x in range(0, image.width, size)]
        return [data_uri(image.crop((x, y, x + size, y + size))) for x, y in corners]


_templates = Environment(
    loader=FileSystemLoader(Path(__file__).parent / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters["markdown"] = lambda text: Markup(_markdown.render(text))
_templates.filters["inline"] = lambda text: Markup(_markdown.renderInline(text))


def write_page(path: Path, template: str, **context: object) -> None:
    write_text(path, _templates.get_template(template).render(**context))
