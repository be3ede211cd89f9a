"""The glue for Numba."""

from typing import NamedTuple

import numba

from localregret.engine.compiled import compilable, register_kernels


def test_a_name_in_one_compiled_class_is_free_in_every_other():
    @compilable
    class Slope(NamedTuple):
        size: float

        def descend(self, rate):
            return self.size * rate

        def value(self):  # the oracle's takes a point
            return 100.0

    @compilable
    class Stairs(NamedTuple):
        value: float

        def descend(self, steps, height=2.0):
            return self.value - steps * height

    register_kernels()
    both = numba.njit(lambda a, b: a.descend(3.0) + b.descend(1.0, height=4.0) + b.descend(1.0) + a.value() + b.value)
    assert both(Slope(5.0), Stairs(10.0)) == 15 + 6 + 8 + 100 + 10
