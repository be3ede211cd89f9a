"""A learner's worst case over a suite of losses that was fixed without knowing the learner."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
from statistics import fmean

import numpy as np

from localregret.engine.protocols import Stream
from localregret.errors import require_count
from localregret.experiments.cell import Row
from localregret.experiments.game import Play
from localregret.streams.audit import audit

STEPS_PER_OCTAVE = 16
# A close choice between two streams rests on about this many rounds of each. Short games are the noisy ones.
ROUNDS_TO_CHOOSE = 2**19


@dataclass(frozen=True)
class Family:
    """The streams `member(k)`, for wavenumbers k = 2^(-j/16) from 1 down to 2^-octaves."""

    name: str
    member: Callable[[float], Stream]
    octaves: int = 0

    def stream(self, j: int) -> Stream:
        return self.member(wavenumber(j))

    def peak(self, rough: Callable[[int], float], careful: Callable[[int], float]) -> int:
        """The j with the largest regret.

        Try every half octave, and close in on each summit, since noise can give short waves one of their own.
        Beside the peak a noisy learner may or may not keep up with a wave, and one run misleads.
        So the last steps use the `careful` measure.
        """
        members = range(self.octaves * STEPS_PER_OCTAVE + 1)

        def around(j: int, gap: int) -> list[int]:
            return [i for i in (j, j - gap, j + gap) if i in members]

        def close_in(j: int) -> int:
            for gap in (4, 2):
                j = max(around(j, gap), key=rough)
            return j

        summits = [j for j in members[::8] if j == max(sorted(around(j, 8)), key=rough)]
        j = max(map(close_in, summits), key=rough)
        while (worse := max(around(j, 1), key=careful)) != j:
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

        @cache
        def rate(seeds: int, family: Family, j: int) -> float:
            runs = measurements(replace(self, stream=family.stream(j)), choosing[:seeds])
            mean = fmean(float(run["rate"]) for run in runs)
            return math.inf if math.isnan(mean) else mean  # nothing is worse than diverging

        rough, careful = partial(rate, 1), partial(rate, self.selection_seeds)
        peaks = [(f, f.peak(partial(rough, f), partial(careful, f)) if f.octaves else 0) for f in self.suite]
        # A close race between two families is rare, so it can have every seed.
        close = [peak for peak in peaks if 2 * rough(*peak) >= max(rough(*other) for other in peaks)]
        family, j = max(close, key=lambda peak: rate(self.repeats, *peak)) if len(close) > 1 else close[0]
        chosen: Row = {"instance": family.name + f", |k|={wavenumber(j):.3g}" * bool(family.octaves)}
        return [row | chosen for row in measurements(replace(self, stream=family.stream(j)), fresh)]


def measurements(game: Play, seeds: list[int]) -> Iterator[Row]:
    for seed in seeds:
        row: Row = {**game.measure(seed)}
        yield row
        if row["deterministic"]:
            return
