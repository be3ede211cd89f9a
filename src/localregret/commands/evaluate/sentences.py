"""What the scorecard says in words."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import pandas as pd

from localregret.commands.evaluate.contenders import YOURS
from localregret.commands.evaluate.entry import CHAIN
from localregret.commands.evaluate.ratios import ROUNDING
from localregret.commands.evaluate.scores import WORST
from localregret.commands.evaluate.tables import ratio_text, regret_text
from localregret.experiments.hard import PIT, STAIRCASE

UNCONSTRAINED = (
    "Regret is unconstrained: it measures the full gradient, not the projected gradient. "
    "A correct method for a constrained problem can therefore score as badly as a learner that never moves."
)
# If the exponent in w is above this, we say that regret does not fall with w.
FLAT_EXPONENT = -0.15
# A sentence names at most this many learners. The tables have them all.
MOST_NAMED = 3
# The learners for which an instance's lower bound is proved.
_LEARNERS_COVERED = {
    STAIRCASE: "deterministic learners",
    PIT: "learners that query the gradient at the point played",
    CHAIN: "learners that stay in the span of their gradients",
}


def answer(card: pd.DataFrame) -> Iterator[str]:
    """Say who is best and by how much, and how the user's best learners compare with their rivals."""
    worst = card[card["instance"] == WORST].dropna(subset="regret")
    winners, others = worst[worst["rank"] == 1], worst[worst["rank"] > 1]
    best = winners.iloc[0]
    if len(winners) > 1:
        yield f"Tied for best: {_listed(winners['learner'].tolist())}."
    else:
        yield f"Best: {_quoted(best['learner'])}" + (f", with {best['parameters']}." if best["parameters"] else ".")
    yield (
        f"{_quoted(best['learner'])} has a worst-case regret of {regret_text(best)} per round, which is "
        f"{ratio_text(best['ratio_to_floor'])} times {_lower_bound(best)}. "
        f"Its hardest instance is: {_worst_loss(best, card)}."
    )
    if not others.empty:
        yield _margin(others)
    for _, own in worst[worst["kind"] == YOURS].dropna(subset="ratio_to_rival")[:MOST_NAMED].iterrows():
        yield _against_rival(own, _instances_of(own, card))


def _margin(others: pd.DataFrame) -> str:
    second = others.iloc[0]
    margin = (
        f"The next best, {_quoted(second['learner'])}, has {_times(second, 'ratio_to_best', 'the regret of the best')}."
    )
    if undecided := [row.learner for row in others.itertuples() if not row.ratio_to_best_low > 1]:
        return (
            f"{margin} The lead over {_listed(undecided)} is not statistically significant; raise --seeds to decide it."
        )
    return margin


def _against_rival(own: pd.Series, instances: pd.DataFrame) -> str:
    rival = f"its best baseline, {_quoted(own['rival'])}"
    times = _times(own, "ratio_to_rival", f"the regret of {rival}")
    relation = f"ties with {rival}" if own["ratio_to_rival"] == 1 else f"has {times}"
    overall = f"In the worst case, {_quoted(own['learner'])} {relation}."
    sides = {"lower": instances["ratio_to_rival_high"] < 1, "higher": instances["ratio_to_rival_low"] > 1}
    found = [
        f"Its regret is {side} than the baseline's on: {', '.join(instances['instance'][on])}."
        for side, on in sides.items()
        if on.any()
    ]
    return " ".join([overall, *found])


def _times(row: pd.Series, name: str, what: str) -> str:
    ratio, low, high = row[[name, f"{name}_low", f"{name}_high"]]
    spread = "the same on every seed" if low == high else f"99% interval {ratio_text(low)} to {ratio_text(high)}"
    return f"{ratio_text(ratio)} times {what} ({'one seed gives no interval' if math.isnan(low) else spread})"


def cautions(card: pd.DataFrame) -> Iterator[str]:
    """Warn if a user's learner diverges, does not improve with w, or seems to beat a lower bound."""
    for _, own in card[(card["instance"] == WORST) & (card["kind"] == YOURS)].iterrows():
        name, rows = _quoted(own["learner"]), _instances_of(own, card)
        if pd.isna(own["regret"]):
            yield f"{name} diverges on: {', '.join(rows['instance'][rows['regret'].isna()])}."
            continue
        flat = rows[(rows.get("exponent_w_low", math.nan) > FLAT_EXPONENT) & (rows["regret"] > ROUNDING)]
        if len(flat):
            listed = ", ".join(f"{row.instance} (exponent {row.exponent_w:z.2f})" for row in flat.itertuples())
            yield f"The regret per round of {name} does not fall with w, so its regret is linear in T, on: {listed}."
        if own["beats_floor"]:
            yield (
                f"The regret of {name} has the exponent {own['exponent_w']:.2f} in w, so it falls faster than "
                f"{_lower_bound(own)}, whose exponent is {own['floor_exponent']:g}. "
                "Either our search has missed its worst case, or these windows are too short."
            )
        if own["floor_from"] == CHAIN and (rows["regret_high"] < rows["floor"])[rows["instance"] == CHAIN].any():
            yield f"{name} is below the lower bound of the sine chain, so it must leave the span of its gradients."


def conditions(card: pd.DataFrame, settings: Mapping[str, Any]) -> str:
    """Say at which settings and on how many seeds the ranking was measured."""
    base, seeds = card.iloc[0], settings["seeds"]
    budget = f", K = {base['K']:.0f}" if len(settings["K"]) > 1 or base["K"] > 1 else ""
    chain = " The sine chain has T = 2w, and up to 2w dimensions." if CHAIN in set(card["instance"]) else ""
    spread = f"Means are over {seeds} seeds, with 99% intervals" if seeds > 1 else "There is one run on each instance"
    return (
        f"Regret is averaged over T = 8w rounds, with window w = {base['w']:.0f}, dimension d = {base['d']:.0f}"
        f"{budget} and noise σ = {settings['sigma']:g}.{chain} {spread} (--seed {settings['seed']})."
    )


def _instances_of(own: pd.Series, card: pd.DataFrame) -> pd.DataFrame:
    return card[(card["learner"] == own["learner"]) & (card["instance"] != WORST)]


def _worst_loss(own: pd.Series, card: pd.DataFrame) -> str:
    """Name the learner's worst instance. If that is a family of losses, name its worst member too."""
    instance = own["worst_member"]
    member = _instances_of(own, card).set_index("instance")["worst_member"][instance]
    return f"{instance}, {member}" if member else str(instance)


def _lower_bound(row: pd.Series) -> str:
    covered = _LEARNERS_COVERED.get(row["floor_from"], "all learners with its oracle and budget")
    return f"the lower bound for {covered}"


def _quoted(name: str) -> str:
    return f"“{name}”"


def _listed(names: Sequence[str]) -> str:
    """Join the first few names as a sentence would.

    >>> [_listed(names) for names in ("a", "abc", "abcde")]
    ['“a”', '“a”, “b” and “c”', '“a”, “b”, “c” and 2 more']
    """
    rest = [f"{len(names) - MOST_NAMED} more"] if len(names) > MOST_NAMED else []
    *first, last = [*map(_quoted, names[:MOST_NAMED]), *rest]
    return f"{', '.join(first)} and {last}" if first else last
