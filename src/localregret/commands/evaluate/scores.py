"""From cells and runs to the scorecard: a row for each instance and learner, in the order of the ranking."""

from collections.abc import Iterable

import pandas as pd

from localregret.commands.evaluate.contenders import BEST, PAPERS, YOURS
from localregret.commands.evaluate.ratios import worst_case_ratio
from localregret.evidence.estimate import power_law
from localregret.evidence.rows import estimates, series, worst_members
from localregret.experiments.presets import DEFAULT_PRESET, settings_of

WORST = "worst of all"
_OF_A_CELL = [
    "kind",
    "parameters",
    "feedback",
    "budget",
    "w",
    "d",
    "K",
    "floor",
    "floor_exponent",
    "floor_from",
    "replay",
]


def with_worst(cells: pd.DataFrame) -> pd.DataFrame:
    """One row for each instance, and one for the worst of them. That one has the strongest lower bound of any."""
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
                row |= last[_OF_A_CELL].to_dict()
    card = pd.DataFrame(rows.values())
    card = card[card["w"] == card["w"].max()]  # some rivals and instances take part only in other settings
    # An instance without a lower bound of its own is compared with the learner's strongest.
    limit = card["learner"].map(card[card["instance"] == WORST].set_index("learner")["floor_exponent"])
    slack = settings_of(DEFAULT_PRESET)["tolerances"]["exponent"]
    return card.assign(beats_floor=card.get("exponent_w_high", float("nan")) < limit - slack)


def ranked(card: pd.DataFrame, runs: pd.DataFrame) -> pd.DataFrame:
    """Rank the learners by their worst cases, and compare the user's with their best rivals on each instance."""
    runs = runs[(runs["sweep"] == "w") & (runs["w"] == card["w"].max())]
    regrets = {
        (instance, learner): own.pivot(index=["arm", "member"], columns="replicate", values="regret")
        for instance, rows in [(WORST, runs), *runs.groupby("arm")]
        for learner, own in rows.groupby("learner")
    }

    def ratios(name: str, rows: pd.DataFrame, others: Iterable[str]) -> pd.DataFrame:
        found = {
            row.Index: worst_case_ratio(regrets[row.instance, row.learner], regrets[row.instance, other])
            for row, other in zip(rows.itertuples(), others, strict=True)
            if (row.instance, other) in regrets
        }
        return pd.DataFrame(found.values(), list(found), [name, f"{name}_low", f"{name}_high"], dtype=float)

    worst = card[card["instance"] == WORST].sort_values("regret", kind="stable")
    to_best = ratios("ratio_to_best", worst, [worst["learner"].iloc[0]] * len(worst))
    ranks = to_best["ratio_to_best"].rank(method="min", na_option="bottom").astype(int)
    rivals = [_best_rival(own, worst) for _, own in worst.iterrows()]
    card = card.join(worst.assign(rank=ranks, rival=rivals).set_index("learner")[["rank", "rival"]], on="learner")
    card = card.join(to_best).join(ratios("ratio_to_rival", card, card["rival"]))
    card["ratio_to_floor"] = card["regret"] / card["floor"]
    return pd.concat(rows.sort_values("rank", kind="stable") for _, rows in card.groupby("instance", sort=False))


def _best_rival(own: pd.Series, ranking: pd.DataFrame) -> str:
    """For a user's learner, the first of the paper's methods with its oracle and at most its budget."""
    fits = (ranking["feedback"] == own["feedback"]) & (ranking["budget"] <= own["budget"]) & (own["kind"] == YOURS)
    return next(iter(ranking["learner"][ranking["kind"].isin([BEST, PAPERS]) & fits]), "")
