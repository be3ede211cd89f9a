"""The suite behind the headline exponents. It is the same for every learner, and a frozen one fails on it."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from localregret.engine.protocols import Learner, SteppingLearner, Stream
from localregret.evidence.check import Check, control, searched
from localregret.evidence.kinds import exponent
from localregret.evidence.panel import Panel
from localregret.evidence.rows import Rows, where
from localregret.experiments.cell import Cell
from localregret.experiments.game import Play
from localregret.experiments.worst_case import Family, WorstCase
from localregret.learners.frozen import Frozen
from localregret.paper.shared.games import guarantees, with_bounds
from localregret.paper.theory.closed_forms import worst_wave
from localregret.streams.cosines import ChasingWave, RandomPhases
from localregret.streams.instances import direction, standing_sine, stiff_wave
from localregret.streams.well import BlinkingWell

Suite = Callable[[int, int], tuple[Family, ...]]
SUITE = r"""The **suite** is the same for every learner: travelling waves of every wavelength, the blinking well, random
phases and an adversary that chases the learner. A headline exponent is that of the learner's worst case over it.
A frozen learner pays the same there, whatever the window."""
SUITE_SECTIONS = [
    f"instances#{name}" for name in ("wave-family", "blinking-well", "random-phases", "chasing-adversary")
]
WORST_CASE = """Each point is the learner's worst case over the suite, found anew at that setting. A frozen learner is
scored in the same way, and must not show the claimed slope."""
SLOPE = """A frozen learner does well on an instance that isolates such a term. So each is paired with a **standing
slope**, on which a frozen learner pays 1 a round, and the worse of the two counts."""


def octaves_of_waves(w: int) -> int:
    """A learner that moves e a round keeps up with wavenumbers down to about 2/sqrt(we). These reach 1/(4 sqrt(w))."""
    return math.ceil(math.log2(w) / 2) + 2


def main_suite(d: int, w: int) -> tuple[Family, ...]:
    along = tuple(direction(d).tolist())
    return (
        Family("wave", partial(stiff_wave, d, w), octaves_of_waves(w)),
        Family("well", partial(only, BlinkingWell(d))),
        Family("random phases", partial(only, RandomPhases(1.0, along))),
        Family("chasing adversary", partial(only, ChasingWave(1.0, along))),
    )


def only(stream: Stream, wavenumber: float) -> Stream:
    """The member of a family of one."""
    return stream


def worst_case(
    learner: Learner,
    d: int,
    w: int,
    repeats: int,
    sigma: float = 0.0,
    suite: Suite = main_suite,
    also: tuple[Family, ...] = (),
) -> Iterator[Cell]:
    """The learner's cell, and the frozen learner's on the same suite and under the same bound."""
    families = suite(d, w) + also
    game = WorstCase(
        learner,
        families[0].stream(0),
        window=w,
        rounds=8 * w,
        burn_in=3 * w,
        sigma=sigma,
        suite=families,
        repeats=repeats,
    )
    if suite is main_suite and isinstance(learner, SteppingLearner):
        yield with_bounds(game, closed_form=worst_wave(w, learner.mean_step))
    else:
        yield with_bounds(game)
    yield Cell(replace(game, learner=Frozen()), "frozen", "", **guarantees(game))


def worst_exponent(sweep: str, x: str, expected: float, headline: str, label: str = "worst case") -> list[Check]:
    """A headline exponent, and its control on the same cells."""
    return [
        searched(exponent(f"{label}: exponent in {x}", sweep, x, expected, headline=headline)),
        control(exponent(f"{label}: a frozen learner's exponent in {x}", f"{sweep}:frozen", x, 0)),
    ]


def worst_panel(title: str, sweep: str, x: str) -> Panel:
    return Panel(title, f"{sweep}:*", x, lines=("bound", "printed", "restored", "closed_form"), caption=WORST_CASE)


def own_instance(rows: Rows) -> Rows:
    return where(rows, "member != 'slope'")


def term_exponent(term: str, sweep: str, x: str, expected: float, headline: str, cells: str = "w > 0") -> list[Check]:
    """A headline exponent and its control, on those `cells` of a `beside_a_slope` sweep where this term dominates."""
    symbol = "delta" if x == "scale" else x
    frozen = where(f"{sweep}:frozen", cells)
    return [
        exponent(f"{term} term: exponent in {symbol}", where(sweep, cells), x, expected, headline=headline),
        control(exponent(f"{term} term: a frozen learner's exponent in {symbol}", frozen, x, 0)),
    ]


def beside_a_slope(cell: Cell) -> Iterator[Cell]:
    """A family of two. A frozen learner does well on the instances that isolate a term, and fails on the slope."""
    game = cell.experiment
    assert isinstance(game, Play)
    slope = replace(standing_sine(game.stream.dim), amplitude=game.constants.L0)
    yield Cell(game, "", "own instance", **cell.references)
    yield with_bounds(replace(game, stream=slope), member="slope")
    for member, stream in (("own instance", game.stream), ("slope", slope)):
        yield Cell(replace(game, learner=Frozen(), stream=stream), "frozen", member, **guarantees(game))
