"""The cells, checks and text of the staircase, which three claims use."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from math import inf
from typing import TYPE_CHECKING, Any

from localregret.engine.constants import UNIT
from localregret.engine.learner import Learner
from localregret.evidence.check import Check
from localregret.evidence.kinds import within
from localregret.evidence.rows import Rows, select, where
from localregret.experiments.cell import Cell
from localregret.experiments.game import OpenGame
from localregret.experiments.on_staircase import OnStaircase
from localregret.learners.adam import Adam
from localregret.learners.momentum import Momentum
from localregret.learners.normalised import Normalised
from localregret.learners.ogd import OGD
from localregret.paper.theory import closed_forms, lower_bounds
from localregret.streams.audit import SLACK

if TYPE_CHECKING:
    from pandas import DataFrame

_REFERENCES = ("floor", "bound", "printed", "closed_form", "exact")

ABOUT_THE_STAIRCASE = r"""The **staircase** is a sequence of losses in one dimension, built against one deterministic
learner. The adversary first answers all of the learner's queries with the derivative $-\varepsilon$, and records its
iterates. It then gives each loss that derivative at the iterates of the $w$ rounds in which the loss is in the window,
and flattens the loss between those iterates as fast as $L_1$-smoothness allows. It takes the largest $\varepsilon$ for
which all losses stay in $[-M, M]$. We then run the learner on these losses."""


def on_staircase(learner: Learner, w: int, **more: Any) -> OnStaircase:
    return OnStaircase(OpenGame(learner, dim=1, window=w, rounds=4 * w, burn_in=w), **more)


def one_gradient_learners(w: int) -> Iterator[Cell]:
    """The cell without an arm is OGD at the step of Corollary 2(i)."""
    floor = lower_bounds.staircase(UNIT, w)
    for arm, eta in (("", 1 / 2), ("step 1/4", 1 / 4), ("step 1", 1), ("step 3/2", 3 / 2)):
        closed_form = closed_forms.ogd_on_staircase(w, eta)
        yield Cell(on_staircase(OGD(eta), w), arm, floor=floor, closed_form=closed_form)
    small = w**-0.5
    for learner in (Momentum(1 / 2, 1 - small), Momentum(1 / 3, 1 / 2, nesterov=True), Normalised(small), Adam(small)):
        yield Cell(on_staircase(learner, w), learner.name.lower(), floor=floor)


def per_window(rows: Rows) -> Rows:
    """Add the columns `w_times_rate` and `w_times_regret`, and multiply the references by w too.

    On this scale a regret of c/w per round is the level line c.
    """

    def scaled(table: DataFrame) -> DataFrame:
        frame = select(table, rows)
        measures = {f"w_times_{name}": frame[name] * frame["w"] for name in ("rate", "rate_se", "regret", "regret_se")}
        references = {name: frame[name] * frame["w"] for name in _REFERENCES if name in frame}
        return frame.assign(**measures, **references)

    return scaled


def meets_lower_bound(name: str, rows: Rows) -> Check:
    """The lower bound holds in each round from w on, and some learners attain it, so rounding is allowed for."""
    return replace(within(name, rows, "rate", lambda tol: (1 - tol.rounding, inf), per="floor"), kind="floor")


def equals_closed_form(name: str, rows: Rows) -> Check:
    """Regret equals the closed form, in the cells that have one. The form is exact, so only rounding is allowed."""
    with_form = where(rows, "closed_form > 0")
    return within(name, with_form, "rate", lambda tol: (1 - tol.rounding, 1 + tol.rounding), per="closed_form")


def fits_constants(rows: Rows) -> Check:
    name = "staircase: M, L0 and L1 of the sampled losses / their declared values"
    return within(name, rows, "constants_used", lambda _: (-inf, SLACK))
