"""The sweeps and checks that Corollaries 2 to 6 have in common."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import inf

from localregret.engine.constants import UNIT
from localregret.engine.protocols import SteppingLearner
from localregret.evidence.check import Check, control
from localregret.evidence.kinds import breaks, exponent, holds, matches, within
from localregret.evidence.panel import Panel
from localregret.experiments.cell import Cell
from localregret.experiments.game import Play
from localregret.experiments.sweep import Builder
from localregret.learners.frozen import Frozen
from localregret.learners.ogd import OGD
from localregret.paper.methods import method_of
from localregret.paper.shared.games import guarantees, on_matched_wave, on_well, with_burn_in
from localregret.streams.instances import direction, stiff_wave

MATCHED = r"""The **matched wave** is a cosine that travels at 80% of the top speed of this learner. The
learner rides it at a constant slope, so it pays about $1.6/(we)$ a round, where $e$ is its mean step. This
wave is built from the step size: it shows that the step term is tight, and no more. The **blinking well**
is the same for every learner. Exact gradients pay nothing on it, so all its regret is the price of noise
and of estimating the gradient."""
LIMITS = """A bound covers every loss sequence, and runs cover a few. They can refute it or show that its rate
is reached, but cannot prove it. Regret cannot see a sign error either, since ascent also finds stationary
points: the unit tests compare each update with the paper's equations."""


def beside_exact_gradients(cell: Cell) -> Iterator[Cell]:
    """A cell on the well, and its control: the same step with exact gradients, from up the slope."""
    play = cell.experiment
    assert isinstance(play, Play) and isinstance(play.learner, SteppingLearner)
    yield cell
    step, start = play.learner.mean_step, tuple((direction(play.stream.dim) / 2).tolist())
    exact = replace(play, learner=OGD(step), sigma=0.0, start=start)
    yield Cell(exact, "exact gradients", target=cell.references["closed_form"])


def well_control(*sweeps: str) -> Check:
    rows = [f"{sweep}:exact gradients" for sweep in sweeps]
    name = "well: exact gradients do not attain the rate (regret / closed form)"
    return control(within(name, rows, "rate", lambda tol: (-inf, tol.attained), per="target"))


@dataclass(frozen=True)
class Rate:
    """A learner at the paper's tuning, whose regret per round should grow as w^in_w d^in_d."""

    kind: type[SteppingLearner]
    in_w: float
    in_d: float

    def tuned(self, d: int, w: int) -> SteppingLearner:
        learner: SteppingLearner = method_of(self.kind).tuned(UNIT, d, w)
        return learner

    def matched(self, d: int, w: int) -> Iterator[Cell]:
        learner = self.tuned(d, w)
        yield on_matched_wave(learner, d, w)
        if self.kind is not OGD:
            yield on_matched_wave(OGD(learner.mean_step), d, w, arm="same step")

    def horizon(self, d: int, w: int, T: int) -> Cell:
        return on_matched_wave(self.tuned(d, w), d, w, T)

    def well(self, d: int, w: int) -> Iterator[Cell]:
        return beside_exact_gradients(on_well(self.tuned(d, w), d, w))

    def frozen(self, d: int, w: int) -> Cell:
        play = with_burn_in(Frozen(), stiff_wave(d, w), w)
        return Cell(play, "", "", **guarantees(play, self.tuned(d, w)))

    @property
    def sweeps(self) -> dict[str, Builder]:
        return {
            "window": self.matched,
            "dimension": self.matched,
            "horizon": self.horizon,
            "frozen": self.frozen,
        }

    def checks(self, *also_bounded: str) -> list[Check]:
        waves = ["window", "dimension", "horizon"]
        return [
            holds("regret / bound", [*waves, *also_bounded]),
            exponent("matched wave: exponent in w", "window", "w", self.in_w, headline="w"),
            exponent("matched wave: exponent in d", "dimension", "d", self.in_d, headline="d"),
            matches("matched wave: regret / closed form", waves),
            exponent("total regret: exponent in T", "horizon", "T", 1, measure="total"),
            within("queries / the oracle's budget", waves, "queries", lambda _: (1, 1), per="allowed"),
            breaks("a frozen learner breaks the bound", "frozen"),
        ]

    @property
    def panels(self) -> list[Panel]:
        return [
            Panel("Matched wave, by window", "window:*", "w"),
            Panel("Matched wave, by dimension", "dimension:*", "d"),
            Panel("Matched wave, by horizon", "horizon", "T", y="total", lines=()),
        ]
