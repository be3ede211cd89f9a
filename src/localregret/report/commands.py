"""How the reader types our commands, which depends on how the package was installed."""

from localregret.files import PROJECT


def is_clone() -> bool:
    """A clone has the scripts ./reproduce and ./lab. A package that pip installed has only `localregret`."""
    return (PROJECT / "reproduce").is_file()


def command(name: str) -> str:
    """Return what starts `reproduce` or `lab`. Every command in a page, a summary or a message is written with this."""
    return f"./{name}" if is_clone() else f"localregret {name}"
