"""The theme of every figure, the learners' colours, and saving figures so that their bytes repeat."""

import io
import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import matplotlib as mpl
import numpy as np
import seaborn as sns
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from localregret.ownership import save_text, saving
from localregret.paper.methods import PENS

INK = "#222222"
DPI = 150

Pen = tuple[str, str]
"""A colour and a marker."""
Look = dict[str, Any]
"""The style of one line, as keyword arguments for seaborn's lineplot."""
_SPARE_COLOURS = [
    "#AA3377",
    "#228833",
    "#EE7733",
    "#6A3D9A",
    "#33BBEE",
    "#8C510A",
    "#EE3377",
    "#AAAA00",
    "#004D40",
    "#CC3311",
    "#7788FF",
    "#66CC66",
]
_SPARE_MARKERS = "^vDsp<>hoPX"


def pens_for(learners: Sequence[str], preferred: dict[str, Pen] = PENS) -> list[Pen]:
    """Choose a pen for each curve, given the name of its learner.

    A learner's first curve gets its preferred pen. Every other curve gets the spare pen least like those in use.
    """
    pens = {learners.index(name): preferred[name] for name in learners if name in preferred}
    for index in range(len(learners)):
        if index not in pens:
            colours = [colour for colour, _ in pens.values()]
            markers = [marker for _, marker in pens.values()]
            colour = max(_SPARE_COLOURS, key=lambda spare: (-colours.count(spare), _distance(spare, colours)))
            pens[index] = colour, min(_SPARE_MARKERS, key=markers.count)
    return [pens[index] for index in range(len(learners))]


def _distance(colour: str, others: Sequence[str]) -> float:
    return min((math.dist(to_rgb(colour), to_rgb(other)) for other in others), default=0)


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
