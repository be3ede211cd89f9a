"""From cells to scores, and what they say in words."""

from collections.abc import Iterator

import pandas as pd

from localregret.commands.evaluate.contenders import BEST, PAPERS, YOURS
from localregret.commands.evaluate.trial import CHAIN
from localregret.evidence.estimate import Estimate, power_law
from localregret.evidence.rows import estimates, series, worst_members
from localregret.experiments.hard import STAIRCASE
from localregret.experiments.presets import DEFAULT_PRESET, settings_of

WORST = "worst of all"
# Regret that falls more slowly than this power of w does not fall, and regret below ROUNDING is none.
STALLED, ROUNDING = -0.15, 1e-20
_WHOM_A_FLOOR_BINDS = {STAIRCASE: "deterministic learners", CHAIN: "learners that stay in the span of their gradients"}


def with_worst(cells: pd.DataFrame) -> pd.DataFrame:
    """One row for each instance, and one for the worst of them. That one has the strongest floor of any."""
    instances = worst_members(cells, "regret").assign(floor_from=cells["arm"].where(cells["floor"].notna()))
    place = ["sweep", "learner", "w", "d", "K"]
    floors = instances.dropna(subset="floor").sort_values(["floor_exponent", "floor"], kind="stable")
    floors = floors.drop_duplicates(place, keep="last")[[*place, "floor", "floor_exponent", "floor_from"]]
    worst = worst_members(instances.assign(member=instances["arm"], arm=WORST), "regret")
    worst = worst.drop(columns=floors.columns.drop(place)).merge(floors, on=place, how="left")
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
                row |= last[["queries", "worst_member"]].to_dict()
                found["regret"] = regrets[-1]
            if len(group) > 1 and not (group["regret"] == 0).any():
                found[f"exponent_{axis}"] = power_law(group[axis].to_numpy(float), regrets)
            for name, estimate in found.items():
                row |= {name: estimate.value, f"{name}_low": estimate.interval[0], f"{name}_high": estimate.interval[1]}
            if axis == "w":
                row |= last[
                    ["kind", "parameters", "w", "d", "K", "floor", "floor_exponent", "floor_from", "replay"]
                ].to_dict()
    card = pd.DataFrame(rows.values())
    # An instance without a floor of its own is held against the learner's strongest.
    limit = card["learner"].map(card[card["instance"] == WORST].set_index("learner")["floor_exponent"])
    slack = settings_of(DEFAULT_PRESET)["tolerances"]["exponent"]
    return card.assign(beats_floor=card.get("exponent_w_high", float("nan")) < limit - slack)


def estimate_in(row: pd.Series, name: str) -> Estimate:
    """One with the row's value and interval."""
    half, unit = row[f"{name}_high"] - row[name], Estimate(0, 1).interval[1]
    return Estimate(row[name], half / unit)


def findings(card: pd.DataFrame, cells: pd.DataFrame) -> Iterator[str]:
    """What the scores say of each of the user's learners."""
    worst = card[card["instance"] == WORST]
    oracles = cells[cells["sweep"] == "w"].groupby("learner")[["feedback", "budget"]].last()
    worst = worst.join(oracles, on="learner")
    for _, own in worst[worst["kind"] == YOURS].iterrows():
        name, rows = own["learner"], card[(card["learner"] == own["learner"]) & (card["instance"] != WORST)]
        if pd.isna(own["regret"]):
            yield f"{name} diverges on: {', '.join(rows['instance'][rows['regret'].isna()])}."
            continue
        compared = _against_rivals(own, worst)
        yield f"{name} pays {own['regret']:.3g} a round at its worst ({own['worst_member']}){compared}."
        if "exponent_w" in card and len(stalled := rows.query("exponent_w_low > @STALLED and regret > @ROUNDING")):
            listed = ", ".join(f"{row.instance} ({row.exponent_w:z.2f})" for row in stalled.itertuples())
            yield f"Its regret per round does not fall with w, so its regret is linear in T, on: {listed}."
        if own["beats_floor"]:
            whom = _WHOM_A_FLOOR_BINDS.get(own["floor_from"], "every learner")
            yield (
                f"Its exponent in w, {own['exponent_w']:.2f}, beats the {own['floor_exponent']:g} of the floor for "
                f"{whom}. That cannot last: the suite has missed its worst case, or these windows are too short."
            )
        if own["floor_from"] == CHAIN and (rows["regret_high"] < rows["floor"])[rows["instance"] == CHAIN].any():
            yield "It goes under the chain's floor. So it leaves the span of its gradients, and is not bound by that."


def _against_rivals(own: pd.Series, worst: pd.DataFrame) -> str:
    fits = (worst["feedback"] == own["feedback"]) & (worst["budget"] <= own["budget"])
    rivals = worst[worst["kind"].isin([BEST, PAPERS]) & fits].dropna(subset="regret")
    if rivals.empty:
        return ""
    best = rivals.loc[rivals["regret"].idxmin()]
    overlaps = own["regret_low"] <= best["regret_high"] and best["regret_low"] <= own["regret_high"]
    tie = ", which is within their intervals" * bool(overlaps)
    return f": {own['regret'] / best['regret']:.3g} times as much as the best rival, {best['learner']}{tie}"
