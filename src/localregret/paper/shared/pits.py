"""The cells, text and panel of the moving pit, which two claims use."""

from collections.abc import Iterator

from localregret.engine.constants import ANY_SLOPE
from localregret.engine.learner import Learner
from localregret.evidence.panel import Panel
from localregret.evidence.rows import Rows
from localregret.experiments.cell import Cell
from localregret.experiments.game import Play
from localregret.learners.double_loop import DoubleLoop
from localregret.learners.momentum import Momentum
from localregret.learners.ogd import OGD
from localregret.learners.restarts import RestartingOGD
from localregret.paper.shared.staircases import per_window
from localregret.paper.theory import lower_bounds
from localregret.streams.pit import SEGMENT, MovingPit

PIT, WINDOWS = MovingPit(1, ANY_SLOPE), 64
ABOUT_THE_PIT = """The **moving pit** is a periodic loss in one dimension, with three segments per period. It rises with
a constant derivative on two of them, and has a local minimum, the pit, in the third. After every $w$ rounds the pit
moves to one of the other two segments, chosen at random. Gradients inside the old segment do not reveal that choice, so
the learner's first iterate outside it is in the wrong segment with probability 1/2."""


def on_pit(learner: Learner, w: int, arm: str = "") -> Cell:
    game = Play(learner, PIT, window=w, rounds=WINDOWS * w, burn_in=w, constants=ANY_SLOPE)
    return Cell(game, arm, floor=lower_bounds.moving_pit(PIT, w, game.rounds))


def all_on_pit(w: int) -> Iterator[Cell]:
    """Learners with one gradient a round have no arm. The double loop, which has many, is the control."""
    restarting = RestartingOGD(1, chance=1 / w, spread=3 * SEGMENT * PIT.length)
    for learner in (OGD(1 / 2), Momentum(1 / 2, 0.9), Momentum(1 / 3, 1 / 2, nesterov=True), restarting):
        yield on_pit(learner, w)
    yield on_pit(DoubleLoop.tuned(ANY_SLOPE, 1, w), w, "many gradients")


def pit_panel(title: str, rows: Rows) -> Panel:
    caption = """The loss has a constant slope except around a minimum, the pit, which moves at random every $w$ rounds.
A horizontal line means regret of order $1/w$ per round. The lower bound does not apply to the double-loop method, which
queries many gradients per round."""
    return Panel(title, per_window(rows), "w", y="w_times_regret", lines=["floor"], caption=caption)
