"""The config: a preset, overlaid with the user's settings, and validated before any job starts."""

import re
import sys
from collections.abc import Mapping, Sequence
from dataclasses import fields
from functools import reduce
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    Field,
    StringConstraints,
    ValidationError,
    model_validator,
)

from localregret.errors import InputError, require_keys
from localregret.evidence.check import Tolerances
from localregret.experiments.grid import parse_number, parse_whole_number
from localregret.experiments.presets import DEFAULT_PRESET, PRESETS, format_yaml, overlay, settings_of
from localregret.pipeline.migration import CONFIG_VERSION, migrate

# The parameters of a corollary's tuning that the config may multiply by a factor.
TUNING_FACTORS = ("step", "radius")


def _as_one_line(given: object) -> str:
    if not isinstance(given, str | None):
        raise ValueError(f"YAML read this as {given!r}; put the text in quotes")
    text = " ".join((given or "").split())
    if control := re.search(r"[\x00-\x1f\x7f-\x9f]", text):
        raise ValueError(f"remove the control character {control[0]!r}. To write a backslash, use single quotes")
    return text


def _require_web_address(text: str) -> str:
    """The report links to the address. One of another kind could run a script, or open a reader's file."""
    if text and not re.fullmatch(r"(?ai:https?)://[^\s/]\S*", text):
        raise ValueError(f"{text!r} is not a web address; give one that starts with https:// or http://, with no space")
    return text


def _require_factors(given: object) -> object:
    if not isinstance(given, Mapping):
        raise ValueError("give factors by name, such as {step: 2, radius: 1/2}")
    return given


Positive = Annotated[float, BeforeValidator(parse_number), Field(gt=0, allow_inf_nan=False)]
Whole = Annotated[int, BeforeValidator(parse_whole_number)]
Reason = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
OneLine = Annotated[str, BeforeValidator(_as_one_line)]
LOWER_CASE = BeforeValidator(lambda word: str(word).lower())


class Project(BaseModel, frozen=True):
    """The work that a user's claims are about. With a project, the report covers those claims and none of ours."""

    title: OneLine
    citation: OneLine = ""
    url: Annotated[OneLine, AfterValidator(_require_web_address)] = ""

    @model_validator(mode="before")
    @classmethod
    def _check_keys(cls, given: Any) -> Any:
        texts = given if isinstance(given, Mapping) else {}
        # Between braces, YAML reads what follows a comma as another key, with no value.
        if stray := [key for key in texts if key not in cls.model_fields and not texts[key]]:
            raise ValueError(f"{stray[0]!r} is not a key; put a text that has a comma in quotes")
        require_keys("key", texts, cls.model_fields)
        if not str(texts.get("title") or "").strip():
            raise ValueError("give it a title, as in project: {title: My paper}")
        return given


class Config(BaseModel, frozen=True):
    """config/README.md explains the keys."""

    format_version: int = CONFIG_VERSION
    project: Project | None = None
    preset: str
    seed: Annotated[Whole, Field(ge=0)]
    shard_seconds: Positive
    tolerances: dict[str, Positive]
    recorded_failures: dict[str, dict[str, Reason | None]]
    allow_inconclusive: Annotated[Literal["none", "built-in", "all"], LOWER_CASE] = "none"
    check_proofs: bool = True
    tuning: dict[str, Annotated[dict[str, Positive], BeforeValidator(_require_factors)]] = {}
    claim_files: list[str] = []
    claims: dict[str, dict[str, dict[str, Any]]]

    def as_yaml(self) -> str:
        """Only the grids are compact, because Snakemake's older YAML parser fails on some texts between braces."""
        settings = self.model_dump()
        grids = {"claims": settings.pop("claims")}
        return format_yaml(settings) + format_yaml(grids, compact=True)

    @property
    def project_texts(self) -> dict[str, str]:
        return self.project.model_dump() if self.project else {}

    def tuning_factors(self, claim: str) -> dict[str, float]:
        """The factors on a claim's tuning that are not 1."""
        given = self.tuning.get(claim, {})
        return {name: given[name] for name in TUNING_FACTORS if given.get(name, 1) != 1}

    def changes(self) -> dict[str, Any]:
        """The settings that differ from the preset's."""
        return _differences(self.model_dump(), self.without_changes().model_dump())

    def without_changes(self) -> "Config":
        """The unchanged preset, with this config's project, seed and claim files."""
        return resolve(self.model_dump(include={"project", "preset", "seed", "claim_files"}))

    def with_claim_files_found(self, config_files: Sequence[Path]) -> "Config":
        """Look for each claim's file in the working folder, and then beside each config file, starting at the last."""
        folders = [Path(), *(file.parent for file in reversed(config_files))]

        def find(name: str) -> str:
            return next((str(folder / name) for folder in folders if (folder / name).exists()), name)

        return self.model_copy(update={"claim_files": [find(name) for name in self.claim_files]})


def _differences(new: Mapping[str, Any], old: Mapping[str, Any]) -> dict[str, Any]:
    changed = {
        key: _differences(value, old.get(key, {})) if isinstance(value, Mapping) else value
        for key, value in new.items()
        if value != old.get(key)
    }
    return {key: value for key, value in changed.items() if value != {}}


def resolve(*sources: Mapping[str, Any]) -> Config:
    """Overlay the user's settings on the preset that they choose. A later source overrides an earlier one."""
    settings = _merge_in_current_format(sources)
    require_keys("config", settings, Config.model_fields)
    preset = settings.setdefault("preset", DEFAULT_PRESET)
    require_keys("preset", [preset], list(PRESETS))
    defaults = settings_of(preset)
    if settings.get("project"):
        # These defaults are for the built-in claims, whose names a project may use for its own.
        defaults = defaults | {"claims": {}, "recorded_failures": {}}
    try:
        config = Config.model_validate(overlay(defaults, settings))
    except ValidationError as error:
        raise InputError("\n".join(_describe(fault) for fault in error.errors())) from None
    require_keys("tolerances", config.tolerances, [field.name for field in fields(Tolerances)])
    for claim, factors in config.tuning.items():
        require_keys(f"tuning.{claim}", factors, TUNING_FACTORS)
    return config


def _merge_in_current_format(sources: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    """Each source has its own version, so that an old file does not excuse a typo in a flag or in another file."""
    is_project = bool(reduce(overlay, sources, dict[str, Any]()).get("project"))
    merged: dict[str, Any] = {}
    for source in sources:
        settings, dropped = migrate(source, is_project)
        if dropped:
            note = "The config names sweeps or checks that this release does not have. These settings are ignored"
            print(f"{note}: {'; '.join(dropped)}", file=sys.stderr)
        merged = overlay(merged, settings)
    return merged


def _describe(fault: Mapping[str, Any]) -> str:
    """One of pydantic's errors, after the key that it is about."""
    key = ".".join(map(str, fault["loc"]))
    return f"{key}: {fault['msg'].removeprefix('Value error, ')}"
