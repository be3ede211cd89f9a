"""Who is scored: a user's learners, the paper's methods that fit their budgets, and one that never moves."""

import itertools
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from localregret import user_files
from localregret.commands.learner_file import LearnerFile
from localregret.engine.constants import UNIT
from localregret.engine.learner import Learner
from localregret.errors import InputError, OracleError, require_keys
from localregret.experiments.replay import as_python
from localregret.experiments.sweep import format_labels
from localregret.learners.frozen import Frozen
from localregret.paper.methods import TUNED_METHODS

YOURS, PAPERS, BEST = "yours", "paper's tuning", "best tuning"
MAX_CONTENDERS = 40


@dataclass(frozen=True)
class Point:
    """One setting of the grid."""

    d: int
    w: int
    K: int
    sigma: float


class Contender(ABC):
    """A learner that is scored. It is sent to other processes, so it holds names and no code."""

    name: str
    kind: str

    @abstractmethod
    def own_K(self, K: int) -> int | None:
        """The K that it uses at this K of the grid, or None if it does not fit the budget there."""

    @abstractmethod
    def learner(self, at: Point) -> Learner: ...

    def parameters(self, learner: Any) -> str:
        return ", ".join(f"{name}={value:.6g}" for name, value in vars(learner).items())

    def source(self, learner: Learner, at: Point) -> str:
        """Python that makes the learner."""
        return as_python(learner)

    def reporting_errors(self) -> AbstractContextManager[None]:
        return nullcontext()


@dataclass(frozen=True)
class Yours(Contender):
    name: str
    file: LearnerFile

    kind = YOURS

    def own_K(self, K: int) -> int:
        return K if self.file.uses_K else 1

    def learner(self, at: Point) -> Learner:
        return self.file.tuned(at.d, at.w, at.K, at.sigma)

    def parameters(self, learner: Any) -> str:
        return self.file.describe(learner)

    def source(self, learner: Learner, at: Point) -> str:
        options = {"K": at.K if self.file.uses_K else None, "sigma": at.sigma, "settings": dict(self.file.settings)}
        given = "".join(f", {name}={value!r}" for name, value in options.items() if value)
        return f"lr.load_learner({str(self.file.path)!r}, dim={at.d}, window={at.w}{given})"

    @contextmanager
    def reporting_errors(self) -> Iterator[None]:
        settings = f" with {format_labels(self.file.settings)}" if self.file.settings else ""
        try:
            with user_files.report_errors_in(self.file.path):
                yield
        except (InputError, OracleError) as error:
            named = "" if self.file.path.name in str(error) else f"{self.file.path.name}, "
            raise InputError(f"{named}{error}{settings}") from None


@dataclass(frozen=True)
class Rival(Contender):
    name: str
    method: str
    kind: str
    inner_steps: Mapping[int, int]
    """By the grid's K, where it fits the budget."""

    def own_K(self, K: int) -> int | None:
        return self.inner_steps.get(K)

    def learner(self, at: Point) -> Learner:
        """At the paper's tuning, from which the search for the best one starts."""
        (method,) = (method for method in TUNED_METHODS if method.name == self.method)
        learner: Learner = method.tuned(UNIT, at.d, at.w, at.K, at.sigma)
        return learner


@dataclass(frozen=True)
class FrozenControl(Contender):
    name = Frozen.name
    kind = ""

    def own_K(self, K: int) -> int:
        return 1

    def learner(self, at: Point) -> Learner:
        return Frozen()


def yours(paths: Sequence[Path], grid: Mapping[str, Sequence[float]]) -> list[Yours]:
    """Each file, at every combination of those hyper-parameters that it has."""
    files = [LearnerFile(path) for path in {path.resolve(): path for path in paths}.values()]
    require_keys("--grid", grid, list(dict.fromkeys(name for file in files for name in file.hyper_parameters)))
    names, found = Counter(file.name for file in files), list[Yours]()
    for file in files:
        axes = {name: values for name, values in grid.items() if name in file.hyper_parameters}
        for values in itertools.product(*axes.values()):
            if len(found) == MAX_CONTENDERS:
                raise InputError(f"the files and --grid give more learners than the limit of {MAX_CONTENDERS}")
            settings = dict(zip(axes, values, strict=True))
            parts = [file.name, str(file.path) if names[file.name] > 1 else "", format_labels(settings)]
            found.append(Yours(f"{', '.join(filter(None, parts))} (yours)", LearnerFile(file.path, settings)))
    return found


def rivals(entrants: Sequence[Yours], points: Sequence[Point]) -> list[Contender]:
    """The paper's methods for the same oracles, each with as much of a user's budget as it can use."""
    found: list[Contender] = []
    for method in TUNED_METHODS:
        fits = []
        for entrant in entrants:
            steps = {}
            for at in points:
                own = entrant.learner(at)
                rival = method.tuned(UNIT, at.d, at.w, max(1, own.budget // 2))
                if rival.feedback == own.feedback and rival.budget <= own.budget:
                    steps[at.K] = getattr(rival, "inner_steps", 1)
            fits += [steps] if steps and steps not in fits else []
        for steps in fits:
            name = method.name if len(fits) == 1 else f"{method.name} with K = {'/'.join(map(str, steps.values()))}"
            found += [Rival(name, method.name, PAPERS, steps), Rival(f"{name}, {BEST}", method.name, BEST, steps)]
    return [*found, FrozenControl()]
