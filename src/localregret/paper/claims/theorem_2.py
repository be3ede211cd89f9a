"""Theorem 2, term by term."""

from localregret.evidence.claim import Claim
from localregret.evidence.kinds import exponent, holds, matches
from localregret.experiments.cell import Cell
from localregret.learners.ogd import OGD
from localregret.paper.shared.games import on_matched_wave, on_well
from localregret.paper.shared.terms import LIMITS, needed, term_panel


def step(d: int, w: int, eta: float, sigma: float) -> Cell:
    return on_matched_wave(OGD(eta), d, w, sigma=sigma)


def well(d: int, w: int, eta: float, sigma: float) -> Cell:
    return on_well(OGD(eta), d, w, sigma)


SWEEPS = {"step": step, "noise_step": well, "noise_size": well, "loud": well}

CLAIM = Claim(
    name="theorem_2",
    order=3,
    title="Theorem 2",
    summary="OGD's bound, term by term",
    rate=r"$T/(w\eta) + \eta\sigma^2 T$",
    statement=r"""For $\eta \le 1/(2L_1)$, OGD has expected regret $O(T/(w\eta) + \eta\sigma^2 T)$. With
constants, we test a *step* term and a *noise* term:

$$\frac{\mathbb{E}R}{T} \le \frac{4M/(\eta w) + L_1\eta\sigma^2}{2 - L_1\eta}.$$""",
    instance="""A **matched wave** for each step size attains the step term. The **blinking well** attains the
noise term, constant included, because near its bottom OGD is a linear recursion driven by the noise.""",
    limits="Both terms are attained. " + LIMITS,
    notebook="terms",
    sweeps=SWEEPS,
    checks=[
        holds("regret / bound", list(SWEEPS)),
        exponent("step term: exponent in eta", "step", "eta", -1, headline="η, step"),
        *needed("step", "step"),
        exponent("noise term: exponent in eta", "noise_step", "eta", 1, headline="η, noise"),
        exponent("noise term: exponent in sigma", "noise_size", "sigma", 2, headline="σ"),
        *needed("noise", "loud"),
        matches("regret / closed form", list(SWEEPS)),
    ],
    panels=[
        term_panel("Step term: matched waves", "step", "eta", "step"),
        term_panel("Noise term: well, by step", "noise_step", "eta", "noise"),
        term_panel("Noise term: well, by noise", "noise_size", "sigma", "noise"),
    ],
)
