r"""Section 5's central idea: skipping allows a step size that the residual estimator cannot take.

Is SkipOGD really better than the residual estimator, or does it only have a better upper bound? The paper argues that
the residual estimator needs a small step size (Section 5), because each of its moves enters its next gradient estimate,
multiplied by up to $\kappa = d\eta L_0/\delta$. We call $\kappa$ the **feedback gain**. SkipOGD does not move between
its two queries, so it has no such feedback. But the paper compares only upper bounds. SkipOGD's regret per round is of
order $w^{-1}$, and our result `residual_retuned` improves the residual estimator's to $w^{-2/3}$. Can another tuning of
the residual estimator do better still?

**Not if its feedback gain stays bounded as $w$ grows.** For every $\eta$, every $\delta$ and every even $w$,
there are losses with $M = L_0 = L_1 = 1$ on which the residual estimator's regret per round is

$$\Omega\left(\min\left(1,\; \kappa^{-2},\; (\kappa w)^{-2/3}\right)\right).$$

This lower bound covers every tuning that Theorem 6 allows. It has the same exponent in $w$ as our upper bound, but no
factor $d$. A language model derived its proof. For growing gains we have only a numerical search for the best tuning.

**Skipping also has a disadvantage.** SkipOGD moves only in every second round. So at the same step size, the residual
estimator has **half of SkipOGD's regret on travelling waves**, which are cosine losses that drift at a constant speed.
When both methods have their best tunings, the residual estimator also has **lower regret in short windows**.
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
# In shorter windows the residual estimator's radius adds less regret than its step, so its own rate does not yet show.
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
    """The two losses of the proof, each with its own lower bound."""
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
    return searched(
        exponent(
            f"{learner}, best tuning found: exponent of worst-case regret in w",
            rows,
            "w",
            power,
            slow=learner == RESIDUAL,
        )
    )


CLAIM = Claim(
    name="why_skipping",
    order=19,
    title="Why skipping helps",
    summary="SkipOGD can use a larger step size than the residual estimator",
    rate=r"$T/w$ against $T/w^{2/3}$",
    statement=statement_in(__doc__),
    finding=r"""We searched for the best step size and smoothing radius of SkipOGD and of the residual estimator, and
measured their regret per round after the burn-in, in the worst case over our hard losses. In long windows it fell as
$w^{<<SkipOGD, best tuning found: exponent of worst-case regret in w>>}$ for SkipOGD, and as
$w^{<<Residual OGD, best tuning found: exponent of worst-case regret in w>>}$ for the residual estimator. The residual
estimator had <<best tunings found, longest window: worst-case regret of residual OGD / SkipOGD>> times the regret of
SkipOGD in the longest window, but only
<<best tunings found, shortest window: worst-case regret of residual OGD / SkipOGD>> times in the shortest.""",
    sections=[
        "algorithms#skipogd",
        "algorithms#residual-ogd",
        "beyond#a-lower-bound-for-the-residual-estimator",
        *feedback.TRAP_SECTIONS,
        "instances#slow-wave",
    ],
    instance=feedback.ABOUT_THE_TRAPS
    + r"""

The proof of the lower bound uses the hidden bump and a **slow wave**, a travelling cosine so long and flat that a
learner with a small step size cannot keep up with it.

The search tunes the step size and the smoothing radius to within 4%, against hard losses that include the
washboard, the crest, the hidden bump and travelling waves. We then evaluate its choice on all of our hard losses, with
other seeds.""",
    limits=r"""**We have not proved that no tuning improves on $w^{-2/3}$.** Our lower bound does not exclude a better
rate if the feedback gain grows with $w$. The gain that the search chooses does grow, and the fitted exponent is steeper
than $-2/3$. Its check accepts a wider range than most, and still does not pass. A much larger gain makes the
learner unstable on the washboard. But in preliminary runs the regret per round from that instability fell as $w$ grew,
so such a gain might be better in windows longer than ours.

The search is local, runs in two dimensions, and uses only our hard losses. It discards a tuning after a single unstable
run, which is stricter than judging the tuning by its mean regret. The confidence intervals do not cover the randomness
of the search. The hidden bump is as narrow as the smoothing radius. On losses without such fine detail the residual
estimator does better, so the ratio of the two regrets at one window says less than their exponents do.""",
    caveat="That SkipOGD has a better exponent in w than the residual estimator is proved only for tunings of the "
    "residual estimator whose feedback gain is bounded.",
    status=OBSERVED,
    notebook="why_skipping",
    sweeps={"best_tuning": best_tuning, "any_tuning": any_tuning, "variance": variance, "waves": waves, "drops": drops},
    checks=[
        _best_exponent(SKIP, -1),
        _best_exponent(RESIDUAL, -2 / 3),
        control(
            exponent(
                "a learner that never moves: exponent of worst-case regret in w",
                where("best_tuning:frozen", LONG),
                "w",
                0,
            )
        ),
        searched(
            _separates(
                "best tunings found, longest window: worst-case regret of residual OGD / SkipOGD",
                "best_tuning",
                LARGEST_W,
            )
        ),
        searched(
            within(
                "best tunings found, shortest window: worst-case regret of residual OGD / SkipOGD",
                _residual_over_skip("best_tuning", SMALLEST_W),
                "rate",
                lambda _: (-inf, 1),
            )
        ),
        within(
            "both at SkipOGD's tuning, on waves: regret after the burn-in of residual OGD / SkipOGD",
            _residual_over_skip("waves", LARGEST_W),
            "rate",
            lambda tol: ((1 - tol.closed_form) / 2, (1 + tol.closed_form) / 2),
        ),
        _separates(
            "both at SkipOGD's tuning, on washboard and crest: total regret of residual OGD / SkipOGD",
            "drops",
            LARGEST_W,
            "regret",
        ),
        above_floor(
            "residual OGD, grid of tunings: total regret / lower bound",
            ["any_tuning:bump", "any_tuning:slow wave"],
        ),
        control(
            stays_under(
                "double loop with gradients: total regret / lower bound for residual OGD",
                _only(DoubleLoop.name, "any_tuning:*"),
                "floor",
            )
        ),
        exponent(
            "SkipOGD: exponent of the estimate's second moment in the feedback gain",
            _only(SKIP, "variance"),
            "kappa",
            0,
            SECOND_MOMENT,
        ),
        _separates(
            "largest feedback gain: second moment of residual OGD's estimate / SkipOGD's",
            "variance",
            LARGEST_KAPPA,
            SECOND_MOMENT,
        ),
    ],
    panels=[
        Panel(
            "Worst case at the best tunings found",
            "best_tuning",
            "w",
            lines=(),
            caption="Each point is a worst case over our hard losses, at the step size and smoothing radius that a "
            f"search chose for that window. The exponents are fitted to the windows of at least {LONG_WINDOW:,} "
            "rounds.",
        ),
        Panel(
            "The best step sizes found",
            "best_tuning",
            "w",
            y="best_eta",
            lines=(),
            caption="The search chose these step sizes for the previous figure.",
        ),
        Panel(
            "The estimates on a constant slope",
            "variance",
            "kappa",
            y=SECOND_MOMENT,
            lines=["bound"],
            caption="Once the feedback gain exceeds about 1, each move of residual OGD makes its next estimate larger, "
            "and the second moment explodes. The second moment of SkipOGD's estimate does not depend on the gain.",
        ),
        Panel(
            "Same tuning, on travelling waves",
            "waves:*",
            "w",
            lines=(),
            caption="Both methods have the tuning of Corollary 3, and each point is the worst case over waves of many "
            "lengths. SkipOGD has the higher regret, because it moves only in every second round.",
        ),
        Panel(
            "Same tuning, on washboard and crest",
            "drops:*",
            "w",
            y="regret",
            lines=(),
            caption="Both methods have the tuning of Corollary 3, and each point is the worse of two losses. The "
            "steep descent on either can make the residual estimator unstable.",
        ),
        Panel(
            "The two losses of the lower bound",
            _only(RESIDUAL, "any_tuning:*", LARGEST_KAPPA),
            "delta",
            y="regret",
            lines=["floor"],
            caption="Regret on the hidden bump grows with the radius. Regret on the slow wave is largest when the "
            "radius, and with it the step size, is small. Each loss has its own lower bound.",
        ),
    ],
)
