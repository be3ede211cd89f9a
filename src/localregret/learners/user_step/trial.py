"""Whether a compiled step moves as its Python does, early and late in a game.

Each round starts both forms from the same state, so that a chaotic step cannot magnify their rounding errors.
"""

from collections.abc import Iterable
from copy import deepcopy
from dataclasses import replace
from typing import Any

import numpy as np

from localregret.engine.play import RunningGame
from localregret.engine.vectors import Vector
from localregret.errors import OracleError
from localregret.learners.user_step.captured import found_by
from localregret.streams.wave import TravellingWave

FIRST_ROUNDS = 16
# Late rounds, up to the default horizon of `evaluate`.
LATE_ROUNDS = (2**6, 10**2, 2**10, 10**3, 10**4, 2**14)
LAST_ROUND = 2**24


class _TrialGame(RunningGame):
    def __init__(self, learner: Any, start: Vector) -> None:
        # No two coordinates are alike, since rounding could break a tie between them either way.
        wave = TravellingWave(1.0, np.linspace(1, 0.5, start.size) / np.sqrt(start.size), frequency=0.3)
        own_copy = replace(learner, parameters=deepcopy(learner.parameters))  # a step may write to an array among them
        super().__init__(own_copy, wave, window=4, rounds=LAST_ROUND, start=start)

    def fault_in_round(self, t: int) -> Exception | SystemExit | None:
        """Jump to round t, and play it."""
        self.record.t[0] = t - 1
        try:
            self.play_to(t)
        except (Exception, SystemExit) as error:
            return error
        return None


def first_difference(as_python: Any, compiled: Any, start: Vector) -> str:
    """How the two forms of an Algorithm differ, or an empty text if they agree. Numba's errors are raised."""
    expected, actual = _TrialGame(as_python, start), _TrialGame(compiled, start)
    for t in _rounds([*found_by(as_python.step), *as_python.parameters]):
        fault, compiled_fault = expected.fault_in_round(t), actual.fault_in_round(t)
        if fault and compiled_fault and t > 1:  # either form would end a game here; round 1 shows that it compiles
            break
        if isinstance(compiled_fault, OracleError):
            return f"Compiled, it would stop at {compiled_fault}."
        if compiled_fault:
            raise compiled_fault
        pairs = [(getattr(actual.state, name), getattr(expected.state, name)) for name in ("x", "memory")]
        if fault or not all(np.allclose(*pair, rtol=1e-6, atol=1e-8, equal_nan=True) for pair in pairs):
            return f"Compiled, it would not do in round {t} what it does in Python."
        for array, original in pairs:
            array[:] = original
    return ""


def _rounds(values: Iterable[object]) -> list[int]:
    """The rounds to try. They include each number in the step, which may be a round, as in `if t > 500`."""
    named = [int(value) for value in values if isinstance(value, int | float | np.integer) and 1 <= value < LAST_ROUND]
    around = {t + offset for t in (*LATE_ROUNDS, *named) for offset in (-1, 0, 1)}
    return sorted({*range(1, FIRST_ROUNDS + 1), *around} - {0})
