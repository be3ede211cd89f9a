"""The two figures that belong to no single claim: the headline, and the travelling wave explained."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from localregret.engine.play import RunningGame
from localregret.learners.ogd import OGD
from localregret.paper.headline import headline_panels
from localregret.paper.methods import LOOKS
from localregret.report.figures import draw
from localregret.report.findings import Findings
from localregret.report.style import INK, save, use_theme
from localregret.streams.instances import matched_wave


def draw_headline(claims: Sequence[Findings]) -> Figure:
    return draw(headline_panels({claim.name: claim.panels[0] for claim in claims}))


def explain_wave() -> Figure:
    """Three moments of a real game of OGD against its matched wave."""
    use_theme()
    w, learner = 64, OGD(eta=0.5)
    wave = matched_wave(1, w, learner.eta)
    game = RunningGame(learner, wave, window=w, rounds=8 * w, compiled=False)
    figure = Figure(figsize=(6, 3.9), layout="constrained")
    game.play_to(4 * w)
    origin, heading = game.state.x[0], np.sign(wave.wavevector[0])
    along = np.linspace(-8, 16, 300)
    for step, axes in enumerate(figure.subplots(3, sharex=True, sharey=True)):
        game.play_to(4 * w + step * w // 2)
        here = (game.state.x[0] - origin) * heading
        heights = np.array([game.loss.value(np.array([origin + heading * x])) for x in along])
        axes.plot(along, heights, color=INK, linewidth=1)
        for name, label, x in (("Frozen", "a learner that stays put", -4.0), ("OGD", "OGD", here)):
            colour, marker = LOOKS[name]
            axes.plot(x, np.interp(x, along, heights), marker, color=colour, markersize=8, label=label)
        axes.set(ylim=(-0.95, 0.95), ylabel=f"loss in\nround {game.t}")
    axes.set_xlabel("position x  (the wave travels to the right)")
    figure.legend(*axes.get_legend_handles_labels(), loc="outside upper center", ncols=2, fontsize=9)
    return figure


def write_overview(results: Path, names: Sequence[str]) -> None:
    save(draw_headline([Findings.load(results, name) for name in names]), results / "figures" / "headline")
    save(explain_wave(), results / "figures" / "wave")
