"""A user's game, played on the hardest losses that its constants allow."""

import math
from contextlib import suppress
from dataclasses import dataclass, fields

import numpy as np

from localregret.errors import InputError
from localregret.experiments.cell import Row
from localregret.experiments.game import Play
from localregret.experiments.hard import (
    SEARCHED,
    STAIRCASE,
    as_python,
    fixed_suite,
    on_own_staircase,
    replay_line,
    search_cosines,
    severity,
)
from localregret.experiments.worst_case import measurements

DRAWS, REPEATS = 48, 8
# About how many games the suite and a staircase cost.
SUITE_GAMES = 50


@dataclass(frozen=True, kw_only=True)
class Attack(Play):
    """The game on which `maximised` is largest, measured on other seeds. Its own `stream` only sets the dimension."""

    maximised: str
    repeats: int = REPEATS

    @property
    def work(self) -> float:
        return super().work * (SUITE_GAMES + DRAWS + self.repeats)

    def describe(self) -> Row:
        return {**super().describe(), "maximised": self.maximised}

    def run(self, seed: int) -> list[Row]:
        rng = np.random.default_rng(seed)
        choosing, *fresh = rng.integers(2**31, size=1 + self.repeats).tolist()
        game = Play(**{field.name: getattr(self, field.name) for field in fields(Play)})
        suite = fixed_suite(game).items()
        games = {", ".join(filter(None, (name, member))): g for name, members in suite for member, g in members.items()}
        name = ""
        try:
            scores = {}
            for name, hard in games.items():
                scores[name] = severity(hard, choosing, self.maximised)
            with suppress(InputError):  # most learners have no staircase
                games[name := STAIRCASE] = on_own_staircase(game)
                scores[name] = severity(games[name], choosing, self.maximised)
            name = SEARCHED
            games[name] = search_cosines(game, DRAWS, rng, self.maximised)
            scores[name] = severity(games[name], choosing, self.maximised)
            name = max(scores, key=scores.__getitem__)
            rows = list(measurements(games[name], fresh))
        except Exception as error:  # the learner was written for other losses, and its claim must still get a verdict
            return [{self.maximised: math.nan, "instance": f"{name} ({error})", "replay": ""}]
        learner = as_python(self.learner) if self.learner.is_built_in else "YOUR_LEARNER"
        replay = replay_line(games[name], fresh[0], learner, self.maximised)
        return [row | {"instance": name, "replay": replay} for row in rows]
