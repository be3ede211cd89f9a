r"""Corollary 2: the rates of OGD.

Online gradient descent (OGD, Algorithm 1) queries one gradient per round. With exact gradients and the step size
$\eta = 1/(2L_1)$, it has local regret $R = O(T/w)$. With gradient noise of variance $\sigma^2$ and
$\eta = \min\{1/(2L_1), 1/(\sigma\sqrt{w})\}$, it has $\mathbb{E}R = O(\sigma T/\sqrt{w})$.

**The paper's bound** with exact gradients, from the display after (20):

$$\frac{\mathbb{E}R}{T} \le 8L_1M\left(\frac{1}{T} + \frac{1}{w}\right)$$

**Our bound,** which a language model derived:

$$\frac{\mathbb{E}R}{T} \le \frac{16L_1M}{3w}$$

With noise, if $\sigma\sqrt{w} \ge 2L_1$, the paper's bound on $\mathbb{E}R/T$ is
$4M\sigma\sqrt{w}/T + (4M + 2L_1)\sigma/\sqrt{w}$, and ours is at most $(2/3)(4M + L_1)\sigma/\sqrt{w}$.
"""

from collections.abc import Iterator
from functools import partial

from localregret.evidence.check import control, searched
from localregret.evidence.claim import statement_in
from localregret.evidence.kinds import broken_somewhere, exponent, holds, matches
from localregret.evidence.panel import Panel
from localregret.experiments.cell import Cell
from localregret.experiments.sweep import Builder
from localregret.learners.ogd import OGD
from localregret.paper.shared.corollary import Corollary
from localregret.paper.shared.games import on_well
from localregret.paper.shared.rates import (
    INSTANCE_SECTIONS,
    INSTANCES,
    LIMITS,
    LINEAR_IN_T,
    ON_THE_WELL,
    OWN_WAVE,
    UNDER_OUR_BOUND,
    Tuning,
    matches_wave,
)
from localregret.paper.shared.suite import worst_case, worst_panel

NOISY_WAVE = r"""The paper's step size shrinks as $1/(\sigma\sqrt{w})$. The loss is a travelling cosine whose speed is
matched to that step size."""


def noisy(tuning: Tuning, d: int, w: int, sigma: float) -> Cell:
    return tuning.on_wave(tuning.learner(d, w, sigma=sigma), d, w, sigma=sigma)


def worst_noisy(tuning: Tuning, d: int, w: int, sigma: float, repeats: int) -> Iterator[Cell]:
    return worst_case(tuning.learner(d, w, sigma=sigma), d, w, repeats, sigma)


def noisy_well(tuning: Tuning, d: int, w: int, sigma: float) -> Cell:
    return on_well(tuning.learner(d, w, sigma=sigma), d, w, sigma)


def sweeps(step: float = 1, radius: float = 1) -> dict[str, Builder]:
    tuning = Tuning(OGD, step, radius)
    return {
        "worst_window": tuning.worst_case,
        "window": tuning.matched_wave,
        "dimension": tuning.matched_wave,
        "horizon": tuning.horizon,
        "worst_noisy_window": partial(worst_noisy, tuning),
        "worst_noise": partial(worst_noisy, tuning),
        "noisy_window": partial(noisy, tuning),
        "noise": partial(noisy, tuning),
        "well": partial(noisy_well, tuning),
    }


CLAIM = Corollary(
    name="corollary_2",
    order=4,
    title="Corollary 2",
    summary="OGD, one gradient per round",
    rate=r"$T/w$; noisy $\sigma T/\sqrt{w}$",
    statement=statement_in(__doc__),
    finding=f"""Online gradient descent (OGD) queries one gradient per round. Its worst-case regret per round over our
hard losses, measured after a burn-in of a few windows, scaled as
$w^{{<<worst case: exponent in w of the regret per round after the burn-in>>}}$, where the paper claims $w^{{-1}}$. With
noisy gradients it scaled as $w^{{<<noisy worst case: exponent in w of the regret per round after the burn-in>>}}$,
where the paper claims $w^{{-1/2}}$. {UNDER_OUR_BOUND}""",
    sections=["algorithms#ogd", "bounds#theorem-2-and-corollary-2-ogd", *INSTANCE_SECTIONS],
    instance=INSTANCES,
    correction=r"""The rate with noise treats $\sigma$ as a constant while $w$ grows. The bound that we test keeps the
term $T/w$, which matters only when $\sigma < 2L_1/\sqrt{w}$ (B7).""",
    limits=LIMITS,
    notebook="rates",
    sweeps_at=sweeps,
    sweeps=sweeps(),
    checks=[
        searched(holds("total regret / our upper bound", list(sweeps()))),
        broken_somewhere("a learner that never moves: total regret / our upper bound", "worst_window:frozen"),
        searched(
            exponent(
                "worst case: exponent in w of the regret per round after the burn-in",
                "worst_window",
                "w",
                -1,
                headline="w",
            )
        ),
        control(exponent("worst case of a learner that never moves: exponent in w", "worst_window:frozen", "w", 0)),
        searched(matches("worst case: regret per round after the burn-in / closed form", "worst_window")),
        matches_wave(
            "matched wave: regret per round after the burn-in / closed form", ["window", "dimension", "horizon"]
        ),
        searched(
            exponent(
                "noisy worst case: exponent in w of the regret per round after the burn-in",
                "worst_noisy_window",
                "w",
                -1 / 2,
                headline="w, noisy",
            )
        ),
        control(
            exponent(
                "noisy worst case of a learner that never moves: exponent in w", "worst_noisy_window:frozen", "w", 0
            )
        ),
        searched(
            exponent(
                "noisy worst case: exponent in σ of the regret per round after the burn-in",
                "worst_noise",
                "sigma",
                1,
                headline="σ",
            )
        ),
        control(
            exponent("noisy worst case of a learner that never moves: exponent in σ", "worst_noise:frozen", "sigma", 0)
        ),
        matches_wave("noisy matched wave: regret per round after the burn-in / closed form", ["noisy_window", "noise"]),
        matches("blinking well: regret per round after the burn-in / closed form", "well"),
    ],
    panels=[
        worst_panel("Worst case over our hard losses, by window", "worst_window", "w"),
        Panel("Matched wave, by window", "window:*", "w", caption=OWN_WAVE),
        Panel("Matched wave, by dimension", "dimension:*", "d", caption=OWN_WAVE),
        Panel("Matched wave, by horizon", "horizon", "T", caption=LINEAR_IN_T),
        worst_panel("Worst case with noisy gradients, by window", "worst_noisy_window", "w"),
        worst_panel("Worst case with noisy gradients, by noise level", "worst_noise", "sigma"),
        Panel("Matched wave with noisy gradients, by window", "noisy_window", "w", caption=NOISY_WAVE),
        Panel("Matched wave with noisy gradients, by noise level", "noise", "sigma", caption=NOISY_WAVE),
        Panel("Blinking well with noisy gradients", "well", "w", caption=ON_THE_WELL),
    ],
)
