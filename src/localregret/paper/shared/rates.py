"""The sweeps and checks that Corollaries 2 to 6 have in common."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from localregret.engine.constants import UNIT
from localregret.engine.learner import SteppingLearner
from localregret.evidence.check import Check, searched
from localregret.evidence.kinds import broken_somewhere, holds, matches
from localregret.evidence.panel import Panel
from localregret.evidence.rows import Rows, where
from localregret.experiments.cell import Cell
from localregret.experiments.sweep import Builder
from localregret.learners.ogd import OGD
from localregret.paper.methods import method_of
from localregret.paper.shared.corollary import MATCHED
from localregret.paper.shared.games import on_matched_wave, on_well, with_bounds, with_burn_in
from localregret.paper.shared.suite import SUITE, SUITE_SECTIONS, worst_case, worst_exponent, worst_panel
from localregret.streams.instances import LOCKING_MARGIN, stiff_wave, wavenumber_at

INSTANCES = (
    SUITE
    + r"""

The **matched wave** travels at 80% of the top speed of this learner, which rides it and pays about $1.6/(we)$ a
round, where $e$ is its mean step. It is built from the step, so it shows that the step term is tight, and no more.
On the **blinking well** exact gradients pay nothing, so all regret there is the price of noise and of estimating
the gradient."""
)
INSTANCE_SECTIONS = ["instances#matched-wave", *SUITE_SECTIONS]
LIMITS = """A bound covers every loss sequence, and runs cover a few. They can refute it or show that its rate
is reached, but cannot prove it. On the suite's hardest losses, regret is set by the step size.
So the exponents show that the estimator is good enough for this step, not that no larger step would work."""
ON_THE_WELL = "The learner starts at the bottom of the blinking well, so it pays only for its own noise."


def matches_wave(name: str, rows: Rows) -> Check:
    """In the cells whose wave could be matched, which at the paper's tuning is all of them."""
    return matches(name, where(rows, "closed_form > 0"))


@dataclass(frozen=True)
class Rate:
    """A learner whose regret per round should grow as w^in_w d^in_d. `step` and `radius` scale the paper's tuning."""

    kind: type[SteppingLearner]
    in_w: float
    in_d: float
    step: float = 1
    radius: float = 1

    def tuned(self, d: int, w: int, K: int = 1, sigma: float = 0.0) -> SteppingLearner:
        learner: SteppingLearner = method_of(self.kind).tuned(UNIT, d, w, K, sigma, self.step, self.radius)
        return learner

    def sweeps_at(
        self, sweeps: Callable[["Rate"], dict[str, Builder]], step: float, radius: float
    ) -> dict[str, Builder]:
        scaled = replace(self, step=step, radius=radius)
        scaled.tuned(d=1, w=1)  # it refuses a radius for a learner that has none
        return sweeps(scaled)

    def on_wave(
        self, learner: SteppingLearner, d: int, w: int, T: int | None = None, sigma: float = 0.0, arm: str = ""
    ) -> Cell:
        """A step that was scaled down may keep up with no wave. Then it meets the stiffest, with no closed form."""
        if self.step < 1 and wavenumber_at(LOCKING_MARGIN, w, learner.mean_step) > 1:
            return with_bounds(with_burn_in(learner, stiff_wave(d, w), w, T, sigma=sigma), arm)
        return on_matched_wave(learner, d, w, T, sigma, arm)

    def worst(self, d: int, w: int, repeats: int) -> Iterator[Cell]:
        return worst_case(self.tuned(d, w), d, w, repeats)

    def matched(self, d: int, w: int) -> Iterator[Cell]:
        learner = self.tuned(d, w)
        yield self.on_wave(learner, d, w)
        if self.kind is not OGD:
            yield self.on_wave(OGD(learner.mean_step), d, w, arm="same step")

    def horizon(self, d: int, w: int, T: int) -> Cell:
        return self.on_wave(self.tuned(d, w), d, w, T)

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
            matches_wave("matched wave: regret / closed form", MATCHED),
        ]

    @property
    def panels(self) -> list[Panel]:
        caption = "Each point has a wave of its own, built from the learner's step."
        if self.kind is not OGD:
            caption += " OGD has exact gradients and the same mean step, so any gap is the price of the estimator."
        return [
            *(worst_panel(f"Worst case of the suite, by {name}", f"worst_{name}", x) for name, x, _ in self._axes),
            Panel("Matched wave, by window", "window:*", "w", caption=caption),
            Panel("Matched wave, by dimension", "dimension:*", "d", caption=caption),
            Panel("Matched wave, by horizon", "horizon", "T", caption="A level line means total regret linear in $T$."),
        ]
