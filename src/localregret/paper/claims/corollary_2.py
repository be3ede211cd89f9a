"""Corollary 2: the rates of OGD."""

from collections.abc import Iterator

from localregret.engine.constants import UNIT
from localregret.evidence.claim import Claim
from localregret.evidence.kinds import matches
from localregret.evidence.panel import Panel
from localregret.experiments.cell import Cell
from localregret.experiments.sweep import Builder
from localregret.learners.ogd import OGD
from localregret.paper.shared.games import on_matched_wave, on_well
from localregret.paper.shared.rates import INSTANCES, LIMITS, Rate
from localregret.paper.shared.suite import worst_case, worst_exponent, worst_panel

RATE = Rate(OGD, in_w=-1, in_d=0)


def noisy(d: int, w: int, sigma: float) -> Cell:
    return on_matched_wave(OGD.tuned(UNIT, d, w, sigma), d, w, sigma=sigma)


def worst_noisy(d: int, w: int, sigma: float, repeats: int) -> Iterator[Cell]:
    return worst_case(OGD.tuned(UNIT, d, w, sigma), d, w, repeats, sigma)


def noisy_well(d: int, w: int, sigma: float) -> Cell:
    return on_well(OGD.tuned(UNIT, d, w, sigma), d, w, sigma)


NOISY: dict[str, Builder] = {
    "worst_noisy_window": worst_noisy,
    "worst_noise": worst_noisy,
    "noisy_window": noisy,
    "noise": noisy,
    "well": noisy_well,
}

CLAIM = Claim(
    name="corollary_2",
    order=4,
    title="Corollary 2",
    summary="OGD, one gradient a round",
    rate=r"$T/w$; noisy $\sigma T/\sqrt{w}$",
    statement=r"""With exact gradients and $\eta = 1/(2L_1)$, OGD has local regret $O(T/w)$. With noise of
variance $\sigma^2$ and $\eta = \min\{1/(2L_1), 1/(\sigma\sqrt{w})\}$, it has $O(\sigma T/\sqrt{w})$.""",
    instance=INSTANCES,
    correction=r"""As is usual, the noisy rate treats $\sigma$ as fixed while $w$ grows. The bound that we test keeps
the term $T/w$, which matters only when $\sigma < 2L_1/\sqrt{w}$ (remark B7).""",
    limits=LIMITS,
    notebook="rates",
    sweeps=RATE.sweeps | NOISY,
    checks=[
        *RATE.checks(*NOISY),
        *worst_exponent("worst_noisy_window", "w", -1 / 2, "w, noisy", "noisy worst case"),
        *worst_exponent("worst_noise", "sigma", 1, "σ", "noisy worst case"),
        matches("noisy matched wave: regret / closed form", ["noisy_window", "noise"]),
        matches("well: regret / closed form", "well"),
    ],
    panels=[
        *RATE.panels,
        worst_panel("Noisy worst case, by window", "worst_noisy_window", "w"),
        worst_panel("Noisy worst case, by noise", "worst_noise", "sigma"),
        Panel("Noisy matched wave, by window", "noisy_window", "w"),
        Panel("Noisy matched wave, by noise", "noise", "sigma"),
        Panel("Well with noisy gradients", "well", "w"),
    ],
)
