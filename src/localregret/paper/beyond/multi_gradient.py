r"""The baseline that the paper compares itself with: a double loop with many gradients per round.

The paper compares its lower bound, and LoopOGD at $K = wd$, with a baseline that gets many gradients per
round. Does that baseline have the rate that the paper cites?

The baseline is the **double loop** of Hazan, Singh and Zhang (2017). In each round it runs gradient descent on
$F_t$ until the norm of the gradient is $O(1/w)$. Its local regret $R$ is $O(T/w^2)$, and it uses $O(w)$ gradients
per round on average.

**Our upper bound.** If the inner loop stops when the norm of the gradient is at most $\tau/w$, then

$$\frac{R}{T} \le \frac{(\tau + 2L_0)^2}{w^2}.$$

The runs use $\tau = 1/4$. The rate is due to Hazan, Singh and Zhang, and a language model derived this explicit form.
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
    finding=r"""The double loop, the baseline that gets many gradients per round, has the rate that the paper cites. In
the worst case over our hard losses, its regret per round after the burn-in fell as
$w^{<<double loop: exponent of worst-case regret in w>>}$, where its authors prove $w^{-2}$. Its regret over all $T$
rounds was at most <<double loop: total regret / upper bound>>% of our upper bound. With one gradient per
round, OGD's regret over all rounds was up to
<<OGD with one gradient: total regret / the double loop's upper bound>> times that bound.""",
    sections=["algorithms#double-loop", "bounds#the-multi-gradient-baseline", *SUITE_SECTIONS],
    instance=ABOUT_THE_SUITE
    + r"""

With **random phases**, each round's loss is a cosine with a new, uniformly random phase. No learner can predict that
phase, so each has expected regret at least $1/(2w^2)$ per round, however many queries it makes.""",
    limits="We implemented the method from the paper's description, and the constants in the upper bound are ours.",
    status=AS_CITED,
    notebook="lower_bounds",
    sweeps={"worst_window": worst_window, "window": window, "horizon": horizon},
    checks=[
        searched(holds("double loop: total regret / upper bound", ["worst_window", "window"])),
        searched(
            broken_somewhere(
                "OGD with one gradient: total regret / the double loop's upper bound",
                "worst_window:one gradient",
            )
        ),
        searched(exponent("double loop: exponent of worst-case regret in w", "worst_window", "w", -2, headline="w")),
        control(
            exponent("a learner that never moves: exponent of worst-case regret in w", "worst_window:frozen", "w", 0)
        ),
        above_floor("double loop on random phases: total regret / lower bound", "window"),
        exponent("double loop on random phases: exponent in w of the regret after the burn-in", "window", "w", -2),
        exponent("double loop at w = 1: exponent of total regret in T", "horizon", "T", 1, measure="total"),
        stays_under(
            "double loop: gradients per round / their upper bound of order w",
            "window",
            "query_bound",
            measure="queries",
        ),
    ],
    panels=[
        worst_panel("Worst case over our hard losses", "worst_window", "w"),
        Panel(
            "Random phases",
            "window",
            "w",
            lines=("bound", "floor"),
            caption="The lower bound applies to every learner, however many queries it makes.",
        ),
        Panel(
            "Queries per round",
            "window",
            "w",
            y="queries",
            lines=("query_bound", "loop_queries"),
            caption="The points are the gradients per round that the double loop uses on random phases. LoopOGD needs "
            "$2wd$ function values per round to reach the same rate.",
        ),
        Panel(
            "With w = 1, regret is linear in T",
            "horizon",
            "T",
            y="total",
            lines=(),
            caption="With $w = 1$ the learner is judged on the newest loss alone, which it cannot predict. So its "
            "total regret grows in proportion to $T$.",
        ),
    ],
)
