"""The theme of every figure, the learners' colours, and saving figures so that their bytes repeat."""

import io
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import matplotlib as mpl
import numpy as np
import seaborn as sns
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_hex, to_rgb
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from localregret.files import digest
from localregret.ownership import save_text, saving
from localregret.paper.methods import PENS

INK = "#222222"
DPI = 150

Pen = tuple[str, str | tuple[int, int, int]]
"""A colour, and a marker as Matplotlib specifies one."""
Look = dict[str, Any]
"""The style of one line, as keyword arguments for seaborn's lineplot."""
# A user's learner gets one of these colours, and a star. None of the paper's learners has either.
_SPARE_COLOURS = ["#AA3377", "#6A3D9A", "#33BBEE", "#8C510A", "#EE3377", "#AAAA00", "#004D40", "#7788FF"]
_STARS = [(4, 1, 0), (4, 1, 45), (6, 1, 0), (8, 1, 0)]
# The most black, and the most white, that is mixed into a learner's colour.
_DARKEST, _LIGHTEST = 0.55, 0.42


def pens_for(learners: Sequence[str], preferred: Mapping[str, Pen] = PENS) -> list[Pen]:
    """Choose a pen for each curve, given the name of its learner.

    A learner has the same marker on every curve. Its first curve has its colour, and the others have shades of that.

    >>> pens_for(["OGD", "SkipOGD", "OGD"])
    [('#0072B2', 'o'), ('#D55E00', 's'), ('#003350', 'o')]
    """
    own = {name: preferred[name] for name in learners if name in preferred}
    for name in sorted(set(learners) - own.keys()):
        own[name] = _spare_pen(name, taken=[colour for colour, _ in own.values()])
    colours = [own[name][0] for name in learners]
    shades = {colour: iter(_shades(colour, colours.count(colour))) for colour in colours}
    return [(next(shades[own[name][0]]), own[name][1]) for name in learners]


def _spare_pen(name: str, taken: Sequence[str]) -> Pen:
    """Derive a pen from the name, so that every command picks the same one. A colour that is taken is passed over."""
    number, first = divmod(int(digest(name.removesuffix(" (yours)")), 16), len(_SPARE_COLOURS))
    return min(_SPARE_COLOURS[first:] + _SPARE_COLOURS[:first], key=taken.count), _STARS[number % len(_STARS)]


def _shades(colour: str, count: int) -> list[str]:
    """Return the colour, and then darker and lighter shades of it in turn: `count` colours in all."""
    rgb, steps, shades = np.array(to_rgb(colour)), count // 2, [colour]
    for step in range(steps, 0, -1):
        darker, lighter = rgb * (1 - _DARKEST * step / steps), rgb + (1 - rgb) * _LIGHTEST * step / steps
        shades += [to_hex(tuple(darker)).upper(), to_hex(tuple(lighter)).upper()]
    return shades[:count]


def plain(text: str) -> str:
    """Escape a user's text, so that Matplotlib does not read its dollar signs as mathematics."""
    return text.replace("$", r"\$")


def use_theme() -> None:
    mpl.rcdefaults()  # undoes the user's matplotlibrc
    sns.set_theme(context="paper", style="ticks", font="DejaVu Sans")
    mpl.rcParams.update(
        {
            "axes.spines.top": False,
            "axes.spines.right": False,
            "axes.titlesize": 10,
            "axes.titley": 1.0,  # without a fixed height, placing the title measures every tick label
            "axes.labelsize": 9,
            "legend.fontsize": 8,
            "legend.frameon": False,
            "legend.borderpad": 0.1,
            "legend.columnspacing": 0.9,
            "legend.handlelength": 2.4,
            "legend.handletextpad": 0.6,
            "legend.labelspacing": 0.4,
            "xtick.labelsize": 8,
            "ytick.labelsize": 8,
            "lines.markeredgewidth": 0.9,
            "lines.solid_capstyle": "butt",
            "figure.dpi": DPI,  # the layout and the PNG can then share their measurements of text
            "figure.constrained_layout.hspace": 0.05,
            "figure.constrained_layout.w_pad": 0.1,
            "text.hinting": "none",  # hinting is slow, and does little at this resolution
            "pdf.fonttype": 42,
            "svg.hashsalt": "localregret",
        }
    )


def freeze_layout(figure: Figure) -> Figure:
    """Compute the layout now. Otherwise Matplotlib computes it again, with an extra drawing, for each file."""
    if layout := figure.get_layout_engine():
        layout.execute(figure)
        figure.set_layout_engine(None)
    return figure


def as_svg(figure: Figure, inches: Bbox | None = None) -> str:
    """Render the whole figure, or only the rectangle `inches`."""
    text = io.StringIO()
    figure.savefig(text, format="svg", bbox_inches=inches, metadata={"Date": None, "Creator": None})
    return text.getvalue()


def as_image(figure: Figure) -> Image.Image:
    figure.set_dpi(DPI)
    canvas: Any = figure.canvas if isinstance(figure.canvas, FigureCanvasAgg) else FigureCanvasAgg(figure)
    canvas.draw()
    return Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")


def save_svg(figure: Figure, path: Path) -> None:
    save_text(path, as_svg(figure))


def save(figure: Figure, stem: Path, description: str | None = None) -> Image.Image:
    """Write `stem`.png and `stem`.pdf, without the dates that would change their bytes. Return the PNG's image."""
    image, metadata = as_image(figure), PngInfo()
    if description:
        metadata.add_text("Description", description)
    with saving(stem.with_name(f"{stem.name}.png")) as scratch:
        # Light compression halves the time to save, for files that are a tenth larger.
        image.save(scratch, dpi=(DPI, DPI), pnginfo=metadata, compress_level=3)
    with saving(stem.with_name(f"{stem.name}.pdf")) as scratch:
        figure.savefig(scratch, metadata={"CreationDate": None, "Subject": description})
    return image
