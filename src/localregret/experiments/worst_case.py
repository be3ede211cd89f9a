"""A learner's worst case over a suite of losses that was fixed without knowing the learner."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from statistics import fmean

import numpy as np

from localregret.engine.compiled import LANES
from localregret.engine.protocols import Stream
from localregret.errors import require_count
from localregret.experiments.cell import Row
from localregret.experiments.game import Play
from localregret.streams.audit import audit

STEPS_PER_OCTAVE = 16
# A close choice between two streams rests on about this many rounds of each. Short games are the noisy ones.
ROUNDS_TO_CHOOSE = 2**19
# A lead of this many standard errors ends a race between families.
CLEAR_LEAD = 10
Runs = list[dict[str, float]]
Rates = Callable[[Sequence[int]], list[float]]
"""The regret per round on each of these members of a family."""


@dataclass(frozen=True)
class Family:
    """The streams `member(k)`, for wavenumbers k = 2^(-j/16) from 1 down to 2^-octaves. Their slopes fall with k."""

    name: str
    member: Callable[[float], Stream]
    octaves: int = 0

    def stream(self, j: int) -> Stream:
        return self.member(wavenumber(j))

    def ceiling(self, j: int) -> float:
        """No learner pays more in a round, on this member or on a later one."""
        constants = self.stream(j).constants
        return constants.L0**2 if constants else math.inf

    def peak(self, rough: Rates, careful: Rates) -> int:
        """The j with the largest regret.

        Try every half octave, and close in on each summit, since noise can give short waves one of their own.
        Beside the peak a noisy learner may or may not keep up with a wave, and one run misleads.
        So the last steps use the `careful` measure. Members are asked for in groups, which can share a loop.
        """
        members, scanned, highest = range(self.octaves * STEPS_PER_OCTAVE + 1), list[int](), 0.0

        def around(j: int, gap: int, steps: int = 1) -> list[int]:
            return [i for i in range(j - steps * gap, j + steps * gap + 1, gap) if i in members]

        def worst(among: Sequence[int], rates: Rates) -> int:
            return among[int(np.argmax(rates(among)))]

        def may_win(j: int) -> bool:
            """Closing in from a long wave is no use, if all within reach are too gentle."""
            return self.ceiling(max(j - 6, 0)) >= highest or math.isinf(highest)

        def close_in(j: int) -> int:
            rough(around(j, 2, steps=3))
            for gap in (4, 2):
                j = worst([j, *around(j, gap)], rough)
            return j

        while group := list(filter(may_win, members[::8][len(scanned) :][:LANES])):
            scanned, highest = scanned + group, max(highest, *rough(group))
        summits = [j for j in scanned if may_win(j) and j == worst([i for i in around(j, 8) if i in scanned], rough)]
        j = worst([close_in(j) for j in summits], rough)
        rough(around(j, 1, steps=5))
        while (worse := worst([j, *around(j, 1)], careful)) != j:
            j = worse
        return j


def wavenumber(j: int) -> float:
    return float(2 ** (-j / STEPS_PER_OCTAVE))


@dataclass(frozen=True, kw_only=True)
class WorstCase(Play):
    """The game on whichever stream of the suite has the largest `rate`. Its own `stream` only sets the dimension.

    The choice of that stream is partly luck, so it is measured on `repeats` seeds that played no part in it.
    """

    suite: tuple[Family, ...]
    repeats: int

    def __post_init__(self) -> None:
        super().__post_init__()
        require_count(repeats=self.repeats)

    @property
    def selection_seeds(self) -> int:
        """A grid that asks for many repeats has noisy games, so they get more of these too."""
        return max(1, self.repeats // 16, min(self.repeats, ROUNDS_TO_CHOOSE // self.rounds))

    @property
    def work(self) -> float:
        tries = sum(1 + (2 * f.octaves + 4 + 3 * self.selection_seeds) * bool(f.octaves) for f in self.suite)
        return super().work * (tries + self.repeats)

    def audit(self) -> None:
        for family in self.suite:
            audit(family.stream(0), self.constants, self.rounds)

    def run(self, seed: int) -> list[Row]:
        seeds = np.random.default_rng(seed).integers(2**63, size=2 * self.repeats).tolist()
        fresh, choosing = seeds[: self.repeats], seeds[self.repeats :]

        runs: dict[tuple[Family, int], Runs] = defaultdict(list)

        def rates(count: int, family: Family, members: Sequence[int]) -> list[float]:
            """Each member's mean over the first seeds. The first seed tells whether the others can differ."""
            for seeds in (choosing[:1], choosing[:count]):
                noisy = [j for j in dict.fromkeys(members) if not any(r["deterministic"] for r in runs[family, j])]
                trials = [(j, seed) for j in noisy for seed in seeds[len(runs[family, j]) :]]
                measured = self.measure_each((family.stream(j), seed) for j, seed in trials)
                for (j, _), run in zip(trials, measured, strict=True):
                    runs[family, j].append(run)
            means = [fmean(run["rate"] for run in runs[family, j][:count]) for j in members]
            return [math.inf if math.isnan(mean) else mean for mean in means]  # nothing is worse than diverging

        def rate(count: int, family: Family, j: int) -> float:
            return rates(count, family, [j])[0]

        rough, careful = partial(rates, 1), partial(rates, self.selection_seeds)
        peaks = [(f, f.peak(partial(rough, f), partial(careful, f)) if f.octaves else 0) for f in self.suite]
        close = [peak for peak in peaks if 2 * rate(1, *peak) >= max(rate(1, *other) for other in peaks)]
        # A close race goes on until it is clear, or has had every seed.
        for count in [*range(LANES, self.repeats, LANES), self.repeats]:
            if len(close) > 1:
                leader, *rivals = sorted(close, key=lambda peak: -rate(count, *peak))
                close = [leader, *(peak for peak in rivals if not _is_far_behind(runs[peak], runs[leader]))]
        family, j = close[0]
        chosen: Row = {"instance": family.name + f", |k|={wavenumber(j):.3g}" * bool(family.octaves)}
        if (first := runs[family, j][0])["deterministic"]:  # luck had no part, and every seed gives this run
            return [{**first, **chosen}]
        return [row | chosen for row in measurements(replace(self, stream=family.stream(j)), fresh)]


def _is_far_behind(*both: Runs) -> bool:
    behind, ahead = ([run["rate"] for run in runs] for runs in both)
    error = math.hypot(*(np.std(rates) / math.sqrt(max(1, len(rates) - 1)) for rates in (behind, ahead)))
    return fmean(ahead) - fmean(behind) > CLEAR_LEAD * error


def measurements(game: Play, seeds: list[int]) -> Iterator[Row]:
    for measured in game.measure_each((game.stream, seed) for seed in seeds):
        yield {**measured}
        if measured["deterministic"]:
            return
