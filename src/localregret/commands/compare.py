"""`localregret compare`: every learner on a user's table."""

import json
import math
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import pandas as pd

from localregret.commands.evaluate.contenders import Yours, yours
from localregret.commands.run_folders import RECORD, RunFolders, record_of
from localregret.commands.sweeps import run_sweeps
from localregret.errors import InputError
from localregret.evidence.panel import Panel
from localregret.evidence.rows import estimates, where
from localregret.experiments.cell import Cell, Row
from localregret.experiments.cost import CORE_MINUTE, PYTHON_FACTOR
from localregret.experiments.forecast import Forecast
from localregret.experiments.game import Play
from localregret.experiments.store import write_csv
from localregret.experiments.sweep import Sweep
from localregret.files import FORMAT_VERSION
from localregret.learners.frozen import Frozen
from localregret.paper.methods import TUNED_METHODS
from localregret.report.figures import charts_of, draw
from localregret.report.style import save
from localregret.streams.table import TableStream
from localregret.terminal import print_table

DEFAULT_WINDOW = 32
MAX_WORK = 20 * CORE_MINUTE
OUTPUTS = ["compare.csv", "compare.png", "compare.pdf", RECORD]
PANELS = [
    Panel("Local regret over time", "compare", "t", y="regret"),
    Panel("Local regret against oracle queries", where("compare", "spent > 0"), "spent", y="total"),
    Panel("Forecast loss over time", "compare", "t", y="loss", lines=["naive"], log=False),
]
# The results' names for the measures of a game.
MEASURES = {"regret": "total", "regret_per_round": "regret", "loss": "loss"}


@dataclass(frozen=True)
class YourForecast(Forecast):
    """An error in it names the learner's file and line."""

    entrant: Yours

    def run(self, seed: int) -> list[Row]:
        with self.entrant.reporting_errors():
            return super().run(seed)


def _games(stream: TableStream, w: int, K: int, seeds: int, files: Sequence[Path]) -> list[Forecast]:
    """A user's own go first, so that a fault shows early."""
    c, games, work = stream.constants, list[Forecast](), 0.0
    sizes: dict[str, Any] = {"window": w, "rounds": stream.rows, "constants": c}
    for entrant in yours(files, {}):
        with entrant.reporting_errors():
            learner = replace(entrant.file.tuned(stream.dim, w, K, 0, c), name=entrant.name)
            if reason := learner.why_not_compiled(stream.dim):
                print(f"{entrant.name} runs as Python, which is slow. {reason}", file=sys.stderr)
            games.append(YourForecast(Play(learner, stream, **sizes), entrant))
            work += games[-1].work * (PYTHON_FACTOR if reason else 1)
    for built_in in (*(method.tuned(c, stream.dim, w, K) for method in TUNED_METHODS), Frozen()):
        games.append(Forecast(Play(built_in, stream, **sizes)))
        work += games[-1].work
    if seeds * work > MAX_WORK:
        raise InputError(
            f"this comparison is {seeds * work / MAX_WORK:.3g} times the work allowed, and so past the limit; "
            "choose a smaller --window, --inner-steps or --seeds"
        )
    return games


def compare(
    stream: TableStream,
    window: int | None,
    K: int,
    seed: int,
    folder: Path,
    as_json: bool,
    seeds: int = 1,
    files: Sequence[Path] = (),
    table: Path | None = None,
    table_options: Mapping[str, Any] | None = None,
) -> None:
    """Every learner plays on `seed` and the seeds after it. `files` hold the user's learners.

    `table` is the file that the stream was read from, and `table_options` say how.
    """
    w, c, naive = window or min(DEFAULT_WINDOW, stream.rows), stream.constants, stream.naive_loss
    if w > stream.rows:
        raise InputError(f"--window {w} exceeds the {stream.rows:,} rows that can be used")
    cells = [Cell(game, naive=naive) for game in _games(stream, w, K, seeds, files)]
    sweep = replace(Sweep.build("compare", lambda: cells, {"seeds": seeds}), shared_seeds=True)
    output = RunFolders(folder, OUTPUTS)
    output.take(inputs=[*files, *filter(None, [table])])
    print(f"w = {w}, d = {stream.dim}, M = {c.M:.3g}, L0 = {c.L0:.3g}, L1 = {c.L1:.3g}.", file=sys.stderr)
    curves = run_sweeps([sweep], seed).cells
    results = _results(curves[curves["t"] == stream.rows], w, seeds)
    # A pipe cannot be read twice, so the hash is of the numbers that were read.
    data = {"table": table and str(table), "data": stream.content_hash}
    options = {"window": w, "inner_steps": K, "seed": seed, "seeds": seeds}
    record = record_of(files, {**data, **(table_options or {}), **options})
    run = output.of_run(record, repr(results))
    write_csv(run / "compare.csv", pd.DataFrame(results))
    save(draw(charts_of([panel.resolve(curves) for panel in PANELS])), run / "compare", json.dumps(record))
    output.finish(run, record)
    _show(results, naive, as_json)
    if seeds > 1:
        print(f"Means over {seeds} seeds, with 99% intervals.", file=sys.stderr)
    if not any(row["loss"] <= naive for row in results):
        print(
            "Warning: every learner loses to the naive forecast, which repeats the last target. "
            "The learners see past targets only through --lags: try 1, 2 or 3.",
            file=sys.stderr,
        )
    print(f"Table and figure: {run.resolve()}", file=sys.stderr)


def _results(ends: pd.DataFrame, w: int, seeds: int) -> list[dict[str, Any]]:
    """A row for each learner, from the last point of its curve."""
    results = [
        {
            "learner": last.learner,
            **{name: getattr(last, measure) for name, measure in MEASURES.items()},
            "naive_loss": last.naive,
            "queries": round(last.spent),
            "diverged": math.isnan(last.total),
            "rounds": int(last.t),
            "window": w,
            "format_version": FORMAT_VERSION,
        }
        for last in ends.itertuples()
    ]
    if seeds > 1:
        for name, measure in MEASURES.items():
            for row, estimate in zip(results, estimates(ends, measure), strict=True):
                row["samples"] = seeds
                row[f"{name}_low"], row[f"{name}_high"] = estimate.interval
    return results


def _formatted(row: dict[str, Any], name: str) -> str:
    half = row.get(f"{name}_high", row[name]) - row[name]
    return "diverged" if row["diverged"] else f"{row[name]:.4g} ± {half:.2g}" if half else f"{row[name]:.4g}"


def _show(results: list[dict[str, Any]], naive: float, as_json: bool) -> None:
    if as_json:
        print(json.dumps([{k: None if pd.isna(v) else v for k, v in row.items()} for row in results], indent=1))
        return
    rows = [[row["learner"], *(_formatted(row, name) for name in MEASURES), f"{row['queries']:,}"] for row in results]
    headings = ["Learner", "Total regret", "Regret per round", "Forecast loss", "Queries"]
    print_table(headings, [*rows, ["Naive forecast", "", "", f"{naive:.4g}", ""]])
