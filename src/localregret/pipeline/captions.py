"""The texts that describe a claim in `snakemake --list-rules` and `snakemake --report`."""

import re

from localregret.evidence.claim import Claim
from localregret.pipeline.config import Config

_ABOUT_THIS_PROJECT = (
    'an independent replication, by computation, of Guan, Zhou and Liang, "Online Nonconvex Optimization with Limited '
    'Instantaneous Oracle Feedback" (COLT 2023).'
)


def subject(claim: Claim) -> str:
    """The claim's title and summary, on one line."""
    return " ".join(": ".join(filter(None, [claim.title, claim.summary])).split())


def caption(claim: Claim) -> dict[str, str]:
    """The parts of a caption in reStructuredText, escaped so that a user's text stays text."""
    parts = {"subject": f"{subject(claim)}.", "panels": "; ".join(panel.title for panel in claim.panels)}
    return {name: _escaped(text) for name, text in parts.items()}


def description(config: Config) -> str:
    """What the workflow is about, in reStructuredText."""
    if config.project:
        return "\n\n".join(_escaped(text) for text in config.project_texts.values() if text)
    opening = "Your own claims, checked with localregret. Any others are part of" if config.claim_files else "This is"
    return f"{opening} {_ABOUT_THIS_PROJECT}"


def _escaped(text: str) -> str:
    """Escape all punctuation. The leading escaped space is invisible, and stops the text from being read as a line."""
    return "\\ " + re.sub(r"([^a-zA-Z0-9 ])", r"\\\1", " ".join(text.split()))
