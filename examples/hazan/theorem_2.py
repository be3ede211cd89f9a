"""The lower bound. It confines the learner to an interval, which lr.Play cannot do, so we define an experiment."""

from dataclasses import dataclass

import numpy as np

import localregret as lr

SEGMENTS = 4


@dataclass(frozen=True)
class PairedSlopes(lr.Experiment):
    """Losses f_t(x) = s_t x on [-1, 1]. Regret is the squared projected gradient of F_t, at step size 1."""

    learner: str
    w: int

    def run(self, seed):
        signs = np.random.default_rng(seed).choice([-1, 1], (SEGMENTS, self.w // 2))
        slopes = np.zeros((SEGMENTS, 2 * self.w))
        slopes[:, 0 : self.w - 1 : 2], slopes[:, 1 : self.w : 2] = signs, -signs
        gradients = np.convolve(slopes.ravel(), np.ones(self.w))[: slopes.size] / self.w
        x, total = 1.0, 0.0
        for gradient in gradients:
            if self.learner == "Clairvoyant":  # it cheats, and sees F_t before it plays
                x = -np.sign(gradient)
            moved = np.clip(x - gradient, -1, 1)
            total += (moved - x) ** 2
            x = moved if self.learner == "Projected OGD" else x
        return {"regret": total / slopes.size}


def cell(learner, w):
    return lr.Cell(PairedSlopes(learner, w), floor=1 / (8 * w**2))


def window(w: int):
    return [cell("Projected OGD", w), cell("Stays at 1", w)]


def clairvoyant(w: int):
    return cell("Clairvoyant", w)


CLAIM = lr.Claim(
    name="theorem_2",
    title="Theorem 2.7",
    summary="Every learner has regret of order at least T/w²",
    rate="$T/w^2$",
    statement=r"""There are random linear losses on $[-1, 1]$, bounded by 1, on which every online learner has expected
local regret at least $\lfloor T/(2w) \rfloor / (4w)$.""",
    instance="""Each of four segments has $2w$ rounds. In its first half, a slope of random sign is followed by its
opposite, again and again. In its second half the loss is 0.""",
    limits="""Simulating two learners cannot establish a lower bound for all learners. The theorem is about the
projected gradient, with step sizes up to 1.""",
    inputs=[],
    sweeps={"window": window, "clairvoyant": clairvoyant},
    grids={"window": {"w": [8, 16, 32, 64], "seeds": 32}, "clairvoyant": {"w": 8, "seeds": 8}},
    checks=[
        lr.above_floor("regret / lower bound", "window"),
        lr.control(lr.holds("a learner that foresees the loss is below the lower bound", "clairvoyant", bound="floor")),
    ],
    panels=[lr.Panel("Regret against the window", "window", "w", y="regret", lines=["floor"])],
)
