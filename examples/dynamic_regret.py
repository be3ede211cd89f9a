"""Test another paper's bound on another notion of regret: localregret reproduce --claim dynamic_regret.py"""

from dataclasses import dataclass

import numpy as np

import localregret as lr

M = L1 = 1.0
STREAMS = {
    "fixed": lambda w: lr.TravellingWave(M, [1.0], frequency=0.0, phase=np.pi / 2),
    "travelling": lambda w: lr.TravellingWave(M, [1.0], frequency=np.pi / w, phase=np.pi / 2),
    "random phases": lambda w: lr.RandomPhases(M, [1.0]),
    "chasing": lambda w: lr.ChasingWave(M, [1.0], lead=np.pi / 2),
}


@dataclass(frozen=True)
class SmoothedDescent(lr.Experiment):
    """It measures the mean of |S_t|^2 over 8w rounds. The step uses noisy gradients, and S_t the exact ones."""

    stream: lr.Stream
    w: int
    alpha: float
    sigma: float
    eta: float = 1 / L1

    def describe(self):
        return {"learner": "Smoothed descent" if self.eta else "Frozen", "d": 1, "trivial": 1.0}

    def run(self, seed):
        rng, rounds = np.random.default_rng(seed), 8 * self.w
        weights = self.alpha ** np.arange(self.w)[::-1]  # the oldest first
        weights = weights / weights.sum()
        f, x = self.stream.open(1, rng), np.zeros(1)  # in a window of 1, F_t is f_t
        exact, noisy = np.zeros((2, self.w + rounds, 1))  # after w rows of zeros, a row for each round
        total = 0.0
        for t in range(1, rounds + 1):
            f.advance(t, x)
            newest, window = self.w + t - 1, slice(t, self.w + t)
            f.gradient_into(exact[newest], x)
            noisy[newest] = exact[newest] + self.sigma * rng.standard_normal()
            total += np.sum((weights @ exact[window]) ** 2)
            x = x - self.eta * weights @ noisy[window]
        return {"regret": total / rounds}


def bound(w, alpha, sigma):
    return (8 * L1 * M + sigma**2) / np.sum(alpha ** np.arange(w))


def losses(w: int, alpha: float, sigma: float):
    for name, stream in STREAMS.items():
        yield lr.Cell(SmoothedDescent(stream(w), w, alpha, sigma), name, bound=bound(w, alpha, sigma))


def frozen(w: int):
    return lr.Cell(SmoothedDescent(STREAMS["fixed"](w), w, 1.0, 0.0, eta=0.0), bound=bound(w, 1.0, 0.0))


CLAIM = lr.Claim(
    name="dynamic_regret",
    title="Dynamic local regret",
    rate="$T/W$",
    statement=r"""Aydore, Zhu and Foster (NeurIPS 2019), Theorem 3.4. Let $W = \sum_{i<w} \alpha^i$ and
$S_t = \sum_{i<w} \alpha^i \nabla f_{t-i}(x_{t-i})/W$. The step $x_{t+1} = x_t - S_t/L_1$, on gradients with noise of
variance $\sigma^2$, has $\mathbb{E}\sum_t \|S_t\|^2 \le (T/W)(8L_1M + \sigma^2)$ as $\alpha$ tends to 1.""",
    instance="""One cosine in one dimension, with $M = L_0 = L_1 = 1$. It stays fixed, travels, has random phases, or
chases the learner: it is placed so that its slope at $x_t$ is always 1.""",
    limits="""This tests the statement of the authors' preprint of 25 October 2019, with each noisy gradient drawn once.
Without noise the learner is deterministic, so the chasing losses could be fixed in advance. They then form a travelling
wave, which is faster than the wave on which the bound holds. The checks that pass say little about the learner: one
that never moves also satisfies the bound on random phases, and gradient ascent satisfies it on all but the chasing
losses.""",
    inputs=[],
    sweeps={"losses": losses, "frozen": frozen},
    grids={
        "losses": {"w": [16, 32, 64, 128], "alpha": [0.999, 1], "sigma": [0, 0.5], "seeds": 8},
        "frozen": {"w": 64, "seeds": 2},
    },
    checks=[
        *(lr.holds(f"{name}: regret / bound", f"losses:{name}") for name in STREAMS),
        lr.breaks("a learner that never moves violates the bound", "frozen"),
    ],
    panels=[
        lr.Panel(title, lambda cells, rows=rows: cells.query(f"sweep == 'losses' and {rows}"), "w", y="regret")
        for title, rows in {
            "Exact gradients, α = 1": "alpha == 1 and sigma == 0",
            "Noise σ = 0.5, α = 0.999": "alpha < 1 and sigma > 0",
        }.items()
    ],
)
