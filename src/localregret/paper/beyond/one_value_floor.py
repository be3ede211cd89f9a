r"""A lower bound that is linear in d, for every learner with one value a round.

The paper calls SkipOGD's regret of $dT/w$ (Corollary 3) near-optimal, but it proves lower bounds only for learners that
get gradients. How much regret is unavoidable with one function value per round?

Take any learner, randomised or not, that gets one value of $F_t$ per round, at any point. Let $M = L_0 = L_1 = 1$ and
$d \le 4\pi w^{3/2}$, and let $T$ be a multiple of $w$. There is a random sequence of losses, drawn before the game
begins, on which the learner's local regret $R$ satisfies

$$\mathbb{E}R \ge \frac{dT}{96\pi\, w^{3/2}}.$$

The upper bound of Corollary 3 has the same factor $d$, and is larger by a factor of order
$\sqrt{w}$. We call the losses the **hidden phases**: small cosines with random phases, plus a random constant that
changes in every round. Two function values in the same round cancel that constant, so the lower bound does not hold for
a learner that gets two.

A language model derived the proof.
"""

from collections.abc import Iterator

from localregret.engine.constants import UNIT
from localregret.engine.learner import Learner
from localregret.evidence.check import control
from localregret.evidence.claim import OUR_THEOREM, Claim, statement_in
from localregret.evidence.kinds import above_floor, stays_under
from localregret.evidence.panel import Panel
from localregret.evidence.rows import where
from localregret.experiments.cell import Cell
from localregret.experiments.game import Play
from localregret.learners.bayes import Bayes
from localregret.learners.kalman import Kalman
from localregret.learners.loop import LoopOGD
from localregret.learners.one_point import OnePointOGD
from localregret.learners.residual import ResidualOGD
from localregret.learners.skip import SkipOGD
from localregret.paper.shared.feedback import retuned_one_point, retuned_residual
from localregret.paper.theory.lower_bounds import hidden_height, hidden_phases
from localregret.streams.hidden_phases import HiddenPhases

TALLER = 32


def _cell(learner: Learner, losses: HiddenPhases, w: int, windows: int, arm: str = "") -> Cell:
    game = Play(learner, losses, window=w, rounds=windows * w)
    return Cell(game, arm, floor=hidden_phases(losses, w, game.rounds))


def learners(d: int, w: int) -> Iterator[Cell]:
    arms: dict[str, list[Learner]] = {
        "": [*(kind.tuned(UNIT, d, w) for kind in (SkipOGD, ResidualOGD, OnePointOGD)), Kalman(period=1)],
        "retuned": [retuned_residual(UNIT, d, w), retuned_one_point(d, w)],
        "two values": [LoopOGD.tuned(UNIT, d, w)],
    }
    for arm, of_arm in arms.items():
        for learner in of_arm:
            yield _cell(learner, HiddenPhases(d, hidden_height(w)), w, windows=4, arm=arm)


def bayes(d: int, w: int) -> Iterator[Cell]:
    """The control has taller cosines, and the bound that would follow if those were hidden too."""
    for arm, factor in (("", 1), ("taller cosines", TALLER)):
        losses = HiddenPhases(d, factor * hidden_height(w))
        yield _cell(Bayes(losses, w), losses, w, windows=1, arm=arm)


CLAIM = Claim(
    name="one_value_floor",
    order=20.3,
    title="A lower bound for one function value",
    summary="Linear in d, for every learner with one value per round",
    rate=r"$\Omega(dT/w^{3/2})$",
    statement=statement_in(__doc__),
    finding=r"""Our lower bound of order $dT/w^{3/2}$ applies to every learner with one function value per round, if $d$
is at most of order $w^{3/2}$. For the Bayes learner, which knows the construction, the regret over all $T$
rounds was at least <<Bayes learner: total regret / lower bound>> times this bound. For the other learners
with one value, it was at least <<one function value per round: total regret / lower bound>> times the bound.
LoopOGD gets two values per round, so the bound does not cover it, and its regret was at most
<<LoopOGD with two values per round: total regret / lower bound for one value>>% of the bound.""",
    sections=[
        "algorithms#bayes-learner",
        "beyond#one-value-a-round",
        "instances#hidden-phases",
    ],
    instance=rf"""The **hidden phases** are the losses $f_t(x) = c_t + A\sum_i \cos(x_i/\sqrt{{A}} - \theta_i)$, with
amplitude $A = 1/(8\pi w^{{3/2}})$. Each phase $\theta_i$ takes one of three values, and is drawn again in every window.
The constant $c_t$ is drawn again in every round. It does not change any gradient, but for a learner with one function
value per round it acts as noise that hides the phases. In terms of $A$, the lower bound is $dA/12$ per round.

The **Bayes learner** keeps the exact posterior distribution over all $3^d$ choices of the phases, so we run it only in
small dimensions and for the first window. With $A$ {TALLER} times as large, it identifies the phases and
its regret falls below the new $dA/12$. So these losses cannot give a much larger lower bound.""",
    limits=r"""Simulations can try only a few learners, so this lower bound
rests on its proof. The paper's learners use a smoothing radius that is longer than the wavelength of these cosines, so
they learn nothing about the phases. Only the Bayes learner tests the constant, and it chooses its queries by a
heuristic.

We also prove a lower bound of order $(d/w^{3/2})^{4/5}$ per round, whose constant is too small to test by simulation.
**The optimal rate is still open:** it lies between that lower bound and the paper's upper bound of $d/w$.""",
    status=OUR_THEOREM,
    notebook="one_value_floor",
    sweeps={"learners": learners, "bayes": bayes},
    checks=[
        above_floor("one function value per round: total regret / lower bound", ["learners", "learners:retuned"]),
        control(
            stays_under(
                "LoopOGD with two values per round: total regret / lower bound for one value",
                "learners:two values",
                "floor",
            )
        ),
        above_floor("Bayes learner: total regret / lower bound", "bayes"),
        control(
            stays_under(
                "Bayes learner, cosines too large to hide: total regret / the lower bound's formula",
                "bayes:taller cosines",
                "floor",
            )
        ),
    ],
    panels=[
        Panel(
            "One value against two, by dimension",
            where("learners:*", "w == w.max()"),
            "d",
            y="regret",
            lines=["floor"],
            caption="The curves of the learners with one function value per round nearly coincide, because none "
            "identifies the phases. They include one-point and residual OGD as tuned in "
            "`residual_retuned`, and the Kalman filter from `dimension_floor`.",
        ),
        Panel(
            "One value against two, by window",
            where("learners:*", "d == d.min()"),
            "w",
            y="regret",
            lines=["floor"],
            caption="LoopOGD gets two function values per round, so the lower bound does not cover it.",
        ),
        Panel(
            "The Bayes learner",
            "bayes",
            "d",
            y="regret",
            lines=["floor"],
            caption="The Bayes learner plays only the first window. There, a learner that learns nothing about the "
            "phases has twice the regret of the lower bound.",
        ),
    ],
)
