"""What a reader is shown first: the problem, the paper's claims, the headline figure, and one notebook."""

from collections.abc import Mapping
from typing import Any

PanelData = dict[str, Any]
RATES = [f"corollary_{number}" for number in range(2, 7)]
LOWER_BOUNDS = ["theorem_1", "corollary_1"]
SEPARATION = "corollary_1"
FIRST_NOTEBOOK = "corollary_3"
CITATION_KEY = "guan2023"
PROBLEM = (
    "In online nonconvex optimisation, a learner plays a point $x_t$ in each of $T$ rounds while the loss changes, and "
    r"is judged by its *local regret* $R = \sum_t \lVert\nabla F_t(x_t)\rVert^2$, where $F_t$ is the mean of the last "
    "$w$ losses."
)
# This sentence follows the authors' names.
PAPERS_CLAIMS = (
    "claim that with one gradient of $F_t$ per round, gradient methods achieve local regret of order $T/w$ and no "
    "less, and that in $d$ dimensions one function value per round achieves $dT/w$, and $2K$ values $dT/(wK) + T/w^2$."
)
TITLE = "Each learner's worst case over our hard losses"
CAPTION = (
    "Each learner has the paper's tuning, and runs in the dimension that its own claim uses. "
    "The slope of a line is its exponent in $w$. Frozen is a learner that never moves."
)
ABOUT_THE_EXPONENTS = (
    "On our hardest losses the step size determines the regret, so these exponents largely restate the paper's choice "
    "of step size. They show that each gradient estimator is accurate enough for it, not that a larger step size "
    "would fail."
)


def _with_our_bound(curve: dict[str, Any]) -> dict[str, Any]:
    return curve | {"label": curve["learner"], "lines": {"bound": curve["lines"]["bound"]}}


def headline_panels(first_panels: Mapping[str, PanelData]) -> list[PanelData]:
    """Choose the panels, given the first panel of each claim in the run.

    One panel has the rates of Corollaries 2 to 6, and one compares a single gradient per round with many.
    If the run has none of those claims, its first claim's panel stands in.
    """
    panels = []
    if rates := [first_panels[name] for name in RATES if name in first_panels]:
        curves = [_with_our_bound(panel["curves"][0]) for panel in rates]
        frozen = rates[0]["curves"][1]
        curves.append(frozen | {"label": "Frozen", "lines": {}, "vacuous": []})
        panels.append(rates[0] | {"title": TITLE, "caption": CAPTION, "fixed": {}, "curves": curves})
    if SEPARATION in first_panels:
        panels.append(first_panels[SEPARATION])
    return panels or list(first_panels.values())[:1]
