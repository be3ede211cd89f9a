"""The worst cases behind the headline exponents, and their controls."""

from collections.abc import Iterator
from dataclasses import replace

from localregret.engine.learner import Learner, SteppingLearner
from localregret.evidence.panel import Panel
from localregret.evidence.rows import Rows, where
from localregret.experiments.adversary import Suite, every_kind
from localregret.experiments.cell import Cell
from localregret.experiments.game import OpenGame, Play, with_learner
from localregret.experiments.hard import may_have_staircase
from localregret.experiments.worst_case import WorstCase
from localregret.learners.frozen import Frozen
from localregret.learners.ogd import OGD
from localregret.paper.shared.games import guarantees, with_bounds
from localregret.paper.theory.bounds import ogd_constant
from localregret.paper.theory.closed_forms import worst_wave
from localregret.streams.instances import standing_sine

ABOUT_THE_SUITE = """A learner's worst case is its largest regret on our **set of hard losses**. The set has travelling
waves (cosines that shift in every round) over a range of wavelengths, about a dozen other loss sequences, and sums of
cosines found by a random search. For a deterministic learner it also has the staircase, a loss built to be steep at
that learner's iterates. We fit the main exponents to this worst case. For a learner that never moves, it does not
decrease as the window grows."""
SUITE_SECTIONS = [f"instances#{name}" for name in ("wave-family", "blinking-well", "staircase", "chasing-adversary")]
BOUNDS_COVER_ALL_ROUNDS = """The upper bounds apply to $R/T$, which includes the burn-in and can be below the plotted
regret."""
WORST_CASE = f"""We search for the worst loss separately at each point. Frozen, a learner that never moves, should not
have the claimed exponent. {BOUNDS_COVER_ALL_ROUNDS}"""
ABOUT_THE_SLOPE = r"""Even a learner that never moves has little regret on that loss. So we fit exponents to the larger
of the regrets on it and on the **standing slope**, the fixed loss $\sin x_1$, where such a learner has regret 1 per
round."""


def worst_case(
    learner: Learner, d: int, w: int, repeats: int, sigma: float = 0.0, suite: Suite = every_kind
) -> Iterator[Cell]:
    """The learner's cell, and the frozen learner's on the same suite and under the same bound."""
    game = OpenGame(learner, dim=d, window=w, rounds=8 * w, burn_in=3 * w, sigma=sigma)
    worst, closed_form = WorstCase(game, repeats, suite=suite), {}
    if suite is every_kind and isinstance(learner, SteppingLearner):
        is_on_staircase = isinstance(learner, OGD) and may_have_staircase(game)
        closed_form["closed_form"] = (
            ogd_constant(learner.eta) / w if is_on_staircase else worst_wave(w, learner.mean_step)
        )
    yield Cell(worst, "", "", **guarantees(game), **closed_form)
    yield Cell(with_learner(worst, Frozen()), "frozen", "", **guarantees(game))


def worst_panel(title: str, sweep: str, x: str, remark: str = "") -> Panel:
    lines = ("bound", "printed", "restored", "closed_form")
    return Panel(title, f"{sweep}:*", x, lines=lines, caption=f"{WORST_CASE} {remark}".strip())


def own_instance(rows: Rows) -> Rows:
    return where(rows, "member != 'slope'")


def beside_a_slope(cell: Cell) -> Iterator[Cell]:
    """Pair the cell with a standing slope, since a frozen learner does well on an instance that isolates a term."""
    game = cell.experiment
    assert isinstance(game, Play)
    slope = replace(standing_sine(game.stream.dim), amplitude=game.constants.L0)
    yield Cell(game, "", "own instance", **cell.references)
    yield with_bounds(replace(game, stream=slope), member="slope")
    for member, stream in (("own instance", game.stream), ("slope", slope)):
        yield Cell(replace(game, learner=Frozen(), stream=stream), "frozen", member, **guarantees(game))
