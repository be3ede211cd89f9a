"""A notebook's cells, as its page shows them."""

from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_raw_cell

from localregret.report.execute import cells_as_html


def test_tags_in_any_kind_of_cell_stay_text_and_code_is_coloured():
    text = "<script>alert(1)</script>"
    cells = [new_raw_cell(text), new_markdown_cell(text), new_code_cell(f"import os  # {text}")]
    page = BeautifulSoup(cells_as_html(new_notebook(cells=cells)), "html.parser")
    assert not page.find("script") and page.text.count(text) == 3
    assert page.select_one(".highlight .kn").text == "import"
