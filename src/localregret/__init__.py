"""Local regret under limited oracles: a replication of Guan, Zhou and Liang (COLT 2023).

The names in `__all__` are the public interface; every submodule is private. They load on first use,
so that the command line starts quickly.
"""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from localregret.public import *  # noqa: F403


def __getattr__(name: str) -> Any:
    from importlib import import_module
    from importlib.util import find_spec

    # `from localregret import submodule` asks here first, as do tools that probe for dunder names.
    if name == "__all__" or not (name.startswith("_") or find_spec(f"{__name__}.{name}")):
        public = import_module("localregret.public")
        if name == "__all__" or name in public.__all__:
            return getattr(public, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return list(__getattr__("__all__"))
