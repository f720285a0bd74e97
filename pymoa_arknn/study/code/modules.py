"""The source files behind the Python modules that a learner uses."""

import ast
import hashlib
import sys
from collections.abc import Iterable, Iterator
from importlib.machinery import EXTENSION_SUFFIXES
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

_OURS = __name__.partition(".")[0]  # Every cell's key has this package's build already.
_CODE_SUFFIXES = (".py", *EXTENSION_SUFFIXES)


class Module(NamedTuple):
    """A top-level module, or a package with all that is in it."""

    name: str
    files: list[Path]
    digest: str

    @property
    def is_installed(self) -> bool:
        return any({"site-packages", "dist-packages"} & set(file.parts) for file in self.files)


def combined(texts: Iterable[str]) -> str:
    return hashlib.sha256("\n".join(texts).encode()).hexdigest()


def digest_of(files: Iterable[Path]) -> str:
    return combined(hashlib.sha256(file.read_bytes()).hexdigest() for file in files)


def find(name: str) -> Module | None:
    """None for the standard library, for this package, and for what cannot be imported."""
    if name in (_OURS, "__main__") or name in sys.stdlib_module_names:
        return None
    try:
        spec = find_spec(name)
    except (ImportError, ValueError):  # A module that was made at run time has no spec.
        return None
    if spec is None:
        return None
    folders = spec.submodule_search_locations
    paths = (
        [p for f in folders for p in Path(f).rglob("*")] if folders else [Path(str(spec.origin))]
    )
    files = sorted(
        path
        for path in paths
        if path.name.endswith(_CODE_SUFFIXES)
        and ".ipynb_checkpoints" not in path.parts
        and path.is_file()
    )
    return Module(name, files, digest_of(files)) if files else None


def with_their_imports(names: Iterable[str]) -> list[Module]:
    """These modules, and all that the user's own among them import, however indirectly."""
    found: dict[str, Module | None] = {}
    waiting = list(names)
    while waiting:
        name = waiting.pop().partition(".")[0]
        if name and name not in found:
            found[name] = module = find(name)
            if module and not module.is_installed:
                waiting += [one for file in module.files for one in _imports(file)]
    return [module for _, module in sorted(found.items()) if module]


def _imports(file: Path) -> Iterator[str]:
    try:
        tree = ast.parse(file.read_bytes())
    except (SyntaxError, ValueError):  # A compiled module, or a draft that nothing imports.
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module
