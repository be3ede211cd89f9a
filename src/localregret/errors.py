"""The errors that users are meant to read, and the guards that raise them."""

import math
from collections.abc import Collection, Iterable
from difflib import get_close_matches
from numbers import Integral, Real


class InputError(ValueError):
    """Something that the user gave is wrong. The command line prints the message and no traceback.

    >>> import localregret as lr
    >>> lr.OGD(eta=-1)
    Traceback (most recent call last):
    localregret.errors.InputError: eta must be a positive, finite number, not -1
    """


class OracleError(RuntimeError):
    """A learner asked for something that its oracle does not give.

    >>> import localregret as lr
    >>> lr.play(lr.OGD(0.5), lr.FunctionStream(lambda t, x: 0.0, dim=1), window=1, rounds=1)
    Traceback (most recent call last):
    localregret.errors.OracleError: round 1: the learner asked for a gradient, but this FunctionStream has none
    """


class GameWarning(UserWarning):
    """A game was played, but its regret may mislead."""


def require_positive(**values: float) -> None:
    for name, value in values.items():
        if not (isinstance(value, Real) and 0 < value < math.inf):
            raise InputError(f"{name} must be a positive, finite number, not {value!r}")


def require_nonnegative(**values: float) -> None:
    for name, value in values.items():
        if not (isinstance(value, Real) and 0 <= value < math.inf):
            raise InputError(f"{name} must be a finite number, 0 or more, not {value!r}")


def require_finite(**values: float) -> None:
    for name, value in values.items():
        if not (isinstance(value, Real) and math.isfinite(value)):
            raise InputError(f"{name} must be a finite number, not {value!r}")


def require_whole(least: int, /, **values: object) -> None:
    for name, value in values.items():
        if not (isinstance(value, Integral) and int(value) >= least):
            raise InputError(f"{name} must be a whole number, {least} or more, not {value!r}")


def require_count(**values: object) -> None:
    require_whole(1, **values)


def require_keys(where: str, given: Iterable[object], allowed: Collection[str]) -> None:
    """Refuse a name that is not allowed, and suggest the nearest one."""
    for key in given:
        if key not in allowed:
            folded = {name.lower(): name for name in allowed}
            near = get_close_matches(str(key).lower(), folded, n=1)
            hint = f"Did you mean {folded[near[0]]!r}?" if near else f"Choose from: {', '.join(allowed)}."
            raise InputError(f"{where}: {key!r} is not known. {hint}")
