"""The cost model: about how many nanoseconds of one core an experiment takes. This is called its `work`.

It sizes shards and time limits, and refuses a grid that would never end. It changes no result.
An experiment that plays many games costs a multiple of one game.
"""

import time

import numpy as np

from localregret.engine.learner import Learner
from localregret.engine.stream import Stream, open_window, runs_as_python
from localregret.engine.vectors import Vector
from localregret.learners.kalman import Kalman
from localregret.streams.table import TableStream

CORE_SECOND = 1e9
CORE_MINUTE, CORE_HOUR = 60 * CORE_SECOND, 3600 * CORE_SECOND
# How many times as long a learner takes if it runs as Python.
PYTHON_FACTOR = 100
# What we spend on one call to a user's losses, besides their own time.
CALL_WORK = 3000


def queries_per_round(learner: Learner, window: int) -> int:
    """The double loop stops long before its cap."""
    return min(learner.budget, window) if learner.feedback == "gradient" else learner.budget


def game_work(learner: Learner, dim: int, window: int, rounds: int, stream: Stream | None = None) -> float:
    """Each round evaluates F_t once for the regret, and once for each query. Most losses cost the same for any w."""
    evaluation = 25.0 + 3 * dim + (2 * dim**2 if isinstance(learner, Kalman) else 0)
    if isinstance(stream, TableStream):
        evaluation *= window / 2
    return rounds * (1 + queries_per_round(learner, window)) * evaluation


def work_of_calls(learner: Learner, stream: Stream, window: int, rounds: int) -> float:
    """The least that calls to a user's losses add to a game. It sizes shards, but counts towards no limit."""
    if not runs_as_python(stream):
        return 0.0
    calls = window if getattr(stream, "makes_a_call_for_each_loss", False) else 10
    return rounds * (1 + queries_per_round(learner, window)) * calls * CALL_WORK


def staircase_work(window: int, rounds: int, points_per_round: int = 1) -> float:
    """To build a staircase or a zigzag, and replay the learner on it."""
    return rounds * points_per_round * (30_000 + 10 * points_per_round * window)


def seconds_in_losses(learner: Learner, stream: Stream, window: int, rounds: int, x: Vector) -> float:
    """No model knows what a user's losses cost. So one round is timed in a short window, and scaled up."""
    if not runs_as_python(stream):
        return 0.0
    w = min(window, 16) if getattr(stream, "makes_a_call_for_each_loss", False) else window
    loss = open_window(stream, w, np.random.default_rng(0))
    for t in range(1, w):
        loss.advance(t, x)
    if getattr(loss, "from_values", None):  # the first measurements also examine the values' precision
        loss.advance(w, x)
        for _ in range(2):
            loss.squared_gradient(x)
    began = time.perf_counter()
    loss.advance(w, x)
    loss.squared_gradient(x)
    measured = time.perf_counter()
    loss.value(x)
    query = time.perf_counter() - measured if learner.feedback == "value" else measured - began
    return rounds * (measured - began + queries_per_round(learner, window) * query) * window / w
