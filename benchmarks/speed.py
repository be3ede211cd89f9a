"""Time `lr.play` beside lanes, a fused Numba loop and NumPy over 32 seeds: python benchmarks/speed.py"""

import math
import time
from collections.abc import Callable

import numpy as np
from rivals import Vector, fused_loop, fused_skip, vectorised

import localregret as lr

SEEDS, REPEATS, WINDOW, ROUNDS = 32, 5, 2**13, 2**16


def race(versions: dict[str, Callable[[], Vector]]) -> tuple[dict[str, float], dict[str, Vector]]:
    """Each version's least CPU time and its regrets. Taking turns spreads any disturbance evenly."""
    regrets = {name: run() for name, run in versions.items()}
    seconds = dict.fromkeys(versions, math.inf)
    for _ in range(REPEATS):
        for name, run in versions.items():
            start = time.process_time()
            run()
            seconds[name] = min(seconds[name], time.process_time() - start)
    return seconds, regrets


def measure(kind: type[lr.SkipOGD] | type[lr.LoopOGD], d: int) -> str:
    learner = kind.tuned(lr.Constants(1, 1, 1), d, WINDOW)
    wave = lr.matched_wave(d, WINDOW, learner.mean_step)
    task = (np.array(wave.wavevector), wave.frequency, WINDOW, ROUNDS, learner.eta, learner.delta)
    game = lr.Play(learner, wave, window=WINDOW, rounds=ROUNDS)
    fused = fused_skip if kind is lr.SkipOGD else fused_loop
    seconds, regrets = race(
        {
            "play": lambda: np.array(
                [lr.play(learner, wave, window=WINDOW, rounds=ROUNDS, seed=s).regret for s in range(SEEDS)]
            ),
            "lanes": lambda: np.array([run["total"] for run in game.run_each(range(SEEDS))]),
            # The third generator spawned from a seed is the learner's.
            "fused": lambda: np.array([fused(*task, np.random.default_rng(s).spawn(3)[2]) for s in range(SEEDS)]),
            "numpy": lambda: vectorised(kind is lr.SkipOGD, *task, SEEDS),
        }
    )
    rounding = max(np.abs(regrets["play"] / regrets[other] - 1).max() for other in ("fused", "lanes"))
    error = math.sqrt((regrets["play"].var(ddof=1) + regrets["numpy"].var(ddof=1)) / SEEDS)
    z = abs(regrets["play"].mean() - regrets["numpy"].mean()) / error
    if not (rounding < 1e-6 and z < 4):
        raise SystemExit(f"The versions disagree: fused or lanes by {rounding:.1e}, NumPy by {z:.1f} standard errors.")
    return (
        f"| {learner.name} | {d} | {seconds['play'] / SEEDS / ROUNDS * 1e9:.0f} "
        f"| {seconds['play'] / seconds['fused']:.2f} | {seconds['numpy'] / seconds['play']:.1f} "
        f"| {seconds['play'] / seconds['lanes']:.1f} | {rounding:.0e} | {z:.1f} |"
    )


def descend(t, x, oracle, rng, memory, eta):
    return x - eta * oracle.gradient(x)


def measure_own_step() -> str:
    own, ours = lr.Algorithm(descend, feedback="gradient", parameters=(0.5,)), lr.OGD(0.5)

    def regret(learner: lr.Algorithm | lr.OGD) -> Vector:
        return np.array([lr.play(learner, lr.stiff_wave(4, WINDOW), window=WINDOW, rounds=SEEDS * ROUNDS).regret])

    seconds, regrets = race({"own": lambda: regret(own), "ours": lambda: regret(ours)})
    if not np.allclose(regrets["own"], regrets["ours"], rtol=1e-9, atol=0):
        raise SystemExit("OGD as a user's step disagrees with the built-in one.")
    return f"OGD as a user's step takes {seconds['own'] / seconds['ours']:.1f} times as long as the built-in one."


if __name__ == "__main__":
    print("| Learner | d | ns a round | play / fused | NumPy / play | play / lanes | Rounding | Gap to NumPy (s.e.) |")
    print("|---" * 8 + "|")
    for kind in (lr.SkipOGD, lr.LoopOGD):
        for d in (4, 64):
            print(measure(kind, d), flush=True)
    print(measure_own_step())
