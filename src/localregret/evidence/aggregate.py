"""From one row a run to one row a cell: means over seeds, with their standard errors."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from localregret.errors import InputError
from localregret.experiments.sweep import Sweep

_NOT_MEASURES = ["cell", "replicate", "deterministic", "t", "rank"]


@dataclass(frozen=True)
class Results:
    """The two tables of a claim or a command. docs/architecture.md explains their columns."""

    cells: pd.DataFrame
    runs: pd.DataFrame

    @classmethod
    def of(cls, sweeps: Sequence[Sweep], runs: Sequence[pd.DataFrame]) -> "Results":
        """Build both tables. `runs` has the simulated rows of each sweep, in the same order."""
        pairs = list(zip(sweeps, runs, strict=True))
        cells = [aggregate(sweep, rows) for sweep, rows in pairs]
        ordered = [
            rows.sort_values(["cell", "replicate"], kind="stable").merge(_describe(s), on="cell") for s, rows in pairs
        ]
        by_run = pd.concat(ordered, ignore_index=True)
        absent = dict.fromkeys((size for size in ("w", "d", "K") if size not in by_run), np.nan)
        return cls(pd.concat(cells, ignore_index=True), by_run.assign(**absent))


def aggregate(sweep: Sweep, runs: pd.DataFrame) -> pd.DataFrame:
    """Each measure m gives the columns m and m_se. One diverged run makes its cell NaN."""
    done = runs.groupby("cell")["replicate"].nunique().to_dict()
    if done != dict.fromkeys(sweep.cells, sweep.seeds):
        raise InputError(f"{sweep.key}: the stored runs are not the {sweep.runs} that the config asks for")
    cells, means = _describe(sweep), means_over_seeds(runs)
    if clash := cells.columns.intersection(means.columns.union(runs.columns)).difference(["cell"]).tolist():
        raise InputError(
            f"{sweep.key}: {clash[0]!r} is measured, so a parameter or a reference value cannot be called that"
        )
    return cells.merge(means, on="cell")


def means_over_seeds(runs: pd.DataFrame) -> pd.DataFrame:
    keys = ["cell", *runs.columns.intersection(["t", "rank"])]
    # The order of a sum changes its rounding, so it must not depend on the shards.
    runs = runs.sort_values([*keys, "replicate"], kind="stable")
    measures = runs.drop(columns=_NOT_MEASURES, errors="ignore")
    numbers = measures.select_dtypes("number").astype(float).replace([np.inf, -np.inf], np.nan)
    by = [runs[key] for key in keys]
    groups = numbers.groupby(by, dropna=False)
    whole = groups.count().eq(groups.size(), axis=0)
    errors = groups.sem()
    if "deterministic" in runs:
        drew_nothing = runs["deterministic"].eq(True).groupby(by, dropna=False).all()
        # A user's code may have a generator of its own, so the runs must also agree.
        errors = errors.mask(groups.max().eq(groups.min()).where(drew_nothing, False, axis=0), 0.0)
    return pd.concat(
        [
            groups.size().rename("samples"),
            groups.mean().where(whole),
            errors.where(whole).add_suffix("_se"),
            measures.drop(columns=numbers.columns).groupby(by, dropna=False).first(),
        ],
        axis=1,
    ).reset_index()


def _describe(sweep: Sweep) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "sweep": sweep.name,
            "cell": name,
            "arm": cell.arm,
            "member": cell.member,
            "grid": " ".join(labels),
            **cell.settings,
            **labels,
            **cell.references,
        }
        for name, (labels, cell) in sweep.cells.items()
    )
