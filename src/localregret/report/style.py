"""One look for every figure: a colour for each learner, and files whose bytes repeat."""

import zlib
from pathlib import Path

import matplotlib as mpl
import seaborn as sns
from matplotlib.figure import Figure

from localregret.files import writing
from localregret.paper.methods import LOOKS
from localregret.report.layout import DPI

INK = "#222222"

# For learners that have no record.
_OTHER_LOOKS = [("#000000", "*"), ("#661100", "h")]


def look(learner: str) -> tuple[str, str]:
    """The colour and marker of a learner, by its name."""
    return LOOKS.get(learner) or _OTHER_LOOKS[zlib.crc32(learner.encode()) % len(_OTHER_LOOKS)]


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


def save(figure: Figure, stem: Path) -> None:
    """Write `stem`.png and `stem`.pdf, without the dates that would change their bytes."""
    for suffix, metadata in ((".png", {}), (".pdf", {"CreationDate": None})):
        with writing(stem.with_name(stem.name + suffix)) as scratch:
            figure.savefig(scratch, dpi=DPI, metadata=metadata)
