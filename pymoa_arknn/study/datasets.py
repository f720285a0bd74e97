"""A study's data sets: each is read once, and known from then on by its rows alone."""

import hashlib
import math
import os
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Set
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from .. import _bridge, _jvm
from .._jvm import Java
from ..data import Source, open_stream
from ..data.sources import is_moa_stream
from ..errors import InputError
from .grid import split_name

_ENDLESS_BYTES = 128_000_000
_SUFFIXES = re.compile(r"(?<=.)\.[a-z]\w{1,5}(\.gz)?$", re.IGNORECASE)

# A header and then the rows, as arknn.bridge.Cells gives and takes them.
Blocks = list[bytes]


class Facts(NamedTuple):
    """What a report says of a data set."""

    rows: int
    features: int | None  # Unknown if a study was opened from its cells alone.
    labels: int
    multi_label: bool
    digest: str


class DataSet(NamedTuple):
    facts: Facts
    blocks: Blocks
    schema: Java


class Replay:
    """A data set's rows in this process's JVM, to be streamed any number of times."""

    def __init__(self, blocks: Blocks) -> None:
        self._cells = _bridge.cells()()
        for block in blocks:
            self._cells.add(block)

    def open(self) -> Java:
        return self._cells.replay()

    def labelsets(self) -> list[str]:
        """The true labels, as lines of a predictions file."""
        return str(self._cells.labelsets()).splitlines()


def named(data: Source) -> dict[str, Source]:
    """One source, a list of them or a mapping from names, as a mapping from distinct names.

    A list of dicts is one source, whose rows they are.
    """
    if isinstance(data, Mapping):
        return {str(name): source for name, source in data.items()}
    data = _listed(data)
    is_list = isinstance(data, list) and not any(isinstance(row, Mapping) for row in data[:1])
    several = is_list or (isinstance(data, tuple) and all(map(is_named, data)))
    sources: dict[str, Source] = {}
    for place, given in enumerate(data if several else [data], 1):
        may_have_name = isinstance(given, str) and not os.path.exists(given)  # noqa: PTH110
        name, source = split_name(given) if may_have_name else (None, given)
        name = name or (os.fspath(source) if is_named(source) else f"data {place}")
        first = sources.setdefault(name, source)
        if first is not source and str(first) != str(source):
            raise InputError(f"two data sets are named '{name}'; give each a name of its own")
    short = {text: stem(text) if os.path.isfile(text) else text for text in sources}  # noqa: PTH113
    uses = Counter(short.values())
    return {short[text] if uses[short[text]] == 1 else text: sources[text] for text in sources}


def _listed(data: Source) -> Source:
    """Paths from a set or a glob, in order. Any other iterator holds the batches of one source."""
    if isinstance(data, Iterator):
        head = list(islice(data, 1))
        data = chain(head, data)
        if any(isinstance(first, os.PathLike) for first in head):
            data = set(data)
    return sorted(data, key=str) if isinstance(data, Set) else data


def stem(path: str | Path) -> str:
    """A data file's name without its folder and suffixes."""
    return _SUFFIXES.sub("", Path(path).name)


def is_named(source: Source) -> bool:
    """Whether it is a path or a string, as opposed to data in memory."""
    return isinstance(source, str | os.PathLike)


def read(name: str, source: Source, reading: dict[str, Any], limit: int | None) -> DataSet:
    may_be_endless = limit is None and (is_moa_stream(source) or isinstance(source, Iterator))
    # Raw text is kept whether or not a learner wants it, so that adding one reruns no other.
    options: dict[str, Any] = reading | {"limit": limit, "carry_text": True}
    with open_stream(source, **options) as stream:
        schema = stream.schema()
        reader = _bridge.cells().blocksOf(stream, limit or _jvm.NO_LIMIT)
        blocks = []
        digest = hashlib.sha256()
        size = 0
        while (block := reader.next()) is not None:
            blocks.append(bytes(memoryview(block)))
            digest.update(blocks[-1])
            size += len(block)
            if may_be_endless and size > _ENDLESS_BYTES and math.isnan(stream.progress()):
                raise InputError(
                    f"{name}: no end in sight after {int(reader.rows()):,} rows; give a limit"
                )
        blocks.insert(0, bytes(memoryview(reader.header())))  # It is whole only now.
        digest.update(blocks[0])
    if not reader.rows():
        raise InputError(f"{name}: there are no rows to evaluate")
    facts = Facts(
        rows=int(reader.rows()),
        features=int(schema.featureCount()),
        labels=int(schema.labelCount()),
        multi_label=bool(schema.isMultiLabel()),
        digest=digest.hexdigest(),
    )
    return DataSet(facts, blocks, schema)
