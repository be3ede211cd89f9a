"""Cells that carry their learner's bound: ours, each of its terms, and the one the paper prints."""

from typing import Any

from localregret.engine.learner import Learner, SteppingLearner
from localregret.engine.stream import Stream
from localregret.experiments.cell import Cell
from localregret.experiments.game import Game, Play
from localregret.paper.methods import method_of
from localregret.paper.theory import closed_forms
from localregret.paper.theory.symbols import substitute, symbols_of
from localregret.streams.instances import matched_wave
from localregret.streams.well import BlinkingWell


def guarantees(game: Game, learner: Learner | None = None) -> dict[str, float]:
    """The references that the theorem for `learner`, by default the game's own, gives for this game."""
    method, symbols = method_of(type(learner or game.learner)), symbols_of(game, learner)
    if not method.bound:
        return {}
    terms = substitute(method.bound, symbols)
    formulas = {"printed": method.printed, "restored": method.restored}
    printed = {name: substitute(formula, symbols) for name, formula in formulas.items() if formula}
    rest = {f"without_{gone}": sum(v for name, v in terms.items() if name != gone) for gone in terms}
    return {"bound": sum(terms.values()), **printed, **terms, **rest}


def with_burn_in(
    learner: Learner, stream: Stream, w: int, T: int | None = None, burn_in_windows: int = 3, **more: Any
) -> Play:
    """A game of T rounds, by default 8 windows. The burn-in is at most half of it."""
    T = T or 8 * w
    return Play(learner, stream, window=w, rounds=T, burn_in=min(burn_in_windows * w, T // 2), **more)


def with_bounds(game: Play, arm: str = "", member: str = "", **references: float) -> Cell:
    return Cell(game, arm, member, **guarantees(game) | references)


def on_matched_wave(
    learner: SteppingLearner, d: int, w: int, T: int | None = None, sigma: float = 0.0, arm: str = ""
) -> Cell:
    wave = matched_wave(d, w, learner.mean_step)
    game = with_burn_in(learner, wave, w, T, sigma=sigma)
    closed_form = closed_forms.steady_state_regret(wave.frequency, wave.wavenumber, learner.mean_step)
    return with_bounds(game, arm, closed_form=closed_form)


def on_well(learner: Learner, d: int, w: int, sigma: float = 0.0) -> Cell:
    """The burn-in is two windows, because an odd number of blinks would bias the rate."""
    game = with_burn_in(learner, BlinkingWell(d), w, burn_in_windows=2, sigma=sigma)
    formula = method_of(type(learner)).on_well
    assert formula, f"{learner.name} has no closed form on the well"
    return with_bounds(game, closed_form=substitute(formula, symbols_of(game)))
