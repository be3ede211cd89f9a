"""A small, real game on each hard instance, for its picture. Each is named after its section of docs/instances.md."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import cast

from localregret.engine.constants import UNIT
from localregret.engine.stream import Stream
from localregret.experiments.game import OpenGame
from localregret.experiments.hard import chasing_waves
from localregret.experiments.scene import Scene, scene_of, zigzag_scene
from localregret.learners.frozen import Frozen
from localregret.learners.loop import LoopOGD
from localregret.learners.momentum import Momentum
from localregret.learners.ogd import OGD
from localregret.learners.one_point import OnePointOGD
from localregret.learners.pit_follower import PitFollower
from localregret.learners.residual import ResidualOGD
from localregret.learners.skip import SkipOGD
from localregret.paper.theory.lower_bounds import slow_wavenumber
from localregret.streams.bump import HiddenBump
from localregret.streams.chain import SineChain
from localregret.streams.cosines import ChasingWave, RandomPhases
from localregret.streams.egg_box import RandomEggBox
from localregret.streams.hidden_phases import HiddenPhases
from localregret.streams.instances import cosines_on_all_axes, matched_wave, standing_sine, stiff_wave, washboard
from localregret.streams.pit import MovingPit
from localregret.streams.skewed import skewed_wave
from localregret.streams.well import BlinkingWell
from localregret.streams.worst_staircase import staircase


@dataclass(frozen=True)
class Picture:
    play: Callable[[], Scene]
    caption: str


def _at_skips_tuning(d: int, w: int) -> list[SkipOGD | ResidualOGD]:
    skip = SkipOGD.tuned(UNIT, d, w)
    return [ResidualOGD(skip.eta, skip.delta), skip]


def _chasing_on_ripples(w: int) -> Stream:
    hard_loss = chasing_waves(OpenGame(HALF, dim=1, window=w, rounds=w), on_ripples=True)(1.0)
    return cast(Stream, hard_loss.stream)


HALF = OGD(1 / 2)
# The picture that also explains the whole idea, as figures/wave.png.
MAIN = "matched-wave"
PICTURES = {
    MAIN: Picture(
        lambda: scene_of(matched_wave(1, 64, HALF.eta), [HALF, Frozen()], w=64, T=320),
        "The valley of this travelling wave keeps moving, so OGD must keep moving too. OGD falls behind until the "
        "slope is steep enough for its steps to match the speed of the wave, and then stays at that slope. The square "
        "of the slope is its regret per round.",
    ),
    "stiff-wave": Picture(
        lambda: scene_of(stiff_wave(1, 64), [HALF, Frozen()], w=64, T=320),
        "OGD stays close to the bottom of a moving valley. The frozen learner never moves, so the maxima and minima of "
        "the wave pass over it in turn.",
    ),
    "wave-family": Picture(
        lambda: scene_of(stiff_wave(1, 64, wavenumber=2**-1.5), [HALF], w=64, T=768),
        "This wave is slightly too long for OGD to keep up with, so OGD falls back from one valley to the next. Its "
        "regret is largest on the longest wave that it can still follow.",
    ),
    "skewed-wave": Picture(
        lambda: scene_of(skewed_wave(1, 64, wavenumber=0.5), [HALF], w=64, T=384),
        "This wave is a cosine plus its second harmonic, which makes one side of each valley steeper than the other.",
    ),
    "slow-wave": Picture(
        lambda: scene_of(stiff_wave(1, 64, slow_wavenumber(64, 1, 0.1)), [ResidualOGD(0.1, 0.1)], w=64, T=256),
        "This wave is so long that its gradients, and therefore the learner's steps, are tiny. The wave moves past "
        "while the learner almost stands still.",
    ),
    "random-phases": Picture(
        lambda: scene_of(RandomPhases(1.0, (1.0,)), [OGD(1)], w=16, T=96),
        "Each new loss shifts the valley at random. So even a learner that reaches the minimum has a nonzero gradient "
        "one round later.",
    ),
    "chasing-adversary": Picture(
        lambda: scene_of(ChasingWave(1.0, (1.0,)), [HALF], w=16, T=96),
        "The adversary places a maximum of each new loss beside the learner's current point, which forces the learner "
        "to keep moving.",
    ),
    "chasing-on-ripples": Picture(
        lambda: scene_of(_chasing_on_ripples(w=16), [HALF, Momentum(1 / 4, 0.9)], w=16, T=40),
        "The adversary places a maximum beside the learner, and adds small fixed ripples. A ripple traps each learner "
        "until the slope pushes it out, and the learner with momentum then overshoots.",
    ),
    "blinking-well": Picture(
        lambda: scene_of(BlinkingWell(1), [SkipOGD.tuned(UNIT, 1, 32), HALF], w=32, T=160),
        "The value of the loss rises and falls, but its minimum stays in the same place. OGD never leaves the minimum. "
        "SkipOGD is pushed away from it by the errors of its own gradient estimates.",
    ),
    "standing-slope": Picture(
        lambda: scene_of(standing_sine(1), [HALF, Frozen()], w=8, T=32),
        "Two learners start at the steepest point of a fixed loss. OGD soon reaches the minimum. The frozen learner "
        "never moves, and so incurs regret in every round.",
    ),
    "standing-valley": Picture(
        lambda: scene_of(standing_sine(1, at=-math.pi / 2), [OnePointOGD(0.03, 0.2)], w=16, T=128),
        "The minimum value of the loss is far from 0. The variance of the one-point estimator grows with the "
        "square of that value, so one-point OGD never settles.",
    ),
    "ripple": Picture(
        lambda: scene_of(standing_sine(1, math.pi / 0.9), [ResidualOGD(0.05, 0.9), HALF], w=8, T=32, reach=1.2),
        r"The two possible queries, at $\pm\delta$, have the same value, so residual OGD estimates a gradient of 0 and "
        "stays on the slope. OGD gets the true gradient, and descends.",
    ),
    "hidden-bump": Picture(
        lambda: scene_of(HiddenBump(1, radius=1), [ResidualOGD(0.05, 1), HALF], w=8, T=32, reach=1.2),
        r"The loss is 0 at both possible queries, $\pm 1$, so residual OGD estimates a gradient of 0 and stays on the "
        "slope. OGD gets the true gradient, and descends.",
    ),
    "washboard": Picture(
        lambda: scene_of(washboard(1, 256), _at_skips_tuning(1, 256), w=256, T=1024),
        "A travelling ripple carries each learner up the side of a fixed valley, until the learner slips and falls "
        "back. Both learners have the same step size and smoothing radius.",
    ),
    "crest": Picture(
        lambda: scene_of(cosines_on_all_axes(2), _at_skips_tuning(2, 256), w=8, T=96),
        "Both learners start at a maximum, with the same step size and smoothing radius. During the descent, each move "
        "of residual OGD makes its next gradient estimate larger, so its steps grow.",
    ),
    "sine-chain": Picture(
        lambda: scene_of(SineChain(2), [HALF], w=1, T=48),
        "This chain has two coordinates. At the start, the gradient has no component along the second coordinate, so "
        "OGD must move along the first before it can make progress along the second.",
    ),
    "staircase": Picture(
        lambda: scene_of(staircase(OGD(2), window=3, rounds=10), [OGD(2)], w=3, T=10, reach=0.5),
        "The loss has the same slope at every point that OGD plays, and flattens between those points. The steep parts "
        "of the later losses move along with OGD.",
    ),
    "moving-pit": Picture(
        lambda: scene_of(MovingPit(1), [PitFollower(MovingPit(1), 24), OGD(1)], w=24, T=144, reach=1),
        "In each window, one pit disappears and another appears. OGD descends the slope to the next pit. The pit "
        "follower, a learner that knows the construction, jumps to a guess of the new position, and lands on the slope "
        "if that guess is wrong.",
    ),
    "hidden-phases": Picture(
        lambda: scene_of(
            HiddenPhases(1, 1 / 32), [LoopOGD(1 / 2, 0.01, 1), SkipOGD(1 / 3, 0.05)], w=16, T=96, reach=0.3
        ),
        "Each round adds a random constant to the loss, which shows as stripes. LoopOGD's two "
        "values cancel the constant, so LoopOGD follows a valley. SkipOGD mistakes the change in the constant for a "
        "slope. The cosines are drawn with a far larger amplitude than the lower bound uses.",
    ),
    "zigzag": Picture(
        lambda: zigzag_scene(OGD(3 / 2), w=10),
        "This is one loss, interpolated from the points that OGD plays while that loss is in the window. Each gradient "
        "turns away from the previous one as sharply as smoothness allows.",
    ),
    "random-egg-box": Picture(
        lambda: scene_of(RandomEggBox(2, period=4), [SkipOGD.tuned(UNIT, 2, 8), HALF], w=8, T=48),
        "The coefficients of this sum of cosines are drawn again every four rounds. OGD gets gradients and follows a "
        "local minimum. SkipOGD gets one function value per round, and hardly moves.",
    ),
}
