"""A program written against commit b05fe04. printed.json is what it printed there."""

import inspect
import json

import numpy as np

import localregret as lr

UNIT, D, W = lr.Constants(M=1, L0=1, L1=1), 3, 32


def sign_step(t, x, oracle, rng, memory, eta):
    memory[0] += oracle.gradient(x)
    return x - eta * np.sign(memory[0]) * rng.random()


def play(learner, stream, **options):
    run = lr.play(learner, stream, window=W, rounds=4 * W, seed=7, keep_iterates=True, **options)
    return [run.regret, run.queries, *run.iterates[-1].tolist()]


wave = lr.stiff_wave(D, W)
learners = [kind.tuned(UNIT, D, W) for kind in (lr.OGD, lr.SkipOGD, lr.OnePointOGD, lr.ResidualOGD, lr.DoubleLoop)]
learners += [lr.LoopOGD.tuned(UNIT, D, W, inner_steps=3), lr.Frozen()]
learners += [lr.Algorithm(sign_step, name="Sign", feedback="gradient", parameters=(0.1,))]
streams = {
    "matched": lr.matched_wave(D, W, mean_step=0.5),
    "family": lr.wave_family(D, W)[3],
    "well": lr.BlinkingWell(D),
    "chain": lr.SineChain(4, chains=2, sigma=0.5),
    "sum": lr.Cosines([lr.RandomPhases(0.3, [1, 0]), lr.ChasingWave(0.3, [0, 1]), lr.TravellingWave(0.3, [1, 1], 0.2)]),
    "function": lr.FunctionStream(lambda t, x: np.cos(x[0] - t / 9), lambda t, x: -np.sin(x - t / 9), dim=1),
}
numbers = {learner.name: play(learner, wave) for learner in learners}
numbers |= {name: play(lr.OGD(0.5), stream, sigma=0.1, start=[0.1] * stream.dim) for name, stream in streams.items()}
numbers["Play"] = list(lr.Play(learners[1], wave, window=W, rounds=4 * W, burn_in=W).measure(7).values())

classes_and_functions = {name: getattr(lr, name) for name in lr.__all__ if not name.endswith("Error")}
arguments = {name: list(inspect.signature(thing).parameters) for name, thing in classes_and_functions.items()}
print(json.dumps({"numbers": numbers, "names": lr.__all__, "arguments": arguments}))
