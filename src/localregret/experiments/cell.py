"""A cell is one experiment, with the numbers that theory predicts for it."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from numbers import Real
from typing import Any

import numpy as np

from localregret.errors import InputError

Row = dict[str, float | str]
_PLAIN = Real | str | np.bool_


class Experiment(ABC):
    """Something to run once for each seed. Subclass it as a frozen dataclass, whose fields name its stored results.

    >>> from dataclasses import dataclass
    >>> @dataclass(frozen=True)
    ... class Walk(Experiment):
    ...     steps: int
    ...     def run(self, seed):
    ...         return {"distance": abs(np.random.default_rng(seed).standard_normal(self.steps).sum())}
    >>> Cell(Walk(100), bound=10).settings
    {'learner': 'Walk', 'steps': 100}
    """

    @property
    def work(self) -> float:
        """The cost of one run, in units of roughly a nanosecond of one core. Jobs are sized by it."""
        return 1e8

    @property
    def runs_users_code(self) -> bool:
        """Whether it may draw random numbers that `deterministic` cannot see."""
        return False

    def describe(self) -> Row:
        """Its settings, as columns of the data table. `learner` labels its curves, and is by default the class."""
        return {name: value for name, value in vars(self).items() if isinstance(value, _PLAIN)}  # type: ignore[misc]

    @abstractmethod
    def run(self, seed: int) -> Row | Sequence[Row]:
        """Measurements by name, NaN where the run diverged: one row, or a list of them.

        Rows are averaged over seeds separately for each `t` and `rank`, if they have such a column.
        A true `deterministic` says that every seed gives the same rows.
        """

    def run_each(self, seeds: Sequence[int]) -> Iterator[Row | Sequence[Row]]:
        """What `run` gives for each seed in turn. Override it if several seeds together are quicker."""
        return map(self.run, seeds)

    def audit(self) -> None:  # noqa: B027
        """Refuse what is wrong but too slow to notice on construction."""


def as_rows(found: Row | Sequence[Row]) -> list[Row]:
    rows: list[Any] = list(found) if isinstance(found, list | tuple) else [found]
    if not rows or not all(isinstance(row, Mapping) and row for row in rows):
        raise InputError(f"run must return a dict of measurements, or a list of them, not {found!r:.80}")
    for row in rows:
        for name, value in row.items():
            if not isinstance(value, _PLAIN | None):
                raise InputError(f"the measurement {name!r} must be one real number or a text, not {value!r:.80}")
    return rows


class Cell:
    """An experiment, and the numbers that theory predicts for it.

    Args:
        experiment: Such as a `Play`.
        arm: The name of a series within the sweep. Checks pick it as "sweep:arm".
        member: Cells that differ only in this form a family, which is scored by its worst member.
        references: Values per round, such as `bound`, `floor` or `closed_form`.

    >>> import localregret as lr
    >>> game = lr.Play(lr.OGD(0.5), lr.stiff_wave(2, 64), window=64, rounds=512)
    >>> lr.Cell(game, bound=16 / (3 * 64)).references
    {'bound': 0.08333333333333333}
    """

    def __init__(self, experiment: Experiment, arm: str = "", member: str = "", **references: Any) -> None:
        if not isinstance(experiment, Experiment):
            raise InputError(f"a Cell needs an experiment such as Play(...), not {experiment!r}")
        self.experiment, self.arm, self.member = experiment, arm, member
        self.references: Mapping[str, float] = {name: float(value) for name, value in references.items()}

    @cached_property
    def settings(self) -> Row:
        return {"learner": type(self.experiment).__name__, **self.experiment.describe()}
