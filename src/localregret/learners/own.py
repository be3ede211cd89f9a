"""What a user's learners have in common, whether they are a function or an object."""

import inspect
import math
from collections.abc import Callable, Collection, Sequence

from localregret.engine.answers import real_numbers
from localregret.engine.compiled import counts_references, kernel
from localregret.engine.learner import Learner
from localregret.engine.play import RunningGame
from localregret.engine.vectors import Vector, copy_into
from localregret.errors import InputError, OracleError
from localregret.streams.instances import stiff_wave


def require_arguments(function: Callable[..., object], name: str, fixed: Sequence[str], tuned: object) -> None:
    if not isinstance(tuned, Collection):
        raise InputError(f"parameters must be a tuple, such as ({tuned!r},)")
    try:
        inspect.signature(function).bind(*fixed, *tuned)
    except TypeError:
        wanted = f"({', '.join(fixed)}) and then {len(tuned)} tuned parameter(s)"
        raise InputError(f"{name} must take {wanted}, but takes {inspect.signature(function)}") from None


@kernel
@counts_references
def move_to(x: Vector, answer: Vector, limit: float) -> None:
    if answer.ndim != 1 or answer.size != x.size:
        raise OracleError("the learner's next point has the wrong shape; it must be (d,)")
    size = max(abs(answer.max()), abs(answer.min()))  # any NaN comes through
    if not math.isfinite(size):
        raise OracleError("the learner's next point has NaN or infinity")
    if size > limit:
        raise OracleError("the learner's next point is too large: beyond 1e12, rounding hides how the losses change")
    copy_into(x, answer)


def move_to_answer(x: Vector, answer: object, limit: float) -> None:
    """For a step that runs as Python, and so may return anything."""
    if answer is None:
        raise OracleError("the learner's step must return the next point as a NumPy array")
    move_to(x, real_numbers(answer, x.shape, "the learner's next point", OracleError), limit)


def play_briefly(learner: Learner, start: Vector) -> list[float]:
    game = RunningGame(learner, stiff_wave(start.size, 4), window=4, rounds=16, start=start)
    game.play_to(16)
    return list(game.state.x)


def short_game_failure(learner: Learner, start: Vector, remedy: str) -> str:
    """Why the learner fails a short game, if it does. It is refused if two games with one seed differ."""
    try:
        first, second = play_briefly(learner, start), play_briefly(learner, start)
    except Exception as error:  # it may be made for other losses, and a real fault shows again in the real game
        return f"It fails a short game on a wave: {error}"
    if first != second:
        raise InputError(f"two games with one seed differ: {remedy}")
    return ""
