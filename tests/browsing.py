"""Reading a report in Chromium and in Firefox, as a reviewer would."""

import re
import shutil
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from firefox import FIREFOX
from playwright.sync_api import sync_playwright

PAPER = "https://proceedings.mlr.press/v195/guan23a.html"
# The shell has the same engine, and no window to paint.
CHROMIUM = shutil.which("chromium-headless-shell") or shutil.which("chromium")
needs_chromium = pytest.mark.skipif(not CHROMIUM, reason="chromium is not installed")
needs_firefox = pytest.mark.skipif(not FIREFOX, reason="Firefox is not installed")
# The first is a window of 320 pixels less a scroll bar, which the headless browser does not draw.
WIDTHS = [305, 710, 810, 900, 1030, 1400]

# What sticks out of the window, or is hidden in a box that scrolls.
# Only a notebook's own tables may scroll.
CUT_OFF = """() => [...document.querySelectorAll("header > *, main :is(p, li, td, dd, h1, pre, img, a, .math, math)")]
    .filter(e => !e.closest(".output_html") && e.checkVisibility())
    .filter(e => e.getBoundingClientRect().right > innerWidth + 1 || e.getBoundingClientRect().left < -1
        || (e.matches(".math.block") && e.scrollWidth > e.clientWidth + 6))
    .map(e => e.textContent.slice(0, 80))"""
# By the formula of the Web Content Accessibility Guidelines.
LEAST_CONTRAST = """() => {
    const light = colour => colour.match(/[\\d.]+/g).slice(0, 3).map(c => c / 255)
        .map(c => c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4)
        .reduce((sum, c, i) => sum + c * [0.2126, 0.7152, 0.0722][i], 0);
    const behind = e => {
        const colour = getComputedStyle(e).backgroundColor;
        return colour === "rgba(0, 0, 0, 0)" ? behind(e.parentElement) : colour;
    };
    const texts = document.querySelectorAll("body :is(p, a, td, dt, pre, pre span, math, figcaption, button)");
    const ratios = [...texts].map(e => {
        const both = [light(getComputedStyle(e).color), light(behind(e))];
        return (Math.max(...both) + 0.05) / (Math.min(...both) + 0.05);
    });
    return [light(behind(document.body)), Math.min(...ratios)];
}"""
NAVIGATION_IN_VIEW = """() => {
    scrollTo(0, document.body.scrollHeight);
    return [...document.querySelectorAll("#site-menu > summary, .beside > nav a")]
        .filter(e => e.checkVisibility()).map(e => e.getBoundingClientRect().top).some(y => y >= 0 && y < innerHeight);
}"""
LINKS_APART_FROM_THE_CITATION = "[...document.links].filter(a => !a.closest('#citation')).map(a => a.href)"
TEXT_WITHOUT = "hidden => (document.querySelectorAll(hidden).forEach(e => e.remove()), document.body.innerText)"


@contextmanager
def browser_page(**options):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-background-networking"])
        yield browser.new_page(**options)


def copied(page, selector=None):
    """What the clipboard holds after Ctrl-C, on this element or else on the current selection."""
    if selector:
        page.evaluate("selector => getSelection().selectAllChildren(document.querySelector(selector))", selector)
    page.keyboard.press("Control+C")
    page.evaluate("() => document.body.appendChild(document.createElement('textarea')).focus()")
    page.keyboard.press("Control+V")
    return page.evaluate("() => { const box = document.activeElement; box.remove(); return box.value.trim(); }")


def read_every_page(results, with_docs=True):
    """Follow every link from the first page, with no network. The docs' pages look the same in every run."""
    waiting, seen, faults = [results / "report.html"], set(), []
    ids = cache(lambda file: set(re.findall(r' id="([^"]+)"', file.read_text())))
    with browser_page(offline=True) as page:
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("pageerror", faults.append)
        page.on("request", lambda request: request.url.startswith(("file:", "data:")) or faults.append(request.url))
        while waiting:
            if (file := waiting.pop()) in seen:
                continue
            seen.add(file)
            if file.suffix == ".html":
                page.goto(file.as_uri())
                for link in map(urlsplit, set(page.evaluate(LINKS_APART_FROM_THE_CITATION)) - {PAPER}):
                    target = Path(unquote(link.path))
                    assert link.scheme == "file" and target.is_file() and target.is_relative_to(results), (file, link)
                    assert not link.fragment or unquote(link.fragment) in ids(target), (file, link)
                    waiting.append(target)
                if with_docs or file.parent.name != "docs":
                    faults += [f"{file.name}: {fault}" for fault in [*faults_of_themes(page), *faults_of(page)]]
    assert not faults, "\n".join(map(str, faults))
    assert {*results.glob("report/claims/*.html"), *results.glob("notebooks/*.html")} <= seen
    downloads = [file.name for file in seen if file.suffix != ".html"]
    assert len(downloads) == len(set(downloads))


def faults_of_themes(page):
    for theme in ("dark", "light"):
        page.emulate_media(color_scheme=theme)
        background, contrast = page.evaluate(LEAST_CONTRAST)
        if (background < 0.1) != (theme == "dark") or contrast < 4.5:
            yield f"the {theme} theme has a background of {background:.2f} and a contrast of {contrast:.1f}"


def faults_of(page):
    """What is wrong with the open page's images, layout and formulas. It removes parts of the page as it looks."""
    if not page.evaluate("[...document.images].every(i => i.naturalWidth > 0)"):
        yield "an image is missing"
    if not page.evaluate("[...document.images].every(i => /svg$/.test(i.src) || i.closest('.notebook'))"):
        yield "a figure of the report is not a vector image"
    if not page.evaluate("[...document.images].every(i => i.alt && !/No description/.test(i.alt))"):
        yield "an image has no text"
    if not page.evaluate("document.fonts.load('1em \"Report Math\"').then(fonts => fonts.length)"):
        yield "the font for formulas is missing"
    for width in WIDTHS:
        page.set_viewport_size({"width": width, "height": 700})
        yield from (f"cut off at {width}: {text}" for text in page.evaluate(CUT_OFF))
        if page.evaluate("document.documentElement.scrollWidth") > width:
            yield f"it scrolls sideways at {width}"
        if not page.evaluate(NAVIGATION_IN_VIEW):
            yield f"no navigation is in view at {width}"
    if page.evaluate("document.querySelectorAll('.math:not(:has(math))').length"):
        yield "a formula is not MathML"
    yield from re.findall(r"\$|\\[a-zA-Z]+|\*\*|<<|docs/\w+\.md", page.evaluate(TEXT_WITHOUT, "pre, code"))
    # A label is a link, except where it is being defined.
    unlinked = page.evaluate(TEXT_WITHOUT, "a, .math, .unlinked, .output_html, [id] > strong, [id] > td > strong")
    yield from (f"{label} is no link" for label in re.findall(r"\b[BC]\d+\b", unlinked))
