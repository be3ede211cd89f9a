"""Formulas, sentences and links."""

import math
import re
from dataclasses import replace
from importlib import import_module

import pytest
from bs4 import BeautifulSoup

import localregret as lr
from localregret.evidence.check import Check, judge
from localregret.evidence.claim import EARNED
from localregret.evidence.estimate import Estimate
from localregret.paper.catalogue import BUILT_IN_CLAIMS
from localregret.paper.methods import BY_THEOREM
from localregret.paper.pictures import PICTURES
from localregret.paper.theory.symbols import substitute
from localregret.report import docs
from localregret.report.findings import Findings
from localregret.report.links import add_links
from localregret.report.markup import as_html


def texts_of(markdown, selector=".as-text"):
    return [text.text for text in BeautifulSoup(as_html(markdown), "html.parser").select(selector)]


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"\frac{a + b}{c d}", "(a + b)/(cd)"),
        (r"\frac{1}{2} x", "1/2 x"),
        (r"\frac{a/b}{c}", "(a/b)/c"),
        (r"x_{t+1} = x_t - \eta g_t", "x_(t + 1) = x_t − ηg_t"),
        (r"-\sqrt{w + 1} \le 2 \sin x", "−√(w + 1) ≤ 2 sin x"),
        (r"\lVert p \rVert^2", "‖p‖^2"),
        (r"\frac{1}{(a + b)(c + d)}", "1/((a + b)(c + d))"),
    ],
)
def test_a_formula_copies_as_text_that_means_the_same(latex, text):
    assert texts_of(f"${latex}$") == [text]


@pytest.mark.parametrize(
    "latex",
    [r"\text{<script>x</script>}", r"\href{javascript:x}{y}", r"\style{color:red}{x}", r"\frac{<img src=x>", "^"],
)
def test_a_users_formula_stays_a_formula(latex):
    html = BeautifulSoup(as_html(f"${latex}$"), "html.parser")
    assert html.select(".formula") and not html.select("script, img, [href], [style]")


def test_a_formula_may_have_a_tag():
    assert "".join(texts_of(r"$$a = b \tag{7}$$", "math")) == "a=b(7)"


def value_of(text, symbols):
    """A copied formula, read as arithmetic."""
    tokens = re.findall(r"L_\d|\d+|\S", text.replace("−", "-"))
    python = ""
    for before, token in zip(["(", *tokens], tokens, strict=False):
        is_product = (before[-1].isalnum() or before == ")") and (token[0].isalnum() or token in "(√")
        word = {"^": "**", "√": "ROOT**"}.get(token, token)
        python += "*" * is_product + word

    class Root:
        def __pow__(self, number):
            return math.sqrt(number)

    return eval(python, symbols | {"ROOT": Root()})


@pytest.mark.parametrize("name", [f"{kind}_{number}" for kind in ("theorem", "corollary") for number in range(2, 7)])
def test_the_two_bounds_on_a_page_are_those_that_are_checked(name):
    method, c, d, w, T, K = BY_THEOREM[int(name[-1])], lr.Constants(1.3, 0.7, 1.9), 3, 500, 7000, 2
    sigma = 0.2 * (name == "theorem_2")
    learner = method.tuned(c, d, w, K)
    eta, delta = learner.eta, getattr(learner, "delta", 1) * (1.7 if "theorem" in name else 1)
    known = {"c": c, "d": d, "w": w, "T": T, "K": K, "sigma": sigma, "eta": eta, "delta": delta}
    symbols = known | {
        "M": c.M,
        "L_0": c.L0,
        "L_1": c.L1,
        "η": eta,
        "δ": delta,
        "σ": sigma,
        "κ": d * eta * c.L0 / delta,
    }
    shown = texts_of(import_module(BUILT_IN_CLAIMS[name]).CLAIM.statement, ".block .as-text")
    printed, ours = (value_of(text.partition("≤")[2].rstrip("."), symbols) for text in shown)
    assert printed == pytest.approx(substitute(method.restored or method.printed, known))
    assert ours == pytest.approx(sum(substitute(method.bound, known).values()))


def found(measured, **texts):
    check = Check("share", lambda _: [Estimate(*measured)], lambda _: (-math.inf, 1), kind="bound")
    return Findings(*[""] * 10, False, "", 0, "", [judge("mine", check, None, None)], [], **texts).found


def test_a_claims_own_sentence_is_shown_only_if_every_check_passed():
    sentence = {"finding": "It held, at <<share>>% or <<share>>."}
    assert found([0.375], **sentence) == "It held, at 37.5% or 0.375."
    assert found([14.7], **sentence).startswith("1 of the 1 checks failed: “share” gave 14.7, where at most 1 is")
    assert found([0.9, 0.1], **sentence).startswith("1 of the 1 checks could not be settled")
    assert found([0.375]) == "All 1 checks passed. At its extreme, the mean was 37.5% of the bound."


def test_a_sentence_may_quote_only_checks_that_exist():
    with pytest.raises(lr.InputError, match="Did you mean 'regret / bound'"):
        replace(import_module(BUILT_IN_CLAIMS["corollary_3"]).CLAIM, finding="<<regret/bound>>")


def test_labels_are_always_linked_and_terms_once_a_section():
    html = "<p>B1, B13, B131, Theorem 2, Theorem 2.4. A frozen\nlearner; floors; a floor.</p>"
    html += "<code>B1</code><h2>Floor</h2>floor"
    page = BeautifulSoup(html, "html.parser")
    add_links(page, "../", "here.html", docs.definitions("errata") | {"Theorem 2": "theorem_2.html"}, {})
    assert [(link.text, link["href"].removeprefix("../report/docs/")) for link in page.select("a")] == [
        ("B1", "errata.html#b1"),
        ("B13", "errata.html#b13"),
        ("Theorem 2", "../theorem_2.html"),
        ("frozen\nlearner", "algorithms.html#frozen-learner"),
        ("floors", "glossary.html#floor"),
        ("floor", "glossary.html#floor"),
    ]


def test_the_docs_define_every_label_and_status_and_have_a_section_for_each_picture():
    assert set(docs.definitions("errata")) == {f"B{n}" for n in range(1, 23)} | {f"C{n}" for n in range(1, 15)}
    assert set(EARNED) <= set(docs.definitions("method"))
    assert set(PICTURES) == {href.partition("#")[2] for href in docs.definitions("instances").values()}
