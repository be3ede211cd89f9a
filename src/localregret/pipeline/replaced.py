"""Telling the user when a smaller run, or one with other settings, takes the place of the whole paper's report."""

import json
import shlex
import shutil
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from localregret.files import PROJECT, read_rows, write_text
from localregret.paper.catalogue import PAPER_CLAIMS
from localregret.pipeline import paths
from localregret.pipeline.config import Config, stored_config
from localregret.report.command import flags_for


@dataclass(frozen=True)
class WholeReport:
    """A report on the whole paper, as it stood before this run."""

    claims: set[str]
    config: dict[str, Any]
    customised: bool

    @classmethod
    def in_folder(cls) -> "WholeReport | None":
        """None too if a file that describes it is lost or damaged, since nothing can then be said of it."""
        try:
            claims = {row["claim"] for row in read_rows(Path(paths.VERDICTS))}
            customised = json.loads(Path(paths.PROVENANCE).read_bytes())["customised"]
        except (FileNotFoundError, ValueError, KeyError):
            return None
        config = stored_config() if claims >= set(PAPER_CLAIMS) and Path(paths.REPORT).exists() else {}
        return cls(claims, config, customised) if config else None

    def is_renewed_by(self, config: Config, claims: Collection[str]) -> bool:
        same_run = (self.config["preset"], self.config["seed"]) == (config.preset, config.seed)
        as_presets = not self.customised and config == config.without_changes()
        return same_run and (as_presets or self.config == config.model_dump()) and set(claims) >= self.claims

    def how_to_get_it_back(self, started_in: Path) -> str:
        """If flags cannot repeat its config, that is saved."""
        flags = flags_for(self.config, {})
        if self.customised or self.config["claim_files"]:
            saved = str(Path(paths.REPLACED_CONFIG).absolute())
            write_text(Path(saved), yaml.safe_dump(self.config, sort_keys=False))
            flags = ["--configfile", saved]
        directory = [] if started_in == Path.cwd() else ["--directory", str(Path.cwd())]
        # A clone's own script leaves its environment off the PATH.
        is_script = not shutil.which("localregret") and (PROJECT / "reproduce").exists()
        program = [str(PROJECT / "reproduce")] if is_script else ["localregret", "reproduce"]
        return (
            f"This run replaces the report on the whole paper (preset {self.config['preset']}, "
            f"seed {self.config['seed']}). Its simulations are kept. To get it back, run:\n"
            f"    {shlex.join([*program, 'all', *directory, *flags])}"
        )
