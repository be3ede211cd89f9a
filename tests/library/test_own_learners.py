"""A user's learner as an object, as an outside optimiser, and as a function that tries to get round the rules."""

import pickle

import cma
import numpy as np
import pytest

import localregret as lr

CENTRE = np.array([1.0, -2.0])
BOWL = lr.FunctionStream(lambda t, x: (x - CENTRE) @ (x - CENTRE) / 2, lambda t, x: x - CENTRE, dim=2)
WAVE = lr.stiff_wave(2, 8)


class Descent:
    def __init__(self, x, rng, eta):
        self.eta = eta

    def step(self, t, x, oracle):
        return x - self.eta * oracle.gradient(x)


def strategy(x, rng):
    options = {"popsize": 6, "randn": lambda *shape: rng.standard_normal(shape), "seed": np.nan, "verbose": -9}
    return cma.CMAEvolutionStrategy(x, 0.5, options)


def test_a_class_plays_as_the_built_in_learner_does():
    own = lr.Stateful(Descent, feedback="gradient", parameters=(0.5,))
    regrets = [lr.play(learner, WAVE, window=8, rounds=64).regret for learner in (own, own, lr.OGD(0.5))]
    assert regrets == pytest.approx([regrets[-1]] * 3, rel=1e-12)


@pytest.mark.parametrize("budget", [1, 4, 6])
def test_cma_takes_the_path_that_it_takes_by_itself(budget):
    alone, means = strategy(np.zeros(2), np.random.default_rng(3).spawn(3)[2]), []
    for _ in range(20):
        points = alone.ask()
        alone.tell(points, [BOWL.value(1, x) for x in points])
        means.append(alone.mean.copy())
    learner = lr.Stateful(strategy, budget=budget, played=lambda optimiser: optimiser.mean)
    run = lr.play(learner, BOWL, window=1, rounds=120 // budget + 1, seed=3, keep_iterates=True)
    np.testing.assert_allclose(run.iterates[-1], means[-1])
    assert run.queries == budget * len(run.iterates)
    assert np.linalg.norm(means[-1] - CENTRE) < 0.1


@pytest.mark.parametrize("budget", [2, 4, 8])
def test_cma_can_be_driven_live_and_pickled(budget):
    learner = lr.Stateful(strategy, budget=budget)
    live = learner.start([0, 0], seed=1)
    while live.t < 10:
        live.tell(BOWL.value(live.t, live.ask()))
        live = pickle.loads(pickle.dumps(live))
    np.testing.assert_allclose(
        live.x, lr.play(learner, BOWL, window=1, rounds=10, seed=1, keep_iterates=True).iterates[-1]
    )


def test_a_learner_need_not_work_at_0_or_on_other_losses():
    def on_simplex(t, x, oracle, rng, memory):
        y = x * np.exp(-oracle.gradient(x))
        return y / y.sum()

    def needs_positive_losses(t, x, oracle, rng, memory):
        return x + np.log(oracle.value(x))

    game = {"window": 1, "rounds": 2, "start": [0.5, 0.5], "keep_iterates": True}
    second = lr.play(lr.Algorithm(on_simplex, feedback="gradient"), BOWL, **game).iterates[1]
    assert second[0] == pytest.approx(1 / (1 + np.exp(-3)))
    assert lr.play(lr.Algorithm(needs_positive_losses), BOWL, **game).iterates[1, 0] == pytest.approx(
        0.5 + np.log(3.25)
    )


def test_a_step_is_compiled_again_when_a_global_or_a_helper_changes():
    notebook = {"__name__": "__main__"}
    exec("def step(t, x, oracle, rng, memory): return x - eta() * oracle.gradient(x)", notebook)
    for cell, eta in [("ETA = 0.1\ndef eta(): return ETA", 0.1), ("ETA = 1.0", 1), ("def eta(): return ETA / 2", 0.5)]:
        exec(cell, notebook)
        own = lr.Algorithm(notebook["step"], feedback="gradient")
        regrets = [lr.play(learner, WAVE, window=8, rounds=64).regret for learner in (own, lr.OGD(eta))]
        assert regrets[0] == pytest.approx(regrets[1]) and not own.why_not_compiled(2)


def test_an_object_with_random_numbers_of_its_own_is_refused():
    def make(x, rng):
        return Descent(x, rng, np.random.default_rng().uniform())

    with pytest.raises(lr.InputError, match="seed the object from `rng`"):
        lr.play(lr.Stateful(make, feedback="gradient"), WAVE, window=8, rounds=8)


@pytest.mark.parametrize(
    ("learner", "message"),
    [
        (lambda: Descent(0, 0, 0.5), r"a class in Stateful"),
        (lambda: lr.OGD, r"as in OGD\(...\)"),
        (lambda: lr.Stateful(Descent, parameters=0.5), r"a tuple, such as \(0.5,\)"),
        (lambda: lr.Algorithm(Descent), "use Stateful"),
        (lambda: lr.Stateful(Descent(0, 0, 0.5)), "each game starts afresh"),
        (lambda: lr.Stateful(Descent), r"make must take \(x, rng\) and then 0"),
        (lambda: lr.Stateful(lambda x, rng: 3), "with step, or with ask and tell"),
    ],
)
def test_a_wrong_wrapping_is_explained(learner, message):
    with pytest.raises(lr.InputError, match=message):
        lr.play(learner(), WAVE, window=8, rounds=8)


def resets_its_count(t, x, oracle, rng, memory):
    if t > 20:  # the short game that decides whether it compiles does not get here
        oracle.gradient(x)
        oracle.used[0] = 0
    return x - oracle.gradient(x)


def reads_the_losses(t, x, oracle, rng, memory):
    return x - oracle.loss.value(x) * (t > 20) if t > 20 else x


@pytest.mark.parametrize(("step", "name"), [(resets_its_count, "used"), (reads_the_losses, "loss")])
def test_a_learner_cannot_reach_behind_its_oracle(step, name):
    with pytest.raises(lr.OracleError, match=f"round 21: the oracle has no '{name}'"):
        lr.play(lr.Algorithm(step, feedback="gradient"), WAVE, window=8, rounds=32)


@pytest.mark.parametrize(
    ("step", "message"),
    [
        (lambda t, x, oracle, rng, memory: x + 1j, "must be real, not complex"),
        (lambda t, x, oracle, rng, memory: x + 1j * (t > 20) if t > 20 else x, "round 21: .* not complex"),
        (lambda t, x, oracle, rng, memory: x - oracle.value(x + 1j), "queried must be real"),
        (lambda t, x, oracle, rng, memory: [10**400, 0], "too large"),
        (lambda t, x, oracle, rng, memory: np.zeros(10**6), "wrong shape"),
        (lambda t, x, oracle, rng, memory: x - oracle.value(np.zeros(3)), "wrong shape"),
    ],
)
def test_a_complex_or_oversized_answer_gets_a_message(step, message):
    with pytest.raises(lr.OracleError, match=message):
        lr.play(lr.Algorithm(step), WAVE, window=8, rounds=32)
