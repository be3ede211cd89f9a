r"""A lower bound that grows with d, for every learner that queries values.

Take any learner, randomised or not, that gets $q$ values a round, and let
$m = \min(w, \lfloor d/(2q) \rfloor) \ge 1$. On some losses that are fixed in advance, with $M = L_0 = L_1 = 1$,

$$\mathbb{E}R \ge \frac{m^2}{12\,r^2w^2}\, m\lfloor T/m \rfloor, \qquad r^2 = \max(25,\; 2\ln 48d).$$

So no bound for values is free of $d$, though OGD's bound for gradients is. When $d \ge 2qw$, where the
paper's bounds are vacuous, no learner beats the trivial bound by more than the factor $12r^2$. That is $O(\log d)$,
and at least 300.
This is not in the paper. The proof is model-derived.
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
    title="The price of values",
    summary="A floor in d for every learner that queries values",
    rate=r"$\Omega(T\min(1, d/(qw))^2/\log d)$",
    statement=statement_in(__doc__),
    finding=r"""With one value a round, no learner that we tried paid less than <<one value: regret / floor>> times
our floor. The Kalman learner, which is told the form of the losses, paid a regret that grew as
$d^{<<Kalman learner: exponent in d>>}$, where the floor has $d^2$. With gradients,
OGD paid <<OGD with gradients goes under the floor>>% of the floor in the largest dimension.""",
    sections=["algorithms#kalman-learner", "beyond#a-lower-bound-in-the-dimension", "instances#random-egg-box"],
    instance=r"""The **random egg box** is $f(x) = \sum_i [a_i\cos(\sqrt{d}\,x_i) + b_i\sin(\sqrt{d}\,x_i)]/(rd)$, drawn
afresh every $m$ rounds. Each pair $(a_i, b_i)$ is standard normal, and is drawn again if it is longer than $r$. A value
reveals one linear function of the $2d$ coefficients, and the gradient is $d$ of them. So half of the newest box's
gradient stays unknown. The checks use the floor summed round by round, which is about 2.5 times the simple one above.

The **Kalman learner** is told the form of the losses. It tracks the coefficients from probes far apart, and plays the
bottom of its estimate.""",
    limits=r"""**For $d$ between $q$ and $qw$ a gap stays open:** the floor is $(d/(qw))^2$, and the best upper bound is
$d/(qw)$. `one_value_floor` narrows it for $q = 1$. The Kalman learner shows that the egg box cannot close it.
The paper's learners do little better than a frozen one here, so their runs cannot test the floor closely.
Nor can the Kalman learner's test its constant, since it must
also track the older boxes, which the proof gives away. OGD is flat only on the whole: its regret rises about threefold
with $d$ and falls again, and its exponent is a line through that hump.""",
    status=OUR_THEOREM,
    notebook="dimension_floor",
    sweeps={"one_value": one_value, "kalman": kalman, "many_values": many_values},
    checks=[
        above_floor("one value: regret / floor", ["one_value", "kalman"]),
        above_floor("2K values: regret / floor", "many_values"),
        exponent("Kalman learner: exponent in d", "kalman", "d", 2, headline="d", slow=True),
        control(exponent("a frozen learner's exponent in d", "kalman:frozen", "d", 1, slow=True)),
        holds("OGD with gradients: regret / its bound, which is free of d", "one_value:gradients"),
        broken_somewhere("one value a round breaks that bound", "one_value"),
        exponent("OGD with gradients: exponent over all d", "one_value:gradients", "d", 0, slow=True),
        control(
            stays_under(
                "OGD with gradients goes under the floor", where("one_value:gradients", "d == d.max()"), "floor"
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
            caption="The floor binds every learner that queries values. OGD gets gradients, so it may cross it.",
        ),
        Panel(
            "The Kalman learner and a frozen one",
            "kalman:*",
            "d",
            lines=["floor"],
            caption="The Kalman learner knows the form of the losses, and so shows how tight the floor can be.",
        ),
        Panel(
            "2K values a round",
            "many_values",
            "K",
            y="regret",
            lines=["floor"],
            caption="More values a round lower the floor, because the egg box must then change sooner.",
        ),
    ],
)
