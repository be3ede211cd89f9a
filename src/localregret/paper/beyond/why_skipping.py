"""Section 5's central idea: skipping allows a step that the residual estimator cannot take."""

import math
from collections.abc import Iterator
from math import inf

from localregret.engine.constants import UNIT
from localregret.engine.protocols import Stream
from localregret.evidence.check import Check, control, searched
from localregret.evidence.claim import OBSERVED, Claim
from localregret.evidence.kinds import exponent, within
from localregret.evidence.panel import Panel
from localregret.evidence.rows import Rows, quotient, where
from localregret.experiments.cell import Cell
from localregret.experiments.tuning import Tuning
from localregret.learners.frozen import Frozen
from localregret.learners.one_point import OnePointOGD
from localregret.learners.residual import ResidualOGD
from localregret.learners.skip import SkipOGD
from localregret.paper.shared.games import with_bounds, with_burn_in
from localregret.paper.shared.moments import SECOND, on_long_slope
from localregret.streams.cosines import ChasingWave
from localregret.streams.instances import direction, egg_box, rippled_valley, washboard, wave_family
from localregret.streams.well import BlinkingWell

WINDOWS = 4
# One-point OGD is far behind by this window, and is the slowest to tune.
MODERATE = 2**14
UP_TO_MODERATE = f"w <= {MODERATE}"
LARGEST_W, LARGEST_KAPPA = "w == w.max()", "kappa == kappa.max()"


def _waves(d: int, w: int) -> dict[str, Stream]:
    """Those that catch a poor step come first, so that tuning dismisses most candidates early."""
    waves = sorted(wave_family(d, w), key=lambda wave: abs(math.log(wave.wavenumber * math.sqrt(w) / 5)))
    return {f"|k|={wave.wavenumber:.3g}": wave for wave in waves}


def _drops(d: int, w: int) -> dict[str, Stream]:
    return {"washboard": washboard(d, w), "crest": egg_box(d)}


def _suite(d: int, w: int) -> dict[str, Stream]:
    ripples = {f"ripple {2**j}": rippled_valley(d, 2**j) for j in range(1, int(math.log2(w) / 2) + 1)}
    others: dict[str, Stream] = {
        "chasing": ChasingWave(1.0, direction(d)),
        "well": BlinkingWell(d),
        "steep": egg_box(d, phase=1.57),
    }
    # The order sets only the speed of tuning: a few waves dismiss most candidates, then drops and ripples do.
    family = list(_waves(d, w).items())
    return {**dict(family[:6]), **_drops(d, w), **ripples, **dict(family[6:]), **others}


def _at_skips_tuning(d: int, w: int, streams: dict[str, Stream]) -> Iterator[Cell]:
    skip = SkipOGD.tuned(UNIT, d, w)
    for member, stream in streams.items():
        yield Cell(with_burn_in(skip, stream, w, WINDOWS * w), member=member)
        yield Cell(with_burn_in(ResidualOGD(skip.eta, skip.delta), stream, w, WINDOWS * w), "same tuning", member)


def waves(d: int, w: int) -> Iterator[Cell]:
    return _at_skips_tuning(d, w, _waves(d, w))


def drops(d: int, w: int) -> Iterator[Cell]:
    return _at_skips_tuning(d, w, _drops(d, w))


def paper_tuning(d: int, w: int) -> Iterator[Cell]:
    for member, stream in _suite(d, w).items():
        for kind in (SkipOGD, ResidualOGD, OnePointOGD):
            yield with_bounds(with_burn_in(kind.tuned(UNIT, d, w), stream, w, WINDOWS * w), member=member)


def best_tuning(d: int, w: int, rehearsals: int, repeats: int) -> Iterator[Cell]:
    """Steps a factor sqrt(2) apart, from 2/d down to about 1/(d sqrt(w)), and radii a factor 2 apart."""
    octaves = math.ceil(math.log2(w) / 2)
    tunings = [(2 ** (-i / 2) / d, 2.0**-j) for i in range(-2, 2 * octaves + 3) for j in range(-1, octaves + 1)]
    suite, high_variance_games = (
        tuple(with_burn_in(Frozen(), stream, w, WINDOWS * w) for stream in streams.values())
        for streams in (_suite(d, w), _drops(d, w))
    )
    for kind in (SkipOGD, ResidualOGD, OnePointOGD) if w <= MODERATE else (SkipOGD, ResidualOGD):
        candidates = (kind.tuned(UNIT, d, w), *(kind(*tuning) for tuning in tunings))
        yield Cell(Tuning(candidates, suite, high_variance_games, selection_seeds=rehearsals, repeats=repeats))


def variance(d: int, delta: float, kappa: float, draws: int) -> Iterator[Cell]:
    for kind in (SkipOGD, ResidualOGD):
        yield on_long_slope(kind, d, delta, kappa, draws)


def _only(learner: str, sweep: str, condition: str = "w > 0") -> Rows:
    return where(sweep, f"learner == '{learner}' and {condition}")


def _separates(name: str, residual: Rows, skip: Rows, measure: str = "regret") -> Check:
    return within(name, quotient(residual, skip, measure), measure, lambda tol: (tol.separation, inf))


def _at_best(rival: str, condition: str) -> tuple[Rows, Rows]:
    top, bottom = (where(_only(learner, "best_tuning", condition), LARGEST_W) for learner in (rival, "SkipOGD"))
    return top, bottom


def _no_gap(name: str, residual: Rows, skip: Rows) -> Check:
    return control(within(name, quotient(residual, skip, "regret"), "regret", lambda tol: (-inf, tol.separation)))


CLAIM = Claim(
    name="why_skipping",
    order=19,
    title="Why skipping",
    summary="A step that the residual estimator cannot take",
    rate=r"$dT/w$ against $dT/\sqrt{w}$",
    statement=r"""Section 5 argues that the residual estimator feeds its last step back into its next one, with
gain $\kappa = d\eta L_0/\delta$, and so needs a small step. SkipOGD stands still between its two queries, has no
such feedback, and can take a step that does not shrink with $w$. The paper compares two upper bounds. We ask
whether the methods themselves differ.""",
    instance=r"""All instances are fixed for all learners: the wave family, the well, the chasing adversary, a
steep start, and three that we found by searching for a separation. On the **washboard**, ripples carry the
learner uphill until it drops. On the **crest** it starts at a maximum. Either fall gives a slope steep enough to
start the feedback, after which the residual estimator keeps jumping. A larger radius damps the feedback, and
**rippled valleys** charge for it. Best tunings are chosen on some seeds and measured on others.""",
    limits=r"""**The gap is narrower than the two bounds suggest.** The controls mark where there is none: on waves,
and at the best tunings for $w = 2^{14}$. With a wider radius the residual estimator steps as far as SkipOGD, and it
pays for that radius only at very long windows. The best tuning is the best of a grid, on this suite, in two
dimensions. These runs do not fix the residual estimator's true exponent.""",
    caveat="At their best tunings, SkipOGD pulls ahead of the residual estimator only at very long windows.",
    status=OBSERVED,
    notebook="why_skipping",
    sweeps={
        "variance": variance,
        "waves": waves,
        "drops": drops,
        "paper_tuning": paper_tuning,
        "best_tuning": best_tuning,
    },
    checks=[
        exponent("SkipOGD's second moment: exponent in kappa", _only("SkipOGD", "variance"), "kappa", 0, SECOND),
        _separates(
            "large kappa: second moment, residual / SkipOGD",
            _only("Residual OGD", "variance", LARGEST_KAPPA),
            _only("SkipOGD", "variance", LARGEST_KAPPA),
            SECOND,
        ),
        _separates(
            "SkipOGD's tuning, washboard and crest: residual / SkipOGD",
            where("drops:same tuning", LARGEST_W),
            where("drops", LARGEST_W),
        ),
        _separates(
            "the paper's tunings, worst case: residual / SkipOGD",
            _only("Residual OGD", "paper_tuning", LARGEST_W),
            _only("SkipOGD", "paper_tuning", LARGEST_W),
        ),
        searched(_separates("best tunings, longest window: residual / SkipOGD", *_at_best("Residual OGD", "w > 0"))),
        searched(
            _separates("best tunings, moderate window: one-point / SkipOGD", *_at_best("One-point OGD", UP_TO_MODERATE))
        ),
        searched(exponent("SkipOGD at its best: exponent in w", _only("SkipOGD", "best_tuning"), "w", -1, "regret")),
        _no_gap("no gap on waves alone, at SkipOGD's tuning: residual / SkipOGD", "waves:same tuning", "waves"),
        searched(
            _no_gap(
                "no gap at best tunings and a moderate window: residual / SkipOGD",
                *_at_best("Residual OGD", UP_TO_MODERATE),
            )
        ),
    ],
    panels=[
        Panel("Feedback on a long slope", "variance", "kappa", y=SECOND, lines=["bound"]),
        Panel("SkipOGD's tuning: worst wave", "waves:*", "w", y="regret", lines=()),
        Panel("SkipOGD's tuning: washboard and crest", "drops:*", "w", y="regret", lines=()),
        Panel("The paper's tunings: worst of the suite", "paper_tuning", "w", y="regret", lines=()),
        Panel("Best tunings: worst of the suite", "best_tuning", "w", y="regret", lines=()),
        Panel("The radius that each prefers", "best_tuning", "w", y="best_delta", y_label="best δ", lines=()),
    ],
)
