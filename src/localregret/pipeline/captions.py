"""A claim's words for `snakemake --list-rules` and `snakemake --report`."""

import re

from localregret.evidence.claim import Claim


def subject(claim: Claim) -> str:
    return " ".join(": ".join(filter(None, [claim.title, claim.summary])).split())


def caption(claim: Claim) -> dict[str, str]:
    """The parts of a caption in reStructuredText, escaped so that a user's text stays text."""
    parts = {"subject": f"{subject(claim)}.", "panels": "; ".join(panel.title for panel in claim.panels)}
    return {name: re.sub(r"([^a-zA-Z0-9 ])", r"\\\1", " ".join(text.split())) for name, text in parts.items()}
