"""The code that a module runs, found from its imports without running any of it."""

import ast
import site
import sys
import sysconfig
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from importlib import metadata, util
from importlib.machinery import ModuleSpec
from pathlib import Path

from localregret.files import PACKAGE, digest, file_digest

_LIBRARY_FOLDERS = [sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages()]
_READ_BY_C_LIBRARIES = (".parquet", ".feather", ".arrow", ".h5", ".hdf5", ".nc", ".sqlite", ".db")


@dataclass(frozen=True)
class Code:
    files: dict[str, str]
    """By module name, a hash of each source file."""
    versions: dict[str, str]
    """Of Python, and of each installed library that those files import."""

    @property
    def digest(self) -> str:
        return digest(sorted(self.files.items()), sorted(self.versions.items()))


def code_run_by(modules: Iterable[str], apart_from: Collection[str] = ()) -> Code:
    """These modules and all that they import, at any depth and inside functions too."""
    files, versions = {}, {"python": sysconfig.get_python_version()}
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
            path = Path(spec.origin)
            files[name] = source_digest(path)
            waiting += _imported_names(read_source(path), spec.parent or "")
        if "." in name:  # importing a module runs its package's __init__.py first
            waiting.append(name.rpartition(".")[0])
    return Code(files, versions)


def is_installed(path: str) -> bool:
    """Whether a file belongs to Python or to a library. Ours never count, wherever they are."""
    place = Path(path)
    return not place.is_relative_to(PACKAGE) and any(map(place.is_relative_to, _LIBRARY_FOLDERS))


@cache
def _library_version(top: str) -> str:
    """Empty for our own package, for a user's files, and for what cannot be imported."""
    spec = _find(top)
    if not spec or not is_installed(spec.origin or next(iter(spec.submodule_search_locations or [""]))):
        return ""
    try:
        return metadata.version(top)
    except metadata.PackageNotFoundError:  # such as PIL, which comes from pillow
        return " ".join(map(metadata.version, sorted(set(_distributions().get(top, [])))))


_distributions = cache(metadata.packages_distributions)


def _find(name: str) -> ModuleSpec | None:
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


def source_digest(path: Path) -> str:
    """A hash of one file that ignores comments, docstrings and layout.

    It covers the data files that a user's source names, where a library written in C would open them unseen.
    """
    code, named_files = _summarise(read_source(path))
    return digest(code, [file_digest(path.parent / name) for name in named_files if not path.is_relative_to(PACKAGE)])


@cache
def _parse(source: bytes) -> ast.Module | None:
    """None for a compiled module, and for a fault, which importing the file will report."""
    try:
        return ast.parse(source)
    except (SyntaxError, ValueError):
        return None


@cache
def _summarise(source: bytes) -> tuple[str, list[str]]:
    if not (tree := _parse(source)):
        return digest(source), []
    nodes = list(ast.walk(tree))
    texts = [node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)]
    _drop_prose(tree, nodes)
    return digest(ast.dump(tree)), [text for text in texts if text.endswith(_READ_BY_C_LIBRARIES)]


@cache
def _imported_names(source: bytes, package: str) -> list[str]:
    tree = _parse(source)
    return list(_imports(tree, package)) if tree else []


def _imports(node: ast.AST, package: str) -> Iterator[str]:
    """Every name that may be a module. Those that are not are dropped when they cannot be found."""
    names = []
    if isinstance(node, ast.Import):
        names = [alias.name for alias in node.names]
    elif isinstance(node, ast.ImportFrom) and (package or not node.level):
        base = ".".join(filter(None, [package.rsplit(".", node.level - 1)[0] if node.level else "", node.module]))
        names = [base, *(f"{base}.{alias.name}" for alias in node.names)]
    # The package loads its public names on first use, which no import statement shows.
    yield from [*names, "localregret.public"] if "localregret" in names else names
    for_types_only = isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"
    for child in getattr(node, "orelse", []) if for_types_only else ast.iter_child_nodes(node):
        if not isinstance(child, ast.expr):
            yield from _imports(child, package)


def _drop_prose(tree: ast.Module, nodes: list[ast.AST]) -> None:
    """Remove docstrings, and all of `CLAIM = Claim(...)` but its sweeps: no simulation runs its text or checks."""
    for node in nodes:
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
            node.body = [line for line in node.body if not _is_docstring(line)]
    if sum(isinstance(node, ast.Name) and node.id == "CLAIM" for node in nodes) > 1:
        return  # other code reads it
    for line in tree.body:
        match line:
            case ast.Assign([ast.Name("CLAIM")], ast.Call(ast.Name("Claim") | ast.Attribute(attr="Claim")) as call):
                call.keywords = [keyword for keyword in call.keywords if keyword.arg in ("sweeps", None)]


def _is_docstring(line: ast.stmt) -> bool:
    return isinstance(line, ast.Expr) and isinstance(line.value, ast.Constant)
