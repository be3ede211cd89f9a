"""The headline figure, which belongs to no single claim."""

from collections.abc import Sequence
from pathlib import Path

from localregret.paper.pictures import MAIN
from localregret.report.figures import Chart, charts_of, draw, save_with_panels
from localregret.report.findings import Findings, headline_of
from localregret.report.pictures import draw_picture
from localregret.report.style import save


def headline_charts(claims: Sequence[Findings]) -> list[Chart]:
    return charts_of(headline_of(claims), is_users=all(claim.own for claim in claims))


def write_overview(results: Path, names: Sequence[str]) -> list[Path]:
    """Write headline.png and headline.pdf, and an SVG file of each panel. Return the SVG files."""
    charts = headline_charts([Findings.load(results, name) for name in names])
    stem = results / "figures" / "headline"
    if not charts:  # no claim of this run has curves
        save(draw_picture(MAIN), stem)
        return []
    return [file for file, _ in save_with_panels(draw(charts), stem)]
