"""`localregret evaluate`: a user's learner on the fixed suite, beside the paper's at equal budgets."""

import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from localregret import user_files
from localregret.commands.learner_file import LearnerFile
from localregret.commands.scorecard import write_scorecard
from localregret.commands.suite import suite
from localregret.commands.sweeps import run_sweeps
from localregret.engine.constants import UNIT
from localregret.engine.protocols import Learner
from localregret.errors import InputError, OracleError
from localregret.experiments.cell import Cell
from localregret.experiments.game import Play
from localregret.experiments.grid import expand
from localregret.experiments.sweep import Sweep
from localregret.learners.algorithm import Algorithm
from localregret.learners.frozen import Frozen
from localregret.paper.methods import TUNED_METHODS

COMPILED = {"w": [128, 512, 2048], "d": [2, 4, 8], "K": [1, 2, 4], "seeds": 8}
INTERPRETED = {"w": [128, 256], "d": [2, 4], "K": [1, 2], "seeds": 3}
MAX_WORK = 1e13


def rivals(learner: Algorithm, d: int, w: int) -> list[Learner]:
    """The paper's learners that fit in the same budget of the same oracle, and one that never moves."""
    tuned = [method.tuned(UNIT, d, w, K=max(1, learner.budget // 2)) for method in TUNED_METHODS]
    return [*(r for r in tuned if r.feedback == learner.feedback and r.budget <= learner.budget), Frozen()]


def _cells(file: LearnerFile, d: int, w: int, K: int) -> Iterator[Cell]:
    yours = file.tuned(d, w, K)
    for instance, members in suite(d, w).items():
        for member, stream in members.items():
            for learner in (yours, *rivals(yours, d, w)):
                yield Cell(Play(learner, stream, window=w, rounds=8 * w), instance, member, budget=learner.budget)


def _sweeps(file: LearnerFile, grid: dict[str, object]) -> list[Sweep]:
    """One sweep an axis. The others stay at the largest w, the smallest d and the smallest K."""
    points, _ = expand("evaluate", partial(_cells, file), grid)
    base = {axis: pick(point[axis] for point in points) for axis, pick in (("w", max), ("d", min), ("K", min))}
    axes = ["w", "d", "K"] if file.uses_K else ["w", "d"]
    return [Sweep.build(f"evaluate.{axis}", partial(_cells, file), grid | base | {axis: grid[axis]}) for axis in axes]


def evaluate(path: Path, grids: dict[str, list[str]], seeds: int | None, seed: int, folder: Path) -> None:
    file = LearnerFile.load(path)
    if grids["K"] and not file.uses_K:
        raise InputError(f"--budgets needs BUDGET to be a function of K, but in {path.name} it is a number")
    chosen = {key: value for key, value in {**grids, "seeds": seeds}.items() if value not in ([], None)}
    try:
        with user_files.report_errors_in(path):
            first = expand("evaluate", partial(_cells, file), COMPILED | chosen)[0][0]
            d, w, K = (int(first[axis]) for axis in "dwK")
            obstacle = file.tuned(d, w, K).why_not_compiled(d)
            sweeps = _sweeps(file, (INTERPRETED if obstacle else COMPILED) | chosen)
            notes = _notes(obstacle, sweeps)
            print(*notes, sep="\n", file=sys.stderr)
            _require_affordable(sweeps, MAX_WORK / 100 if obstacle else MAX_WORK)
            results = run_sweeps(sweeps, seed)
    except OracleError as error:
        raise InputError(f"{path.name}, {error}") from None
    write_scorecard(folder, file.name, results.cells, results.runs, [*notes, f"Seed {seed}."])


def _notes(obstacle: str, sweeps: list[Sweep]) -> list[str]:
    notes = ["The learner is compiled."]
    if obstacle:
        notes = [f"The learner runs as Python, so the default grid is smaller. {obstacle}"]
    if any(point["w"] < 64 * point["d"] for sweep in sweeps for point, _ in sweep.cells.values()):
        notes.append("Some cells have w below 64 d, where the wave family gives misleading exponents.")
    return notes


def _require_affordable(sweeps: list[Sweep], limit: float) -> None:
    if (work := sum(sweep.work for sweep in sweeps)) > limit:
        raise InputError(f"this grid is {work / limit:.3g} times the limit of about 3 core-hours; make it smaller")
