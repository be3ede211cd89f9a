"""One look for every figure: a colour for each learner, and files whose bytes repeat."""

from collections.abc import Iterable
from itertools import cycle
from pathlib import Path

import matplotlib as mpl
import seaborn as sns
from matplotlib.figure import Figure

from localregret.files import writing
from localregret.paper.methods import LOOKS
from localregret.report.layout import DPI

INK = "#222222"

Look = tuple[str, str]
# For learners that have no record. Together they give forty looks.
_OTHER_COLOURS = ["#000000", "#AA3377", "#661100", "#33BBEE", "#EE3377", "#999933", "#6A3D9A", "#004D40"]
_OTHER_MARKERS = "*hpH8"


def looks_of(learners: Iterable[str]) -> dict[str, Look]:
    """The colour and marker of each learner in one figure, by its name."""
    others = zip(cycle(_OTHER_COLOURS), cycle(_OTHER_MARKERS))
    return {name: LOOKS.get(name) or next(others) for name in dict.fromkeys(learners)}


def plain(text: str) -> str:
    """A user's text, in which Matplotlib must not see mathematics."""
    return text.replace("$", r"\$")


def use_theme() -> None:
    sns.set_theme(context="paper", style="ticks", font="DejaVu Sans")
    mpl.rcParams.update(
        {
            "axes.spines.top": False,
            "axes.spines.right": False,
            "axes.titlesize": 9.5,
            "axes.labelsize": 9,
            "legend.fontsize": 7.5,
            "legend.frameon": False,
            "xtick.labelsize": 8,
            "ytick.labelsize": 8,
            "lines.markeredgewidth": 0.9,
            "pdf.fonttype": 42,
        }
    )


def save(figure: Figure, stem: Path, description: str | None = None) -> None:
    """Write `stem`.png and `stem`.pdf, without the dates that would change their bytes."""
    formats = {".png": {"Description": description}, ".pdf": {"CreationDate": None, "Subject": description}}
    for suffix, metadata in formats.items():
        with writing(stem.with_name(stem.name + suffix)) as scratch:
            figure.savefig(scratch, dpi=DPI, metadata=metadata)
