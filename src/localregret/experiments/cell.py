"""A cell is one experiment, with the numbers that theory predicts for it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any

from localregret.errors import InputError

Row = dict[str, float | str]


class Experiment(ABC):
    """Something to run once for each seed. Make it a frozen dataclass: its fields name its stored results."""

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
