"""What a picture of a game shows: the loss on a grid, and the points that each learner played."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.spatial import ConvexHull

from localregret.engine.learner import Learner
from localregret.engine.play import RunningGame
from localregret.engine.stream import Stream
from localregret.engine.vectors import Vector
from localregret.experiments.zigzag import Zigzag
from localregret.learners.ogd import OGD

GRID_POINTS, ROUNDS_SHOWN = 72, 64


@dataclass(frozen=True)
class Scene:
    """In one dimension the grid is of x and the round. In two it is of both coordinates, in the last round."""

    paths: dict[str, Vector]
    """By learner, a row for each round."""
    across: Vector
    up: Vector
    heights: Vector
    """A row for each value of `up`."""
    w: int


def _around(points: Vector, reach: float) -> Vector:
    """A row of grid values for each coordinate. All have one length, so that a plane is drawn to scale."""
    half = np.ptp(points, axis=0).max() / 2
    middle = (points.min(axis=0) + points.max(axis=0)) / 2
    return np.linspace(middle - 1.1 * half - reach, middle + 1.1 * half + reach, GRID_POINTS).T


def scene_of(stream: Stream, learners: Sequence[Learner], w: int, T: int, reach: float = 2.0) -> Scene:
    """The losses are those that the first learner met. `reach` is how far the grid goes beyond the paths."""

    def game(learner: Learner) -> RunningGame:
        return RunningGame(learner, stream, window=w, rounds=T, keep_iterates=True, compiled=False)

    games = {learner.name: game(learner) for learner in learners}
    for played in games.values():
        played.play_to(T)
    paths = {name: played.iterates for name, played in games.items()}
    across, *others = _around(np.concatenate(list(paths.values())), reach)
    replay, rows = game(learners[0]), []
    up = others[0] if others else np.unique(np.linspace(1, T, ROUNDS_SHOWN).round())
    for level in up:
        replay.play_to(T if others else level)
        rows.append([replay.loss.value(np.array([x, level][: stream.dim])) for x in across])
    return Scene(paths, across, up, np.array(rows), w)


def zigzag_scene(learner: OGD, w: int) -> Scene:
    """The last loss of a zigzag, as the lemma of docs/beyond.md builds it: f + |x|^2/2 is a convex envelope."""
    game = Zigzag(learner, dim=2, window=w, rounds=4 * w, step=learner.eta)
    points, values = (part[-w:] for part in game.path(game.gradients))
    values = values - (values.max() + values.min()) / 2
    across, up = _around(points, reach=0.5)
    grid = np.stack(np.meshgrid(across, up), axis=-1).reshape(-1, 2)
    offsets = grid[:, None] - points
    parabolas = values + (offsets * game.gradients[-w:] + offsets**2 / 2).sum(axis=2)
    bowl = (grid**2).sum(axis=1) / 2
    planes = ConvexHull(np.column_stack([grid, np.minimum(1, parabolas.min(axis=1)) + bowl])).equations
    under = planes[planes[:, 2] < -1e-9]
    envelope = np.array([((under[:, :2] @ point + under[:, 3]) / -under[:, 2]).max() for point in grid])
    return Scene({learner.name: points}, across, up, (envelope - bowl).reshape(len(up), -1), w)
