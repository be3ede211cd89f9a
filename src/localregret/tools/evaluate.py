"""`localregret evaluate`: a user's learner on the fixed suite, beside the paper's at equal budgets."""

import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import pandas as pd

from localregret import plugins
from localregret.errors import InputError, OracleError
from localregret.evidence.aggregate import aggregate
from localregret.game.roles import Learner
from localregret.learners.algorithm import Algorithm
from localregret.learners.frozen import Frozen
from localregret.learners.loop import LoopOGD
from localregret.learners.ogd import OGD
from localregret.learners.one_point import OnePointOGD
from localregret.learners.residual import ResidualOGD
from localregret.learners.skip import SkipOGD
from localregret.simulation.cell import Cell, Row
from localregret.simulation.grid import expand
from localregret.simulation.regret import Play
from localregret.simulation.sweep import Sweep
from localregret.terminal import progress
from localregret.theory.constants import UNIT
from localregret.tools.learner_file import LearnerFile
from localregret.tools.scorecard import write_scorecard
from localregret.tools.suite import suite

COMPILED = {"w": [128, 512, 2048], "d": [2, 4, 8], "K": [1, 2, 4], "seeds": 8}
INTERPRETED = {"w": [128, 256], "d": [2, 4], "K": [1, 2], "seeds": 3}
MAX_WORK = 1e13


def rivals(learner: Algorithm, d: int, w: int) -> list[Learner]:
    """The paper's learners that fit in the same budget of the same oracle, and one that never moves."""
    if learner.feedback == "gradient":
        return [OGD.tuned(UNIT, d, w), Frozen()]
    loop = [LoopOGD.tuned(UNIT, d, w, learner.budget // 2)] if learner.budget > 1 else []
    return [*loop, *(kind.tuned(UNIT, d, w) for kind in (SkipOGD, ResidualOGD, OnePointOGD)), Frozen()]


def _cells(file: LearnerFile, d: int, w: int, K: int) -> Iterator[Cell]:
    yours = file.tuned(d, w, K)
    for instance, members in suite(d, w).items():
        for member, stream in members.items():
            for learner in (yours, *rivals(yours, d, w)):
                yield Cell(Play(learner, stream, window=w, rounds=8 * w), instance, member, budget=learner.budget)


def _sweeps(file: LearnerFile, grid: dict[str, object]) -> dict[str, Sweep]:
    """One sweep an axis. The others stay at the largest w, the smallest d and the smallest K."""
    points, _ = expand("evaluate", partial(_cells, file), grid)
    base = {axis: pick(point[axis] for point in points) for axis, pick in (("w", max), ("d", min), ("K", min))}
    axes = ["w", "d", "K"] if file.uses_K else ["w", "d"]
    return {
        axis: Sweep.build(f"evaluate.{axis}", partial(_cells, file), {**grid, **base, axis: grid[axis]})
        for axis in axes
    }


def evaluate(path: Path, grids: dict[str, list[str]], seeds: int | None, seed: int, folder: Path) -> None:
    file = LearnerFile.load(path)
    if grids["K"] and not file.uses_K:
        raise InputError(f"--budgets needs BUDGET to be a function of K, but in {path.name} it is a number")
    chosen = {key: value for key, value in {**grids, "seeds": seeds}.items() if value not in ([], None)}
    try:
        with plugins.blaming(path):
            first = expand("evaluate", partial(_cells, file), COMPILED | chosen)[0][0]
            d, w, K = (int(first[axis]) for axis in "dwK")
            obstacle = file.tuned(d, w, K).why_not_compiled(d)
            sweeps = _sweeps(file, (INTERPRETED if obstacle else COMPILED) | chosen)
            notes = _notes(obstacle, sweeps)
            print(*notes, sep="\n", file=sys.stderr)
            runs = _simulate(sweeps, seed, MAX_WORK / 100 if obstacle else MAX_WORK)
    except OracleError as error:
        raise InputError(f"{path.name}, {error}") from None
    cells = pd.concat([aggregate(sweeps[axis], runs[axis]) for axis in sweeps], ignore_index=True)
    by_seed = pd.concat([frame.assign(sweep=axis) for axis, frame in runs.items()], ignore_index=True)
    write_scorecard(folder, file.name, cells, by_seed, [*notes, f"Seed {seed}."])


def _notes(obstacle: str, sweeps: dict[str, Sweep]) -> list[str]:
    notes = ["The learner is compiled."]
    if obstacle:
        notes = [f"The learner runs as Python, so the default grid is smaller. {obstacle}"]
    if any(point["w"] < 64 * point["d"] for sweep in sweeps.values() for point, _ in sweep.cells.values()):
        notes.append("Some cells have w below 64 d, where the wave family gives misleading exponents.")
    return notes


def _simulate(sweeps: dict[str, Sweep], seed: int, limit: float) -> dict[str, pd.DataFrame]:
    if (work := sum(sweep.work for sweep in sweeps.values())) > limit:
        raise InputError(f"this grid is {work / limit:.3g} times the limit of about 3 core-hours; make it smaller")
    total, done, frames = sum(sweep.runs for sweep in sweeps.values()), 0, {}
    with progress("Games") as advance_to:
        for axis, sweep in sweeps.items():
            rows: list[Row] = []
            for run in sweep.simulate(seed):
                rows += run
                advance_to(done := done + 1, total)
            frames[axis] = pd.DataFrame(rows)
    return frames
