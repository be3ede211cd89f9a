"""The sweeps and checks that Corollaries 2 to 6 have in common."""

from collections.abc import Iterator
from dataclasses import dataclass

from localregret.engine.constants import UNIT
from localregret.engine.protocols import SteppingLearner
from localregret.evidence.check import Check, searched
from localregret.evidence.kinds import broken_somewhere, holds, matches
from localregret.evidence.panel import Panel
from localregret.experiments.cell import Cell
from localregret.experiments.sweep import Builder
from localregret.learners.ogd import OGD
from localregret.paper.methods import method_of
from localregret.paper.shared.games import on_matched_wave, on_well
from localregret.paper.shared.suite import SUITE, worst_case, worst_exponent, worst_panel

INSTANCES = (
    SUITE
    + r"""

The **matched wave** travels at 80% of the top speed of this learner, which rides it and pays about $1.6/(we)$ a
round, where $e$ is its mean step. It is built from the step, so it shows that the step term is tight, and no more.
On the **blinking well** exact gradients pay nothing, so all regret there is the price of noise and of estimating
the gradient."""
)
LIMITS = """A bound covers every loss sequence, and runs cover a few. They can refute it or show that its rate
is reached, but cannot prove it. The worst instance of the suite is a wave, on which the step sets the regret.
So the exponents show that the estimator is good enough for this step, not that no larger step would work."""
MATCHED = ["window", "dimension", "horizon"]


@dataclass(frozen=True)
class Rate:
    """A learner at the paper's tuning, whose regret per round should grow as w^in_w d^in_d."""

    kind: type[SteppingLearner]
    in_w: float
    in_d: float

    def tuned(self, d: int, w: int) -> SteppingLearner:
        learner: SteppingLearner = method_of(self.kind).tuned(UNIT, d, w)
        return learner

    def worst(self, d: int, w: int, repeats: int) -> Iterator[Cell]:
        return worst_case(self.tuned(d, w), d, w, repeats)

    def matched(self, d: int, w: int) -> Iterator[Cell]:
        learner = self.tuned(d, w)
        yield on_matched_wave(learner, d, w)
        if self.kind is not OGD:
            yield on_matched_wave(OGD(learner.mean_step), d, w, arm="same step")

    def horizon(self, d: int, w: int, T: int) -> Cell:
        return on_matched_wave(self.tuned(d, w), d, w, T)

    def well(self, d: int, w: int) -> Cell:
        return on_well(self.tuned(d, w), d, w)

    @property
    def _axes(self) -> list[tuple[str, str, float]]:
        """A rate that is free of d has no exponent in d, since a frozen learner's is 0 too."""
        return [
            (name, x, power) for name, x, power in (("window", "w", self.in_w), ("dimension", "d", self.in_d)) if power
        ]

    @property
    def sweeps(self) -> dict[str, Builder]:
        worst: dict[str, Builder] = {f"worst_{name}": self.worst for name, _, _ in self._axes}
        return {**worst, "window": self.matched, "dimension": self.matched, "horizon": self.horizon}

    def checks(self, *also_bounded: str) -> list[Check]:
        return [
            searched(holds("regret / bound", [*self.sweeps, *also_bounded])),
            broken_somewhere("a frozen learner breaks the bound", "worst_window:frozen"),
            *(check for name, x, power in self._axes for check in worst_exponent(f"worst_{name}", x, power, x)),
            searched(matches("worst case: regret / closed form", [f"worst_{name}" for name, _, _ in self._axes])),
            matches("matched wave: regret / closed form", MATCHED),
        ]

    @property
    def panels(self) -> list[Panel]:
        return [
            *(worst_panel(f"Worst case of the suite, by {name}", f"worst_{name}", x) for name, x, _ in self._axes),
            Panel("Matched wave, by window", "window:*", "w"),
            Panel("Matched wave, by dimension", "dimension:*", "d"),
            Panel("Matched wave, by horizon", "horizon", "T"),
        ]
