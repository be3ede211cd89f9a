"""The words on a figure, and under it."""

import textwrap
from typing import Any

from localregret.paper import notation
from localregret.report.sentences import markdown_text

# These columns mean the same in every claim. A user's other columns are shown by their names.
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
    "loss": "mean forecast loss so far",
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
# The upper bounds cover all rounds. Their legend says so beside a measure that leaves out the burn-in.
_OVER_ALL_ROUNDS = {"rate": "R/T", "w_times_rate": "wR/T"}
# A longer label is wrapped, so that it fits along the side of a chart.
_AXIS_CHARACTERS = 34
_SYMBOLS = {"eta": "η", "delta": "δ", "sigma": "σ", "alpha": "α", "beta": "β", "kappa": "κ"}
# These settings only say how many samples were taken, so captions leave them out.
_SAMPLE_SIZES = ("repeats", "rehearsals", "draws")


def quantity(column: str, is_users: bool = False, against: str = "") -> str:
    """Say in words what a column holds, when it is plotted against another."""
    if (column, against) == ("regret", "t"):
        return "regret per round over the first t rounds"
    labels = AXIS_LABELS if is_users else AXIS_LABELS | notation.AXIS_LABELS
    return labels.get(column, column)


def axis_label(column: str, is_users: bool = False, against: str = "") -> str:
    words = quantity(column, is_users, against)
    return column if words == column else textwrap.fill(words, _AXIS_CHARACTERS)


def reference_label(kind: str, measure: str) -> str:
    """Name a line from theory, in a chart of this measure.

    >>> [reference_label("bound", measure) for measure in ("regret", "rate")]
    ['our bound', 'our bound on R/T']
    """
    if kind in notation.TERMS:
        return notation.term_name(kind)
    label = REFERENCES[kind][0] if kind in REFERENCES else kind.replace("_", " ")
    is_of_another_measure = kind in notation.UPPER_BOUNDS and measure in _OVER_ALL_ROUNDS
    return f"{label} on {_OVER_ALL_ROUNDS[measure]}" if is_of_another_measure else label


def in_words(label: str) -> str:
    """Spell out the arms in the label of a built-in curve.

    >>> in_words("OGD, same step")
    'OGD, same mean step size'
    """
    return ", ".join(notation.ARMS.get(part, part) for part in label.split(", "))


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


def caption(panel: dict[str, Any], is_users: bool = False) -> str:
    """Return a panel's caption in Markdown: its title, its axes and fixed settings, and then the claim's own words."""
    title = f"**{markdown_text(panel['title'].strip() or 'Figure')}.**"
    own_words = panel.get("caption", "")
    if "curves" not in panel:
        return f"{title} {own_words}"
    axes = f"{quantity(panel['y'], is_users, panel['x'])} against {quantity(panel['x'], is_users)}"
    axes += at_parameters(panel.get("fixed", {}))
    if not is_users and len(axes.split()[0]) > 1:  # a user's column, or a symbol such as w, keeps its case
        axes = axes[0].upper() + axes[1:]
    return f"{title} {markdown_text(axes)}. {own_words}".strip()


def at_parameters(fixed: dict[str, float]) -> str:
    """Name the parameters that a chart holds fixed, as a clause to follow its axes.

    >>> at_parameters({"d": 2, "sigma": 0.25, "repeats": 16})
    ', at d = 2, σ = 0.25'
    """
    named = [_setting(name, value) for name, value in fixed.items() if name not in _SAMPLE_SIZES]
    return f", at {', '.join(named)}" if named else ""


def _setting(name: str, value: float) -> str:
    number = f"{value:,.0f}" if value % 1 == 0 else f"{value:.3g}"
    return f"{_SYMBOLS.get(name, name)} = {number}"
