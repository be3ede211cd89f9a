"""Reading a user's config files, with errors that name the file and the line.

Snakemake reads these files too, but its result is not used: it takes 010 for 8, and lets a repeated key pass.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ruamel.yaml.error import MarkedYAMLError, YAMLError

from localregret.errors import InputError
from localregret.experiments.presets import parse_yaml

MAX_DEPTH = 16
MAX_VALUES = 100_000
_TOO_DEEP = f"the settings are nested more than {MAX_DEPTH} deep"


def read_config_file(file: Path) -> dict[str, Any]:
    if file.is_fifo():
        raise InputError(f"{file} is a pipe, but a config is read more than once; save it as a file")
    try:
        text = file.read_text(encoding="utf-8")
    except OSError as error:
        raise InputError(f"cannot read {file}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise InputError(f"{file} is not UTF-8 text; save it as UTF-8") from None
    settings = _parse(text, str(file))
    if not isinstance(settings, dict):
        raise InputError(f"{file} has no settings, such as seed: 7")
    return settings


def check_config_flags(pairs: Iterable[str]) -> None:
    """Refuse a --config value that is bad YAML or repeats a key. Snakemake would accept either."""
    for pair in pairs:
        key, _, text = pair.partition("=")
        _parse(text, f"--config {key}")


def _parse(text: str, source: str) -> object:
    try:
        settings = parse_yaml(text)
        _require_modest_size(settings)
    except MarkedYAMLError as error:
        raise InputError(f"{source}, {_describe(error, text)}") from None
    except RecursionError:
        raise InputError(f"{source}: {_TOO_DEEP}") from None
    except (YAMLError, ValueError, TypeError) as error:  # such as the date 2024-13-01, or a mapping used as a key
        raise InputError(f"{source}: {error}") from None
    return settings


def _describe(error: MarkedYAMLError, text: str) -> str:
    """The problem with its line, and the line before, which often holds the cause."""
    number = (error.problem_mark or error.context_mark).line + 1
    problem = " ".join(filter(None, [error.context, error.problem]))
    lines = text.splitlines()[max(number - 2, 0) : number]
    # repr makes a tab or a no-break space visible.
    return "\n    ".join([f"line {number}: {problem:.200}", *(repr(line[:80]) for line in lines)])


def _require_modest_size(settings: object) -> None:
    """Through YAML's aliases, a short text can expand to billions of values, or contain itself."""
    waiting = [(settings, 0)]
    for _ in range(MAX_VALUES):
        value, depth = waiting.pop()
        if depth > MAX_DEPTH:
            raise ValueError(_TOO_DEEP)
        if isinstance(value, dict | list):
            children = value.values() if isinstance(value, dict) else value
            waiting += [(child, depth + 1) for child in children]
        if not waiting:
            return
    raise ValueError(f"it has more than {MAX_VALUES:,} values")
