"""Saved models that spare a restart most of the lessons. Each can be made again from the store."""

import os
from pathlib import Path

from .. import _storage
from .._jvm import Java
from ..errors import InputError
from . import _events


class Snapshots:
    """Ordinary model files, named by the model's number. Any thread may use them."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        folder.mkdir(exist_ok=True)
        # A killed process leaves its half-written files, which hold words of the rows.
        for unfinished in folder.glob(".*"):
            unfinished.unlink()

    def _path(self, number: int) -> Path:
        return self._folder / f"{number}.model"

    def exists(self, number: int) -> bool:
        return self._path(number).exists()

    def save(self, number: int, model: Java, last_lesson: int) -> None:
        _events.mark(model, last_lesson)
        _storage.write(model, self._path(number))

    def load(self, number: int) -> tuple[Java, int] | None:
        """The model and its last lesson, or None if there is no sound snapshot."""
        try:
            model = _storage.read(self._path(number))
        except (FileNotFoundError, InputError):
            return None
        return model, _events.marked_lesson(model)

    def remove(self, number: int) -> None:
        """It stays removed even if the power fails next."""
        self._path(number).unlink(missing_ok=True)
        if os.name == "posix":
            folder = os.open(self._folder, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)
