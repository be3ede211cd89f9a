"""Experiments that measure regret."""

from dataclasses import KW_ONLY, asdict, dataclass

from localregret.engine.constants import UNIT, Constants
from localregret.engine.play import RunningGame, check_game
from localregret.engine.protocols import Learner, Stream
from localregret.errors import InputError
from localregret.experiments.cell import Experiment, Row
from localregret.streams.audit import audit

MAX_STORED_NUMBERS = 2**24


@dataclass(frozen=True)
class Play(Experiment):
    """One game, as an experiment that a sweep runs once for each seed.

    It measures `total` regret, `regret` per round, the `rate` per round after `burn_in` rounds, and
    `queries` per round.

    Args:
        learner, stream, window, rounds, sigma, start: As for `play`.
        constants: Those that the claim assumes, by default all 1. They must cover the stream.
        burn_in: The rounds that `rate` leaves out.

    >>> import localregret as lr
    >>> bowl = lr.FunctionStream(lambda t, x: x @ x / 2, lambda t, x: x, dim=1)
    >>> found = lr.Play(lr.OGD(0.5), bowl, window=1, rounds=2, burn_in=1, start=(2,)).measure(seed=0)
    >>> found["total"], found["regret"], found["rate"]
    (5.0, 2.5, 1.0)
    """

    learner: Learner
    stream: Stream
    _: KW_ONLY
    window: int
    rounds: int
    constants: Constants = UNIT
    burn_in: int = 0
    sigma: float = 0.0
    start: tuple[float, ...] | None = None

    def __post_init__(self) -> None:
        check_game(self.learner, self.stream, self.window, self.rounds, self.start, self.sigma)
        if not 0 <= self.burn_in < self.rounds:
            raise InputError(f"a burn-in of {self.burn_in} rounds leaves none of T = {self.rounds}")

    @property
    def work(self) -> float:
        queries = self.learner.budget
        if self.learner.feedback == "gradient":
            queries = min(queries, self.window)  # the double loop stops long before its cap
        return self.rounds * (1 + queries) * self.learner.query_work(self.stream.dim)

    def describe(self) -> Row:
        tuning = {name: getattr(self.learner, name) for name in ("eta", "delta") if hasattr(self.learner, name)}
        sizes = {"d": self.stream.dim, "w": self.window, "T": self.rounds}
        constants = {**asdict(self.constants), "trivial": self.constants.L0**2}
        return {"learner": self.learner.name, **sizes, **tuning, **constants}

    def audit(self) -> None:
        audit(self.stream, self.constants, self.rounds)

    def game(self, seed: int, keep_iterates: bool = False) -> RunningGame:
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

    def measure(self, seed: int) -> dict[str, float]:
        return self.measure_game(self.game(seed))

    def measure_game(self, game: RunningGame) -> dict[str, float]:
        early, total = game.play_to(self.burn_in), game.play_to(self.rounds)
        return {
            "total": total,
            "regret": total / game.rounds,
            "rate": (total - early) / int(self.rounds - self.burn_in),
            "queries": game.queries / game.t,
            "deterministic": game.deterministic,
        }

    def run(self, seed: int) -> list[Row]:
        return [{**self.measure(seed)}]


@dataclass(frozen=True)
class Recorded(Play):
    """A game that is short enough to keep its iterates."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.rounds * self.stream.dim > MAX_STORED_NUMBERS:
            raise InputError(f"T times d may be at most {MAX_STORED_NUMBERS:,} where iterates are kept")

    def finished_game(self, seed: int) -> RunningGame:
        game = self.game(seed, keep_iterates=True)
        game.play_to(self.rounds)
        return game
