"""The presets and their files in config/. The command line lists them, so this imports nothing slow."""

from collections.abc import Mapping
from functools import cache, reduce
from pathlib import Path
from typing import Any

import yaml

from localregret.files import PROJECT

PRESETS = {"smoke": ["config.yaml", "smoke.yaml"], "full": ["config.yaml"], "deep": ["config.yaml", "deep.yaml"]}
DEFAULT_PRESET = "full"
LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


@cache
def settings_of(preset: str) -> dict[str, Any]:
    return reduce(overlay, (read_yaml(PROJECT / "config" / file) for file in PRESETS[preset]))


def read_yaml(path: Path) -> dict[str, Any]:
    settings: dict[str, Any] = yaml.load(path.read_bytes(), LOADER)
    return settings


def overlay(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """`base`, with `changes` applied at every depth. A list replaces a list."""
    merged = dict(base)
    for key, value in changes.items():
        nested = isinstance(value, Mapping) and isinstance(base.get(key), Mapping)
        merged[key] = overlay(base[key], value) if nested else value
    return merged
