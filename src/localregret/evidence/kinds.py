"""The kinds of check that claims are made of. `rows` picks cells, as `evidence.rows` describes."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import inf, isnan, nan
from typing import TYPE_CHECKING, Literal

from localregret.evidence.check import Check, Range, Tolerances, control
from localregret.evidence.estimate import Estimate, crossing, power_law
from localregret.evidence.rows import (
    Rows,
    estimates,
    is_local_regret,
    is_vacuous,
    select,
    series,
    shares_of,
    with_measure,
)

if TYPE_CHECKING:
    from pandas import DataFrame


def within(
    name: str, rows: Rows, measure: str, accepted: Callable[[Tolerances], Range], per: str | None = None
) -> Check:
    """In every cell the measure, divided by the reference `per`, lies in the accepted range."""
    return Check(name, lambda table: estimates(select(table, rows), measure, per), accepted, rows=rows)


def holds(
    name: str, rows: Rows, bound: str = "bound", measure: str = "regret", *, everywhere: bool | None = None
) -> Check:
    """The measure is at most the bound, wherever that is not vacuous.

    In a user's claim, each game is also played on hard losses within its constants, and those count too.

    Args:
        name: The check's label in the verdicts.
        rows: The settings to read: "sweep", "sweep:arm", "sweep:*", or a list of these.
        bound: The name of the cells' reference.
        measure: The column to judge.
        everywhere: False claims the bound for the claim's own losses alone, so only those can fail the check.
            True refuses a claim whose games cannot all be tried on hard losses. By default its status says so.

    >>> holds("regret / bound", ["window", "dimension"]).kind
    'bound'
    """

    def shares(table: DataFrame) -> list[Estimate]:
        frame = select(table, rows)
        pairs = zip(shares_of(frame, measure, bound), is_vacuous(frame, measure, bound), strict=True)
        return [share for share, vacuous in pairs if not vacuous or isnan(share.value)]

    return Check(
        name, shares, lambda _: (-inf, 1), kind="bound", rows=rows, upper_bound=(bound, measure), everywhere=everywhere
    )


def exceeds(name: str, rows: Rows, reference: str, measure: str = "regret") -> Check:
    return Check(name, lambda table: shares_of(select(table, rows), measure, reference), lambda _: (1, inf), rows=rows)


def stays_under(name: str, rows: Rows, reference: str, measure: str = "regret") -> Check:
    return replace(exceeds(name, rows, reference, measure), accepted=lambda _: (-inf, 1))


def breaks(name: str, rows: Rows, bound: str = "bound", measure: str = "regret") -> Check:
    """A control: the measure exceeds the bound in every setting.

    Args:
        name: The check's label in the verdicts.
        rows: The settings to read: "sweep", "sweep:arm", "sweep:*", or a list of these.
        bound: The name of the cells' reference.
        measure: The column to judge.

    >>> breaks("a learner that never moves violates the bound", "frozen").role
    'control'
    """
    return control(exceeds(name, rows, bound, measure))


def broken_somewhere(name: str, rows: Rows, bound: str = "bound", measure: str = "regret") -> Check:
    """A control: `holds` would fail, because the measure exceeds the bound in some cell."""

    def largest(table: DataFrame) -> list[Estimate]:
        shares = shares_of(select(table, rows), measure, bound)
        return [max(shares, key=lambda share: inf if isnan(share.value) else share.value)]

    return control(Check(name, largest, lambda _: (1, inf), rows=rows))


def holds_as_printed(name: str, rows: Rows, bound: str = "printed", measure: str = "regret") -> Check:
    """Like `holds`, for the bound that a source prints. It does not count towards "Bound attained" in the report."""
    return replace(holds(name, rows, bound, measure), kind="printed")


def never_broken(name: str, rows: Rows, kind: Literal["bound", "printed"]) -> Check:
    """For a statement about every run. One `broken` run refutes it, so the share of such runs gets no interval."""

    def shares(table: DataFrame) -> list[Estimate]:
        return [replace(share, std_error=0.0, dof=inf) for share in estimates(select(table, rows), "broken")]

    return Check(name, shares, lambda _: (0, 0), kind=kind, rows=rows)


def above_floor(name: str, rows: Rows) -> Check:
    """The regret is at least the reference `floor` in every setting. A lower bound of 0 or less is vacuous.

    Args:
        name: The check's label in the verdicts.
        rows: The settings to read: "sweep", "sweep:arm", "sweep:*", or a list of these.

    >>> above_floor("regret / lower bound", "chain:*").kind
    'floor'
    """

    def shares(table: DataFrame) -> list[Estimate]:
        frame = select(table, rows)
        found = zip(shares_of(frame, "regret", "floor"), frame["floor"], is_local_regret(frame, "regret"), strict=True)
        return [share for share, floor, is_regret in found if floor > 0 or not is_regret or isnan(share.value)]

    return Check(name, shares, lambda _: (1, inf), kind="floor", rows=rows)


def matches(name: str, rows: Rows, reference: str = "closed_form", measure: str = "rate") -> Check:
    """The measure agrees with a closed form, within the config's `closed_form` tolerance.

    Args:
        name: The check's label in the verdicts.
        rows: The settings to read: "sweep", "sweep:arm", "sweep:*", or a list of these.
        reference: The name of the cells' closed form.
        measure: The column to judge.

    >>> matches("regret / closed form", "window").role
    'evidence'
    """
    return within(name, rows, measure, lambda tol: (1 - tol.closed_form, 1 + tol.closed_form), per=reference)


def attains(name: str, rows: Rows, term: str, measure: str = "rate") -> Check:
    """The measure is at least the config's `attained` share of one term of a bound.

    Args:
        name: The check's label in the verdicts.
        rows: The settings to read: "sweep", "sweep:arm", "sweep:*", or a list of these.
        term: The name of the cells' reference.
        measure: The column to judge.

    >>> attains("the step term is attained", "window", term="step").role
    'evidence'
    """
    return within(name, rows, measure, lambda tol: (tol.attained, inf), per=term)


def exponent(
    name: str,
    rows: Rows,
    x: str,
    expected: float,
    measure: str = "rate",
    headline: str = "",
    slow: bool = False,
) -> Check:
    """The measure grows as x^expected.

    Args:
        name: The check's label in the verdicts.
        rows: The settings to read: "sweep", "sweep:arm", "sweep:*", or a list of these.
        x: The parameter that varies, such as "w".
        expected: The claimed power.
        measure: The column to judge.
        headline: If given, the table of claims shows the exponent under this label.
        slow: Use the wider tolerance, for a lower-order term that fades slowly.

    >>> exponent("exponent in w", "window", "w", -1, headline="w").kind
    'exponent'
    """

    def accepted(tol: Tolerances) -> Range:
        slack = tol.slow_exponent if slow else tol.exponent
        return expected - slack, expected + slack

    return Check(name, slopes(rows, x, measure), accepted, kind="exponent", headline=headline, rows=rows)


def slopes(rows: Rows, x: str, measure: str) -> Callable[[DataFrame], list[Estimate]]:
    def slope(name: str, group: DataFrame) -> Estimate:
        points = estimates(group, measure)
        formula = f"slope of log(y) against log({x}), for y = {_listed(points)}"
        return power_law(group[x].to_numpy(float), points, name).computed_as(formula)

    return lambda table: [
        slope(name, group) for name, group in series(select(table, rows), x, measure) if group[x].nunique() > 1
    ]


def _listed(points: Sequence[Estimate]) -> str:
    """Name every point of a fit, since a series' name leaves out the parameters that all series share."""
    return "; ".join(f"{point.source.formula} at [{point.cell}]" for point in points)


def crossings(rows: Rows, x: str, powers: tuple[float, float], over: str | None = None) -> Rows:
    """Fit rate = A x^p + B x^q to each series. Its row has `crossing`, the x at which the two terms are equal.

    `over` names the grid's own axis, if x is derived from it.
    """

    def crossing_of(group: DataFrame) -> Estimate:
        points, (p, q) = estimates(group, "rate"), powers
        formula = f"({x} at which the terms of z = A {x}^{p:g} + B {x}^{q:g} are equal, for z = {_listed(points)})"
        return crossing(group[x].to_numpy(float), points, powers).computed_as(formula)

    def fit(table: DataFrame) -> DataFrame:
        frame = select(table, rows)
        groups = [group for _, group in series(frame, over or x, "rate") if len(group) > 1]
        found = [crossing_of(group) for group in groups]
        firsts = frame.loc[[group.index[0] for group in groups]]
        return with_measure(firsts.assign(**{over or x: nan}), "crossing", found)

    return fit
