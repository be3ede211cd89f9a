"""Picking rows from a claim's table of cells.

"sweep" picks the cells of that sweep that have no arm, "sweep:arm" one arm, and "sweep:*" every arm.
A list picks several, and a function of the table derives new rows.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from math import inf
from typing import TYPE_CHECKING

from localregret.errors import InputError, require_keys
from localregret.evidence.estimate import Estimate, Source, propagate

if TYPE_CHECKING:
    from pandas import DataFrame

Rows = str | Sequence[str] | Callable[["DataFrame"], "DataFrame"]
REGRETS = ("regret", "rate", "total")


def selectors(rows: Rows) -> Sequence[str]:
    return [] if callable(rows) else [rows] if isinstance(rows, str) else rows


def select(table: DataFrame, rows: Rows) -> DataFrame:
    if callable(rows):
        return rows(table)
    # Each selection of rows from a wide table is slow, so there is only one.
    picked, sweeps, arms = [], table["sweep"].to_numpy(), table["arm"].to_numpy()
    for selector in selectors(rows):
        sweep, _, arm = selector.partition(":")
        require_keys("sweep", [sweep], dict.fromkeys(sweeps))
        is_found = sweeps == sweep
        if arm != "*":
            require_keys(f"arm of {sweep}", [arm], dict.fromkeys(arms[is_found]))
            is_found &= arms == arm
        picked += is_found.nonzero()[0].tolist()
    return table.iloc[picked]


def where(rows: Rows, condition: str) -> Rows:
    """The rows that meet a condition, written as for DataFrame.query."""
    return lambda table: select(table, rows).query(condition)


def require_columns(frame: DataFrame, *names: str) -> None:
    for name in names:
        if name not in frame:
            raise InputError(f"these rows have no parameter, measure or reference value called {name!r}")


def _origin(frame: DataFrame, name: str, part: str) -> list[str]:
    """The stored "column" behind `name` in each row, or its "formula". For a stored column both are its own name."""
    key = f"{part} of {name}"
    return frame[key].tolist() if key in frame else [name] * len(frame)


def with_origin(frame: DataFrame, name: str, column: str | list[str], formula: str | list[str]) -> DataFrame:
    """Record how the derived column `name` follows from a stored one, so that a verdict can say so."""
    return frame.assign(**{f"column of {name}": column, f"formula of {name}": formula})


def computed(frame: DataFrame, name: str, formula: str) -> DataFrame:
    """Add a column with no sampling error, from a formula for DataFrame.eval. Verdicts quote that formula."""
    column = next(word for word in re.findall(r"\w+", formula) if word in frame)
    return with_origin(frame.assign(**{name: frame.eval(formula), f"{name}_se": 0.0}), name, column, f"({formula})")


def estimates(frame: DataFrame, measure: str, per: str | None = None) -> list[Estimate]:
    """A measure in each row, divided by the reference `per` if one is named."""
    require_columns(frame, measure, *filter(None, [per]))
    seeds = frame.get("seeds_behind", frame["samples"])
    columns = frame[measure], frame[f"{measure}_se"], frame["samples"] - 1, frame["cell"], seeds
    sources = map(
        Source, frame["sweep"].tolist(), _origin(frame, measure, "column"), _origin(frame, measure, "formula")
    )
    found = [Estimate(*row) for row in zip(*(column.tolist() for column in columns), sources, strict=True)]
    if not per:
        return found
    if frame[per].isna().any():
        raise InputError(f"{frame['cell'][frame[per].isna()].iloc[0]} has no reference called {per!r}")
    return list(map(_divided, found, frame[per].tolist(), _origin(frame, per, "formula")))


def _divided(estimate: Estimate, reference: float, name: str) -> Estimate:
    """For a reference of 0 the result is 0, 1 or 2, as the measure is below, at or above it."""
    scale = reference or abs(estimate.value) or 1.0
    value = estimate.value / scale if reference else 1 + estimate.value / scale
    formula = f"{estimate.source.formula} / {name}" if reference else f"1 + sign({estimate.source.formula})"
    return replace(estimate, value=value, std_error=estimate.std_error / abs(scale)).computed_as(formula)


def shares_of(frame: DataFrame, measure: str, bound: str) -> list[Estimate]:
    """The measure over the bound. It exceeds 1 exactly where the measure exceeds the bound, even a negative one."""

    def share(ratio: Estimate, value: float, limit: float, is_regret: bool) -> Estimate:
        if is_regret and limit <= 0 and value > limit:  # no run has negative regret, so no further seed can undo this
            return Estimate(inf, cell=ratio.cell, source=ratio.source).computed_as(f"{measure} / max({bound}, 0)")
        return replace(ratio, value=2 - ratio.value).computed_as(f"2 - {ratio.source.formula}") if limit < 0 else ratio

    ratios = estimates(frame, measure, bound)
    return list(map(share, ratios, frame[measure], frame[bound], is_local_regret(frame, measure)))


def is_local_regret(frame: DataFrame, measure: str) -> list[bool]:
    """Where the measure is a game's regret. An experiment of a user's may give that name to anything."""
    if measure not in REGRETS or "trivial" not in frame:
        return [False] * len(frame)
    return list(frame["trivial"].notna().tolist())


def _identity(frame: DataFrame, apart_from: str = "") -> list[str]:
    labels = sorted({label for grid in frame["grid"] for label in grid.split()} - {apart_from})
    return list(dict.fromkeys(["sweep", "learner", "arm", *labels]))


def worst_members(frame: DataFrame, measure: str) -> DataFrame:
    """Of each family, the member with the largest measure, or one that diverged."""
    require_columns(frame, measure)
    if not frame["member"].any():
        return frame
    ranked = frame.sort_values(measure, kind="stable", na_position="last")
    return ranked.drop_duplicates([*_identity(frame), *frame.columns.intersection(["t"])], keep="last").sort_index()


def series(frame: DataFrame, x: str, measure: str) -> Iterator[tuple[str, DataFrame]]:
    """The named groups of rows in which nothing but x varies, each sorted by x."""
    require_columns(frame, x)
    frame = worst_members(frame, measure)
    keys = _identity(frame, apart_from=x)
    varying = [key for key in keys[3:] if frame[key].nunique() > 1]
    for _, group in frame.groupby(keys, sort=False, dropna=False):
        first = group.iloc[0]
        names_arm = frame["arm"].nunique() > 1 and first["arm"] != first["learner"].lower()
        settings = [
            f"{key}={first[key]:{'' if isinstance(first[key], str) else 'g'}}"
            for key in varying
            if key in first["grid"].split()
        ]
        parts = [first["learner"], first["arm"] if names_arm else "", *settings]
        yield ", ".join(filter(None, parts)), group.sort_values(x, kind="stable")


def quotient(top: Rows, bottom: Rows, measure: str) -> Rows:
    """Rows whose measure is that of `top` over that of `bottom`, grid point by grid point."""

    def divide(table: DataFrame) -> DataFrame:
        above, below = (worst_members(select(table, rows), measure) for rows in (top, bottom))
        pairs = zip(estimates(above, measure), estimates(below, measure), strict=True)
        return with_measure(above, measure, [_ratio(*pair) for pair in pairs])

    return divide


def _ratio(top: Estimate, bottom: Estimate) -> Estimate:
    formula = f"{top.source.formula} / ({bottom.source.formula} at [{bottom.source.sweep}: {bottom.cell}])"
    return propagate(lambda values: values[0] / values[1], [top, bottom]).computed_as(formula)


def with_measure(frame: DataFrame, measure: str, values: Sequence[Estimate]) -> DataFrame:
    """The rows, carrying a derived measure."""
    columns = {measure: [e.value for e in values], f"{measure}_se": [e.std_error for e in values]}
    counts = {"samples": [e.dof + 1 for e in values], "seeds_behind": [e.seeds for e in values]}
    frame = with_origin(frame, measure, [e.source.column for e in values], [e.source.formula for e in values])
    return frame.assign(**columns, **counts, member="")


def is_vacuous(frame: DataFrame, measure: str, bound: str = "bound") -> list[bool]:
    """Where a bound says no more than R <= L0^2 T does, or is infinite."""
    require_columns(frame, bound)
    has_ceiling = measure in ("regret", "rate") and "trivial" in frame
    ceiling = frame["trivial"].fillna(inf) if has_ceiling else inf
    return list((frame[bound] >= ceiling).tolist())
