"""The config: a preset, overlaid with the user's settings, and validated before any job starts."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Annotated, Any

import yaml
from pydantic import BaseModel, BeforeValidator, Field, StringConstraints, ValidationError

from localregret.errors import InputError, require_keys
from localregret.evidence.tolerances import Tolerances
from localregret.experiments.grid import parse_number
from localregret.experiments.presets import DEFAULT_PRESET, PRESETS, overlay, settings_of
from localregret.files import FORMAT_VERSION

Positive = Annotated[float, BeforeValidator(parse_number), Field(gt=0, allow_inf_nan=False)]
Reason = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


class Config(BaseModel, frozen=True):
    """config/README.md explains the keys."""

    format_version: Annotated[int, Field(ge=1, le=FORMAT_VERSION)] = FORMAT_VERSION
    preset: str
    seed: Annotated[int, Field(ge=0)]
    shard_seconds: Positive
    tolerances: dict[str, Positive]
    recorded_failures: dict[str, dict[str, Reason | None]]
    claim_files: list[str] = []
    claims: dict[str, dict[str, dict[str, Any]]]

    def as_yaml(self) -> str:
        return yaml.safe_dump(self.model_dump(), sort_keys=False, default_flow_style=None, width=110)

    def without_changes(self) -> "Config":
        """Its preset as that stands, with the same seed and the same claim files."""
        return resolve({"preset": self.preset, "seed": self.seed, "claim_files": self.claim_files})


def resolve(settings: Mapping[str, Any]) -> Config:
    """The full preset, then the chosen one, then `settings`."""
    require_keys("config", settings, Config.model_fields)
    preset = settings.get("preset", DEFAULT_PRESET)
    require_keys("preset", [preset], list(PRESETS))
    try:
        config = Config.model_validate(overlay(settings_of(preset), {"preset": preset, **settings}))
    except ValidationError as error:
        faults = [(".".join(map(str, e["loc"])), e["msg"].removeprefix("Value error, ")) for e in error.errors()]
        raise InputError("\n".join(f"{key}: {message}" for key, message in faults)) from None
    require_keys("tolerances", config.tolerances, [field.name for field in fields(Tolerances)])
    return config
