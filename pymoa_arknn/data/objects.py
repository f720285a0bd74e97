"""Tables in memory, pairs (X, Y), dicts, iterables of those, and Parquet files, as Java tables."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from itertools import chain
from typing import Any

import pandas as pd

from .. import _bridge
from .._jvm import Java
from ..errors import InputError
from . import files, frames
from .frames import Headers, LabelListener, Rows

_NAME = "data"
_IN_MESSAGES = "the data"
_PARQUET_ROWS = 1 << 13


def table_of(
    parts: Iterable[Rows],
    listener: LabelListener,
    total: int | None = None,
    name: str = _NAME,
    source: str = _IN_MESSAGES,
    headers: Headers | None = None,
) -> Java:
    """The parts as one Java table, which draws them only as it needs them."""
    done, known = 0, {} if headers is None else headers

    def each() -> Iterator[_bridge.Batch]:
        nonlocal done
        for part in parts:
            yield from part.batches(source, done, listener, known)
            done += frames.row_count(part.x)

    batches = each()
    if (first := next(batches, None)) is None:
        raise InputError(f"{source} has no rows" if name != _NAME else "the data has no batches")
    return _bridge.table(name, first, lambda: next(batches, None), total or 0)


def open_table(source: object, has_spec: bool, labelled: bool, listener: LabelListener) -> Java:
    """``has_spec`` says that the labels are among the columns."""
    if _is_one_batch(source, has_spec):
        rows = _rows(source, has_spec, labelled)
        return table_of([rows], listener, frames.row_count(rows.x))
    if not isinstance(source, Iterable) or isinstance(source, Mapping | bytes):
        raise InputError(f"cannot read data from an object of type {type(source).__name__}")
    return table_of((_rows(batch, has_spec, labelled) for batch in source), listener)


def can_reopen(source: object) -> bool:
    return _is_table(source) or isinstance(source, Sequence)


def _is_table(source: object) -> bool:
    return hasattr(source, "shape") or (frames.is_records(source) and not _is_record_pair(source))


def _is_record_pair(source: Any) -> bool:
    """A dict and its labels, as River's data sets give them."""
    return isinstance(source, tuple) and len(source) == 2 and isinstance(source[0], Mapping)


def _is_one_batch(source: object, has_spec: bool) -> bool:
    """Two frames that hold their own labels are two batches, and so are two pairs."""
    if _is_table(source) or not isinstance(source, tuple | list) or len(source) != 2:
        return _is_table(source)
    if _is_table(source[0]):
        return not has_spec or not hasattr(source[1], "columns")
    return isinstance(source, tuple) and not isinstance(source[0], tuple | Mapping)


def _rows(batch: Any, has_spec: bool, labelled: bool) -> Rows:
    if isinstance(batch, Mapping):
        return Rows([batch])
    if not _is_table(batch) and isinstance(batch, tuple | list) and len(batch) == 2:
        if has_spec:
            raise InputError("a pair (X, Y) has its labels in Y, so leave out labels=")
        x, y = batch
        if isinstance(x, Mapping):
            return Rows([x], pd.Series([y], dtype=object))
        return Rows.of(x, y if labelled else None)
    if not _is_table(batch):
        raise InputError(
            f"a batch must be a table, a dict or a pair (X, Y), not {type(batch).__name__}"
        )
    rows = Rows.of(batch, None)
    if not (isinstance(rows.x, pd.DataFrame) or frames.is_records(rows.x)) and labelled:
        raise InputError("an array needs its labels beside it, as a pair (X, Y)")
    return rows


def open_parquet(path: str, stack: ExitStack) -> Java:
    import pyarrow as pa
    import pyarrow.parquet

    def parts(file: Any) -> Iterator[Rows]:
        try:
            batches = file.iter_batches(_PARQUET_ROWS)
            for batch in chain(batches, [] if file.metadata.num_rows else [file.read()]):
                yield Rows(batch.to_pandas())
        except (pa.ArrowException, OSError) as error:
            raise InputError(f"{path}: cannot read it as Parquet: {error}") from None

    try:
        file = stack.enter_context(pyarrow.parquet.ParquetFile(path))
    except (pa.ArrowException, OSError) as error:
        raise InputError(f"{path}: cannot read it as Parquet: {error}") from None
    return table_of(parts(file), lambda *_: None, file.metadata.num_rows, files.stem(path), path)
