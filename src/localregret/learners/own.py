"""What a user's learners have in common, whether they are a function or an object."""

import inspect
from collections.abc import Callable, Sequence

import numpy as np

from localregret.engine.answers import real_numbers
from localregret.engine.compiled import kernel
from localregret.engine.play import RunningGame
from localregret.engine.protocols import Learner
from localregret.engine.vectors import Vector, copy_into
from localregret.errors import InputError, OracleError
from localregret.streams.instances import stiff_wave


def require_arguments(function: Callable[..., object], name: str, fixed: Sequence[str], tuned: int) -> None:
    try:
        inspect.signature(function).bind(*fixed, *range(tuned))
    except TypeError:
        wanted = f"({', '.join(fixed)}) and then {tuned} tuned parameter(s)"
        raise InputError(f"{name} must take {wanted}, but takes {inspect.signature(function)}") from None


@kernel
def move_to(x: Vector, answer: Vector, limit: float) -> None:
    if answer.ndim != 1 or answer.size != x.size:
        raise OracleError("the learner's next point has the wrong shape; it must be (d,)")
    if not np.isfinite(answer).all():
        raise OracleError("the learner's next point has NaN or infinity")
    if np.abs(answer).max() > limit:
        raise OracleError("the learner's next point is too large: beyond 1e12, rounding hides how the losses change")
    copy_into(x, answer)


def move_to_answer(x: Vector, answer: object, limit: float) -> None:
    """Python code can answer with anything. Code that compiles has answered with real numbers."""
    if answer is None:
        raise OracleError("the learner's step must return the next point as a NumPy array")
    move_to(x, real_numbers(answer, x.shape, "the learner's next point", OracleError), limit)


def play_briefly(learner: Learner, dim: int) -> list[float]:
    game = RunningGame(learner, stiff_wave(dim, 4), window=4, rounds=16)
    game.play_to(16)
    return list(game.state.x)


def require_repeatable(learner: Learner, dim: int, remedy: str) -> None:
    """A learner with other random numbers than the game's would pass for deterministic, and get no interval."""
    if play_briefly(learner, dim) != play_briefly(learner, dim):
        raise InputError(f"two games with one seed differ: {remedy}")
