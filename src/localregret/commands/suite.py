"""The instances that `evaluate` uses. None is built from the learner, and all have M, L0, L1 <= 1."""

import math

from localregret.engine.protocols import Stream
from localregret.streams.cosines import ChasingWave, RandomPhases
from localregret.streams.instances import direction, egg_box, washboard, wave_family
from localregret.streams.well import BlinkingWell


def suite(d: int, w: int) -> dict[str, dict[str, Stream]]:
    """By instance, its members. An instance with several is scored by its worst."""
    return {
        "wave family": {f"|k|={wave.wavenumber:.3g}": wave for wave in wave_family(d, w)},
        "cosines in all directions": {"": egg_box(d, frequency=math.pi / w)},
        "random phases": {"": RandomPhases(1.0, direction(d))},
        "blinking well": {"": BlinkingWell(d)},
        "chasing adversary": {"": ChasingWave(1.0, direction(d))},
        "washboard": {"": washboard(d, w)},
    }
