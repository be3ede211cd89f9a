"""Playing up to eight games in one loop, each in a lane of the processor's vector registers.

A lane runs the same source on the same random numbers as a game alone. Only a long sum may round differently.
"""

from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.random import Generator

from localregret.engine.compiled import LANES, compile_for, fits_lanes
from localregret.engine.draws import InlineGenerator, catch_up, lane_generator
from localregret.engine.lanes import LaneArray
from localregret.engine.oracle import Oracle
from localregret.engine.play import Parts, RunningGame
from localregret.engine.protocols import LearnerState
from localregret.engine.vectors import Setting, Vector

# A game with more state than this is played alone, since its lanes would take eight times the memory.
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


def regrets_at(stops: Sequence[int], games: Sequence[RunningGame]) -> list[list[float]]:
    """For each new game, `play_to` at each stop. Games that differ only in vectors and seeds share a loop."""
    alike: dict[Hashable, list[RunningGame]] = {}
    for game in filter(can_share_a_loop, games):
        alike.setdefault(tuple(_what_lanes_share(game.parts)), []).append(game)
    found: dict[RunningGame, list[float]] = {}
    for group in alike.values():
        for start in range(0, len(group), LANES):
            found.update(_play_together(group[start : start + LANES], stops))
    return [found.get(game) or [game.play_to(last) for last in stops] for game in games]


def _play_together(games: list[RunningGame], stops: Sequence[int]) -> Iterator[tuple[RunningGame, list[float]]]:
    """A game that diverged or stood still is left unplayed. Alone, it tells when and why."""
    parts, regret = _joined([game.parts for game in games]), LaneArray.of([np.zeros(1)])
    loop, chunk = compile_for(play_lanes, parts.state, parts.oracle.loss), games[0].chunk
    queries, so_far = 0, list[LaneArray]()
    for before, last in pairwise([0, *stops]):
        for start in range(before, last, chunk):
            queries += loop(parts.state, parts.oracle, parts.rng, start + 1, min(last, start + chunk), regret)
        so_far.append(regret.copy())
    for lane, game in enumerate(games):
        x, paid = parts.state.x.lane(lane), [float(regret.lane(lane)[0]) for regret in so_far]
        has_moved = bool((x != game.state.x).any())
        if np.isfinite(paid[-1] + x).all() and (has_moved or not queries):
            _copy_back(game.parts, parts, lane)
            game.record(stops[-1], paid[-1], queries, has_moved)
            yield game, paid


def can_share_a_loop(game: RunningGame) -> bool:
    if game.t or not (game.is_compiled and fits_lanes(game.state) and fits_lanes(game.loss)):
        return False
    size = sum(field.nbytes for field, _ in _fields(game.parts) if isinstance(field, np.ndarray))
    return size <= MAX_BYTES and not (game.iterates.size or game.by_round.size)


def _fields(state: Any) -> Iterator[tuple[Any, bool]]:
    """Each field at any depth, and whether every lane has its own."""
    for field, is_setting in zip(state, _are_settings(state), strict=True):
        if isinstance(field, tuple) and not _is_own(field):
            yield type(field), False
            yield from _fields(field)
        else:
            yield field, _is_own(field) and not is_setting


def _is_own(field: object) -> bool:
    return isinstance(field, InlineGenerator) or (isinstance(field, np.ndarray) and field.dtype == float)


def _are_settings(state: object) -> list[bool]:
    return [hint is Setting for hint in type(state).__annotations__.values()]


def _what_lanes_share(parts: Parts) -> Iterator[Hashable]:
    for field, is_own in _fields(parts):
        if isinstance(field, np.ndarray):
            yield field.shape if is_own else field.tobytes()
        elif not is_own:
            yield field


def _joined(copies: Sequence[Any]) -> Any:
    """One state, whose vectors and generators have a lane for each of these."""
    first = copies[0]
    if isinstance(first, InlineGenerator):
        return lane_generator(copies)
    if isinstance(first, tuple):
        fields = zip(zip(*copies, strict=True), _are_settings(first), strict=True)
        return type(first)(*(field[0] if is_setting else _joined(field) for field, is_setting in fields))
    return LaneArray.of(copies) if _is_own(first) else first


def _copy_back(own: Any, joined: Any, lane: int) -> None:
    if isinstance(own, InlineGenerator):
        catch_up(own, joined, lane)
    elif isinstance(joined, LaneArray):
        own[...] = joined.lane(lane)
    elif isinstance(own, tuple):
        for fields in zip(own, joined, strict=True):
            _copy_back(*fields, lane)
