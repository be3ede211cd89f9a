"""The hard losses that a user's learner or bound meets. All fit the constants of the game that they stand in for."""

import math
import re
from dataclasses import replace
from typing import Any

import numpy as np

from localregret.engine.protocols import Stream
from localregret.engine.vectors import Vector
from localregret.errors import InputError
from localregret.experiments.game import Play
from localregret.experiments.search import MAX_TERMS, between, evolve
from localregret.experiments.zigzag import Zigzag
from localregret.streams.cosines import ChasingWave, Cosines, RandomPhases, Term
from localregret.streams.egg_box import RandomEggBox
from localregret.streams.instances import direction, egg_box, washboard, wave_family
from localregret.streams.staircase import Staircase
from localregret.streams.wave import TravellingWave
from localregret.streams.well import BlinkingWell
from localregret.streams.worst_staircase import staircase, trail_on_slope

Suite = dict[str, dict[str, Play]]
"""By instance, its members. An instance with several is scored by its worst."""

PHASES, EGG_BOX, SEARCHED = "random phases", "random egg box", "found by search"
STAIRCASE, ZIGZAG = "staircase", "zigzag"
OFF_CENTRE = (0.1, 0.3, 1.0)
# The zigzag is made for steps below 2/L1. A longer one meets that of this step.
LONGEST_STEP = 1.99
# A term's genes, before those of its direction.
TERM_GENES = 5


def top_wavenumber(game: Play) -> float:
    """That of the shortest wave of height M which the constants allow."""
    c = game.constants
    return min(c.L0 / c.M, math.sqrt(c.L1 / c.M))


def fixed_suite(game: Play) -> Suite:
    """The game on losses that are chosen without running the learner. Its own stream only sets the dimension."""
    d, w, M, k = game.stream.dim, game.window, float(game.constants.M), top_wavenumber(game)

    def fitted(wave: Any) -> Any:
        if isinstance(wave, Cosines):
            return Cosines([fitted(term) for term in wave.terms])
        return replace(wave, amplitude=M * wave.amplitude, wavevector=k * np.array(wave.wavevector))

    def on(stream: Stream) -> Play:
        return replace(game, stream=stream)

    well = on(BlinkingWell(d, depth=M / 2, width=math.sqrt(0.5) / k, blink=M / 2))
    starts = {f"start {r:g} off centre": tuple((r / k * direction(d)).round(6).tolist()) for r in OFF_CENTRE}
    off_centre = {name: replace(well, start=start) for name, start in starts.items()} if game.start is None else {}
    suite = {
        "wave family": {f"|k|={k * wave.wavenumber:.3g}": on(fitted(wave)) for wave in wave_family(d, w)},
        "standing valley": {"": on(fitted(TravellingWave(1.0, direction(d), frequency=0.0, phase=math.pi / 2)))},
        "cosines in all directions": {"": on(fitted(egg_box(d, frequency=math.pi / w)))},
        PHASES: {"": on(fitted(RandomPhases(1.0, direction(d))))},
        "blinking well": {"usual start": well, **off_centre},
        "chasing adversary": {"": on(fitted(ChasingWave(1.0, direction(d))))},
        "washboard": {"": on(fitted(washboard(d, w)))},
    }
    if game.learner.feedback == "value" and game.constants.covers(RandomEggBox.constants):
        suite[EGG_BOX] = {"": on(RandomEggBox(d, period=max(1, min(w, d // (2 * game.learner.budget)))))}
    return suite


def on_own_staircase(game: Play) -> Play:
    """It raises InputError, with the reason, for a learner that has none."""
    if game.sigma:
        raise InputError("noise hides where the learner will go")
    sizes = {"window": game.window, "rounds": game.rounds, "dim": game.stream.dim}
    return replace(game, stream=staircase(game.learner, start=game.start, constants=game.constants, **sizes))


def on_own_zigzag(game: Play) -> Zigzag | None:
    """Steps beyond 1/L1 have their worst case here, and not on the staircase. It counts only if it has no violation."""
    w, d, slope = game.window, game.stream.dim, game.window**-0.5
    path = trail_on_slope(game.learner, slope, w, 2 * w + 2, d).points[:, 0]
    stride = float(path[-1] - path[-2]) / slope
    if d == 1 or path.size != 2 * w + 2 or stride <= 1 or game.learner.budget > 1:
        return None
    return Zigzag(**vars(game), step=min(stride, LONGEST_STEP))


def severity(game: Play, seed: int, measure: str = "regret") -> float:
    """Nothing is worse than diverging."""
    found = game.measure_game(game.game(seed))[measure]
    return math.inf if math.isnan(found) else found


def search_cosines(game: Play, draws: int, rng: np.random.Generator, measure: str = "regret") -> Play:
    """The game on the worst sum of cosines that a search finds. Luck had a part, so measure it on other seeds."""
    size = 1 + MAX_TERMS * (TERM_GENES + game.stream.dim)
    worst = evolve(lambda genes, seed: severity(_on_cosines(game, genes), seed, measure), size, draws, rng)[0]
    return _on_cosines(game, worst)


def _on_cosines(game: Play, genes: Vector) -> Play:
    """The sum is made as high as the constants allow, less what rounding may add."""
    count = round(between(1, MAX_TERMS, genes[0]))
    terms = [_term(own, game.window, top_wavenumber(game)) for own in genes[1:].reshape(MAX_TERMS, -1)[:count]]
    allowed, used = game.constants, Cosines(terms).constants
    room = 0.995 * min(allowed.M / used.M, allowed.L0 / used.L0, allowed.L1 / used.L1)
    return replace(game, stream=Cosines([replace(t, amplitude=float(f"{room * t.amplitude:.3g}")) for t in terms]))


def _term(genes: Vector, w: int, top: float) -> Term:
    motion, amplitude, wavenumber, speed, phase = genes[:TERM_GENES].tolist()
    heading = genes[TERM_GENES:] - 0.4
    length = top * between(1 / (4 * math.sqrt(w)), 16, wavenumber)
    k = [float(f"{entry:.3g}") for entry in length * heading / np.linalg.norm(heading)]
    # Each term is sized to fit alone, so that a short one does not flatten the others.
    a, angle = between(0.1, 1, amplitude) / max(1.0, length / top) ** 2, round(math.tau * phase, 2)
    if motion < 0.75:
        return TravellingWave(a, tuple(k), 0.0 if motion < 0.2 else between(0.25 / w, 16 / w, speed), angle)
    return ChasingWave(a, tuple(k), angle) if motion < 0.9 else RandomPhases(a, tuple(k))


def as_python(value: object) -> str:
    """One of our learners or streams, as a user who has imported `localregret as lr` would type it."""
    return re.sub(r"\b(?=[A-Z]\w*\()", "lr.", repr(value))


def replay_line(game: Play, seed: int, learner: str, measure: str = "regret") -> str:
    """Python that prints this game's measure. `learner` is Python that makes the learner."""
    imports = "import localregret as lr" + f"; from {Zigzag.__module__} import Zigzag" * isinstance(game, Zigzag)
    return f"{imports}; learner = {learner}; print({_measured_in_python(game, seed, measure)})"


def _measured_in_python(game: Play, seed: int, measure: str) -> str:
    sizes = f"window={game.window}, rounds={game.rounds}" + f", start={game.start}" * (game.start is not None)
    stream = as_python(game.stream)
    if isinstance(game.stream, Staircase):
        stream = f"lr.staircase(learner, {sizes}, dim={game.stream.dim}, constants={as_python(game.constants)})"
    if isinstance(game, Zigzag):
        return f"Zigzag(learner, {stream}, {sizes}, step={game.step}).measure(0)['regret']"
    noise = f", sigma={game.sigma}" * bool(game.sigma)
    if measure != "regret":
        return f"lr.Play(learner, {stream}, {sizes}{noise}, burn_in={game.burn_in}).measure({seed})[{measure!r}]"
    return f"lr.play(learner, {stream}, {sizes}{noise}, seed={seed}).regret / {game.rounds}"
