"""The presets and their files in config/. The command line lists them, so this module imports nothing slow."""

from collections.abc import Mapping
from functools import cache, reduce
from io import StringIO
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from localregret.files import PROJECT

PRESETS = {"smoke": ["config.yaml", "smoke.yaml"], "full": ["config.yaml"], "deep": ["config.yaml", "deep.yaml"]}
DEFAULT_PRESET = "full"


@cache
def settings_of(preset: str) -> dict[str, Any]:
    """The preset's files, each overlaid on the one before."""
    return reduce(overlay, map(_read_preset_file, PRESETS[preset]))


@cache
def _read_preset_file(name: str) -> dict[str, Any]:
    return read_yaml(PROJECT / "config" / name)


def overlay(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """`base`, with `changes` applied at every depth. A list replaces a list."""
    merged = dict(base)
    for key, value in changes.items():
        is_nested = isinstance(value, Mapping) and isinstance(base.get(key), Mapping)
        merged[key] = overlay(base[key], value) if is_nested else value
    return merged


def read_yaml(path: Path) -> dict[str, Any]:
    settings: dict[str, Any] = parse_yaml(path.read_text(encoding="utf-8"))
    return settings


def parse_yaml(text: str) -> Any:
    """Parse YAML 1.2, in which 010 is ten and a key may not be given twice.

    The parser is the pure Python one, because the compiled one crashes on deeply nested input.
    """
    return YAML(typ="safe", pure=True).load(text)


def format_yaml(settings: Mapping[str, Any], compact: bool = False) -> str:
    """Keys keep their order. With `compact`, a list or mapping of plain values is written on one line."""
    writer = YAML(typ="safe", pure=True)
    writer.default_flow_style = None if compact else False
    writer.sort_base_mapping_type_on_output = False  # type: ignore[assignment]
    writer.width = 10_000  # no line is folded
    text = StringIO()
    writer.dump(dict(settings), text)
    return text.getvalue()
