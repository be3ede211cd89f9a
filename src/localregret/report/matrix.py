"""Drawing the matrix of claims against wrong learners."""

import textwrap
from typing import Any

import pandas as pd
import seaborn as sns
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from localregret.report.style import INK, plain

REJECTED, EXPLAINED, UNEXPLAINED = range(3)
_COLOURS = ["#bfe3d3", "#fde3a1", "#f0a070"]
_KEY = ["rejected, by this many checks", "survives, with a reason", "survives, with no reason"]


def draw_matrix(panel: dict[str, Any]) -> Figure:
    entries = pd.DataFrame(panel["matrix"])
    rejected = entries["rejections"] > 0
    entries["state"] = (entries["reason"] != "").map({True: EXPLAINED, False: UNEXPLAINED}).mask(rejected, REJECTED)
    entries["label"] = entries["rejections"].astype(str).where(rejected, "survives")
    order = {"index": entries["claim"].unique(), "columns": panel["columns"]}
    states, labels = (
        entries.pivot(index="claim", columns="mutant", values=v).reindex(**order) for v in ("state", "label")
    )

    figure = Figure(figsize=(7.2, 1.5 + 0.26 * len(states)), layout="constrained")
    axes = figure.subplots()
    sns.heatmap(
        states.astype(float),
        annot=labels.fillna(""),
        fmt="",
        annot_kws={"color": INK, "fontsize": 8.5},
        cmap=ListedColormap(_COLOURS),
        vmin=REJECTED,
        vmax=UNEXPLAINED,
        cbar=False,
        linewidths=1.5,
        xticklabels=[textwrap.fill(name.replace("_", " "), 9) for name in panel["columns"]],
        ax=axes,
    )
    axes.set(xlabel="", ylabel="")
    axes.tick_params(length=0, labeltop=True, labelbottom=False, rotation=0)
    figure.suptitle(plain(panel["title"]), fontsize=10)
    key = [Patch(color=_COLOURS[state], label=_KEY[state]) for state in sorted(set(entries["state"]))]
    key.append(Patch(facecolor="white", edgecolor="#999999", label="not tried"))
    figure.legend(handles=key, loc="outside lower center", ncols=len(key))
    return figure
