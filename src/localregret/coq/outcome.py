"""From the sources to a status for each statement."""

import json
import re
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path

from localregret.coq import sources
from localregret.coq.audit import Proof, audit
from localregret.coq.build import WRITTEN_FOR, compile_all
from localregret.files import FORMAT_VERSION, reading, require_format

CHECKED, FAILED, MISSING, NOT_RUN = "checked", "failed", "missing", "not run"


@dataclass(frozen=True)
class Outcome:
    """The contents of data/proofs.json."""

    version: str
    """That of the Coq on this machine. It is empty if there is none."""
    statuses: dict[str, str]
    axioms: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)

    @classmethod
    def load(cls, results: Path | str) -> "Outcome":
        path = Path(results, "data", "proofs.json")
        with reading(path):
            stored = json.loads(path.read_bytes())
            require_format(path, stored.pop("format_version", None))
            return cls(**stored)

    def as_json(self) -> str:
        return json.dumps({"format_version": FORMAT_VERSION, **asdict(self)}, indent=1)

    @property
    def has_run(self) -> bool:
        return NOT_RUN not in self.statuses.values()

    @property
    def summary(self) -> str:
        if not self.has_run:
            why = "in this run" if self.version else "on this machine, which has no Coq"
            return f"The proofs were not checked {why}."
        checked = list(self.statuses.values()).count(CHECKED)
        count = f"Coq {self.version} checked {checked} of the {len(self.statuses)} formal statements"
        if not self.errors:
            return f"{count}."
        is_another = not self.version.startswith(f"{WRITTEN_FOR}.")
        advice = (
            f" The proofs are written for Coq {WRITTEN_FOR}, so the version may be the cause." if is_another else ""
        )
        return f"{count}, and found {len(self.errors)} error(s).{advice}"


def check(names: Sequence[str], source: Path, build: Path, version: str, cores: int) -> Outcome:
    """Build a copy of the `source` folder in the empty folder `build`, and judge the statements with these names."""
    files = sources.files(source)
    for file in files:
        (build / file).parent.mkdir(parents=True, exist_ok=True)
        if (source / file).exists():  # otherwise Coq names the file that it cannot find
            shutil.copyfile(source / file, build / file)
    broken = compile_all(build, files, cores)
    proofs = [proof for file in files if (build / file).exists() for proof in _proofs_in(build, file, names)]
    axioms, faults = audit(build, [proof for proof in proofs if proof.file not in broken], cores)

    statuses, errors = {}, [*(broken[file] for file in files if file in broken), *faults.values()]
    for name in names:
        if own := [proof for proof in proofs if proof.name == name and proof.type != "_"]:
            statuses[name] = FAILED if any(proof.file in broken or proof in faults for proof in own) else CHECKED
        else:
            statuses[name] = MISSING
            errors.append(f"Error: {name} has no proof. _CoqProject lists no file in theorems/ with `Theorem {name}`.")
    return Outcome(version, statuses, axioms, list(dict.fromkeys(errors)))


def _proofs_in(folder: Path, file: str, names: Sequence[str]) -> Iterator[Proof]:
    """The proofs of these statements. Examples are audited too, since they show that hypotheses can be met."""
    for number, line in enumerate(sources.text_of(file, folder).splitlines(), start=1):
        if found := re.match(r"(Theorem|Example) ([\w']+)", line):
            keyword, name = found.groups()
            if keyword == "Example":
                yield Proof(name, file, number, "_")
            elif name in names and Path(file).parts[0] == "theorems":
                yield Proof(name, file, number, f"{sources.module_of(sources.STATEMENTS)}.{name}")
