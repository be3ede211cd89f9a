"""What the notebook of a user's claim needs to play one of its cells again."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from localregret.engine.learner import Learner
from localregret.engine.play import play
from localregret.engine.stream import Stream
from localregret.errors import InputError, require_keys
from localregret.experiments.cell import Cell, Experiment, Row, as_rows
from localregret.experiments.game import MAX_STORED_NUMBERS, Play
from localregret.experiments.sweep import Sweep
from localregret.user_files import load

SHOWN_ROUNDS, SHOWN_COORDINATES, SHOWN_ROWS = 1000, 4, 10


def rebuild(claim_file: str, sweep: str, settings: Mapping[str, object], position: int) -> Cell | None:
    """One of the cells that a sweep gives at these settings. None if the results have travelled without the file."""
    if not Path(claim_file).exists():
        print(f"{Path(claim_file).absolute()} is missing, so nothing is played. Set `claim_file` at the top.")
        return None
    sweeps = load(Path(claim_file).resolve()).CLAIM.sweeps
    require_keys("sweep", [sweep], sweeps)
    cells = Sweep.build(sweep, sweeps[sweep], {**settings, "seeds": 1}).cells
    require_keys("position", [str(position)], list(map(str, range(len(cells)))))
    return list(cells.values())[position][1]


def substitute(experiment: Any, learner: Learner | None, stream: Stream | None) -> Any:
    """The experiment with each of these that is given. A game loses a start or a noise that no longer fits."""
    changes: dict[str, Any] = {"learner": learner, "stream": stream}
    changes = {name: value for name, value in changes.items() if value is not None}
    if missing := " or ".join(name for name in changes if name not in vars(experiment)):
        raise InputError(f"{type(experiment).__name__} has no field called {missing}; leave that as None")
    if isinstance(experiment, Play):
        if getattr(stream, "dim", experiment.stream.dim) != experiment.stream.dim:
            changes["start"] = None
        if getattr(learner, "feedback", experiment.learner.feedback) != experiment.learner.feedback:
            changes["sigma"] = 0.0
    return replace(experiment, **changes) if changes else experiment


def run_once(experiment: Experiment, seed: int) -> tuple[pd.DataFrame, pd.DataFrame | None]:
    """What one run measures. For a plain game, also its course: some coordinates and the regret, by round."""
    if type(experiment) is not Play or experiment.rounds * experiment.stream.dim > MAX_STORED_NUMBERS:
        return _table(experiment, as_rows(experiment.run(seed))), None
    game, T = experiment, experiment.rounds
    options: dict[str, Any] = {"window": game.window, "rounds": T, "start": game.start, "sigma": game.sigma}
    run = play(game.learner, game.stream, **options, seed=seed, keep_iterates=True, keep_regret=True)
    assert run.iterates is not None and run.regret_by_round is not None
    course = pd.DataFrame(run.iterates[:, :SHOWN_COORDINATES], index=pd.RangeIndex(1, T + 1, name="round"))
    course = course.rename(columns=lambda i: f"x{i + 1}").assign(regret=run.regret_by_round.cumsum() / course.index)
    rate = float(run.regret_by_round[int(game.burn_in) :].mean())
    measured: Row = {"total": run.regret, "regret": run.regret / T, "rate": rate, "queries": run.queries / T}
    return _table(game, [{"sigma": game.sigma} | measured]), course.iloc[:: -max(1, T // SHOWN_ROUNDS)].sort_index()


def _table(experiment: Experiment, rows: list[Row]) -> pd.DataFrame:
    table = pd.DataFrame([{**Cell(experiment).settings, **row} for row in rows[-SHOWN_ROWS:]])
    # The constants are the claim's, and need not cover other losses.
    return table.drop(columns=["M", "L0", "L1", "trivial", "deterministic"], errors="ignore")
