"""A learner's worst case over a suite of losses that was fixed without knowing the learner."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from localregret.engine.protocols import Stream
from localregret.errors import require_count
from localregret.experiments.cell import Row
from localregret.experiments.game import Play
from localregret.streams.audit import audit

STEPS_PER_OCTAVE = 16


@dataclass(frozen=True)
class Family:
    """The streams `member(k)`, for wavenumbers k = 2^(-j/16) from 1 down to 2^-octaves."""

    name: str
    member: Callable[[float], Stream]
    octaves: int = 0

    def stream(self, j: int) -> Stream:
        return self.member(wavenumber(j))

    def worst(self, regret: Callable[[Stream], float]) -> tuple[float, int]:
        """The largest regret and its j, if there is one peak: try every octave, then close in on the worst."""
        last, gap = self.octaves * STEPS_PER_OCTAVE, STEPS_PER_OCTAVE
        worst = max((regret(self.stream(j)), j) for j in range(0, last + 1, gap))
        while gap := gap // 2:
            neighbours = [j for j in (worst[1] - gap, worst[1] + gap) if 0 <= j <= last]
            worst = max([worst, *((regret(self.stream(j)), j) for j in neighbours)])
        return worst


def wavenumber(j: int) -> float:
    return float(2 ** (-j / STEPS_PER_OCTAVE))


@dataclass(frozen=True, kw_only=True)
class WorstCase(Play):
    """The game on whichever stream of the suite has the largest `rate`. Its own `stream` only sets the dimension.

    One seed chooses that stream. The choice was partly luck, so it is measured on `repeats` other seeds.
    """

    suite: tuple[Family, ...]
    repeats: int

    def __post_init__(self) -> None:
        super().__post_init__()
        require_count(repeats=self.repeats)

    @property
    def work(self) -> float:
        tries = sum(1 + family.octaves + 8 * bool(family.octaves) for family in self.suite)
        return super().work * (tries + self.repeats)

    def audit(self) -> None:
        for family in self.suite:
            audit(family.stream(0), self.constants, self.rounds)

    def run(self, seed: int) -> list[Row]:
        choosing, *fresh = np.random.default_rng(seed).integers(2**63, size=1 + self.repeats).tolist()

        def rate(stream: Stream) -> float:
            found = replace(self, stream=stream).measure(choosing)["rate"]
            return math.inf if math.isnan(found) else found  # nothing is worse than diverging

        (_, j), family = max(((family.worst(rate), family) for family in self.suite), key=lambda pair: pair[0])
        chosen: Row = {"instance": family.name + f", |k|={wavenumber(j):.3g}" * bool(family.octaves)}
        return [row | chosen for row in _measurements(replace(self, stream=family.stream(j)), fresh)]


def _measurements(game: Play, seeds: list[int]) -> Iterator[Row]:
    for seed in seeds:
        row: Row = {**game.measure(seed)}
        yield row
        if row["deterministic"]:
            return
