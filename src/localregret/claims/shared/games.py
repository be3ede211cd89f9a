"""Cells that carry their learner's bound: ours, each of its terms, and the one the paper prints."""

from typing import Any

from localregret.game.roles import Learner, Stream
from localregret.learners.loop import LoopOGD
from localregret.learners.ogd import OGD
from localregret.learners.one_point import OnePointOGD
from localregret.learners.residual import ResidualOGD
from localregret.learners.skip import SkipOGD
from localregret.simulation.cell import Cell
from localregret.simulation.regret import Play
from localregret.streams.instances import matched_wave
from localregret.streams.well import BlinkingWell
from localregret.theory import bounds, closed_forms, printed

PaperLearner = OGD | SkipOGD | LoopOGD | OnePointOGD | ResidualOGD
PAPER_LEARNERS = (OGD, SkipOGD, LoopOGD, OnePointOGD, ResidualOGD)


def guarantees(game: Play, learner: Learner | None = None) -> dict[str, float]:
    """The references that the theorem for `learner`, by default the game's own, gives for this game."""
    c, d, w, T = game.constants, game.stream.dim, game.window, game.rounds
    match learner or game.learner:
        case OGD(eta):
            terms, text = bounds.theorem_2(c, w, eta, game.sigma), printed.theorem_2(c, w, T, eta, game.sigma)
        case SkipOGD(eta, delta):
            terms, text = bounds.theorem_3(c, d, w, eta, delta), printed.theorem_3(c, d, w, T, delta)
        case LoopOGD(eta, delta, K):
            terms, text = bounds.theorem_4(c, d, w, eta, delta, K), printed.theorem_4(c, d, w, T, delta, K)
        case OnePointOGD(eta, delta):
            terms, text = bounds.theorem_5(c, d, w, eta, delta), printed.theorem_5(c, d, w, T, eta, delta)
        case ResidualOGD(eta, delta):
            terms, text = bounds.theorem_6(c, d, w, eta, delta), printed.theorem_6(c, d, w, T, eta, delta)
        case _:
            return {}
    rest = {f"without_{gone}": sum(v for name, v in terms.items() if name != gone) for gone in terms}
    return {"bound": sum(terms.values()), "printed": text, **terms, **rest}


def game(learner: Learner, stream: Stream, w: int, T: int | None = None, burn: int = 3, **more: Any) -> Play:
    """By default 8 windows, of which the first 3 are the burn-in."""
    T = T or 8 * w
    return Play(learner, stream, window=w, rounds=T, burn_in=min(burn * w, T // 2), **more)


def bounded(play: Play, arm: str = "", member: str = "", **references: float) -> Cell:
    return Cell(play, arm, member, **guarantees(play) | references)


def on_matched_wave(
    learner: PaperLearner, d: int, w: int, T: int | None = None, sigma: float = 0.0, arm: str = ""
) -> Cell:
    wave = matched_wave(d, w, learner.mean_step)
    riding = closed_forms.riding(wave.frequency, wave.wavenumber, learner.mean_step)
    allowed = 2 * learner.inner_steps if isinstance(learner, LoopOGD) else 1
    return bounded(game(learner, wave, w, T, sigma=sigma), arm, closed_form=riding, allowed=allowed)


def on_well(learner: PaperLearner, d: int, w: int, sigma: float = 0.0) -> Cell:
    """The burn-in is two windows, because an odd number of blinks would bias the rate."""
    well = BlinkingWell(d)
    L1 = well.constants.L1
    match learner:
        case OGD(eta):
            form = closed_forms.noisy_well(L1, eta, sigma)
        case OnePointOGD(eta, delta):
            form = closed_forms.one_point_well(L1, d, eta, delta, well.depth, well.blink)
        case LoopOGD(eta, delta):
            form = closed_forms.two_point_well(L1, d, eta, delta)
        case SkipOGD(eta, delta):
            form = closed_forms.two_point_well(L1, d, eta, delta, drift=2 * well.blink / w)
        case ResidualOGD(eta, delta):
            form = closed_forms.residual_well(L1, d, eta, delta, drift=2 * well.blink / w)
    return bounded(game(learner, well, w, burn=2, sigma=sigma), closed_form=form)
