"""The committed reference, and the README's headline, both from a full run.

python -m localregret.report.reference write|check [RESULTS]
"""

import re
import shutil
import sys
from pathlib import Path

import pandas as pd
from PIL import Image

from localregret.errors import InputError
from localregret.evidence.rerun import compare_all
from localregret.files import PACKAGE, PROJECT, digest, file_digest, read_rows, write_text
from localregret.paper.catalogue import BUILT_IN_CLAIMS
from localregret.paper.methods import LOOKS
from localregret.report.findings import HEADINGS, OURS, PAPER, Findings, headline_exponents, source_of
from localregret.report.layout import DPI
from localregret.report.mutants import Mutants
from localregret.report.overview import draw_headline
from localregret.report.verdicts import REFERENCE, markdown_table, read_verdicts

TRIALS = "mutants.csv"
_HEADLINE = re.compile(r"(?<=<!-- headline -->\n).*(?=<!-- /headline -->)", re.DOTALL)


def headline_table(reference: Path) -> str:
    verdicts = read_verdicts(reference / "verdicts.csv")
    statuses = {row["claim"]: row["status"] for row in read_rows(reference / "verdicts.csv")}
    mutants = Mutants(pd.read_csv(reference / TRIALS, keep_default_na=False).to_dict("records"))
    parts = [mutants.of_the_paper.summary + "\n"]
    for source in (PAPER, OURS):
        rows = [
            (
                name,
                "\n".join(headline_exponents([v for v in verdicts if v.claim == name])),
                _score(mutants, name),
                status,
            )
            for name, status in statuses.items()
            if source_of(name) == source
        ]
        columns = [HEADINGS[source], "Exponent: measured [99% interval] (claimed)", "Wrong learners rejected", "Status"]
        parts.append(markdown_table(pd.DataFrame(rows, columns=columns)))
    return "\n" + "\n".join(parts) + "\n"


def _score(mutants: Mutants, claim: str) -> str:
    survivors = ", ".join(survivor["mutant"] for survivor in mutants.survivors(claim))
    return mutants.rejected(claim) + f"; not {survivors}" * bool(survivors)


def _stamp(reference: Path) -> str:
    """PNG bytes vary between machines, so the figure carries a hash of what it was drawn from."""
    files = ["report/figures.py", "report/layout.py", "report/style.py", "paper/headline.py", "paper/notation.py"]
    return digest(read_rows(reference / "verdicts.csv"), [file_digest(PACKAGE / file) for file in files], LOOKS)


def write(results: Path, reference: Path = REFERENCE, readme: Path = PROJECT / "README.md") -> None:
    rows = read_rows(results / "verdicts.csv")
    names = list(dict.fromkeys(row["claim"] for row in rows))
    if set(names) != set(BUILT_IN_CLAIMS) or {(row["preset"], row["seed"]) for row in rows} != {("full", "0")}:
        raise InputError("the reference must come from the whole paper, with the full preset and seed 0")
    shutil.copyfile(results / "verdicts.csv", reference / "verdicts.csv")
    shutil.copyfile(results / "tables" / TRIALS, reference / TRIALS)
    figure = draw_headline([Findings.load(results, name) for name in names])
    figure.savefig(reference / "headline.png", dpi=DPI, metadata={"Source": _stamp(reference)})
    write_text(readme, _HEADLINE.sub(lambda _: headline_table(reference), readme.read_text(encoding="utf-8")))


def stale(results: Path | None, reference: Path = REFERENCE, readme: Path = PROJECT / "README.md") -> list[str]:
    """What no longer matches the reference: the README, its figure, or the run in `results`."""
    faults = []
    if _HEADLINE.findall(readme.read_text(encoding="utf-8")) != [headline_table(reference)]:
        faults.append("the README's table")
    with Image.open(reference / "headline.png") as image:
        if image.info.get("Source") != _stamp(reference):
            faults.append("the README's figure")
    if results:
        new, old = (read_verdicts(folder / "verdicts.csv") for folder in (results, reference))
        faults += [
            f"{v.claim}, {v.check}: {word}"
            for v, _, word in compare_all(new, old)
            if word not in ("identical", "agrees")
        ]
        faults += ["the number of checks"] * (len(new) != len(old))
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
