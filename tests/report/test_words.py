"""Formulas, sentences and links."""

import math
import re
from dataclasses import replace
from importlib import import_module

import pandas as pd
import pytest
from bs4 import BeautifulSoup

import localregret as lr
from localregret.coq.outcome import Outcome
from localregret.evidence.check import Check, judge
from localregret.evidence.claim import EARNED
from localregret.evidence.estimate import Estimate
from localregret.experiments.store import write_frame
from localregret.paper import formal
from localregret.paper.catalogue import BUILT_IN_CLAIMS, PAPER_CLAIMS
from localregret.paper.methods import BY_THEOREM
from localregret.paper.pictures import PICTURES
from localregret.paper.theory.symbols import substitute
from localregret.report import commands, docs
from localregret.report.findings import Findings
from localregret.report.links import add_links
from localregret.report.markup import as_html
from localregret.report.opening import Opening
from localregret.report.pages import write_linked_page
from localregret.report.proofs import Proofs
from localregret.report.provenance import machines_of, rerun_command
from localregret.report.sentences import amount


def html_of(markdown):
    return BeautifulSoup(as_html(markdown), "html.parser")


def test_a_formula_holds_its_tex_and_no_second_copy_of_its_text():
    html = html_of('$\\frac{a}{b} <\n"c"$')
    (formula,) = html.select(".formula")
    assert (formula["data-tex"], html.text.strip()) == (r'$\frac{a}{b} < "c"$', 'ab<"c"')


@pytest.mark.parametrize(
    "latex",
    [
        r"\text{<script>x</script>}",
        r"\text{&lt;script&gt;x}",
        r"\href{javascript:x}{y}",
        r"\style{color:red}{x}",
        r"\class{alert}{x}",
        r"\color{red}{x}",
        r'" onclick="x',
        r"\frac{<img src=x>",
        "^",
    ],
)
def test_a_users_formula_stays_a_formula(latex):
    formula = html_of(f"${latex}$").select_one(".math")
    assert formula.text and not formula.select("script, img, [href], [style], math [class], [mathcolor], [onclick]")


def test_a_formula_may_have_a_tag():
    assert html_of(r"$$a = b \tag{7}$$").text.strip() == "a=b(7)"


def right_side_of(bound):
    nodes = bound.select("math > *")
    return nodes[[node.text for node in nodes].index("≤") + 1 :]


def value_of(node, symbols):
    """The value of MathML, read as arithmetic."""
    children = node.find_all(recursive=False)
    match node.name:
        case "mn":
            return float(node.text)
        case "mi" | "msub":
            return symbols[node.text]
        case "msubsup":
            return symbols[children[0].text + children[1].text] ** value_of(children[2], symbols)
        case "msup":
            return value_of(children[0], symbols) ** value_of(children[1], symbols)
        case "mfrac":
            return value_of(children[0], symbols) / value_of(children[1], symbols)
        case "msqrt":
            return math.sqrt(value_of_row(children, symbols))
    return value_of_row(children, symbols)


def value_of_row(nodes, symbols):
    python = "("
    for node in nodes:
        if node.name == "msup" and node.text.startswith(")"):  # the power of a bracket sits on its closing half
            python += f")**({value_of(node.contents[1], symbols)})"
        elif node.name != "mspace" and node.text != ".":
            token = node.text.replace("−", "-") if node.name == "mo" else f"({value_of(node, symbols)})"
            python += f"*{token}" if python.endswith(")") and token.startswith("(") else token
    return eval(f"{python})")


@pytest.mark.parametrize("name", [f"{kind}_{number}" for kind in ("theorem", "corollary") for number in range(2, 7)])
def test_the_two_bounds_on_a_page_are_those_that_are_checked(name):
    method, c, d, w, T, K = BY_THEOREM[int(name[-1])], lr.Constants(1.3, 0.7, 1.9), 3, 500, 7000, 2
    sigma = 0.2 * (name == "theorem_2")
    learner = method.tuned(c, d, w, K)
    eta, delta = learner.eta, getattr(learner, "delta", 1) * (1.7 if "theorem" in name else 1)
    known = {"c": c, "d": d, "w": w, "T": T, "K": K, "sigma": sigma, "eta": eta, "delta": delta}
    symbols = known | {
        "M": c.M,
        "L0": c.L0,
        "L1": c.L1,
        "η": eta,
        "δ": delta,
        "σ": sigma,
        "κ": d * eta * c.L0 / delta,
    }
    shown = html_of(import_module(BUILT_IN_CLAIMS[name]).CLAIM.statement).select(".block .formula")
    printed, ours = (value_of_row(right_side_of(bound), symbols) for bound in shown)
    assert printed == pytest.approx(substitute(method.restored or method.printed, known))
    assert ours == pytest.approx(sum(substitute(method.bound, known).values()))


def found(measured, reason="", is_users=False, **texts):
    check = Check("share", lambda _: [Estimate(*measured)], lambda _: (-math.inf, 1), kind="bound")
    return Findings(*[""] * 10, is_users, "", 0, "", [judge("mine", check, None, None, reason)], [], **texts).found


def test_a_claims_own_sentence_is_shown_only_if_every_check_passed():
    sentence = {"finding": "It held, at <<share>>% or <<share>>."}
    assert found([0.375], **sentence) == "It held, at 37.5% or 0.375."
    assert found([14.7], **sentence).startswith("1 of 1 check failed: “share” gave 14.7 times the bound, where")
    assert found([0.9, 0.1], **sentence).startswith("1 of 1 check could not be decided")
    assert re.fullmatch(r"1 of 1 check passed\. .* was 37\.5% of the bound\.", found([0.375]))


def test_our_own_sentence_survives_only_an_inconclusive_check_that_the_config_records():
    recorded = {"finding": "It was <<share>>.", "reason": "The windows are too short."}
    assert found([0.9, 0.1], **recorded).startswith("It was 0.9. 1 of 1 check could not be decided")
    assert "It was" not in found([14.7], **recorded) + found([0.9, 0.1], is_users=True, **recorded)


@pytest.mark.parametrize(
    ("kind", "accepted", "measured", "words"),
    [
        ("bound", (-math.inf, 1), 340.2, "340 times the bound, where at most 1 is accepted"),
        ("bound", (-math.inf, 1), 2591.7, "2,590 times the bound, where at most 1 is accepted"),
        ("bound", (-math.inf, 1), 1.0004, "1.0004 times the bound, where at most 1 is accepted"),
        ("bound", (0, 0), 0.25, "0.25, where [0, 0] is accepted"),
        ("floor", (1, math.inf), 0.5, "0.5 times the lower bound, where at least 1 is accepted"),
        ("exponent", (-1.1, -0.9), -0.5, "an exponent of -0.500, where [-1.1, -0.9] is accepted"),
        ("bound", (-math.inf, 1), math.nan, "no value, because a run diverged"),
    ],
)
def test_a_failure_is_given_with_its_amount(kind, accepted, measured, words):
    check = Check("check", lambda _: [Estimate(measured)], lambda _: accepted, kind=kind)
    assert amount(judge("mine", check, None, None)).startswith(words)


ALL_PASSED = dict.fromkeys(PAPER_CLAIMS, "consistent as stated")
ALL_CHECKED = {name: "checked" for _, name in formal.rows()}


@pytest.mark.parametrize(
    ("run", "words"),
    [
        ({"statuses": ALL_PASSED | {"lemma_2": "contradicted"}}, "does not confirm.* 14 of the 15 results"),
        ({"statuses": ALL_PASSED | {"lemma_2": "inconclusive"}}, "undecided.* 14 of the 15 results"),
        ({"statuses": {"lemma_2": "consistent as stated"}}, "only part of the paper.* simulated 1 of the paper's 15"),
        ({"statuses": {}}, "only part of the paper.* simulated none"),
        ({"preset": "smoke"}, "smoke test"),
        ({"proofs": ALL_CHECKED | {"lemma_1": "failed"}}, "did not accept every proof.* proofs of 14 of the 15"),
        ({"coq_ran": False}, "rates hold.* in the reference run, but did not run here"),
        ({"further_failures": 2}, "rates hold.* 2 checks of our own further results failed"),
    ],
)
def test_only_the_third_sentence_of_the_opening_depends_on_the_run(run, words):
    complete = Opening(ALL_PASSED, ALL_CHECKED)
    *general, found = replace(complete, **run).sentences
    assert general == complete.sentences[:2] and re.search(words, found)
    assert ("rates hold" in found) == ("rates hold" in words)
    assert re.search("rates hold.* all 15 results in the paper passed.* of all 15", complete.sentences[2])


def test_commands_are_those_of_a_clone_or_of_an_installed_package(monkeypatch, tmp_path):
    def printed():
        rerun = rerun_command("lemma_1", {"preset": "full", "seed": 0, "claim_files": []}, {})
        return rerun, re.findall("`(.*?)`", Proofs(Outcome("8.16.1", {"lemma_1": "not run"}), {}).summary)

    assert printed() == ("./reproduce lemma_1", ["./reproduce proofs"])
    monkeypatch.setattr(commands, "PROJECT", tmp_path)  # like a wheel's files, it has no scripts
    assert printed() == ("localregret reproduce lemma_1", ["localregret reproduce proofs"])


def test_a_machine_is_listed_once_whichever_libraries_its_jobs_imported(monkeypatch, tmp_path):
    monkeypatch.setattr("localregret.report.provenance.is_unchanged_output", lambda _: True)
    laptop, node = ({"CPU": name, "System": "Linux", "Python": "3.12.1"} for name in ("laptop", "node"))
    origins = [(laptop, {"numpy": "2"}), (laptop, {"numpy": "2", "scipy": "1"}), (node, {"numpy": "3"})]
    shards = [tmp_path / f"{number}.parquet" for number in range(3)]
    for shard, (machine, versions) in zip(shards, origins, strict=True):
        write_frame(shard, pd.DataFrame({"regret": [1.0]}), {"machine": machine, "versions": versions})
    machines = machines_of({"shards": shards, "machine": laptop, "versions": {"numpy": "2"}})
    assert [(machine.simulation_jobs, machine.wrote_report, machine.libraries) for machine in machines] == [
        (2, True, {"numpy 2", "scipy 1"}),
        (1, False, {"numpy 3"}),
    ]


def test_a_sentence_may_quote_only_checks_that_exist():
    with pytest.raises(lr.InputError, match="Did you mean 'total regret / our upper bound'"):
        replace(import_module(BUILT_IN_CLAIMS["corollary_3"]).CLAIM, finding="<<total regret/our upper bound>>")


def test_labels_are_always_linked_and_terms_once_a_section():
    html = "<p>B1, B13, B131, Theorem 2, Theorem 2.4. A frozen\nlearner; lower bounds; a lower bound.</p>"
    html += "<code>B1</code><h2>Lower bound</h2>lower bound"
    page = BeautifulSoup(html, "html.parser")
    add_links(page, "../", "here.html", docs.definitions("errata") | {"Theorem 2": "theorem_2.html"}, {})
    assert [(link.text, link["href"].removeprefix("../report/docs/")) for link in page.select("a")] == [
        ("B1", "errata.html#b1"),
        ("B13", "errata.html#b13"),
        ("Theorem 2", "../theorem_2.html"),
        ("frozen\nlearner", "algorithms.html#frozen-learner"),
        ("lower bounds", "glossary.html#lower-bound"),
        ("lower bound", "glossary.html#lower-bound"),
    ]


def test_on_a_phone_a_cell_is_labelled_by_its_heading_even_if_that_is_a_formula(tmp_path):
    table = as_html("| Learner | Speed $V$ | $m$ |\n|---|---|---|\n| OGD | 1 | 2 |")
    context = {"claim": {"name": "mine", "title": "Mine"}, "project": {"title": "Mine"}, "cells": table}
    page = BeautifulSoup(write_linked_page(tmp_path, "a.html", "notebook.html", **context).read_text(), "html.parser")
    assert [cell.get("data-label") for cell in page.select("td")] == [None, "Speed V", "m"]


def test_the_docs_define_every_label_and_status_and_have_a_section_for_each_picture():
    assert set(docs.definitions("errata")) == {f"B{n}" for n in range(1, 24)} | {f"C{n}" for n in range(1, 15)}
    assert set(EARNED) <= set(docs.definitions("method"))
    assert set(PICTURES) == {href.partition("#")[2] for href in docs.definitions("instances").values()}
