"""The cache of compiled code: whatever becomes of it, the answer is right."""

import errno
import sys
import zipfile

import llvmlite.binding
import numpy as np
import pytest
from helpers import run

import localregret as lr
from localregret.engine.cache import CachedFunction
from localregret.engine.vectors import dot


@pytest.fixture
def compiles(tmp_path, monkeypatch):
    """Whether a new process would compile `dot`, which must come out right."""
    monkeypatch.setenv("LOCALREGRET_CACHE", str(tmp_path))

    def compiles(dtype=float):
        x, function = np.array([1, 2, 3], dtype), CachedFunction(dot, {})
        assert function(x, x) == 14
        return not function._versions[0].stats.cache_hits

    return compiles


def flip_middle(stored):
    middle = len(stored) // 2
    return stored[:middle] + bytes([stored[middle] ^ 1]) + stored[middle + 1 :]


@pytest.mark.parametrize(
    "damage",
    [lambda stored: b"", lambda stored: stored[: len(stored) // 2], flip_middle],
    ids=["empty", "truncated", "one bit"],
)
def test_a_damaged_file_is_compiled_again(compiles, tmp_path, damage):
    assert compiles() and not compiles()
    (file,) = tmp_path.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert compiles() and not compiles()


def test_a_whole_file_under_another_name_is_not_trusted(compiles, tmp_path):
    assert compiles(float) and compiles(int)
    one, other = tmp_path.iterdir()
    other.write_bytes(one.read_bytes())
    assert compiles(float) != compiles(int)


def test_one_function_serves_several_signatures():
    function = CachedFunction(dot, {})
    for x in [np.arange(4.0), np.arange(4), np.arange(4.0)[::-1], np.arange(4.0)]:
        assert function(x, x) == 14
    assert len(function._versions) == 3


def test_a_full_disk_only_costs_time(compiles, tmp_path, monkeypatch):
    def fill(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(zipfile.ZipFile, "write", fill)
    assert compiles() and compiles()
    assert not list(tmp_path.iterdir())


def test_another_processor_in_the_same_home_gets_its_own_code(compiles, monkeypatch):
    assert compiles()
    with monkeypatch.context() as elsewhere:
        elsewhere.setattr(llvmlite.binding, "get_host_cpu_name", lambda: "generic")
        assert compiles()
    assert not compiles()


OWN_STEP = """
import numpy as np
from numba.core.runtime import rtsys
import localregret as lr

def step(t, x, oracle, rng, memory):
    oracle.gradient_into(memory[0], x)
    return x - {eta} * (oracle.gradient(x) + memory[0]) / (oracle.budget + oracle.dim - 3 + oracle.sigma)

learner = lr.Algorithm(step, feedback="gradient", budget=2)
assert not learner.why_not_compiled(3)
regret = lr.play(learner, lr.stiff_wave(3, 8), window=8, rounds=1000).regret
arrays = rtsys.get_allocation_stats()
print(regret, arrays.alloc, arrays.alloc - arrays.free)
"""


@pytest.mark.slow
def test_a_users_step_is_never_taken_from_the_cache_and_frees_each_array_once(tmp_path):
    """The second program meets all that the first stored, under the same names."""
    for eta in (0.5, 0.25):
        printed = run(tmp_path, sys.executable, "-c", OWN_STEP.format(eta=eta), NUMBA_NRT_STATS="1").stdout
        regret, made, left = map(float, printed.split())
        assert regret == pytest.approx(lr.play(lr.OGD(eta), lr.stiff_wave(3, 8), window=8, rounds=1000).regret)
        assert made > 1000 and left == 0
