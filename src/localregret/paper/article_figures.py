"""What the figures of the article show. Their captions are in article/article.typ."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass

from localregret.evidence.rows import Rows, where


@dataclass(frozen=True)
class Series:
    """Some rows of one claim's table. Each learner in them is one line."""

    claim: str
    rows: Rows
    remark: str = ""
    """It follows the learner's name in the legend."""
    _: KW_ONLY
    exponent: float | None = None
    """The claimed power of x, which is drawn as a line through the last point."""


@dataclass(frozen=True)
class Subplot:
    title: str
    x: str
    y: str
    series: Sequence[Series]
    lines: Sequence[str] = ()
    """The lines from theory, as for a `Panel`."""


_LOWER_BOUND = ["floor"]
_LONGEST = "w == w.max()"
_EXPONENTS_IN_W = {
    "corollary_2": -1,
    "corollary_3": -1,
    "corollary_4": -1,
    "corollary_5": -1 / 3,
    "corollary_6": -1 / 2,
}

_by_window = [Series(claim, "worst_window", exponent=power) for claim, power in _EXPONENTS_IN_W.items()]
_by_dimension = [Series(f"corollary_{number}", "worst_dimension", exponent=1) for number in (3, 4, 5, 6)]
_by_budget = [Series("corollary_4", "worst_budget", exponent=-1)]

_staircase = [
    Series("corollary_1", "staircase"),
    Series("corollary_1", "staircase:heavy ball"),
    Series("corollary_1", "staircase:many gradients", "many gradients"),
]
_moving_pit = [
    Series("moving_pit", where("learners", "learner in ['OGD', 'Heavy ball']")),
    Series("moving_pit", "follower"),
    Series("moving_pit", "learners:many gradients", "many gradients"),
]

_egg_box = [
    Series("dimension_floor", where("one_value", "learner == 'SkipOGD'")),
    Series("dimension_floor", "kalman"),
    Series("dimension_floor", "one_value:gradients", "one gradient"),
]
_hidden_phases = [
    Series("one_value_floor", where("learners", f"{_LONGEST} and learner == 'SkipOGD'")),
    Series("one_value_floor", where("learners:two values", _LONGEST), "two values"),
]

_two_tunings = [
    Series("residual_retuned", "residual:the paper's tuning", "the paper's tuning", exponent=-1 / 2),
    Series("residual_retuned", "residual", "our tuning", exponent=-2 / 3),
]

_skipping_with_noise = [
    Series("noisy_values", "papers_tuning:the paper's tuning", "noisy values, the paper's tuning"),
    Series("noisy_values", "retuned", "noisy values, our tuning"),
    Series("noisy_values", "papers_tuning:exact values", "exact values"),
]

FIGURES = {
    "rates": [
        Subplot("Window", "w", "rate", _by_window),
        Subplot("Dimension", "d", "rate", _by_dimension),
        Subplot("Query budget", "K", "rate", _by_budget),
    ],
    "one_gradient": [
        Subplot("Staircase", "w", "rate", _staircase, _LOWER_BOUND),
        Subplot("Moving pit", "w", "regret", _moving_pit, _LOWER_BOUND),
    ],
    "values": [
        Subplot("Random cosines in every coordinate", "d", "regret", _egg_box, _LOWER_BOUND),
        Subplot("Cosines hidden by a random level", "d", "regret", _hidden_phases, _LOWER_BOUND),
    ],
    "residual": [
        Subplot("Two tunings from theory", "w", "rate", _two_tunings),
        Subplot("The best tunings that a search found", "w", "rate", [Series("why_skipping", "best_tuning")]),
    ],
    "noise": [
        Subplot("SkipOGD with and without noise", "w", "rate", _skipping_with_noise),
        Subplot("Four estimators at their best tunings", "sigma", "rate", [Series("noisy_values", "best_tuning")]),
    ],
}
