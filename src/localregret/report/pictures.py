"""Drawing each hard instance: its loss, with real trajectories on it."""

from pathlib import Path
from typing import Any

import numpy as np
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from localregret.experiments.scene import Scene
from localregret.paper.pictures import MAIN, PICTURES
from localregret.report.style import INK, pens_for, save, save_svg, use_theme

# In inches, as left, bottom, width and height.
SIZE, MAP, SNAPSHOT, PLANE, BAR = (4.0, 3.9), (0.65, 0.7, 2.6, 1.9), (0.65, 2.7, 2.6, 0.9), (0.65, 0.85, 2.6, 2.6), 0.1


def draw_picture(name: str) -> Figure:
    use_theme()
    scene, figure = PICTURES[name].play(), Figure(figsize=SIZE)
    is_plane = next(iter(scene.paths.values())).shape[1] == 2
    left, bottom, across, height = place = PLANE if is_plane else MAP
    axes = _axes_at(figure, place)
    shades = sns.blend_palette(["#ffffff", "#9aa5b1"], as_cmap=True)
    # Unrounded, a plateau can lie a hair beyond the last level, and stay blank.
    filled = axes.contourf(scene.across, scene.up, scene.heights.round(9), levels=9, cmap=shades)
    bar = _axes_at(figure, (left + across + BAR, bottom, BAR, height))
    figure.colorbar(filled, cax=bar, ticks=MaxNLocator(5)).ax.set_title("loss", fontsize=8)
    snapshot = None if is_plane else _snapshot(figure, scene)
    for (learner, path), (colour, marker) in zip(scene.paths.items(), pens_for(list(scene.paths)), strict=True):
        width = 2 if len(scene.paths) > 1 and not axes.lines else 1  # the first shows around a second on top of it
        up = path[:, 1] if is_plane else np.arange(1, len(path) + 1)
        dots: dict[str, Any] = {"marker": marker, "markersize": 2.5} if len(path) <= 48 or is_plane else {}
        axes.plot(path[:, 0], up, color=colour, linewidth=width, label=learner, **dots)
        if snapshot:
            snapshot.plot(path[-1], np.interp(path[-1], scene.across, scene.heights[-1]), marker, color=colour)
    if is_plane:
        axes.plot(*path[0], "o", color=INK, markerfacecolor="none", markersize=8, label="start")
    axes.yaxis.set_major_locator(MaxNLocator(6, integer=True))
    axes.set(xlabel="x₁" if is_plane else "position x", ylabel="x₂" if is_plane else "round t")
    figure.suptitle(name.replace("-", " ").capitalize() + f", w = {scene.w}", fontsize=10, y=0.98)
    figure.legend(loc="lower center", ncols=3, borderaxespad=0.1, columnspacing=1)
    return figure


def _axes_at(figure: Figure, inches: tuple[float, ...]) -> Axes:
    left, bottom, width, height = np.divide(inches, SIZE * 2)
    return figure.add_axes((left, bottom, width, height))


def _snapshot(figure: Figure, scene: Scene) -> Axes:
    """The top row of the map, seen from the side."""
    axes = _axes_at(figure, SNAPSHOT)
    axes.plot(scene.across, scene.heights[-1], color=INK, linewidth=1)
    axes.set(xlim=scene.across[[0, -1]], xticks=[], ylabel="last loss", ymargin=0.15)
    axes.yaxis.set_major_locator(MaxNLocator(3))
    return axes


def write_pictures(results: Path) -> list[Path]:
    files = [results / "figures" / "instances" / f"{name}.svg" for name in PICTURES]
    for file in files:
        save_svg(figure := draw_picture(file.stem), file)
        if file.stem == MAIN:
            save(figure, results / "figures" / "wave")
    return files
