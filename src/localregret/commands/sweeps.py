"""Running sweeps in this process. The pipeline does the same in shards."""

import inspect
import itertools
import math
import warnings
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from numbers import Real
from typing import TYPE_CHECKING, Any

from localregret.engine.constants import UNIT, Constants
from localregret.errors import GameWarning, InputError, require_count, require_whole
from localregret.experiments.game import Play, constant_columns
from localregret.experiments.grid import MAX_GRID_POINTS
from localregret.experiments.sweep import Builder, Sweep
from localregret.terminal import progress

if TYPE_CHECKING:
    from pandas import DataFrame

    from localregret.evidence.aggregate import Results


def run_sweeps(sweeps: Sequence[Sweep], seed: int) -> "Results":
    # Pandas is slow to import, and a claim's file, which imports the public names, does not need it.
    from localregret.evidence.aggregate import Results
    from localregret.experiments.store import as_frame

    done, total = itertools.count(1), sum(sweep.runs for sweep in sweeps)
    with progress("Games") as advance_to:
        runs = [sweep.simulate(seed, after_run=lambda: advance_to(next(done), total)) for sweep in sweeps]
    return Results.of(sweeps, [as_frame(rows) for rows in runs])


def sweep(build: Builder, grid: Mapping[str, object], *, seeds: int = 8, seed: int = 0) -> "DataFrame":
    """Run an experiment at every point of a grid, and return a table with a row for each run.

    The columns are the grid's names, `learner`, `w`, `d`, `K`, `seed`, each reference, and what was measured:
    for a `Play`, `regret` per round among others. `plot` draws the table. `M`, `L0` and `L1` are the
    `Play`'s `constants` if it was given any, or else the stream's own, or else NaN.

    Args:
        build: A function of the grid's names. It returns a `Play` or a `Cell`, or several.
        grid: For each name, a list of values of any kind, or one value.
        seeds: How many runs each cell gets.
        seed: The first run's seed. The next has seed + 1, and `play` gives the same regret for it.

    >>> import localregret as lr
    >>> def build(w):
    ...     return lr.Play(lr.OGD(0.5), lr.stiff_wave(2, w), window=w, rounds=8 * w)
    >>> lr.sweep(build, {"w": [64, 256]}, seeds=2)[["learner", "w", "d", "seed"]].to_numpy().tolist()
    [['OGD', 64, 2, 0], ['OGD', 64, 2, 1], ['OGD', 256, 2, 0], ['OGD', 256, 2, 1]]
    """
    require_count(seeds=seeds)
    require_whole(0, seed=seed)
    axes = {name: _labelled(name, values) for name, values in grid.items()}
    try:
        inspect.signature(build).bind(**axes)
    except TypeError as error:
        raise InputError(f"build must take the grid's names, {', '.join(axes)}: {error}") from None
    if math.prod(map(len, axes.values())) > MAX_GRID_POINTS:
        raise InputError(f"the grid is past the limit of {MAX_GRID_POINTS:,} points")
    points = [dict(zip(axes, labels, strict=True)) for labels in itertools.product(*axes.values())]
    planned = Sweep.of("sweep", lambda **labels: build(**{k: axes[k][v] for k, v in labels.items()}), points, seeds)
    table = _tidy(run_sweeps([replace(planned, shared_seeds=True)], seed), list(axes), seed)
    for name, (_, cell) in planned.cells.items():
        if isinstance(cell.experiment, Play) and cell.experiment.constants is UNIT:  # the default, not a declaration
            _replace_constants(table, name, getattr(cell.experiment.stream, "constants", None), axes)
    return table


def _replace_constants(table: "DataFrame", cell: str, known: object, axes: Collection[str]) -> None:
    """A claim assumes 1 for each constant, and tests that. A sweep reports the stream's own, or none."""
    columns = dict.fromkeys(constant_columns(UNIT), math.nan)
    for name, value in (constant_columns(known) if isinstance(known, Constants) else columns).items():
        if name in table and name not in axes:
            table.loc[table["cell"] == cell, name] = value


def _labelled(name: str, given: object) -> dict[Any, object]:
    """An axis's values, by what stands for each in the table."""
    if name in ("seed", "seeds"):
        raise InputError(f"{name} is an argument of sweep, and cannot be an axis of the grid")
    if name in ("sweep", "cell", "arm", "member", "grid", "replicate"):
        raise InputError(f"the table has a column {name!r} of its own, so give this axis another name")
    values = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    axis = {v if isinstance(v, Real | str) else getattr(v, "__name__", None) or repr(v): v for v in values}
    if not values or len(axis) < len(values):
        raise InputError(f"{name} needs at least one value, and none twice or of the same name")
    return axis


def _tidy(results: "Results", axes: list[str], seed: int) -> "DataFrame":
    runs, order = results.runs, {cell: place for place, cell in enumerate(results.cells["cell"].unique())}
    runs = runs.sort_values("cell", key=lambda cells: cells.map(order), kind="stable", ignore_index=True)
    runs["seed"] = seed + runs["replicate"]
    for warning, cells in runs.groupby("warning")["cell"] if "warning" in runs else ():
        warnings.warn(f"in {cells.nunique()} setting(s), such as {cells.iloc[0]}: {warning}", GameWarning, stacklevel=3)
    first = [name for name in dict.fromkeys(["learner", *axes, "w", "d", "K", "seed", "t", "regret"]) if name in runs]
    return runs[[*first, *runs.columns.drop(first)]]
