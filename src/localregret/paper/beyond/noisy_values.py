r"""What is left of the paper's rates when each value has noise.

The paper assumes that function values are exact. Do its rates survive if each value has independent noise of variance
$\sigma^2$? With such noise, the bound of Theorem 3 on SkipOGD's regret per round gains the term

$$2L_1\eta\, d^2\sigma^2/\delta^2 .$$

The bounds for LoopOGD and for the one-point and residual estimators gain terms of the same order.

**At the paper's tuning** (Corollary 3), this term equals $(2/3)d\sigma^2 w$, which **grows** with $w$. So
the rate $d/w$ holds only while $\sigma = O(1/w)$.

**With a tuning for the noise,** regret falls with $w$ again, but more slowly. If $\sigma \ge d^2/w$ and $M = L_1 = 1$,
then $\eta = (d\sigma w)^{-2/3}$ and $\delta = (d\sigma)^{1/3}w^{-1/6}$ give regret $O((d\sigma)^{2/3}/w^{1/3})$ per
round. This is the rate of the one-point estimator, with $\sigma$ in the place of $M$.

That rate was known for one fixed loss, and a language model derived the proof for changing losses.
"""

from collections.abc import Iterator
from math import inf

from localregret.engine.constants import UNIT
from localregret.evidence.check import Check, control, searched
from localregret.evidence.claim import OUR_THEOREM, Claim, statement_in
from localregret.evidence.kinds import broken_somewhere, crossings, exponent, holds, matches, within
from localregret.evidence.panel import Panel
from localregret.evidence.rows import Rows, quotient, where
from localregret.experiments.cell import Cell
from localregret.experiments.game import OpenGame
from localregret.experiments.tuning import BestTuning
from localregret.learners.loop import LoopOGD
from localregret.learners.one_point import OnePointOGD
from localregret.learners.residual import ResidualOGD
from localregret.learners.skip import SkipOGD
from localregret.paper.shared.games import on_well
from localregret.paper.shared.suite import ABOUT_THE_SUITE, BOUNDS_COVER_ALL_ROUNDS, worst_case
from localregret.paper.shared.terms import needed

ESTIMATORS = (SkipOGD, LoopOGD, ResidualOGD, OnePointOGD)


def retuned(d: int, w: int, sigma: float, repeats: int) -> Iterator[Cell]:
    return worst_case(SkipOGD.tuned(UNIT, d, w, sigma), d, w, repeats, sigma)


def papers_tuning(d: int, w: int, sigma: float, repeats: int) -> Iterator[Cell]:
    for arm, noise in (("the paper's tuning", sigma), ("exact values", 0.0)):
        worst, _frozen = worst_case(SkipOGD.tuned(UNIT, d, w), d, w, repeats, noise)
        yield Cell(worst.experiment, arm)


def well(d: int, w: int, sigma: float) -> Cell:
    return on_well(SkipOGD.tuned(UNIT, d, w), d, w, sigma)


def knee(d: int, w: int, sigma_w: float) -> Cell:
    cell = well(d, w, sigma_w / w)
    return Cell(cell.experiment, "", "", sigma=sigma_w / w, **cell.references)


def estimators(d: int, w: int, sigma: float) -> Iterator[Cell]:
    for kind in ESTIMATORS:
        yield on_well(kind.tuned(UNIT, d, w, sigma=sigma), d, w, sigma)


def best_tuning(d: int, w: int, sigma: float, rehearsals: int, repeats: int) -> Iterator[Cell]:
    for kind in ESTIMATORS:
        game = OpenGame(kind.tuned(UNIT, d, w, sigma=sigma), dim=d, window=w, rounds=8 * w, burn_in=3 * w, sigma=sigma)
        yield Cell(BestTuning(game, rehearsals, repeats))


def _over_skipping(learner: str, noise: str) -> Rows:
    top, bottom = (where("best_tuning", f"learner == '{name}' and {noise}") for name in (learner, SkipOGD.name))
    return quotient(top, bottom, "rate")


def _is_much_larger(name: str, ratios: Rows) -> Check:
    return searched(within(name, ratios, "rate", lambda tol: (tol.separation, inf)))


PAPERS = "papers_tuning:the paper's tuning"
KNEES = crossings("knee", "sigma", powers=(0, 2), over="sigma_w")

CLAIM = Claim(
    name="noisy_values",
    order=20.6,
    title="Noisy function values",
    summary="With noise on each value, SkipOGD loses its rate of d/w",
    rate=r"$(d\sigma)^{2/3}T/w^{1/3}$",
    statement=statement_in(__doc__),
    finding=r"""When function values are noisy, SkipOGD at the paper's tuning gets worse in long windows. Started at the
minimum of a smooth well, its regret per round after the burn-in grew as
$w^{<<SkipOGD, paper's tuning, on the well: exponent of regret in w, in long windows>>}$ there. The noise
level above which noise causes most of the regret fell as
$w^{<<noise level at which the rate d/w ends: exponent in w>>}$. With a
tuning for the noise, SkipOGD's worst-case regret over our hard losses fell as
$w^{<<SkipOGD, tuned for the noise: exponent of worst-case regret in w>>}$. Noise also narrows the gap between the
estimators. At the best tunings that a search found, the one-point estimator had
<<best tunings found, lowest noise: worst-case regret of one-point OGD / SkipOGD>> times the worst-case regret of
SkipOGD at the lowest noise level, and
<<best tunings found, highest noise: worst-case regret of one-point OGD / SkipOGD>> times at the highest.""",
    sections=["algorithms#skipogd", "beyond#noisy-values", "instances#blinking-well", "instances#ripple"],
    instance=f"""{ABOUT_THE_SUITE} When values are noisy, the set also has a **ripple**, a short sine wave that averages
to zero over the learner's queries. It causes high regret if the smoothing radius is large.

The **blinking well** is a smooth well whose level rises and falls while its gradients stay the same. The learner starts
at the minimum, so all of its regret comes from the errors of its gradient estimates. This regret has a closed form.""",
    limits=r"""On our hardest losses, the regret of the retuned SkipOGD is determined by its step size. So the exponent
$-1/3$ shows that this step size works, not that a larger one would fail. We do not prove that no learner does better:
with noise, we have a lower bound only of order $d\sigma/\sqrt{w}$ per round. The four estimators are compared at one
window and one dimension, on our hard losses only, and at tunings from a local search.""",
    status=OUR_THEOREM,
    notebook="noisy_values",
    sweeps={
        "best_tuning": best_tuning,
        "papers_tuning": papers_tuning,
        "retuned": retuned,
        "retuned_noise": retuned,
        "well": well,
        "knee": knee,
        "estimators": estimators,
    },
    checks=[
        searched(
            holds(
                "all four methods: total regret / upper bound with the noise term",
                ["retuned", "retuned_noise", "well", "knee", "estimators"],
            )
        ),
        needed("noise", "well"),
        broken_somewhere("a learner that never moves: total regret / upper bound", "retuned:frozen"),
        matches(
            "on the well: regret after the burn-in / closed form",
            where(["well", "knee", "estimators"], f"learner != '{OnePointOGD.name}'"),
        ),
        exponent(
            "SkipOGD, paper's tuning, on the well: exponent of regret in w, in long windows",
            where("well", "w * sigma >= 8"),
            "w",
            1,
        ),
        _is_much_larger(
            "SkipOGD, paper's tuning: worst-case regret in the longest window / in the shortest",
            quotient(where(PAPERS, "w == w.max()"), where(PAPERS, "w == w.min()"), "rate"),
        ),
        control(
            searched(
                exponent(
                    "SkipOGD, paper's tuning, exact values: exponent of worst-case regret in w",
                    "papers_tuning:exact values",
                    "w",
                    -1,
                )
            )
        ),
        exponent("noise level at which the rate d/w ends: exponent in w", KNEES, "w", -1, measure="crossing"),
        searched(exponent("SkipOGD, tuned for the noise: exponent of worst-case regret in w", "retuned", "w", -1 / 3)),
        control(exponent("a learner that never moves: exponent of worst-case regret in w", "retuned:frozen", "w", 0)),
        searched(
            exponent(
                "SkipOGD, tuned for the noise: exponent of worst-case regret in the noise level",
                "retuned_noise",
                "sigma",
                2 / 3,
            )
        ),
        _is_much_larger(
            "best tunings found, lowest noise: worst-case regret of one-point OGD / SkipOGD",
            _over_skipping(OnePointOGD.name, "sigma == sigma.min()"),
        ),
        searched(
            within(
                "best tunings found, highest noise: worst-case regret of one-point OGD / SkipOGD",
                _over_skipping(OnePointOGD.name, "sigma == sigma.max()"),
                "rate",
                lambda tol: (-inf, tol.separation),
            )
        ),
    ],
    panels=[
        Panel(
            "Four estimators, by noise level",
            "best_tuning",
            "sigma",
            lines=(),
            caption="Each point is a worst case over our hard losses, at the best tuning that a search found. LoopOGD "
            "gets two function values per round, and the others get one. A curve can dip, because noise can move a "
            "learner off the hidden bump, a loss that is 0 at every point that the learner would otherwise query.",
        ),
        Panel(
            "SkipOGD at both tunings",
            ["retuned", "papers_tuning:*"],
            "w",
            lines=["bound"],
            caption="Each point is a worst case over our hard losses. The curve named just “SkipOGD” is tuned for the "
            "noise, and the upper bound is for that tuning. The curve with exact values has the paper's tuning and no "
            f"noise. {BOUNDS_COVER_ALL_ROUNDS}",
        ),
        Panel(
            "The paper's tuning on the well",
            "well",
            "w",
            lines=["closed_form"],
            caption=r"SkipOGD's regret falls as $1/w$ until $w$ is near "
            r"$1/\sigma$, and then grows in proportion to $w$. The exponent is fitted where $w\sigma \ge 8$.",
        ),
        Panel(
            "Where the rate d/w ends",
            "knee",
            "sigma_w",
            lines=["closed_form"],
            caption="SkipOGD plays on the well, at the paper's tuning. In every window, the closed form predicts "
            r"that the noise causes most of the regret once $\sigma$ exceeds about $0.8/w$.",
        ),
    ],
)
