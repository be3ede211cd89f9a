"""The ratio of two learners' worst cases, with an interval that uses the pairing of their runs."""

import math

import numpy as np
import pandas as pd

from localregret.evidence.estimate import Values, critical_value

# Regret below this is rounding error, and so are the digits of a ratio beyond these.
ROUNDING, DIGITS = 1e-20, 10


def worst_case_ratio(top: pd.DataFrame, bottom: pd.DataFrame) -> tuple[float, float, float]:
    """The ratio and the ends of its interval. Each table has a row for each loss, and a column for each seed.

    It is NaN if a run diverged, and so are the ends if there is only one seed.

    >>> runs = pd.DataFrame([[1.0, 2.0, 6.0]])
    >>> worst_case_ratio(2 * runs, runs)
    (2.0, 2.0, 2.0)
    """
    if top.isna().any(axis=None) or bottom.isna().any(axis=None):
        return math.nan, math.nan, math.nan
    top, bottom = top.clip(lower=ROUNDING), bottom.clip(lower=ROUNDING)
    ratio, low, high = top.mean(axis=1).max() / bottom.mean(axis=1).max(), math.nan, math.nan
    if len(top.columns) > 1:
        low, high = 1 / _upper_limit(bottom, top), _upper_limit(top, bottom)
    ratio, low, high = (float(f"{number:.{DIGITS}g}") for number in (ratio, low, high))
    return ratio, low, high


def _upper_limit(top: pd.DataFrame, bottom: pd.DataFrame) -> float:
    """Any of top's losses may be its true worst, so the largest of their limits counts.

    Bottom's worst case is at least its regret on any loss. Two are worth dividing by: the one that seems its worst,
    and the same loss as top's, on which the two learners share their random numbers.
    """
    denominators = bottom.loc[[bottom.mean(axis=1).idxmax()]], bottom.reindex(top.index)
    return float(np.fmin(*(_fieller_limit(top.to_numpy(), runs.to_numpy()) for runs in denominators)).max())


def _fieller_limit(a: Values, b: Values) -> Values:
    """For each row, the largest r for which a paired t-test accepts that a - r b has mean 0 (Fieller's interval)."""
    seeds, mean = a.shape[1], b.mean(axis=1, keepdims=True)
    ratio = a.mean(axis=1, keepdims=True) / mean
    residuals, deviations = (a - ratio * b) / mean, b / mean - 1
    weight = critical_value(seeds - 1) ** 2 / (seeds * (seeds - 1))
    # The excess e of r over the ratio solves A e^2 + 2 B e = C. If A <= 0, then b may have mean 0, and r is unbounded.
    A = 1 - weight * (deviations**2).sum(axis=1)
    B, C = weight * (residuals * deviations).sum(axis=1), weight * (residuals**2).sum(axis=1)
    with np.errstate(all="ignore"):
        excess = np.where(A > 0, (np.sqrt(B**2 + A * C) - B) / A, math.inf)
    is_proportional = (abs(residuals) <= ratio / 10 ** (DIGITS + 2)).all(axis=1)
    limits: Values = ratio[:, 0] + np.where(is_proportional, 0, excess)
    return limits
