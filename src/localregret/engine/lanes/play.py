"""Joining up to eight games into one, and playing it.

A lane runs the same source on the same random numbers as a game alone. Long sums and e^x may round otherwise.
"""

from collections.abc import Hashable, Iterator, Sequence
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.random import Generator

from localregret.engine.compiled import LANES, compile_for, fits_lanes
from localregret.engine.lanes import elementary  # noqa: F401 (it declares the forms of kernels for lanes)
from localregret.engine.lanes.draws import InlineGenerator, LaneGenerator, lane_generator
from localregret.engine.lanes.numbers import LaneArray
from localregret.engine.lanes.pcg import LAST_BITS
from localregret.engine.oracle import LearnerState, Oracle
from localregret.engine.play import RunningGame
from localregret.engine.vectors import SharedVector, Vector

# A game whose losses keep more than this is played alone, since its lanes would take eight times the memory.
MAX_LOSS_BYTES = 2**23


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


class Parts(NamedTuple):
    """All of a game that a round changes."""

    state: LearnerState
    oracle: Oracle
    rng: Generator


def _parts(game: RunningGame) -> Parts:
    return Parts(game.state, game.oracle, game.rng)


def play_all(games: Sequence[RunningGame], burn_in: int) -> list[float]:
    """Play new games to their end, and return each one's regret after `burn_in` rounds.

    Those that differ only in their vectors and seeds share a loop.
    """
    alike: dict[Hashable, list[RunningGame]] = {}
    for game in filter(can_share_a_loop, games):
        alike.setdefault((game.rounds, _what_lanes_share(_parts(game))), []).append(game)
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
    """Yield each game with its regret in the burn-in. One that diverged or never moved is left to be played alone."""
    state, oracle, rng = joined = _joined([_parts(game) for game in games])
    regret = LaneArray.of([np.zeros(1)])
    loop, chunk = compile_for(play_lanes, state, oracle.loss), games[0].chunk

    def play(before: int, last: int) -> int:
        return sum(loop(state, oracle, rng, t + 1, min(last, t + chunk), regret) for t in range(before, last, chunk))

    queries, early = play(0, burn_in), regret.copy()
    queries += play(burn_in, games[0].rounds)
    for lane, game in enumerate(games):
        x, total = state.x.lane(lane), float(regret.lane(lane)[0])
        has_moved = (x != game.state.x).any()
        if np.isfinite(total + x).all() and (has_moved or not queries):
            record = game.record
            record.t[0], record.regret[0] = game.rounds, total
            record.queries[0], record.has_moved[0] = queries, has_moved
            game.state.x[:] = x
            _copy_generators(joined, _parts(game), lane)
            yield game, float(early.lane(lane)[0])


def can_share_a_loop(game: RunningGame) -> bool:
    is_new_and_plain = game.is_compiled and not (game.t or game.iterates.size or game.record.regret_by_round.size)
    return is_new_and_plain and fits_lanes(game.state) and fits_lanes(game.loss) and _bytes(game.loss) <= MAX_LOSS_BYTES


def _bytes(loss: Any) -> int:
    return sum(field.nbytes for field in loss if type(field) is np.ndarray)


def _differs_by_lane(field: object) -> bool:
    return isinstance(field, InlineGenerator) or (isinstance(field, np.ndarray) and field.dtype == float)


def _are_shared(state: object) -> list[bool]:
    return [hint is SharedVector for hint in type(state).__annotations__.values()]


def _what_lanes_share(value: Any, is_shared: bool = False) -> Hashable:
    """Games can share a loop if they agree in this: their classes, their numbers, and the shapes of their vectors."""
    if type(value) is np.ndarray:
        return value.shape if _differs_by_lane(value) and not is_shared else value.tobytes()
    if isinstance(value, tuple):
        fields = () if _differs_by_lane(value) else map(_what_lanes_share, value, _are_shared(value))
        return type(value), *fields
    return cast(Hashable, value)


def _joined(copies: Sequence[Any]) -> Any:
    """One state, whose vectors and generators have a lane for each of these."""
    first = copies[0]
    if isinstance(first, InlineGenerator):
        return lane_generator(copies)
    if isinstance(first, tuple):
        fields = zip(zip(*copies, strict=True), _are_shared(first), strict=True)
        return type(first)(*(field[0] if is_shared else _joined(field) for field, is_shared in fields))
    return LaneArray.of(copies) if _differs_by_lane(first) else first


def _copy_generators(joined: Any, own: Any, lane: int) -> None:
    """Leave a game's generators where its lane left them, so that it can tell whether it drew a number."""
    if isinstance(joined, LaneGenerator):
        own.words[:, 0] = joined.words[:LAST_BITS, 0 if joined.is_shared else lane]
    elif isinstance(joined, tuple):
        for joined_field, own_field in zip(joined, own, strict=True):
            _copy_generators(joined_field, own_field, lane)
