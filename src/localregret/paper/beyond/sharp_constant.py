r"""OGD's exact worst case with exact gradients, and certificates for methods with momentum.

Corollary 2(i) shows that OGD with exact gradients has local regret $R = O(T/w)$ at the paper's step size,
$\eta = 1/(2L_1)$. What is the exact constant in this rate, which step size makes it smallest, and does momentum help?

**The upper bound.** Let $h = L_1\eta < 2$ and $c = 4h - h^2\max(1, h)$. For every $w$, OGD's root mean square
gradient $P = \sqrt{R/T}$ satisfies

$$cP^2 - 4hL_0P/w \le 8ML_1/w.$$

As $w$ grows, the resulting bound on $R/T$ approaches $(8/c)\,ML_1/w$. We call $8/c$ the exact constant, because for
every $h < 2$ some losses attain it when $w$ and $T/w$ are large. For $h \le 1$ these losses are the **staircase**,
which has the same slope at every point that OGD plays and flattens in between. For $h > 1$ they are the **zigzag**,
whose gradients turn alternately left and right.

**The best step size.** At the paper's step size the exact constant is $32/7$, whereas the paper's proof gives 8. It is
smallest at $h = 2/\sqrt{3}$, where it equals $3\sqrt{3}/2 \approx 2.598$. By our result `staircase`, no deterministic
learner that gets one gradient per round, at the point that it plays, has a constant below 2.

**Momentum.** We bound the constants of the heavy-ball method and of Nesterov's method by computer. A **certificate** is
a potential function which proves such a bound for one method at one step size and momentum $\beta$, in the limit of
large $w$ and $T/w$. A numerical solver proposes the certificate, and a short program, the checker, verifies it in exact
arithmetic.

OGD's constant was known for one fixed loss, and a language model derived the proofs for changing losses.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from localregret.engine.constants import ANY_SLOPE, UNIT, Constants
from localregret.evidence.check import Check, control, searched
from localregret.evidence.claim import OUR_THEOREM, statement_in
from localregret.evidence.kinds import (
    breaks,
    holds,
    stays_under,
    within,
)
from localregret.evidence.panel import Panel
from localregret.evidence.rows import Rows, computed, select, where, with_origin
from localregret.experiments.cell import Cell
from localregret.experiments.zigzag import Zigzag
from localregret.learners.frozen import Frozen
from localregret.learners.momentum import Momentum
from localregret.learners.ogd import OGD
from localregret.paper.shared.certificate_checks import (
    CertifiedClaim,
    checker_answers,
    one_per_cent_too_good,
    with_an_entry_changed,
)
from localregret.paper.shared.certificates import Certify
from localregret.paper.shared.staircases import ABOUT_THE_STAIRCASE, fits_constants, on_staircase, per_window
from localregret.paper.theory import bounds, lower_bounds, printed

if TYPE_CHECKING:
    from pandas import DataFrame

PAPERS_STEP, BEST_STEP = 1 / 2, 2 / math.sqrt(3)


def _references(c: Constants, w: int, eta: float) -> dict[str, Any]:
    return {"bound": bounds.sharp_ogd(c, w, eta), "exact": bounds.ogd_constant(eta) / w}


def papers_step(w: int) -> Iterator[Cell]:
    for arm, learner in (("", OGD(PAPERS_STEP)), ("frozen", Frozen())):
        yield Cell(on_staircase(learner, w), arm, **_references(UNIT, w, PAPERS_STEP))


def staircase(w: int, eta: float) -> Cell:
    return Cell(on_staircase(OGD(eta), w), "staircase", **_references(UNIT, w, eta))


def zigzag(w: int, eta: float) -> Iterator[Cell]:
    for arm, step in (("zigzag", eta), ("turns too sharply", (eta + 2) / 2)):
        game = Zigzag(OGD(eta), dim=2, window=w, rounds=3 * w, burn_in=2 * w, constants=ANY_SLOPE, step=step)
        yield Cell(game, arm, **_references(ANY_SLOPE, w, eta))


def certify_ogd(eta: float) -> Cell:
    return Cell(Certify(OGD(eta)), "certificate", exact=bounds.ogd_constant(eta))


def certify_momentum(w: int, beta: float, stride: float) -> Iterator[Cell]:
    """On a steady slope, each method moves `stride` times the gradient in a round."""
    for nesterov in (False, True):
        learner = Momentum(stride * (1 - beta), beta, nesterov)
        yield Cell(Certify(learner), "certificate", best_of_ogd=bounds.ogd_constant(BEST_STEP))
        yield Cell(on_staircase(learner, w), "staircase")


LONGEST_WINDOW = where("papers_step", "w == w.max()")
# A game on the staircase has four windows. In the first, regret grows as (t/w)^2 to its later value, with mean 1/3.
ALL_ROUNDS_SHARE = (3 + 1 / 3) / 4
MOMENTUM = ["certify_momentum", "little_momentum"]
CERTIFIED = where([f"{sweep}:certificate" for sweep in MOMENTUM], "found == 1")
ON_STAIRCASES = [f"{sweep}:staircase" for sweep in MOMENTUM]


def _staircase_over_certificate(table: DataFrame) -> DataFrame:
    constants = select(table, CERTIFIED)[["learner", "beta", "stride", "w", "certified"]]
    runs = select(table, ON_STAIRCASES).drop(columns="certified").merge(constants)
    formula = "(certified, in the row of the certificate with the same parameters, / w)"
    return with_origin(runs.assign(certified=runs["certified"] / runs["w"]), "certified", "certified", formula)


def _saving(table: DataFrame) -> DataFrame:
    best = select(table, CERTIFIED).nsmallest(1, "certified")
    return computed(best, "saving", "1 - certified / best_of_ogd")


def _certificates(condition: str) -> Rows:
    """The grid's window concerns only the staircases, so a caption must not name it."""
    return lambda table: select(table, where(CERTIFIED, condition)).assign(grid="beta stride")


@dataclass(frozen=True)
class ByStep(Panel):
    """The formulas are drawn as whole curves, not only at the steps that were run."""

    def resolve(self, table: DataFrame) -> dict[str, Any]:
        steps, allowed = np.linspace(0.22, 1.84, 82).tolist(), np.linspace(0.25, PAPERS_STEP, 20).tolist()
        # At w = 1, a formula c/w gives its constant c. A huge T removes the printed bound's lower-order term.
        guides = [
            {"name": "printed", "x": allowed, "y": [printed.theorem_2(UNIT, 1, 2**62, eta) for eta in allowed]},
            {"name": "exact", "x": steps, "y": [bounds.ogd_constant(eta) for eta in steps]},
            {"name": "floor", "x": steps, "y": [lower_bounds.staircase(ANY_SLOPE, 1)] * len(steps)},
        ]
        best = {"x": BEST_STEP, "y": bounds.ogd_constant(BEST_STEP), "text": "best step size, 2/√3"}
        panel = super().resolve(table)
        return panel | {
            "curves": [curve | {"joined": False} for curve in panel["curves"]],
            "guides": guides,
            "mark": best,
        }


def _nearly(name: str, rows: Rows, reference: str) -> Check:
    return within(name, rows, "rate", lambda tol: (1 - tol.sharp, 1), per=reference)


CLAIM = CertifiedClaim(
    name="sharp_constant",
    order=17,
    title="OGD's exact constant",
    summary="The worst-case regret at every step size, and what momentum adds",
    rate=r"$(32/7)\,ML_1T/w$",
    statement=statement_in(__doc__),
    finding=r"""At the paper's step size, $\eta = 1/(2L_1)$, we prove that OGD's regret per round in long windows is at
most about $(32/7)\,ML_1/w$, and the runs show that this constant can hardly be lowered. On losses built against OGD, in
the longest window, its regret per round after the burn-in was
<<paper's step size, longest window: regret after the burn-in / upper bound>>% of our upper bound. Over all $T$ rounds
it was <<paper's step size, longest window: total regret / upper bound>>%, because regret is smaller while the
first window fills. The best bound that we could prove for a method with momentum is only
<<fraction by which the best certificate for momentum lowers OGD's best constant>>% below OGD's constant at its best
step size.""",
    sections=[
        "algorithms#ogd",
        "algorithms#heavy-ball-and-nesterov",
        "beyond#the-exact-constant-of-ogd",
        "beyond#certificates",
        "instances#staircase",
        "instances#zigzag",
    ],
    instance=ABOUT_THE_STAIRCASE
    + r""" A game on the staircase lasts $T = 4w$
rounds, and the first $w$ rounds are the burn-in. In round $t \le w$ the window holds only $t$ losses, so the regret is
$(t/w)^2$ times its later value. So $R/T$ is about $5/6$ of the regret per
round after the burn-in. The two agree in the limit of large $T/w$.

The **zigzag** is in two dimensions. Its gradients all have the same length, and
turn left and right as sharply as $L_1$-smoothness allows. We prove that these gradients satisfy conditions under
which smooth, bounded losses have them, and also test the conditions along OGD's path.

The potential function of a **certificate** decreases by at least $\lVert g\rVert^2$ in each step on any smooth loss,
where $g$ is the gradient. Its coefficients are rounded to fractions, so that the checker needs no floating-point
arithmetic. To verify the stored certificates again, run:

    .venv/bin/python -m localregret.paper.theory.checker results/data/sharp_constant.json""",
    limits=r"""**In the certificates that we found, a little momentum improves very slightly on OGD's best
constant**, and more momentum gives larger constants. A certificate is only an upper bound: the regret of the same
method on the staircase is lower, and its true worst case lies between the two. Where the solver finds no certificate,
the method may be unstable, or it may need a more general potential function. The best constant that a deterministic
learner can have lies between 2 and 2.598, and its value is an open question.""",
    status=OUR_THEOREM,
    notebook="sharp_constant",
    sweeps={
        "papers_step": papers_step,
        "staircase": staircase,
        "zigzag": zigzag,
        "certify_ogd": certify_ogd,
        "certify_momentum": certify_momentum,
        "little_momentum": certify_momentum,
    },
    checks=[
        holds(
            "OGD: regret after the burn-in / upper bound",
            ["papers_step", "staircase:staircase", "zigzag:zigzag"],
            measure="rate",
        ),
        breaks(
            "a learner that never moves: regret after the burn-in / upper bound", "papers_step:frozen", measure="rate"
        ),
        _nearly("paper's step size, longest window: regret after the burn-in / upper bound", LONGEST_WINDOW, "bound"),
        _nearly(
            "staircase, step sizes up to 1: w × regret per round after the burn-in / exact constant",
            where("staircase:staircase", "eta <= 1"),
            "exact",
        ),
        fits_constants(["papers_step", "staircase:staircase", *ON_STAIRCASES]),
        _nearly(
            "zigzag, step sizes above 1: w × regret per round after the burn-in / exact constant",
            "zigzag:zigzag",
            "exact",
        ),
        within(
            "zigzag: violation of the conditions for a smooth, bounded loss",
            "zigzag:zigzag",
            "violation",
            lambda tol: (-math.inf, tol.rounding),
        ),
        control(
            within(
                "zigzag with sharper turns: violation of the conditions for a smooth, bounded loss",
                "zigzag:turns too sharply",
                "violation",
                lambda tol: (tol.rounding, math.inf),
            )
        ),
        checker_answers("the checker accepts every certificate (1 = accepted)", True),
        control(
            checker_answers(
                "the checker rejects every certificate scaled to claim 1% less (0 = rejected)",
                False,
                forge=one_per_cent_too_good,
            )
        ),
        control(
            checker_answers(
                "the checker rejects every certificate with one entry altered (0 = rejected)",
                False,
                forge=with_an_entry_changed,
            )
        ),
        searched(
            within(
                "OGD: constant proved by its certificate / exact constant",
                "certify_ogd:certificate",
                "certified",
                lambda tol: (1, 1 + tol.sharp),
                per="exact",
            )
        ),
        searched(
            stays_under(
                "momentum on the staircase: regret after the burn-in / bound proved by its certificate",
                _staircase_over_certificate,
                "certified",
                "rate",
            )
        ),
        searched(
            within(
                "fraction by which the best certificate for momentum lowers OGD's best constant",
                _saving,
                "saving",
                lambda tol: (0, tol.sharp),
            )
        ),
        within(
            "paper's step size, longest window: total regret / upper bound",
            LONGEST_WINDOW,
            "regret",
            lambda tol: (ALL_ROUNDS_SHARE * (1 - tol.sharp), 1),
            per="bound",
        ),
    ],
    panels=[
        ByStep(
            "OGD's worst case at each step size",
            per_window(["staircase:staircase", "zigzag:zigzag"]),
            "eta",
            y="w_times_rate",
            lines=(),
            log=False,
            caption="Here $M = L_1 = 1$. The staircase attains the exact constant at step sizes up to 1, and the "
            "zigzag attains it at larger ones. The paper's bound is drawn only for the step sizes that Theorem 2 "
            "allows. The lower bound applies to every deterministic learner with one gradient per round.",
        ),
        Panel(
            "The paper's step size, by window",
            per_window("papers_step"),
            "w",
            y="w_times_rate",
            lines=("bound", "exact"),
            caption=r"OGD plays on the staircase with $\eta = 1/2$ and $M = L_1 = 1$. As the window grows, its regret "
            "and our upper bound both approach the exact constant, $32/7$. With the burn-in included, "
            "$wR/T$ is about $5/6$ of the plotted value.",
        ),
        Panel(
            "Constants proved for momentum",
            _certificates("sweep == 'certify_momentum'"),
            "stride",
            y="certified",
            lines=["best_of_ogd"],
            caption="Each point is an upper bound on $wR/T$ for large $w$ and $T/w$, proved by a certificate and not "
            "simulated. A tuning is left out if the solver found no certificate for it.",
        ),
        Panel(
            "Within 0.2% of OGD's best constant",
            _certificates("sweep == 'little_momentum' and certified < 1.002 * best_of_ogd"),
            "stride",
            y="certified",
            lines=["best_of_ogd"],
            log=False,
            caption=r"These certificates have small momentum $\beta$. A point below the line "
            "proves a smaller constant than OGD has at any step size.",
        ),
    ],
)
