"""The scorecard of `evaluate`: each instance and the worst, as tables, figures and a page."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from localregret.evidence.estimate import power_law
from localregret.evidence.panel import Panel
from localregret.evidence.rows import estimates, series, worst_members
from localregret.experiments.store import write_csv, write_frame
from localregret.files import FORMAT_VERSION
from localregret.report.figures import draw
from localregret.report.markup import tiles, write_page
from localregret.report.style import save
from localregret.terminal import print_table

WORST = "worst of all"


def _with_worst(cells: pd.DataFrame) -> pd.DataFrame:
    """One row for each instance, and one for the worst of them."""
    instances = worst_members(cells, "regret")
    worst = worst_members(instances.assign(member=instances["arm"], arm=WORST), "regret")
    table = pd.concat([worst, instances], ignore_index=True)
    order = {name: place for place, name in enumerate([WORST, *cells["arm"].unique(), *cells["learner"].unique()])}
    table = table.sort_values(["arm", "learner"], key=lambda column: column.map(order))
    return table.assign(worst_member=table["member"], member="")


def scores(table: pd.DataFrame) -> pd.DataFrame:
    """By instance and learner: regret per round at the largest w, and an exponent for each axis."""
    rows: dict[tuple[str, str], dict[str, object]] = {}
    for axis, frame in table.groupby("sweep", sort=False):
        for _, group in series(frame, axis, "regret"):
            last, regrets = group.iloc[-1], estimates(group, "regret")
            row = rows.setdefault((last["arm"], last["learner"]), {"instance": last["arm"], "learner": last["learner"]})
            found = {}
            if axis == "w":
                row |= {"queries": last["queries"], "worst_member": last["worst_member"]}
                found["regret"] = regrets[-1]
            if len(group) > 1 and not (group["regret"] == 0).any():
                found[f"exponent_{axis}"] = power_law(group[axis].to_numpy(float), regrets)
            for name, estimate in found.items():
                row |= {
                    name: estimate.value,
                    f"{name}_low": estimate.interval[0],
                    f"{name}_high": estimate.interval[1],
                }
    return pd.DataFrame(rows.values())


def _readable(card: pd.DataFrame) -> pd.DataFrame:
    def formatted(name: str, style: str, missing: str) -> list[str]:
        texts = []
        for value, high in zip(card[name], card[f"{name}_high"], strict=True):
            spread = f" ± {high - value:.2g}" if high - value > 1e-9 * abs(value) + 1e-12 else ""
            texts.append(missing if pd.isna(value) else f"{value:{style}}{spread}")
        return texts

    columns = {
        "Instance": card["instance"],
        "Learner": card["learner"],
        "Queries": card["queries"].map("{:.3g}".format),
    }
    columns["Regret per round"] = formatted("regret", ".3g", "diverged")
    for axis in "wdK":
        if f"exponent_{axis}" in card:
            columns[f"Exponent in {axis}"] = formatted(f"exponent_{axis}", "z.2f", "none")
    return pd.DataFrame(columns)


def _panel(table: pd.DataFrame, title: str, axis: str, instance: str) -> dict[str, Any]:
    rows = table[(table["sweep"] == axis) & (table["arm"] == instance)]
    return Panel(title, axis, axis, y="regret").resolve(rows.assign(arm=""))


def write_scorecard(folder: Path, name: str, cells: pd.DataFrame, by_seed: pd.DataFrame, notes: Sequence[str]) -> None:
    table = _with_worst(cells)
    card, instances = scores(table), list(dict.fromkeys(table["arm"]))
    readable = _readable(card)
    wanted = [(f"Worst of all, by {axis}", axis, WORST) for axis in cells["sweep"].unique()]
    wanted += [(instance.capitalize(), "w", instance) for instance in instances if instance != WORST]
    panels = [_panel(table, *picture) for picture in wanted]
    save(draw(panels), folder / "scorecard")
    settings = cells[["sweep", "cell", "learner", "arm", "member", "w", "d", "K"]].rename(columns={"arm": "instance"})
    write_frame(folder / "seeds.parquet", settings.merge(by_seed, on=["sweep", "cell"]))
    write_csv(folder / "scorecard.csv", card.assign(format_version=FORMAT_VERSION))
    base = table[table["sweep"] == "w"].sort_values("w").iloc[-1]
    setting = (
        f"Regret is for w = {base['w']}, d = {base['d']} and T = 8w, over {base['samples']} seeds, with 99% intervals."
    )
    pictures = zip((title for title, _, _ in wanted), tiles(folder / "scorecard.png"), strict=False)
    write_page(
        folder / "scorecard.html",
        "scorecard.html",
        name=name,
        notes=[setting, *notes],
        table=readable,
        pictures=pictures,
    )
    shown = readable[(card["instance"] == WORST) | (card["learner"] == name)]
    print_table(list(shown.columns), shown.to_numpy().tolist())
    print(f"{setting}\nScorecard: {(folder / 'scorecard.html').resolve()}")
