"""A search for a counter-example to one of the upper bounds.

Our explicit forms of Theorems 2 to 6, whose constants a language model derived, should hold for every sequence of
losses, and every step size and smoothing radius that they allow. Our other experiments test them only on losses that we
chose. Can an automatic search find a counter-example?

For each theorem, a random search varies the losses and the parameters to maximise the ratio of the regret over all $T$
rounds to our upper bound. A ratio above 1 would refute the bound. To show that the search can find a violation, we also
run it against a deliberately false bound.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from math import inf

from localregret.errors import require_keys
from localregret.evidence.check import Check, searched
from localregret.evidence.claim import UNREFUTED, Claim, statement_in
from localregret.evidence.kinds import broken_somewhere, within
from localregret.evidence.panel import Panel, renamed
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
    closest = within(
        f"Theorem {theorem}: largest total regret found / upper bound",
        finalists,
        "share",
        lambda _: (-inf, 1),
    )
    broken = broken_somewhere(
        f"Theorem {theorem}: largest total regret found / a deliberately false bound", of_control, "limit", "share"
    )
    return [searched(replace(closest, kind="bound")), searched(broken)]


CLAIM = Claim(
    name="stress_test",
    order=24,
    title="Stress test",
    summary="A search for a counter-example to Theorems 2 to 6",
    statement=statement_in(__doc__),
    finding=r"""A random search over losses and parameters found no counter-example to our upper bounds.
The largest regret over all $T$ rounds that it found, as a share of the bound, was
<<Theorem 2: largest total regret found / upper bound>>% for Theorem 2,
<<Theorem 3: largest total regret found / upper bound>>% for Theorem 3,
<<Theorem 4: largest total regret found / upper bound>>% for Theorem 4,
<<Theorem 5: largest total regret found / upper bound>>% for Theorem 5 and
<<Theorem 6: largest total regret found / upper bound>>% for Theorem 6. The same search did
find a violation of each of five bounds that we had made false on purpose.""",
    sections=[
        "algorithms#ogd",
        "algorithms#skipogd",
        "algorithms#loopogd",
        "bounds#the-explicit-bounds-with-proofs",
        "instances#random-phases",
        "instances#chasing-adversary",
    ],
    instance=r"""The losses are sums of up to three cosines. Each cosine travels at a constant speed, has a new random
phase in each round, or chases the learner by placing a maximum beside it. The window ranges from 4 to 1024 and the
dimension from 1 to 4. The search also chooses the step size, the smoothing radius, the noise level and $K$. Each bound
is computed from the constants $M$, $L_0$ and $L_1$ of the losses at hand, and a run does not count if its bound exceeds
the trivial bound $L_0^2T$.

The three best candidates for each theorem are measured again on new seeds, and the notebook prints a line of Python
that replays each of them. In the false bounds, the term of order $T/(\eta w)$ has $w^2$ in the place of $w$.""",
    limits="A search that finds no counter-example does not prove a bound. With another seed, the search finds other "
    "candidates.",
    status=UNREFUTED,
    notebook="stress_test",
    sweeps={"search": search},
    checks=[check for theorem in BY_THEOREM for check in _checks(theorem)],
    panels=[
        Panel(
            "The closest runs that the search found",
            renamed("search", "share", "regret_over_bound"),
            "theorem",
            y="regret_over_bound",
            lines=["limit"],
            log=False,
            caption="Each marker is one of the three best candidates for a theorem, measured again on new seeds. A "
            "marker above the line would refute our upper bound.",
        )
    ],
)
