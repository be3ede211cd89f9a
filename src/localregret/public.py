"""The public interface, which later releases keep working."""

from localregret.engine.constants import Constants
from localregret.engine.play import Run, play
from localregret.errors import InputError, OracleError
from localregret.evidence.check import control
from localregret.evidence.claim import Claim
from localregret.evidence.kinds import above_floor, attains, breaks, exponent, holds, matches
from localregret.evidence.panel import Panel
from localregret.experiments.cell import Cell
from localregret.experiments.game import Play
from localregret.learners.algorithm import Algorithm
from localregret.learners.double_loop import DoubleLoop
from localregret.learners.frozen import Frozen
from localregret.learners.loop import LoopOGD
from localregret.learners.ogd import OGD
from localregret.learners.one_point import OnePointOGD
from localregret.learners.residual import ResidualOGD
from localregret.learners.skip import SkipOGD
from localregret.streams.chain import SineChain
from localregret.streams.cosines import ChasingWave, Cosines, RandomPhases
from localregret.streams.function import FunctionStream
from localregret.streams.instances import matched_wave, stiff_wave, wave_family
from localregret.streams.wave import TravellingWave
from localregret.streams.well import BlinkingWell
from localregret.streams.worst_staircase import staircase

__all__ = [
    "OGD",
    "Algorithm",
    "BlinkingWell",
    "Cell",
    "ChasingWave",
    "Claim",
    "Constants",
    "Cosines",
    "DoubleLoop",
    "Frozen",
    "FunctionStream",
    "InputError",
    "LoopOGD",
    "OnePointOGD",
    "OracleError",
    "Panel",
    "Play",
    "RandomPhases",
    "ResidualOGD",
    "Run",
    "SineChain",
    "SkipOGD",
    "TravellingWave",
    "above_floor",
    "attains",
    "breaks",
    "control",
    "exponent",
    "holds",
    "matched_wave",
    "matches",
    "play",
    "staircase",
    "stiff_wave",
    "wave_family",
]
