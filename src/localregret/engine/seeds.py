"""Where a game's random numbers come from."""

import numpy as np
from numpy.random import Generator

from localregret.errors import require_whole

# The three parts of a game that draw random numbers.
STREAM, NOISE, LEARNER = range(3)


def generator(seed: int, part: int) -> Generator:
    """The generator of one part of a game. It is default_rng(seed).spawn(3)[part], made without the other two."""
    require_whole(0, seed=seed)
    return Generator(np.random.PCG64(np.random.SeedSequence(seed, spawn_key=[part])))


def fresh_seeds(seed: int, count: int) -> range:
    """Seeds that the adversary and the tuner of this seed do not use. A range is short to write in a replay line."""
    first = int(np.random.default_rng(seed).integers(2**31))
    return range(first, first + count)
