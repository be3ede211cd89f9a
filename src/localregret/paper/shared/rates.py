"""The sweeps and texts that Corollaries 2 to 6 have in common."""

from collections.abc import Iterator
from dataclasses import dataclass

from localregret.engine.constants import UNIT
from localregret.engine.learner import SteppingLearner
from localregret.evidence.check import Check
from localregret.evidence.kinds import matches
from localregret.evidence.rows import Rows, where
from localregret.experiments.cell import Cell
from localregret.learners.ogd import OGD
from localregret.paper.methods import method_of
from localregret.paper.shared.games import on_matched_wave, on_well, with_bounds, with_burn_in
from localregret.paper.shared.suite import ABOUT_THE_SUITE, SUITE_SECTIONS, worst_case
from localregret.streams.instances import LOCKING_MARGIN, stiff_wave, wavenumber_at

INSTANCES = rf"""{ABOUT_THE_SUITE}

The **matched wave** is a travelling cosine that moves at 80% of the greatest speed at which the learner can follow it.
A learner whose step sizes add up to $e$ per round then has regret of about $1.6/(we)$ per round. This loss depends on
the step size, so it shows only that the bound's term in $1/(\eta w)$ is tight.

The **blinking well** is a Gaussian well plus a constant that changes sign every $w$ rounds. The learner starts at its
minimum, so all regret comes from noisy or estimated gradients."""
INSTANCE_SECTIONS = ["instances#matched-wave", *SUITE_SECTIONS]
LIMITS = """Simulation tries only a few loss sequences, so it can refute an upper bound or attain its rate, but cannot
prove it. On our hardest losses, the step size determines the regret. So the exponents show that the gradient estimates
are accurate enough for the paper's step size, not that a larger step size would fail."""
# The end of a finding. The exponents before it are measured after the burn-in, and these ratios are not.
UNDER_OUR_BOUND = """Over all $T$ rounds, regret (the mean over seeds) was at most <<total regret / our upper bound>>%
of our upper bound, which a language model derived."""
WITH_ITS_CONTROL = f"""{UNDER_OUR_BOUND} A learner that never moves had up to
<<a learner that never moves: total regret / our upper bound>> times the regret that our bound allows."""
OWN_WAVE = """The loss is a travelling cosine whose speed is matched to the learner's step size."""
BESIDE_OGD = f"""{OWN_WAVE} OGD has exact gradients and the same mean step size per round, so any gap is due to the
gradient estimator. OGD's bound is from Theorem 2."""
LINEAR_IN_T = "A horizontal line means that the regret accumulated after the burn-in grows linearly in $T$."
ON_THE_WELL = """The learner starts at the minimum of a Gaussian well, so all of its regret comes from the error in its
gradient estimates."""


def matches_wave(name: str, rows: Rows) -> Check:
    """Regret matches the closed form wherever there is a matched wave. At the paper's tuning, every cell has one."""
    return matches(name, where(rows, "closed_form > 0"))


@dataclass(frozen=True)
class Tuning:
    """The paper's tuning of one kind of learner, with its step and its radius multiplied by these factors."""

    kind: type[SteppingLearner]
    step: float = 1
    radius: float = 1

    def __post_init__(self) -> None:
        self.learner(d=1, w=1)  # this refuses a radius for a learner that has none

    def learner(self, d: int, w: int, K: int = 1, sigma: float = 0.0) -> SteppingLearner:
        learner: SteppingLearner = method_of(self.kind).tuned(UNIT, d, w, K, sigma, self.step, self.radius)
        return learner

    def on_wave(
        self, learner: SteppingLearner, d: int, w: int, T: int | None = None, sigma: float = 0.0, arm: str = ""
    ) -> Cell:
        """The learner on its matched wave, or on the stiffest wave if a reduced step is too short to match any."""
        if self.step < 1 and wavenumber_at(LOCKING_MARGIN, w, learner.mean_step) > 1:
            return with_bounds(with_burn_in(learner, stiff_wave(d, w), w, T, sigma=sigma), arm)
        return on_matched_wave(learner, d, w, T, sigma, arm)

    def worst_case(self, d: int, w: int, repeats: int) -> Iterator[Cell]:
        return worst_case(self.learner(d, w), d, w, repeats)

    def matched_wave(self, d: int, w: int) -> Iterator[Cell]:
        learner = self.learner(d, w)
        yield self.on_wave(learner, d, w)
        if self.kind is not OGD:
            yield self.on_wave(OGD(learner.mean_step), d, w, arm="same step")

    def horizon(self, d: int, w: int, T: int) -> Cell:
        return self.on_wave(self.learner(d, w), d, w, T)

    def well(self, d: int, w: int) -> Cell:
        return on_well(self.learner(d, w), d, w)
