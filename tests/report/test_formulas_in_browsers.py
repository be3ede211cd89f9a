"""How formulas look, copy and print, in Chromium and in Firefox."""

import io
import shutil
import subprocess

import numpy as np
import pytest
from browsing import browser_page, copied, needs_chromium, needs_firefox
from firefox import firefox_page
from PIL import Image

from localregret.report.markup import as_html
from localregret.report.pages import write_linked_page

pytestmark = pytest.mark.slow
RATE = r"$O(T/(\eta w) + \delta^2 T + d^2 \eta T)$"
BOUND = r"$$\frac{R}{T} \le \frac{4M}{\eta w} + 73$$"
TEXT = rf"""
Before {RATE} after.

{BOUND}

Plain words.

> A long sum, $a_1 b_1 + a_2 b_2 + a_3 b_3 + a_4 b_4 + a_5 b_5$, in a narrow column.

### $\boxed{{a + b}}$

#### $\cancel{{\phantom{{MMM}}}}$
"""
# The points at which the mouse can start or end a drag.
PLACES = """() => {
    const paragraph = document.querySelector(".notebook p");
    const words = index => {
        const range = new Range();
        range.selectNode(paragraph.childNodes[index]);
        return range.getBoundingClientRect();
    };
    const symbols = [...paragraph.querySelectorAll("mi, mo, mn")].map(e => e.getBoundingClientRect());
    const at = (box, share) => [box.left + share * box.width, box.top + box.height / 2];
    return {
        "line start": at(words(0), 0.02),
        "first symbol": at(symbols[0], 0.2),
        "early symbol": at(symbols[2], 0.5),
        "late symbol": at(symbols.at(-3), 0.5),
        "last symbol": at(symbols.at(-1), 0.8),
        "line end": at(words(2), 0.99),
    };
}"""


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    """A page of the report that shows TEXT."""
    claim = {"name": "mine", "title": "Mine"}
    context = {"claim": claim, "project": {"title": "Formulas"}, "cells": as_html(TEXT)}
    return write_linked_page(tmp_path_factory.mktemp("formulas"), "page.html", "notebook.html", **context).as_uri()


@pytest.fixture(
    scope="module",
    params=[pytest.param(browser_page, marks=needs_chromium), pytest.param(firefox_page, marks=needs_firefox)],
    ids=["chromium", "firefox"],
)
def browser(request):
    with request.param() as page:
        page.set_viewport_size({"width": 900, "height": 700})
        yield page


@pytest.fixture
def page(browser, address):
    browser.goto(address)
    return browser


@pytest.mark.parametrize(
    ("start", "end", "pasted"),
    [
        ("first symbol", "last symbol", RATE),
        ("last symbol", "first symbol", RATE),
        ("early symbol", "late symbol", RATE),
        ("line start", "early symbol", f"Before {RATE}"),
        ("line start", "last symbol", f"Before {RATE}"),
        ("line end", "late symbol", f"{RATE} after."),
        ("line start", "line end", f"Before {RATE} after."),
    ],
)
def test_a_formula_copies_whole_however_the_mouse_is_dragged(page, start, end, pasted):
    places = page.evaluate(PLACES)
    page.mouse.move(*places[start])
    page.mouse.down()
    page.mouse.move(*np.mean([places[start], places[end]], axis=0).tolist())
    page.mouse.move(*places[end])
    page.mouse.up()
    assert copied(page) == pasted


def test_a_passage_copies_with_its_formulas_and_its_line_breaks(page):
    lines = [line for line in copied(page, ".notebook").splitlines() if line]
    assert lines[:3] == [f"Before {RATE} after.", BOUND, "Plain words."]
    assert copied(page, "mfrac mi") == BOUND
    assert copied(page, ".block + p") == "Plain words."


def test_a_long_formula_wraps_and_keeps_the_comma_that_follows_it(page):
    widths_with_a_fault = """() => {
        const column = document.querySelector("blockquote p");
        const lastPiece = column.querySelector("math:last-of-type");
        const comma = new Range();
        comma.selectNode(column.querySelector(".unbroken").lastChild);
        return Array.from({length: 300}, (_, index) => 120 + index).filter(width => {
            column.style.width = `${width}px`;
            const gap = comma.getBoundingClientRect().left - lastPiece.getBoundingClientRect().right;
            return column.scrollWidth > width + comma.getBoundingClientRect().width || Math.abs(gap) > 2;
        });
    }"""
    assert page.evaluate(widths_with_a_fault) == []


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="pdftotext is not installed")
def test_a_formula_prints_once(page):
    printed = subprocess.run(["pdftotext", "-", "-"], input=page.pdf(), capture_output=True, check=True).stdout
    assert printed.count(b"73") == 1


def ink_in(page, selector):
    """Which pixels are dark in the smallest rectangle around this element's ink."""
    box = page.evaluate("selector => document.querySelector(selector).getBoundingClientRect().toJSON()", selector)
    screen = Image.open(io.BytesIO(page.screenshot())).convert("L")
    ink = screen.crop((box["left"], box["top"] - 3, box["right"], box["bottom"] + 3)).point(lambda grey: grey < 200)
    return np.array(ink.crop(ink.getbbox()), dtype=bool)


def test_a_boxed_formula_has_four_sides_and_a_cancelled_one_its_stroke(page):
    box = ink_in(page, "h3")
    assert min(side.mean() for side in (box[0], box[-1], box[:, 0], box[:, -1])) > 0.9
    stroke = ink_in(page, "h4")
    assert stroke[-3:, :5].any() and stroke[:3, -5:].any() and not stroke[:3, :5].any()
