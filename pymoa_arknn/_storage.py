"""Saved models. Java defines their bytes; this reads and writes the files."""

import io
import os
from pathlib import Path
from typing import BinaryIO

from . import _jvm
from ._files import replacing
from ._jvm import Java


def _model_file() -> Java:
    return _jvm.java_class("arknn.bridge.ModelFile")


class _OpenFile:
    """Lets Java read or write a file piece by piece, so that a large model needs no copy."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file

    def write(self, chunk: Java) -> None:
        self._file.write(memoryview(chunk))

    def read(self, offset: int, count: int) -> bytes:
        self._file.seek(offset)
        return self._file.read(count)

    def for_java(self) -> Java:
        return _jvm.proxy("arknn.bridge.ModelFile$OpenFile", self)


def to_bytes(model: Java) -> bytes:
    with _jvm.translating():
        return bytes(_model_file().save(model))


def write(model: Java, path: str | os.PathLike[str]) -> None:
    with replacing(path) as temporary, temporary.open("wb") as file, _jvm.translating():
        _model_file().write(model, _OpenFile(file).for_java())
        file.flush()
        if temporary.is_file():
            os.fsync(file.fileno())


def read(path: str | os.PathLike[str]) -> Java:
    with Path(path).open("rb") as file, _jvm.translating():
        seekable = file if file.seekable() else io.BytesIO(file.read())
        return _model_file().read(_OpenFile(seekable).for_java(), os.fsdecode(path))


def pickled(model: Java) -> bytes:
    """The bytes of a model file, or Java's serialization of one of MOA's own learners."""
    with _jvm.translating():
        return bytes(_jvm.java_class("arknn.bridge.Pickle").dump(model))


def unpickled(data: bytes) -> Java:
    with _jvm.translating():
        return _jvm.java_class("arknn.bridge.Pickle").load(data)
