"""Finished cells on disk, a JSON file each. docs/compare.md describes the format."""

import hashlib
import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from .._files import replacing
from .grid import Cell, Measured

FORMAT = 1
_PARTS = ("summary", "curve", "labels", "environment")
_DAMAGE = (FileNotFoundError, ValueError, KeyError, TypeError)


class Store:
    """The cells that one build of the software has measured."""

    def __init__(self, folder: Path, build: str) -> None:
        self._folder = folder
        self._build = build

    def load(self, cell: Cell) -> Measured | None:
        """None if the cell is missing or its file is damaged: either way it is run again."""
        try:
            stored = json.loads(self._path(cell).read_bytes())
            return {part: stored[part] for part in _PARTS}
        except _DAMAGE:
            return None

    def outdated(self, cells: Iterable[Cell]) -> int:
        """How many of these cells another build has measured."""
        builds = set()
        for path in self._folder.glob("*.json"):
            with suppress(*_DAMAGE):
                builds.add(json.loads(path.read_bytes())["build"])
        others = [Store(self._folder, build) for build in builds - {self._build}]
        return sum(any(other.load(cell) for other in others) for cell in cells)

    def save(self, cell: Cell, measured: Measured) -> None:
        with replacing(self._path(cell)) as path:
            text = json.dumps(self._identity(cell) | measured, separators=(",", ":"))
            path.write_text(text + "\n")

    def _identity(self, cell: Cell) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "build": self._build,
            "data": cell.digest,
            "learner": cell.learner,
            "options": {
                name: value
                for name, value in cell.protocol._asdict().items()
                if value != cell.protocol._field_defaults[name]
            },
            "paper_scores": cell.paper_scores,
        }

    def _path(self, cell: Cell) -> Path:
        identity = json.dumps(self._identity(cell), sort_keys=True)
        return self._folder / f"{hashlib.sha256(identity.encode()).hexdigest()[:32]}.json"
