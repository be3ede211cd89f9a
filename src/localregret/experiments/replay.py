"""Lines of Python that play a game again. Users keep them, so the names that they import must stay."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np

from localregret.engine.learner import Learner
from localregret.experiments.cell import Cell
from localregret.experiments.game import Play
from localregret.experiments.grid import Labels
from localregret.experiments.sweep import Builder, Sweep, format_labels
from localregret.experiments.zigzag import Zigzag
from localregret.streams.bump import HiddenBump
from localregret.streams.staircase import Staircase
from localregret.user_files import load

# What a line may name besides the public interface.
IMPORTED = {kind.__name__: kind.__module__ for kind in (Zigzag, HiddenBump)}


def as_python(value: object) -> str:
    """One of our learners or streams, as a user who has imported `localregret as lr` would type it."""
    with np.printoptions(legacy="1.25"):  # 0.5, and not np.float64(0.5)
        return _qualified(repr(value))


def _qualified(code: str) -> str:
    return re.sub(r"\b[A-Z]\w*(?=\()", lambda name: name[0] if name[0] in IMPORTED else f"lr.{name[0]}", code)


def replay_line(
    game: Play | Zigzag, seeds: Sequence[int], measure: str, learner: str, built_for: str = "learner"
) -> str:
    """Python that prints the mean of the measure over these consecutive seeds.

    `learner` is Python that assigns the learner to that name. `built_for` makes the one that a staircase was built for.
    """
    stream = getattr(game, "stream", None)
    losses = as_python(stream) if stream else f"dim={game.dim}"
    if isinstance(stream, Staircase):
        sizes = f"window={game.window}, rounds={game.rounds}, dim={game.dim}, start={game.start}"
        losses = f"lr.staircase({built_for}, {sizes}, constants={as_python(game.constants)})"
    settings = {field.name: (getattr(game, field.name), field.default) for field in fields(game) if field.kw_only}
    options = ", ".join(f"{name}={as_python(value)}" for name, (value, default) in settings.items() if value != default)
    made = _qualified(f"{type(game).__name__}(") + f"learner, {losses}, {options})"
    imports = "".join(f"from {module} import {name}; " for name, module in IMPORTED.items() if f"{name}(" in made)
    mean = f"game.measure({seeds[0]})[{measure!r}]"
    if len(seeds) > 1:
        mean = f"sum(game.measure(seed)[{measure!r}] for seed in range({seeds[0]}, {seeds[-1] + 1})) / {len(seeds)}"
    return f"import localregret as lr; {imports}{learner}; game = {made}; print({mean})"


@dataclass(frozen=True)
class CellRecipe:
    """How to get a cell from its claim: by calling this sweep with these labels, and taking the cell of this name."""

    sweep: str
    name: str
    labels: Labels

    def build(self, builder: Builder) -> Cell:
        return Sweep.of(self.sweep, builder, [self.labels], seeds=1).cells[self.name][1]

    def with_labels(self, labels: Labels) -> "CellRecipe":
        return CellRecipe(
            self.sweep, self.name.removesuffix(format_labels(self.labels)) + format_labels(labels), labels
        )

    def source(self, file: Path) -> str:
        """Python that takes `learner` from a claim's file."""
        call = f"learner_in_claim({str(_portable(file))!r}, {self.sweep!r}, {self.name!r}, {self.labels!r})"
        return f"from {__name__} import learner_in_claim; learner = {call}"


def _portable(file: Path) -> Path:
    """Results get moved and published, so a file is named from the working folder, or else from the home folder."""
    for folder, name in ((Path.cwd(), "."), (Path.home(), "~")):
        if file.is_relative_to(folder):
            return name / file.relative_to(folder)
    return file


def learner_in_claim(file: str, sweep: str, cell: str, labels: Labels) -> Learner:
    claim = load(Path(file).expanduser().resolve()).CLAIM
    game = CellRecipe(sweep, cell, labels).build(claim.sweeps[sweep]).experiment
    assert isinstance(game, Play)
    return game.learner
