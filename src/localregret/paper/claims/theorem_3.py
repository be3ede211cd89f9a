r"""Theorem 3, term by term.

For $\eta = 1/(3L_1 d)$, SkipOGD has expected regret $O(dT/w + dT/(w\delta)^2 + d\delta^2 T)$:
a *step*, a *drift* and a *bias* term.

**The paper's bound,** the last line of (43):

$$\frac{\mathbb{E}R}{T} \le 24L_1dM\left(\frac{1}{T} + \frac{1}{w}\right) + \frac{8dM^2}{(w\delta)^2}
+ \left(\frac{2d}{3} + 2\right)L_1^2\delta^2 + \frac{L_0^2}{w^2}$$

**Our bound:**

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
from localregret.paper.shared.suite import ABOUT_THE_SLOPE, beside_a_slope, own_instance
from localregret.paper.shared.terms import LIMITS, needed, term_panel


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
    summary="SkipOGD's bound, term by term",
    rate=r"$dT/w + dT/(w\delta)^2 + d\delta^2 T$",
    statement=statement_in(__doc__),
    finding=r"""SkipOGD's regret went as $\delta^{<<drift term: exponent in delta>>}$ at small radii and as
$\delta^{<<bias term: exponent in delta>>}$ at large ones, where the paper has $\delta^{-2}$ and $\delta^2$. The best
radius fell as $w^{<<the best delta: exponent in w>>}$.
Mean regret reached at most <<regret / bound>>% of our bound, and <<regret / printed bound>>% of the
paper's.""",
    sections=[
        "algorithms#skipogd",
        "bounds#theorem-3-and-corollary-3-skipogd",
        "instances#matched-wave",
        "instances#blinking-well",
        "instances#standing-slope",
    ],
    instance=f"""The **matched wave** attains the step term. The **blinking well** attains the other two. Its
level moves between SkipOGD's two queries, which a small radius mistakes for a slope, and a large radius feels
its curvature. {ABOUT_THE_SLOPE}""",
    correction="""The printed bound (43) has slips in its middle lines. Its last line is still true, because it
exceeds ours (B16).""",
    limits="""The paper's three terms are attained. Nothing here isolates the cross terms of our explicit bound,
which never dominate it. """
    + LIMITS,
    notebook="terms",
    sweeps=SWEEPS,
    checks=[
        searched(holds("regret / bound", list(SWEEPS))),
        searched(holds_as_printed("regret / printed bound", list(SWEEPS))),
        needed("step", "step"),
        exponent("drift term: exponent in delta", where("radius", "scale <= 1/4"), "scale", -2, headline="small δ"),
        control(
            exponent(
                "drift term: a frozen learner's exponent in delta", where("radius:frozen", "scale <= 1/4"), "scale", 0
            )
        ),
        needed("drift", "radius"),
        exponent("bias term: exponent in delta", where("radius", "scale >= 4"), "scale", 2, headline="large δ"),
        control(
            exponent(
                "bias term: a frozen learner's exponent in delta", where("radius:frozen", "scale >= 4"), "scale", 0
            )
        ),
        needed("bias", "radius"),
        matches("matched wave: regret / closed form", "step"),
        matches("well: regret / closed form", own_instance("radius")),
        exponent("the best delta: exponent in w", BEST_DELTA, "w", -1 / 2, measure="crossing"),
    ],
    panels=[
        Panel(
            "Drift and bias: well",
            "radius",
            "scale",
            lines=("bound", "printed", "drift", "bias", "closed_form"),
            caption="The drift term rules on the left, and the bias term on the right. Corollary 3 is at 1.",
        ),
        term_panel("Step term: matched waves", "step", "w", "step"),
        Panel(
            "Well, by radius",
            "best_radius",
            "delta",
            lines=["closed_form"],
            caption="Each window has a best radius, at the bottom of its curve.",
        ),
        Panel(
            "The best radius",
            renamed(BEST_DELTA, "crossing", "best_delta"),
            "w",
            y="best_delta",
            lines=(),
            caption=r"The radius at which the two fitted terms cross. Corollary 3 takes $1/\sqrt{w}$.",
        ),
    ],
)
