r"""Theorem 1: a lower bound for windows that grow as a power of T.

Let $w$ grow as $T^\alpha$, and let $\gamma > 1/\alpha$. Every learner that stays in the span
of its past gradients (Definition 2) has regret $\Omega(T/w^\gamma + \sigma T/w^{\gamma/2})$ on some losses.

**The paper's floor** has no constant, so there is none to draw.

**Our floors** are of order $1$ with exact gradients and $\sigma\sqrt{T}$ with noise, and so exceed the paper's.
If $L_0^2 \ge 9ML_1/14$, and with $n = \lceil \sqrt{TML_1/7}/\sigma \rceil$, they are

$$R \ge \frac{2ML_1(T - w + 1)}{189\,T}, \qquad \mathbb{E}R \ge \frac{ML_1(T - w + 1)}{189\,n}.$$
"""

from collections.abc import Iterator

from localregret.engine.constants import UNIT
from localregret.errors import InputError
from localregret.evidence.check import control
from localregret.evidence.claim import OUR_CONSTRUCTION, Claim, statement_in
from localregret.evidence.kinds import (
    above_floor,
    exponent,
    stays_under,
)
from localregret.evidence.panel import Panel
from localregret.evidence.rows import where
from localregret.experiments.cell import Cell
from localregret.experiments.game import Play
from localregret.learners.double_loop import DoubleLoop
from localregret.paper.shared.chains import ABOUT_THE_CHAIN, LIMITS, span_learners
from localregret.paper.theory import lower_bounds
from localregret.streams.chain import SineChain


def on_chain(T: int, alpha: float, sigma: float) -> Iterator[Cell]:
    w = round(T**alpha)
    if 2 * w > T:
        raise InputError("the floor needs w = T^alpha to be at most T/2")
    chain = SineChain(lower_bounds.chain_length(UNIT, T, sigma), sigma=sigma)
    floor = lower_bounds.fixed_chain(UNIT, w, T, sigma)
    for arm, learner in span_learners(chain).items():
        yield Cell(Play(learner, chain, window=w, rounds=T), arm, floor=floor, total_floor=T * floor)


def exact(T: int, alpha: float) -> Iterator[Cell]:
    return on_chain(T, alpha, sigma=0.0)


def noisy(T: int, alpha: float, sigma: float) -> Iterator[Cell]:
    return (cell for cell in on_chain(T, alpha, sigma) if cell.arm != "step 1/8")


def noisy_small_step(T: int, alpha: float, sigma: float) -> Iterator[Cell]:
    """A few of its runs have far more regret than the rest, so its intervals need many more seeds."""
    return (cell for cell in on_chain(T, alpha, sigma) if cell.arm == "step 1/8")


def half_window(T: int) -> Iterator[Cell]:
    w, chain = max(T // 2, 1), SineChain(T)
    floor = lower_bounds.fixed_chain(UNIT, w, T, sigma=0.0)
    learners = {"": span_learners(chain)[""], "many gradients": DoubleLoop.tuned(UNIT, T, w)}
    for arm, learner in learners.items():
        yield Cell(Play(learner, chain, window=w, rounds=T), arm, floor=floor, total_floor=T * floor)


MANY, LARGEST_ALPHA = "half_window:many gradients", "alpha == alpha.max()"
GATED = ["noisy:*", "noisy_small_step:*"]

CLAIM = Claim(
    name="theorem_1",
    order=1,
    title="Theorem 1",
    summary="Lower bound for one gradient a round",
    rate=r"$\Omega(T/w^\gamma + \sigma T/w^{\gamma/2})$",
    statement=statement_in(__doc__),
    finding=r"""On our sine chain, every learner that we tried with one gradient a round paid at least
<<exact gradients: regret / floor>> times our floor, and <<gated gradients: regret / floor>> times with noise.
With many gradients a round, the double loop paid at most <<the double loop goes under the floor>>% of it.""",
    sections=["algorithms#ogd", "algorithms#double-loop", "bounds#theorem-1", "instances#sine-chain"],
    instance=ABOUT_THE_CHAIN + " Here one chain serves all $T$ rounds.",
    correction=r"""The paper's proof covers $w = \Theta(T^\alpha)$, while its statement has $w \le O(T^\alpha)$,
and it does not show that its losses are bounded and Lipschitz (B1 and B5). The statement is true.""",
    limits=LIMITS,
    status=OUR_CONSTRUCTION,
    notebook="lower_bounds",
    sweeps={"exact": exact, "noisy": noisy, "noisy_small_step": noisy_small_step, "half_window": half_window},
    checks=[
        above_floor("exact gradients: regret / floor", ["exact:*", "half_window"]),
        above_floor("gated gradients: regret / floor", GATED),
        control(stays_under("the double loop goes under the floor", MANY, "floor")),
        control(exponent("the double loop's total regret: exponent in T", MANY, "T", -1, measure="total")),
    ],
    panels=[
        Panel(
            "One gradient against many, w = T/2",
            "half_window:*",
            "T",
            y="total",
            lines=["total_floor"],
            caption="The floor binds only learners with one gradient a round. The double loop is the control.",
        ),
        Panel(
            "Exact gradients, largest α",
            where("exact:*", LARGEST_ALPHA),
            "T",
            y="total",
            lines=["total_floor"],
            caption="Six learners in the linear span, on one chain. None may go below the floor.",
        ),
        Panel(
            "Gated gradients, largest α",
            where(GATED, LARGEST_ALPHA),
            "T",
            y="total",
            lines=["total_floor"],
            caption=r"A random gate hides the next coordinate in most rounds, so the floor grows as $\sqrt{T}$.",
        ),
    ],
)
