r"""Corollary 1: the lower bound for every window, and the separation from many gradients.

A linear-span algorithm queries one gradient per round, and its iterates stay in the span of its past gradients
(Definition 2). For every such algorithm and any window, there are losses on which its local regret is
$R = \Omega(T/w)$, or $\mathbb{E}R = \Omega(\sigma T/\sqrt{w})$ with gradient noise of variance $\sigma^2$. So online
gradient descent (OGD) is optimal in this class, and one gradient per round is strictly weaker than many.

**The paper's lower bound** has no explicit constant.

**Our lower bounds,** four in all, were derived by a language model. Two hold in one dimension, assume
$L_0^2 \ge 2ML_1$, and do not need the linear span. From round $w$ on, a deterministic learner has regret at least
$2ML_1/w$ per round on the *staircase*, a loss built to be steep at that learner's iterates. A randomised learner has
expected regret at least $ML_1/(25w)$ per round on the *moving pit*, a periodic loss whose minimum moves at random.

The other two hold for every linear-span algorithm on the *sine chain*, a loss on which each gradient reveals at most
one new coordinate. If $L_0^2 \ge 9ML_1/14$, then with exact and with noisy gradients respectively,

$$R \ge \frac{2ML_1}{567}\lfloor T/w \rfloor, \qquad
\mathbb{E}R \ge \frac{T}{2268}\min(ML_1,\; \sigma\sqrt{7ML_1/w}).$$
"""

from collections.abc import Iterator
from dataclasses import dataclass
from math import inf

import numpy as np

from localregret.engine.constants import UNIT
from localregret.engine.seeds import STREAM, generator
from localregret.evidence.check import control, searched
from localregret.evidence.claim import OUR_CONSTRUCTION, Claim, statement_in
from localregret.evidence.kinds import (
    above_floor,
    exponent,
    holds,
    stays_under,
    within,
)
from localregret.evidence.panel import Panel
from localregret.evidence.rows import where
from localregret.experiments.cell import Cell, Row
from localregret.experiments.game import IterateExperiment, Play
from localregret.learners.double_loop import DoubleLoop
from localregret.learners.ogd import OGD
from localregret.learners.skip import SkipOGD
from localregret.paper.shared.chains import (
    ABOUT_THE_CHAIN,
    LIMITS,
    all_on_restarted_chain,
    on_restarted_chain,
    restarted_chain,
    span_learners,
)
from localregret.paper.shared.pits import ABOUT_THE_PIT, all_on_pit, pit_panel
from localregret.paper.shared.staircases import (
    ABOUT_THE_STAIRCASE,
    equals_closed_form,
    fits_constants,
    meets_lower_bound,
    on_staircase,
    one_gradient_learners,
    per_window,
)
from localregret.paper.shared.suite import worst_case, worst_panel
from localregret.paper.theory import lower_bounds
from localregret.streams.chain import SineChain

BLOCKS = 4


def staircase(w: int) -> Iterator[Cell]:
    yield from one_gradient_learners(w)
    yield Cell(on_staircase(DoubleLoop.tuned(UNIT, 1, w), w), "many gradients", floor=lower_bounds.staircase(UNIT, w))


def noisy(w: int, sigma: float) -> Iterator[Cell]:
    return all_on_restarted_chain(w, sigma, BLOCKS)


def exact(w: int) -> Iterator[Cell]:
    return noisy(w, sigma=0.0)


def worst(d: int, w: int, sigma: float, repeats: int) -> Iterator[Cell]:
    return worst_case(OGD.tuned(UNIT, d, w, sigma), d, w, repeats, sigma)


def many_gradients(w: int) -> Cell:
    return on_restarted_chain(DoubleLoop.tuned(UNIT, BLOCKS * w, w), w, 0.0, BLOCKS, "")


@dataclass(frozen=True)
class Span(IterateExperiment[Play]):
    """It measures the coordinates `uncovered` by each round t, and makes two tests over the whole game.

    `most_gained` is the most coordinates that one chain gains in a round. `most_off_span` is the largest share of
    x_t - x_1 that lies outside the span of the gradients at x_1, ..., x_{t-1}.
    """

    def run(self, seed: int) -> list[Row]:
        game, chain = self.game.with_iterates(seed), self.game.stream
        assert isinstance(chain, SineChain)
        moves = game.iterates - game.iterates[0]
        by_chain = np.logical_or.accumulate(moves != 0).reshape(game.rounds, chain.chains, -1).sum(axis=2)
        # With the same seed, the chain repeats the noise that the learner was given.
        loss = chain.open(self.game.window, generator(seed, STREAM))
        gradients, off_span = np.zeros_like(moves), []
        for t, (x, move) in enumerate(zip(game.iterates, moves, strict=True), start=1):
            seen = gradients[:t].T
            miss = move - seen @ np.linalg.lstsq(seen, move)[0]
            off_span.append(np.linalg.norm(miss) / (np.linalg.norm(move) or 1))
            loss.advance(t, x)
            loss.gradient_into(gradients[t - 1], x)
        whole_game: Row = {
            "most_gained": int(np.diff(by_chain, axis=0).max(initial=0)),
            "most_off_span": round(float(np.max(off_span)), 12),  # later digits are the solver's rounding
            "deterministic": game.deterministic,
        }
        # Chain j enters after j windows, and can then gain one coordinate a round.
        ages = np.arange(game.rounds)[:, None] - self.game.window * np.arange(chain.chains)
        counts = zip(by_chain.sum(axis=1).tolist(), ages.clip(0, chain.length).sum(axis=1).tolist(), strict=True)
        return [
            {"t": t, "uncovered": uncovered, "most_possible": limit, **whole_game}
            for t, (uncovered, limit) in enumerate(counts, start=1)
        ]


def span(w: int, sigma: float) -> Iterator[Cell]:
    chain = restarted_chain(w, sigma, blocks=2)
    for arm, learner in span_learners(chain).items():
        yield Cell(Span(Play(learner, chain, window=w, rounds=2 * w)), arm)


def outside_span(w: int) -> Iterator[Cell]:
    chain = restarted_chain(w, 0.0, blocks=2)
    for kind in (DoubleLoop, SkipOGD):
        yield Cell(Span(Play(kind.tuned(UNIT, chain.dim, w), chain, window=w, rounds=2 * w)))


def short_chain(w: int) -> Cell:
    """OGD's regret in the last eighth of a block, and the lower bound that holds while the chain is unfinished."""
    n, late = max(w // 32, 1), w * 7 // 8
    play = Play(OGD(1 / 2), SineChain(n), window=w, rounds=w, burn_in=late)
    return Cell(play, floor=lower_bounds.chain_gradient(UNIT, n) * (late / w) ** 2)


@dataclass(frozen=True)
class Finish(IterateExperiment[Play]):
    """It measures whether the last coordinate has been `reached` by the end of the game."""

    def run(self, seed: int) -> list[Row]:
        game = self.game.with_iterates(seed)
        return [{"reached": float(game.iterates[:, -1].any()), "deterministic": game.deterministic}]


def gate(w: int, sigma: float) -> Iterator[Cell]:
    for arm, noise in (("", sigma), ("gate off", 0.0)):
        chain = SineChain(lower_bounds.chain_length(UNIT, w, sigma), sigma=noise)
        yield Cell(Finish(Play(OGD(1 / 2), chain, window=w, rounds=w)), arm)


ONE_GRADIENT = where("staircase:*", "arm != 'many gradients'")
UNCOVERING = where(["span:*", "outside_span"], "not sigma > 0 and learner != 'SkipOGD'")

CLAIM = Claim(
    name="corollary_1",
    order=2,
    title="Corollary 1",
    summary="Lower bound for every window",
    rate=r"$\Omega(T/w)$; noisy $\Omega(\sigma T/\sqrt{w})$",
    statement=statement_in(__doc__),
    finding="""We ran deterministic algorithms that query one gradient per round on the staircase, a loss built to be
steep at the algorithm's iterates. After a burn-in of one window, the smallest regret per round among them was
<<staircase: regret per round after the burn-in / our lower bound>>% of our lower bound $2ML_1/w$, which a language
model derived. The double-loop method, which queries many gradients per round, had at most
<<staircase, many gradients: regret per round after the burn-in / our lower bound>>% of that bound. For online gradient
descent (OGD), the worst-case regret per round over our hard losses, also after a burn-in, scaled as
$w^{<<OGD's worst case: exponent in w of the regret per round after the burn-in>>}$, which is the rate of the lower
bound.""",
    sections=[
        "algorithms#ogd",
        "algorithms#double-loop",
        "bounds#corollary-1",
        "beyond#the-staircase",
        "beyond#the-moving-pit",
        "instances#staircase",
        "instances#moving-pit",
        "instances#sine-chain",
    ],
    instance=f"""{ABOUT_THE_STAIRCASE} The staircase is our main evidence for exact gradients, and needs a learner that
queries at its iterate.

Randomised learners need a second loss. {ABOUT_THE_PIT}

Noisy gradients need a third loss. {ABOUT_THE_CHAIN} Here a new chain starts on fresh coordinates every $w$ rounds. The
learners' regret stays far above the chain's lower bound, because each new coordinate starts at about the square of the
previous one, so that these values soon round to 0.

On the chain, even a learner that never moves has the exponents of the lower bound. So we test the optimality of OGD
separately, by its worst case over the hard losses of Corollary 2.""",
    correction=r"""The authors state the best lower bound that holds uniformly over $w$. That needs only the window
$w = T/2$, which their proof of Theorem 1 covers. We test a stronger statement, a lower bound at each window, which
needs losses that change over time (B2). The rate treats $\sigma$ as a constant (B4).""",
    limits=f"""{LIMITS} The bounds from the staircase and the moving pit need neither the linear span nor a high
dimension, but they give no dependence on the noise level.""",
    status=OUR_CONSTRUCTION,
    notebook="lower_bounds",
    sweeps={
        "staircase": staircase,
        "pit": all_on_pit,
        "exact": exact,
        "noisy": noisy,
        "worst_exact": worst,
        "worst_noisy": worst,
        "many_gradients": many_gradients,
        "span": span,
        "outside_span": outside_span,
        "short_chain": short_chain,
        "gate": gate,
    },
    checks=[
        meets_lower_bound("staircase: regret per round after the burn-in / our lower bound", ONE_GRADIENT),
        fits_constants("staircase:*"),
        equals_closed_form("staircase, OGD: regret per round after the burn-in / closed form", "staircase:*"),
        control(
            stays_under(
                "staircase, many gradients: regret per round after the burn-in / our lower bound",
                "staircase:many gradients",
                "floor",
                "rate",
            )
        ),
        above_floor("moving pit: total regret / our lower bound", "pit"),
        control(
            stays_under(
                "moving pit, many gradients per round: total regret / our lower bound", "pit:many gradients", "floor"
            )
        ),
        above_floor("sine chain, exact gradients: total regret / our lower bound", "exact:*"),
        above_floor("sine chain, noisy gradients: total regret / our lower bound", "noisy:*"),
        holds("sine chain, OGD: total regret / our upper bound", ["exact", "noisy"]),
        exponent("sine chain, OGD with exact gradients: exponent in w of R/T", "exact", "w", -1, measure="regret"),
        exponent("sine chain, OGD with noisy gradients: exponent in w of R/T", "noisy", "w", -1 / 2, measure="regret"),
        searched(
            exponent(
                "OGD's worst case: exponent in w of the regret per round after the burn-in",
                "worst_exact",
                "w",
                -1,
                headline="w",
            )
        ),
        control(exponent("worst case of a learner that never moves: exponent in w", "worst_exact:frozen", "w", 0)),
        searched(
            exponent(
                "OGD's noisy worst case: exponent in w of the regret per round after the burn-in",
                "worst_noisy",
                "w",
                -1 / 2,
                headline="w, noisy",
            )
        ),
        control(
            exponent("noisy worst case of a learner that never moves: exponent in w", "worst_noisy:frozen", "w", 0)
        ),
        within(
            "most new coordinates of one sine chain that move in a round", "span:*", "most_gained", lambda _: (-inf, 1)
        ),
        within(
            "one gradient per round: relative distance of the iterates from the linear span",
            "span:*",
            "most_off_span",
            lambda tol: (-inf, tol.rounding),
        ),
        within(
            "noisy gradients: probability that OGD moves the sine chain's last coordinate",
            "gate",
            "reached",
            lambda _: (-inf, 1 / 2),
        ),
        control(
            stays_under(
                "sine chain, many gradients per round: total regret / our lower bound", "many_gradients", "floor"
            )
        ),
        control(
            exponent(
                "sine chain, many gradients per round: exponent in w of R/T",
                "many_gradients",
                "w",
                -2,
                measure="regret",
            )
        ),
        control(
            within(
                "double loop and SkipOGD: relative distance of the iterates from the linear span",
                "outside_span",
                "most_off_span",
                lambda tol: (tol.rounding, inf),
            )
        ),
        control(
            stays_under(
                "chain of only w/32 coordinates: OGD's regret per round in the last w/8 rounds / lower bound",
                "short_chain",
                "floor",
                measure="rate",
            )
        ),
        control(
            within(
                "noise removed: probability that OGD moves the sine chain's last coordinate",
                "gate:gate off",
                "reached",
                lambda _: (1, 1),
            )
        ),
    ],
    panels=[
        Panel(
            "Staircase: one gradient per round against many",
            ["staircase", "staircase:heavy ball", "staircase:many gradients"],
            "w",
            lines=["floor"],
            caption="""Each learner runs on its own staircase, a loss built to be steep at that learner's iterates.
Heavy-ball momentum attains the lower bound, which does not apply to the double-loop method (many gradients per
round).""",
        ),
        Panel(
            "Staircase: all learners with one gradient per round",
            per_window(ONE_GRADIENT),
            "w",
            y="w_times_rate",
            lines=["floor"],
            caption=r"""With $M = L_1 = 1$, the lower bound of $2ML_1/w$ per round is the horizontal line at 2. Where no
step size is given, OGD has the paper's, $\eta = 1/(2L_1)$.""",
        ),
        pit_panel("Moving pit: one gradient per round against many", "pit:*"),
        Panel(
            "Sine chain: one gradient per round against many",
            ["exact", "many_gradients"],
            "w",
            y="regret",
            lines=("bound", "floor"),
            caption="""A new chain starts every $w$ rounds. The lower bound applies only to learners with one gradient
per round. The other line is our upper bound for OGD, from Corollary 2.""",
        ),
        Panel(
            "Sine chain: all learners with one gradient per round",
            per_window("exact:*"),
            "w",
            y="w_times_regret",
            lines=(),
            caption="""A horizontal line means regret of order $1/w$ per round. On this scale the lower bound is
$2/567$, which is far below every curve and is not drawn.""",
        ),
        Panel(
            "Sine chain with noisy gradients",
            "noisy:*",
            "w",
            y="regret",
            lines=("bound", "floor"),
            caption="""A new chain starts every $w$ rounds, and the noise hides its next coordinate in most rounds. Our
upper bound applies to OGD at the step size of Corollary 2.""",
        ),
        worst_panel("OGD's worst case over our hard losses", "worst_exact", "w"),
        worst_panel("OGD's worst case with noisy gradients", "worst_noisy", "w"),
        Panel(
            "How fast the sine chain is revealed",
            UNCOVERING,
            "t",
            y="uncovered",
            lines=["most_possible"],
            log=False,
            caption="""A second chain starts after $w$ rounds. One gradient reveals at most one new coordinate of each
chain, a limit that does not apply to the double-loop method.""",
        ),
    ],
)
