"""The accepted ranges, whose values stand in the config."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Tolerances:
    exponent: float
    slow_exponent: float
    closed_form: float
    attained: float
    sharp: float
    separation: float
    knee: float
    rounding: float
