"""The smallest claim that goes through every stage. A config that lowers `factor` makes its check fail."""

import localregret as lr


def wave(w: int, factor: float):
    for arm, learner in (("", lr.OGD(0.5)), ("frozen", lr.Frozen())):
        yield lr.Cell(lr.Play(learner, lr.stiff_wave(1, w), window=w, rounds=8 * w), arm, bound=factor / w)


CLAIM = lr.Claim(
    name="tiny",
    title="A *tiny* <claim>",
    statement="",
    sweeps={"wave": wave},
    grids={"wave": {"w": 64, "factor": 6, "seeds": 1}},
    checks=[lr.holds("regret / bound", "wave"), lr.breaks("a frozen learner breaks it", "wave:frozen")],
    panels=[lr.Panel("By window", "wave:*", "w")],
)
