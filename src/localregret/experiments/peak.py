"""Finding the worst wave of a family. Its members are numbered j = 0, 1, ..., from the shortest wave to the longest."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from localregret.engine.compiled import LANES

STEPS_PER_OCTAVE = 16
SCAN_GAP = 4
Regrets = Callable[[Sequence[int]], list[float]]
"""The regret on each of these members. They are asked for in groups, which can share a loop."""


def wavenumber(j: int) -> float:
    return float(2 ** (-j / STEPS_PER_OCTAVE))


def find_peak(octaves: int, ceiling: Callable[[int], float], rough: Regrets, careful: Regrets) -> int:
    """The member with the most regret. No learner has more than `ceiling(j)` on member j or on a later one.

    Scan every quarter octave, and refine around each local maximum, since noise can give short waves one of their own.
    Near the peak a noisy learner keeps up with a wave on some seeds only. So the scan uses the `rough` regret of one
    seed, and the last steps the `careful` mean over many.
    """
    members, scanned, highest = range(octaves * STEPS_PER_OCTAVE + 1), list[int](), 0.0

    def around(j: int, gap: int, steps: int = 1) -> list[int]:
        return [i for i in range(j - steps * gap, j + steps * gap + 1, gap) if i in members]

    def worst(among: Sequence[int], regrets: Regrets) -> int:
        return among[int(np.argmax(regrets(among)))]

    def may_win(j: int) -> bool:
        """Whether any member near j is steep enough to beat the highest regret so far."""
        return ceiling(max(j - SCAN_GAP, 0)) >= highest or math.isinf(highest)

    while group := list(filter(may_win, members[::SCAN_GAP][len(scanned) :][:LANES])):
        scanned, highest = scanned + group, max(highest, *rough(group))
    local_maxima = [
        j for j in filter(may_win, scanned) if j == worst([i for i in around(j, SCAN_GAP) if i in scanned], rough)
    ]
    j = worst([i for top in local_maxima for i in around(top, 1, steps=SCAN_GAP - 1)], rough)
    while (worse := worst([j, *around(j, 1)], careful)) != j:
        j = worse
    return j
