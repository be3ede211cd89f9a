r"""Theorem 2, term by term.

Online gradient descent (OGD, Algorithm 1) queries one gradient per round, with noise of variance $\sigma^2$. For a step
size $\eta \le 1/(2L_1)$, it has expected local regret $\mathbb{E}R = O(T/(w\eta) + \eta\sigma^2 T)$. We call these the
*step-size* term and the *noise* term.

**The paper's bound,** displayed after (20):

$$\frac{\mathbb{E}R}{T} \le \frac{4M}{\eta}\left(\frac{1}{T} + \frac{1}{w}\right) + 2L_1\eta\sigma^2$$

**Our bound,** which a language model derived:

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
    beside_a_slope,
    own_instance,
    worst_case,
)
from localregret.paper.shared.terms import (
    ABOUT_THE_STEP_TERM,
    LIMITS,
    ON_HARD_LOSSES,
    ON_MATCHED_WAVES,
    ON_THE_WELL,
    UNDER_BOTH_BOUNDS,
    needed,
    term_panel,
)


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
    summary="OGD's regret bound, term by term",
    rate=r"$T/(w\eta) + \eta\sigma^2 T$",
    statement=statement_in(__doc__),
    finding=rf"""The bound for online gradient descent (OGD) has a term from the step size $\eta$ and a term from the
noise level $\sigma$. We chose losses on which each term dominates. After a burn-in of a few windows, regret per round
scaled as $\eta^{{<<step-size term: exponent in η of the regret per round after the burn-in>>}}$ for the first term, and
as $\eta^{{<<noise term: exponent in η of the regret per round after the burn-in>>}}$ and
$\sigma^{{<<noise term: exponent in σ of the regret per round after the burn-in>>}}$ for the second, where the paper
claims $\eta^{{-1}}$ and $\eta\sigma^2$. {UNDER_BOTH_BOUNDS}""",
    sections=[
        "algorithms#ogd",
        "bounds#theorem-2-and-corollary-2-ogd",
        "instances#matched-wave",
        "instances#wave-family",
        "instances#blinking-well",
        "instances#standing-slope",
    ],
    instance=f"""{ABOUT_THE_STEP_TERM}

The **blinking well** is a Gaussian well plus a constant that changes sign every $w$ rounds, and the learner starts at
its minimum. It attains the noise term, including its constant, because there OGD is a linear recursion driven by the
noise. {ABOUT_THE_SLOPE}""",
    limits=f"The runs attain both terms. {LIMITS}",
    notebook="terms",
    sweeps=SWEEPS,
    checks=[
        searched(holds("total regret / our upper bound", list(SWEEPS))),
        searched(holds_as_printed("total regret / the paper's upper bound", list(SWEEPS))),
        searched(
            exponent(
                "step-size term: exponent in η of the regret per round after the burn-in",
                "worst_step",
                "eta",
                -1,
                headline="η, step-size term",
            )
        ),
        control(
            exponent("step-size term, for a learner that never moves: exponent in η", "worst_step:frozen", "eta", 0)
        ),
        searched(needed("step", "worst_step")),
        exponent(
            "noise term: exponent in η of the regret per round after the burn-in",
            "noise_step",
            "eta",
            1,
            headline="η, noise term",
        ),
        control(exponent("noise term, for a learner that never moves: exponent in η", "noise_step:frozen", "eta", 0)),
        exponent(
            "noise term: exponent in σ of the regret per round after the burn-in",
            "noise_size",
            "sigma",
            2,
            headline="σ",
        ),
        control(exponent("noise term, for a learner that never moves: exponent in σ", "noise_size:frozen", "sigma", 0)),
        needed("noise", "loud"),
        matches(
            "regret per round after the burn-in / closed form",
            own_instance(["step", "noise_step", "noise_size", "loud"]),
        ),
    ],
    panels=[
        term_panel("Step-size term: worst case over our hard losses", "worst_step:*", "eta", "step", ON_HARD_LOSSES),
        term_panel("Step-size term: matched waves", "step", "eta", "step", ON_MATCHED_WAVES),
        term_panel("Noise term: blinking well, by step size", "noise_step", "eta", "noise", ON_THE_WELL),
        term_panel("Noise term: blinking well, by noise level", "noise_size", "sigma", "noise", ON_THE_WELL),
    ],
)
