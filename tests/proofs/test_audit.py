"""Only a sound proof of the right statement is checked. These tests build small Coq projects of their own."""

import pytest
from helpers import needs_coq

from localregret.coq.outcome import Outcome, check
from localregret.errors import InputError

pytestmark = needs_coq
CLASSIC = "Coq.Logic.Classical_Prop.classic"
EITHER = "forall P : Prop, P \\/ ~ P"
SOUND = "Require Import Classical_Prop.\nTheorem {name} : Statements.{name}. Proof. exact classic. Qed."
FROM_FALSE = "Theorem {name} : Statements.{name}. Proof. destruct (%s). Qed."
# By the name of its statement: a proof that must fail, and a part of the error.
UNSOUND = {
    "admitted": ("Theorem admitted : Statements.admitted. Admitted.", "line 2:\nError: admitted rests on an admitted"),
    "foreign": ("Axiom magic : False.\n" + FROM_FALSE % "magic", "disabled check: foreign.magic"),
    "namesake": (
        "Module Coq. Module Logic. Module Classical_Prop. Axiom classic : False.\n"
        "End Classical_Prop. End Logic. End Coq.\n" + FROM_FALSE % CLASSIC,
        "Classical_Prop.classic",
    ),
    "unguarded": (
        "Unset Guard Checking. Fixpoint loop (n : nat) : False := loop n. Set Guard Checking.\n"
        + FROM_FALSE % "loop 0",
        "loop is assumed to be guarded",
    ),
    "negative": (
        "Unset Positivity Checking. Inductive bad := wrap : (bad -> False) -> bad. Set Positivity Checking.\n"
        "Definition no (b : bad) : False := match b with wrap f => f b end.\n" + FROM_FALSE % "no (wrap no)",
        "bad is assumed to be positive",
    ),
    "universes": ("Unset Universe Checking.\n" + SOUND, "universes relies on an unsafe hierarchy"),
    "weaker": (
        "Module Statements. Definition weaker := True. End Statements.\n"
        "Theorem weaker : Statements.weaker. Proof. exact I. Qed.",
        "weaker is not a proof of its statement",
    ),
    "commented": ("(*\nTheorem commented : Statements.commented. *)", "commented is not a proof of its statement"),
    "wrong": ("Theorem wrong : Statements.wrong.\nProof. exact I. Qed.", 'File "./theorems/wrong.v", line 3'),
    "downstream": ("Require LocalRegret.theorems.wrong.\n" + SOUND, 'File "./theorems/wrong.v", line 3'),
    "unfinished": ("(* " + SOUND, "theorems/unfinished.v"),
}


def checked(folder, proofs, unproved=(), other_files=None):
    names = [*proofs, *unproved]
    files = {f"theorems/{name}.v": text.replace("{name}", name) for name, text in proofs.items()} | (other_files or {})
    files = {file: f"From LocalRegret Require Statements.\n{text}\n" for file, text in files.items() if text}
    files["Statements.v"] = "".join(f"Definition {name} : Prop := {EITHER}.\n" for name in names)
    (folder / "source/theorems").mkdir(parents=True)
    for file, text in files.items():
        (folder / "source" / file).write_text(text)
    (folder / "source/_CoqProject").write_text("\n".join(["-Q . LocalRegret", *(other_files or {}), *files]))
    found = check(names, folder / "source", folder / "build", "8.16.1", cores=2)
    assert {file.suffix for file in (folder / "source").rglob("*")} == {"", ".v"}
    return found


def test_a_sound_proof_is_checked_with_its_axioms_and_an_admitted_one_is_not(tmp_path):
    found = checked(tmp_path, {"sound": SOUND, "admitted": UNSOUND["admitted"][0]}, unproved=["forgotten"])
    assert found.statuses == {"sound": "checked", "admitted": "failed", "forgotten": "missing"}
    assert found.axioms == [CLASSIC] and len(found.errors) == 2


@pytest.mark.slow
def test_each_unsound_proof_fails_with_its_cause_and_spares_the_others(tmp_path):
    found = checked(tmp_path, {"sound": SOUND} | {name: text for name, (text, _) in UNSOUND.items()})
    assert found.statuses == {"sound": "checked"} | dict.fromkeys(UNSOUND, "failed")
    assert [name for name, (_, cause) in UNSOUND.items() if not any(cause in error for error in found.errors)] == []
    assert len(found.errors) == len(UNSOUND) - 1  # `downstream` shares the error of `wrong`


@pytest.mark.slow
@pytest.mark.parametrize("text", ["Example met : False. Admitted.", "Example met : False := I.", None])
def test_an_admitted_broken_or_lost_file_of_instances_is_an_error(tmp_path, text):
    found = checked(tmp_path, {"sound": SOUND}, other_files={"Instances.v": text})
    (error,) = found.errors
    assert "Instances.v" in error and found.statuses == {"sound": "checked"}


def test_a_circle_of_imports_is_named(tmp_path):
    with pytest.raises(InputError, match=r"in a circle: .*theorems/a\.v"):
        checked(tmp_path, {"a": "Require LocalRegret.theorems.b.", "b": "Require LocalRegret.theorems.a."})


def test_a_failure_under_another_coq_names_both_versions():
    def summary(version):
        return Outcome(version, {"lemma": "failed"}, errors=["Error"]).summary

    assert "Coq 8.18.0 " in summary("8.18.0") and "written for Coq 8.16" in summary("8.18.0")
    assert "written for" not in summary("8.16.1")
