r"""A lower bound that grows with d, for every learner that queries values.

The paper's bounds for learners that query function values grow with the dimension $d$, whereas OGD's bound with
gradients does not. Is some dependence on $d$ unavoidable? We show that it is.

Take any learner, randomised or not, that gets $q$ function values per round, and let
$m = \min(w, \lfloor d/(2q) \rfloor) \ge 1$. There is a sequence of losses with $M = L_0 = L_1 = 1$, fixed before the
game begins, on which the learner's local regret $R$ satisfies

$$\mathbb{E}R \ge \frac{m^2}{12\,r^2w^2}\, m\lfloor T/m \rfloor, \qquad r^2 = \max(25,\; 2\ln 48d).$$

The proof uses the **random egg box**, a sum of cosines along all $d$ axes whose coefficients are drawn again every $m$
rounds. The checks and figures use a sharper form of this lower bound, which is about 2.5 times as large.

When $d \ge 2qw$, the paper's upper bounds say no more than the trivial bound $R \le L_0^2T$. In that range, no learner
improves on the trivial bound by more than the factor $12r^2$, which is $O(\log d)$ and at least 300.

A language model derived the proof.
"""

from collections.abc import Iterator

from localregret.engine.constants import UNIT
from localregret.engine.learner import Learner
from localregret.errors import InputError
from localregret.evidence.check import control
from localregret.evidence.claim import OUR_THEOREM, Claim, statement_in
from localregret.evidence.kinds import (
    above_floor,
    broken_somewhere,
    exponent,
    holds,
    stays_under,
)
from localregret.evidence.panel import Panel
from localregret.evidence.rows import where
from localregret.experiments.cell import Cell
from localregret.experiments.game import Play
from localregret.learners.frozen import Frozen
from localregret.learners.kalman import Kalman
from localregret.learners.loop import LoopOGD
from localregret.learners.ogd import OGD
from localregret.learners.one_point import OnePointOGD
from localregret.learners.residual import ResidualOGD
from localregret.learners.skip import SkipOGD
from localregret.paper.theory import bounds, lower_bounds
from localregret.streams.egg_box import RandomEggBox


def _period(d: int, w: int, values: int) -> int:
    if d < 2 * values:
        raise InputError(f"the egg box needs d of at least {2 * values}, twice the values in a round")
    return min(w, d // (2 * values))


def _cell(learner: Learner, d: int, w: int, arm: str = "") -> Cell:
    values = max(1, learner.budget)  # a frozen learner meets the boxes for one value
    boxes = RandomEggBox(d, _period(d, w, values))
    game = Play(learner, boxes, window=w, rounds=3 * w, burn_in=w)
    of_ogd = bounds.sharp_ogd(UNIT, w, OGD.tuned(UNIT, d, w).eta)
    return Cell(game, arm, floor=lower_bounds.egg_box(boxes, w, game.rounds, values), bound=of_ogd)


def one_value(d: int, w: int) -> Iterator[Cell]:
    for kind in (SkipOGD, ResidualOGD, OnePointOGD):
        yield _cell(kind.tuned(UNIT, d, w), d, w)
    yield _cell(OGD.tuned(UNIT, d, w), d, w, arm="gradients")


def kalman(d: int, w: int) -> Iterator[Cell]:
    yield _cell(Kalman(_period(d, w, 1)), d, w)
    yield _cell(Frozen(), d, w, arm="frozen")


def many_values(d: int, w: int, K: int) -> Iterator[Cell]:
    for learner in (LoopOGD.tuned(UNIT, d, w, K), Kalman(_period(d, w, 2 * K), 2 * K)):
        yield _cell(learner, d, w)


CLAIM = Claim(
    name="dimension_floor",
    order=20,
    title="A lower bound in the dimension",
    summary="With function values, no regret bound can be independent of d",
    rate=r"$\Omega(T\min(1, d/(qw))^2/\log d)$",
    statement=statement_in(__doc__),
    finding=r"""Our lower bound for learners that query function values grows with the dimension $d$.
With one value per round, every learner that we tried had a regret over all $T$ rounds of at least
<<one function value per round: total regret / lower bound>> times this bound, in its sharper
form. OGD gets gradients, so the bound does not cover it: in the largest dimension its regret over all rounds was
<<OGD with gradients, largest dimension: total regret / lower bound for values>>% of the lower bound. For a
Kalman filter that is told the form of the losses, the regret per round after the burn-in grew as
$d^{<<Kalman learner: exponent in d of the regret after the burn-in>>}$, where the lower bound grows as $d^2$.""",
    sections=["algorithms#kalman-learner", "beyond#a-lower-bound-in-the-dimension", "instances#random-egg-box"],
    instance=r"""The **random egg box** is $f(x) = \sum_i [a_i\cos(\sqrt{d}\,x_i) + b_i\sin(\sqrt{d}\,x_i)]/(rd)$, with
new coefficients every $m$ rounds. Each pair $(a_i, b_i)$ is standard normal, and is drawn again if its length exceeds
$r$. A function value reveals one linear function of the $2d$ coefficients, whereas the gradient consists of $d$ such
functions. The learner gets at most $d/2$ values before the coefficients change, so at least half of the newest loss's
gradient remains unknown.""",
    limits=r"""**For $d$ between $q$ and $qw$, a gap remains open:** our lower bound on the regret per round is of order
$(d/(qw))^2$, up to a logarithm, and the best upper bound is of order $d/(qw)$. Our result `one_value_floor` narrows the
gap for $q = 1$. The Kalman learner's regret shows that the egg box cannot close this gap.

On the egg box, the paper's learners do little better than a learner that never moves, so their runs are a weak test of
the lower bound. The Kalman learner tests the bound's exponent but not its constant, because it must also estimate the
earlier egg boxes, which the proof treats as known. OGD's regret rises with $d$ and then falls, so it is independent of
$d$ only on average.""",
    status=OUR_THEOREM,
    notebook="dimension_floor",
    sweeps={"one_value": one_value, "kalman": kalman, "many_values": many_values},
    checks=[
        above_floor("one function value per round: total regret / lower bound", ["one_value", "kalman"]),
        above_floor("2K function values per round: total regret / lower bound", "many_values"),
        exponent(
            "Kalman learner: exponent in d of the regret after the burn-in", "kalman", "d", 2, headline="d", slow=True
        ),
        control(
            exponent(
                "a learner that never moves: exponent in d of the regret after the burn-in",
                "kalman:frozen",
                "d",
                1,
                slow=True,
            )
        ),
        holds(
            "OGD with gradients: total regret / OGD's upper bound, which does not depend on d",
            "one_value:gradients",
        ),
        broken_somewhere("one function value per round: total regret / OGD's upper bound", "one_value"),
        exponent(
            "OGD with gradients: exponent in d of the regret after the burn-in",
            "one_value:gradients",
            "d",
            0,
            slow=True,
        ),
        control(
            stays_under(
                "OGD with gradients, largest dimension: total regret / lower bound for values",
                where("one_value:gradients", "d == d.max()"),
                "floor",
            )
        ),
    ],
    panels=[
        Panel(
            "One value against one gradient",
            ["one_value:*", "kalman"],
            "d",
            y="regret",
            lines=["floor"],
            caption="OGD gets gradients, so the lower bound does not apply to it. The Kalman learner runs only in the "
            "smaller dimensions.",
        ),
        Panel(
            "The Kalman learner",
            "kalman:*",
            "d",
            lines=["floor"],
            caption="The Kalman learner is told the form of the losses, so its regret limits how large a lower bound "
            "these losses can give. The frozen learner never moves.",
        ),
        Panel(
            "2K function values per round",
            "many_values",
            "K",
            y="regret",
            lines=["floor"],
            caption="The lower bound falls as $K$ grows, because a learner with more function values identifies the "
            "egg box sooner, and the adversary must then replace it more often.",
        ),
    ],
)
