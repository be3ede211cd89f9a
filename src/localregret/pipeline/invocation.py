"""What Snakemake was asked to do. No other module reads Snakemake's `workflow` object, and this one only reads it."""

import sys
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from localregret.errors import InputError


@dataclass(frozen=True)
class Invocation:
    """The config is known while the Snakefile is read. The targets and flags are known once the DAG is being built."""

    workflow: Any
    is_launched: bool
    """True under `localregret reproduce`, and False under plain Snakemake."""

    @property
    def is_main_process(self) -> bool:
        """False in the Snakemake that runs a single job on a cluster's node."""
        return bool(self.workflow.is_main_process)

    @property
    def config_files(self) -> Sequence[Path]:
        return list(self.workflow.config_settings.configfiles)

    @property
    def config_flags(self) -> Sequence[str]:
        """The words that follow --config, such as seed=7."""
        return list(self.workflow.config_settings.config_args)

    @property
    def config_from_flags(self) -> Mapping[str, Any]:
        return dict(self.workflow.config_settings.config)

    @property
    def targets(self) -> Collection[str]:
        return list(self.workflow.dag_settings.targets)

    @property
    def target_files(self) -> list[Path]:
        return [Path(target) for target in self.targets if "/" in target]

    @property
    def runs_jobs(self) -> bool:
        """False for a dry run, and for --summary, --report and the like."""
        return self.workflow.execution_settings is not None and not self.workflow.dryrun

    @property
    def only_touches(self) -> bool:
        return bool(self.workflow.touch)

    @property
    def may_stop_early(self) -> bool:
        """Whether --until or --omit-from may leave out stages that the targets need."""
        flags = self.workflow.dag_settings
        return bool(flags.until or flags.omit_from)

    @property
    def restricts_rules(self) -> bool:
        return bool(self.workflow.dag_settings.allowed_rules)

    def refuse_deleting_outputs(self) -> None:
        # Snakemake does not tell the workflow of this flag, and accepts it shortened as far as --delete-a.
        if any(word.startswith("--delete-a") for word in sys.argv):
            raise InputError("--delete-all-output would also delete files that you edited; run without it")

    def refuse_unsafe_flags(self) -> None:
        """Call this only if jobs will run."""
        execution = self.workflow.execution_settings
        if execution.no_hooks:
            raise InputError("--no-hooks would skip the removal of stale results; run without it")
        if not self.is_launched and (self.workflow.dag_settings.omit_from or self.restricts_rules):
            raise InputError("--omit-from and --allowed-rules could hide a failure here; use localregret reproduce")
        # Without threads, each job would start another Snakemake, which neither knows the targets nor stops on a kill.
        if not execution.use_threads:
            raise InputError("this workflow needs --force-use-threads, which its own profiles set; add that flag")
