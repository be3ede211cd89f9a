"""Write the committed reference run and the README's findings from a full run, or check that they are current.

python -m localregret.report.reference write|check [RESULTS]
"""

import json
import shutil
import sys
from importlib import import_module
from pathlib import Path

import pandas as pd
from PIL import Image

from localregret.coq.outcome import NOT_RUN, Outcome
from localregret.errors import InputError
from localregret.evidence.rerun import compare_all
from localregret.files import PACKAGE, PROJECT, digest, read_rows, write_text
from localregret.fingerprint.code import source_digest
from localregret.paper.catalogue import BUILT_IN_CLAIMS, PAPER_CLAIMS
from localregret.paper.headline import ABOUT_THE_EXPONENTS, RATES
from localregret.paper.methods import PENS
from localregret.report import docs
from localregret.report.figures import draw
from localregret.report.findings import Findings
from localregret.report.mutants import Mutants
from localregret.report.opening import Opening
from localregret.report.overview import headline_charts
from localregret.report.proofs import REFERENCE_PROOFS, proved_or_simulated, read_statuses, results_proved
from localregret.report.sentences import claimed_exponent, exponents_summary, results_summary
from localregret.report.style import DPI
from localregret.report.verdicts import REFERENCE, REFERENCE_RUN, read_verdicts

TRIALS, PROOFS = "mutants.csv", REFERENCE_PROOFS.name
FIGURE = "![Worst-case regret against the window, for the paper's learners](reference/headline.png)"
ARTICLE = "[Our article](reference/article.pdf) (PDF) reports the replication in full."


def _statuses(reference: Path) -> dict[str, str]:
    """The status of each of the paper's results."""
    return {
        row["claim"]: row["status"] for row in read_rows(reference / "verdicts.csv") if row["claim"] in PAPER_CLAIMS
    }


def opening_text(reference: Path) -> str:
    """Return the README's first paragraph, which has the three sentences that open the report."""
    failures = [v for v in read_verdicts(reference / "verdicts.csv") if v.outcome == "fail" and not v.recorded_failure]
    further_failures = sum(verdict.claim not in PAPER_CLAIMS for verdict in failures)
    opening = Opening(_statuses(reference), read_statuses(reference / PROOFS), further_failures=further_failures)
    return "\n".join(["", *opening.sentences, ARTICLE, "", ""])


def headline_text(reference: Path) -> str:
    """Return the README's section on the findings: a summary, the headline figure, and a table of the paper's rates."""
    verdicts = [v for v in read_verdicts(reference / "verdicts.csv") if v.claim in PAPER_CLAIMS]
    mutants = Mutants(pd.read_csv(reference / TRIALS, keep_default_na=False).to_dict("records"))
    found = results_summary(_statuses(reference))
    rows = ["| Result | Learner | The paper's rate | Measured exponent (claimed) |", "|---|---|---|---|"]
    for name in RATES:
        claim = import_module(PAPER_CLAIMS[name]).CLAIM
        headlines = [v for v in verdicts if v.claim == name and v.headline]
        exponents = "; ".join(f"{v.measured:z.3f} ({claimed_exponent(v)}) in {v.headline}" for v in headlines)
        rows.append(f"| {claim.title} | {claim.summary} | {claim.rate} | {exponents} |")
    if proofs := read_statuses(reference / PROOFS):
        found = f"**{results_proved(proofs)} are [proved in Coq](docs/proofs.md).** {found}"
        column = ["Proved or simulated", "---", *(proved_or_simulated(name, proofs) for name in RATES)]
        rows = [f"{row} {cell} |" for row, cell in zip(rows, column, strict=True)]
    below_the_table = f"{exponents_summary(verdicts)} {ABOUT_THE_EXPONENTS}"
    return "\n".join(["", found, "", FIGURE, "", *rows, "", below_the_table, "", mutants.summary, "", ""])


def with_findings(readme: str, reference: Path) -> str:
    """Fill the README's two generated blocks, each of which lies between <!-- NAME --> and <!-- /NAME -->."""
    for name, text in (("opening", opening_text(reference)), ("headline", headline_text(reference))):
        before, start, rest = readme.partition(f"<!-- {name} -->\n")
        _, end, after = rest.partition(f"<!-- /{name} -->")
        if not end:
            raise InputError(f"the README needs the lines <!-- {name} --> and <!-- /{name} -->")
        readme = before + start + text + end + after
    return readme


def _source_hash(reference: Path) -> str:
    """PNG bytes vary between machines, so the figure carries a hash of what it was drawn from."""
    files = [
        *(f"report/{name}.py" for name in ("figures", "labels", "lines", "style")),
        "paper/headline.py",
        "paper/notation.py",
    ]
    return digest(read_rows(reference / "verdicts.csv"), [source_digest(PACKAGE / file) for file in files], PENS)


def write(results: Path, reference: Path = REFERENCE, readme: Path = PROJECT / "README.md") -> None:
    rows = read_rows(results / "verdicts.csv")
    names = list(dict.fromkeys(row["claim"] for row in rows))
    if set(names) != set(BUILT_IN_CLAIMS) or {(row["preset"], row["seed"]) for row in rows} != {("full", "0")}:
        raise InputError("the reference must come from the whole paper, with the full preset and seed 0")
    run = json.loads((results / "provenance.json").read_bytes())
    if run["customised"]:
        raise InputError("the reference must come from the full preset as it stands, with no setting changed")
    proofs = Outcome.load(results)
    if proofs.errors or not proofs.has_run:
        raise InputError(f"the reference must come from a run in which Coq accepted every proof. {proofs.summary}")
    record = {
        "preset": "full",
        "seed": 0,
        **{key: run[key] for key in ("format_version", "commit", "machine", "versions")},
        "coq": proofs.version,
        "article_text": docs.article_digest(),
    }
    write_text(reference / REFERENCE_RUN.name, json.dumps(record, indent=1) + "\n")
    for file in ("verdicts.csv", "article.pdf"):
        shutil.copyfile(results / file, reference / file)
    for table in (TRIALS, PROOFS):
        shutil.copyfile(results / "tables" / table, reference / table)
    figure = draw(headline_charts([Findings.load(results, name) for name in names]))
    figure.savefig(reference / "headline.png", dpi=DPI, metadata={"Source": _source_hash(reference)})
    write_text(readme, with_findings(readme.read_text(encoding="utf-8"), reference))


def stale(results: Path | None, reference: Path = REFERENCE, readme: Path = PROJECT / "README.md") -> list[str]:
    """List what no longer matches the reference: the README, the article, or the checks and proofs in `results`."""
    faults = []
    text = readme.read_text(encoding="utf-8")
    if text != with_findings(text, reference):
        faults.append("the README's findings")
    with Image.open(reference / "headline.png") as image:
        if image.info.get("Source") != _source_hash(reference):
            faults.append("the README's figure")
    if json.loads((reference / REFERENCE_RUN.name).read_bytes()).get("article_text") != docs.article_digest():
        faults.append("the article's text")
    if results:
        new, old = (read_verdicts(folder / "verdicts.csv") for folder in (results, reference))
        faults += [
            f"{v.claim}, {v.check}: {comparison}"
            for v, _, comparison in compare_all(new, old)
            if comparison not in ("identical", "agrees")
        ]
        if len(new) != len(old):
            faults.append("the number of checks")
        found, known = read_statuses(results / "tables" / PROOFS), read_statuses(reference / PROOFS)
        if found and (list(found) != list(known) or any(found[name] not in (known[name], NOT_RUN) for name in found)):
            faults.append("the statuses of the proofs")
    return faults


def main(action: str = "", results: str = "results") -> str | None:
    if action == "write":
        write(Path(results))
    elif action != "check":
        return __doc__
    if faults := stale(Path(results)):
        return "\n".join(["Out of date with the reference:", *faults])
    print("The run, the reference and the README agree.")
    return None


if __name__ == "__main__":
    try:
        sys.exit(main(*sys.argv[1:]))
    except (InputError, OSError) as error:
        sys.exit(f"Error: {error}")
