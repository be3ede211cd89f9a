"""The built-in claims, found by listing their folders."""

from pkgutil import iter_modules
from types import ModuleType

from localregret.paper import beyond, claims


def _modules(package: ModuleType) -> dict[str, str]:
    return {module.name: f"{package.__name__}.{module.name}" for module in iter_modules(package.__path__)}


# By the name of a claim, its module.
PAPER_CLAIMS = _modules(claims)
BUILT_IN_CLAIMS = PAPER_CLAIMS | _modules(beyond)
