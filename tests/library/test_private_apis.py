"""What private_apis.py relies on, and that no other module relies on anything like it."""

import ast

import numba
import numpy as np
import pytest

from localregret import private_apis
from localregret.engine.lanes.numbers import LaneArray, load_lanes
from localregret.files import PACKAGE


def test_only_a_function_that_counts_references_can_allocate():
    def total(n):
        return np.ones(n).sum()

    assert numba.njit(**private_apis.reference_counting(True))(total)(3) == 3
    with pytest.raises(numba.NumbaError):
        numba.njit(**private_apis.reference_counting(False))(total)(3)


def test_the_ziggurats_layers_have_equal_areas():
    widths, heights = private_apis.wi_double * 2.0**52, private_apis.fi_double
    assert widths[-1] == pytest.approx(private_apis.ziggurat_nor_r) == 1 / private_apis.ziggurat_nor_inv_r
    assert heights[1:] == pytest.approx(np.exp(-(widths[1:] ** 2) / 2))
    assert widths[1:] * -np.diff(heights) == pytest.approx(widths[0] * heights[-1])
    assert private_apis.ki_double[2:] / 2.0**52 == pytest.approx(widths[1:-1] / widths[2:])


def test_an_intrinsic_reads_an_array_and_converts_an_integer():
    def add_three(out, numbers):
        out[0] = load_lanes(numbers) + 3

    out = LaneArray.of([np.zeros(1)])
    numba.njit(add_three)(out, np.arange(8.0))
    assert [out.lane(lane)[0] for lane in range(8)] == list(range(3, 11))


def test_a_handler_has_its_entry_in_the_exception_table():
    code = compile("try: a\nexcept: pass", "", "exec")
    entry = private_apis.exception_entries(code)[0]
    assert entry.start < entry.end <= entry.target and (entry.depth, entry.lasti) == (0, False)


def is_private(name):
    return name.startswith("_") and not name.endswith("__") and name != "_"


def private_names_in(tree):
    """Imports from a library's private parts, and private attributes of anything but an object of our own."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            for name in (f"{getattr(node, 'module', '') or ''}.{alias.name}".strip(".") for alias in node.names):
                if any(map(is_private, name.split("."))) or name.startswith(
                    ("numba.core", "numba.cpython", "numba.np")
                ):
                    yield name
        elif isinstance(node, ast.Attribute) and is_private(node.attr):
            yield node.attr


def test_no_other_module_uses_a_private_name_of_a_library():
    trees = {file: ast.parse(file.read_text()) for file in PACKAGE.rglob("*.py") if file.name != "private_apis.py"}
    nodes = [node for tree in trees.values() for node in ast.walk(tree)]
    ours = {node.name for node in nodes if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)}
    stored = [node for node in nodes if isinstance(getattr(node, "ctx", None), ast.Store)]
    ours |= {node.id for node in stored if isinstance(node, ast.Name)}
    ours |= {node.attr for node in stored if isinstance(node, ast.Attribute) and ast.unparse(node.value) == "self"}
    documented = {"_fields", "_replace", "_asdict", "_exit"}  # of NamedTuple, ast and os
    found = {(file.name, name) for file, tree in trees.items() for name in private_names_in(tree)}
    assert {(file, name) for file, name in found if name not in ours | documented} == set()
    assert set(private_names_in(ast.parse("from a._b import c; d._e()"))) == {"a._b.c", "_e"}
