"""The five learners on a real forecasting stream.

Our other losses are synthetic. How do the paper's five algorithms behave on real data? Here they
forecast the weekly change in atmospheric CO₂ with a linear model, under a bounded, nonconvex loss.

The upper bounds hold for all bounded, smooth losses, so they must hold here too. We use our explicit forms of these
bounds, whose constants a language model derived. We also ask whether low local regret comes with useful forecasts,
which the paper does not claim. For that we compare the forecasts with the **naive forecast**, which predicts no change.
"""

from collections.abc import Iterator
from functools import cache
from math import inf

import numpy as np

from localregret.evidence.check import Check, control
from localregret.evidence.claim import OBSERVED, Claim, statement_in
from localregret.evidence.kinds import holds, within
from localregret.evidence.panel import Panel
from localregret.evidence.rows import Rows, where
from localregret.experiments.cell import Cell
from localregret.experiments.forecast import Forecast
from localregret.experiments.game import Play
from localregret.files import PACKAGE
from localregret.learners.frozen import Frozen
from localregret.paper.methods import BY_THEOREM
from localregret.paper.shared.games import guarantees
from localregret.streams.features import make_stream
from localregret.streams.table import TableStream

WEEKS_A_YEAR = 52.18


@cache
def mauna_loa(lags: int) -> TableStream:
    ppm = np.genfromtxt(PACKAGE / "paper" / "data" / "co2.csv", delimiter=",", skip_header=1, usecols=[1])
    return make_stream(ppm, [], lags=lags, season=WEEKS_A_YEAR)[0]


def co2(w: int, lags: int) -> Iterator[Cell]:
    stream = mauna_loa(lags)
    c = stream.constants
    for learner in (*(method.tuned(c, stream.dim, w) for method in BY_THEOREM.values()), Frozen()):
        game = Play(learner, stream, window=w, rounds=stream.rows, constants=c)
        yield Cell(Forecast(game), "", "", **guarantees(game), naive=stream.naive_loss)


def _last(condition: str) -> Rows:
    return where("co2", f"t == t.max() and {condition}")


def _beats_naive(name: str, learner: str, does: bool) -> Check:
    """Check whether the learner's loss is below that of the naive forecast, which predicts no change.

    A margin is required, because even a frozen learner is slightly better: it forecasts the mean change so far.
    """
    rows = _last(f"learner == '{learner}'")
    return within(
        name, rows, "loss", lambda tol: (-inf, 1 - tol.closed_form) if does else (1 - tol.closed_form, inf), "naive"
    )


MOVING, LONG, SHORT = "learner != 'Frozen'", "w == w.max()", "w == w.min()"

CLAIM = Claim(
    name="real_data",
    order=26,
    title="Real data",
    summary="The paper's algorithms forecast weekly CO₂",
    statement=statement_in(__doc__),
    finding=r"""When the paper's algorithms forecast weekly CO₂, their regret over all $T$ rounds was at most
<<total regret / upper bound, where that bound is not vacuous>>% of our upper bounds, counting only those
below the trivial bound $L_0^2T$. At each window, OGD's mean forecast loss was at most
<<mean forecast loss of OGD / that of predicting no change>>% of the loss of predicting no change. A learner that
never moves had at least <<mean forecast loss of a learner that never moves / that of predicting no change>>%.""",
    sections=["algorithms#ogd", "algorithms#skipogd", "bounds#the-explicit-bounds-with-proofs"],
    instance=r"""The data are the weekly CO₂ measurements at Mauna Loa (Keeling and Whorf; public domain). In each
round, a linear model forecasts next week's change from the last `lags` weeks and the season. It has Welsch's loss
$1 - e^{-r^2/2}$, where $r$ is the forecast error. The data are scaled using earlier weeks only. A week is left out if
its value, or one of the earlier values that the model needs, is missing.""",
    limits="""These losses are easy: regret is far below every upper bound, several of the bounds are vacuous, and no
rate can be measured. A learner that never moves would satisfy some of the bounds too. So the runs show how the methods
rank on one data set, and say little about the theorems.""",
    status=OBSERVED,
    notebook="real_data",
    sweeps={"co2": co2},
    checks=[
        holds("total regret / upper bound, where that bound is not vacuous", _last(MOVING)),
        _beats_naive("mean forecast loss of OGD / that of predicting no change", "OGD", does=True),
        control(
            _beats_naive(
                "mean forecast loss of a learner that never moves / that of predicting no change", "Frozen", does=False
            )
        ),
    ],
    panels=[
        Panel(
            "Regret in the short window",
            where("co2", SHORT),
            "t",
            y="regret",
            lines=(),
            caption="Each learner has the paper's tuning, with $M$, $L_0$ and $L_1$ derived from the data. The frozen "
            "learner never moves.",
        ),
        Panel(
            "Regret and bounds in the long window",
            where("co2", LONG),
            "t",
            y="regret",
            lines=["bound"],
            caption="An upper bound is vacuous if it is at least the trivial bound of $L_0^2$ per round.",
        ),
        Panel(
            "Regret by queries, in the short window",
            where("co2", f"{SHORT} and {MOVING}"),
            "spent",
            y="total",
            lines=(),
            caption="LoopOGD queries two function values per round. The other learners make one query per round.",
        ),
        Panel(
            "Forecasts in the short window",
            where("co2", SHORT),
            "t",
            y="loss",
            lines=["naive"],
            log=False,
            caption="The naive forecast predicts no change. The frozen learner keeps zero weights, and so "
            "predicts the running mean by which the data are centred. The checks use the mean over all rounds.",
        ),
    ],
)
