r"""Theorem 2, term by term.

For $\eta \le 1/(2L_1)$, OGD has expected regret $O(T/(w\eta) + \eta\sigma^2 T)$.

**The paper's bound,** the display after (20):

$$\frac{\mathbb{E}R}{T} \le \frac{4M}{\eta}\left(\frac{1}{T} + \frac{1}{w}\right) + 2L_1\eta\sigma^2$$

**Our bound** has a *step* term and a *noise* term:

$$\frac{\mathbb{E}R}{T} \le \frac{4M/(\eta w) + L_1\eta\sigma^2}{2 - L_1\eta}.$$
"""

from collections.abc import Iterator

from localregret.evidence.check import control, searched
from localregret.evidence.claim import Claim, statement_in
from localregret.evidence.kinds import exponent, holds, holds_as_printed, matches
from localregret.experiments.cell import Cell
from localregret.experiments.sweep import Builder
from localregret.learners.ogd import OGD
from localregret.paper.shared.games import on_matched_wave, on_well
from localregret.paper.shared.suite import (
    ABOUT_THE_SLOPE,
    ABOUT_THE_SUITE,
    beside_a_slope,
    own_instance,
    worst_case,
)
from localregret.paper.shared.terms import LIMITS, needed, term_panel


def step(d: int, w: int, eta: float, sigma: float) -> Cell:
    return on_matched_wave(OGD(eta), d, w, sigma=sigma)


def worst_step(d: int, w: int, eta: float, sigma: float, repeats: int) -> Iterator[Cell]:
    return worst_case(OGD(eta), d, w, repeats, sigma)


def well(d: int, w: int, eta: float, sigma: float) -> Iterator[Cell]:
    return beside_a_slope(on_well(OGD(eta), d, w, sigma))


SWEEPS: dict[str, Builder] = {
    "worst_step": worst_step,
    "step": step,
    "noise_step": well,
    "noise_size": well,
    "loud": well,
}

CLAIM = Claim(
    name="theorem_2",
    order=3,
    title="Theorem 2",
    summary="OGD's bound, term by term",
    rate=r"$T/(w\eta) + \eta\sigma^2 T$",
    statement=statement_in(__doc__),
    finding=r"""OGD's regret per round went as $\eta^{<<step term: exponent in eta>>}$ where the step term rules,
and as $\eta^{<<noise term: exponent in eta>>}\sigma^{<<noise term: exponent in sigma>>}$ where the noise term does.
The paper has $\eta^{-1}$ and $\eta\sigma^2$.
Mean regret reached at most <<regret / bound>>% of our bound, and <<regret / printed bound>>% of the
paper's.""",
    sections=[
        "algorithms#ogd",
        "bounds#theorem-2-and-corollary-2-ogd",
        "instances#matched-wave",
        "instances#wave-family",
        "instances#blinking-well",
        "instances#standing-slope",
    ],
    instance=f"""{ABOUT_THE_SUITE} It gives the step term, and a **matched wave** for each step size gives that term's
constant. The **blinking well** attains the noise term, constant included, because near its bottom OGD is a linear
recursion driven by the noise. {ABOUT_THE_SLOPE}""",
    limits="Both terms are attained. " + LIMITS,
    notebook="terms",
    sweeps=SWEEPS,
    checks=[
        searched(holds("regret / bound", list(SWEEPS))),
        searched(holds_as_printed("regret / printed bound", list(SWEEPS))),
        searched(exponent("step term: exponent in eta", "worst_step", "eta", -1, headline="η, step")),
        control(exponent("step term: a frozen learner's exponent in eta", "worst_step:frozen", "eta", 0)),
        searched(needed("step", "worst_step")),
        exponent("noise term: exponent in eta", "noise_step", "eta", 1, headline="η, noise"),
        control(exponent("noise term: a frozen learner's exponent in eta", "noise_step:frozen", "eta", 0)),
        exponent("noise term: exponent in sigma", "noise_size", "sigma", 2, headline="σ"),
        control(exponent("noise term: a frozen learner's exponent in sigma", "noise_size:frozen", "sigma", 0)),
        needed("noise", "loud"),
        matches("regret / closed form", own_instance(["step", "noise_step", "noise_size", "loud"])),
    ],
    panels=[
        term_panel("Step term: worst case of the suite", "worst_step:*", "eta", "step"),
        term_panel("Step term: matched waves", "step", "eta", "step"),
        term_panel("Noise term: well, by step", "noise_step", "eta", "noise"),
        term_panel("Noise term: well, by noise", "noise_size", "sigma", "noise"),
    ],
)
