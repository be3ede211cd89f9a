"""Loading a user's Python file."""

import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from types import ModuleType

from localregret.errors import InputError
from localregret.files import digest


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """Turn an exception that passed through the user's file into a message that names the line."""
    try:
        yield
    except Exception as error:
        lines = [f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == str(path.resolve())]
        notes = "".join(f" ({note})" for note in getattr(error, "__notes__", []))
        # Compiled code leaves no frames, but the game notes the round.
        if not lines and "in round" not in notes:
            raise
        cause = error if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
        place = f"{path.name}, line {lines[-1]}" if lines else path.name
        raise InputError(f"{place}: {cause}{notes}") from None


@cache
def load(path: Path) -> tuple[ModuleType, str]:
    """Run the file as a module. Also return a hash of it, and of the files beside it that it imports."""
    path = path.resolve()
    try:
        source = path.read_bytes()
        code = compile(source, str(path), "exec")
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except SyntaxError as error:
        raise InputError(f"{path.name}, line {error.lineno}: {error.msg}") from None
    module = ModuleType(f"plugin_{digest(str(path))}")
    module.__file__, sys.modules[module.__name__] = str(path), module
    sys.path.append(str(path.parent))
    with blaming(path):
        exec(code, vars(module))
    imported = {Path(getattr(other, "__file__", None) or "") for other in list(sys.modules.values())}
    neighbours = sorted(file for file in imported if file.parent == path.parent and file.is_file())
    return module, digest(*(file.read_bytes() for file in neighbours))
