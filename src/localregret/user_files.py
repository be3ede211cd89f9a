"""Loading a user's Python file, and reporting its errors by line."""

import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib import util
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType

from localregret.errors import InputError
from localregret.files import digest
from localregret.fingerprint.code import code_run_by, read_source


@contextmanager
def report_errors_in(path: Path) -> Iterator[None]:
    """Turn an exception that passed through the user's file into a message that names the line.

    That includes sys.exit(), which would otherwise end the run with the status of a success.
    """
    try:
        yield
    except (Exception, SystemExit) as error:
        lines = [f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == str(path.resolve())]
        notes = "".join(f" ({note})" for note in getattr(error, "__notes__", []))
        if isinstance(error, SystemExit):
            cause = f"sys.exit({'' if error.code is None else repr(error.code)}) was called, so there is no result"
        elif lines or "in round" in notes:  # compiled code has no traceback, but a game adds the round as a note
            cause = str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
        else:
            raise
        place = f"{path.name}, line {lines[-1]}" if lines else path.name
        raise InputError(f"{place}: {cause}{notes}") from None


@cache
def load(path: Path) -> ModuleType:
    """Run the file as a module. It can import what lies beside it."""
    path = path.resolve()
    try:
        code = compile(read_source(path), str(path), "exec")
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except (SyntaxError, ValueError) as error:  # before Python 3.11.4, a NUL byte raises ValueError
        raise InputError(_why_it_does_not_compile(path, error)) from None
    name = f"user_file_{digest(str(path))}"
    spec = util.spec_from_loader(name, SourceFileLoader(name, str(path)))
    assert spec
    sys.modules[name] = module = util.module_from_spec(spec)
    sys.path.append(str(path.parent))
    _refuse_shadowed_imports(path, name)
    with report_errors_in(path):
        exec(code, vars(module))
    return module


def _why_it_does_not_compile(path: Path, error: Exception) -> str:
    before, nul, _ = read_source(path).partition(b"\0")
    if nul:  # Python's error has no line number for a NUL byte
        line = before.count(b"\n") + 1
        return f"{path.name}, line {line}: it has a NUL byte; if the file is UTF-16, save it as UTF-8"
    assert isinstance(error, SyntaxError)
    return f"{path.name}, line {error.lineno}: {error.msg}" if error.lineno else f"{path.name}: {error.msg}"


def _refuse_shadowed_imports(path: Path, module: str) -> None:
    """Python holds only one module of each name, so claims in two folders cannot each import their own helper.py."""
    for name in {name.partition(".")[0] for name in code_run_by([module]).files} - {module, "localregret"}:
        beside = [file for file in (path.with_name(f"{name}.py"), path.parent / name / "__init__.py") if file.exists()]
        found = util.find_spec(name)
        if beside and found and Path(str(found.origin)) not in beside:
            raise InputError(f"{path.name} imports {name}, but {found.origin} hides {beside[0]}; rename one of them")
