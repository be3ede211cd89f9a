"""Opening an earlier config, which may name sweeps and checks that have been renamed or no longer exist."""

from collections.abc import Collection, Mapping
from importlib import import_module
from typing import Any

from localregret.errors import InputError
from localregret.experiments.grid import parse_whole_number
from localregret.files import PACKAGE, read_rows
from localregret.paper.catalogue import BUILT_IN_CLAIMS

CONFIG_VERSION = 2
RENAMED_CHECKS = PACKAGE / "paper" / "renamed_checks.csv"


def migrate(settings: Mapping[str, Any], is_project: bool = False) -> tuple[dict[str, Any], list[str]]:
    """Return the settings in the current format, and the keys that were dropped from them.

    In any version, the reason for a check's failure moves from that check's earlier name to its present one.
    A config of an earlier version loses every sweep and check that its built-in claim no longer has. A config with no
    version loses only the names in _VERSION_1_NAMES, so that a misspelt name stays and is refused later.
    A project has no built-in claims, so it loses nothing.
    """
    version = _version_of(settings)
    migrated = {**settings, "format_version": CONFIG_VERSION}
    dropped: list[str] = []
    if not is_project and isinstance(reasons := settings.get("recorded_failures"), Mapping):
        migrated["recorded_failures"] = {claim: _with_present_names(claim, reasons[claim]) for claim in reasons}
    if version == CONFIG_VERSION or is_project:
        return migrated, dropped

    for section in ("claims", "recorded_failures"):
        if not isinstance(migrated.get(section), Mapping):
            continue  # validation refuses a section of the wrong type
        migrated[section] = dict(migrated[section])
        for claim, entries in migrated[section].items():
            if claim not in BUILT_IN_CLAIMS or not isinstance(entries, Mapping):
                continue
            gone = [name for name in entries if name not in _current_names(section, claim)]
            if version is None:
                gone = [name for name in gone if name in _VERSION_1_NAMES]
            migrated[section][claim] = {name: entry for name, entry in entries.items() if name not in gone}
            dropped += [f"{section}.{claim}.{name}" for name in gone]
    return migrated, dropped


def _with_present_names(claim: str, reasons: object) -> object:
    if not isinstance(reasons, Mapping):
        return reasons  # validation refuses it
    renamed = {row["earlier name"]: row["name"] for row in read_rows(RENAMED_CHECKS) if row["claim"] == claim}
    present = {renamed.get(name, name): reason for name, reason in reasons.items()}
    if len(present) < len(reasons):
        raise InputError(f"recorded_failures.{claim}: a check has two reasons, one of them under its earlier name")
    return present


def _version_of(settings: Mapping[str, Any]) -> int | None:
    if "format_version" not in settings:
        return None
    try:
        version = parse_whole_number(settings["format_version"])
    except InputError as error:
        raise InputError(f"format_version: {error}") from None
    if not 1 <= version <= CONFIG_VERSION:
        raise InputError(f"format_version: this release reads versions 1 to {CONFIG_VERSION}, not {version}")
    return version


def _current_names(section: str, claim_name: str) -> Collection[str]:
    """The names that this section of a config may give for a built-in claim."""
    claim = import_module(BUILT_IN_CLAIMS[claim_name]).CLAIM
    return list(claim.sweeps) if section == "claims" else [check.name for check in claim.checks]


# Version 1 let a config leave out its version. These names tell such a config from a current one that has a typo.
# The set is closed: when a sweep or a check is removed, raise CONFIG_VERSION instead.
_VERSION_1_NAMES = {
    # Sweeps
    "b11",
    "b4",
    "b7",
    "family_dimension",
    "family_window",
    "frozen",
    "impostor",
    "one_gradient",
    "paper_tuning",
    # Checks
    "B10: regret / corrected bound (vacuous here)",
    "B11: regret / corrected bound (vacuous here)",
    "B4: regret / capped floor",
    "B4: regret / stated floor",
    "B7: regret / corrected bound",
    "B7: regret / stated bound",
    "OGD on its matched wave breaks the bound",
    "OGD, gated: exponent in w",
    "OGD: exponent in w",
    "Theorem 2: a tenth of the bound is broken",
    "Theorem 3: a tenth of the bound is broken",
    "Theorem 4: a tenth of the bound is broken",
    "Theorem 5: a tenth of the bound is broken",
    "Theorem 6: a tenth of the bound is broken",
    "a thousandth of OGD's bound is broken",
    "best tunings, moderate window: one-point / SkipOGD",
    "bias term: regret / term",
    "drift term: regret / term",
    "floor term: regret / term",
    "matched wave: exponent in K",
    "matched wave: exponent in d",
    "matched wave: exponent in w",
    "mean / gradient of the sphere average",
    "no gap at best tunings and a moderate window: residual / SkipOGD",
    "no gap on waves alone, at SkipOGD's tuning: residual / SkipOGD",
    "noise term: regret / term",
    "noisy matched wave: exponent in sigma",
    "noisy matched wave: exponent in w",
    "queries / 2K, by K",
    "queries / the oracle's budget",
    "real steps: second moment / our bound",
    "real steps: second moment / printed bound",
    "step term: regret / term",
    "the paper's tunings, worst case: residual / SkipOGD",
    "total regret: exponent in T",
    "variance term is not attained: regret / term",
    "well: exact gradients do not attain the rate (regret / closed form)",
    "well: exponent in d",
    "well: exponent in w",
    "well: exponent in w (the rate is not attained)",
}
