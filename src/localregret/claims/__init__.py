"""One result a module, named as its block in the config. `shared` holds what several of them use."""

from pkgutil import iter_modules

PAPER_CLAIMS = [module.name for module in iter_modules(__path__) if not module.ispkg]
