"""The config: a preset, overlaid with the user's settings, and validated before any job starts."""

from collections.abc import Mapping, Sequence
from dataclasses import fields
from pathlib import Path
from typing import Annotated, Any, Literal

import yaml
from pydantic import BaseModel, BeforeValidator, Field, StringConstraints, ValidationError

from localregret.errors import InputError, require_keys
from localregret.evidence.check import Tolerances
from localregret.experiments.grid import parse_number, parse_whole_number
from localregret.experiments.presets import DEFAULT_PRESET, PRESETS, overlay, read_yaml, settings_of
from localregret.files import FORMAT_VERSION
from localregret.pipeline import paths
from localregret.pipeline.project import Project

Positive = Annotated[float, BeforeValidator(parse_number), Field(gt=0, allow_inf_nan=False)]
Whole = Annotated[int, BeforeValidator(parse_whole_number)]
Reason = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
LOWER_CASE = BeforeValidator(lambda word: str(word).lower())
SCALED = ("step", "radius")


def _require_factors(given: object) -> object:
    if not isinstance(given, Mapping):
        raise ValueError("give factors by name, such as {step: 2, radius: 1/2}")
    return given


class Config(BaseModel, frozen=True):
    """config/README.md explains the keys."""

    format_version: Annotated[Whole, Field(ge=1, le=FORMAT_VERSION)] = FORMAT_VERSION
    project: Project | None = None
    preset: str
    seed: Annotated[Whole, Field(ge=0)]
    shard_seconds: Positive
    tolerances: dict[str, Positive]
    recorded_failures: dict[str, dict[str, Reason | None]]
    allow_inconclusive: Annotated[Literal["none", "built-in", "all"], LOWER_CASE] = "none"
    tuning: dict[str, Annotated[dict[str, Positive], BeforeValidator(_require_factors)]] = {}
    claim_files: list[str] = []
    claims: dict[str, dict[str, dict[str, Any]]]

    def as_yaml(self) -> str:
        return yaml.safe_dump(self.model_dump(), sort_keys=False, default_flow_style=None, width=110)

    @property
    def project_texts(self) -> dict[str, str]:
        return self.project.model_dump() if self.project else {}

    def scales(self, claim: str) -> dict[str, float]:
        """The factors on a claim's tuning that are not 1."""
        given = self.tuning.get(claim, {})
        return {name: given[name] for name in SCALED if given.get(name, 1) != 1}

    def changes(self) -> dict[str, Any]:
        """The settings that differ from the preset's."""
        return _differences(self.model_dump(), self.without_changes().model_dump())

    def without_changes(self) -> "Config":
        """Its preset as that stands, with the same project, seed and claim files."""
        return resolve(self.model_dump(include={"project", "preset", "seed", "claim_files"}))

    def with_claim_files_found(self, config_files: Sequence[Path]) -> "Config":
        """A claim's file that is not in the working folder may lie beside a config file, as a project's do."""

        def find(name: str) -> str:
            places = (folder / name for folder in [Path(), *(file.parent for file in reversed(config_files))])
            return str(next(filter(Path.exists, places), name))

        return self.model_copy(update={"claim_files": list(map(find, self.claim_files))})


def _differences(new: Mapping[str, Any], old: Mapping[str, Any]) -> dict[str, Any]:
    found = {
        key: _differences(value, old.get(key, {})) if isinstance(value, Mapping) else value
        for key, value in new.items()
        if value != old.get(key)
    }
    return {key: value for key, value in found.items() if value != {}}


def stored_config() -> dict[str, Any]:
    """That of the folder's last run. It is empty if the file is lost or damaged, and the run writes it again."""
    try:
        stored = read_yaml(Path(paths.CONFIG))
        Config.model_validate(stored)
    except (OSError, yaml.YAMLError, ValidationError):
        return {}
    return stored


def resolve(settings: Mapping[str, Any]) -> Config:
    """The full preset, then the chosen one, then `settings`."""
    require_keys("config", settings, Config.model_fields)
    preset = settings.get("preset", DEFAULT_PRESET)
    require_keys("preset", [preset], list(PRESETS))
    # The preset's grids are those of the built-in claims, whose names a project may use for its own.
    by_claim = ("claims", "recorded_failures") if settings.get("project") else ()
    defaults: dict[str, Any] = {key: {} if key in by_claim else value for key, value in settings_of(preset).items()}
    try:
        config = Config.model_validate(overlay(defaults, {"preset": preset, **settings}))
    except ValidationError as error:
        faults = [(".".join(map(str, e["loc"])), e["msg"].removeprefix("Value error, ")) for e in error.errors()]
        raise InputError("\n".join(f"{key}: {message}" for key, message in faults)) from None
    require_keys("tolerances", config.tolerances, [field.name for field in fields(Tolerances)])
    for claim, factors in config.tuning.items():
        require_keys(f"tuning.{claim}", factors, SCALED)
    return config
