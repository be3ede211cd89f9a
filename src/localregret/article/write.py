"""Setting the article with Typst, whose Python package brings its own compiler and fonts."""

import json
import shutil
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

import typst

from localregret.article.facts import facts_of
from localregret.article.figures import draw_as_svg
from localregret.experiments.store import read_frame
from localregret.ownership import saving
from localregret.paper.article_figures import FIGURES
from localregret.report import docs
from localregret.report.findings import OURS, PAPER, Findings
from localregret.report.proofs import Proofs


def write_article(results: Path, names: Sequence[str], origin: Mapping[str, object]) -> None:
    """Write `results`/article.pdf on the named claims. `origin` has the run's commit and settings."""
    found = [Findings.load(results, name) for name in names]
    claims = [claim for claim in found if claim.source in (PAPER, OURS)]  # not a user's, and not at another tuning
    tables = {claim.name: read_frame(results / "data" / f"{claim.name}.parquet") for claim in claims}
    with tempfile.TemporaryDirectory() as scratch, saving(results / "article.pdf") as pdf:
        folder = Path(scratch)
        for source in docs.ARTICLE_SOURCES:
            shutil.copyfile(source, folder / source.name)
        for name, subplots in FIGURES.items():
            (folder / f"{name}.svg").write_text(draw_as_svg(subplots, tables), encoding="utf-8")
        (folder / "run.json").write_text(json.dumps({**origin, **facts_of(claims, Proofs.load(results))}))
        typst.compile(folder / "article.typ", pdf, format="pdf", ignore_system_fonts=True)
