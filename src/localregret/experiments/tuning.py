"""The tuner: a local search for the step and radius whose worst case is least."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from statistics import fmean
from typing import TypeVar

import numpy as np

from localregret.engine.compiled import LANES
from localregret.engine.learner import SteppingLearner
from localregret.engine.seeds import fresh_seeds
from localregret.errors import require_count
from localregret.experiments import hard
from localregret.experiments.adversary import Adversary, every_kind
from localregret.experiments.cell import Row
from localregret.experiments.game import GameExperiment, Measures, OpenGame, Play, measure_all
from localregret.experiments.hard import HardLoss
from localregret.experiments.zigzag import Zigzag
from localregret.learners.estimator import ZerothOrderLearner
from localregret.streams.instances import wavenumber_at

Tuned = TypeVar("Tuned", bound=SteppingLearner)
# The search moves by these many sixteenths of an octave.
MOVES = (32, 16, 8, 4, 2, 1)
# The last direction lengthens the step and yet lowers eta/delta, so it can move along the edge of a blow-up.
DIRECTIONS = [(1, 0), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1), (0, 1), (0, -1), (1, 2)]
# The worst wave travels at about these shares of the learner's top speed.
SHARES_OF_TOP_SPEED = (1.0, 0.9, 0.75)
# On these a rare blow-up can set the mean, so they are played on every seed. The other losses get two.
WITH_RARE_BLOW_UPS = (hard.WASHBOARD, hard.CREST)
MOST_SEARCHES = 2
# About how many games a tuning costs, besides the adversary's.
TUNING_GAMES = 1000


def tune(game: OpenGame, measure: str, seed: int, rehearsals: int) -> tuple[SteppingLearner, list[HardLoss]]:
    """The best tuning of the game's learner, and the losses that the adversary found on the way.

    The adversary is too slow to run on every tuning, so the search plays only the losses that are known beforehand.
    The adversary then attacks the best tuning. If it finds worse losses, they are added and the search begins again.
    """
    start, found = game.learner, list[HardLoss]()
    assert isinstance(start, SteppingLearner)
    seeds = np.random.default_rng([seed, 2]).integers(2**63, size=rehearsals).tolist()

    @cache
    def known_losses(learner: SteppingLearner) -> dict[str, HardLoss]:
        own = replace(game, learner=learner)
        wave, top = hard.travelling_waves(own, hard.STEADY_PHASE), hard.top_wavenumber(own)
        matched = (
            wavenumber_at(share, game.window, learner.mean_step, game.constants.M) for share in SHARES_OF_TOP_SPEED
        )
        losses = {f"wave {place}": wave(min(1, k / top)) for place, k in enumerate(matched)}
        losses |= {loss.instance: loss for loss in hard.tailored_losses(own)}
        return losses | {loss.name: loss for loss in hard.fixed_losses(own)}

    def runs_of(learner: SteppingLearner) -> dict[str, Iterator[float]]:
        own = replace(game, learner=learner)
        runs = {loss.name: _mean_regret(loss.put_into(own), measure, seeds) for loss in found}
        return {
            name: _regrets(loss.put_into(own), measure, seeds if name in WITH_RARE_BLOW_UPS else seeds[:2])
            for name, loss in known_losses(learner).items()
        } | runs

    for search in range(1, MOST_SEARCHES + 1):
        best, least = compass_search(start, runs_of)
        if search < MOST_SEARCHES:
            adversary = Adversary(replace(game, learner=best), measure, seed, rehearsals)
            found.append(adversary.worst())
            if adversary.regret(found[-1], rehearsals) <= least:
                break
    return best, found


def _regrets(game: Play | Zigzag, measure: str, seeds: Sequence[int]) -> Iterator[float]:
    """Most tunings fail on the first seed, so it is played alone. The other seeds can share a loop."""
    for group in (seeds[:1], *(seeds[first : first + LANES] for first in range(1, len(seeds), LANES))):
        for run in _runs(game, tuple(group)):
            yield run[measure]
            if run["deterministic"]:
                return


@lru_cache(maxsize=2**12)
def _runs(game: Play | Zigzag, seeds: tuple[int, ...]) -> list[Measures]:
    """A second search retraces much of the first."""
    return list(measure_all((game, seed) for seed in seeds))


def _mean_regret(game: Play | Zigzag, measure: str, seeds: Sequence[int]) -> Iterator[float]:
    """Runs on the adversary's losses vary widely, so only their mean counts. It is computed when it is asked for."""
    yield fmean(run[measure] for run in measure_all((game, seed) for seed in seeds))


def compass_search(start: Tuned, runs_of: Callable[[Tuned], Mapping[str, Iterator[float]]]) -> tuple[Tuned, float]:
    """The tuning whose worst run is best, and the regret of that run. `runs_of` gives the runs on each loss, by name.

    Take the first neighbour that is better, and shorten the moves when none is.
    """
    decisive: list[str] = []  # the losses on which a tuning has lost, which are tried first

    def worst_run(place: tuple[int, int], to_beat: float) -> float:
        """It stops at the first run that is no better than `to_beat`."""
        runs, worst = runs_of(_tuning_at(start, place)), 0.0
        for name in dict.fromkeys([*reversed(decisive), *runs]):
            for regret in runs.get(name, ()):
                worst = math.inf if math.isnan(regret) else max(worst, regret)
                if worst >= to_beat:
                    decisive.append(name)
                    return worst
        return worst

    directions = DIRECTIONS if isinstance(start, ZerothOrderLearner) else DIRECTIONS[:2]
    best, tried = (0, 0), {(0, 0)}
    least = worst_run(best, math.inf)
    for size in MOVES:
        while around := [p for i, j in directions if (p := (best[0] + size * i, best[1] + size * j)) not in tried]:
            tried.add(around[0])
            if (worst := worst_run(around[0], least)) < least:
                best, least = around[0], worst
    return _tuning_at(start, best), least


def _tuning_at(start: Tuned, place: tuple[int, int]) -> Tuned:
    """Regret has terms in 1/eta and in delta^2. Along the first axis of the search, their ratio stays the same."""
    i, j = place
    radius = {"delta": start.delta * 2 ** ((j - i / 2) / 16)} if isinstance(start, ZerothOrderLearner) else {}
    return replace(start, eta=start.eta * 2 ** (i / 16), **radius)  # type: ignore[type-var]


@dataclass(frozen=True)
class BestTuning(GameExperiment[OpenGame]):
    """The game's learner is tuned on `rehearsals` seeds. Its worst loss over `repeats` other seeds is the result."""

    rehearsals: int
    repeats: int

    def __post_init__(self) -> None:
        require_count(rehearsals=self.rehearsals, repeats=self.repeats)

    @property
    def work(self) -> float:
        return self.game.work * (TUNING_GAMES + 20 * (self.rehearsals + self.repeats))

    def describe(self) -> Row:
        settings = self.game.describe()
        return {key: settings[key] for key in ("learner", "d", "w", "T", "trivial")}

    def run(self, seed: int) -> list[Row]:
        best, found = tune(self.game, "rate", seed, self.rehearsals)
        game, seeds = replace(self.game, learner=best), fresh_seeds(seed, self.repeats)
        losses = list(dict.fromkeys([*found, *every_kind(Adversary(game, "rate", seed, self.rehearsals))]))
        rates = [list(_regrets(loss.put_into(game), "rate", seeds)) for loss in losses]
        worst = np.argmax(list(map(np.mean, rates)))  # argmax picks a NaN, if there is one
        tuning: Row = {f"best_{name}": value for name, value in vars(best).items() if name in ("eta", "delta")}
        return [{"rate": rate, "instance": losses[worst].name, **tuning} for rate in rates[worst]]
