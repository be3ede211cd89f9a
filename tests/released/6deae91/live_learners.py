"""Pickle live learners in the middle of a game, and note the points that they go on to ask for.

python - FOLDER < live_learners.py
"""

import json
import pickle
import sys
from pathlib import Path

import numpy as np

import localregret as lr


def momentum(t, x, oracle, rng, memory, eta):
    memory[0] = memory[0] / 2 + oracle.gradient(x + rng.normal(0, 0.01, x.size))
    return x - eta * memory[0]


class Decaying:
    def __init__(self, x, rng, eta):
        self.eta, self.rng = eta, rng

    def step(self, t, x, oracle):
        self.eta *= 0.9
        return x - self.eta * oracle.gradient(x) * self.rng.random()


class BestOfThree:
    def __init__(self, x, rng):
        self.x, self.rng = x, rng

    def ask(self):
        return [self.x + self.rng.normal(0, 0.1, self.x.size) for _ in range(3)]

    def tell(self, asked, measured):
        self.x = asked[int(np.argmin(measured))]


def learners(own):
    """`own` is this module. As __main__ it is pickled by value, which ties the pickle to one version of Python."""
    return {
        "ogd": lr.OGD(0.1),
        "skip": lr.SkipOGD(0.05, 0.1),
        "loop": lr.LoopOGD(0.05, 0.1, 3),
        "one_point": lr.OnePointOGD(0.001, 0.5),
        "residual": lr.ResidualOGD(0.001, 0.5),
        "double_loop": lr.DoubleLoop(0.3, 0.01, 4),
        "frozen": lr.Frozen(),
        "function": lr.Algorithm(own.momentum, feedback="gradient", parameters=(0.1,)),
        "object": lr.Stateful(own.Decaying, feedback="gradient", parameters=(0.2,)),
        "optimiser": lr.Stateful(own.BestOfThree, budget=2),
        "by_value_function": lr.Algorithm(momentum, feedback="gradient", parameters=(0.1,)),
        "by_value_object": lr.Stateful(Decaying, feedback="gradient", parameters=(0.2,)),
    }


def go_on(live, feedback, turns):
    """Answer the point that waits, for a bowl around (1, 2), and ask for the next."""
    asked = []
    for _ in range(turns):
        offset = live.asked - [1, 2]
        live.tell(offset if feedback == "gradient" else offset @ offset / 2)
        asked.append([live.t, *live.ask().tolist()])
    return asked


if __name__ == "__main__":
    import live_learners

    folder, later = Path(sys.argv[1]), {}
    for name, learner in learners(live_learners).items():
        live = learner.start([0, 0], seed=3)
        live.ask()
        go_on(live, learner.feedback, 9)
        (folder / f"{name}.pickle").write_bytes(pickle.dumps(live))
        later[name] = {"feedback": learner.feedback, "asked": go_on(live, learner.feedback, 12)}
    (folder / "later.json").write_text(json.dumps(later) + "\n")
