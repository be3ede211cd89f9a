r"""A lower bound for every deterministic learner, in one dimension.

Take any deterministic learner that gets one exact gradient a round, at the point that it plays.
If $L_0^2 \ge 2ML_1/w$, there are losses in **one dimension** on which it pays at least $2ML_1/w$ in every round from
$w$ on. If it plays or queries $K$ points a round, the floor is $2ML_1/(wK)$.

Corollary 1 needs the learner to stay in the span of its gradients, and a dimension that grows with $T$. This floor
needs neither. It is not in the paper. A language model derived the proof.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from math import inf
from typing import TYPE_CHECKING, Any

import numpy as np

from localregret.engine.constants import UNIT
from localregret.evidence.check import control
from localregret.evidence.claim import OUR_THEOREM, Claim, statement_in
from localregret.evidence.kinds import (
    exponent,
    stays_under,
    within,
)
from localregret.evidence.panel import Panel
from localregret.evidence.rows import select, series, where
from localregret.experiments.cell import Cell, Row
from localregret.experiments.game import IterateExperiment, OpenGame
from localregret.experiments.on_staircase import OnStaircase
from localregret.learners.double_loop import DoubleLoop
from localregret.learners.frozen import Frozen
from localregret.learners.momentum import Momentum
from localregret.learners.ogd import OGD
from localregret.paper.shared.staircases import (
    ABOUT_THE_STAIRCASE,
    equals_closed_form,
    fits_constants,
    meets_lower_bound,
    on_staircase,
    one_gradient_learners,
    per_window,
)
from localregret.paper.theory import closed_forms, lower_bounds
from localregret.streams.audit import SLACK

if TYPE_CHECKING:
    from pandas import DataFrame

# With this threshold, the double loop takes all of its steps.
NEVER_STOPS = 1e-300
PICTURE_POINTS = 200


def window(w: int) -> Iterator[Cell]:
    yield from one_gradient_learners(w)
    yield Cell(on_staircase(Frozen(), w), "frozen", floor=lower_bounds.staircase(UNIT, w))


def budget(w: int, K: int) -> Cell:
    """K steps of OGD a round."""
    floor, closed_form = lower_bounds.staircase(UNIT, w, K), closed_forms.ogd_on_staircase(w * K, 1 / 2)
    game = on_staircase(DoubleLoop(1 / 2, NEVER_STOPS, K), w)
    return Cell(game, floor=floor, closed_form=closed_form, one_gradient=lower_bounds.staircase(UNIT, w))


def broken(w: int) -> Iterator[Cell]:
    floor = lower_bounds.staircase(UNIT, w)
    yield Cell(on_staircase(OGD(1), w, built_for=OGD(1 / 2)), "another's staircase", floor=floor)
    yield Cell(on_staircase(OGD(1 / 2), w, steeper=1.01), "too steep")


@dataclass(frozen=True)
class StaircasePicture(IterateExperiment[OpenGame]):
    """One loss along the first coordinate. `played` marks the learner's points while that loss is in the window."""

    loss: int

    def run(self, seed: int) -> list[Row]:
        stairs = OnStaircase(self.game).stairs()
        game, margin = self.game.on(stairs).with_iterates(seed), 2 * stairs.slope
        played = game.iterates[self.loss - 1 : self.loss - 1 + self.game.window, 0]
        positions = np.union1d(np.linspace(played.min() - margin, played.max() + margin, PICTURE_POINTS), played)
        f = stairs.open(1, np.random.default_rng(seed))
        f.advance(self.loss, game.state.x)
        return [
            {
                "rank": rank,
                "position": x[0],
                "height": f.value(x),
                "slope": f.slope_at(x),
                "played": float(x[0] in played),
                "deterministic": True,
            }
            for rank, x in enumerate(positions[:, None])
        ]


def picture(w: int) -> Iterator[Cell]:
    for i in (1, w // 2 + 1, w + 1):
        game = OpenGame(Momentum(1 / 2, 3 / 4), dim=1, window=w, rounds=3 * w)
        yield Cell(StaircasePicture(game, loss=i), f"loss {i}")


@dataclass(frozen=True)
class PanelOfPoints(Panel):
    """Its markers are the points played."""

    def resolve(self, table: DataFrame) -> dict[str, Any]:
        panel = super().resolve(table)
        for curve, (_, rows) in zip(panel["curves"], series(select(table, self.rows), self.x, self.y), strict=True):
            curve["marked"] = rows["played"].to_numpy().nonzero()[0].tolist()
        return panel


LAST_LOSS = where("picture:*", "arm == arm.iloc[-1]")
MOVING = where("window:*", "arm != 'frozen'")

CLAIM = Claim(
    name="staircase",
    order=16,
    title="The staircase",
    summary="A floor for every deterministic learner",
    rate="$2ML_1T/(wK)$",
    statement=statement_in(__doc__),
    finding=r"""The best deterministic learner that we tried paid <<one gradient: regret / floor>>% of our floor on
its staircase. OGD's regret per round there fell as $w^{<<OGD: exponent in w>>}$, and with $K$ gradients a round as
$K^{<<K steps a round: exponent in K>>}$, where the floor has $1/(wK)$.""",
    sections=["algorithms#ogd", "algorithms#heavy-ball-and-nesterov", "beyond#the-staircase", "instances#staircase"],
    instance=ABOUT_THE_STAIRCASE
    + r""" OGD at step $\eta \le 2$ pays $8/(4\eta - \eta^2)$ per window, if that is long. A learner whose steps are
long pays exactly 2, as heavy ball does with step $1/2$ and $\beta = 1 - w^{-1/2}$. Nesterov's method has step $1/3$ and
$\beta = 1/2$. Adam and normalised descent have step $w^{-1/2}$.""",
    limits="""The floor binds a frozen learner too, so it tests the adversary, and only OGD's closed form tests a
learner. It does not cover learners that see values, and the adversary must know the start. Learners that draw random
numbers have the smaller constant of `moving_pit`. A learner that pays only 2 here may pay far more on other losses. For
one fixed loss, the construction is that of Chewi, Bubeck and Salim.""",
    status=OUR_THEOREM,
    notebook="staircase",
    sweeps={"window": window, "budget": budget, "broken": broken, "picture": picture},
    checks=[
        meets_lower_bound("one gradient: regret / floor", "window:*"),
        meets_lower_bound("K gradients: regret / floor", "budget"),
        fits_constants(["window:*", "budget"]),
        equals_closed_form("OGD: regret / closed form", ["window:*", "budget"]),
        exponent("OGD: exponent in w", "window", "w", -1, headline="w"),
        control(exponent("a frozen learner's exponent in w", "window:frozen", "w", 0)),
        exponent("K steps a round: exponent in K", "budget", "K", -1, headline="K"),
        control(
            stays_under(
                "OGD goes under the floor on another step's staircase", "broken:another's staircase", "floor", "rate"
            )
        ),
        control(
            stays_under(
                "more gradients go under the floor for one", where("budget", "K == K.max()"), "one_gradient", "rate"
            )
        ),
        control(
            within(
                "a staircase that is 1% steeper breaks M", "broken:too steep", "constants_used", lambda _: (SLACK, inf)
            )
        ),
    ],
    panels=[
        PanelOfPoints(
            "Three losses, and the points played",
            "picture:*",
            "position",
            y="height",
            log=False,
            caption="A small staircase for heavy ball. Markers are its points while that loss is in the window.",
        ),
        PanelOfPoints(
            "The slope of one loss",
            LAST_LOSS,
            "position",
            y="slope",
            log=False,
            caption="The slope is the same at every point played, so the learner takes this for an endless ramp.",
        ),
        Panel(
            "Each learner on its own staircase",
            per_window(MOVING),
            "w",
            y="per_window",
            lines=["floor"],
            caption="On this scale the floor is 2.",
        ),
        Panel(
            "K gradients a round",
            "budget",
            "K",
            lines=("floor", "closed_form", "one_gradient"),
            caption="OGD takes $K$ steps a round, on the staircase that is built for that.",
        ),
    ],
)
