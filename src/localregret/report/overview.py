"""The two figures that belong to no single claim: the headline, and the travelling wave explained."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from localregret.game.play import Game
from localregret.learners.ogd import OGD
from localregret.report.figures import draw
from localregret.report.findings import Findings
from localregret.report.style import INK, look, save, use_theme
from localregret.streams.instances import matched_wave


def headline_panels(claims: Sequence[Findings]) -> list[dict[str, Any]]:
    """The rates side by side, and the separation, as far as this run covers them."""
    panels = []
    if rates := [claim.panels[0] for claim in claims if claim.notebook == "rates" and not claim.own]:
        curves = [panel["curves"][0] for panel in rates]
        panels.append(rates[0] | {"title": "Each learner on its matched wave", "curves": curves})
    panels += [claim.panels[0] for claim in claims if claim.name == "corollary_1"]
    return panels or claims[0].panels[:1]


def explain_wave() -> Figure:
    """Three moments of a real game of OGD against its matched wave."""
    use_theme()
    w, learner = 64, OGD(eta=0.5)
    wave = matched_wave(1, w, learner.eta)
    game = Game(learner, wave, window=w, rounds=8 * w, compiled=False)
    figure = Figure(figsize=(6, 3.9), layout="constrained")
    game.play_to(4 * w)
    origin, heading = game.player.x[0], np.sign(wave.wavevector[0])
    along = np.linspace(-8, 16, 300)
    for step, axes in enumerate(figure.subplots(3, sharex=True, sharey=True)):
        game.play_to(4 * w + step * w // 2)
        here = (game.player.x[0] - origin) * heading
        heights = np.array([game.loss.value(np.array([origin + heading * x])) for x in along])
        axes.plot(along, heights, color=INK, linewidth=1)
        for name, label, x in (("Frozen", "a learner that stays put", -4.0), ("OGD", "OGD", here)):
            colour, marker = look(name)
            axes.plot(x, np.interp(x, along, heights), marker, color=colour, markersize=8, label=label)
        axes.set(ylim=(-0.95, 0.95), ylabel=f"loss in\nround {game.t}")
    axes.set_xlabel("position x  (the wave travels to the right)")
    figure.legend(*axes.get_legend_handles_labels(), loc="outside upper center", ncols=2, fontsize=9)
    return figure


def write_overview(results: str, *names: str) -> None:
    claims = [Findings.load(results, name) for name in names]
    save(draw(headline_panels(claims)), Path(results, "figures", "headline"))
    save(explain_wave(), Path(results, "figures", "wave"))
