"""The contract of a learner's file: ORACLE, BUDGET, tuning and step (docs/your-algorithm.md)."""

from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

from localregret import user_files
from localregret.engine.constants import UNIT
from localregret.errors import InputError
from localregret.learners.algorithm import Algorithm

_REQUIRED = {
    "ORACLE": 'ORACLE = "value" or "gradient"',
    "BUDGET": "BUDGET, its queries a round: a number, or a function of K",
    "tuning": "tuning(constants, d, w), which returns the step's parameters",
    "step": "step(t, x, oracle, rng, memory, ...), which returns the next point",
}


@dataclass(frozen=True)
class LearnerFile:
    module: ModuleType
    name: str

    @classmethod
    def load(cls, path: Path) -> "LearnerFile":
        module = user_files.load(path)
        if missing := [text for name, text in _REQUIRED.items() if not hasattr(module, name)]:
            raise InputError(f"{path.name} must define {'; and '.join(missing)}")
        return cls(module, f"{getattr(module, 'NAME', path.stem)} (yours)")

    @property
    def uses_K(self) -> bool:
        return callable(self.module.BUDGET)

    def tuned(self, d: int, w: int, K: int) -> Algorithm:
        file, extra = self.module, (K,) if self.uses_K else ()
        try:
            parameters = file.tuning(UNIT, d, w, *extra)
        except TypeError as error:
            if error.__traceback__ and error.__traceback__.tb_next:
                raise
            raise InputError(f"tuning must be a function of (constants, d, w{', K' * self.uses_K})") from None
        return Algorithm(
            file.step,
            name=self.name,
            feedback=str(file.ORACLE).strip().lower(),  # type: ignore[arg-type]
            budget=file.BUDGET(K) if self.uses_K else file.BUDGET,
            parameters=tuple(parameters) if isinstance(parameters, tuple | list) else (parameters,),
            memory=getattr(file, "MEMORY", 1),
        )
