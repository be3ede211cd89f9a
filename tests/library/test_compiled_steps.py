"""A compiled step plays the game that its Python plays, or is refused. It never reaches outside an array."""

import math
import re
from itertools import product

import numba
import numpy as np
import pytest

import localregret as lr
from localregret.engine.compiled import register_kernels
from localregret.learners.user_step.guarded_copy import guarded_copy

WAVE = lr.stiff_wave(3, 8)
# `late` depends on the memory, so the trial, which jumps to late rounds, cannot see what it hides.
NOTEBOOK = """
import math
import numpy as np
from localregret.engine.vectors import shift_into

def power(base, exponent):
    return base**exponent

def step(t, x, oracle, rng, memory, *parameters):
    memory[1, 0] += 1
    g, eta, late = oracle.gradient(x), 0.5, memory[1, 0] >= 150
    {line}
    return x - eta * g
"""


def defined(source, name):
    """With no source file, as at a prompt."""
    notebook = {"__name__": "__main__", "math": math, "np": np}
    exec(source, notebook)
    return notebook[name]


def learner_with(line, parameters=()):
    step = defined(NOTEBOOK.format(line=line), "step")
    return lr.Algorithm(step, feedback="gradient", budget=2, memory=2, parameters=parameters)


def iterates(learner, stream=WAVE):
    return lr.play(learner, stream, window=8, rounds=200, start=[0.3, 0.1, -0.2], keep_iterates=True).iterates


def iterates_in_python(learner, stream=WAVE):
    class Plain:
        def __init__(self, x, rng):
            self.rng, self.memory = rng, np.zeros((2, x.size))

        def step(self, t, x, oracle):
            return learner.step(t, x, oracle, self.rng, self.memory, *learner.parameters)

    return iterates(lr.Stateful(Plain, feedback="gradient", budget=2), stream)


def compiled(source):
    function = guarded_copy(defined(source, "f"))
    register_kernels()
    return numba.njit(lambda a, b: function(a, b))


def outcome(function, *arguments):
    try:
        return function(*arguments)
    except (ArithmeticError, ValueError, lr.OracleError):
        return None


@pytest.mark.parametrize(
    "expression",
    [
        *(f"a {symbol} b" for symbol in ("+", "-", "*", "/", "//", "%", "**", "<<", ">>")),
        *("pow(a, b)", "sum([a, b])", "divmod(a, b)[0]", "int(a * 1.0 * b)", "math.floor(a * 0.5 * b)"),
    ],
)
def test_integer_arithmetic_is_pythons_wherever_that_fits_in_64_bits_and_is_refused_elsewhere(expression):
    source, rng = f"def f(a, b): return {expression}", np.random.default_rng(0)
    ours, pythons = compiled(source), defined(source, "f")
    small = [0, 1, -1, 2, -2, 3, 7, 31, 62, 63, 64, 65, 200]
    large = [int(rng.integers(-(2**bits), 2**bits)) for bits in range(4, 63, 2)] + [2**62, 2**62 + 5, -(2**62) - 5]
    is_power = "**" in expression or "pow" in expression
    for a, b in product(small + large, small if is_power or "<<" in expression else small + large):
        expected = outcome(pythons, a, b)
        if expected is None or abs(expected) >= 2**63 or (is_power and b < 0):
            assert outcome(ours, a, b) is None, (a, b)
        elif abs(expected) < 9e18:
            assert ours(a, b) == (pytest.approx(expected, rel=1e-15) if expression == "a / b" else expected), (a, b)


@pytest.mark.parametrize("expression", ["a**b", "math.sqrt(a)", "math.log(a)", "math.exp(a)", "math.sin(a)"])
def test_floating_point_functions_raise_where_pythons_do(expression):
    source = f"def f(a, b): return {expression}"
    ours, pythons = compiled(source), defined(source, "f")
    for a, b in product([-8.0, -1.0, 0.0, 0.5, 2.0, 800.0, math.inf], [0.0, 0.5, 3.0, 1024.0]):
        expected = outcome(pythons, a, b)
        assert outcome(ours, a, b) == (pytest.approx(expected) if isinstance(expected, float) else None), (a, b)


@pytest.mark.parametrize("lines", [1, 20, 70])
def test_jumps_of_any_length_keep_their_targets(lines):
    body = "".join(f"            a = (a * 3 + {n}.5) % 1009\n" for n in range(lines))
    source = f"""def f(a, b):
    for k in range(b):
        if k % 3:
{body}
        else:
            a -= sum([j * k for j in range(k) if j != 2])
    return a"""
    assert compiled(source)(5.0, 8) == defined(source, "f")(5.0, 8)


@pytest.mark.parametrize(("target", "source"), [("a", "a[::-1]"), ("a[1:]", "a[:-1]"), ("a", "a[0]"), ("a", "a.T")])
def test_an_update_in_place_reads_the_entries_as_they_were(target, source):
    text = f"def f(a, b):\n    {target} += {source}\n    return a"
    squares = np.arange(9.0).reshape(3, 3), np.arange(9.0).reshape(3, 3)
    np.testing.assert_array_equal(compiled(text)(squares[0], 0), defined(text, "f")(squares[1], 0))


@pytest.mark.parametrize(
    "line",
    [
        "eta = t**-1",
        "eta = (lambda k: k**-2)(t) if late else 1 / math.sqrt(t * (t + 1) // 2)",
        "eta = min(1, 0.1 / np.linalg.norm(0 * g))",
        "np.multiply(np.sign(g), 0.01 + 0.01 * rng.random(), g)",
    ],
)
def test_a_good_step_is_compiled_and_plays_pythons_game(line):
    learner = learner_with(line)
    assert not learner.why_not_compiled(3)
    np.testing.assert_allclose(iterates(learner), iterates_in_python(learner), atol=1e-9)


def test_a_step_that_compiles_also_plays_losses_that_run_as_python():
    learner, bowl = (
        learner_with("eta = power(2, 2) / 8"),
        lr.FunctionStream(lambda t, x: x @ x / 2, lambda t, x: x, dim=3),
    )
    assert not learner.why_not_compiled(3)
    assert lr.play(learner, bowl, window=1, rounds=3, start=[4, 0, 0]).regret == 16 + 4 + 1


def test_a_chaotic_step_is_compiled():
    assert not learner_with("x = 100 * np.sin(100 * x)").why_not_compiled(3)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("eta = power(t, -1)", "round 1: .* negative integer power"),
        ("eta = 2**t / (2**t + 1)", "round 63: .* beyond the 64 bits"),
        ("if t == 177: eta = t**9 / 1e20", "round 177: .* beyond the 64 bits"),
        ("if t > 170: eta = ~(t > 0) * -0.25", "would not do in round 171"),
        ("if late: eta = (np.int32(1) + 1) / 4", "uses int32"),
        ("if late: eta = ((x[0] < 9) + (x[1] < 9)) / 4", "Numba says"),
        ("try: eta = 1 / (t - 150)\n    except ZeroDivisionError: pass", "`try`"),
    ],
)
@pytest.mark.filterwarnings("ignore:Bitwise inversion")
def test_a_step_that_numba_would_change_runs_as_python(line, reason):
    learner = learner_with(line)
    assert re.search(reason, learner.why_not_compiled(3))
    np.testing.assert_array_equal(iterates(learner), iterates_in_python(learner))


def test_each_integer_parameter_is_tried():
    step = learner_with("eta = 0.001 * t ** parameters[0]").step
    for p, compiles in [(1, True), (-1, False), (-1.0, True)]:
        learner = lr.Algorithm(step, feedback="gradient", memory=2, parameters=(p,))
        np.testing.assert_allclose(iterates(learner), iterates_in_python(learner), atol=1e-9)
        assert (not learner.why_not_compiled(3)) == compiles


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("eta = power(t, -1)", r"negative integer power.*float\(t\)"),
        ("eta = 1e20 / power(t, 9)", "beyond the 64 bits.*Use a float"),
        ("eta = np.power(t, -1)", "negative integer power"),
        ("g = g * np.arange(1, 4) ** -1", "negative integer power"),
        ("eta = t % (t - 150)", "divides by an integer that is 0"),
        ("g += np.ones(2)", "in place"),
        ("np.add(g[:2], g[:2], g)", "shape"),
        ("oracle.gradient_into(memory[0, :2], x)", "array of d floats"),
        ("oracle.gradient_into(np.zeros(3, np.int64), x)", "array of d floats"),
    ],
)
@pytest.mark.slow
def test_what_the_trial_cannot_see_is_refused_in_its_round(line, message):
    learner = learner_with(f"if late: {line}")
    assert not learner.why_not_compiled(3)
    with pytest.raises((lr.OracleError, ValueError), match=f"(?s)(?=.*round 150).*{message}"):
        iterates(learner)


@pytest.mark.parametrize(
    "line", ["g[0] = x.flat[3]", "g = np.take(memory, np.array([2]), axis=0)[0]", "shift_into(g, x[:1], 1.0, x[:1])"]
)
def test_an_index_that_numba_would_not_check_is_checked_by_python(line):
    with pytest.raises(IndexError, match="round 150"):
        iterates(learner_with(f"if late: {line}"))


@pytest.mark.parametrize("out", ["np.zeros(2)", "np.zeros(4)", "np.zeros((1, 3))", "np.zeros(3, int)", "[0.0] * 3"])
def test_python_refuses_a_wrong_array_for_the_gradient_too(out):
    with pytest.raises(lr.OracleError, match=r"round 1: .* array of d floats"):
        iterates_in_python(learner_with(f"oracle.gradient_into({out}, x)"))


@pytest.mark.slow
def test_a_gradient_may_overwrite_its_point():
    in_place, losses = learner_with("g[:] = x; oracle.gradient_into(g, g)"), lr.SineChain(3)
    for play in (iterates, iterates_in_python):
        np.testing.assert_allclose(play(in_place, losses), iterates(lr.OGD(0.5), losses), atol=1e-9)


def test_a_step_that_overflows_a_float_is_refused_and_not_taken_for_a_diverged_game():
    with pytest.raises(lr.OracleError, match=r"round 128: .* too large for a float"):
        iterates(learner_with("eta = 0.5 / 2 ** (8 * t)"))
