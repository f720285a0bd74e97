"""Finished cells on disk, a JSON file each. docs/compare.md describes the format."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from .._files import replacing
from .cells import Cell, Measured

FORMAT = 1
_MEMBERS = {
    *("build", "data", "learner", "options", "paper_scores"),
    *("summary", "curve", "labels", "environment"),
}


class Store:
    """The cells of a study's folder, whichever build of the software measured them."""

    def __init__(self, out: Path) -> None:
        self._folder = out / "cells"

    def load(self, key: str) -> Measured | None:
        """None if the cell is missing or its file is damaged: either way it is run again."""
        try:
            stored = json.loads(self._path(key).read_bytes())
        except (FileNotFoundError, ValueError):
            return None
        return stored if isinstance(stored, dict) and stored.keys() >= _MEMBERS else None

    def every_cell(self) -> Iterator[tuple[str, Measured]]:
        """Each sound cell with its key, the oldest first."""
        for path in sorted(self._folder.glob("*.json"), key=lambda path: path.stat().st_mtime):
            if stored := self.load(path.stem):
                yield path.stem, stored

    def outdated(self, cells: Iterable[Cell], build: str) -> int:
        """How many of these cells another build has measured."""
        others = {stored["build"] for _, stored in self.every_cell()} - {build}
        return sum(any(self._path(key(cell, other)).exists() for other in others) for cell in cells)

    def save(self, cell: Cell, build: str, measured: Measured) -> None:
        self._folder.mkdir(exist_ok=True)
        with replacing(self._path(key(cell, build))) as path:
            text = json.dumps(_identity(cell, build) | measured, separators=(",", ":"))
            path.write_text(text + "\n")

    def _path(self, key: str) -> Path:
        return self._folder / f"{key}.json"


def key(cell: Cell, build: str) -> str:
    identity = json.dumps(_identity(cell, build), sort_keys=True)
    return hashlib.sha256(identity.encode()).hexdigest()[:32]


def _identity(cell: Cell, build: str) -> dict[str, Any]:
    identity = {
        "format": FORMAT,
        "build": build,
        "data": cell.digest,
        "learner": cell.recipe.command,
        "options": {
            name: value
            for name, value in cell.protocol._asdict().items()
            if value != cell.protocol._field_defaults[name]
        },
        "paper_scores": cell.paper_scores,
    }
    if cell.recipe.code:
        identity["code"] = cell.recipe.code
    if not cell.timed:
        identity["timed"] = False
    return identity
