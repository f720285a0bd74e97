"""Describe, convert or load a whole source."""

import gzip
import math
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .. import _bridge, _jvm
from .._files import replacing
from .._jvm import Java
from ..errors import InputError
from .sources import Columns, Labels, Opener, Source, finish, is_moa_stream, tell_notices

if TYPE_CHECKING:
    import pandas as pd


def describe(
    source: Source,
    labels: Labels = None,
    *,
    limit: int | None = None,
    columns: Columns = None,
    encoding: str | None = None,
    separator: str | None = None,
) -> "pd.Series":
    """A source's rows, features, labels, cardinality, the kind of each column, and more."""
    import pandas as pd

    return pd.Series(figures(Opener.of(source, labels, encoding, separator), columns, limit))


def figures(opener: Opener, columns: Columns, limit: int | None) -> dict[str, Any]:
    """What ``describe`` gives, without pandas. A figure that is undefined is NaN."""
    _check_limit(limit)
    tools = _bridge.tools()
    with opener.reading(columns, None, None, True) as (reading, stack):
        stream = reading.rows(opener.table(reading, stack))
        summary = tools.summary(reading.plan(), stream.schema())
        finish(_pump(opener.source, stream, summary, limit))
        tell_notices(reading.plan(), opener.source)
    kinds = _bridge.parsed(tools.kinds(reading.plan()))
    return {**_bridge.parsed(tools.json(summary.figures())), "columns": kinds}


def convert(
    source: Source,
    target: str | os.PathLike[str],
    labels: Labels = None,
    *,
    limit: int | None = None,
    columns: Columns = None,
    encoding: str | None = None,
    separator: str | None = None,
) -> None:
    """Write a source's features, labels and weights as MEKA ARFF, gzipped if the name ends in .gz.

    The target is replaced only once all has been written.
    """
    path = Path(target)
    if not path.name.lower().endswith((".arff", ".arff.gz")):
        raise InputError(f"{target}: the output is ARFF, so its name must end in .arff or .arff.gz")
    if isinstance(source, str | os.PathLike) and os.path.realpath(source) == os.path.realpath(path):
        raise InputError(f"{target} is the input; write to another file")
    opener = Opener.of(source, labels, encoding, separator)
    with _contents(opener, columns, limit) as (stream, _), replacing(path) as temporary:
        writer = _bridge.tools().arffWriter(stream.schema())
        pump = _pump(source, stream, writer, limit)
        with temporary.open("wb") as raw:
            packed = path.suffix.lower() == ".gz"
            with gzip.GzipFile("", "wb", 6, raw, mtime=0) if packed else raw as file:
                more = True
                while more:
                    more = _jvm.advance(pump)
                    file.write(bytes(writer.take()))


def load(
    source: Source,
    labels: Labels = None,
    *,
    limit: int | None = None,
    columns: Columns = None,
    encoding: str | None = None,
    separator: str | None = None,
) -> tuple["pd.DataFrame", Any]:
    """A source as a DataFrame of features and one of labels, or a Series of classes.

    Declared categories are categorical, other words are strings, and what is missing is NaN. Row
    weights are left out.
    """
    import numpy as np
    import pandas as pd

    from . import stored

    with _contents(Opener.of(source, labels, encoding, separator), columns, limit) as (
        stream,
        plan,
    ):
        schema = stream.schema()
        rows = _bridge.row_arrays(schema)
        finish(_pump(source, stream, rows, limit))
    X, sources = stored.features(rows)
    for name in map(str, stream.undeclared()):
        X[name] = X[name].astype(object).infer_objects()
    if texts := list(map(str, schema.carried())):
        words = {name: _bridge.parsed(rows.text(at)) for at, name in enumerate(texts)}
        place = {name: at for at, name in enumerate(_bridge.parsed(_bridge.tools().kinds(plan)))}
        order = np.argsort([place[name] for name in sources + texts], kind="stable")
        X = pd.concat([X, pd.DataFrame(words)], axis="columns").iloc[:, order]
    y, names = stored.labels(rows), list(map(str, schema.labels()))
    if schema.isMultiLabel():
        return X, pd.DataFrame(y, columns=names)
    indices = np.where(y.sum(axis=1) == 1, y.argmax(axis=1) if names else 0, np.nan)
    return X, pd.Series(stored.categorical(indices, names), name=str(schema.classColumn()))


@contextmanager
def _contents(opener: Opener, columns: Columns, limit: int | None) -> Iterator[tuple[Java, Java]]:
    """The columns in use, as an arknn.io.Contents, and the plan that says which those are."""
    _check_limit(limit)
    with opener.reading(columns, None, None, True) as (reading, stack):
        first_pass = opener.first_pass(reading, stack, True, limit)
        contents = _bridge.tools().contents(reading.plan(), first_pass)
        finish(_bridge.tools().job(first_pass))
        tell_notices(reading.plan(), opener.source)
        yield contents, reading.plan()


def _check_limit(limit: int | None) -> None:
    if limit is not None and not 1 <= limit <= _jvm.NO_LIMIT:
        raise InputError(f"limit must be from 1 to {_jvm.NO_LIMIT}, not {limit}")


def _pump(source: Source, stream: Java, consumer: Java, limit: int | None) -> Java:
    """The job of handing the rows to a Java consumer."""
    generated = is_moa_stream(source) and "generator" in source.lower()
    if limit is None and generated and math.isnan(stream.progress()):
        raise InputError(f"'{source}' has no end, so give a limit on its rows")
    return _bridge.tools().pump(stream, consumer, limit or _jvm.NO_LIMIT)
