"""What Lemmas 1 to 3 have in common: moments of a learner's own estimates, at a point."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from localregret.engine.constants import Constants
from localregret.engine.stream import Stream
from localregret.evidence.panel import Panel
from localregret.experiments.cell import Cell
from localregret.experiments.game import Play
from localregret.experiments.moments import STANDSTILL, Moments
from localregret.learners.estimator import ZerothOrderLearner
from localregret.learners.residual import ResidualOGD
from localregret.paper.theory import bounds, printed
from localregret.paper.theory.closed_forms import ball_damping, sphere_damping
from localregret.streams.instances import direction, standing_sine
from localregret.streams.wave import TravellingWave
from localregret.streams.well import BlinkingWell

MakeLearner = Callable[[float, float], ZerothOrderLearner]
"""From the step and the radius."""
SECOND_MOMENT = "second_moment"
INSTANCE = r"""We run the same code as in the regret experiments, with the step size $10^{-100}$. The algorithm then
stays at one point, and its updates reveal its gradient estimates. We test three points of the fixed loss $\sin x_1$:
the steepest point, a maximum, and the point halfway between them. We also test the minimum of the **blinking well**, a
Gaussian well plus a constant that changes sign every $w$ rounds."""
# What each lemma's finding says, after a sentence that introduces the estimator.
MOMENTS_FOUND = """At the points that we tested, its second moment was at most
<<second moment / the paper's upper bound>>% of the paper's bound, and at most <<second moment / our upper bound>>% of
our sharper bound, which a language model derived. The estimator's mean should be the gradient of the loss smoothed over
a ball. Where the two differed most, the mean was
<<mean of the estimate / gradient of the loss smoothed over the ball>>% of that gradient."""
LIMITS = "Tests at a few points of a few losses can refute the bound, but cannot prove it."


def moments(learner: ZerothOrderLearner, stream: Stream, w: int, draws: int) -> Moments:
    return Moments(Play(learner, stream, window=w, rounds=w + draws + 1, burn_in=w))


def mean_on_sine(kind: MakeLearner, d: int, delta: float, draws: int) -> Cell:
    """sin x_1 has slope 1 at 0, so the slope of its average is the damping of that average."""
    experiment = moments(kind(STANDSTILL, delta), standing_sine(d), 2, draws)
    return Cell(experiment, ball=ball_damping(d, delta), sphere=sphere_damping(d, delta))


def long_slope(d: int) -> TravellingWave:
    """A slope of 1, so long that the learner does not reach its end."""
    height = 1e6
    return TravellingWave(height, direction(d) / height, frequency=0.0, phase=math.pi / 2)


def without_drift(stream: TravellingWave) -> Constants:
    """M enters Lemma 3 only through the change in the loss, so for a loss that never changes it counts as 0."""
    return replace(stream.constants, M=0.0)


def on_long_slope(kind: MakeLearner, d: int, delta: float, kappa: float, draws: int, arm: str = "") -> Cell:
    """The estimator's moments while the learner moves, at the step that gives d eta L0/delta = kappa."""
    slope, eta = long_slope(d), kappa * delta / d
    experiment = Moments(
        Play(kind(eta, delta), slope, window=1, rounds=draws + 65, burn_in=64, constants=slope.constants)
    )
    still = without_drift(slope)
    lemma = {
        "bound": bounds.lemma_3(still, d, 1, eta, delta),
        "printed": printed.lemma_3(still, d, 1, eta, delta),
    }
    return Cell(experiment, arm, "", **(lemma if kind is ResidualOGD else {}))


@dataclass(frozen=True)
class Lemma:
    """The sweeps that the three lemmas share, for one estimator."""

    kind: MakeLearner
    references: Callable[[int, int, float, float], dict[str, float]]
    """Our `bound` and the `printed` one, from d, w, delta and the slope at the point."""
    control: MakeLearner
    """Another estimator, which must break the bound at the point `control_at` of sin x_1."""
    control_at: float

    def cell(
        self, kind: MakeLearner, stream: Stream, slope: float, w: int, delta: float, draws: int, arm: str = ""
    ) -> Cell:
        experiment = moments(kind(STANDSTILL, delta), stream, w, draws)
        return Cell(experiment, arm, "", **self.references(stream.dim, w, delta, slope))

    def points(self, d: int, w: int, delta: float, draws: int) -> Iterator[Cell]:
        for arm, at in (("steepest", 0.0), ("halfway", math.pi / 4), ("flat", math.pi / 2)):
            yield self.cell(self.kind, standing_sine(d, at=at), math.cos(at), w, delta, draws, arm)
        yield self.cell(self.kind, BlinkingWell(d), 0.0, w, delta, draws, "well")
        at = self.control_at
        yield self.cell(self.control, standing_sine(d, at=at), math.cos(at), w, delta, draws, "impostor")

    def mean(self, d: int, delta: float, draws: int) -> Cell:
        return mean_on_sine(self.kind, d, delta, draws)


def tight_panel(title: str, x: str) -> Panel:
    caption = "The loss and the point are chosen so that the second moment should attain our bound."
    return Panel(title, "tight", x, y=SECOND_MOMENT, lines=("bound", "printed"), caption=caption)


STEEPEST_PANEL = Panel(
    "At the steepest point of sin x",
    "points:steepest",
    "d",
    y=SECOND_MOMENT,
    lines=["bound"],
    caption=r"The gradient has norm 1 here. Each smoothing radius $\delta$ has its own bound.",
)
WELL_PANEL = Panel(
    "At the minimum of the blinking well",
    "points:well",
    "d",
    y=SECOND_MOMENT,
    lines=["bound"],
    caption=r"""The gradient is 0 here, so the whole estimate is error. Each smoothing radius $\delta$ has its own
bound.""",
)
MEAN_PANEL = Panel(
    "The estimator's mean on sin x, at a large smoothing radius",
    "mean",
    "d",
    y="mean",
    lines=("ball", "sphere"),
    log=False,
    caption="""The lines are the derivatives of the loss smoothed over a ball and over a sphere. The paper's proofs use
the sphere, where the ball is needed (B13).""",
)
