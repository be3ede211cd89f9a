"""The round loop, which measures the local regret of Definition 1."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike, NDArray

from localregret.engine.compiled import compile_for
from localregret.engine.oracle import Oracle
from localregret.engine.protocols import Learner, LearnerState, Stream
from localregret.engine.vectors import Vector
from localregret.errors import InputError, OracleError, require_count, require_nonnegative, require_whole

# Compiled code returns to Python after about this many coordinate updates, so that Ctrl-C is heard.
CHUNK_WORK = 2**22
# The entries of a game's tally.
ROUND, QUERIES = range(2)


def play_rounds(
    state: LearnerState,
    oracle: Oracle,
    rng: Generator,
    last: int,
    regret: float,
    tally: NDArray[np.int64],
    iterates: Vector,
) -> float:
    """Continue to round `last`. The regret is carried in, so that chunking cannot change its rounding."""
    for t in range(tally[ROUND] + 1, last + 1):
        tally[ROUND] = t
        oracle.loss.advance(t, state.x)
        if iterates.size:
            for i in range(state.x.size):
                iterates[t - 1, i] = state.x[i]
        regret += oracle.loss.squared_gradient(state.x)
        if not math.isfinite(regret):
            break
        oracle.used[0] = 0
        state.step(t, oracle, rng)
        tally[QUERIES] += oracle.used[0]
    return regret


class RunningGame:
    """One learner against one stream, played in as many stretches as the caller likes."""

    def __init__(
        self,
        learner: Learner,
        stream: Stream,
        *,
        window: int,
        rounds: int,
        seed: int = 0,
        start: ArrayLike | None = None,
        sigma: float = 0.0,
        keep_iterates: bool = False,
        compiled: bool = True,
    ) -> None:
        x = check_game(learner, stream, window, rounds, start, sigma)
        require_whole(0, seed=seed)
        self._generators = np.random.default_rng(seed).spawn(3)
        self._unused_generators = _generator_states(self._generators)
        stream_rng, noise_rng, self._rng = self._generators
        self.rounds = int(rounds)
        self.loss = stream.open(int(window), stream_rng)
        self.state = learner.begin(x)
        self.iterates = np.full((rounds if keep_iterates else 0, x.size), np.nan)
        self.regret = 0.0
        self.diverged_at: int | None = None
        self._tally = np.zeros(2, np.int64)
        gives_gradients, used = learner.feedback == "gradient", np.zeros(1, np.int64)
        self._oracle = Oracle(self.loss, x.size, gives_gradients, int(learner.budget), float(sigma), noise_rng, used)
        # Only NamedTuples can be compiled; any other state holds a user's Python callables.
        if compiled and isinstance(self.state, tuple) and isinstance(self.loss, tuple):
            self._loop = compile_for(play_rounds, self.state, self.loss)
            self._chunk = max(64, CHUNK_WORK // (x.size * max(1, learner.budget)))
        else:
            self._loop, self._chunk = play_rounds, 1

    @property
    def t(self) -> int:
        """The last round played."""
        return int(self._tally[ROUND])

    @property
    def queries(self) -> int:
        return int(self._tally[QUERIES])

    @property
    def deterministic(self) -> bool:
        """Whether no random number has been drawn, so that every seed gives this run."""
        return _generator_states(self._generators) == self._unused_generators

    def play_to(self, last: int) -> float:
        """Play up to round `last`, and return the regret so far: NaN once the run has diverged."""
        last = min(int(last), self.rounds)
        while self.t < last and self.diverged_at is None:
            try:
                with np.errstate(all="ignore"):
                    stop = min(last, self.t + self._chunk)
                    self.regret = self._loop(
                        self.state, self._oracle, self._rng, stop, self.regret, self._tally, self.iterates
                    )
            except OverflowError:
                self.regret = math.nan
            except OracleError as error:
                raise OracleError(f"round {self.t}: {error}") from None
            except (Exception, SystemExit) as error:
                error.add_note(f"in round {self.t}")
                raise
            if not (math.isfinite(self.regret) and np.isfinite(self.state.x).all()):
                self.regret, self.diverged_at = math.nan, self.t
        return float(self.regret)


def _generator_states(generators: list[Generator]) -> list[object]:
    return [rng.bit_generator.state for rng in generators]


def check_game(
    learner: Learner, stream: Stream, window: int, rounds: int, start: ArrayLike | None, sigma: float
) -> Vector:
    """Refuse an impossible game, or return its first point."""
    require_count(window=window, rounds=rounds)
    require_nonnegative(sigma=sigma)
    if window > rounds:
        raise InputError(f"the window w = {window} exceeds the number of rounds T = {rounds}")
    if sigma > 0 and learner.feedback != "gradient":
        raise InputError(f"sigma adds noise to gradients, but {learner.name} queries values")
    x = np.zeros(stream.dim) if start is None else np.array(start, dtype=float, ndmin=1)
    if x.shape != (stream.dim,) or not np.isfinite(x).all():
        raise InputError(f"start must be {stream.dim} finite numbers, not {start!r}")
    return x


@dataclass(frozen=True)
class Run:
    """The outcome of a game, as `play` returns it.

    >>> import localregret as lr
    >>> run = lr.play(lr.OGD(0.5), lr.stiff_wave(2, 8), window=8, rounds=40, keep_iterates=True)
    >>> run.queries, run.iterates.shape, run.diverged_at
    (40, (40, 2), None)
    """

    regret: float
    """The sum over rounds of |grad F_t(x_t)|^2, or NaN if the run diverged."""
    queries: int
    """How many values or gradients the learner asked for in all."""
    iterates: Vector | None
    """If kept, one row a round: row 0 is x_1."""
    diverged_at: int | None
    """The round in which NaN or overflow was seen, if any."""


def play(
    learner: Learner,
    stream: Stream,
    *,
    window: int,
    rounds: int,
    seed: int = 0,
    start: ArrayLike | None = None,
    sigma: float = 0.0,
    keep_iterates: bool = False,
) -> Run:
    """Play a learner against a stream, and measure its local regret.

    Args:
        learner: Such as `OGD(eta)`, or an `Algorithm` of your own.
        stream: The losses f_1, f_2, ...
        window: w. In round t the learner meets F_t, the sum of the last w losses over w.
        rounds: T, at least w.
        seed: It fixes the stream, the noise and the learner's draws.
        start: x_1, by default 0.
        sigma: Gaussian noise of total variance sigma^2 is added to each gradient.
        keep_iterates: Whether to return every point played.

    >>> import localregret as lr
    >>> bowl = lr.FunctionStream(lambda t, x: x @ x / 2, lambda t, x: x, dim=1)
    >>> lr.play(lr.OGD(eta=0.5), bowl, window=1, rounds=3, start=[1.0]).regret   # 1 + 1/4 + 1/16
    1.3125
    """
    game = RunningGame(
        learner,
        stream,
        window=window,
        rounds=rounds,
        seed=seed,
        start=start,
        sigma=sigma,
        keep_iterates=keep_iterates,
    )
    regret = game.play_to(rounds)
    return Run(regret, game.queries, game.iterates if keep_iterates else None, game.diverged_at)
