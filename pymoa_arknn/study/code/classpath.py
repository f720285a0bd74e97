"""The Java code and files, other than this package's, that a MOA command depends on."""

import hashlib
import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path

from ... import _runtime


def digest(command: str) -> str:
    """Empty if the command names no class on CLASSPATH and no saved model.

    Otherwise it covers all of CLASSPATH, since a class can call any other. It goes by the contents
    of the jars, so building the same code again changes nothing.
    """
    entries = [entry for place in _places() for entry in _entries(place)]
    words = set(re.findall(r"\w+", command))
    if not any(name.endswith(".class") and Path(name).stem in words for name, _ in entries):
        entries = []
    for model in map(Path, re.findall(r"file:([^\s()]+)", command)):
        if model.is_file():
            entries.append(("", zlib.crc32(model.read_bytes())))
    return hashlib.sha256(repr(entries).encode()).hexdigest() if entries else ""


def _places() -> Iterator[Path]:
    ours = set(_runtime.jars())
    for place in map(Path, _runtime.search_path()):
        if place.name == "*":
            yield from sorted(place.parent.glob("*.[jJ][aA][rR]"))
        elif place not in ours:
            yield place


def _entries(place: Path) -> list[tuple[str, int]]:
    """The name and checksum of each file in a jar, or of each class and resource in a folder."""
    if zipfile.is_zipfile(place):
        with zipfile.ZipFile(place) as jar:
            return sorted((entry.filename, entry.CRC) for entry in jar.infolist())
    # A folder such as "." also holds data and results, which must not count as code.
    files = [*place.rglob("*.class"), *place.rglob("*.properties")]
    return sorted((f.relative_to(place).as_posix(), zlib.crc32(f.read_bytes())) for f in files)
