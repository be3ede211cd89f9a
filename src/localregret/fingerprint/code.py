"""The code that a module runs, found from its imports without running any of it."""

import ast
import site
import sys
import sysconfig
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib import metadata, util
from importlib.machinery import ModuleSpec
from pathlib import Path

from localregret.files import PACKAGE, digest

_LIBRARY_FOLDERS = [sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages()]


@dataclass(frozen=True)
class Code:
    digest: str
    files: dict[str, Path]
    """The source files, by the name of their module."""
    versions: dict[str, str]
    """The versions of Python, and of each installed library that those files import."""


def code_run_by(modules: Iterable[str], apart_from: Collection[str] = (), without_claim_in: str = "") -> Code:
    """Hash these modules and all that they import, at any depth and inside functions too.

    The modules in `apart_from` are skipped. In the module `without_claim_in`, the claim's text, checks and panels are.
    """
    files: dict[str, Path] = {}
    digests: dict[str, str] = {}
    versions = {"python": sysconfig.get_python_version()}
    waiting, seen = list(modules), set(apart_from)
    while waiting:
        name = waiting.pop()
        top = name.partition(".")[0]
        if name in seen or top in sys.stdlib_module_names:
            continue
        seen.add(name)
        if version := _library_version(top):
            versions[top] = version
        elif (spec := _find(name)) and spec.origin and spec.has_location:
            files[name] = path = Path(spec.origin)
            waiting += _imported_names(read_source(path), spec.parent or "")
            digests[name] = source_digest(path, name == without_claim_in)
        if "." in name:  # importing a module runs its package's __init__.py first
            waiting.append(name.rpartition(".")[0])
    in_order = sorted(versions.items())
    return Code(digest(sorted(digests.items()), in_order), files, dict(in_order))


def _is_installed(path: str) -> bool:
    """Whether a file belongs to Python or to a library. This package is never a library, wherever it is installed."""
    place = Path(path)
    return not place.is_relative_to(PACKAGE) and any(map(place.is_relative_to, _LIBRARY_FOLDERS))


@cache
def _library_version(top: str) -> str:
    """The version of a top-level package. It is empty for our own, for a user's files, and for a missing one."""
    spec = _find(top)
    if not spec or not _is_installed(spec.origin or next(iter(spec.submodule_search_locations or [""]))):
        return ""
    try:
        return metadata.version(top)
    except metadata.PackageNotFoundError:  # such as PIL, which comes from pillow
        return " ".join(map(metadata.version, sorted(set(_distributions().get(top, [])))))


_distributions = cache(metadata.packages_distributions)


def _find(name: str) -> ModuleSpec | None:
    """Locate a module without running it."""
    if name in sys.modules:
        return getattr(sys.modules[name], "__spec__", None)
    if "." not in name:
        return util.find_spec(name)
    # util.find_spec would run the package's __init__.py.
    package, _, child = name.rpartition(".")
    for folder in getattr(_find(package), "submodule_search_locations", None) or []:
        place = Path(folder, child)
        for file in (place / "__init__.py", place.with_name(f"{child}.py")):
            if file.is_file():
                return util.spec_from_file_location(name, file)
        if place.is_dir():
            spec = ModuleSpec(name, None)
            spec.submodule_search_locations = [str(place)]
            return spec
    return None


@cache
def read_source(path: Path) -> bytes:
    """A file as this process first saw it. A later edit does not change the code that it has imported."""
    return path.read_bytes()


def source_digest(path: Path, without_claim: bool = False) -> str:
    """A hash of one file that ignores comments, docstrings and layout."""
    return _digest(read_source(path), without_claim)


@lru_cache(maxsize=1)  # a file's imports and its digest are asked for together
def _parse(source: bytes) -> ast.Module:
    """A file that does not parse, such as a compiled module, is replaced by the hash of its bytes."""
    try:
        return ast.parse(source)
    except (SyntaxError, ValueError):
        return ast.parse(f"unparsed = {digest(source)!r}")


@cache
def _digest(source: bytes, without_claim: bool) -> str:
    return digest(_flatten(_with_sweeps_alone(source) if without_claim else _parse(source)))


def _flatten(tree: ast.AST) -> list[object]:
    """A tree as a flat list, without its docstrings. Unlike ast.dump, it is the same in every Python."""
    found: list[object] = []
    waiting: list[object] = [tree]
    while waiting:
        if isinstance(node := waiting.pop(), ast.AST):
            parts = {name: part for name, part in ast.iter_fields(node) if part not in (None, [])}
            if type(node) is ast.JoinedStr:  # some releases of Python 3.12 add empty strings to an f-string
                parts = {"values": [part for part in node.values if getattr(part, "value", None) != ""]}
            found.append((type(node).__name__, *parts))
            waiting += parts.values()
        elif type(node) is list:
            items = [item for item in node if not (type(item) is ast.Expr and type(item.value) is ast.Constant)]
            found.append([len(items)])
            waiting += items
        else:
            found.append(node)
    return found


def _with_sweeps_alone(source: bytes) -> ast.Module:
    """The module's tree, in which `CLAIM = Claim(...)` keeps no keyword argument but `sweeps`."""
    tree = _parse.__wrapped__(source)  # a fresh tree, since the cached one must not be edited
    # If the name occurs twice, other code reads the claim, and may depend on any of its arguments.
    if sum(isinstance(node, ast.Name) and node.id == "CLAIM" for node in ast.walk(tree)) != 1:
        return tree
    for line in tree.body:
        match line:
            case ast.Assign([ast.Name("CLAIM")], ast.Call(ast.Name("Claim") | ast.Attribute(attr="Claim")) as call):
                call.keywords = [keyword for keyword in call.keywords if keyword.arg in ("sweeps", None)]
    return tree


@cache
def _imported_names(source: bytes, package: str) -> list[str]:
    return list(_imports(_parse(source), package))


def _imports(node: ast.AST, package: str) -> Iterator[str]:
    """Every name that may be a module. Those that are not are dropped when they cannot be found."""
    names = []
    if isinstance(node, ast.Import):
        names = [alias.name for alias in node.names]
    elif isinstance(node, ast.ImportFrom) and (package or not node.level):
        relative_to = package.rsplit(".", node.level - 1)[0] if node.level else ""
        base = ".".join(filter(None, [relative_to, node.module]))
        names = [base, *(f"{base}.{alias.name}" for alias in node.names)]
    yield from names
    if "localregret" in names:
        yield "localregret.public"  # the package loads this on first use, which no import statement shows
    children: Iterable[ast.AST] = ast.iter_child_nodes(node)
    if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
        children = node.orelse
    for child in children:
        if not isinstance(child, ast.expr):
            yield from _imports(child, package)
