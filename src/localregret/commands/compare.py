"""`localregret compare`: every learner on a user's table."""

import json
import math
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from localregret.commands.sweeps import run_sweeps
from localregret.errors import InputError
from localregret.evidence.panel import Panel
from localregret.evidence.rows import where
from localregret.experiments.cell import Cell
from localregret.experiments.forecast import Forecast
from localregret.experiments.store import write_csv
from localregret.experiments.sweep import Sweep
from localregret.files import FORMAT_VERSION
from localregret.learners.frozen import Frozen
from localregret.paper.methods import TUNED_METHODS
from localregret.report.figures import Sheet, charts_of
from localregret.report.style import save
from localregret.streams.table import TableStream
from localregret.terminal import print_table

DEFAULT_WINDOW = 32
MAX_WORK = 5e10
PANELS = [
    Panel("Local regret, by round", "compare", "t", y="regret"),
    Panel("Local regret, by queries", where("compare", "spent > 0"), "spent", y="total"),
    Panel("Forecasts", "compare", "t", y="loss", lines=["naive"], log=False),
]


def _sweep(stream: TableStream, w: int, K: int) -> Sweep:
    c, naive = stream.constants, stream.naive_loss
    learners = [*(method.tuned(c, stream.dim, w, K) for method in TUNED_METHODS), Frozen()]
    cells = [Cell(Forecast(who, stream, window=w, rounds=stream.rows, constants=c), naive=naive) for who in learners]
    return replace(Sweep.build("compare", lambda: cells, {"seeds": 1}), shared_seeds=True)


def compare(stream: TableStream, window: int | None, K: int, seed: int, folder: Path, as_json: bool) -> None:
    w, c = window or min(DEFAULT_WINDOW, stream.rows), stream.constants
    if w > stream.rows:
        raise InputError(f"--window {w} exceeds the {stream.rows:,} rows that can be used")
    if (work := stream.rows * w * (stream.dim + 10) * (K + 6) / 7) > MAX_WORK:
        raise InputError(
            f"rows × window × (features + 10) × (K + 6)/7 is {work:.3g}, past the limit of {MAX_WORK:.0e}; "
            "choose a smaller --window"
        )
    print(f"w = {w}, d = {stream.dim}, M = {c.M:.3g}, L0 = {c.L0:.3g}, L1 = {c.L1:.3g}.", file=sys.stderr)
    curves, naive = run_sweeps([_sweep(stream, w, K)], seed).cells, stream.naive_loss
    results = [
        {
            "learner": last.learner,
            "regret": last.total,
            "regret_per_round": last.regret,
            "loss": last.loss,
            "naive_loss": naive,
            "queries": int(last.spent),
            "diverged": math.isnan(last.total),
            "rounds": stream.rows,
            "window": w,
            "format_version": FORMAT_VERSION,
        }
        for last in curves[curves["t"] == stream.rows].itertuples()
    ]
    write_csv(folder / "compare.csv", pd.DataFrame(results))
    save(Sheet(charts_of([panel.resolve(curves) for panel in PANELS])).whole(), folder / "compare")
    _show(results, naive, as_json)
    print(f"Table and figure: {folder.resolve()}", file=sys.stderr)


def _show(results: list[dict[str, Any]], naive: float, as_json: bool) -> None:
    if as_json:
        print(json.dumps([{k: None if pd.isna(v) else v for k, v in row.items()} for row in results], indent=1))
        return
    rows = [
        [
            row["learner"],
            *("diverged" if row["diverged"] else f"{row[key]:.4g}" for key in ("regret", "regret_per_round", "loss")),
            f"{row['queries']:,}",
        ]
        for row in results
    ]
    headings = ["Learner", "Regret", "Per round", "Forecast loss", "Queries"]
    print_table(headings, [*rows, ["Naive forecast", "", "", f"{naive:.4g}", ""]])
