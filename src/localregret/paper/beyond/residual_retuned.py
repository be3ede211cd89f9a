r"""Better tunings of the two standard estimators than those of Corollaries 5 and 6.

The paper compares SkipOGD with two standard estimators that use one function value per round: the one-point estimator
(Corollary 5) and the residual estimator (Corollary 6). Are these baselines tuned as well as they can be?
We find a better step size and smoothing radius for both.

**The residual estimator.** The paper presents $dT/\sqrt{w}$ as the optimised bound on this method's local regret $R$.
But Lemma 3 bounds the gradient at each query by the Lipschitz constant $L_0$, whereas we use the gradient at the
learner's point. Let $\kappa = d\eta L_0/\delta$, $\gamma = 8L_1\eta d/(1-\kappa)^2$ and
$b = L_1\delta + 2M/(w\delta)$. If $\kappa < 1$ and $\gamma < 1$, our analysis gives

$$\frac{\mathbb{E}R}{T} \le \frac{4M/(\eta w) + L_1^2\delta^2 + \gamma d b^2/4}{1 - \gamma}.$$

Our tuning is $\delta = w^{-1/3}$ and $\eta = \delta/(3dL_0)$, which Theorem 6 also allows. The condition $\gamma < 1$
then requires $w > (6L_1/L_0)^3$, and as the window grows beyond that, the bound becomes $O(d/w^{2/3})$.

**The one-point estimator.** At $\eta = (dw)^{-2/3}$ and $\delta = d^{1/3}w^{-1/6}$, Theorem 5 itself gives regret of
order $d^{2/3}T/w^{1/3}$, whereas Corollary 5 has $dT/w^{1/3}$.

Both rates were known for one fixed loss, and a language model derived the proofs for changing losses.
"""

from collections.abc import Iterator
from math import inf

from localregret.engine.constants import UNIT
from localregret.evidence.check import control, searched
from localregret.evidence.claim import OUR_THEOREM, Claim, statement_in
from localregret.evidence.kinds import broken_somewhere, exponent, holds, matches, within
from localregret.evidence.panel import Panel
from localregret.evidence.rows import quotient, where
from localregret.experiments.cell import Cell
from localregret.experiments.game import with_learner
from localregret.learners.residual import ResidualOGD
from localregret.paper.shared.feedback import ABOUT_THE_TRAPS, TRAP_SECTIONS, retuned_one_point, retuned_residual
from localregret.paper.shared.suite import ABOUT_THE_SUITE, BOUNDS_COVER_ALL_ROUNDS, worst_case
from localregret.paper.theory import bounds


def residual(d: int, w: int, repeats: int) -> Iterator[Cell]:
    """The worst cases of our tuning, of the paper's tuning and of a frozen learner, all against our bound."""
    learner = retuned_residual(UNIT, d, w)
    own, frozen = worst_case(learner, d, w, repeats)
    worst, bound = own.experiment, bounds.residual_by_slope(UNIT, d, w, learner.eta, learner.delta)
    yield Cell(worst, bound=bound, theorem_6=own.references["bound"], closed_form=own.references["closed_form"])
    yield Cell(frozen.experiment, "frozen", bound=bound)
    yield Cell(with_learner(worst, ResidualOGD.tuned(UNIT, d, w)), "the paper's tuning", bound=bound)


def one_point(d: int, w: int, repeats: int) -> Iterator[Cell]:
    return worst_case(retuned_one_point(d, w), d, w, repeats)


PAPERS, LONGEST = "residual:the paper's tuning", "w == w.max()"

CLAIM = Claim(
    name="residual_retuned",
    order=18,
    title="Better tunings",
    summary="The paper's two baselines have lower regret with other step sizes and radii",
    rate=r"$dT/w^{2/3}$ and $d^{2/3}T/w^{1/3}$",
    statement=statement_in(__doc__),
    finding=r"""The paper's two baselines do better with another step size and smoothing radius. We measured each
method's regret per round after the burn-in, in the worst case over our hard losses. For residual OGD it fell as
$w^{<<residual OGD, our tuning: exponent of worst-case regret in w>>}$ at our tuning, and as
$w^{<<residual OGD, paper's tuning: exponent of worst-case regret in w>>}$ at the paper's. In the longest window, the
paper's tuning had <<residual OGD, longest window: worst-case regret at the paper's tuning / at ours>> times the regret
of ours. For one-point OGD at our tuning, the regret grew as
$d^{<<one-point OGD, our tuning: exponent of worst-case regret in d>>}$, whereas the bound of Corollary 5 is linear in
$d$.""",
    sections=[
        "algorithms#residual-ogd",
        "algorithms#one-point-ogd",
        "beyond#better-tunings",
        "instances#wave-family",
        *TRAP_SECTIONS,
    ],
    instance=f"{ABOUT_THE_SUITE}\n\nThree of these losses are aimed at the residual estimator. {ABOUT_THE_TRAPS}",
    limits=r"""The hardest of our losses for these methods is a travelling wave, on which regret is determined by the
step size. So the runs show that each estimator is accurate enough for its larger step size, not that a still larger one
would fail. Our result `why_skipping` asks whether any tuning of the residual estimator does better. In these runs,
our bound for residual OGD requires $w > 216$.""",
    status=OUR_THEOREM,
    notebook="residual_retuned",
    sweeps={"residual": residual, "one_point": one_point},
    checks=[
        searched(holds("both methods, our tunings: total regret / upper bound", ["residual", "one_point"])),
        broken_somewhere("a learner that never moves: total regret / upper bound for our tuning", "residual:frozen"),
        searched(broken_somewhere("residual OGD, paper's tuning: total regret / upper bound for our tuning", PAPERS)),
        searched(
            exponent(
                "residual OGD, our tuning: exponent of worst-case regret in w",
                "residual",
                "w",
                -2 / 3,
                headline="residual, w",
            )
        ),
        control(exponent("a learner that never moves: exponent of worst-case regret in w", "residual:frozen", "w", 0)),
        searched(exponent("residual OGD, paper's tuning: exponent of worst-case regret in w", PAPERS, "w", -1 / 2)),
        searched(
            within(
                "residual OGD, longest window: worst-case regret at the paper's tuning / at ours",
                quotient(where(PAPERS, LONGEST), where("residual", LONGEST), "rate"),
                "rate",
                lambda tol: (tol.separation, inf),
            )
        ),
        searched(
            exponent(
                "one-point OGD, our tuning: exponent of worst-case regret in d",
                "one_point",
                "d",
                2 / 3,
                headline="one-point, d",
            )
        ),
        control(exponent("a learner that never moves: exponent of worst-case regret in d", "one_point:frozen", "d", 0)),
        searched(matches("both methods, our tunings: worst-case regret / closed form", ["residual", "one_point"])),
    ],
    panels=[
        Panel(
            "Residual OGD at both tunings",
            "residual:*",
            "w",
            lines=["bound"],
            caption="Each point is a worst case over our hard losses. The curve named just “Residual OGD” has our "
            "tuning, and the upper bound is for that tuning. The frozen learner never moves. "
            f"{BOUNDS_COVER_ALL_ROUNDS}",
        ),
        Panel(
            "Our tuning and two upper bounds",
            "residual",
            "w",
            lines=("bound", "theorem_6", "closed_form"),
            caption="The points are residual OGD's worst cases. At our tuning, the bound of Theorem 6 eventually "
            "falls only as $w^{-1/3}$, so the paper's analysis cannot show that this tuning is better.",
        ),
        Panel(
            "One-point OGD at our tuning",
            "one_point:*",
            "d",
            lines=("bound", "closed_form"),
            caption="Each point is a worst case over our hard losses. At our tuning, the bound of Theorem 5 grows as "
            "$d^{2/3}$. The frozen learner never moves.",
        ),
    ],
)
