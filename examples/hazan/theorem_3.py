"""The upper bound with many gradients per round. The authors' time-smoothed gradient descent is lr.DoubleLoop."""

import localregret as lr

L = BETA = DELTA = 1


def cell(learner, w):
    game = lr.Play(learner, lr.RandomPhases(1, [1, 0]), window=w, rounds=8 * w)
    return lr.Cell(game, bound=(DELTA + 2 * L) ** 2 / w**2)


def window(w: int):
    return cell(lr.DoubleLoop.tuned(lr.Constants(M=1, L0=L, L1=BETA), 2, w, tol=DELTA), w)


def frozen(w: int):
    return cell(lr.Frozen(), w)


CLAIM = lr.Claim(
    name="theorem_3",
    title="Theorem 3.1",
    summary="Many gradients per round achieve regret T/w²",
    rate="$T/w^2$",
    statement=r"""Let the losses be bounded, $L$-Lipschitz and $\beta$-smooth. After round $t$, descend $F_t$ with step
size $1/\beta$ until its gradient has norm at most $\delta/w$. Then local regret is at most
$(\delta + 2L)^2 T/w^2$.""",
    instance=r"A cosine with a fresh random phase in each round, and $L = \beta = \delta = 1$.",
    limits="This leaves out the theorem's constraint set, and its bound on the number of steps.",
    inputs=[],
    sweeps={"window": window, "frozen": frozen},
    grids={"window": {"w": [16, 32, 64], "seeds": 16}, "frozen": {"w": 256, "seeds": 32}},
    checks=[
        lr.holds("regret / bound", "window"),
        lr.breaks("a learner that never moves violates the bound", "frozen"),
    ],
    panels=[lr.Panel("Regret against the window", "window", "w", y="regret")],
)
