"""A user's learner that is an object: one with a `step`, or an outside optimiser with `ask` and `tell`."""

import math
import reprlib
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from localregret.engine.learner import Feedback, Learner
from localregret.engine.oracle import Oracle
from localregret.engine.sealed import Sealed
from localregret.engine.vectors import Vector
from localregret.errors import InputError, require_count, require_keys
from localregret.learners.own import move_to_answer, require_arguments, short_game_failure

_repeatable: set[Callable[..., Any]] = set()


@dataclass(frozen=True)
class Stateful(Learner):
    """A learner whose state is an object, made afresh for each game by `make(x1, rng, *parameters)`. It runs as Python.

    The object has a method `step(t, x, oracle)`, which returns x_{t+1}. Or it is an optimiser whose `ask()` gives a
    point or a list of points, and whose `tell(asked, measured)` takes them back with their values. It then gets
    `budget` of them a round, so a longer list is measured over several rounds.

    Args:
        make: A class, or a function that returns the object. Its random numbers must come from `rng`.
        name: Its label in tables and figures.
        feedback: "value" or "gradient": which of the two the oracle answers.
        budget: The most queries in one round.
        parameters: They are passed to `make` after `rng`.
        played: A function that gives an optimiser's point to play. By default, the mean of the points that it asks for.

    >>> import localregret as lr
    >>> class Decaying:
    ...     def __init__(self, x, rng, eta):
    ...         self.eta = eta
    ...     def step(self, t, x, oracle):
    ...         self.eta /= 2
    ...         return x - self.eta * oracle.gradient(x)
    >>> bowl = lr.FunctionStream(lambda t, x: x @ x / 2, lambda t, x: x, dim=1)
    >>> learner = lr.Stateful(Decaying, feedback="gradient", parameters=(1,))
    >>> lr.play(learner, bowl, window=1, rounds=3, start=[8], keep_iterates=True).iterates.ravel()
    array([8., 4., 3.])
    """

    make: Callable[..., Any]
    _: KW_ONLY
    name: str = "Your learner"
    feedback: Feedback = "value"
    budget: int = 1
    parameters: tuple[Any, ...] = ()
    played: Callable[[Any], ArrayLike] | None = None
    _limit: float = field(default=math.inf, repr=False)
    _checked: bool = field(default=False, repr=False)

    is_built_in = False

    def __post_init__(self) -> None:
        require_keys("oracle", [self.feedback], ["gradient", "value"])
        require_count(budget=self.budget)
        if not callable(self.make):
            raise InputError(f"make must be a class or a function, so that each game starts afresh, not {self.make!r}")
        require_arguments(self.make, "make", ["x", "rng"], self.parameters)

    def begin(self, x: Vector) -> "ObjectState":
        if not self._checked and self.make not in _repeatable:
            remedy = "seed the object from `rng`, and keep its state in the object"
            if not short_game_failure(replace(self, _checked=True), x, remedy):
                _repeatable.add(self.make)
        return ObjectState(self, x)

    def why_not_compiled(self, dim: int) -> str:
        return "It is an object."


@dataclass
class ObjectState:
    learner: Stateful
    x: Vector
    made: Any = None

    def step(self, t: int, oracle: Oracle, rng: Generator) -> None:
        if self.made is None:  # the object needs the game's generator, which `begin` does not get
            self.made = self.learner.make(self.x.copy(), rng, *self.learner.parameters)
            if hasattr(self.made, "ask") and hasattr(self.made, "tell"):
                self.made = AskAndTell(self.made, self.learner)
            elif not hasattr(self.made, "step"):
                raise InputError(f"make must give an object with step, or with ask and tell, not {self.made!r}")
        move_to_answer(self.x, self.made.step(t, self.x.copy(), Sealed(oracle)), self.learner._limit)


class AskAndTell:
    """An outside optimiser, wrapped so that it has a `step`."""

    def __init__(self, optimiser: Any, learner: Stateful) -> None:
        self.optimiser, self.learner = optimiser, learner
        self.points: list[Any] = []
        self.measured: list[Any] = []

    def ask(self) -> None:
        self.asked = self.optimiser.ask()
        given = getattr(self.asked, "value", self.asked)  # Nevergrad wraps its point in a candidate
        try:
            points = np.asarray(given, dtype=float)
        except (TypeError, ValueError):
            points = np.empty(0)
        if given is None or not points.size:
            raise InputError(
                f"ask() gave no point, but a {type(given).__name__}: {reprlib.repr(given)}. It must give d "
                "numbers, or a list of such points. Wrap the optimiser in a class whose ask() returns the point's "
                "coordinates, and whose tell(asked, measured) passes the measurement on"
            )
        self.is_list = points.ndim > 1
        self.points, self.measured = list(points) if self.is_list else [points], []

    def step(self, t: int, x: Vector, oracle: Sealed) -> ArrayLike:
        query = oracle.value if self.learner.feedback == "value" else oracle.gradient
        if not self.points:
            self.ask()
        for _ in range(self.learner.budget):
            self.measured.append(query(self.points[len(self.measured)]))
            if len(self.measured) == len(self.points):
                self.optimiser.tell(self.asked, self.measured if self.is_list else self.measured[0])
                self.ask()
        return self.learner.played(self.optimiser) if self.learner.played else np.mean(self.points, axis=0)
