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
ABOUT_THE_PIT = """The **moving pit** is a periodic loss in one dimension. It rises with a constant slope, except in one
of three segments, which holds a pit. After each window the pit moves to one of the other two segments, at random. A
learner cannot tell which from inside the old segment, so its first play outside is wrong half of the time."""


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
    caption = "A level line has the rate $1/w$. The lower bound does not cover the double loop."
    return Panel(title, per_window(rows), "w", y="w_times_regret", lines=["floor"], caption=caption)
