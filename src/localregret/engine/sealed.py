"""The oracle as a user's Python gets it: it answers queries, and gives no way to the losses or to the count.

A step is compiled only if it has passed a trial as Python, with this oracle. That catches a mistake which would spoil
a score. It is no sandbox against code that is written to cheat.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from localregret.engine.answers import real_numbers
from localregret.engine.oracle import WRONG_OUT, Oracle
from localregret.engine.vectors import Vector
from localregret.errors import OracleError

SETTINGS = ("dim", "budget", "sigma")


class Sealed:
    def __init__(self, oracle: Oracle) -> None:
        def point(y: ArrayLike) -> Vector:
            return real_numbers(y, (oracle.dim,), "the point that the learner queried", OracleError)

        def gradient_into(out: Vector, x: ArrayLike) -> None:
            if not isinstance(out, np.ndarray):
                raise OracleError(WRONG_OUT)
            oracle.guarded_gradient_into(out, point(x))

        self.value = lambda x: oracle.value(point(x))
        self.gradient = lambda x: oracle.gradient(point(x))
        self.gradient_into = gradient_into
        vars(self).update({name: getattr(oracle, name) for name in SETTINGS})

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        raise OracleError(f"the oracle has no {name!r}: it gives a value or a gradient, within the budget")
