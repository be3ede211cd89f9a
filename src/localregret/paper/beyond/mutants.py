r"""Each claim's checks, run on deliberately broken learners.

A verdict is worth little if a wrong learner would get it too. So each **mutant** below takes the
right learner's place in a claim's own cells, and meets that claim's own checks.

| Mutant | What is wrong |
|---|---|
| `frozen` | It never moves |
| `half_step` | Its step is $\eta/2$ |
| `ascent` | Its step is $-\eta$ |
| `no_factor_d` | The estimator lacks its factor $d$ |
| `no_baseline` | SkipOGD subtracts nothing from its probe |
| `stale_baseline` | SkipOGD subtracts the value from three rounds ago, not one |
| `wrong_step_power` | The tuning's step has an extra $w^{-1/8}$ |
| `wrong_radius_power` | The tuning's radius has an extra $w^{-1/8}$ |

A check **rejects** a mutant if it fails for the mutant and not for the right learner. An inconclusive check rejects
nothing, and neither does a control. A mutant that no check rejects is a **survivor**, and needs a reason.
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

IN_THE_SPAN = "The floor binds every learner in the span of its gradients, and this is one."
SAME_RATE = "The claim is about a rate, and this learner has that rate too."
SYMMETRIC = (
    "Ascent on f is descent on -f, so the claim is true of it too. "
    "No instance here has a closed form that tells a crest from a valley."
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
    title="Wrong learners",
    summary="Which mistakes the checks catch",
    statement=statement_in(__doc__),
    sections=["method#deliberately-broken-algorithms"],
    instance="""Each claim's instances, bounds and closed forms stay as they are for the right learner. To keep the cost
down, the grids are those of the smoke preset. The right learner runs on them too.""",
    limits="""These are eight mistakes that we thought of, and a learner can be wrong in other ways. The unit tests
also compare each update with the paper's equations. Our own results meet fewer mutants, because their learners meet the
rest in the paper's claims. `why_skipping` meets none, since its search would retune them.""",
    status=OBSERVED,
    notebook="mutants",
    subjects=SUBJECTS,
    sweeps={name: builder for subject in SUBJECTS for name, builder in subject.sweeps.items()},
    grids={s.sweep_name(name): _SMALL_GRIDS[s.claim.name][name] for s in SUBJECTS for name in s.claim.sweeps},
    checks=[
        none_of(
            "headline exponents that do not reject frozen",
            "mutant == 'frozen' and headline != '' and not rejects",
            ["claim", "check"],
        ),
        none_of("survivors without a reason", "survives and reason == ''", ["claim", "mutant"]),
        control(none_of("checks that fail for the right learner", "unchanged_outcome == 'fail'", ["claim", "check"])),
    ],
    panels=[
        RejectionPanel(
            "How many of a claim's checks reject each wrong learner",
            ALL,
            "One check that rejects a wrong learner is enough to deny it the verdict.",
        )
    ],
)
