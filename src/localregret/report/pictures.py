"""Drawing each hard instance: a contour map of its loss, with the trajectories of real games on it."""

from pathlib import Path

import numpy as np
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from localregret.experiments.scene import Scene
from localregret.paper.pictures import MAIN, PICTURES
from localregret.report.style import INK, Pen, freeze_layout, pens_for, save, save_svg, use_theme

# A longer trajectory on the line is drawn without a marker for each round.
MOST_MARKED_ROUNDS = 48


def write_pictures(results: Path) -> list[Path]:
    """Write an SVG file of each picture, and the main one as wave.png and wave.pdf too. Return the SVG files."""
    files = [results / "figures" / "instances" / f"{name}.svg" for name in PICTURES]
    for file in files:
        figure = draw_picture(file.stem)
        save_svg(figure, file)
        if file.stem == MAIN:
            save(figure, results / "figures" / "wave")
    return files


def draw_picture(name: str) -> Figure:
    use_theme()
    scene = PICTURES[name].play()
    pens = dict(zip(scene.paths, pens_for(list(scene.paths)), strict=True))
    dimension = next(iter(scene.paths.values())).shape[1]
    # The compressed form of constrained layout makes the colour bar as tall as a square plot.
    figure = Figure(figsize=(4.0, 3.9), layout="compressed" if dimension == 2 else "constrained")
    FigureCanvasAgg(figure)  # the layout measures text on this canvas
    if dimension == 2:
        _draw_plane(figure.subplots(), scene, pens)
    else:
        above, below = figure.subplots(2, height_ratios=[1, 2], gridspec_kw={"hspace": 0})
        _draw_last_loss(above, scene, pens)
        _draw_rounds(below, scene, pens)
    figure.suptitle(f"{name.replace('-', ' ').capitalize()}, w = {scene.w}", fontsize=10)
    figure.legend(loc="outside lower center", ncols=3)
    return freeze_layout(figure)


def _draw_plane(axes: Axes, scene: Scene, pens: dict[str, Pen]) -> None:
    """For a game in two dimensions: the last round's loss, and each learner's path across it."""
    _draw_contours(axes, scene)
    for learner, path in scene.paths.items():
        colour, marker = pens[learner]
        axes.plot(*path.T, color=colour, marker=marker, markersize=2.5, linewidth=_width(scene, learner), label=learner)
    axes.plot(*path[0], "+", color=INK, markersize=10, label="start")
    axes.set(xlabel="x₁", ylabel="x₂", aspect="equal")


def _draw_rounds(axes: Axes, scene: Scene, pens: dict[str, Pen]) -> None:
    """For a game in one dimension: the loss by position and round, and each learner's position in each round."""
    _draw_contours(axes, scene)
    for learner, path in scene.paths.items():
        colour, marker = pens[learner]
        axes.plot(
            path[:, 0],
            np.arange(1, len(path) + 1),
            color=colour,
            marker=marker if len(path) <= MOST_MARKED_ROUNDS else "none",
            markersize=2.5,
            linewidth=_width(scene, learner),
            label=learner,
        )
    axes.set(xlabel="position x", ylabel="round t")


def _draw_last_loss(axes: Axes, scene: Scene, pens: dict[str, Pen]) -> None:
    """For a game in one dimension: the graph of the last round's loss, with each learner's last point on it."""
    loss = scene.heights[-1]
    axes.plot(scene.across, loss, color=INK, linewidth=1)
    for learner, path in scene.paths.items():
        colour, marker = pens[learner]
        axes.plot(path[-1], np.interp(path[-1], scene.across, loss), marker=marker, color=colour)
    axes.set(xlim=scene.across[[0, -1]], xticks=[], ylabel="last loss", ymargin=0.15)
    axes.yaxis.set_major_locator(MaxNLocator(3))


def _draw_contours(axes: Axes, scene: Scene) -> None:
    shades = sns.blend_palette(["#ffffff", "#9aa5b1"], as_cmap=True)
    # Without the rounding, a plateau can lie just beyond the last level, and is then left blank.
    contours = axes.contourf(scene.across, scene.up, scene.heights.round(9), levels=9, cmap=shades)
    axes.figure.colorbar(contours, ticks=MaxNLocator(5), label="loss", pad=0.02, aspect=25)
    axes.yaxis.set_major_locator(MaxNLocator(6, integer=True))


def _width(scene: Scene, learner: str) -> int:
    """The first of several trajectories is wider, so that it shows around another that lies on it."""
    first, *others = scene.paths
    return 2 if others and learner == first else 1
