"""Numbers that stand for a missing value, such as -999."""

import re
from collections.abc import Collection, Iterator, Sequence

import numpy as np

from localregret.commands.tables.columns import Column
from localregret.engine.vectors import Vector
from localregret.errors import InputError

# A value is an outlier if it lies this far beyond the others, in units of their spread.
FAR = 3  # if it repeats, or is all nines
FAR_FOR_REPEATED_NINES = 0.5  # if it does both
ABSURD = 1e9  # in any case, as a fill value of 1e20 does


def _is_nines(value: float) -> bool:
    return abs(value) >= 9 and bool(re.fullmatch(r"-?(?=9\.?9)[9.]+", f"{value:.12g}"))


def _outliers(values: Vector) -> Iterator[tuple[float, bool]]:
    """Each value that a wide gap parts from the rest, and whether it looks like a code. 0 and 1 never count."""
    kinds, counts = np.unique(values[~np.isnan(values)], return_counts=True)
    if len(kinds) > 1 and kinds[0] <= -99 and _is_nines(kinds[0]) and kinds[1] >= 0:
        yield float(kinds[0]), True
    for ranked, repeats in ((kinds, counts), (kinds[::-1], counts[::-1])):
        for outer in range(1, min(3, len(kinds) // 3) + 1):  # a table may have several codes
            rest = ranked[outer:]
            # With few values, as in small counts, a gap of some steps means nothing.
            spread = max(2 * abs(rest[0] - rest[len(rest) // 2]), 5 * np.abs(np.diff(rest)).min())
            are_prices = np.allclose(rest[:100] % 1, 0.99)
            for value, count in zip(ranked[:outer].tolist(), repeats, strict=False):
                nines, repeated = _is_nines(value) and not are_prices, count > 1
                far = FAR_FOR_REPEATED_NINES if repeated and nines else FAR if repeated or nines else ABSURD
                if value not in (0, 1) and abs(value - rest[0]) / far > spread:
                    # A true extreme may repeat by chance, or because the ordinary values repeat too, as counts do.
                    stands_out = count > 2 and 2 * len(rest) > repeats[outer:].sum()
                    yield value, bool(nines or value < 0 or far == ABSURD or stands_out)


def check_codes(columns: Sequence[Column], numbers: Sequence[Vector], genuine: Collection[float]) -> list[str]:
    """Refuse likely codes, unless the user says that they are `genuine`. Return warnings of the other outliers."""
    places: dict[float, list[str]] = {}
    codes = set()
    for column, values in zip(columns, numbers, strict=True):
        for value, is_code in dict(sorted(_outliers(values))).items():
            if value not in genuine:
                rows = np.flatnonzero(values == value)
                place = f"{column.name!r} ({len(rows):,} time(s), from {column.table.place(rows[0])})"
                places.setdefault(value, []).append(place)
                if is_code:
                    codes.add(value)
    if codes:
        raise InputError("\n".join(_finding(code, places[code]) for code in sorted(codes)[:8]))
    return [f"Warning: {_finding(value, found)}." for value, found in places.items()]


def _finding(value: float, places: Sequence[str]) -> str:
    text = repr(value).removesuffix(".0")
    return (
        f"{text} lies far outside the rest of {', '.join(places[:8])}. "
        f"If it marks a missing value, pass --missing {text}. If it is a true value, pass --genuine {text}"
    )
