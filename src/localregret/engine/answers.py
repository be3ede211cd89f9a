"""Numbers that come from a user's code."""

import math
import reprlib

import numpy as np

from localregret.engine.vectors import Vector


def real_numbers(answer: object, shape: tuple[int, ...], what: str, error: type[Exception]) -> Vector:
    """The answer as floats of this shape. Axes of length 1 may be missing or extra.

    >>> real_numbers([[1], [2]], (2,), "the answer", ValueError)
    array([1., 2.])
    >>> real_numbers(1j, (), "the answer", ValueError)
    Traceback (most recent call last):
    ValueError: the answer must be real, not complex
    """
    if type(answer) is np.ndarray and answer.shape == shape and answer.dtype == float:
        return answer
    try:
        given = np.asarray(answer)
        if given.dtype.kind == "c":
            fault = "must be real, not complex"
        elif answer is None or given.dtype.kind in "US":
            fault = f"must be numbers, not {reprlib.repr(answer)}"
        elif given.squeeze().shape != tuple(n for n in shape if n != 1):
            fault = f"has the wrong shape, {given.shape}; it must be {shape or 'one number'}"
        else:
            return given.astype(float).reshape(shape)
    except OverflowError:
        fault = "is too large for a floating-point number"
    except (TypeError, ValueError):
        fault = f"must be {math.prod(shape)} number(s), not {reprlib.repr(answer)}"
    raise error(f"{what} {fault}")
