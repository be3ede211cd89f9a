"""The config: a preset, overlaid with the user's settings, and validated before any job starts."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, Field, StringConstraints, ValidationError

from localregret.errors import InputError, require_keys
from localregret.evidence.tolerances import Tolerances
from localregret.files import FORMAT_VERSION, PROJECT
from localregret.pipeline.settings import Config, overlay, read_yaml
from localregret.simulation.grid import parse_number

PRESETS = ("smoke", "full", "deep")
Positive = Annotated[float, BeforeValidator(parse_number), Field(gt=0, allow_inf_nan=False)]
Reason = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


class Schema(BaseModel):
    format_version: Annotated[int, Field(ge=1, le=FORMAT_VERSION)] = FORMAT_VERSION
    preset: str
    seed: Annotated[int, Field(ge=0)]
    shard_seconds: Positive
    tolerances: dict[str, Positive]
    recorded_failures: dict[str, dict[str, Reason | None]]
    claim_files: list[str] = []
    claims: dict[str, dict[str, dict[str, Any]]]


def resolve(settings: Mapping[str, Any]) -> Config:
    """The full preset, then the chosen one, then `settings`."""
    require_keys("config", settings, Schema.model_fields)
    preset = settings.get("preset", "full")
    require_keys("preset", [preset], PRESETS)
    merged = read_yaml(PROJECT / "config" / "config.yaml")
    if preset != "full":
        merged = overlay(merged, read_yaml(PROJECT / "config" / f"{preset}.yaml"))
    try:
        config = Schema.model_validate(overlay(merged, {"preset": preset, **settings}))
    except ValidationError as error:
        faults = [(".".join(map(str, e["loc"])), e["msg"].removeprefix("Value error, ")) for e in error.errors()]
        raise InputError("\n".join(f"{key}: {message}" for key, message in faults)) from None
    require_keys("tolerances", config.tolerances, [field.name for field in fields(Tolerances)])
    return Config(**config.model_dump())
