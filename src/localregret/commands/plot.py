"""`lr.plot`, which draws the table that `lr.sweep` returns."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from localregret.errors import InputError, require_keys
from localregret.evidence.panel import Panel

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame


def plot(
    table: "DataFrame",
    x: str,
    y: str = "regret",
    *,
    ax: "Axes | None" = None,
    lines: Sequence[str] = ("bound", "floor", "closed_form"),
    log: bool = True,
) -> "Axes":
    """Draw the mean over seeds, with its 99% interval, and return the axes. Matplotlib's settings stay as they are.

    Each learner, arm and value of another axis gets its own curve. A family is drawn by its worst member.

    Args:
        table: What `sweep` returned, or some of its rows.
        x: An axis of the grid, or "t" for games with checkpoints. Against another axis, those show their last round.
        y: A measure.
        ax: By default, the current axes.
        lines: The references to draw, where the cells have them.
        log: Whether both axes are logarithmic.

    >>> import localregret as lr
    >>> from matplotlib.figure import Figure
    >>> table = lr.sweep(lambda w: lr.Play(lr.OGD(0.5), lr.stiff_wave(2, w), window=w, rounds=8 * w), {"w": [64, 256]})
    >>> lr.plot(table, "w", ax=Figure().subplots()).get_ylabel()
    'regret per round over all T rounds'
    """
    # These imports are slow, and most programs that import localregret never plot.
    from matplotlib import pyplot

    from localregret.evidence.aggregate import means_over_seeds
    from localregret.report.figures import Chart

    if missing := {"cell", "grid", "replicate"}.difference(table.columns):
        raise InputError(f"plot needs a table from sweep, and this one has no column {min(missing)!r}")
    require_keys("column", [x, y], table.select_dtypes("number").columns.tolist())
    if table.empty:
        raise InputError("the table has no rows to draw")
    if table.duplicated(["cell", "replicate", *table.columns.intersection(["t", "rank", "seed"])]).any():
        raise InputError("two runs have the same cell and seed: give each sweep's cells an arm of their own")
    if "t" in table and x != "t":
        # Keep each cell's last checkpoint, and the cells that have no checkpoints.
        table = table[~(table["t"] < table.groupby("cell")["t"].transform("max"))]
    measured = table.columns.intersection(["replicate", "deterministic", "t", "rank", y]).tolist()
    settings = table.drop(columns=measured).drop_duplicates("cell")
    cells = settings.merge(means_over_seeds(table[["cell", *measured]]), on="cell")
    axes = pyplot.gca() if ax is None else ax
    panel = Panel("", lambda rows: rows, x, y=y, lines=lines, log=log).resolve(cells)
    axes.legend(handles=Chart(panel, is_users=True).draw_on(axes), fontsize="small", handlelength=2.8)
    return axes
