r"""A lower bound for every deterministic learner, in one dimension.

The lower bound of Corollary 1 requires the learner to stay in the linear span of its gradients, and its losses need a
dimension that grows with $T$. Are these two conditions necessary? For deterministic learners, we show that neither is.

Take any deterministic learner that gets one exact gradient per round, at the point that it plays. If
$L_0^2 \ge 2ML_1/w$, there are losses in **one dimension** on which its regret is at least $2ML_1/w$ in every round from
round $w$ on. If the learner plays or queries $K$ points per round, the lower bound is $2ML_1/(wK)$.

We call these losses the learner's **staircase**. They have the same slope at every point that it plays, and flatten in
between.

A language model derived the proof.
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
    """K steps of OGD per round."""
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
    summary="A lower bound for every deterministic learner, in one dimension",
    rate="$2ML_1T/(wK)$",
    statement=statement_in(__doc__),
    finding=r"""Our lower bound for a deterministic learner with $K$ gradients per round is $2ML_1/(wK)$ in each round
after a burn-in of $w$ rounds, on losses that are built against that learner. Among the learners that we tried with one
gradient, the smallest regret per round after the burn-in was
<<one gradient per round: regret after the burn-in / lower bound>>% of this bound. OGD's regret per round fell as
$w^{<<OGD: exponent in w of the regret after the burn-in>>}$, and with $K$ gradient steps per round it fell as
$K^{<<K gradient steps per round: exponent in K of the regret after the burn-in>>}$.""",
    sections=["algorithms#ogd", "algorithms#heavy-ball-and-nesterov", "beyond#the-staircase", "instances#staircase"],
    instance=ABOUT_THE_STAIRCASE
    + r"""

In these runs $M = L_1 = 1$. In a long window, OGD with step size $\eta \le 2$ has regret $8/((4\eta - \eta^2)w)$ per
round after the burn-in. A learner whose iterates are at least $2\varepsilon$ apart attains the lower bound of $2/w$.
One example is the heavy-ball method with step size $1/2$ and momentum $\beta = 1 - w^{-1/2}$. We run
Nesterov's method with step size $1/3$ and $\beta = 1/2$, and Adam and normalised gradient descent with step size
$w^{-1/2}$.""",
    limits="""The lower bound also applies to a learner that never moves. So the checks of this bound test our
losses, and only the comparison with OGD's closed form tests a learner's code. A
learner that attains the lower bound on its staircase may have far higher regret on other losses.

The result does not cover learners that observe function values, and the adversary must know the learner's starting
point. For randomised learners, our result `moving_pit` gives a smaller constant. For one fixed loss, the construction
is due to Chewi, Bubeck and Salim.""",
    status=OUR_THEOREM,
    notebook="staircase",
    sweeps={"window": window, "budget": budget, "broken": broken, "picture": picture},
    checks=[
        meets_lower_bound("one gradient per round: regret after the burn-in / lower bound", "window:*"),
        meets_lower_bound("K gradients per round: regret after the burn-in / lower bound", "budget"),
        fits_constants(["window:*", "budget"]),
        equals_closed_form("OGD: regret after the burn-in / closed form", ["window:*", "budget"]),
        exponent("OGD: exponent in w of the regret after the burn-in", "window", "w", -1, headline="w"),
        control(
            exponent(
                "a learner that never moves: exponent in w of the regret after the burn-in", "window:frozen", "w", 0
            )
        ),
        exponent(
            "K gradient steps per round: exponent in K of the regret after the burn-in", "budget", "K", -1, headline="K"
        ),
        control(
            stays_under(
                "OGD on a staircase built for another step size: regret after the burn-in / lower bound",
                "broken:another's staircase",
                "floor",
                "rate",
            )
        ),
        control(
            stays_under(
                "largest K: regret after the burn-in / lower bound for one gradient per round",
                where("budget", "K == K.max()"),
                "one_gradient",
                "rate",
            )
        ),
        control(
            within(
                "staircase made 1% steeper: M, L0 and L1 of the sampled losses / their declared values",
                "broken:too steep",
                "constants_used",
                lambda _: (SLACK, inf),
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
            caption="This small staircase is built for the heavy-ball method. The markers on each "
            "loss are the points that the method plays while that loss is in the window.",
        ),
        PanelOfPoints(
            "The slope of one loss",
            LAST_LOSS,
            "position",
            y="slope",
            log=False,
            caption="The markers are the points played. The slope is the same at all of them, so the learner cannot "
            "distinguish this bounded loss from a linear one.",
        ),
        Panel(
            "Each learner on its own staircase",
            per_window(MOVING),
            "w",
            y="w_times_rate",
            lines=["floor"],
            caption="Here $M = L_1 = 1$, so the lower bound of $2/w$ per round appears as the constant 2.",
        ),
        Panel(
            "K gradients per round",
            "budget",
            "K",
            lines=("floor", "closed_form", "one_gradient"),
            caption="The double loop is OGD with $K$ gradient steps per round, and each $K$ has its own staircase.",
        ),
    ],
)
