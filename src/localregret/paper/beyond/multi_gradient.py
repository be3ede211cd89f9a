r"""The baseline that the paper compares itself with: a double loop with many gradients a round.

The double loop of Hazan, Singh and Zhang (2017) descends $F_{t,w}$ until its gradient is
$O(1/w)$. It has regret $O(T/w^2)$, for $O(w)$ gradients a round on average. This is the yardstick for the
paper's lower bound and for LoopOGD at $K = wd$.

**Our bound,** for a loop that stops when the gradient is at most $\tau/w$. We use $\tau = 1/4$:

$$\frac{R}{T} \le \frac{(\tau + 2L_0)^2}{w^2}$$
"""

from collections.abc import Iterator

from localregret.engine.constants import UNIT
from localregret.evidence.check import control, searched
from localregret.evidence.claim import AS_CITED, Claim, statement_in
from localregret.evidence.kinds import (
    above_floor,
    broken_somewhere,
    exponent,
    holds,
    stays_under,
)
from localregret.evidence.panel import Panel
from localregret.experiments.cell import Cell
from localregret.experiments.game import with_learner
from localregret.learners.double_loop import DoubleLoop, mean_query_bound
from localregret.learners.ogd import OGD
from localregret.paper.shared.games import guarantees, with_burn_in
from localregret.paper.shared.suite import ABOUT_THE_SUITE, SUITE_SECTIONS, worst_case, worst_panel
from localregret.paper.theory import lower_bounds
from localregret.streams.cosines import RandomPhases
from localregret.streams.instances import direction

TOL = 1 / 4


def horizon(d: int, w: int, T: int) -> Cell:
    learner = DoubleLoop.tuned(UNIT, d, w, TOL)
    game = with_burn_in(learner, RandomPhases(1.0, direction(d)), w, T)
    return Cell(
        game,
        bound=guarantees(game)["bound"],
        floor=lower_bounds.random_phases(1, 1, w),
        query_bound=mean_query_bound(UNIT, w, learner.eta, TOL),
        loop_queries=2 * w * d,
    )


def window(d: int, w: int) -> Cell:
    return horizon(d, w, 8 * w)


def worst_window(d: int, w: int, repeats: int) -> Iterator[Cell]:
    many, frozen = worst_case(DoubleLoop.tuned(UNIT, d, w, TOL), d, w, repeats)
    one = with_learner(many.experiment, OGD.tuned(UNIT, d, w))
    yield from (many, frozen, Cell(one, "one gradient", bound=many.references["bound"]))


CLAIM = Claim(
    name="multi_gradient",
    order=23,
    title="Multi-gradient baseline",
    summary="Hazan, Singh and Zhang's double loop",
    rate="$T/w^2$",
    statement=statement_in(__doc__),
    finding=r"""With many gradients a round, the double loop's worst regret per round fell as
$w^{<<worst case: exponent in w>>}$, where its source has $w^{-2}$. It used at most <<regret / bound>>% of our bound,
which OGD broke <<OGD breaks the bound on the same suite>> times over.""",
    sections=["algorithms#double-loop", "bounds#the-multi-gradient-baseline", *SUITE_SECTIONS],
    instance=ABOUT_THE_SUITE
    + r""" On **random phases** each round's cosine has a fresh, uniform phase. No learner can foresee it,
so each pays at least $1/(2w^2)$ a round, whatever its oracle.""",
    limits="""This result is not the paper's. We implement the method from the paper's description of it, and the
constants of its bound are ours.""",
    status=AS_CITED,
    notebook="lower_bounds",
    sweeps={"worst_window": worst_window, "window": window, "horizon": horizon},
    checks=[
        searched(holds("regret / bound", ["worst_window", "window"])),
        searched(broken_somewhere("OGD breaks the bound on the same suite", "worst_window:one gradient")),
        searched(exponent("worst case: exponent in w", "worst_window", "w", -2, headline="w")),
        control(exponent("worst case: a frozen learner's exponent in w", "worst_window:frozen", "w", 0)),
        above_floor("regret / floor", "window"),
        exponent("random phases: exponent in w", "window", "w", -2),
        exponent("total regret at w = 1: exponent in T", "horizon", "T", 1, measure="total"),
        stays_under("queries / their O(w) bound", "window", "query_bound", measure="queries"),
    ],
    panels=[
        worst_panel("Worst case of the suite", "worst_window", "w"),
        Panel(
            "Random phases",
            "window",
            "w",
            lines=("bound", "floor"),
            caption="The floor binds every learner, whatever its oracle.",
        ),
        Panel(
            "Queries",
            "window",
            "w",
            y="queries",
            lines=("query_bound", "loop_queries"),
            caption="The gradients that the double loop uses on random phases, beside the values that LoopOGD needs.",
        ),
        Panel(
            "No window: regret is linear",
            "horizon",
            "T",
            y="total",
            lines=(),
            caption="With $w = 1$ every loss is new, so total regret grows in step with $T$.",
        ),
    ],
)
