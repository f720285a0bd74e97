"""Describe, convert or load a whole source."""

import gzip
import math
import os
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .. import _jvm
from .._files import replacing
from .._jvm import Java
from ..errors import InputError
from .sources import Labels, Source, is_moa_stream, open_stream

if TYPE_CHECKING:
    import pandas as pd


def describe(source: Source, labels: Labels = None, *, limit: int | None = None) -> "pd.Series":
    """A source's rows, features, labels, cardinality and more. See ``open_stream``."""
    import pandas as pd

    return pd.Series(figures(source, labels, limit))


def figures(source: Source, labels: Labels, limit: int | None) -> dict[str, str | int | float]:
    """What ``describe`` gives, without pandas. A figure that is undefined is NaN."""
    with open_stream(source, labels) as stream:
        summary = _jvm.java_class("arknn.io.Summary")(stream)
        for _ in _pump(source, stream, summary, limit):
            pass
    return {str(name): _plain(value) for name, value in summary.figures().items()}


def _plain(value: Java) -> str | int | float:
    if isinstance(value, int):
        return int(value)
    return float(value) if isinstance(value, float) else str(value)


def convert(
    source: Source,
    target: str | os.PathLike[str],
    labels: Labels = None,
    *,
    limit: int | None = None,
) -> None:
    """Write a source's features, labels and weights as MEKA ARFF, gzipped if the name ends in .gz.

    The target is replaced only once all has been written.
    """
    path = Path(target)
    if not path.name.lower().endswith((".arff", ".arff.gz")):
        raise InputError(f"{target}: the output is ARFF, so its name must end in .arff or .arff.gz")
    if isinstance(source, str | os.PathLike) and os.path.realpath(source) == os.path.realpath(path):
        raise InputError(f"{target} is the input; write to another file")
    with open_stream(source, labels) as stream, replacing(path) as temporary:
        writer = _jvm.java_class("arknn.io.arff.ArffWriter")(stream.schema())
        with temporary.open("wb") as raw:
            packed = path.suffix.lower() == ".gz"
            with gzip.GzipFile("", "wb", 6, raw, mtime=0) if packed else raw as file:
                for _ in _pump(source, stream, writer, limit):
                    file.write(bytes(writer.take()))


def load(
    source: Source, labels: Labels = None, *, limit: int | None = None
) -> tuple["pd.DataFrame", Any]:
    """A source as a DataFrame of features and one of labels, or a Series of classes.

    Nominal columns are categorical, and what is missing is NaN. Row weights are left out.
    """
    from . import frames

    with open_stream(source, labels) as stream:
        rows = _jvm.java_class("arknn.bridge.RowArrays")(stream.schema())
        for _ in _pump(source, stream, rows, limit):
            pass
        return frames.from_rows(rows)


def _pump(source: Source, stream: Java, consumer: Java, limit: int | None) -> Iterator[None]:
    """Hand the rows to a Java consumer, with a pause every so often and one at the end."""
    if limit is not None and not 1 <= limit <= _jvm.NO_LIMIT:
        raise InputError(f"limit must be from 1 to {_jvm.NO_LIMIT}, not {limit}")
    generated = is_moa_stream(source) and "generator" in source.lower()
    if limit is None and generated and math.isnan(stream.progress()):
        raise InputError(f"'{source}' has no end, so give a limit on its rows")
    pump = _jvm.java_class("arknn.eval.Pump")(stream, consumer, limit or _jvm.NO_LIMIT)
    while _jvm.advance(pump):
        yield
    yield
