"""A learner's worst case over a suite, at the best step and radius that a local search finds."""

import itertools
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np

from localregret.engine.protocols import SteppingLearner
from localregret.errors import require_count
from localregret.experiments.cell import Experiment, Row
from localregret.experiments.game import Play
from localregret.learners.estimator import ZerothOrderLearner

Tuned = TypeVar("Tuned", bound=SteppingLearner)
# The search moves by these many sixteenths of an octave.
MOVES = (32, 16, 8, 4, 2, 1)
# The last direction lengthens the step and yet lowers eta/delta, so it can move along the edge of a blow-up.
DIRECTIONS = [(1, 0), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1), (0, 1), (0, -1), (1, 2)]


@dataclass(frozen=True)
class Tuning(Experiment):
    """Search from `start` for the tuning whose worst run is best, and then measure its worst game on fresh seeds.

    One seed a game is enough to choose by, except in the `high_variance_games`, where a rare accident can set the mean.
    Those are played on `selection_seeds` seeds, and one accident counts in full. The choice is measured on `repeats`
    others.
    """

    start: ZerothOrderLearner
    suite: Callable[[ZerothOrderLearner], Mapping[str, Play]]
    """By name, the games that a tuning meets. They may be made for it."""
    high_variance_games: tuple[str, ...]
    selection_seeds: int
    repeats: int

    def __post_init__(self) -> None:
        require_count(rehearsals=self.selection_seeds, repeats=self.repeats)

    @property
    def work(self) -> float:
        games = self.suite(self.start)
        accidents = sum(games[name].work for name in self.high_variance_games) * self.selection_seeds
        return sum(game.work for game in games.values()) * (20 + self.repeats) + 10 * accidents

    def describe(self) -> Row:
        settings = next(iter(self.suite(self.start).values())).describe()
        return {key: settings[key] for key in ("learner", "d", "w", "T", "trivial")}

    def audit(self) -> None:
        for game in self.suite(self.start).values():
            game.audit()

    def run(self, seed: int) -> list[Row]:
        seeds = np.random.default_rng(seed).integers(2**63, size=self.selection_seeds + self.repeats).tolist()
        best, fresh = self.choose(seeds[: self.selection_seeds]), seeds[self.selection_seeds :]
        games = self.suite(best)
        rates = np.array([list(_rates(game, fresh)) for game in games.values()])
        worst = rates.mean(axis=1).argmax()  # argmax picks a NaN, if there is one
        found: Row = {"instance": list(games)[worst], "best_eta": best.eta, "best_delta": best.delta}
        return [{"rate": rate, **found} for rate in rates[worst].tolist()]

    def choose(self, seeds: list[int]) -> ZerothOrderLearner:
        trials = [(name, seeds[0]) for name in self.suite(self.start)]
        return compass_search(
            self.start, self.suite, [*trials, *itertools.product(self.high_variance_games, seeds[1:])]
        )


def compass_search(
    start: Tuned,
    suite: Callable[[Tuned], Mapping[str, Play]],
    trials: list[tuple[str, int]],
    moves: Sequence[int] = MOVES,
) -> Tuned:
    """The tuning whose worst trial is best. A trial is the name of a game, and a seed.

    Take the first neighbour that is better, and shorten the moves when none is.
    """

    def worst_run(place: tuple[int, int], to_beat: float) -> float:
        """It stops at the first run that is no better, and that trial goes first from then on."""
        games, worst = suite(_tuning_at(start, place)), 0.0
        # Most tunings fail the first trial, so it is played alone. The other seeds of a game can share a loop.
        later = {name: _rates(game, [seed for own, seed in trials[1:] if own == name]) for name, game in games.items()}
        for index, (name, seed) in enumerate(trials):
            rate = next(later[name] if index else _rates(games[name], [seed]))
            worst = math.inf if math.isnan(rate) else max(worst, rate)
            if worst >= to_beat:
                trials.insert(0, trials.pop(index))
                break
        return worst

    directions = DIRECTIONS if isinstance(start, ZerothOrderLearner) else DIRECTIONS[:2]
    best, tried = (0, 0), {(0, 0)}
    least = worst_run(best, math.inf)
    for size in moves:
        while around := [p for i, j in directions if (p := (best[0] + size * i, best[1] + size * j)) not in tried]:
            tried.add(around[0])
            if (worst := worst_run(around[0], least)) < least:
                best, least = around[0], worst
    return _tuning_at(start, best)


def _rates(game: Play, seeds: list[int]) -> Iterator[float]:
    return (measured["rate"] for measured in game.measure_each((game.stream, seed) for seed in seeds))


def _tuning_at(start: Tuned, place: tuple[int, int]) -> Tuned:
    """A step costs 1/eta and a radius delta^2. The first axis follows the ridge on which the two tie."""
    i, j = place
    radius = {"delta": start.delta * 2 ** ((j - i / 2) / 16)} if isinstance(start, ZerothOrderLearner) else {}
    return replace(start, eta=start.eta * 2 ** (i / 16), **radius)  # type: ignore[type-var]
