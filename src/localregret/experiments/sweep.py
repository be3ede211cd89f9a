"""A sweep: the cells of one grid, their seeds, and their division into shards."""

import hashlib
import math
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from numbers import Integral
from operator import itemgetter
from typing import Any

from localregret.engine.compiled import LANES
from localregret.errors import GameWarning, InputError, OracleError
from localregret.experiments.cell import Cell, Experiment, Row, as_rows
from localregret.experiments.cost import CORE_HOUR, CORE_SECOND, seconds_in_losses, work_of_calls
from localregret.experiments.game import Play
from localregret.experiments.grid import Labels, expand

Builder = Callable[..., Cell | Experiment | Iterable[Cell | Experiment]]
MAX_RUN_WORK, MAX_SWEEP_WORK = CORE_HOUR, 30_000 * CORE_HOUR
MAX_RUNS = 10**6


def format_labels(labels: Mapping[str, float | str]) -> str:
    """Labels as text. Rounding keeps a name, and so a seed, the same on every machine."""
    return ", ".join(f"{k}={v}" if isinstance(v, Integral | str) else f"{k}={v:.9g}" for k, v in labels.items())


def cells_in(built: Cell | Experiment | Iterable[Cell | Experiment]) -> Iterator[Cell]:
    """What a builder gave, as cells."""
    for item in built if isinstance(built, Iterable) else [built]:
        if not isinstance(item, Cell | Experiment):
            raise InputError(f"the sweep must return or yield a Cell or a Play, not {item!r}")
        yield item if isinstance(item, Cell) else Cell(item)


def _next_with_warnings(runs: Iterator[Row | Sequence[Row]]) -> list[Row]:
    """A job's log is seldom read, so a game's warnings become a column of its rows."""
    messages, show = list[str](), warnings.showwarning

    def keep(message: Any, category: type[Warning], *place: Any) -> None:
        messages.append(str(message)) if category is GameWarning else show(message, category, *place)

    with warnings.catch_warnings(action="always", category=GameWarning):
        warnings.showwarning = keep  # type: ignore[assignment]
        rows = as_rows(next(runs))
    return [{**row, "warning": "; ".join(dict.fromkeys(messages))} for row in rows] if messages else rows


@contextmanager
def _report_errors_at(key: str, labels: Labels) -> Iterator[None]:
    try:
        yield
    except (InputError, OracleError, ArithmeticError) as error:
        place = f"{key} at {format_labels(labels)}" if labels else key
        raise InputError(f"{place}: {error}") from None


@dataclass(frozen=True)
class Sweep:
    key: str
    cells: dict[str, tuple[Labels, Cell]]
    """By a name that says what the cell is, and that its seeds are derived from."""
    seeds: int
    shared_seeds: bool = False
    """Whether every cell plays on the given seed and those after it, as a loop over `play` would."""

    @classmethod
    def build(cls, key: str, builder: Builder, settings: Mapping[str, object]) -> "Sweep":
        return cls.of(key, builder, *expand(key, builder, settings))

    @classmethod
    def of(cls, key: str, builder: Builder, points: Sequence[Labels], seeds: int) -> "Sweep":
        cells = {}
        for labels in points:
            with _report_errors_at(key, labels):
                for cell in cells_in(builder(**labels)):
                    parts = (str(cell.settings["learner"]), cell.arm, cell.member, format_labels(labels))
                    name = ", ".join(filter(None, parts))
                    if name in cells:
                        raise InputError(f"two cells are called {name!r}: give each its own arm")
                    if cell.experiment.work > MAX_RUN_WORK:
                        raise InputError("one run would take longer than the limit of a core-hour")
                    cells[name] = labels, cell
        sweep = cls(key, cells, seeds)
        if not 0 < sweep.runs <= MAX_RUNS or sweep.work > MAX_SWEEP_WORK:
            raise InputError(f"{key}: a sweep needs 1 to {MAX_RUNS:,} runs and at most 30,000 core-hours")
        return sweep

    @property
    def name(self) -> str:
        """The key without its claim."""
        return self.key.rpartition(".")[2]

    @property
    def runs(self) -> int:
        return len(self.cells) * self.seeds

    @cached_property
    def work(self) -> float:
        return self.seeds * sum(cell.experiment.work for _, cell in self.cells.values())

    def audit(self) -> None:
        for labels, cell in self.cells.values():
            with _report_errors_at(self.key, labels):
                cell.experiment.audit()

    @cached_property
    def batches(self) -> list[tuple[str, range]]:
        """Each is a cell with replicates that may share a loop. They are dealt to the shards in turn."""
        sizes = {name: 1 if cell.experiment.runs_users_code else LANES for name, (_, cell) in self.cells.items()}
        replicates = range(self.seeds)
        return [(name, replicates[first:][:size]) for name, size in sizes.items() for first in replicates[::size]]

    def shards(self, shard_seconds: float) -> int:
        games = [cell.experiment for _, cell in self.cells.values() if isinstance(cell.experiment, Play)]
        work = self.work + self.seeds * sum(work_of_calls(g.learner, g.stream, g.window, g.rounds) for g in games)
        return max(1, min(len(self.batches), math.ceil(work / CORE_SECOND / shard_seconds)))

    def time_losses(self, shards: int) -> float:
        """The most seconds that one shard may spend in a user's losses."""
        of_one_run = dict.fromkeys(self.cells, 0.0)
        for name, (labels, cell) in self.cells.items():
            if isinstance(game := cell.experiment, Play):
                with _report_errors_at(self.key, labels):
                    of_one_run[name] = seconds_in_losses(game.learner, game.stream, game.window, game.rounds, game.x1)
        seconds = [of_one_run[name] * len(replicates) for name, replicates in self.batches]
        return max(sum(seconds[shard::shards]) for shard in range(shards))

    def simulate(
        self, seed: int, shard: int = 0, shards: int = 1, after_run: Callable[[], object] = lambda: None
    ) -> list[Row]:
        """The rows of every run in one shard."""
        table: list[Row] = []
        for name, batches in groupby(self.batches[shard::shards], key=itemgetter(0)):
            labels, cell = self.cells[name]
            replicates = [replicate for _, batch in batches for replicate in batch]
            seeds = [self.seed_of_run(seed, name, replicate) for replicate in replicates]
            # Shared seeds promise the very bits that `play` gives.
            runs = map(cell.experiment.run, seeds) if self.shared_seeds else cell.experiment.run_each(seeds)
            rows, is_same_for_every_seed = list[Row](), False
            for replicate in replicates:
                if not is_same_for_every_seed:
                    with _report_errors_at(self.key, labels):
                        before, rows = rows, _next_with_warnings(runs)
                    # A user's code may have a generator of its own, so two of its runs must also agree.
                    is_trusted = rows == before or not cell.experiment.runs_users_code
                    is_same_for_every_seed = is_trusted and bool(rows[0].get("deterministic"))
                table += ({"cell": name, "replicate": replicate, **row} for row in rows)
                after_run()
        return table

    def seed_of_run(self, seed: int, cell: str, replicate: int) -> int:
        """It depends on nothing but the run's own name, so neither shards nor other cells change a number."""
        if self.shared_seeds:
            return seed + replicate
        return int(hashlib.sha256(repr((seed, self.key, cell, replicate)).encode()).hexdigest()[:16], 16)
