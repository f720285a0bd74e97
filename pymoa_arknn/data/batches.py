"""A DataFrame, a pair (X, Y) or an iterable of those, as a Java RowStream."""

from collections.abc import Iterable, Iterator
from itertools import chain
from types import SimpleNamespace

import pandas as pd

from .. import _jvm
from .._jvm import Java
from ..errors import InputError
from . import arrays, frames
from .frames import Distinct, Table
from .matching import Matcher

_NAME = "the DataFrame"


def open_batches(
    source: object, spec: str | None, schema: Java, labelled: bool
) -> tuple[Java, Table]:
    """The stream and its first batch's labels. Without a schema, that batch settles one."""
    is_single = _is_table(source) or _is_pair(source, spec)
    if not is_single and not isinstance(source, Iterable):
        raise InputError(f"cannot read data from an object of type {type(source).__name__}")
    batches = iter([source] if is_single or not isinstance(source, Iterable) else source)
    try:
        x, y = _split(next(batches), spec, schema)
    except StopIteration:
        raise InputError("the data has no batches") from None
    if schema is None:
        schema = arrays.schema_of(x, y)
    elif labelled and y is None:
        missing = _jvm.java_class("arknn.io.columns.NameMatch")(_NAME, schema).noLabels()
        raise InputError(str(missing.getMessage()))
    pairs = chain([(x, y)], (_split(batch, spec, schema) for batch in batches))
    pieces = _pieces(pairs if labelled else ((pair[0], None) for pair in pairs), schema)
    supplier = SimpleNamespace(get=lambda: next(pieces, None))
    stream = _jvm.java_class("arknn.bridge.BatchStream")(
        schema, _jvm.proxy("java.util.function.Supplier", supplier), x.shape[0] if is_single else 0
    )
    return stream, y


def _is_table(source: object) -> bool:
    return hasattr(source, "shape")


def _is_pair(source: object, spec: str | None) -> bool:
    """Two frames that hold their own labels are two batches, and so are two pairs."""
    if not isinstance(source, tuple | list) or len(source) != 2:
        return False
    if _is_table(source[0]):
        return spec is None or not isinstance(source[1], pd.DataFrame)
    return isinstance(source, tuple) and not isinstance(source[0], tuple)


def _split(batch: object, spec: str | None, schema: Java) -> tuple[Table, Table | None]:
    if isinstance(batch, tuple | list) and len(batch) == 2:
        if spec is not None:
            raise InputError("a pair (X, Y) has its labels in Y, so leave out labels=")
        x, y = arrays.as_table(batch[0], "X"), batch[1]
        if y is None and schema is not None:
            return x, None
        y = arrays.as_table(y, "Y")
        if x.shape[0] != y.shape[0]:
            raise InputError(f"X has {x.shape[0]} rows, but Y has {y.shape[0]}")
        return x, y
    if not _is_table(batch):
        raise InputError(
            f"a batch must be a DataFrame or a pair (X, Y), not {type(batch).__name__}"
        )
    table = arrays.as_table(batch, "X")
    if not isinstance(table, pd.DataFrame):
        if spec is None and schema is not None:
            return table, None
        raise InputError("an array needs its labels beside it, as a pair (X, Y)")
    return _split_frame(table, spec, schema)


def _split_frame(frame: pd.DataFrame, spec: str | None, schema: Java) -> tuple[Table, Table | None]:
    finder = _jvm.java_class("arknn.io.columns.LabelSpec")(_NAME, frames.java_list(frame.columns))
    if spec is None and schema is None:
        raise InputError(str(finder.ask().getMessage()))
    targets = finder.of(schema) if spec is None else finder.parse(spec)
    columns, kind = list(targets.columns()), str(targets.kind())
    if not columns:
        return frame, None
    x = frame.iloc[:, sorted(set(range(frame.shape[1])) - set(columns))]
    y = frame.iloc[:, columns]
    if frame.columns.equals(pd.RangeIndex(frame.shape[1])):
        x, y = (part.set_axis(range(part.shape[1]), axis="columns") for part in (x, y))
    only = y.iloc[:, 0]
    if kind != "LABELS" and frames.holds_tags(only):
        return x, only
    if kind == "UNDECIDED":
        kind = _kind_of(only, schema)
    return x, y if kind == "LABELS" else only if kind == "CLASS" else _tag_lists(only)


def _kind_of(column: pd.Series, schema: Java) -> str:
    if schema is None:
        survey = Distinct.of(column).survey()
        return str(survey.targetKind(_NAME, str(column.name), bool(column.isna().any())))
    return str(_jvm.java_class("arknn.io.columns.LabelSpec").kindFor(schema, str(column.name)))


def _tag_lists(column: pd.Series) -> pd.Series:
    """A missing cell has no tags, because that is how pandas reads an empty one."""
    distinct = Distinct.of(column)
    joiner = distinct.survey().joiner()
    tags_in = _jvm.java_class("arknn.io.csv.TextValues").tagsIn
    lists: list[list[str] | None] = [
        None if text == "?" else frames.python_list(tags_in(text, joiner))
        for text in [*distinct.words, ""]
    ]
    return pd.Series([lists[code] for code in distinct.codes], dtype=object)


def _pieces(batches: Iterable[tuple[Table, Table | None]], schema: Java) -> Iterator[Java]:
    """A large table crosses piece by piece, so that Java never holds a copy of all of it."""
    matcher, done = Matcher(schema), 0
    for x, y in batches:
        step = 16 * arrays.rows_a_piece(x, y)
        for first in range(0, x.shape[0], step):
            part = slice(first, first + step)
            x_part, y_part = _rows(x, part), None if y is None else _rows(y, part)
            rows = arrays.Rows(x_part, y_part, matcher, first_row=done + first)
            yield from map(rows.convert, rows.pieces())
        done += x.shape[0]


def _rows(table: Table, part: slice) -> Table:
    return table.iloc[part] if isinstance(table, pd.DataFrame | pd.Series) else table[part]
