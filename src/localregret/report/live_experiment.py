"""The live experiment in the notebook of a user's claim, which runs one of the claim's settings again."""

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

MOST_PLOTTED_ROUNDS = 1000
MOST_PLOTTED_COORDINATES = 4
MOST_SHOWN_ROWS = 10


def rebuild(claim_file: str, sweep: str, settings: Mapping[str, object], position: int) -> Cell | None:
    """Return one of the `Cell`s that a sweep gives for these arguments, or None if the claim's file is missing."""
    if not Path(claim_file).exists():
        print(f"{Path(claim_file).absolute()} is missing, so the experiment is skipped. Correct `claim_file` above.")
        return None
    sweeps = load(Path(claim_file).resolve()).CLAIM.sweeps
    require_keys("sweep", [sweep], sweeps)
    cells = [cell for _, cell in Sweep.build(sweep, sweeps[sweep], {**settings, "seeds": 1}).cells.values()]
    require_keys("position", [str(position)], [str(index) for index in range(len(cells))])
    return cells[position]


def substitute(experiment: Any, learner: Learner | None, stream: Stream | None) -> Any:
    """Return the experiment with another learner, other losses or both. None keeps the experiment's own.

    A game starts at the origin if its dimension changes, and has no noise if its learner's oracle changes.
    """
    given: dict[str, Any] = {"learner": learner, "stream": stream}
    changes = {name: value for name, value in given.items() if value is not None}
    if missing := " or ".join(name for name in changes if name not in vars(experiment)):
        raise InputError(f"{type(experiment).__name__} has no field called {missing}; leave that as None")
    if isinstance(experiment, Play):
        if getattr(stream, "dim", experiment.stream.dim) != experiment.stream.dim:
            changes["start"] = None
        if getattr(learner, "feedback", experiment.learner.feedback) != experiment.learner.feedback:
            changes["sigma"] = 0.0
    return replace(experiment, **changes) if changes else experiment


def run_once(experiment: Experiment, seed: int) -> tuple[pd.DataFrame, pd.DataFrame | None]:
    """Return what one run measures, and its history: the first coordinates and the regret so far, by round.

    Only a plain game that fits in memory has a history. For any other experiment it is None.
    """
    if type(experiment) is not Play or experiment.rounds * experiment.stream.dim > MAX_STORED_NUMBERS:
        return _table(experiment, as_rows(experiment.run(seed))), None
    game, T = experiment, experiment.rounds
    run = play(
        game.learner,
        game.stream,
        window=game.window,
        rounds=T,
        start=game.start,
        sigma=game.sigma,
        seed=seed,
        keep_iterates=True,
        keep_regret=True,
    )
    assert run.iterates is not None and run.regret_by_round is not None
    measured: Row = {
        "sigma": game.sigma,
        "total": run.regret,
        "regret": run.regret / T,
        "rate": float(run.regret_by_round[int(game.burn_in) :].mean()),
        "queries": run.queries / T,
    }
    rounds = pd.RangeIndex(1, T + 1, name="round")
    history = pd.DataFrame(run.iterates[:, :MOST_PLOTTED_COORDINATES], index=rounds)
    history = history.rename(columns=lambda index: f"x{index + 1}")
    history["regret"] = run.regret_by_round.cumsum() / rounds
    # The rounds are thinned from the end, so that the last one stays.
    stride = max(1, T // MOST_PLOTTED_ROUNDS)
    return _table(game, [measured]), history.iloc[::-stride].sort_index()


def _table(experiment: Experiment, rows: list[Row]) -> pd.DataFrame:
    table = pd.DataFrame([{**Cell(experiment).settings, **row} for row in rows[-MOST_SHOWN_ROWS:]])
    # The claim's constants are left out, because they may be false for losses that the reader has substituted.
    return table.drop(columns=["M", "L0", "L1", "trivial", "deterministic"], errors="ignore")
