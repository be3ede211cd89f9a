"""Corollary 2: the rates of OGD."""

from collections.abc import Iterator

from localregret.engine.constants import UNIT
from localregret.evidence.claim import CORRECTED, Claim
from localregret.evidence.kinds import exponent, matches
from localregret.evidence.panel import Panel
from localregret.experiments.cell import Cell
from localregret.learners.ogd import OGD
from localregret.paper.shared.games import on_matched_wave, on_well
from localregret.paper.shared.rates import LIMITS, MATCHED, Rate, beside_exact_gradients, well_control

RATE = Rate(OGD, in_w=-1, in_d=0)


def noisy(d: int, w: int, sigma: float) -> Cell:
    return on_matched_wave(OGD.tuned(UNIT, d, w, sigma), d, w, sigma=sigma)


def noisy_well(d: int, w: int, sigma: float) -> Iterator[Cell]:
    return beside_exact_gradients(on_well(OGD.tuned(UNIT, d, w, sigma), d, w, sigma))


CLAIM = Claim(
    name="corollary_2",
    order=4,
    title="Corollary 2",
    summary="OGD, one gradient a round",
    rate=r"$T/w$; noisy $\sigma T/\sqrt{w}$",
    statement=r"""With exact gradients and $\eta = 1/(2L_1)$, OGD has local regret $O(T/w)$. With noise of
variance $\sigma^2$ and $\eta = \min\{1/(2L_1), 1/(\sigma\sqrt{w})\}$, it has $O(\sigma T/\sqrt{w})$.""",
    instance=MATCHED,
    correction=r"""The noisy rate needs its $T/w$ term when $\sigma < 2L_1/\sqrt{w}$. We test
$O(T/w + \sigma T/\sqrt{w})$ (erratum B7).""",
    limits=LIMITS,
    status=CORRECTED,
    notebook="rates",
    sweeps={**RATE.sweeps, "noisy_window": noisy, "noise": noisy, "well": noisy_well},
    checks=[
        *RATE.checks("noisy_window", "noise", "well"),
        exponent("noisy matched wave: exponent in w", "noisy_window", "w", -1 / 2, headline="w, noisy"),
        exponent("noisy matched wave: exponent in sigma", "noise", "sigma", 1, headline="σ"),
        matches("noisy matched wave: regret / closed form", ["noisy_window", "noise"]),
        exponent("well: exponent in w", "well", "w", -1 / 2),
        matches("well: regret / closed form", "well"),
        well_control("well"),
    ],
    panels=[
        *RATE.panels,
        Panel("Noisy matched wave, by window", "noisy_window", "w"),
        Panel("Noisy matched wave, by noise", "noise", "sigma"),
        Panel("Well with noisy gradients", "well", "w"),
    ],
)
