r"""Section 5's central idea: skipping allows a step that the residual estimator cannot take.

Section 5 argues that the residual estimator feeds its last step back into its next one, with
gain $\kappa = d\eta L_0/\delta$, and so needs a small step. SkipOGD stands still between its two queries, and has no
such feedback. The paper compares two upper bounds. We ask whether the methods themselves differ in their exponent:
SkipOGD has $w^{-1}$, and `residual_retuned` gives the residual estimator $w^{-2/3}$. Can another tuning do better?

**Not with a bounded gain.** For every step and radius, and an even $w$, some losses with $M = L_0 = L_1 = 1$ cost the
residual estimator

$$\Omega\left(\min\left(1,\; \kappa^{-2},\; (\kappa w)^{-2/3}\right)\right)$$

a round on average. That covers every tuning that Theorem 6 allows. It matches the upper bound in $w$ only, and says
nothing of the factor $d$. The proof is model-derived. For a larger gain we have only a search.

**Skipping has a price.** SkipOGD moves in every second round, so at the same step the residual estimator is **twice as
good on waves**. At their best tunings it is also **better in short windows**.
"""

import math
from collections.abc import Iterator
from dataclasses import replace
from math import inf

from localregret.engine.constants import UNIT
from localregret.engine.stream import Stream
from localregret.evidence.check import Check, control, searched
from localregret.evidence.claim import OBSERVED, Claim, statement_in
from localregret.evidence.kinds import (
    above_floor,
    exponent,
    stays_under,
    within,
)
from localregret.evidence.panel import Panel
from localregret.evidence.rows import Rows, quotient, where
from localregret.experiments.cell import Cell
from localregret.experiments.game import OpenGame, Play
from localregret.experiments.tuning import BestTuning
from localregret.experiments.worst_case import WorstCase
from localregret.learners.double_loop import DoubleLoop
from localregret.learners.frozen import Frozen
from localregret.learners.residual import ResidualOGD
from localregret.learners.skip import SkipOGD
from localregret.paper.shared import feedback
from localregret.paper.shared.games import with_burn_in
from localregret.paper.shared.moments import SECOND_MOMENT, on_long_slope
from localregret.paper.theory import lower_bounds
from localregret.paper.theory.closed_forms import worst_wave
from localregret.streams.bump import STEEPNESS, HiddenBump
from localregret.streams.instances import cosines_on_all_axes, stiff_wave, washboard, wave_family

WINDOWS = 4
# In shorter windows the residual estimator's radius costs less than its step, so its own rate does not yet show.
LONG_WINDOW = 2**12
LONG = f"w >= {LONG_WINDOW}"
LARGEST_W, SMALLEST_W, LARGEST_KAPPA = "w == w.max()", "w == w.min()", "kappa == kappa.max()"
SKIP, RESIDUAL = SkipOGD.name, ResidualOGD.name


def _at_skips_tuning(d: int, w: int, streams: dict[str, Stream]) -> Iterator[Cell]:
    skip = SkipOGD.tuned(UNIT, d, w)
    for member, stream in streams.items():
        yield Cell(with_burn_in(skip, stream, w, WINDOWS * w), member=member)
        yield Cell(with_burn_in(ResidualOGD(skip.eta, skip.delta), stream, w, WINDOWS * w), "same tuning", member)


def waves(d: int, w: int) -> Iterator[Cell]:
    return _at_skips_tuning(d, w, {f"|k|={wave.wavenumber:.3g}": wave for wave in wave_family(d, w)})


def drops(d: int, w: int) -> Iterator[Cell]:
    return _at_skips_tuning(d, w, {"washboard": washboard(d, w), "crest": cosines_on_all_axes(d)})


def best_tuning(d: int, w: int, rehearsals: int, repeats: int) -> Iterator[Cell]:
    """Both learners start from SkipOGD's step, so the search is not told how the residual one should scale."""
    eta = SkipOGD.tuned(UNIT, d, w).eta
    more_seeds = 1 if w >= LONG_WINDOW else 4  # short games vary more, and cost less
    for kind in (SkipOGD, ResidualOGD):
        # At this radius the regret on the bump equals that on the worst wave.
        radius = math.sqrt(worst_wave(w, kind(eta, 1).mean_step)) / STEEPNESS
        game = OpenGame(kind(eta, min(radius, 1)), dim=d, window=w, rounds=WINDOWS * w, burn_in=w)
        yield Cell(BestTuning(game, more_seeds * rehearsals, more_seeds * repeats))
    yield Cell(WorstCase(replace(game, learner=Frozen()), repeats), "frozen")


def any_tuning(d: int, w: int, kappa: float, delta: float) -> Iterator[Cell]:
    """The two losses of the proof, each with its own floor."""
    learner, T = ResidualOGD(kappa * delta / d, delta), WINDOWS * w
    for name, stream, floor in (
        ("bump", HiddenBump(d, min(delta, 1)), lower_bounds.hidden_bump(w, T, delta)),
        (
            "slow wave",
            stiff_wave(d, w, lower_bounds.slow_wavenumber(w, kappa, delta)),
            lower_bounds.slow_wave(w, T, kappa, delta),
        ),
    ):
        yield Cell(Play(learner, stream, window=w, rounds=T), name, floor=floor)
        yield Cell(Play(DoubleLoop.tuned(UNIT, d, w), stream, window=w, rounds=T), f"gradients, {name}", floor=floor)


def variance(d: int, delta: float, kappa: float, draws: int) -> Iterator[Cell]:
    for kind in (SkipOGD, ResidualOGD):
        yield on_long_slope(kind, d, delta, kappa, draws)


def _only(learner: str, sweep: str, condition: str = "w > 0") -> Rows:
    return where(sweep, f"learner == '{learner}' and {condition}")


def _residual_over_skip(sweep: str, condition: str, measure: str = "rate") -> Rows:
    return quotient(_only(RESIDUAL, f"{sweep}:*", condition), _only(SKIP, f"{sweep}:*", condition), measure)


def _separates(name: str, sweep: str, condition: str, measure: str = "rate") -> Check:
    return within(name, _residual_over_skip(sweep, condition, measure), measure, lambda tol: (tol.separation, inf))


def _best_exponent(learner: str, power: float) -> Check:
    rows = _only(learner, "best_tuning", LONG)
    return searched(exponent(f"{learner} at its best: exponent in w", rows, "w", power, slow=learner == RESIDUAL))


CLAIM = Claim(
    name="why_skipping",
    order=19,
    title="Why skipping",
    summary="A step that the residual estimator cannot take",
    rate=r"$T/w$ against $T/w^{2/3}$",
    statement=statement_in(__doc__),
    finding=r"""At the best tunings that a search found, SkipOGD's worst regret per round fell as
$w^{<<SkipOGD at its best: exponent in w>>}$ and the residual estimator's as
$w^{<<Residual OGD at its best: exponent in w>>}$. The residual estimator paid
<<best tunings, longest window: residual / SkipOGD>> times as much in the longest window, but only
<<best tunings, shortest window: residual / SkipOGD>> times as much in the shortest.""",
    sections=[
        "algorithms#skipogd",
        "algorithms#residual-ogd",
        "beyond#a-lower-bound-for-the-residual-estimator",
        *feedback.TRAP_SECTIONS,
        "instances#slow-wave",
    ],
    instance=feedback.ABOUT_THE_TRAPS
    + r""" In the proof, a **slow wave** outruns any learner with a short step.

These are part of the suite, against which the tuner refines the step and the radius to 4%. Its choice then meets the
whole suite on other seeds.""",
    limits=r"""**That no tuning beats $w^{-2/3}$ is not proved.** A gain that grows with $w$ escapes our floor. The gain
that the search finds does grow, and the fitted exponent is steeper than $-2/3$. Its check has the wider tolerance, and
still does not pass. A much larger gain blows up on the washboard, but in pilot runs the cost of that per round fell
as $w$ grew, so it might pay in windows longer than ours.

The search is local, in two dimensions, and on these losses only. It rejects a tuning for one blow-up, which is stricter
than its mean, and an interval leaves out the luck of the search. The bump is made for each radius. On coarser losses
the residual estimator does better, so the ratio at one window says less than the exponents.""",
    caveat="That skipping improves the exponent is proved only against tunings with a bounded feedback gain.",
    status=OBSERVED,
    notebook="why_skipping",
    sweeps={"best_tuning": best_tuning, "any_tuning": any_tuning, "variance": variance, "waves": waves, "drops": drops},
    checks=[
        _best_exponent(SKIP, -1),
        _best_exponent(RESIDUAL, -2 / 3),
        control(exponent("a frozen learner's exponent in w", where("best_tuning:frozen", LONG), "w", 0)),
        searched(_separates("best tunings, longest window: residual / SkipOGD", "best_tuning", LARGEST_W)),
        searched(
            within(
                "best tunings, shortest window: residual / SkipOGD",
                _residual_over_skip("best_tuning", SMALLEST_W),
                "rate",
                lambda _: (-inf, 1),
            )
        ),
        within(
            "SkipOGD's tuning, waves: residual / SkipOGD",
            _residual_over_skip("waves", LARGEST_W),
            "rate",
            lambda tol: ((1 - tol.closed_form) / 2, (1 + tol.closed_form) / 2),
        ),
        _separates("SkipOGD's tuning, washboard and crest: residual / SkipOGD", "drops", LARGEST_W, "regret"),
        above_floor("residual at any tuning: regret / floor", ["any_tuning:bump", "any_tuning:slow wave"]),
        control(stays_under("the double loop goes under both floors", _only(DoubleLoop.name, "any_tuning:*"), "floor")),
        exponent("SkipOGD's second moment: exponent in kappa", _only(SKIP, "variance"), "kappa", 0, SECOND_MOMENT),
        _separates("large kappa: second moment, residual / SkipOGD", "variance", LARGEST_KAPPA, SECOND_MOMENT),
    ],
    panels=[
        Panel(
            "Best tunings: worst of the suite",
            "best_tuning",
            "w",
            lines=(),
            caption="Each learner has the step and radius that a search chose for that window.",
        ),
        Panel(
            "The step that each can afford",
            "best_tuning",
            "w",
            y="best_eta",
            y_label="best η",
            lines=(),
            caption="The steps that the search chose.",
        ),
        Panel(
            "Feedback on a long slope",
            "variance",
            "kappa",
            y=SECOND_MOMENT,
            lines=["bound"],
            caption="Past a gain of about 1, the residual estimator's steps feed on each other.",
        ),
        Panel(
            "SkipOGD's tuning: worst wave",
            "waves:*",
            "w",
            lines=(),
            caption="At the same step SkipOGD moves in every second round only, which is the price of skipping.",
        ),
        Panel(
            "SkipOGD's tuning: washboard and crest",
            "drops:*",
            "w",
            y="regret",
            lines=(),
            caption="A sudden fall can start the residual estimator's feedback. The worse of the two losses counts.",
        ),
        Panel(
            "The two losses of the proof",
            _only(RESIDUAL, "any_tuning:*", LARGEST_KAPPA),
            "delta",
            y="regret",
            lines=["floor"],
            caption="The bump punishes a wide radius, and the slow wave a narrow one. Each has its own floor.",
        ),
    ],
)
