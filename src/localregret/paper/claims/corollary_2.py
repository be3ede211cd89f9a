r"""Corollary 2: the rates of OGD.

With exact gradients and $\eta = 1/(2L_1)$, OGD has local regret $O(T/w)$. With noise of
variance $\sigma^2$ and $\eta = \min\{1/(2L_1), 1/(\sigma\sqrt{w})\}$, it has $O(\sigma T/\sqrt{w})$.

**The paper's bound,** from the display after (20), with exact gradients:

$$\frac{\mathbb{E}R}{T} \le 8L_1M\left(\frac{1}{T} + \frac{1}{w}\right)$$

**Our bound:**

$$\frac{\mathbb{E}R}{T} \le \frac{16L_1M}{3w}$$

With noise, and $\sigma\sqrt{w} \ge 2L_1$, the paper's is $4M\sigma\sqrt{w}/T + (4M + 2L_1)\sigma/\sqrt{w}$,
and ours is at most $(2/3)(4M + L_1)\sigma/\sqrt{w}$.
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
    Tuning,
    matches_wave,
)
from localregret.paper.shared.suite import worst_case, worst_panel

NOISY_WAVE = r"The step shrinks as $1/(\sigma\sqrt{w})$, and each point has the wave that is matched to its step."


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
    summary="OGD, one gradient a round",
    rate=r"$T/w$; noisy $\sigma T/\sqrt{w}$",
    statement=statement_in(__doc__),
    finding=r"""With one gradient a round, OGD's worst regret per round fell as
$w^{<<worst case: exponent in w>>}$, where the paper has $w^{-1}$. With noise it fell as
$w^{<<noisy worst case: exponent in w>>}$, for $w^{-1/2}$.
Mean regret reached at most <<regret / bound>>% of our bound.""",
    sections=["algorithms#ogd", "bounds#theorem-2-and-corollary-2-ogd", *INSTANCE_SECTIONS],
    instance=INSTANCES,
    correction=r"""As is usual, the noisy rate treats $\sigma$ as fixed while $w$ grows. The bound that we test keeps
the term $T/w$, which matters only when $\sigma < 2L_1/\sqrt{w}$ (remark B7).""",
    limits=LIMITS,
    notebook="rates",
    sweeps_at=sweeps,
    sweeps=sweeps(),
    checks=[
        searched(holds("regret / bound", list(sweeps()))),
        broken_somewhere("a frozen learner breaks the bound", "worst_window:frozen"),
        searched(exponent("worst case: exponent in w", "worst_window", "w", -1, headline="w")),
        control(exponent("worst case: a frozen learner's exponent in w", "worst_window:frozen", "w", 0)),
        searched(matches("worst case: regret / closed form", "worst_window")),
        matches_wave("matched wave: regret / closed form", ["window", "dimension", "horizon"]),
        searched(exponent("noisy worst case: exponent in w", "worst_noisy_window", "w", -1 / 2, headline="w, noisy")),
        control(exponent("noisy worst case: a frozen learner's exponent in w", "worst_noisy_window:frozen", "w", 0)),
        searched(exponent("noisy worst case: exponent in sigma", "worst_noise", "sigma", 1, headline="σ")),
        control(exponent("noisy worst case: a frozen learner's exponent in sigma", "worst_noise:frozen", "sigma", 0)),
        matches_wave("noisy matched wave: regret / closed form", ["noisy_window", "noise"]),
        matches("well: regret / closed form", "well"),
    ],
    panels=[
        worst_panel("Worst case of the suite, by window", "worst_window", "w"),
        Panel("Matched wave, by window", "window:*", "w", caption=OWN_WAVE),
        Panel("Matched wave, by dimension", "dimension:*", "d", caption=OWN_WAVE),
        Panel("Matched wave, by horizon", "horizon", "T", caption=LINEAR_IN_T),
        worst_panel("Noisy worst case, by window", "worst_noisy_window", "w"),
        worst_panel("Noisy worst case, by noise", "worst_noise", "sigma"),
        Panel("Noisy matched wave, by window", "noisy_window", "w", caption=NOISY_WAVE),
        Panel("Noisy matched wave, by noise", "noise", "sigma", caption=NOISY_WAVE),
        Panel("Well with noisy gradients", "well", "w", caption=ON_THE_WELL),
    ],
)
