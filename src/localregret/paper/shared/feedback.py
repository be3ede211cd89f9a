"""The losses that punish an estimator's step or radius, and two tunings that are better than the paper's."""

from localregret.engine.constants import Constants
from localregret.learners.one_point import OnePointOGD
from localregret.learners.residual import ResidualOGD

ABOUT_THE_TRAPS = r"""On the **washboard**, travelling ripples carry the learner up the side of a valley until it falls
back. On the **crest**, the learner falls from a maximum. In either fall the gradient can be so large that each residual
estimate amplifies the next one. The iterates then jump about until one happens to land near a minimum. A larger
smoothing radius $\delta$ damps this feedback, but increases the regret on the **hidden bump**. That loss is 0 at every
point that the learner queries, so the learner never leaves the bump's slope, and has regret $0.17\delta^2$ per
round."""
TRAP_SECTIONS = [f"instances#{name}" for name in ("washboard", "crest", "hidden-bump")]


def retuned_residual(c: Constants, d: int, w: int) -> ResidualOGD:
    delta = w ** (-1 / 3)
    return ResidualOGD(eta=delta / (3 * d * c.L0), delta=delta)


def retuned_one_point(d: int, w: int) -> OnePointOGD:
    return OnePointOGD(eta=(d * w) ** (-2 / 3), delta=d ** (1 / 3) * w ** (-1 / 6))
