"""The adversary: it finds the losses on which a learner has the most regret.

The paper's worst cases, the test of a user's bound, `evaluate` and the tuner all use it.
"""

import math
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from statistics import fmean

import numpy as np

from localregret.engine.compiled import LANES
from localregret.engine.vectors import Vector
from localregret.errors import GameWarning
from localregret.experiments import hard
from localregret.experiments.cost import staircase_work
from localregret.experiments.game import Measures, OpenGame, measure_all
from localregret.experiments.hard import HardLoss
from localregret.experiments.peak import find_peak, wavenumber
from localregret.experiments.search import evolve, genes_of_cosines, tallest_cosines

# A close choice between two losses rests on about this many rounds of each, so short games get more seeds.
ROUNDS_TO_CHOOSE = 2**19
# The search among sums of cosines plays about this many rounds, in 4 to 100 games.
ROUNDS_TO_SEARCH, FEWEST_DRAWS, MOST_DRAWS = 2**20, 4, 100
# A loss is dropped once it is this many standard errors behind the leader.
CLEAR_LEAD = 10


def every_kind(adversary: "Adversary") -> Iterator[HardLoss]:
    """The suite: the hardest member of each kind of loss. The quick ones come first."""
    yield from hard.fixed_losses(adversary.game)
    # Where the learner starts on a wave matters only if the first rounds count.
    for phase in (0.0,) if adversary.measure == "rate" else (0.0, hard.STEADY_PHASE):
        yield adversary.hardest_wave(hard.travelling_waves(adversary.game, phase))
    yield adversary.hardest_wave(hard.chasing_waves(adversary.game, on_ripples=False))
    # Only short waves are tried here: on a longer one the ripples hold a learner still, at little regret.
    yield adversary.hardest_wave(hard.chasing_waves(adversary.game, on_ripples=True), octaves=1)
    yield from hard.tailored_losses(adversary.game)
    yield adversary.hardest_cosines()


Suite = Callable[["Adversary"], Iterator[HardLoss]]


@dataclass
class Adversary:
    """Its choice is partly chance, so measure that choice on other seeds.

    Its random numbers come from `seed` alone. So it finds the same losses for two learners that act alike.
    """

    game: OpenGame
    measure: str
    """Regret per round: "regret" from round 1, or "rate" after the burn-in."""
    seed: int
    repeats: int
    """The most seeds that a choice between two losses may use."""

    def __post_init__(self) -> None:
        self._seeds = np.random.default_rng([self.seed, 0]).integers(2**63, size=self.repeats).tolist()
        self._runs: dict[HardLoss, list[Measures]] = defaultdict(list)

    @property
    def careful_seeds(self) -> int:
        """How many seeds the last steps towards a peak use. Eight share a loop, and cost little more than two."""
        return min(self.repeats, max(LANES, ROUNDS_TO_CHOOSE // self.game.rounds))

    @property
    def draws(self) -> int:
        return min(MOST_DRAWS, max(FEWEST_DRAWS, ROUNDS_TO_SEARCH // self.game.rounds))

    @property
    def work(self) -> float:
        """The cost of finding the worst loss. The scans and the other losses cost about 60 games."""
        game = self.game
        on_staircase = staircase_work(game.window, game.rounds) if hard.may_have_staircase(game) else 0
        return game.work * (60 + self.draws + 3 * self.careful_seeds) + on_staircase

    def worst(self, suite: Suite = every_kind) -> HardLoss:
        """The loss of the suite with the most regret. Close rivals get more seeds, until one leads clearly."""
        losses, ceiling = [], self.game.constants.L0**2 * (1 - hard.ROUNDING)
        for loss in suite(self):
            losses.append(loss)
            if self.regret(loss) >= ceiling:  # no loss can be worse
                return loss
        highest = max(map(self.regret, losses))
        close = [loss for loss in losses if 2 * self.regret(loss) >= highest]
        for seeds in [*range(LANES, self.repeats, LANES), self.repeats]:
            if len(close) > 1:
                leader, *rivals = sorted(close, key=lambda loss: -self.regret(loss, seeds))
                close = [leader, *(loss for loss in rivals if not self._is_far_behind(loss, leader))]
        return close[0]

    def hardest_wave(self, family: Callable[[float], HardLoss], octaves: int | None = None) -> HardLoss:
        """The worst member of a family, which maps a wavenumber of at most 1 to a loss, within `octaves` below 1."""
        member = cache(lambda j: family(wavenumber(j)))

        def regrets(seeds: int, places: Sequence[int]) -> list[float]:
            return self._regrets(list(map(member, places)), seeds)

        def ceiling(j: int) -> float:
            constants = member(j).stream.constants
            return constants.L0**2 if constants else math.inf

        # A learner that moves e a round keeps up with wavenumbers down to about 2/sqrt(we). These reach 1/(4 sqrt(w)).
        octaves = octaves or math.ceil(math.log2(self.game.window) / 2) + 2
        return member(find_peak(octaves, ceiling, partial(regrets, 1), partial(regrets, self.careful_seeds)))

    def hardest_cosines(self) -> HardLoss:
        """The worst sum of cosines that a random search finds."""
        game = self.game

        def loss(genes: Vector) -> HardLoss:
            cosines = tallest_cosines(genes, game.dim, game.window, hard.top_wavenumber(game), game.constants)
            return HardLoss(hard.SEARCHED, cosines)

        def score(genes: Vector, seed: int) -> float:
            return self._value(self._play([(loss(genes), seed)])[0])

        rng = np.random.default_rng([self.seed, 1])
        return loss(evolve(score, genes_of_cosines(game.dim), self.draws, rng)[0])

    def regret(self, loss: HardLoss, seeds: int = 1) -> float:
        return self._regrets([loss], seeds)[0]

    def deterministic_run(self, loss: HardLoss) -> Measures | None:
        """The run that every seed gives on this loss, if its game draws no random number."""
        self.regret(loss)
        first = self._runs[loss][0]
        return first if self._is_deterministic(loss) else None

    def _regrets(self, losses: Sequence[HardLoss], count: int) -> list[float]:
        """The mean on each loss over the first `count` seeds. The first seed tells whether the others can differ."""
        for seeds in (self._seeds[:1], self._seeds[:count]):
            random = [loss for loss in dict.fromkeys(losses) if not self._is_deterministic(loss)]
            unplayed = [(loss, seed) for loss in random for seed in seeds[len(self._runs[loss]) :]]
            for (loss, _), run in zip(unplayed, self._play(unplayed), strict=True):
                self._runs[loss].append(run)
        return [fmean(map(self._value, self._runs[loss][:count])) for loss in losses]

    def _is_deterministic(self, loss: HardLoss) -> bool:
        return any(run["deterministic"] for run in self._runs[loss])

    def _play(self, runs: Sequence[tuple[HardLoss, int]]) -> list[Measures]:
        """The losses are of one family, so that their games can share a loop."""
        try:
            games = {loss: loss.put_into(self.game) for loss in dict(runs)}
            with warnings.catch_warnings(action="ignore", category=GameWarning):  # it may well trap the learner
                return list(measure_all((games[loss], seed) for loss, seed in runs))
        except Exception as error:
            error.add_note(f"on the instance '{runs[0][0].instance}'")
            raise

    def _value(self, run: Measures) -> float:
        """A run that diverged counts as the worst possible."""
        return math.inf if math.isnan(run[self.measure]) else run[self.measure]

    def _is_far_behind(self, *both: HardLoss) -> bool:
        behind, ahead = ([run[self.measure] for run in self._runs[loss]] for loss in both)
        error = math.hypot(*(np.std(values) / math.sqrt(max(1, len(values) - 1)) for values in (behind, ahead)))
        return fmean(ahead) - fmean(behind) >= CLEAR_LEAD * error
