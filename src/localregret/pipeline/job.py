"""What every rule runs: python -m localregret.pipeline.job MODULE.FUNCTION ARGUMENT..."""

import gc
import os
import sys
import threading
import time
from importlib import import_module

from localregret.errors import InputError


def die_with_parent() -> None:
    """After a SIGKILL to the parent, an orphan must not write over the next run's files."""
    parent = os.getppid()

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.1)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def main(step: str, *arguments: str) -> None:
    die_with_parent()
    # Most of a short job is imports, whose objects live to the end: collecting among them is wasted.
    gc.set_threshold(500_000)
    module, _, function = step.rpartition(".")
    try:
        getattr(import_module(f"localregret.{module}"), function)(*arguments)
    except (InputError, OSError) as error:
        sys.exit(f"Error: {error}")
    gc.freeze()


if __name__ == "__main__":
    main(*sys.argv[1:])
