r"""A lower bound of order T/w for every learner with one gradient a round, in one dimension.

Corollary 1 gives a lower bound of order $T/w$ on the local regret $R$. It covers only learners that stay in the linear
span of their gradients, and it has no explicit constant. Can a learner do better by leaving the span, or by using
randomness? We show that neither improves on OGD's rate.

Take any learner, randomised or not, that gets one gradient of $F_t$ per round, at the point that it plays. It may start
anywhere. If $L_0^2 \ge 2ML_1$, there is a random sequence of losses on the real line, drawn before the game begins, on
which

$$\mathbb{E}R \ge \frac{ML_1}{25}\,(\lfloor T/w \rfloor - 1)$$

for every $T$. We call these losses the **moving pit**: each is periodic, and rises with a constant slope except in one
pit per period. The pit moves at random after every $w$ rounds.

A language model derived the proof.
"""

from collections.abc import Iterator
from dataclasses import replace
from math import inf

from localregret.evidence.check import Check, control
from localregret.evidence.claim import OUR_THEOREM, Claim, statement_in
from localregret.evidence.kinds import above_floor, exponent, stays_under, within
from localregret.experiments.cell import Cell
from localregret.learners.ogd import OGD
from localregret.learners.pit_follower import PitFollower
from localregret.learners.restarts import RestartingOGD
from localregret.paper.shared.pits import ABOUT_THE_PIT, PIT, WINDOWS, all_on_pit, on_pit, pit_panel
from localregret.streams.pit import SEGMENT


def learners(w: int) -> Iterator[Cell]:
    yield from all_on_pit(w)
    yield on_pit(OGD(1), w, "step 1")
    yield on_pit(RestartingOGD(1, chance=4 / w, spread=SEGMENT * PIT.length), w, "more often")


def follower(w: int) -> Cell:
    return on_pit(PitFollower(PIT, w), w)


def _follower(name: str, low: float, high: float) -> Check:
    """Its regret over the bound lies in this range, widened by the tolerance for a closed form."""
    return within(name, "follower", "regret", lambda tol: (low - tol.closed_form, high + tol.closed_form), per="floor")


CLAIM = Claim(
    name="moving_pit",
    order=16.5,
    title="The moving pit",
    summary="A lower bound for every learner with one gradient per round, even a randomised one",
    rate=r"$\Omega(T/w)$",
    statement=statement_in(__doc__),
    finding=r"""Our lower bound of order $T/w$ uses losses whose minimum, the pit, moves at random after every $w$
rounds. For a learner that knows where the pit last was, the regret over all $T$ rounds was between
<<learner that knows the previous pit: smallest total regret / lower bound>>% and
<<learner that knows the previous pit: largest total regret / lower bound>>% of this bound, so these losses
cannot give a much larger constant. For gradient descent, also with momentum or random restarts, it was at least
<<descent methods: total regret / lower bound>> times the bound. The bound does not cover the double loop, which
gets many gradients per round and had at most
<<double loop with many gradients: total regret / lower bound>>% of the bound.""",
    sections=["algorithms#restarting-ogd", "algorithms#pit-follower", "beyond#the-moving-pit", "instances#moving-pit"],
    instance=f"""{ABOUT_THE_PIT} In these runs $M = L_1 = 1$ and $L_0 = \\sqrt2$, and a game lasts $T = {WINDOWS}w$
rounds.

The **pit follower** always knows where the previous pit was, and guesses the new position once in each window. Its
expected regret equals the lower bound, so its mean over the seeds can fall on either side of that bound.""",
    limits="""Simulations can try only a few learners, so this lower bound rests
on its proof. It does not cover a learner that queries gradients away from the point that it plays, or one that also
observes function values. For deterministic learners, our result `staircase` gives a constant that is 50 times as
large.""",
    status=OUR_THEOREM,
    notebook="moving_pit",
    sweeps={"learners": learners, "follower": follower},
    checks=[
        above_floor(
            "descent methods: total regret / lower bound",
            ["learners", "learners:step 1", "learners:more often"],
        ),
        # The follower's expected regret equals the bound, so no interval can lie wholly on one side of it.
        replace(
            _follower("learner that knows the previous pit: smallest total regret / lower bound", 1, inf),
            kind="floor",
        ),
        _follower("learner that knows the previous pit: largest total regret / lower bound", -inf, 1),
        control(
            stays_under(
                "double loop with many gradients: total regret / lower bound",
                "learners:many gradients",
                "floor",
            )
        ),
        control(
            exponent(
                "double loop with many gradients: exponent in w of the regret after the burn-in",
                "learners:many gradients",
                "w",
                -2,
            )
        ),
    ],
    panels=[pit_panel("One gradient per round against many", ["learners:*", "follower"])],
)
