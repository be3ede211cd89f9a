"""The resolved config, as a job reads it."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import yaml

from localregret.files import FORMAT_VERSION


@dataclass(frozen=True, kw_only=True)
class Config:
    """config/README.md explains the keys, and `config.resolve` validates them."""

    format_version: int = FORMAT_VERSION
    preset: str
    seed: int
    shard_seconds: float
    tolerances: dict[str, float]
    recorded_failures: dict[str, dict[str, str | None]]
    claim_files: list[str] = field(default_factory=list)
    claims: dict[str, dict[str, dict[str, Any]]]

    def as_yaml(self) -> str:
        return yaml.safe_dump(asdict(self), sort_keys=False, default_flow_style=None, width=110)


def read_yaml(path: Path) -> dict[str, Any]:
    settings: dict[str, Any] = yaml.load(path.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    return settings


def overlay(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """`base`, with `changes` applied at every depth. A list replaces a list."""
    merged = dict(base)
    for key, value in changes.items():
        nested = isinstance(value, Mapping) and isinstance(base.get(key), Mapping)
        merged[key] = overlay(base[key], value) if nested else value
    return merged
