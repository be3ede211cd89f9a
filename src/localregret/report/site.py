"""The report: a small site that needs no network. It opens at report.html, and the rest is in report/."""

import base64
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from localregret.coq import sources as coq_sources
from localregret.experiments.presets import read_yaml
from localregret.files import read_rows
from localregret.ownership import save_text
from localregret.paper.headline import ABOUT_THE_EXPONENTS
from localregret.paper.pictures import MAIN, PICTURES
from localregret.report import docs
from localregret.report.findings import (
    HEADINGS,
    MOST_FAILURES_SHOWN,
    PAPER,
    Findings,
    failures_among,
    headline_of,
    mutants_among,
)
from localregret.report.labels import AXIS_LABELS, caption
from localregret.report.opening import Opening, paper_url
from localregret.report.pages import write_linked_page
from localregret.report.proofs import Proofs
from localregret.report.provenance import details_of, rerun_command
from localregret.report.sentences import claimed_exponent, exponents_summary, results_summary
from localregret.report.verdicts import REFERENCE, REFERENCE_RUN

FONT = Path(__file__).parent / "fonts" / "STIXTwoMath.woff2"


def write_report(folder: Path, names: Sequence[str]) -> list[Path]:
    """Write the report on the named claims. Return the files that were written besides report.html."""
    claims = [Findings.load(folder, name) for name in names]
    pages = {claim.name: f"report/claims/{claim.name}.html" for claim in claims}
    shared: dict[str, Any] = _context(folder, claims) | {"pages": pages}
    shared["claims_menu"] = {
        heading: {pages[claim.name]: claim.title for claim in group} for heading, group in shared["groups"].items()
    }

    def page(here: str, template: str, **context: object) -> Path:
        return write_linked_page(folder, here, template, **shared, **context)

    files = [_write_font(folder), *_write_downloads(folder, claims)]
    for claim in claims:
        rerun = rerun_command(claim.name, shared["config"], shared["provenance"]["changes"], claim.own)
        files.append(page(pages[claim.name], "claim.html", claim=claim, rerun=rerun))
    if not shared["project"]:
        for name in docs.FILES:
            sections = [section for section in docs.sections().values() if section.page == name]
            files.append(page(docs.href(name), "proofs.html" if name == docs.PROOFS else "doc.html", sections=sections))
        files.append(page("report/comparison.html", "comparison.html"))
    files.append(page("report/provenance.html", "provenance.html", **details_of(shared["provenance"])))
    page("report.html", "report.html", headline=headline_of(claims))  # last, so that all of its links work
    return files


def _context(folder: Path, claims: Sequence[Findings]) -> dict[str, Any]:
    """Return the variables that every template can use."""
    config = read_yaml(folder / "config.yaml")
    provenance = json.loads((folder / "provenance.json").read_bytes())
    project = claims[0].project
    compared = [] if project else read_rows(folder / "comparison.csv")
    proofs = None if project else Proofs.load(folder)
    return {
        "project": project,
        "claims": claims,
        "own": [claim for claim in claims if claim.own],
        "built_in": [claim for claim in claims if not claim.own],
        "papers": [claim for claim in claims if claim.source == PAPER],
        "groups": {title: [claim for claim in claims if claim.source == source] for source, title in HEADINGS.items()},
        "mutant_trials": mutants_among(claims),
        "proofs": proofs,
        "opening": proofs and Opening.of(claims, proofs),
        "paper_url": paper_url(),
        "failures": failures_among(claims),
        "most_failures_shown": MOST_FAILURES_SHOWN,
        "coq_sources": coq_sources,
        "config": config,
        "results_summary": results_summary({claim.name: claim.status for claim in claims if claim.source == PAPER}),
        "provenance": provenance,
        "rerun_all": rerun_command("all", config, provenance["changes"]),
        "comparison": {(row["claim"], row["check"]): row for row in compared},
        "reference": json.loads(REFERENCE_RUN.read_bytes()),
        "pictures": PICTURES,
        "main_picture": MAIN,
        "caption": caption,
        "measures": AXIS_LABELS,
        "claimed_exponent": claimed_exponent,
        "exponents_summary": exponents_summary,
        "about_the_exponents": ABOUT_THE_EXPONENTS,
    }


def _write_font(folder: Path) -> Path:
    """The font is embedded in a style sheet, because a browser may refuse a font file from another local folder."""
    font = f"url(data:font/woff2;base64,{base64.b64encode(FONT.read_bytes()).decode()})"
    licence = (FONT.parent / "OFL.txt").read_text(encoding="utf-8")
    file = folder / "report" / "font.css"
    save_text(file, f'/* {licence} */\n@font-face {{ font-family: "Report Math"; src: {font}; }}\n')
    return file


def _write_downloads(folder: Path, claims: Sequence[Findings]) -> list[Path]:
    """Copy the CSV files to distinct names, because a browser saves a local file under the name that it has."""
    downloads = folder / "report" / "downloads"
    sources = {} if claims[0].project else {downloads / "reference.verdicts.csv": REFERENCE / "verdicts.csv"}
    for claim in claims:
        sources[downloads / f"{claim.name}.cells.csv"] = folder / "data" / f"{claim.name}.csv"
        sources[downloads / f"{claim.name}.checks.csv"] = folder / "tables" / f"{claim.name}.csv"
    for copy, source in sources.items():
        save_text(copy, source.read_text(encoding="utf-8"))
    return list(sources)
