"""Playing up to eight games in one loop, each in a lane of the processor's vector registers.

A lane runs the same source on the same random numbers as a game alone. Long sums and e^x may round otherwise.
"""

from collections.abc import Hashable, Iterator, Sequence
from typing import Any, cast

import numpy as np
from numpy.random import Generator

from localregret.engine.compiled import LANES, compile_for, fits_lanes
from localregret.engine.draws import InlineGenerator, LaneGenerator, lane_generator
from localregret.engine.lanes import LaneArray
from localregret.engine.oracle import Oracle
from localregret.engine.play import RunningGame
from localregret.engine.protocols import LearnerState
from localregret.engine.vectors import Setting, Vector

# A game whose losses keep more than this is played alone, since its lanes would take eight times the memory.
MAX_BYTES = 2**23


def play_lanes(state: LearnerState, oracle: Oracle, rng: Generator, first: int, last: int, regret: Vector) -> int:
    """Play these rounds, and return the queries of each game."""
    queries = 0
    for t in range(first, last + 1):
        oracle.loss.advance(t, state.x)
        regret[0] += oracle.loss.squared_gradient(state.x)
        oracle.used[0] = 0
        state.step(t, oracle, rng)
        queries += oracle.used[0]
    return queries


def play_all(games: Sequence[RunningGame], burn_in: int) -> list[float]:
    """Play new games to their end, and return each one's regret after `burn_in` rounds.

    Those that differ only in their vectors and seeds share a loop.
    """
    alike: dict[Hashable, list[RunningGame]] = {}
    for game in filter(can_share_a_loop, games):
        alike.setdefault((game.rounds, _what_lanes_share(game.parts)), []).append(game)
    early: dict[RunningGame, float] = {}
    for group in alike.values():
        for start in range(0, len(group), LANES):
            early.update(_play_together(group[start : start + LANES], burn_in))
    for game in games:
        if game not in early:
            early[game] = game.play_to(burn_in)
            game.play_to(game.rounds)
    return [early[game] for game in games]


def _play_together(games: list[RunningGame], burn_in: int) -> Iterator[tuple[RunningGame, float]]:
    """A game that diverged or stood still is left unplayed. Alone, it tells when and why."""
    (state, oracle, rng), regret = _joined([game.parts for game in games]), LaneArray.of([np.zeros(1)])
    loop, chunk = compile_for(play_lanes, state, oracle.loss), games[0].chunk

    def play(before: int, last: int) -> int:
        return sum(loop(state, oracle, rng, t + 1, min(last, t + chunk), regret) for t in range(before, last, chunk))

    queries, early = play(0, burn_in), regret.copy()
    queries += play(burn_in, games[0].rounds)
    has_drawn = any(field.drawn.any() for field in (rng, *oracle, *oracle.loss) if isinstance(field, LaneGenerator))
    for lane, game in enumerate(games):
        x, paid = state.x.lane(lane), float(regret.lane(lane)[0])
        if np.isfinite(paid + x).all() and ((x != game.state.x).any() or not queries):
            game.end_with(x, paid, queries, has_drawn)
            yield game, float(early.lane(lane)[0])


def can_share_a_loop(game: RunningGame) -> bool:
    is_new_and_plain = game.is_compiled and not (game.t or game.iterates.size or game.by_round.size)
    return is_new_and_plain and fits_lanes(game.state) and fits_lanes(game.loss) and _bytes(game.loss) <= MAX_BYTES


def _bytes(loss: Any) -> int:
    return sum(field.nbytes for field in loss if type(field) is np.ndarray)


def _is_own(field: object) -> bool:
    return isinstance(field, InlineGenerator) or (isinstance(field, np.ndarray) and field.dtype == float)


def _are_settings(state: object) -> list[bool]:
    return [hint is Setting for hint in type(state).__annotations__.values()]


def _what_lanes_share(value: Any, is_setting: bool = False) -> Hashable:
    if type(value) is np.ndarray:
        return value.shape if _is_own(value) and not is_setting else value.tobytes()
    if isinstance(value, tuple):
        fields = () if _is_own(value) else map(_what_lanes_share, value, _are_settings(value))
        return type(value), *fields
    return cast(Hashable, value)


def _joined(copies: Sequence[Any]) -> Any:
    """One state, whose vectors and generators have a lane for each of these."""
    first = copies[0]
    if isinstance(first, InlineGenerator):
        return lane_generator(copies)
    if isinstance(first, tuple):
        fields = zip(zip(*copies, strict=True), _are_settings(first), strict=True)
        return type(first)(*(field[0] if is_setting else _joined(field) for field, is_setting in fields))
    return LaneArray.of(copies) if _is_own(first) else first
