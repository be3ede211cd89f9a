"""The settings of one sweep: a list of values for each argument of its builder, and a number of seeds."""

import inspect
import itertools
import math
import re
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from localregret.errors import InputError, require_keys

Labels = dict[str, int | float]

LARGEST_SETTINGS = {"w": 2**24, "T": 2**32, "d": 1024, "K": 2**20, "seeds": 4096}
MAX_GRID_POINTS = 2000
_POWER_OR_FRACTION = re.compile(r"\s*([\d.]+)\s*(\^|\*\*|/)\s*(-?[\d.]+)\s*")


def parse_number(value: object) -> float:
    """A number as a config spells it.

    >>> [parse_number(text) for text in (3, "1e-3", "2^-2", "1/8")]
    [3.0, 0.001, 0.25, 0.125]
    """
    try:
        if match := _POWER_OR_FRACTION.fullmatch(str(value)):
            a, b = float(match[1]), float(match[3])
            return a / b if match[2] == "/" else math.pow(a, b)
        return float(str(value))
    except (ValueError, ArithmeticError):
        raise InputError(f"{value!r} is not a number such as 64, 0.5, 1e-3, 2^10 or 1/16") from None


def parse_whole_number(value: object) -> int:
    """Digits are read exactly, however many they are.

    >>> [parse_whole_number(text) for text in ("2^10", 7.0, "12345678901234567890")]
    [1024, 7, 12345678901234567890]
    """
    if re.fullmatch(r"\s*[-+]?\d+\s*", str(value)):
        return int(str(value))
    number = parse_number(value)
    if not number.is_integer():
        raise InputError(f"must be a whole number, not {value}")
    if abs(number) > 2**53:
        raise InputError(f"{value} would be rounded; write out its digits")
    return int(number)


def _values(name: str, given: object, whole: bool) -> list[int | float]:
    numbers = sorted(map(parse_number, given if isinstance(given, list | tuple | range | np.ndarray) else [given]))
    if not numbers or len(set(numbers)) < len(numbers):
        raise InputError("needs at least one value, and none twice")
    for number in numbers:
        if whole and not (number >= 1 and number.is_integer()):
            raise InputError(f"must be a whole number, 1 or more, not {number:g}")
        if not 0 <= number < math.inf:
            raise InputError(f"must be a finite number, 0 or more, not {number:g}")
        if number > LARGEST_SETTINGS.get(name, math.inf):
            raise InputError(f"{number:g} is past the limit of {LARGEST_SETTINGS[name]:,}")
    return [int(number) if whole else number for number in numbers]


def expand(key: str, builder: Callable[..., Any], settings: Mapping[str, object]) -> tuple[list[Labels], int]:
    """Every combination of the settings, in an order that ignores theirs, and the number of seeds."""
    parameters = inspect.signature(builder).parameters
    require_keys(key, settings, allowed=[*parameters, "seeds"])
    axes = {}
    for name in sorted([*parameters, "seeds"]):
        try:
            if name not in settings:
                raise InputError("is missing")
            whole = name in LARGEST_SETTINGS or parameters[name].annotation in (int, "int")
            axes[name] = _values(name, settings[name], whole)
        except InputError as error:
            raise InputError(f"{key}.{name}: {error}") from None
    seeds, *others = axes.pop("seeds")
    if others:
        raise InputError(f"{key}.seeds: is how many seeds to run, so it must be one number")
    if math.prod(map(len, axes.values())) > MAX_GRID_POINTS:
        raise InputError(f"{key}: the grid is past the limit of {MAX_GRID_POINTS:,} points")
    return [dict(zip(axes, point, strict=True)) for point in itertools.product(*axes.values())], int(seeds)
