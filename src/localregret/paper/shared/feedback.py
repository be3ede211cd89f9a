"""The losses that punish an estimator's step or radius, and two tunings that are better than the paper's."""

import math
from functools import partial

from localregret.engine.constants import Constants
from localregret.engine.protocols import Stream
from localregret.experiments.game import Play
from localregret.experiments.worst_case import Family
from localregret.learners.estimator import ZerothOrderLearner
from localregret.learners.one_point import OnePointOGD
from localregret.learners.residual import ResidualOGD
from localregret.paper.shared.suite import only
from localregret.streams.bump import HiddenBump
from localregret.streams.cosines import ChasingWave
from localregret.streams.instances import direction, egg_box, washboard, wavenumber_at
from localregret.streams.wave import TravellingWave
from localregret.streams.well import BlinkingWell

TRAPS = r"""On the **washboard**, ripples carry the learner uphill until it drops. On the **crest** it starts at a
maximum. Either fall can give a slope steep enough to start the residual estimator's feedback, after which it jumps
about until it happens to land near a minimum. A wider radius damps the feedback, and the **hidden bump** charges for
that: it is 0 wherever a probe lands, so the learner stays on its slope and pays $0.17\delta^2$ a round."""
TRAP_SECTIONS = [f"instances#{name}" for name in ("washboard", "crest", "hidden-bump")]
# With this phase a learner enters a wave near its steady place on the slope, so a short game is enough.
STEADY_PHASE = 5.0


def retuned_residual(c: Constants, d: int, w: int) -> ResidualOGD:
    delta = w ** (-1 / 3)
    return ResidualOGD(eta=delta / (3 * d * c.L0), delta=delta)


def retuned_one_point(d: int, w: int) -> OnePointOGD:
    return OnePointOGD(eta=(d * w) ** (-2 / 3), delta=d ** (1 / 3) * w ** (-1 / 6))


def drops(d: int, w: int) -> dict[str, Stream]:
    return {"washboard": washboard(d, w), "crest": egg_box(d)}


def traps(d: int, w: int, delta: float) -> dict[str, Stream]:
    return {"hidden bump": HiddenBump(d, min(delta, 1)), **drops(d, w)}


def trap_families(d: int, w: int, delta: float) -> tuple[Family, ...]:
    return tuple(Family(name, partial(only, stream)) for name, stream in traps(d, w, delta).items())


def games_for_tuning(d: int, w: int, learner: ZerothOrderLearner) -> dict[str, Play]:
    """The waves travel at these shares of the learner's top speed, which is where the suite's worst wave lies."""
    streams: dict[str, Stream] = {}
    for share in (1.0, 0.9, 0.75):
        k = min(1, wavenumber_at(share, w, learner.mean_step))
        streams[f"wave at {share:.0%}"] = TravellingWave(1.0, k * direction(d), math.pi / w, STEADY_PHASE)
    streams |= {"well": BlinkingWell(d), "chasing adversary": ChasingWave(1.0, direction(d))}
    streams |= traps(d, w, learner.delta)
    return {name: Play(learner, stream, window=w, rounds=4 * w, burn_in=w) for name, stream in streams.items()}
