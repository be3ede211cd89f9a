"""The learners, cells and texts that the two lower bounds have in common."""

from collections.abc import Iterator

from localregret.engine.constants import UNIT
from localregret.engine.learner import Learner
from localregret.experiments.cell import Cell
from localregret.experiments.game import Play
from localregret.learners.momentum import Momentum
from localregret.learners.normalised import Normalised
from localregret.learners.ogd import OGD
from localregret.paper.theory import bounds, lower_bounds
from localregret.streams.chain import SineChain

ABOUT_THE_CHAIN = """The **sine chain** couples each coordinate to the one before it. Each gradient therefore reveals at
most one new coordinate, and the gradient stays large until the last coordinate has moved. In the noisy version, random
noise sets the gradient entry that would reveal the next coordinate to 0 in most rounds, and scales it up in the others.
The paper constructs no hard loss, so we built this one, following Carmon et al. and Arjevani et al., whom it cites."""
LIMITS = """A lower bound concerns every linear-span algorithm, and simulation can try only a few. So the claim rests on
its proof. The sine chain in that proof depends on the learner's starting point and on $T$, and its dimension grows with
$T$. The proof does not cover learners that query function values, for which we have a separate lower bound
(`dimension_floor`)."""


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


def restarted_chain(w: int, sigma: float, blocks: int) -> SineChain:
    return SineChain(lower_bounds.chain_length(UNIT, w, sigma), blocks, sigma)


def on_restarted_chain(learner: Learner, w: int, sigma: float, blocks: int, arm: str, **references: float) -> Cell:
    play = Play(learner, restarted_chain(w, sigma, blocks), window=w, rounds=blocks * w)
    return Cell(play, arm, "", floor=lower_bounds.restarted_chain(UNIT, w, play.rounds, sigma), **references)


def all_on_restarted_chain(w: int, sigma: float, blocks: int) -> Iterator[Cell]:
    """The cell without an arm is OGD at the tuning of Corollary 2, with its upper bound."""
    tuned = OGD.tuned(UNIT, 1, w, sigma)
    bound = sum(bounds.theorem_2(UNIT, w, tuned.eta, sigma).values())
    yield on_restarted_chain(tuned, w, sigma, blocks, "", bound=bound)
    for arm, learner in span_learners(restarted_chain(w, sigma, blocks)).items():
        if arm:
            yield on_restarted_chain(learner, w, sigma, blocks, arm)
