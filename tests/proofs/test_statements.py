"""The Coq sources, the claims and the report's words must not drift apart. None of this needs Coq."""

import re
from types import SimpleNamespace

import pytest

from localregret.coq import sources
from localregret.coq.outcome import Outcome
from localregret.paper import formal
from localregret.paper.catalogue import BUILT_IN_CLAIMS, PAPER_CLAIMS
from localregret.report.proofs import Proofs

STATEMENTS = sources.definitions(sources.STATEMENTS)
ALL_CHECKED = dict.fromkeys(STATEMENTS, "checked")
NOT_RUN = dict.fromkeys(STATEMENTS, "not run")


def test_every_statement_is_read_whole_with_its_comment():
    text = sources.text_of(sources.STATEMENTS)
    assert list(STATEMENTS) == re.findall(r"\bDefinition (\w+)", text)
    assert all(found.comment and f"{found.code}\n\n" in f"{text}\n" for found in STATEMENTS.values())


def test_every_statement_belongs_somewhere_and_every_name_is_known():
    assert [name for claim, name in formal.rows() if not claim or name not in STATEMENTS] == []
    assert set(PAPER_CLAIMS) | set(formal.LEFT) <= set(formal.STATEMENTS) <= set(BUILT_IN_CLAIMS)


def test_the_coq_project_lists_every_file():
    assert set(sources.files()) == {str(file.relative_to(sources.FOLDER)) for file in sources.FOLDER.rglob("*.v")}


def test_every_statement_is_applied_to_an_instance():
    code = re.sub(r"\(\*.*?\*\)", "", sources.text_of("Instances.v"), flags=re.DOTALL)
    assert {name for claim, name in formal.rows() if claim != "instances"} <= set(re.findall(r"\w+", code))


def test_a_statement_is_shown_with_the_bounds_that_it_uses_at_any_depth():
    used = [bound.name for bound in sources.bounds_used_by([STATEMENTS["theorem_6"]])]
    assert used == ["residual_gain", "lemma_3_bound", "theorem_6_bound"]


@pytest.mark.parametrize(
    ("name", "source", "statuses", "reference", "words"),
    [
        ("lemma_3", "paper", ALL_CHECKED, {}, "proved, and simulated"),
        ("staircase", "ours", ALL_CHECKED, {}, "proved in part, and simulated"),
        ("real_data", "ours", ALL_CHECKED, ALL_CHECKED, "simulated"),
        ("corollary_3", "retuned", ALL_CHECKED, ALL_CHECKED, "simulated"),
        ("lemma_3", "paper", NOT_RUN, ALL_CHECKED, "proved in the reference run, and simulated"),
        ("lemma_3", "paper", NOT_RUN, {}, "simulated"),
        (
            "lemma_3",
            "paper",
            ALL_CHECKED | {"lemma_3_mean": "failed"},
            ALL_CHECKED,
            "simulated, but Coq did not accept its proof",
        ),
    ],
)
def test_a_result_is_called_proved_only_on_coqs_word(name, source, statuses, reference, words):
    assert Proofs(Outcome("8.16.1", statuses), reference).evidence(SimpleNamespace(name=name, source=source)) == words


def test_without_coq_the_report_quotes_the_reference_run_and_says_how_to_install_it():
    summary = Proofs(Outcome("", NOT_RUN), ALL_CHECKED | {"lemma_1": "failed"}).summary
    assert "not checked on this machine" in summary and "apt install coq" in summary
    assert f"reference run, Coq checked {len(STATEMENTS) - 1} of" in summary and "14 of the paper's 15" in summary
