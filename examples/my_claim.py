"""Test a regret bound that is not in the paper: localregret reproduce --claim my_claim.py"""

import numpy as np

import localregret as lr

CONSTANTS = lr.Constants(M=1, L0=1, L1=1)


def step(t, x, oracle, rng, memory, eta, delta):
    u = rng.standard_normal(x.size)
    u /= np.linalg.norm(u)
    slope = (oracle.value(x + delta * u) - oracle.value(x - delta * u)) / (2 * delta)
    return x - eta * x.size * slope * u


def tuning(d, w):
    return 1 / (2 * CONSTANTS.L1 * d), 1 / np.sqrt(w)


def learner(d, w):
    return lr.Algorithm(step, name="Symmetric two-point", feedback="value", budget=2, parameters=tuning(d, w))


def bound(d, w):
    """The claimed bound on regret per round. docs/your-theorem.md derives it."""
    return (8 * CONSTANTS.L1 * d * CONSTANTS.M + (1 / 2 + d / 8) * CONSTANTS.L1**2) / w


def cell(player, stream, w, **more):
    """One setting of a sweep: a game, and the bound that its regret is compared with."""
    game = lr.Play(player, stream, window=w, rounds=8 * w, burn_in=3 * w, constants=CONSTANTS)
    return lr.Cell(game, bound=bound(stream.dim, w), **more)


def waves(d: int, w: int):
    eta, _ = tuning(d, w)
    return cell(learner(d, w), lr.matched_wave(d, w, mean_step=eta), w)


def bump(w: int):
    """Losses of your own: a Gaussian bump that swings to and fro. CONSTANTS are checked by sampling."""
    stream = lr.FunctionStream(lambda t, x: -np.exp(-((x[0] - np.sin(t / w)) ** 2) / 2), dim=1)
    return cell(learner(1, w), stream, w)


def frozen(d: int, w: int):
    """The control. A learner that never moves must violate the bound, which shows that the check can fail."""
    return cell(lr.Frozen(), lr.stiff_wave(d, w), w)


CLAIM = lr.Claim(
    name="symmetric_two_point",
    title="Symmetric two-point OGD",
    rate="$dT/w$",
    statement=r"""With two function values per round, $F_t(x \pm \delta u)$, and with $\eta = 1/(2L_1 d)$ and
$\delta = 1/\sqrt{w}$, the expected regret is at most $(8L_1 dM + (1/2 + d/8)L_1^2)\,T/w$.""",
    instance="""A travelling cosine that is matched to the step size, on which regret attains the bound's term in
$1/\\eta$ up to a constant, and a moving Gaussian bump.""",
    inputs=[],  # this file's code reads no other file, so its runs can be reused
    sweeps={"window": waves, "dimension": waves, "bump": bump, "frozen": frozen},
    grids={
        "window": {"d": 4, "w": [2**9, 2**11, 2**13], "seeds": 16},
        "dimension": {"d": [2, 4, 8, 16], "w": 2**12, "seeds": 16},
        "bump": {"w": [16, 32], "seeds": 4},
        "frozen": {"d": 4, "w": 2**12, "seeds": 1},
    },
    checks=[
        lr.holds("regret / bound", ["window", "dimension", "bump"]),
        lr.exponent("exponent in w", "window", "w", -1, headline="w"),
        lr.exponent("exponent in d", "dimension", "d", 1, headline="d"),
        lr.breaks("a learner that never moves violates the bound", "frozen"),
    ],
    panels=[
        lr.Panel("Regret against the window", "window", "w"),
        lr.Panel("Regret against the dimension", "dimension", "d"),
        lr.Panel("Regret on the moving bump", "bump", "w"),
    ],
)
