"""How often the 99% interval covers the mean, in the cells with the heaviest tails (docs/method.md).

Each cell is played on a large pool of seeds, whose mean stands for the truth. Samples are then drawn from the pool.
"""

from dataclasses import replace

import numpy as np
from scipy import stats

from localregret.evidence.estimate import critical_value
from localregret.experiments.worst_case import WorstCase
from localregret.pipeline.config import resolve
from localregret.pipeline.plan import plan_all

POOL, SAMPLES, FEW = 8192, 10_000, 16
CELLS = [
    *(
        ("theorem_1", "noisy_small_step", f"OGD, step 1/8, T=4096, alpha={alpha}, sigma=0.25", "regret")
        for alpha in (0.25, 0.5, 0.75)
    ),
    ("theorem_1", "noisy", "Normalised, fixed length, T=1024, alpha=0.5, sigma=0.25", "regret"),
    ("corollary_3", "worst_window", "SkipOGD, d=4, repeats=64, w=2048", "rate"),
    ("why_skipping", "drops", "Residual OGD, same tuning, washboard, d=2, w=256", "regret"),
    ("why_skipping", "drops", "Residual OGD, same tuning, washboard, d=2, w=4096", "regret"),
    ("why_skipping", "variance", "Residual OGD, d=2, delta=0.01, draws=2048, kappa=8", "second_moment"),
]


def coverage(pool: np.ndarray, seeds: int) -> float:
    samples = np.random.default_rng(0).choice(pool, (SAMPLES, seeds))
    errors = abs(samples.mean(axis=1) - pool.mean())
    return float(np.mean(errors <= critical_value(seeds - 1) * stats.sem(samples, axis=1)))


if __name__ == "__main__":
    plan = plan_all(resolve({}))
    print(f"| Cell | Skewness | With {FEW} seeds | The preset's seeds | With those |\n|---|---|---|---|---|")
    for claim, name, cell, measure in CELLS:
        sweep = plan[claim].sweep(name)
        experiment = sweep.cells[cell][1].experiment
        if isinstance(experiment, WorstCase):  # one search, and then every seed on the wave that it chose
            seeds, rows = experiment.repeats, replace(experiment, repeats=POOL).run(0)
        else:
            seeds, rows = sweep.seeds, [experiment.run(seed)[0] for seed in range(POOL)]
        pool = np.array([row[measure] for row in rows])
        few, preset = coverage(pool, FEW), coverage(pool, seeds)
        print(f"| `{claim}`: {cell} | {stats.skew(pool):.1f} | {few:.1%} | {seeds} | {preset:.1%} |", flush=True)
