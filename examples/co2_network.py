"""Online training of a small neural network on the CO2 series: python co2_network.py"""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import localregret as lr

# The model forecasts next week's change from the last three changes and the season, through one hidden layer.

co2 = pd.read_csv("co2.csv")["co2"].ffill().to_numpy()  # a missing week repeats the week before
change, season = 2 * np.diff(co2), 2 * np.pi * np.arange(len(co2) - 4) / 52.18
INPUTS = np.column_stack([change[:-3], change[1:-2], change[2:-1], np.sin(season), np.cos(season)])
TARGETS, HIDDEN = change[3:], 3
T, D = len(TARGETS), HIDDEN * (INPUTS.shape[1] + 1)


def forward(ts, x):
    hidden = np.tanh(INPUTS[ts - 1] @ x[HIDDEN:].reshape(-1, HIDDEN))
    return hidden, hidden @ x[:HIDDEN] - TARGETS[ts - 1]


def value(ts, x):
    """Welsch's loss, which is bounded."""
    return 1 - np.exp(-(forward(ts, x)[1] ** 2) / 2)


def gradient(ts, x):
    hidden, error = forward(ts, x)
    by_weights = INPUTS[ts - 1, :, None] * (x[:HIDDEN] * (1 - hidden**2))[:, None, :]
    return (error * np.exp(-(error**2) / 2))[:, None] * np.hstack([hidden, by_weights.reshape(len(ts), -1)])


# The experiment.

STREAM = lr.BatchStream(value, gradient, dim=D)
START = np.random.default_rng(0).normal(0, 0.3, D)  # at 0 the network is flat, and no gradient would move it
CONSTANTS = lr.estimate_constants(STREAM, rounds=T, around=START, reach=0.3)


def game(learner, w):
    return lr.Play(learner, STREAM, window=w, rounds=T, start=START, constants=CONSTANTS, checkpoints=20)


def by_window(w):
    for method in (lr.OGD, lr.LoopOGD, lr.SkipOGD, lr.ResidualOGD, lr.OnePointOGD):
        yield game(method.tuned(CONSTANTS, D, w), w)
    yield game(lr.DoubleLoop(1 / CONSTANTS.L1, threshold=1 / w, max_queries=8), w)
    yield game(lr.Frozen(), w)


def by_budget(K, w):
    """Only these two learners can use more queries per round: 2K function values, or up to K gradients."""
    yield game(lr.LoopOGD.tuned(CONSTANTS, D, w, inner_steps=K), w)
    yield game(lr.DoubleLoop(1 / CONSTANTS.L1, threshold=1 / w, max_queries=K), w)


if __name__ == "__main__":
    print(f"d = {D}, T = {T}. Sampling near the start gives {CONSTANTS}.")
    windows = lr.sweep(by_window, {"w": [16, 64, 256]}, seeds=5)
    budgets = lr.sweep(by_budget, {"K": [1, 2, 4, 8], "w": 64}, seeds=5)
    figure, axes = plt.subplots(1, 3, figsize=(13, 5), layout="constrained")
    lr.plot(windows.query("w == 64"), "t", "total", ax=axes[0]).set_title("Regret over time, at w = 64")
    lr.plot(windows, "w", ax=axes[1]).set_title("Regret against the window")
    lr.plot(budgets, "K", ax=axes[2]).set_title("Regret against the query budget, at w = 64")
    figure.savefig("co2_network.png", dpi=150)
    pd.concat({"w": windows, "K": budgets}, names=["axis"]).droplevel(1).to_csv("co2_network.csv")
    print(windows.query("t == @T").pivot_table("regret", "learner", "w").round(4))
