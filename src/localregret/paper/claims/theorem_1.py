r"""Theorem 1: a lower bound for windows that grow as a power of T.

Let $w$ grow as $T^\alpha$, and let $\gamma > 1/\alpha$. A linear-span algorithm queries one gradient per round, and its
iterates stay in the span of its past gradients (Definition 2). For every such algorithm there are losses, and gradient
noise of variance $\sigma^2$, for which $\mathbb{E}R = \Omega(T/w^\gamma + \sigma T/w^{\gamma/2})$.

**The paper's lower bound** has no explicit constant, so we cannot plot it.

**Our lower bounds,** which a language model derived, are of order $1$ with exact gradients and $\sigma\sqrt{T}$ with
noisy gradients, and so exceed the paper's for large $T$. If $L_0^2 \ge 9ML_1/14$, and with
$n = \lceil \sqrt{TML_1/7}/\sigma \rceil$, they are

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
        raise InputError("the lower bound needs w = T^alpha to be at most T/2")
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
    summary="Lower bound for one gradient per round",
    rate=r"$\Omega(T/w^\gamma + \sigma T/w^{\gamma/2})$",
    statement=statement_in(__doc__),
    finding="""We ran algorithms that query one gradient per round on the sine chain, a loss on which each gradient
reveals at most one new coordinate. With exact gradients, their total regret was at least
<<sine chain, exact gradients: total regret / our lower bound>> times our lower bound, which a language model derived.
With noisy gradients it was at least <<sine chain, noisy gradients: total regret / our lower bound>> times the
corresponding bound. The double-loop method, which queries many gradients per round, is not subject to these bounds: its
total regret was at most <<sine chain, many gradients per round: total regret / our lower bound>>% of the first.""",
    sections=["algorithms#ogd", "algorithms#double-loop", "bounds#theorem-1", "instances#sine-chain"],
    instance=f"{ABOUT_THE_CHAIN} Here the same chain is the loss in all $T$ rounds.",
    correction=r"""The paper states the theorem for $w \le O(T^\alpha)$, but its proof covers only
$w = \Theta(T^\alpha)$ (B1). The proof also does not show that its losses are bounded and Lipschitz (B5). The statement
is nevertheless true.""",
    limits=LIMITS,
    status=OUR_CONSTRUCTION,
    notebook="lower_bounds",
    sweeps={"exact": exact, "noisy": noisy, "noisy_small_step": noisy_small_step, "half_window": half_window},
    checks=[
        above_floor("sine chain, exact gradients: total regret / our lower bound", ["exact:*", "half_window"]),
        above_floor("sine chain, noisy gradients: total regret / our lower bound", GATED),
        control(stays_under("sine chain, many gradients per round: total regret / our lower bound", MANY, "floor")),
        control(
            exponent(
                "sine chain, many gradients per round: exponent in T of the total regret",
                MANY,
                "T",
                -1,
                measure="total",
            )
        ),
    ],
    panels=[
        Panel(
            "One gradient per round against many, at w = T/2",
            "half_window:*",
            "T",
            y="total",
            lines=["total_floor"],
            caption="""The loss is the sine chain. The lower bound applies to OGD, but not to the double-loop method,
which queries many gradients per round.""",
        ),
        Panel(
            "Exact gradients, at the largest α",
            where("exact:*", LARGEST_ALPHA),
            "T",
            y="total",
            lines=["total_floor"],
            caption=r"""Six linear-span algorithms run on the sine chain, with $w = T^\alpha$. The checks also cover
smaller $\alpha$, at which regret can be closer to the lower bound.""",
        ),
        Panel(
            "Noisy gradients, at the largest α",
            where(GATED, LARGEST_ALPHA),
            "T",
            y="total",
            lines=["total_floor"],
            caption=r"""The noise hides the sine chain's next coordinate in most rounds, so the lower bound grows as
$\sqrt{T}$.""",
        ),
    ],
)
