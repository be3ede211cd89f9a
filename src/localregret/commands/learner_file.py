"""The contract of a learner's file: ORACLE, BUDGET, tuning, and step or make (docs/your-algorithm.md)."""

import inspect
import reprlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from types import ModuleType
from typing import Any

from localregret import user_files
from localregret.engine.constants import UNIT, Constants
from localregret.engine.play import LARGEST_COORDINATE
from localregret.errors import InputError, require_count, require_keys
from localregret.learners.algorithm import Algorithm
from localregret.learners.stateful import Stateful

_REQUIRED = {
    ("ORACLE",): 'ORACLE = "value" or "gradient"',
    ("BUDGET",): "BUDGET, its queries a round: a number, or a function of K",
    ("tuning",): "tuning(constants, d, w), which returns the step's parameters",
    ("step", "make"): "step(t, x, oracle, rng, memory, ...), which returns the next point, or make(x, rng, ...)",
}


@dataclass(frozen=True)
class LearnerFile:
    path: Path
    settings: Mapping[str, float] = field(default_factory=dict)
    """Hyper-parameters, by the name of an argument of `tuning`, or else of a tuned parameter."""

    @property
    def module(self) -> ModuleType:
        module = user_files.load(self.path.resolve())
        if missing := [text for names, text in _REQUIRED.items() if not any(hasattr(module, n) for n in names)]:
            raise InputError(f"{self.path.name} must define {'; and '.join(missing)}")
        return module

    @property
    def name(self) -> str:
        return str(getattr(self.module, "NAME", self.path.stem))

    @property
    def uses_K(self) -> bool:
        return callable(self.module.BUDGET)

    @property
    def _tuning_options(self) -> list[str]:
        return _arguments(self.module.tuning)[4 if self.uses_K else 3 :]

    @property
    def parameter_names(self) -> list[str]:
        file = self.module
        return _arguments(file.step)[5:] if hasattr(file, "step") else _arguments(file.make)[2:]

    @property
    def hyper_parameters(self) -> list[str]:
        return list(dict.fromkeys([*self._tuning_options, *self.parameter_names]))

    def _parameters(self, constants: Constants, d: int, w: int, K: int, sigma: float) -> tuple[Any, ...]:
        require_keys(f"a hyper-parameter of {self.path.name}", self.settings, self.hyper_parameters)
        file, sizes = self.module, (d, w, K) if self.uses_K else (d, w)
        # Without noise, a tuning's own default stands: its `sigma` may mean something else.
        given = ({"sigma": sigma} if sigma else {}) | dict(self.settings)
        options = {name: value for name, value in given.items() if name in self._tuning_options}
        try:
            tuned = file.tuning(constants, *sizes, **options)
        except TypeError as error:
            if error.__traceback__ and error.__traceback__.tb_next:
                raise
            wanted = "(constants, d, w, K)" if self.uses_K else "(constants, d, w)"
            raise InputError(f"tuning must be a function of {wanted}") from None
        parameters = list(tuned) if isinstance(tuned, tuple | list) else [tuned]
        for name in [name for name in self.parameter_names if name in self.settings and name not in options]:
            place = self.parameter_names.index(name)
            parameters += self._defaults()[len(parameters) : place + 1]
            parameters[place] = self.settings[name]
        return tuple(parameters)

    def _defaults(self) -> list[Any]:
        """The parameters' defaults, so that one which `tuning` does not return can still be varied."""
        arguments = inspect.signature(getattr(self.module, "step", None) or self.module.make).parameters
        return [arguments[name].default for name in self.parameter_names]

    def tuned(self, d: int, w: int, K: int, sigma: float, constants: Constants = UNIT) -> Algorithm | Stateful:
        file = self.module
        common: dict[str, Any] = {
            "name": self.name,
            "feedback": str(file.ORACLE).strip().lower(),
            "budget": file.BUDGET(K) if self.uses_K else file.BUDGET,
            "parameters": self._parameters(constants, d, w, K, sigma),
            "_limit": LARGEST_COORDINATE,
        }
        if hasattr(file, "step"):
            return Algorithm(file.step, memory=getattr(file, "MEMORY", 1), **common)
        return Stateful(file.make, played=getattr(file, "played", None), **common)

    def describe(self, learner: Algorithm | Stateful) -> str:
        """Its settings and its tuned parameters, as text."""
        names = self.parameter_names + [f"#{place + 1}" for place in range(len(self.parameter_names), 99)]
        values = {**self.settings, **dict(zip(names, learner.parameters, strict=False))}
        return ", ".join(
            f"{k}={v:.6g}" if isinstance(v, float) else f"{k}={reprlib.repr(v)}" for k, v in values.items()
        )


def _arguments(function: Any) -> list[str]:
    if not callable(function):
        raise InputError(f"tuning, and step or make, must be functions, not {function!r}")
    arguments = inspect.signature(function).parameters.values()
    return [
        argument.name for argument in arguments if argument.kind not in (argument.VAR_POSITIONAL, argument.VAR_KEYWORD)
    ]


def load_learner(
    path: str | PathLike[str],
    *,
    dim: int,
    window: int,
    K: int = 1,
    sigma: float = 0.0,
    settings: Mapping[str, float] | None = None,
) -> Algorithm | Stateful:
    """The learner in a file, as `localregret evaluate` tunes it. The file is run as Python code, once in a process.

    Args:
        path: A file with ORACLE, BUDGET, tuning, and step or make.
        dim, window, K, sigma: What its tuning is for, with M = L0 = L1 = 1.
        settings: Hyper-parameters by name, as `--grid` sets them.

    >>> from localregret.files import PROJECT
    >>> load_learner(PROJECT / "examples" / "my_learner.py", dim=2, window=64, settings={"delta": 0.5}).parameters
    (0.25, 0.5, 1)
    """
    import cloudpickle

    require_count(dim=dim, window=window, K=K)
    file = LearnerFile(Path(path), settings or {})
    cloudpickle.register_pickle_by_value(file.module)  # another process could not import it by its name
    return file.tuned(dim, window, K, sigma)
