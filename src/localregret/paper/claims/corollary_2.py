"""Corollary 2: the rates of OGD."""

from collections.abc import Iterator
from functools import partial

from localregret.evidence.kinds import matches
from localregret.evidence.panel import Panel
from localregret.experiments.cell import Cell
from localregret.experiments.sweep import Builder
from localregret.learners.ogd import OGD
from localregret.paper.shared.corollary import Corollary
from localregret.paper.shared.games import on_well
from localregret.paper.shared.rates import INSTANCE_SECTIONS, INSTANCES, LIMITS, ON_THE_WELL, Rate, matches_wave
from localregret.paper.shared.suite import worst_case, worst_exponent, worst_panel

RATE = Rate(OGD, in_w=-1, in_d=0)
NOISY_WAVE = r"The step shrinks as $1/(\sigma\sqrt{w})$, and each point has the wave that is matched to its step."


def noisy(rate: Rate, d: int, w: int, sigma: float) -> Cell:
    return rate.on_wave(rate.tuned(d, w, sigma=sigma), d, w, sigma=sigma)


def worst_noisy(rate: Rate, d: int, w: int, sigma: float, repeats: int) -> Iterator[Cell]:
    return worst_case(rate.tuned(d, w, sigma=sigma), d, w, repeats, sigma)


def noisy_well(rate: Rate, d: int, w: int, sigma: float) -> Cell:
    return on_well(rate.tuned(d, w, sigma=sigma), d, w, sigma)


NOISY: dict[str, Builder] = {
    "worst_noisy_window": worst_noisy,
    "worst_noise": worst_noisy,
    "noisy_window": noisy,
    "noise": noisy,
    "well": noisy_well,
}


def sweeps(rate: Rate) -> dict[str, Builder]:
    return rate.sweeps | {name: partial(builder, rate) for name, builder in NOISY.items()}


CLAIM = Corollary(
    name="corollary_2",
    order=4,
    title="Corollary 2",
    summary="OGD, one gradient a round",
    rate=r"$T/w$; noisy $\sigma T/\sqrt{w}$",
    statement=r"""With exact gradients and $\eta = 1/(2L_1)$, OGD has local regret $O(T/w)$. With noise of
variance $\sigma^2$ and $\eta = \min\{1/(2L_1), 1/(\sigma\sqrt{w})\}$, it has $O(\sigma T/\sqrt{w})$.

**The paper's bound,** from the display after (20), with exact gradients:

$$\frac{\mathbb{E}R}{T} \le 8L_1M\left(\frac{1}{T} + \frac{1}{w}\right)$$

**Our bound:**

$$\frac{\mathbb{E}R}{T} \le \frac{16L_1M}{3w}$$

With noise, and $\sigma\sqrt{w} \ge 2L_1$, the paper's is $4M\sigma\sqrt{w}/T + (4M + 2L_1)\sigma/\sqrt{w}$,
and ours is at most $(2/3)(4M + L_1)\sigma/\sqrt{w}$.""",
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
    sweeps_at=partial(RATE.sweeps_at, sweeps),
    sweeps=sweeps(RATE),
    checks=[
        *RATE.checks(*NOISY),
        *worst_exponent("worst_noisy_window", "w", -1 / 2, "w, noisy", "noisy worst case"),
        *worst_exponent("worst_noise", "sigma", 1, "σ", "noisy worst case"),
        matches_wave("noisy matched wave: regret / closed form", ["noisy_window", "noise"]),
        matches("well: regret / closed form", "well"),
    ],
    panels=[
        *RATE.panels,
        worst_panel("Noisy worst case, by window", "worst_noisy_window", "w"),
        worst_panel("Noisy worst case, by noise", "worst_noise", "sigma"),
        Panel("Noisy matched wave, by window", "noisy_window", "w", caption=NOISY_WAVE),
        Panel("Noisy matched wave, by noise", "noise", "sigma", caption=NOISY_WAVE),
        Panel("Well with noisy gradients", "well", "w", caption=ON_THE_WELL),
    ],
)
