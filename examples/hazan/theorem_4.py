"""The upper bound with noisy gradients. One step per round along their mean over the window is lr.OGD."""

import numpy as np

import localregret as lr

M = BETA = 1


def cell(learner, w, sigma):
    # The mean of w independent gradients, each with variance sigma^2, has variance sigma^2 / w.
    game = lr.Play(learner, lr.stiff_wave(2, w), window=w, rounds=8 * w, sigma=sigma / np.sqrt(w))
    return lr.Cell(game, bound=(8 * BETA * M + sigma**2) / w)


def window(w: int, sigma: float):
    return cell(lr.OGD(1 / BETA), w, sigma)


def frozen(w: int):
    return cell(lr.Frozen(), w, sigma=0)


CLAIM = lr.Claim(
    name="theorem_4",
    title="Theorem 4.4",
    summary="One stochastic gradient step per round achieves regret T/w",
    rate="$T/w$",
    statement=r"""Let the losses be $\beta$-smooth and bounded by $M$. In each round, draw an unbiased gradient of each
of the last $w$ losses, with variance at most $\sigma^2$, and step against their mean with $\eta = 1/\beta$. Then the
expected local regret is at most $(8\beta M + \sigma^2)\,T/w$.""",
    instance=r"A travelling cosine with $M = \beta = 1$, and Gaussian noise.",
    inputs=[],
    sweeps={"window": window, "frozen": frozen},
    grids={"window": {"w": [32, 64, 128], "sigma": [0, 2], "seeds": 16}, "frozen": {"w": 256, "seeds": 1}},
    checks=[lr.holds("regret / bound", "window"), lr.breaks("a learner that never moves violates the bound", "frozen")],
    panels=[lr.Panel("Regret against the window", "window", "w", y="regret")],
)
