"""The baseline that the paper compares itself with: a double loop with many gradients a round."""

from localregret.engine.constants import UNIT
from localregret.evidence.claim import Claim
from localregret.evidence.kinds import above_floor, breaks, exponent, holds, stays_under
from localregret.evidence.panel import Panel
from localregret.experiments.cell import Cell
from localregret.learners.double_loop import DoubleLoop, mean_query_bound
from localregret.learners.ogd import OGD
from localregret.paper.shared.games import with_burn_in
from localregret.paper.theory import bounds, floors
from localregret.streams.cosines import RandomPhases
from localregret.streams.instances import direction, matched_wave

TOL = 1 / 4


def _bound(w: int) -> float:
    return sum(bounds.double_loop(UNIT, w, TOL).values())


def horizon(d: int, w: int, T: int) -> Cell:
    learner = DoubleLoop.tuned(UNIT, d, w, TOL)
    return Cell(
        with_burn_in(learner, RandomPhases(1.0, direction(d)), w, T),
        bound=_bound(w),
        floor=floors.random_phases(1, 1, w),
        query_bound=mean_query_bound(UNIT, w, learner.eta, TOL),
        loop_queries=2 * w * d,
    )


def window(d: int, w: int) -> Cell:
    return horizon(d, w, 8 * w)


def one_gradient(d: int, w: int) -> Cell:
    learner = OGD.tuned(UNIT, d, w)
    return Cell(with_burn_in(learner, matched_wave(d, w, learner.mean_step), w), bound=_bound(w))


CLAIM = Claim(
    name="multi_gradient",
    order=16,
    title="Multi-gradient baseline",
    summary="Double loop, many gradients a round",
    rate="$T/w^2$",
    statement=r"""The double loop of Hazan, Singh and Zhang (2017) descends $F_{t,w}$ until its gradient is
$O(1/w)$. It has regret $O(T/w^2)$, for $O(w)$ gradients a round on average. This is the yardstick for the
paper's lower bound and for LoopOGD at $K = wd$.""",
    instance=r"""On **random phases** each round's cosine has a fresh, uniform phase. No learner can foresee it,
so each pays at least $1/(2w^2)$ a round, whatever its oracle.""",
    limits="""We implement the method from the paper's description of it. Random phases attain its regret bound
in order, but need far fewer queries than the $O(w)$ worst case.""",
    notebook="lower_bounds",
    sweeps={"window": window, "horizon": horizon, "one_gradient": one_gradient},
    checks=[
        holds("regret / bound", "window"),
        above_floor("regret / floor", "window"),
        exponent("random phases: exponent in w", "window", "w", -2, headline="w"),
        exponent("total regret at w = 1: exponent in T", "horizon", "T", 1, measure="total"),
        stays_under("queries / their O(w) bound", "window", "query_bound", measure="queries"),
        breaks("OGD on its matched wave breaks the bound", "one_gradient"),
    ],
    panels=[
        Panel("Random phases, beside OGD on its wave", ["window", "one_gradient"], "w", lines=("bound", "floor")),
        Panel("Queries", "window", "w", y="queries", lines=("query_bound", "loop_queries")),
        Panel("No window: regret is linear", "horizon", "T", y="total", lines=()),
    ],
)
