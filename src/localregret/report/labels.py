"""The words on a figure, and under it."""

import textwrap
from typing import Any

from localregret.paper import notation
from localregret.report.sentences import markdown_text

AXIS_LABELS = {
    "w": "window w",
    "d": "dimension d",
    "K": "query budget K",
    "T": "horizon T",
    "t": "round t",
    "eta": "step size η",
    "delta": "smoothing radius δ",
    "sigma": "noise level σ",
    "spent": "queries so far",
    "rate": "regret per round after the burn-in",
    "regret": "regret per round over all T rounds",
    "total": "total regret R",
    "queries": "queries per round",
    "second_moment": "second moment E‖g‖²",
    "mean": "mean of the estimate's first coordinate",
    "uncovered": "coordinates that have moved",
    "loss": "mean forecast loss so far",
    **notation.AXIS_LABELS,
}
# For each reference, its label and the style of its line. Solid lines are reserved for runs.
REFERENCES = {
    "bound": ("our bound", "dashed"),
    "closed_form": ("closed form", "band"),
    "floor": ("lower bound", "dash-dot"),
    "most_possible": ("most possible with one gradient", "dashed"),
    "naive": ("naive forecast", "dotted"),
    **notation.REFERENCES,
}
# A longer label is wrapped, so that it fits along the side of a chart.
_AXIS_CHARACTERS = 34
_SYMBOLS = {"eta": "η", "delta": "δ", "sigma": "σ", "alpha": "α", "beta": "β", "kappa": "κ"}
# These settings only say how many samples were taken, so captions leave them out.
_SAMPLE_SIZES = ("repeats", "rehearsals", "draws")


def quantity(column: str) -> str:
    """Say in words what a column holds."""
    return AXIS_LABELS.get(column, column)


def axis_label(column: str) -> str:
    return textwrap.fill(AXIS_LABELS[column], _AXIS_CHARACTERS) if column in AXIS_LABELS else column


def superscript(power: int) -> str:
    return str(power).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))


def with_symbols(label: str) -> str:
    """Write the names of settings as Greek letters.

    >>> with_symbols("SkipOGD, delta=0.2, beta=0.5")
    'SkipOGD, δ=0.2, β=0.5'
    """
    parts = []
    for part in label.split(", "):
        name, equals, value = part.partition("=")
        parts.append(f"{_SYMBOLS.get(name, name)}={value}" if equals else part)
    return ", ".join(parts)


def caption(panel: dict[str, Any]) -> str:
    """Return a panel's caption in Markdown: its title, its axes and fixed settings, and then the claim's own words."""
    title = f"**{markdown_text(panel['title'].strip() or 'Figure')}.**"
    own_words = panel.get("caption", "")
    if "curves" not in panel:
        return f"{title} {own_words}"
    axes = f"{quantity(panel['y'])} against {quantity(panel['x'])}"
    if fixed := [_setting(name, value) for name, value in panel.get("fixed", {}).items() if name not in _SAMPLE_SIZES]:
        axes += f", at {', '.join(fixed)}"
    return f"{title} The figure shows {markdown_text(axes)}. {own_words}".strip()


def _setting(name: str, value: float) -> str:
    number = f"{value:,.0f}" if value % 1 == 0 else f"{value:.3g}"
    return f"{_SYMBOLS.get(name, name)} = {number}"
