"""A search for a game that breaks one of the upper bounds.

Our explicit forms of Theorems 2 to 6 hold for every loss sequence, step size and radius in their
range. A search tries to find an exception, and reports how close it came.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from math import inf

from localregret.errors import require_keys
from localregret.evidence.check import Check, searched
from localregret.evidence.claim import UNREFUTED, Claim, statement_in
from localregret.evidence.kinds import broken_somewhere, within
from localregret.evidence.panel import Panel
from localregret.evidence.rows import where
from localregret.experiments.cell import Cell
from localregret.paper.methods import BY_THEOREM
from localregret.paper.shared.bound_search import BoundSearch, with_squared_window
from localregret.paper.theory.symbols import total


def search(theorem: int, draws: int, repeats: int) -> Iterator[Cell]:
    require_keys("theorem", [str(theorem)], [str(number) for number in BY_THEOREM])
    method = BY_THEOREM[theorem]
    assert method.bound
    for arm, bound in (("", total), ("false bound", with_squared_window)):
        yield Cell(BoundSearch(method.learner, partial(bound, method.bound), draws, repeats), arm, limit=1.0)


def _checks(theorem: int) -> list[Check]:
    finalists = where("search", f"theorem == {theorem}")
    of_control = where("search:false bound", f"theorem == {theorem}")
    closest = within(f"Theorem {theorem}: the largest regret / bound found", finalists, "share", lambda _: (-inf, 1))
    broken = broken_somewhere(f"Theorem {theorem}: the search breaks a false bound", of_control, "limit", "share")
    return [searched(replace(closest, kind="bound")), searched(broken)]


CLAIM = Claim(
    name="stress_test",
    order=24,
    title="Stress test",
    summary="A search for a run that breaks Theorems 2 to 6",
    statement=statement_in(__doc__),
    finding=r"""The search found no game above a bound. For Theorems 2 to 6 in turn, its closest ones reached
<<Theorem 2: the largest regret / bound found>>%, <<Theorem 3: the largest regret / bound found>>%,
<<Theorem 4: the largest regret / bound found>>%, <<Theorem 5: the largest regret / bound found>>% and
<<Theorem 6: the largest regret / bound found>>% of ours. It broke each of the five false bounds.""",
    sections=[
        "algorithms#ogd",
        "algorithms#skipogd",
        "algorithms#loopogd",
        "bounds#the-explicit-bounds-with-proofs",
        "instances#random-phases",
        "instances#chasing-adversary",
    ],
    instance="""Sums of up to three cosines that travel, have random phases or chase the learner, with $w$ from 4 to
1024 and $d$ up to 4. The search also chooses the step, radius, noise and $K$. Each bound uses the instance's own
constants, and one above the trivial $L_0^2T$ scores nothing. The three finalists are measured again on fresh seeds,
and the notebook prints the line of Python that replays each. As a control, the same search attacks a false bound,
whose step term has $w^2$ for $w$.""",
    limits="A search that fails to break a bound does not prove it. Another seed finds other finalists.",
    status=UNREFUTED,
    notebook="stress_test",
    sweeps={"search": search},
    checks=[check for theorem in BY_THEOREM for check in _checks(theorem)],
    panels=[
        Panel(
            "The finalists",
            "search",
            "theorem",
            y="share",
            y_label="regret / bound",
            lines=["limit"],
            log=False,
            caption="Each marker is a finalist, measured on fresh seeds. One above the line would refute our bound.",
        )
    ],
)
