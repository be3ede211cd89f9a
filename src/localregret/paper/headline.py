"""Which panels make the headline figure."""

from collections.abc import Mapping
from typing import Any

PanelData = dict[str, Any]
RATES = [f"corollary_{number}" for number in range(2, 7)]
SEPARATION = "corollary_1"


def headline_panels(first_panels: Mapping[str, PanelData]) -> list[PanelData]:
    """From the first panel of each claim in a run: the rates side by side, and one gradient against many."""
    panels = []
    if rates := [first_panels[name] for name in RATES if name in first_panels]:
        curves = [panel["curves"][0] for panel in rates]
        panels.append(rates[0] | {"title": "Each learner on its matched wave", "curves": curves})
    if SEPARATION in first_panels:
        panels.append(first_panels[SEPARATION])
    return panels or list(first_panels.values())[:1]
