"""The learners and texts that the two lower bounds have in common."""

from localregret.engine.protocols import Learner
from localregret.learners.momentum import Momentum
from localregret.learners.normalised import Normalised
from localregret.learners.ogd import OGD
from localregret.streams.chain import SineChain

CHAIN = r"""The **sine chain** couples each coordinate to the one before. A gradient reveals at most one new
coordinate, and stays large until the last one has moved. With noise, a Bernoulli gate hides the revealing
entry in most rounds. The idea is that of Carmon et al. and Arjevani et al., whom the paper cites. The paper
builds no instance, so this one is ours."""
LIMITS = """A lower bound is about every learner in the linear span, and runs can try only a few. The claim rests
on our own proof, which is model-derived and not confirmed by the paper's authors. The dimension grows with
the window or the horizon, and the floor does not cover learners that query values."""


def span_learners(chain: SineChain) -> dict[str, Learner]:
    """Single-gradient learners, by arm. The one without an arm is OGD at the step of Corollary 2(i)."""
    return {
        "": OGD(1 / 2),
        "step 1/8": OGD(1 / 8),
        "step 3/2": OGD(3 / 2),
        "momentum 0.9": Momentum(1 / 2, 0.9),
        "momentum 0.5": Momentum(1 / 2, 0.5, nesterov=True),
        "fixed length": Normalised(chain.scale / 2),
    }
