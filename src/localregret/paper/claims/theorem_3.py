r"""Theorem 3, term by term.

SkipOGD (Algorithm 2) queries one function value per round. With the step size $\eta = 1/(3L_1 d)$ and the smoothing
radius $\delta$, it has expected local regret $\mathbb{E}R = O(dT/w + dT/(w\delta)^2 + d\delta^2 T)$. We call these the
*step-size* term, the *drift* term and the *bias* term. The drift term arises because the loss changes between the two
queries of one gradient estimate.

**The paper's bound,** the last line of (43):

$$\frac{\mathbb{E}R}{T} \le 24L_1dM\left(\frac{1}{T} + \frac{1}{w}\right) + \frac{8dM^2}{(w\delta)^2}
+ \left(\frac{2d}{3} + 2\right)L_1^2\delta^2 + \frac{L_0^2}{w^2}$$

**Our bound,** which a language model derived:

$$\frac{\mathbb{E}R}{T} \le \frac{24 L_1 d M}{w}
+ \frac{d}{3}\left(\frac{L_1\delta}{2} + \frac{2M}{w\delta}\right)^2
+ \frac{L_1^2\delta^2 + (L_1\delta + 2L_0/w)^2}{3}.$$
"""

import math
from collections.abc import Iterator

from localregret.engine.constants import UNIT
from localregret.evidence.check import control, searched
from localregret.evidence.claim import Claim, statement_in
from localregret.evidence.kinds import crossings, exponent, holds, holds_as_printed, matches
from localregret.evidence.panel import Panel, renamed
from localregret.evidence.rows import where
from localregret.experiments.cell import Cell
from localregret.experiments.sweep import Builder
from localregret.learners.skip import SkipOGD
from localregret.paper.shared.games import on_matched_wave, on_well
from localregret.paper.shared.suite import ABOUT_THE_SLOPE, BOUNDS_COVER_ALL_ROUNDS, beside_a_slope, own_instance
from localregret.paper.shared.terms import LIMITS, ON_MATCHED_WAVES, ON_THE_WELL, UNDER_BOTH_BOUNDS, needed, term_panel


def step(d: int, w: int) -> Cell:
    return on_matched_wave(SkipOGD.tuned(UNIT, d, w), d, w)


def well(d: int, w: int, delta: float) -> Cell:
    return on_well(SkipOGD(SkipOGD.tuned(UNIT, d, w).eta, delta), d, w)


def radius(d: int, w: int, scale: float) -> Iterator[Cell]:
    """delta = scale/sqrt(w), so Corollary 3 has scale 1."""
    return beside_a_slope(well(d, w, scale / math.sqrt(w)))


BEST_DELTA = crossings("best_radius", "delta", powers=(2, -2))

SWEEPS: dict[str, Builder] = {"step": step, "radius": radius, "best_radius": well}

CLAIM = Claim(
    name="theorem_3",
    order=6,
    title="Theorem 3",
    summary="SkipOGD's regret bound, term by term",
    rate=r"$dT/w + dT/(w\delta)^2 + d\delta^2 T$",
    statement=statement_in(__doc__),
    finding=rf"""SkipOGD queries one function value per round, and updates its iterate in every second round. We varied
its smoothing radius $\delta$ on a Gaussian well that shifts up and down over time. After a burn-in of a few windows,
its regret per round scaled as $\delta^{{<<drift term: exponent in δ of the regret per round after the burn-in>>}}$ for
small $\delta$ and as $\delta^{{<<bias term: exponent in δ of the regret per round after the burn-in>>}}$ for large
$\delta$, where the paper claims $\delta^{{-2}}$ and $\delta^2$. The best radius scaled as
$w^{{<<best smoothing radius: exponent in w>>}}$. {UNDER_BOTH_BOUNDS}""",
    sections=[
        "algorithms#skipogd",
        "bounds#theorem-3-and-corollary-3-skipogd",
        "instances#matched-wave",
        "instances#blinking-well",
        "instances#standing-slope",
    ],
    instance=f"""The **matched wave** is a travelling cosine whose speed is matched to the learner's step size. It
attains the step-size term.

The **blinking well** is a Gaussian well plus a constant that changes sign every $w$ rounds, and the learner starts at
its minimum. It attains the other two terms. The window-smoothed loss shifts between SkipOGD's two queries, and with a
small smoothing radius the estimator mistakes that shift for a slope. With a large radius, the well's curvature enters
the estimate. {ABOUT_THE_SLOPE}""",
    correction="""The middle lines of (43) contain errors. Its last line is still true, because it is larger than our
bound (B16).""",
    limits=f"""The runs attain the paper's three terms. The squares in our bound also give cross terms, which never
dominate and which no experiment isolates. {LIMITS}""",
    notebook="terms",
    sweeps=SWEEPS,
    checks=[
        searched(holds("total regret / our upper bound", list(SWEEPS))),
        searched(holds_as_printed("total regret / the paper's upper bound", list(SWEEPS))),
        needed("step", "step"),
        exponent(
            "drift term: exponent in δ of the regret per round after the burn-in",
            where("radius", "scale <= 1/4"),
            "scale",
            -2,
            headline="small δ",
        ),
        control(
            exponent(
                "drift term, for a learner that never moves: exponent in δ",
                where("radius:frozen", "scale <= 1/4"),
                "scale",
                0,
            )
        ),
        needed("drift", "radius"),
        exponent(
            "bias term: exponent in δ of the regret per round after the burn-in",
            where("radius", "scale >= 4"),
            "scale",
            2,
            headline="large δ",
        ),
        control(
            exponent(
                "bias term, for a learner that never moves: exponent in δ",
                where("radius:frozen", "scale >= 4"),
                "scale",
                0,
            )
        ),
        needed("bias", "radius"),
        matches("matched wave: regret per round after the burn-in / closed form", "step"),
        matches("blinking well: regret per round after the burn-in / closed form", own_instance("radius")),
        exponent("best smoothing radius: exponent in w", BEST_DELTA, "w", -1 / 2, measure="crossing"),
    ],
    panels=[
        Panel(
            "Drift and bias terms: blinking well",
            "radius",
            "scale",
            lines=("bound", "printed", "drift", "bias", "closed_form"),
            caption=rf"""{ON_THE_WELL} The drift term dominates on the left, and the bias term on the right. Corollary 3
chooses $\delta\sqrt{{w}} = 1$. {BOUNDS_COVER_ALL_ROUNDS}""",
        ),
        term_panel("Step-size term: matched waves", "step", "w", "step", ON_MATCHED_WAVES),
        Panel(
            "Blinking well, by smoothing radius",
            "best_radius",
            "delta",
            lines=["closed_form"],
            caption="For each window, the best smoothing radius is at the minimum of its curve.",
        ),
        Panel(
            "The best smoothing radius",
            renamed(BEST_DELTA, "crossing", "best_delta"),
            "w",
            y="best_delta",
            lines=(),
            caption=r"""We fit $A\delta^2 + B\delta^{-2}$ to the regret on the blinking well at each window, and plot
the minimiser. Corollary 3 chooses $\delta = 1/\sqrt{w}$.""",
        ),
    ],
)
