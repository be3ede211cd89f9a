"""The entry point. It prepares the process before any command is imported."""

import gc
import os
import sys


def main() -> None:
    if sys.platform == "win32":
        print("Error: localregret needs Linux or macOS. On Windows, run it in WSL: wsl --install", file=sys.stderr)
        sys.exit(2)
    os.environ.pop("MPLBACKEND", None)  # no command opens a window, and Matplotlib refuses a name that it does not know
    gc.set_threshold(100_000)  # imports make many objects and little garbage
    from localregret.cli import app
    from localregret.terminal import escape_what_cannot_be_printed

    escape_what_cannot_be_printed()
    app(prog_name="localregret")


if __name__ == "__main__":
    if not sys.flags.safe_path:
        sys.path.append(sys.path.pop(0))  # python -m puts the working folder first, where a random.py hides Python's
    main()
