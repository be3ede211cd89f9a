"""Having Coq confirm that a compiled proof proves its statement, from no axiom but those of the standard library."""

import re
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from localregret.coq.build import compile_file
from localregret.coq.sources import module_of

ALLOWED_AXIOMS = [
    "Coq.Reals.ClassicalDedekindReals.sig_forall_dec",
    "Coq.Reals.ClassicalDedekindReals.sig_not_dec",
    "Coq.Logic.FunctionalExtensionality.functional_extensionality_dep",
    "Coq.Logic.Classical_Prop.classic",
    "Coq.Logic.ClassicalEpsilon.constructive_indefinite_description",
]
# Any other line that starts in column 0 of `Print Assumptions` is an assumption, or a check that was switched off.
_HEADINGS = ("Axioms:", "Closed under the global context")


@dataclass(frozen=True)
class Proof:
    name: str
    file: str
    line: int
    type: str
    """The full name of the statement that it must prove, or _ for any."""


def audit(folder: Path, proofs: Sequence[Proof], cores: int) -> tuple[list[str], dict[Proof, str]]:
    """Return the axioms that the sound proofs use, and each other proof with its fault."""
    # One audit of all the proofs walks through the real numbers only once. If it fails, each gets its own.
    axioms, fault = _audit_together(folder, proofs)
    if not fault:
        return sorted(axioms), {}
    with ThreadPoolExecutor(cores) as pool:
        alone = dict(zip(proofs, pool.map(lambda proof: _audit_together(folder, [proof]), proofs), strict=True))
    faults = {
        proof: f'File "./{proof.file}", line {proof.line}:\nError: {proof.name} {fault}'
        for proof, (_, fault) in alone.items()
        if fault
    }
    return sorted({axiom for used, _ in alone.values() for axiom in used}), faults


def _audit_together(folder: Path, proofs: Sequence[Proof]) -> tuple[list[str], str]:
    with tempfile.TemporaryDirectory(prefix="audit_", dir=folder) as temporary:
        place = Path(temporary)
        (place / "Audit.v").write_text(_script(proofs, place.name), encoding="utf-8")
        if error := compile_file(folder, f"{place.name}/Audit.v"):
            return [], f"is not a proof of its statement: {error.partition('Error:')[2].strip() or error}"
        printed = {file.stem: file.read_text(encoding="utf-8") for file in place.glob("*.out")}
    # Coq prints the shortest name that is unambiguous. So an axiom that imitates an allowed one is printed otherwise.
    allowed = {printed[f"axiom_{number}"].split()[0]: axiom for number, axiom in enumerate(ALLOWED_AXIOMS)}
    entries = [line for line in re.findall(r"^\S.*", printed["assumptions"], re.MULTILINE) if line not in _HEADINGS]
    names = [entry.partition(" :")[0].strip() for entry in entries]
    if foreign := [name.rstrip(".") for name in names if name not in allowed]:
        return [], f"rests on an admitted proof, a foreign axiom or a disabled check: {'; '.join(foreign)}"
    return [allowed[name] for name in names], ""


def _script(proofs: Sequence[Proof], output: str) -> str:
    """Nothing is imported, so that no notation or short name of the project can change what the audit says."""
    modules = [axiom.rpartition(".")[0] for axiom in ALLOWED_AXIOMS] + [module_of(proof.file) for proof in proofs]
    lines = [f"Require {module}." for module in dict.fromkeys(modules)]
    lines.append("Definition audited :=")
    lines += [f"  let _ : {proof.type} := @{module_of(proof.file)}.{proof.name} in" for proof in proofs]
    lines += ["  tt.", f'Redirect "{output}/assumptions" Print Assumptions audited.']
    lines += [f'Redirect "{output}/axiom_{number}" About {axiom}.' for number, axiom in enumerate(ALLOWED_AXIOMS)]
    return "\n".join(lines) + "\n"
