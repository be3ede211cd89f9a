"""The glue for Numba."""

import sys
from typing import NamedTuple

import numba
from helpers import run

import localregret as lr
from localregret.engine.compiled import compilable, register_kernels
from localregret.engine.play import RunningGame


@compilable
class Slope(NamedTuple):
    size: float

    def height_after(self, steps):
        return self.size * steps


@compilable
class Stairs(NamedTuple):
    value: float
    """The oracle has a method of this name."""

    def height_after(self, steps, height=2.0):
        return self.value - steps * height


def test_each_class_keeps_its_own_method_and_its_own_fields():
    register_kernels()
    both = numba.njit(
        lambda a, b: a.height_after(3.0) + b.height_after(1.0, height=4.0) + b.height_after(1.0) + b.value
    )
    assert both(Slope(5.0), Stairs(10.0)) == 15 + 6 + 8 + 10


def test_a_game_keeps_no_hold_on_numpys_generators(monkeypatch):
    monkeypatch.setattr(sys.modules[RunningGame.__module__], "HAS_LANES", False)
    game = RunningGame(lr.OGD(0.5), lr.stiff_wave(2, 8), window=8, rounds=100)
    game.play_to(1)
    before = sys.getrefcount(game.rng)
    for t in range(100):
        game.play_to(t)
    after = sys.getrefcount(game.rng)
    assert after == before


def test_a_field_with_the_name_of_a_compiled_method_is_read_in_a_new_process(tmp_path):
    program = (
        "import collections, numba, localregret.public; from localregret.engine.compiled import register_kernels; "
        "register_kernels(); print(numba.njit(lambda p: p.step)(collections.namedtuple('P', 'step')(0.5)))"
    )
    assert run(tmp_path, sys.executable, "-c", program).stdout == "0.5\n"
