"""Saved models. Java defines their bytes; this reads and writes the files."""

import io
import os
from pathlib import Path
from typing import BinaryIO

from . import _bridge, _jvm
from ._files import replacing
from ._jvm import Java


class _OpenFile:
    """Lets Java read or write a file piece by piece, so that a large model needs no copy."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file

    def write(self, chunk: Java) -> None:
        self._file.write(memoryview(chunk))

    def read(self, offset: int, count: int) -> bytes:
        self._file.seek(offset)
        return self._file.read(count)


def to_bytes(model: Java) -> bytes:
    with _jvm.translating():
        return bytes(_bridge.model_file().save(model))


def write(model: Java, path: str | os.PathLike[str]) -> None:
    with replacing(path) as temporary, temporary.open("wb") as file, _jvm.translating():
        _bridge.model_file().write(model, _bridge.open_file(_OpenFile(file)))
        file.flush()
        if temporary.is_file():
            os.fsync(file.fileno())


def read(path: str | os.PathLike[str]) -> Java:
    with Path(path).open("rb") as file, _jvm.translating():
        seekable = file if file.seekable() else io.BytesIO(file.read())
        return _bridge.model_file().read(_bridge.open_file(_OpenFile(seekable)), os.fsdecode(path))


def pickled(model: Java) -> bytes:
    """The bytes of a model file, or Java's serialization of one of MOA's own learners."""
    with _jvm.translating():
        return bytes(_bridge.pickle().dump(model))


def unpickled(data: bytes) -> Java:
    with _jvm.translating():
        return _bridge.pickle().load(data)
