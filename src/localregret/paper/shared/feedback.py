"""The losses that punish an estimator's step or radius, and two tunings that are better than the paper's."""

from localregret.engine.constants import Constants
from localregret.learners.one_point import OnePointOGD
from localregret.learners.residual import ResidualOGD

ABOUT_THE_TRAPS = r"""On the **washboard**, ripples carry the learner uphill until it drops. On the **crest** it starts
at a maximum. Either fall can give a slope steep enough to start the residual estimator's feedback, after which it jumps
about until it happens to land near a minimum. A wider radius damps the feedback, and the **hidden bump** charges for
that: it is 0 wherever a probe lands, so the learner stays on its slope and pays $0.17\delta^2$ a round."""
TRAP_SECTIONS = [f"instances#{name}" for name in ("washboard", "crest", "hidden-bump")]


def retuned_residual(c: Constants, d: int, w: int) -> ResidualOGD:
    delta = w ** (-1 / 3)
    return ResidualOGD(eta=delta / (3 * d * c.L0), delta=delta)


def retuned_one_point(d: int, w: int) -> OnePointOGD:
    return OnePointOGD(eta=(d * w) ** (-2 / 3), delta=d ** (1 / 3) * w ** (-1 / 6))
