"""One contender at one point of the grid: its tuning, its hard losses, and its games on them."""

import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache

import numpy as np
from pandas import DataFrame

from localregret.commands.evaluate.contenders import BEST, YOURS, Contender, Point
from localregret.engine.constants import UNIT
from localregret.engine.protocols import Learner, SteppingLearner
from localregret.errors import GameWarning, InputError
from localregret.evidence.aggregate import Results
from localregret.experiments import hard
from localregret.experiments.cell import Cell
from localregret.experiments.game import Play
from localregret.experiments.store import as_frame
from localregret.experiments.sweep import Sweep
from localregret.experiments.tuning import compass_search
from localregret.files import digest
from localregret.paper.theory import floors
from localregret.streams.chain import SineChain
from localregret.streams.egg_box import RandomEggBox
from localregret.streams.instances import standing_sine
from localregret.streams.staircase import Staircase

WINDOWS = 8
ROUNDING = 1e-9
CHAIN = "sine chain"
# The chain has w coordinates for each window, so its game is kept to two.
CHAIN_WINDOWS = 2
# A rival is tuned, attacked by the search, and tuned again with what that found.
TUNING_ROUNDS, TUNING_MOVES, TUNING_SEEDS = 2, (16, 8, 4, 2), 2
# About how many games the suite has, and how many the search for a tuning plays.
SUITE_GAMES, TUNING_GAMES = 40, 1000


@dataclass(frozen=True)
class Outcome:
    cells: DataFrame
    runs: DataFrame
    left_out: dict[str, str] = field(default_factory=dict)
    """By instance, why the learner did not meet it."""


@dataclass(frozen=True)
class Trial:
    contender: Contender
    at: Point
    seeds: int
    seed: int
    draws: int

    def game(self, learner: Learner) -> Play:
        w = self.at.w
        sigma = self.at.sigma if learner.budget else 0.0
        return Play(learner, standing_sine(self.at.d), window=w, rounds=WINDOWS * w, sigma=sigma)

    @property
    def work(self) -> float:
        games = SUITE_GAMES * self.seeds + self.draws + TUNING_GAMES * (self.contender.kind == BEST)
        learner = self.contender.learner(self.at)
        on_chain = CHAIN_WINDOWS * self.at.w * learner.query_work(CHAIN_WINDOWS * self.at.w) * self.seeds
        return games * self.game(learner).work + on_chain * (learner.feedback == "gradient")

    def run(self) -> Outcome:
        key = f"{self.contender.name} at d={self.at.d}, w={self.at.w}, K={self.at.K}"
        rng = np.random.default_rng(int(digest(self.seed, key), 16))
        with self.contender.reporting_errors(), warnings.catch_warnings(action="ignore", category=GameWarning):
            learner, found = self.contender.learner(self.at), list[Play]()
            if isinstance(learner, SteppingLearner) and self.contender.kind == BEST:
                learner, found = self._tune(learner, rng)
            suite, left_out = self._suite(learner, [*found, hard.search_cosines(self.game(learner), self.draws, rng)])
            sweep = Sweep.of(key, lambda: _cells(suite), [{}], self.seeds)
            results = Results.of([sweep], [as_frame(sweep.simulate(self.seed))])
        runs = results.runs
        runs["seed"] = [
            str(sweep.seed_of_run(self.seed, *run)) for run in zip(runs["cell"], runs["replicate"], strict=True)
        ]
        notes = DataFrame(
            self._notes(name, cell, sweep.seed_of_run(self.seed, name, 0)) for name, (_, cell) in sweep.cells.items()
        )
        runs = runs.merge(notes[["cell", "parameters"]], on="cell")
        return Outcome(results.cells.merge(notes, on="cell"), runs, left_out if self.contender.kind == YOURS else {})

    def _notes(self, name: str, cell: Cell, seed: int) -> dict[str, str]:
        game = cell.experiment
        assert isinstance(game, Play)
        source = self.contender.source(game.learner, replace(self.at, d=game.stream.dim))
        return {
            "cell": name,
            "parameters": self.contender.parameters(game.learner),
            "replay": hard.replay_line(game, seed, source),
            "feedback": game.learner.feedback,
        }

    def _tune(self, start: SteppingLearner, rng: np.random.Generator) -> tuple[SteppingLearner, list[Play]]:
        """Its best tuning, and the losses that the search found on the way. It must still face those."""
        suite, learner = hard.fixed_suite(self.game(start)), start
        games = {f"{name}, {member}": game for name, members in suite.items() for member, game in members.items()}
        found, seeds = list[Play](), rng.integers(2**63, size=TUNING_SEEDS).tolist()
        is_random = start.feedback == "value" or self.at.sigma > 0

        @cache
        def made_for(tuned: SteppingLearner) -> dict[str, Play]:
            stairs = hard.on_own_staircase(self.game(tuned))
            return {hard.STAIRCASE: stairs, hard.ZIGZAG: hard.on_own_zigzag(self.game(tuned)) or stairs}

        def played_by(tuned: SteppingLearner) -> dict[str, Play]:
            fixed = {name: replace(game, learner=tuned) for name, game in games.items()}
            return fixed if is_random else fixed | made_for(tuned)

        for turn in range(TUNING_ROUNDS):
            if turn:
                found.append(hard.search_cosines(self.game(learner), self.draws, rng))
                games[f"{hard.SEARCHED} {turn}"] = found[-1]
            trials = [
                (name, seed) for seed in (seeds if is_random else seeds[:1]) for name in reversed(played_by(start))
            ]
            # A step that the new losses punish may lie on a plateau of chaos, so each search begins afresh.
            learner = compass_search(start, played_by, trials, TUNING_MOVES)
        return learner, [replace(game, learner=learner) for game in found]

    def _suite(self, learner: Learner, found: list[Play]) -> tuple[hard.Suite, dict[str, str]]:
        suite, left_out = hard.fixed_suite(self.game(learner)), {}
        if learner.feedback == "gradient" and learner.budget:
            try:
                suite[hard.STAIRCASE] = {"": hard.on_own_staircase(self.game(learner))}
                if (zigzag := hard.on_own_zigzag(self.game(learner))) and zigzag.violation <= ROUNDING:
                    suite[hard.ZIGZAG] = {"": zigzag}
            except InputError as error:
                left_out[hard.STAIRCASE] = str(error)
            try:
                suite[CHAIN] = {"": self._on_chain(learner)}
            except Exception as error:  # it was written for a few dimensions, and its other scores stand
                left_out[CHAIN] = f"it fails in the chain's many dimensions ({type(error).__name__}: {error})"
        suite[hard.SEARCHED] = {f"search {place}" * (len(found) > 1): game for place, game in enumerate(found, 1)}
        return suite, left_out

    def _on_chain(self, learner: Learner) -> Play:
        """The chain's gate supplies the noise. Faint noise is left out, since exact gradients are then harder."""
        w, sigma = self.at.w, self.at.sigma
        sigma = sigma if floors.chain_length(UNIT, w, sigma) < w else 0.0
        chain = SineChain(floors.chain_length(UNIT, w, sigma), CHAIN_WINDOWS, sigma)
        if self.contender.kind == YOURS:
            learner = self.contender.learner(replace(self.at, d=chain.dim))
        game = Play(learner, chain, window=w, rounds=CHAIN_WINDOWS * w)
        game.game(self.seed).play_to(16)
        return game


def _cells(suite: hard.Suite) -> Iterator[Cell]:
    for instance, members in suite.items():
        for member, game in members.items():
            yield Cell(game, instance, member, budget=game.learner.budget, **_floor(instance, game))


def _floor(instance: str, game: Play) -> dict[str, float]:
    """The lower bound that is proved for this game, if one is, and its power of w."""
    stream, w, T, budget = game.stream, game.window, game.rounds, game.learner.budget
    steady = (T - w + 1) / T
    if isinstance(stream, Staircase):
        return {"floor": floors.staircase(UNIT, w, stream.points) * steady, "floor_exponent": -1}
    if isinstance(stream, SineChain) and budget == 1:
        return {
            "floor": floors.restarted_chain(UNIT, w, T, stream.sigma),
            "floor_exponent": -1 / 2 if stream.sigma else -1,
        }
    if isinstance(stream, RandomEggBox):
        return {"floor": floors.egg_box(stream, w, T, budget), "floor_exponent": -2}
    return {"floor": floors.random_phases(1, 1, w), "floor_exponent": -2} if instance == hard.PHASES else {}
