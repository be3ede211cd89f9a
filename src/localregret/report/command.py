"""The command that repeats a run."""

import shlex
from collections.abc import Mapping, Sequence
from typing import Any


def rerun_command(
    target: str,
    config: Mapping[str, Any],
    claim_files: Sequence[str] = (),
    config_file: str | None = None,
    directory: str | None = None,
) -> str:
    """A config that differs from its preset needs a `config_file`, which then says all.

    >>> rerun_command("my_claim", {"preset": "smoke", "seed": 7})
    'localregret reproduce my_claim --preset smoke --config seed=7'
    """
    words = ["localregret", "reproduce", target, *(["--directory", directory] if directory else [])]
    if config_file:
        return shlex.join([*words, "--configfile", config_file])
    words += [word for file in claim_files for word in ("--claim", file)]
    words += ["--preset", config["preset"]] if config["preset"] != "full" else []
    return shlex.join(words + (["--config", f"seed={config['seed']}"] if config["seed"] else []))
