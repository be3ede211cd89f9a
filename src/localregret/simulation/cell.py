"""A cell is one experiment, with the numbers that theory predicts for it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any

from localregret.errors import InputError

Row = dict[str, float | str]


class Experiment(ABC):
    """Something to run once for each seed. Its repr says all that its results depend on."""

    @property
    @abstractmethod
    def work(self) -> float:
        """The cost of one run, in units of roughly a nanosecond of one core."""

    @abstractmethod
    def describe(self) -> Row:
        """Its settings, as columns of the data table. One of them is `learner`."""

    @abstractmethod
    def run(self, seed: int) -> list[Row]:
        """Measurements, NaN where the run diverged.

        Rows are averaged over seeds separately for each `t` and `rank`, if they have such a column.
        A true `deterministic` says that every seed gives the same rows.
        """

    def audit(self) -> None:  # noqa: B027
        """Refuse what is wrong but too slow to notice on construction."""


class Cell:
    """An experiment and its references: values per round such as `bound`, `floor` or `closed_form`.

    An `arm` names a series within the sweep. Cells that differ only in `member` form a family,
    which is scored by its worst member.
    """

    def __init__(self, experiment: Experiment, arm: str = "", member: str = "", **references: Any) -> None:
        if not isinstance(experiment, Experiment):
            raise InputError(f"a Cell needs an experiment such as Play(...), not {experiment!r}")
        self.experiment, self.arm, self.member = experiment, arm, member
        self.references: Mapping[str, float] = {name: float(value) for name, value in references.items()}
