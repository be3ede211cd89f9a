"""Each rate once more, on windows, dimensions and losses that no pilot run used.

The other claims' grids and instances were chosen in pilot runs, and fresh seeds do not test that
choice. Here each rate of Corollaries 2 to 6, and the double loop's, is measured on other windows, dimensions and
losses. So is Corollary 1's floor. They were fixed before their first run, with the same accepted ranges, and
are unchanged.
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
from localregret.paper.shared.suite import worst_case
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


# By sweep: its builder, the method, the setting that varies, and the claimed exponent.
RATES: dict[str, tuple[Builder, str, str, float]] = {
    "ogd_window": (ogd, "OGD", "w", -1),
    "noisy_window": (ogd, "noisy OGD", "w", -1 / 2),
    "noisy_window_again": (ogd, "noisy OGD again", "w", -1 / 2),
    "noise": (ogd, "noisy OGD", "sigma", 1),
    "skip_window": (partial(tuned, SkipOGD), "SkipOGD", "w", -1),
    "skip_dimension": (partial(tuned, SkipOGD), "SkipOGD", "d", 1),
    "loop_window": (loop, "LoopOGD", "w", -1),
    "loop_dimension": (loop, "LoopOGD", "d", 1),
    "loop_budget": (loop, "LoopOGD", "K", -1),
    "one_point_window": (partial(tuned, OnePointOGD), "one-point", "w", -1 / 3),
    "one_point_dimension": (partial(tuned, OnePointOGD), "one-point", "d", 1),
    "residual_window": (partial(tuned, ResidualOGD), "residual", "w", -1 / 2),
    "residual_dimension": (partial(tuned, ResidualOGD), "residual", "d", 1),
    "double_loop_window": (partial(tuned, DoubleLoop), "double loop", "w", -2),
}
WORST = "Each point is a worst case over the held-out suite."


def exponent_and_control(sweep: str) -> list[Check]:
    _, method, x, power = RATES[sweep]
    headline = f"{method}, {x.replace('sigma', 'σ')}"
    return [
        searched(exponent(f"{method}: exponent in {x}", sweep, x, power, headline=headline)),
        control(exponent(f"{method}: a frozen learner's exponent in {x}", f"{sweep}:frozen", x, 0)),
    ]


CLAIM = Claim(
    name="held_out",
    order=22,
    title="Held-out confirmation",
    summary="Each rate on grids and losses that no pilot used",
    statement=statement_in(__doc__),
    finding=r"""Each rate was found again on windows, dimensions and losses that no pilot used. In $w$, the exponent
was <<OGD: exponent in w>> for OGD, <<SkipOGD: exponent in w>> for SkipOGD, <<LoopOGD: exponent in w>> for LoopOGD,
<<residual: exponent in w>> for residual OGD and <<one-point: exponent in w>> for one-point OGD.""",
    sections=[
        "algorithms#skipogd",
        "algorithms#loopogd",
        "bounds#the-explicit-bounds-with-proofs",
        "instances#skewed-wave",
        "instances#blinking-well",
    ],
    instance="""The suite is a family of **skewed waves**, each a cosine with its overtone, and a **narrow well**. No
window is a power of 2, and every dimension is odd or 10. Corollary 1's floor has only one instance, the restarted
chain. It runs at other windows, with other noise and three blocks in place of four.""",
    limits="""The new losses are still travelling waves and a well. So this tests the choice of grids and shapes,
not the idea behind them. Only the full preset's grids are held out.

**One rate needed a second try.** Noisy OGD's exponent in $w$ was inconclusive at first sight, because one lucky seed
chose the worst wave. The search now uses more seeds, so that grid is no longer a clean test. "Noisy OGD again" is
another grid, which was fixed after that change and before its own first run. The other rates passed both before and
after the change.""",
    status=CONFIRMED,
    notebook="held_out",
    sweeps={**{name: builder for name, (builder, *_) in RATES.items()}, "chain": chain},
    checks=[
        searched(holds("regret / bound", list(RATES))),
        above_floor("restarted chain: regret / floor", "chain:*"),
        *(check for sweep in RATES for check in exponent_and_control(sweep)),
    ],
    panels=[
        Panel(
            "One gradient, and many",
            ["ogd_window", "noisy_window", "noisy_window_again", "double_loop_window"],
            "w",
            lines=["bound"],
            caption=WORST,
        ),
        Panel(
            "Values, by window",
            [f"{m}_window" for m in ("skip", "loop", "one_point", "residual")],
            "w",
            lines=["bound"],
            caption=WORST,
        ),
        Panel(
            "Values, by dimension",
            [name for name in RATES if name.endswith("dimension")],
            "d",
            lines=["bound"],
            caption=WORST,
        ),
        Panel("LoopOGD, by budget", "loop_budget:*", "K", lines=["bound"], caption=WORST),
        Panel("OGD, by noise", "noise:*", "sigma", lines=["bound"], caption=WORST),
        Panel(
            "The restarted chain",
            "chain",
            "w",
            y="regret",
            lines=["floor"],
            caption="OGD on Corollary 1's instance, with exact and with noisy gradients.",
        ),
    ],
)
