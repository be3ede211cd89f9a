r"""Corollary 1: the lower bound for every window, and the separation from many gradients.

For any window, a learner in the span of its past gradients has regret $\Omega(T/w)$ on some
losses, and $\Omega(\sigma T/\sqrt{w})$ with noisy gradients. So OGD is optimal among them, and one gradient a
round is strictly weaker than many.

**The paper's floor** has no constant.

**Our floors** in one dimension are $2ML_1/w$ a round for deterministic learners, on the staircase, and $ML_1/(25w)$
for randomised ones, on the moving pit. Neither needs the span, and both assume $L_0^2 \ge 2ML_1$. For all learners
in the span, on the sine chain, with exact and with noisy gradients, and if $L_0^2 \ge 9ML_1/14$, they are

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
    finding=r"""On the staircase, the best learner that we tried with one gradient a round paid
<<staircase: regret / floor>>% of our floor of $2ML_1/w$, and with many gradients the double loop paid at most
<<the double loop goes under the staircase's floor>>% of it. OGD's worst case fell as
$w^{<<OGD's worst case: exponent in w>>}$, so it has the floor's rate.""",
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
    instance=f"""With exact gradients, the main evidence is in one dimension. {ABOUT_THE_STAIRCASE}
With one gradient a round, at the point played, every deterministic learner pays at least $2ML_1/w$ a round on it, in
the span or not.

Randomised learners need another instance. {ABOUT_THE_PIT}

Noise needs a third. {ABOUT_THE_CHAIN} Here a fresh chain starts every $w$ rounds. The
learners stay far above its floor, because each new coordinate is about the square of the last, and soon rounds to 0. A
frozen learner has that floor's exponents too, so OGD's optimality is tested apart, by its worst case over the suite of
Corollary 2.""",
    correction=r"""The authors state the best floor that holds uniformly over $w$. For that, the one window $w = T/2$
is enough, and their argument for Theorem 1 gives it. We test the stronger reading, a floor at every window, which
needs losses that change (B2). As is usual, $\sigma$ counts as fixed (remark B4).""",
    limits=LIMITS
    + " The staircase and the pit need neither the span nor the dimension, but give no rate in the noise.",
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
        meets_lower_bound("staircase: regret / floor", ONE_GRADIENT),
        fits_constants("staircase:*"),
        equals_closed_form("OGD on its staircase: regret / closed form", "staircase:*"),
        control(
            stays_under("the double loop goes under the staircase's floor", "staircase:many gradients", "floor", "rate")
        ),
        above_floor("moving pit: regret / floor", "pit"),
        control(stays_under("the double loop goes under the pit's floor", "pit:many gradients", "floor")),
        above_floor("exact gradients: regret / floor", "exact:*"),
        above_floor("gated gradients: regret / floor", "noisy:*"),
        holds("OGD: regret / upper bound", ["exact", "noisy"]),
        exponent("OGD on the chain: exponent in w", "exact", "w", -1, measure="regret"),
        exponent("OGD on the gated chain: exponent in w", "noisy", "w", -1 / 2, measure="regret"),
        searched(exponent("OGD's worst case: exponent in w", "worst_exact", "w", -1, headline="w")),
        control(exponent("OGD's worst case: a frozen learner's exponent in w", "worst_exact:frozen", "w", 0)),
        searched(exponent("OGD's noisy worst case: exponent in w", "worst_noisy", "w", -1 / 2, headline="w, noisy")),
        control(exponent("OGD's noisy worst case: a frozen learner's exponent in w", "worst_noisy:frozen", "w", 0)),
        within("coordinates that one chain gains in a round", "span:*", "most_gained", lambda _: (-inf, 1)),
        within("share of a move outside the span", "span:*", "most_off_span", lambda tol: (-inf, tol.rounding)),
        within("chance of finishing the gated chain", "gate", "reached", lambda _: (-inf, 1 / 2)),
        control(stays_under("the double loop goes under the floor", "many_gradients", "floor")),
        control(exponent("the double loop: exponent in w", "many_gradients", "w", -2, measure="regret")),
        control(
            within(
                "the double loop and SkipOGD leave the span",
                "outside_span",
                "most_off_span",
                lambda tol: (tol.rounding, inf),
            )
        ),
        control(stays_under("a chain of length w/32 breaks the floor", "short_chain", "floor", measure="rate")),
        control(within("with the gate off, OGD finishes the chain", "gate:gate off", "reached", lambda _: (1, 1))),
    ],
    panels=[
        Panel(
            "Staircases: one gradient against many",
            ["staircase", "staircase:heavy ball", "staircase:many gradients"],
            "w",
            lines=["floor"],
            caption="Each learner meets the staircase that is built for it. Heavy ball pays exactly the floor.",
        ),
        Panel(
            "Staircases: every learner with one gradient",
            per_window(ONE_GRADIENT),
            "w",
            y="w_times_rate",
            lines=["floor"],
            caption="On this scale the floor is 2.",
        ),
        pit_panel("Moving pit: one gradient against many", "pit:*"),
        Panel(
            "Sine chain: one gradient against many",
            ["exact", "many_gradients"],
            "w",
            y="regret",
            lines=("bound", "floor"),
            caption="A fresh chain starts every $w$ rounds. The floor binds only learners with one gradient a round.",
        ),
        Panel(
            "Sine chain: every learner with one gradient",
            per_window("exact:*"),
            "w",
            y="w_times_regret",
            lines=(),
            caption="A level line has the rate $1/w$. On this scale the floor is $2/567$, far below the figure.",
        ),
        Panel(
            "Sine chain with noisy gradients",
            "noisy:*",
            "w",
            y="regret",
            lines=("bound", "floor"),
            caption="The restarted chain, with a random gate that hides the next coordinate in most rounds.",
        ),
        worst_panel("OGD's worst case of the suite", "worst_exact", "w"),
        worst_panel("OGD's worst case with noise", "worst_noisy", "w"),
        Panel(
            "Uncovering the chain",
            UNCOVERING,
            "t",
            y="uncovered",
            lines=["most_possible"],
            log=False,
            caption="How many coordinates have moved, on two chains. One gradient uncovers at most one of each.",
        ),
    ],
)
