"""`localregret compare`: every learner on a user's table."""

import json
import math
import sys
from pathlib import Path
from typing import Any

import pandas as pd

from localregret.errors import InputError
from localregret.files import FORMAT_VERSION
from localregret.game.roles import Learner
from localregret.learners.frozen import Frozen
from localregret.learners.loop import LoopOGD
from localregret.learners.ogd import OGD
from localregret.learners.one_point import OnePointOGD
from localregret.learners.residual import ResidualOGD
from localregret.learners.skip import SkipOGD
from localregret.report.figures import draw
from localregret.report.style import save
from localregret.report.tables import write_csv
from localregret.simulation.cell import Row
from localregret.simulation.forecast import Forecast
from localregret.streams.table import TableStream
from localregret.terminal import print_table, progress

DEFAULT_WINDOW = 32
MAX_WORK = 5e10


def _learners(stream: TableStream, w: int, K: int) -> list[Learner]:
    c, d = stream.constants, stream.dim
    one_value = (kind.tuned(c, d, w) for kind in (SkipOGD, ResidualOGD, OnePointOGD))
    return [OGD.tuned(c, d, w), LoopOGD.tuned(c, d, w, K), *one_value, Frozen()]


def _panel(title: str, curves: pd.DataFrame, x: str, y: str, **lines: float) -> dict[str, Any]:
    drawn = [
        {
            "label": name,
            "learner": name,
            "x": rows[x].tolist(),
            **dict.fromkeys(("y", "low", "high"), rows[y].tolist()),
            "lines": {line: [value] * len(rows) for line, value in lines.items()},
            "vacuous": [],
        }
        for name, rows in curves.groupby("learner", sort=False)
    ]
    return {"title": title, "x": x, "y": y, "log": not lines, "curves": drawn}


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
    learners = _learners(stream, w, K)
    rows: list[Row] = []
    with progress("Rounds") as advance_to:
        for index, learner in enumerate(learners):
            for row in Forecast(learner, stream, window=w, rounds=stream.rows, constants=c).follow(seed):
                rows.append({"learner": learner.name, **row})
                advance_to(index * stream.rows + float(row["t"]), len(learners) * stream.rows)
    curves, naive = pd.DataFrame(rows), stream.naive_loss
    results = [
        {
            "learner": last.learner,
            "regret": last.total,
            "regret_per_round": last.regret,
            "loss": last.loss,
            "naive_loss": naive,
            "queries": last.spent,
            "diverged": math.isnan(last.total),
            "rounds": stream.rows,
            "window": w,
            "format_version": FORMAT_VERSION,
        }
        for last in curves[curves["t"] == stream.rows].itertuples()
    ]
    write_csv(folder / "compare.csv", pd.DataFrame(results))
    panels = [
        _panel("Local regret, by round", curves, "t", "regret"),
        _panel("Local regret, by queries", curves[curves["spent"] > 0], "spent", "total"),
        _panel("Forecasts", curves, "t", "loss", naive=naive),
    ]
    save(draw(panels), folder / "compare")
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
