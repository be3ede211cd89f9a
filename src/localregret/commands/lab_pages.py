"""A page of the report as one self-contained document, which is all that JupyterLab's HTML viewer can show.

The viewer puts a page in a sandboxed frame, and Jupyter refuses the requests that come from that frame.
"""

import base64
import mimetypes
from pathlib import Path
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup

_PAGES = ("report.html", "report/**/*.html", "notebooks/*.html")
_EMBEDDED_TYPES = ("image/", "text/css")


def is_report_page(page: Path, results: Path) -> bool:
    return page.suffix == ".html" and any(page in results.glob(pattern) for pattern in _PAGES)


def self_contained(page: Path, results: Path) -> str:
    """Return the page with its figures and style sheets embedded, and without the links that Jupyter would refuse."""
    html = BeautifulSoup(page.read_text(encoding="utf-8"), "html.parser")
    for selector, attribute in (("img[src]", "src"), ("link[rel=stylesheet]", "href")):
        for tag in html.select(selector):
            tag[attribute] = _embedded(str(tag[attribute]), page, results)
    for control in html.select("nav, a.skip, header details, header button"):
        control.extract()
    for link in html.select("a[href]"):
        if not urlsplit(str(link["href"])).scheme:
            link.name = "span"  # it keeps its class, since a status is a link with a colour
            del link["href"]
    if html.main:
        note = html.new_tag("p", attrs={"class": "quiet"})
        note.string = (
            "JupyterLab cannot follow links within the report, so they are switched off here. "
            f"Open other pages from the file browser, or open {page} directly in your web browser."
        )
        html.main.insert(0, note)
    return str(html)


def _embedded(address: str, page: Path, results: Path) -> str:
    """Return a data URL for an image or a style sheet in the results folder, and any other address as it is."""
    kind = mimetypes.guess_type(address)[0] or ""
    if urlsplit(address).scheme or not kind.startswith(_EMBEDDED_TYPES):
        return address
    file = (page.parent / unquote(address)).resolve()
    if not (file.is_file() and file.is_relative_to(results.resolve())):
        return address
    return f"data:{kind};base64,{base64.b64encode(file.read_bytes()).decode()}"
