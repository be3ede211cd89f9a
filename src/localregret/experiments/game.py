"""Games as experiments. `Play` measures regret, and the other experiments hold a game and measure something else."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, asdict, dataclass, fields, replace
from itertools import islice
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import numpy as np

from localregret.engine.compiled import HAS_LANES, LANES
from localregret.engine.constants import UNIT, Constants
from localregret.engine.learner import Learner
from localregret.engine.play import RunningGame, check_game
from localregret.engine.stream import Stream, first_point, require_stream, runs_as_python
from localregret.engine.vectors import Vector
from localregret.errors import InputError, require_whole
from localregret.experiments.cell import Experiment, Row
from localregret.experiments.cost import game_work
from localregret.streams.audit import audit

MAX_STORED_NUMBERS = 2**24
# A chain's dimension grows with T, w and 1/sigma, and even checking a game makes vectors of that size.
MAX_DIMENSION = 2**24
# Fewer games than this are quicker one at a time.
FEWEST_LANES = 3
Measures = dict[str, float]


@dataclass(frozen=True)
class Game:
    """A learner and the rules that it plays by: all of a game but its losses."""

    learner: Learner
    _: KW_ONLY
    window: int
    rounds: int
    constants: Constants = UNIT
    burn_in: int = 0
    sigma: float = 0.0
    start: tuple[float, ...] | None = None

    if TYPE_CHECKING:  # a field of one subclass, and a property of the other

        @property
        def dim(self) -> int: ...

    def __post_init__(self) -> None:
        if self.dim > MAX_DIMENSION:
            raise InputError(f"its losses have {self.dim:,} coordinates, past the limit of {MAX_DIMENSION:,}")
        check_game(self.learner, self.dim, self.window, self.rounds, self.start, self.sigma)
        if not isinstance(self.constants, Constants):
            raise InputError(f"constants must be Constants(M, L0, L1), not {self.constants!r}")
        if not 0 <= self.burn_in < self.rounds:
            raise InputError(f"a burn-in of {self.burn_in} rounds leaves none of T = {self.rounds}")

    @property
    def x1(self) -> Vector:
        return first_point(self.start, self.dim)

    def rules(self, **changes: Any) -> dict[str, Any]:
        """Its keyword arguments, from which to make another kind of game."""
        return {field.name: getattr(self, field.name) for field in fields(Game) if field.kw_only} | changes

    def on(self, stream: Stream, **changes: Any) -> "Play":
        return Play(self.learner, stream, **self.rules(**changes))

    @property
    def work(self) -> float:
        return game_work(self.learner, self.dim, self.window, self.rounds, getattr(self, "stream", None))

    @property
    def runs_users_code(self) -> bool:
        return not self.learner.is_built_in

    def describe(self) -> Row:
        tuning = {name: getattr(self.learner, name) for name in ("eta", "delta") if hasattr(self.learner, name)}
        sizes = {"d": self.dim, "w": self.window, "T": self.rounds}
        sizes |= {"K": self.learner.inner_steps} if hasattr(self.learner, "inner_steps") else {}
        return {"learner": self.learner.name, **sizes, **tuning, **constant_columns(self.constants)}


@dataclass(frozen=True)
class OpenGame(Game):
    """A game in `dim` dimensions whose losses are still to be chosen, as by the adversary."""

    dim: int


@dataclass(frozen=True)
class Play(Game, Experiment):
    """One game, as an experiment that a sweep runs once for each seed.

    It measures `total` regret, `regret` per round, the `rate` per round after `burn_in` rounds, and
    `queries` per round.

    Args:
        learner, stream, window, rounds, sigma, start: As for `play`.
        constants: Those that the claim assumes, by default all 1. They must cover the stream.
        burn_in: The rounds that `rate` leaves out.
        checkpoints: If given, a run has a row for each of this many rounds `t`, with the measures up to that round.

    >>> import localregret as lr
    >>> bowl = lr.FunctionStream(lambda t, x: x @ x / 2, lambda t, x: x, dim=1)
    >>> found = lr.Play(lr.OGD(0.5), bowl, window=1, rounds=2, burn_in=1, start=(2,)).measure(seed=0)
    >>> found["total"], found["regret"], found["rate"]
    (5.0, 2.5, 1.0)
    """

    stream: Stream
    _: KW_ONLY
    checkpoints: int = 0

    def __post_init__(self) -> None:
        require_stream(self.stream)
        super().__post_init__()
        require_whole(0, checkpoints=self.checkpoints)

    @property
    def dim(self) -> int:
        return self.stream.dim

    @property
    def runs_users_code(self) -> bool:
        return runs_as_python(self.stream) or super().runs_users_code

    def audit(self) -> None:
        audit(self.stream, self.constants, self.rounds)

    def begin(self, seed: int, keep_iterates: bool = False) -> RunningGame:
        return RunningGame(
            self.learner,
            self.stream,
            window=self.window,
            rounds=self.rounds,
            seed=seed,
            start=self.start,
            sigma=self.sigma,
            keep_iterates=keep_iterates,
        )

    def with_iterates(self, seed: int) -> RunningGame:
        """The finished game, with every point that was played."""
        game = self.begin(seed, keep_iterates=True)
        game.play_to(self.rounds)
        return game

    def measure(self, seed: int) -> Measures:
        game = self.begin(seed)
        measured = self.finish(game, game.play_to(self.burn_in))
        game.warn()
        return measured

    def finish(self, game: RunningGame, regret_in_burn_in: float) -> Measures:
        total = game.play_to(self.rounds)
        game.require_accuracy(after=int(self.burn_in))
        return {
            "total": total,
            "regret": total / game.rounds,
            "rate": (total - regret_in_burn_in) / int(self.rounds - self.burn_in),
            "queries": game.queries / game.t,
            "deterministic": game.deterministic,
        }

    def run(self, seed: int) -> list[Row]:
        if not self.checkpoints:
            return [{**self.measure(seed)}]
        game, rows = self.begin(seed), list[Row]()
        for t in rounds_spread_over(self.rounds, self.checkpoints):
            total = game.play_to(t)
            game.require_accuracy()
            rows.append({"t": t, "total": total, "regret": total / t, "queries": game.queries / game.t})
        game.warn()
        return [row | {"deterministic": game.deterministic} for row in rows]

    def run_each(self, seeds: Sequence[int]) -> Iterator[Row | Sequence[Row]]:
        if type(self) is not Play or self.checkpoints:  # a user's subclass may measure anything
            return super().run_each(seeds)
        return ({**measured} for measured in measure_all((self, seed) for seed in seeds))


def measure_all(runs: Iterable[tuple[Any, int]]) -> Iterator[Measures]:
    """`game.measure(seed)` for each pair in turn. The games may differ only in their losses."""
    waiting = iter(runs)
    while batch := list(islice(waiting, LANES)):
        yield from _measure_in_lanes(batch) or (game.measure(seed) for game, seed in batch)


def _measure_in_lanes(batch: Sequence[tuple[Any, int]]) -> Iterator[Measures] | None:
    """None if these games cannot share a loop, or would gain nothing by it."""
    first, seed = batch[0]
    if not HAS_LANES or len(batch) < FEWEST_LANES or type(first) is not Play or first.runs_users_code:
        return None
    from localregret.engine.lanes.play import can_share_a_loop, play_all  # it imports Numba

    if not can_share_a_loop(running := first.begin(seed)):
        return None
    games = [running, *(game.begin(seed) for game, seed in batch[1:])]

    def measured(game: RunningGame, regret_in_burn_in: float) -> Measures:
        game.warn()
        return dict(first.finish(game, regret_in_burn_in))

    return map(measured, games, play_all(games, int(first.burn_in)))


def constant_columns(constants: Constants) -> dict[str, float]:
    return {**asdict(constants), "trivial": constants.L0**2}


def rounds_spread_over(rounds: int, count: int) -> list[int]:
    return list(np.unique(np.linspace(0, rounds, min(count, rounds) + 1).round().astype(int))[1:].tolist())


def require_room_for_iterates(game: Game) -> None:
    if game.rounds * game.dim > MAX_STORED_NUMBERS:
        raise InputError(f"T times d may be at most {MAX_STORED_NUMBERS:,} where iterates are kept")


Held = TypeVar("Held", bound=Game)


@dataclass(frozen=True)
class GameExperiment(Experiment, Generic[Held]):
    """An experiment that holds a game, and takes its cost and its columns from it."""

    game: Held

    @property
    def work(self) -> float:
        return self.game.work

    @property
    def runs_users_code(self) -> bool:
        return self.game.runs_users_code

    def describe(self) -> Row:
        return self.game.describe()

    def audit(self) -> None:
        if isinstance(self.game, Play):
            self.game.audit()


@dataclass(frozen=True)
class IterateExperiment(GameExperiment[Held]):
    """One that reads every point played, and so needs a short game."""

    def __post_init__(self) -> None:
        require_room_for_iterates(self.game)


def game_of(experiment: Experiment) -> Game | None:
    """The game that an experiment is or holds, if any."""
    game = experiment.game if isinstance(experiment, GameExperiment) else experiment
    return game if isinstance(game, Game) else None


def with_learner(experiment: Any, learner: Learner) -> Any:
    """The same experiment, with another learner in its game."""
    if isinstance(experiment, GameExperiment):
        return replace(experiment, game=replace(experiment.game, learner=learner))
    return replace(experiment, learner=learner)
