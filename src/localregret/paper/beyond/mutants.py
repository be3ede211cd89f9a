r"""Each claim's checks, run on deliberately broken algorithms.

A passed check is worth little if an incorrect algorithm would pass it too. Can our checks tell the paper's algorithms
from broken ones? We put each **deliberately broken algorithm** below in the place of the correct
one, and repeat the experiments and checks of each claim (a result of the paper, or one of ours).

| Broken algorithm | What is wrong with it |
|---|---|
| `frozen` | It never moves |
| `half_step` | Its step size is $\eta/2$ |
| `ascent` | Its step size is $-\eta$, so it moves uphill |
| `no_factor_d` | Its gradient estimate lacks the factor $d$ |
| `no_baseline` | SkipOGD does not subtract the previous round's value from the perturbed value |
| `stale_baseline` | SkipOGD subtracts the value from three rounds ago, not that from the previous round |
| `wrong_step_power` | Its step size has an extra factor $w^{-1/8}$ |
| `wrong_radius_power` | Its smoothing radius has an extra factor $w^{-1/8}$ |

A check **catches** a broken algorithm if it fails for that algorithm and does not fail for the correct one.
Neither inconclusive checks nor controls count. Wherever a claim's checks miss a broken algorithm, we must give a
reason.
"""

from collections.abc import Sequence
from importlib import import_module

from localregret.engine.learner import Learner
from localregret.evidence.check import control
from localregret.evidence.claim import OBSERVED, statement_in
from localregret.evidence.mutation import LearnerClasses, Mutation, MutationClaim, RejectionPanel, Subject, none_of
from localregret.experiments.presets import settings_of
from localregret.learners.double_loop import DoubleLoop
from localregret.learners.kalman import Kalman
from localregret.learners.loop import LoopOGD
from localregret.learners.mutant import Motionless, Rescaled, WrongBaseline
from localregret.learners.ogd import OGD
from localregret.learners.one_point import OnePointOGD
from localregret.learners.residual import ResidualOGD
from localregret.learners.skip import SkipOGD
from localregret.paper.catalogue import BUILT_IN_CLAIMS

FROZEN = Mutation("frozen", lambda game: Motionless(game.learner))
HALF_STEP = Mutation("half_step", lambda game: Rescaled(game.learner, "eta", 1 / 2))
ASCENT = Mutation("ascent", lambda game: Rescaled(game.learner, "eta", -1))
NO_FACTOR_D = Mutation("no_factor_d", lambda game: Rescaled(game.learner, "eta", 1 / game.dim))
NO_BASELINE = Mutation("no_baseline", lambda game: WrongBaseline(game.learner, weight=0))
STALE_BASELINE = Mutation("stale_baseline", lambda game: WrongBaseline(game.learner, weight=1))
STEP_POWER = Mutation("wrong_step_power", lambda game: Rescaled(game.learner, "eta", game.window ** (-1 / 8)))
RADIUS_POWER = Mutation("wrong_radius_power", lambda game: Rescaled(game.learner, "delta", game.window ** (-1 / 8)))

OF_ANY_LEARNER = [FROZEN, HALF_STEP, ASCENT]
OF_AN_ESTIMATOR = [*OF_ANY_LEARNER, NO_FACTOR_D]
OF_SKIPPING = [*OF_AN_ESTIMATOR, NO_BASELINE, STALE_BASELINE]
OF_A_TUNING = [STEP_POWER, RADIUS_POWER]
ALL = [mutation.name for mutation in (*OF_SKIPPING, *OF_A_TUNING)]

IN_THE_SPAN = (
    "The lower bound applies to every learner that stays in the linear span of its gradients. "
    "Such a broken algorithm still does, so the claim is true of it too."
)
SAME_RATE = "The claim is about a rate, and the broken algorithm has the same rate as the correct one."
SYMMETRIC = (
    "Gradient ascent on a loss f is gradient descent on -f, so the claim is true of ascent too. "
    "No closed form that this claim tests distinguishes a maximum from a minimum."
)


def _subject(name: str, learner: LearnerClasses, mutations: Sequence[Mutation], **survivors: str) -> Subject:
    return Subject(import_module(BUILT_IN_CLAIMS[name]).CLAIM, learner, mutations, survivors)


SUBJECTS = [
    _subject("theorem_1", OGD, OF_ANY_LEARNER, frozen=IN_THE_SPAN, half_step=IN_THE_SPAN, ascent=IN_THE_SPAN),
    _subject("corollary_1", OGD, [*OF_ANY_LEARNER, STEP_POWER], ascent=SYMMETRIC),
    _subject("theorem_2", OGD, OF_ANY_LEARNER),
    _subject("corollary_2", OGD, [*OF_ANY_LEARNER, STEP_POWER]),
    _subject("lemma_1", SkipOGD, OF_SKIPPING),
    _subject("theorem_3", SkipOGD, OF_SKIPPING),
    _subject("corollary_3", SkipOGD, [*OF_SKIPPING, *OF_A_TUNING]),
    _subject("lemma_2", LoopOGD, OF_AN_ESTIMATOR),
    _subject("theorem_4", LoopOGD, OF_AN_ESTIMATOR),
    _subject("corollary_4", LoopOGD, [*OF_AN_ESTIMATOR, *OF_A_TUNING]),
    _subject("theorem_5", OnePointOGD, OF_AN_ESTIMATOR, ascent=SYMMETRIC),
    _subject("corollary_5", OnePointOGD, [*OF_AN_ESTIMATOR, *OF_A_TUNING]),
    _subject("lemma_3", ResidualOGD, OF_AN_ESTIMATOR),
    _subject("theorem_6", ResidualOGD, OF_AN_ESTIMATOR),
    _subject("corollary_6", ResidualOGD, [*OF_AN_ESTIMATOR, *OF_A_TUNING]),
    _subject("held_out", Learner, [FROZEN]),
    _subject("multi_gradient", DoubleLoop, OF_ANY_LEARNER, half_step=SAME_RATE, ascent=SYMMETRIC),
    _subject("staircase", (OGD, DoubleLoop), OF_ANY_LEARNER, ascent=SYMMETRIC),
    _subject("sharp_constant", OGD, OF_ANY_LEARNER, ascent=SYMMETRIC),
    _subject("residual_retuned", (ResidualOGD, OnePointOGD), [FROZEN, HALF_STEP, STEP_POWER]),
    _subject("dimension_floor", Kalman, [FROZEN]),
]
_SMALL_GRIDS = settings_of("smoke")["claims"]

CLAIM = MutationClaim(
    name="mutants",
    order=21,
    title="Deliberately broken algorithms",
    summary="Which mistakes in an algorithm the checks catch",
    statement=statement_in(__doc__),
    sections=["method#deliberately-broken-algorithms"],
    instance="""Each claim keeps the losses, bounds and closed forms that it has for the correct algorithm. To save
time, the broken and the correct algorithms both run on the small parameter grids of the preset `smoke`.""",
    limits="""An algorithm can be wrong in other ways than these eight. The unit tests
also compare each update rule with the paper's equations. We try fewer broken algorithms on our own results, because the
paper's claims already try the others on the same methods. We try none on `why_skipping`, because its search for the
best tuning would compensate for the mistake.""",
    status=OBSERVED,
    notebook="mutants",
    subjects=SUBJECTS,
    sweeps={name: builder for subject in SUBJECTS for name, builder in subject.sweeps.items()},
    grids={s.sweep_name(name): _SMALL_GRIDS[s.claim.name][name] for s in SUBJECTS for name in s.claim.sweeps},
    checks=[
        none_of(
            "number of headline exponents whose check does not catch a learner that never moves",
            "mutant == 'frozen' and headline != '' and not rejects",
            ["claim", "check"],
        ),
        none_of(
            "number of cases in which no check catches a broken algorithm and we give no reason",
            "survives and reason == ''",
            ["claim", "mutant"],
        ),
        control(
            none_of(
                "number of checks that fail for the correct algorithm",
                "unchanged_outcome == 'fail'",
                ["claim", "check"],
            )
        ),
    ],
    panels=[
        RejectionPanel(
            "How many of a claim's checks catch each broken algorithm",
            ALL,
            "Each row is a claim, and each column is a broken algorithm. One failed check makes the claim fail.",
        )
    ],
)
