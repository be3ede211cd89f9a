"""Each rate once more, on windows, dimensions and losses that no preliminary run used.

We chose the parameter grids and losses of our other experiments after preliminary runs. Could the measured
rates be an artefact of those choices? New random seeds cannot answer that question.

So we test Corollaries 1 to 6 again on other windows, dimensions and losses, and also the rate of the double loop, the
baseline with many gradients per round. These **held-out** grids and losses were fixed before their first run and have
not changed since. The checks accept the same ranges as in the other experiments.
"""

from collections.abc import Iterator
from functools import partial

from localregret.engine.constants import UNIT
from localregret.engine.learner import Learner
from localregret.evidence.check import Check, control, searched
from localregret.evidence.claim import CONFIRMED, Claim, statement_in
from localregret.evidence.kinds import (
    above_floor,
    exponent,
    holds,
)
from localregret.evidence.panel import Panel
from localregret.experiments.adversary import Adversary
from localregret.experiments.cell import Cell
from localregret.experiments.hard import HardLoss
from localregret.experiments.sweep import Builder
from localregret.learners.double_loop import DoubleLoop
from localregret.learners.loop import LoopOGD
from localregret.learners.ogd import OGD
from localregret.learners.one_point import OnePointOGD
from localregret.learners.residual import ResidualOGD
from localregret.learners.skip import SkipOGD
from localregret.paper.shared.chains import all_on_restarted_chain
from localregret.paper.shared.suite import BOUNDS_COVER_ALL_ROUNDS, worst_case
from localregret.streams.skewed import skewed_wave
from localregret.streams.well import BlinkingWell


# These losses and the full preset's grids were fixed before their first run. Tuning them would spoil the test.
def suite(adversary: Adversary) -> Iterator[HardLoss]:
    d, w = adversary.game.dim, adversary.game.window
    yield adversary.hardest_wave(lambda k: HardLoss("skewed wave", skewed_wave(d, w, k), f"|k|={k:.3g}"))
    yield HardLoss("narrow well", BlinkingWell(d, depth=0.25, width=0.5, blink=0.75))


def _worst(learner: Learner, d: int, w: int, repeats: int, sigma: float = 0.0) -> Iterator[Cell]:
    return worst_case(learner, d, w, repeats, sigma, suite)


def ogd(d: int, w: int, sigma: float, repeats: int) -> Iterator[Cell]:
    return _worst(OGD.tuned(UNIT, d, w, sigma), d, w, repeats, sigma)


def loop(d: int, w: int, K: int, repeats: int) -> Iterator[Cell]:
    return _worst(LoopOGD.tuned(UNIT, d, w, K), d, w, repeats)


def tuned(kind: type[SkipOGD | OnePointOGD | ResidualOGD | DoubleLoop], d: int, w: int, repeats: int) -> Iterator[Cell]:
    return _worst(kind.tuned(UNIT, d, w), d, w, repeats)


def chain(w: int, sigma: float) -> Iterator[Cell]:
    return all_on_restarted_chain(w, sigma, blocks=3)


# By sweep: its builder, the method, the parameter that varies, and the claimed exponent.
RATES: dict[str, tuple[Builder, str, str, float]] = {
    "ogd_window": (ogd, "OGD", "w", -1),
    "noisy_window": (ogd, "noisy OGD", "w", -1 / 2),
    "noisy_window_again": (ogd, "noisy OGD on a second grid", "w", -1 / 2),
    "noise": (ogd, "noisy OGD", "sigma", 1),
    "skip_window": (partial(tuned, SkipOGD), "SkipOGD", "w", -1),
    "skip_dimension": (partial(tuned, SkipOGD), "SkipOGD", "d", 1),
    "loop_window": (loop, "LoopOGD", "w", -1),
    "loop_dimension": (loop, "LoopOGD", "d", 1),
    "loop_budget": (loop, "LoopOGD", "K", -1),
    "one_point_window": (partial(tuned, OnePointOGD), "one-point OGD", "w", -1 / 3),
    "one_point_dimension": (partial(tuned, OnePointOGD), "one-point OGD", "d", 1),
    "residual_window": (partial(tuned, ResidualOGD), "residual OGD", "w", -1 / 2),
    "residual_dimension": (partial(tuned, ResidualOGD), "residual OGD", "d", 1),
    "double_loop_window": (partial(tuned, DoubleLoop), "double loop", "w", -2),
}
WORST = "Each point is a worst case over the held-out losses."
WITH_FROZEN = f"{WORST} The frozen learner never moves."


def exponent_and_control(sweep: str) -> list[Check]:
    _, method, x, power = RATES[sweep]
    headline = f"{method}, {x.replace('sigma', 'σ')}"
    measured = f"exponent of worst-case regret in {x.replace('sigma', 'the noise level')}"
    return [
        searched(exponent(f"{method}: {measured}", sweep, x, power, headline=headline)),
        control(exponent(f"{method} replaced by a learner that never moves: {measured}", f"{sweep}:frozen", x, 0)),
    ]


CLAIM = Claim(
    name="held_out",
    order=22,
    title="Held-out confirmation",
    summary="Each rate again, on parameters and losses that no preliminary run used",
    statement=statement_in(__doc__),
    finding=r"""Each rate also held on windows, dimensions and losses that no preliminary run had used.
In the worst case over these losses, the exponent in $w$ of the regret per round after the burn-in was
<<OGD: exponent of worst-case regret in w>> for OGD, <<SkipOGD: exponent of worst-case regret in w>> for SkipOGD and
<<LoopOGD: exponent of worst-case regret in w>> for LoopOGD, where the paper has $-1$. It was
<<residual OGD: exponent of worst-case regret in w>> for residual OGD, where the paper has $-1/2$, and
<<one-point OGD: exponent of worst-case regret in w>> for one-point OGD, where the paper has $-1/3$.""",
    sections=[
        "algorithms#skipogd",
        "algorithms#loopogd",
        "bounds#the-explicit-bounds-with-proofs",
        "instances#skewed-wave",
        "instances#blinking-well",
    ],
    instance="""The held-out losses are a family of **skewed waves**, each a travelling cosine plus its second harmonic,
and a narrow **blinking well**, whose level rises and falls while its gradients stay the same. No window is a power
of 2, and every dimension is odd or equal to 10.

For Corollary 1 we keep that result's own losses, the **restarted chain**, in which each gradient reveals at most one
new coordinate. We change the windows and the noise level, and use three blocks of $w$ rounds instead of four.""",
    limits="""The held-out losses are still travelling waves and a well. So they test our choice of grids and of
exact shapes, but not of the kinds of loss. Only the grids of the preset `full` are held out.

**One rate needed a second attempt.** In its first run, the exponent in $w$ of OGD with noisy gradients was
inconclusive, because the search for the worst wave relied on a single seed. We changed the search to use more seeds, so
that grid is no longer a clean held-out test. The "second grid" was fixed after
this change and before its own first run. The other rates passed both before and after the change.""",
    status=CONFIRMED,
    notebook="held_out",
    sweeps={**{name: builder for name, (builder, *_) in RATES.items()}, "chain": chain},
    checks=[
        searched(holds("every method: total regret / upper bound", list(RATES))),
        above_floor("restarted chain: total regret / lower bound of Corollary 1", "chain:*"),
        *(check for sweep in RATES for check in exponent_and_control(sweep)),
    ],
    panels=[
        Panel(
            "Gradient feedback, by window",
            ["ogd_window", "noisy_window", "noisy_window_again", "double_loop_window"],
            "w",
            lines=["bound"],
            caption=f"{WORST} {BOUNDS_COVER_ALL_ROUNDS}",
        ),
        Panel(
            "Function values, by window",
            [f"{m}_window" for m in ("skip", "loop", "one_point", "residual")],
            "w",
            lines=["bound"],
            caption=WORST,
        ),
        Panel(
            "Function values, by dimension",
            [name for name in RATES if name.endswith("dimension")],
            "d",
            lines=["bound"],
            caption=WORST,
        ),
        Panel("LoopOGD, by queries per round", "loop_budget:*", "K", lines=["bound"], caption=WITH_FROZEN),
        Panel("OGD, by noise level", "noise:*", "sigma", lines=["bound"], caption=WITH_FROZEN),
        Panel(
            "The restarted chain",
            "chain",
            "w",
            y="regret",
            lines=["floor"],
            caption="OGD plays on our losses for the lower bound of Corollary 1, with exact and with noisy gradients.",
        ),
    ],
)
