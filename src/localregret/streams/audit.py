"""A search for points at which a stream breaks the constants declared for it."""

from dataclasses import asdict

import numpy as np

from localregret.engine.constants import Constants
from localregret.engine.protocols import Stream
from localregret.engine.vectors import Vector
from localregret.errors import InputError

SAMPLED_ROUNDS = 400
# Finite differences of this step err by far less than the slack.
STEP, SLACK = 1e-3, 1.001


def sample_constants(stream: Stream, rounds: int = SAMPLED_ROUNDS, around: Vector | None = None) -> Constants:
    """Lower bounds on M, L0 and L1, from points at many scales in rounds spread over 1..`rounds`.

    The points lie about the origin, or about that round's row of `around`.
    Differences of values never exceed the true constants, so nothing is refused in error.
    """
    rng = np.random.default_rng(0)
    loss, d = stream.open(1, rng), stream.dim
    seen = []
    for t in np.linspace(1, rounds, SAMPLED_ROUNDS).astype(int).tolist():
        x = 10 ** rng.uniform(-2, 1.5) * rng.standard_normal(d) + (0 if around is None else around[t - 1])
        loss.advance(t, x)
        here = loss.value(x)
        steepest = np.array([loss.value(x + h) - loss.value(x - h) for h in STEP * np.eye(d)])
        for u in (steepest, rng.standard_normal(d)):
            h = STEP * u / (np.linalg.norm(u) or 1)
            ahead, behind = loss.value(x + h), loss.value(x - h)
            seen.append([here, (ahead - behind) / (2 * STEP), (ahead - 2 * here + behind) / STEP**2])
    if not np.isfinite(seen).all():
        raise InputError("the stream is NaN or infinite at a sampled point, so no constants hold for it")
    return Constants(*np.abs(seen).max(axis=0).tolist())


def audit(stream: Stream, declared: Constants, rounds: int) -> None:
    """Refuse constants that sampling shows to be too small. Proved ones need no sampling."""
    if stream.constants is not None and declared.covers(stream.constants):
        return
    for name, seen in asdict(sample_constants(stream, rounds)).items():
        if seen > SLACK * getattr(declared, name) + 1e-8 * declared.M:
            raise InputError(
                f"{name} is declared as {getattr(declared, name):g}, but sampling the stream found {seen:.4g}"
            )
