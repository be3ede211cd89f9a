"""The cache of compiled code: whatever becomes of it, the answer is right."""

import errno
from pathlib import Path

import llvmlite.binding
import numba
import numpy as np
import pytest
from numba.core.compiler import CompilerBase

from localregret.engine.compiler import CachingCompiler
from localregret.engine.vectors import dot


@pytest.fixture
def compiles(tmp_path, monkeypatch):
    """Whether a new process would compile `dot`, which must come out right."""
    monkeypatch.setenv("LOCALREGRET_CACHE", str(tmp_path))
    seen, original = [], CompilerBase.compile_extra
    monkeypatch.setattr(CompilerBase, "compile_extra", lambda self, f: seen.append(f) or original(self, f))

    def compiles(dtype=float):
        seen.clear()
        x = np.array([1, 2, 3], dtype)
        assert numba.njit(pipeline_class=CachingCompiler)(dot)(x, x) == 14
        return dot in seen

    return compiles


@pytest.mark.parametrize(
    "damage",
    [lambda code: b"", lambda code: code[: len(code) // 2], lambda code: code[:900] + b"\x0f\x0b" + code[902:]],
    ids=["empty", "truncated", "corrupt"],
)
def test_a_damaged_file_is_compiled_again(compiles, tmp_path, damage):
    assert compiles() and not compiles()
    (file,) = tmp_path.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert compiles() and not compiles()


def test_a_whole_file_under_another_name_is_not_trusted(compiles, tmp_path):
    assert compiles(float) and compiles(int)
    one, other = tmp_path.iterdir()
    other.write_bytes(one.read_bytes())
    assert compiles(float) != compiles(int)


def test_a_full_disk_only_costs_time(compiles, tmp_path, monkeypatch):
    def fill(path, code):
        path.touch()
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill)
    assert compiles() and compiles()
    assert not list(tmp_path.iterdir())


def test_another_processor_in_the_same_home_gets_its_own_code(compiles, monkeypatch):
    assert compiles()
    with monkeypatch.context() as elsewhere:
        elsewhere.setattr(llvmlite.binding, "get_host_cpu_features", llvmlite.binding.FeatureMap)
        assert compiles()
    assert not compiles()
