"""Refusing a config that Snakemake would misread in silence, or answer with a traceback."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import yaml

from localregret.errors import InputError
from localregret.experiments.presets import LOADER

MAX_DEPTH, MAX_VALUES = 16, 100_000
_TOO_DEEP = f"the settings are nested more than {MAX_DEPTH} deep"
# YAML reads 010 as 8, and 1:30 as 90.
_OTHER_BASE = re.compile(r"[-+]?(0+[1-7][0-7]+|[1-9]\d*(:[0-5]?\d)+(\.\d*)?)")


def check_config_files(files: Iterable[Path]) -> None:
    for file in files:
        if not file.is_fifo():  # a pipe can be read only once
            try:
                text = file.read_text(encoding="utf-8")
            except OSError as error:
                raise InputError(f"cannot read {file}: {error.strerror}") from None
            except UnicodeDecodeError:
                raise InputError(f"{file} is not UTF-8 text; save it as that") from None
            if not isinstance(_checked(text, str(file), LOADER), dict):
                raise InputError(f"{file} has no settings, such as seed: 7")


def check_config_flags(pairs: Iterable[str]) -> None:
    for key, _, text in (pair.partition("=") for pair in pairs):
        _checked(text, f"--config {key}", yaml.BaseLoader)  # as Snakemake reads it, with every number as text


def _checked(text: str, source: str, loader: Any) -> object:
    try:
        _refuse_deep_nesting(text, loader)
        root = yaml.compose(text, loader)
        nodes = list(islice(_walk(root), MAX_VALUES + 1)) if root else []
        if len(nodes) > MAX_VALUES:
            raise yaml.YAMLError(f"it has more than {MAX_VALUES:,} values")
        for node in nodes:
            _refuse_misreading(node)
        return yaml.load(text, loader)
    except yaml.MarkedYAMLError as error:
        assert error.problem_mark
        number, problem = error.problem_mark.line + 1, " ".join(filter(None, [error.context, error.problem]))
        lines = [line[:80] for line in text.splitlines()[max(number - 2, 0) : number]]
        # The cause may be in the line before. As Python spells them, a tab or a no-break space can be seen.
        raise InputError("\n    ".join([f"{source}, line {number}: {problem}", *map(repr, lines)])) from None
    except (yaml.YAMLError, ValueError) as error:  # the second for such as the date 2024-13-01
        raise InputError(f"{source}: {error}") from None


def _refuse_deep_nesting(text: str, loader: Any) -> None:
    """The parser has no recursion, but all that follows it does."""
    depth = 0
    for event in yaml.parse(text, loader):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > MAX_DEPTH:
            raise yaml.YAMLError(_TOO_DEEP)


def _walk(node: yaml.Node, depth: int = 0) -> Iterator[yaml.Node]:
    """Aliases are followed, so a short text can be vast, or hold itself."""
    if depth > MAX_DEPTH:
        raise yaml.YAMLError(_TOO_DEEP)
    yield node
    for child in node.value if isinstance(node, yaml.CollectionNode) else []:
        for part in child if isinstance(child, tuple) else [child]:
            yield from _walk(part, depth + 1)


def _refuse_misreading(node: yaml.Node) -> None:
    if isinstance(node, yaml.MappingNode):
        lines: dict[str, int] = {}
        for key in (key for key, _ in node.value if isinstance(key, yaml.ScalarNode) and key.value != "<<"):
            if key.value in lines:
                problem = f"{key.value!r} is given twice, first on line {lines[key.value]}; merge the two"
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
            lines[key.value] = key.start_mark.line + 1
    elif node.tag.endswith((":int", ":float")) and _OTHER_BASE.fullmatch(str(node.value)):
        problem = f"YAML reads {node.value} as {yaml.safe_load(node.value)}; write it with no colon or leading zero"
        raise yaml.MarkedYAMLError(problem=problem, problem_mark=node.start_mark)
