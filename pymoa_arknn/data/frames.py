"""DataFrames, arrays, sparse matrices and lists of dicts as batches for Java.

Nothing is interpreted here: what a column is, and which feature it matches, is up to the plan.
"""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain, groupby
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from .. import _bridge, _jvm
from .._bridge import Batch
from .._jvm import Java
from ..errors import InputError
from .values import as_json, is_missing, plain, word

# A DataFrame, a Series, an array, a sparse matrix, nested lists, or a list of dicts.
Table = Any
# Hears the labels' values by the names that Java has for them, and whether they had names at all.
LabelListener = Callable[[Mapping[str, Any], bool], None]

# The last header of rows with labels and of rows without, so that Java matches each only once.
Headers = dict[bool, tuple[Any, Java]]

_CELLS_A_BATCH = 1 << 19
_MOST_ROWS_A_BATCH = 1 << 13
_LISTS = (list, tuple, set, frozenset, np.ndarray)
_TRUTHS = frozenset({"0", "1", "yes", "no", "true", "false"})


def is_sparse(table: Table) -> bool:
    """Asks without importing SciPy, which takes a while."""
    return hasattr(table, "tocsr")


def is_records(table: Table) -> bool:
    return isinstance(table, list | tuple) and bool(table) and isinstance(table[0], Mapping)


def as_features(X: Table) -> Table:
    """A DataFrame, a 2-D array of numbers, a CSR matrix or a list of dicts."""
    if is_records(X):
        return X
    table = _as_table(X, "X")
    if table.ndim == 1 and len(table) and isinstance(np.asarray(table)[0], str):
        return pd.DataFrame({getattr(table, "name", None) or "text": table})
    if table.ndim != 2:
        raise InputError(
            f"X must be a table with a row for each example, not {table.ndim}-D. Reshape your data"
        )
    return table


def as_labels(y: Table) -> Table:
    """A table with a column for each label, or a Series of classes or of lists of tags."""
    if is_records(y):
        return pd.Series(y, dtype=object)
    if isinstance(y, list | tuple) and _are_tag_lists(y):
        return pd.Series(y, dtype=object)
    table = _as_table(y, "Y")
    if table.ndim not in (1, 2):
        raise InputError(f"Y must have a row for each example, but is {table.ndim}-D")
    if table.ndim == 2 or is_sparse(table):
        return table
    column = pd.Series(table)
    if isinstance(column.dtype, pd.ArrowDtype) and column.dtype.kind == "O":
        return pd.Series(column.tolist(), dtype=object, name=column.name)
    return column


def _are_tag_lists(rows: Sequence[Any]) -> bool:
    """Lists of equal length that hold only 0 and 1, or yes and no, are a matrix of labels."""
    lists = [row for row in rows if isinstance(row, _LISTS)]
    if not lists or any(isinstance(row, set | frozenset) for row in lists):
        return bool(lists)
    if len(lists) < len(rows) or len(set(map(len, lists))) > 1 or not len(lists[0]):
        return True
    return any(isinstance(tag, str) and tag.lower() not in _TRUTHS for tag in chain(*lists))


def _as_table(data: Table, name: str) -> Table:
    if hasattr(data, "to_pandas"):  # Arrow's and polars' tables and columns.
        data = data.to_pandas()
    if isinstance(data, pd.DataFrame | pd.Series):
        return data
    if is_sparse(data):
        data = data.tocsr()
        if not data.has_canonical_format:
            data = data.copy()
            data.sum_duplicates()
    elif isinstance(data, np.ma.MaskedArray):
        data = np.ma.filled(data.astype(np.float64), np.nan)
    else:
        try:
            array = np.asarray(data)
        except ValueError:
            raise InputError(f"the rows of {name} differ in length") from None
        # In a list that mixes numbers and text, NumPy would turn the numbers into text.
        data = np.asarray(data, dtype=object) if array.dtype.kind == "U" else array
    if data.dtype.kind == "c":
        raise InputError(f"Complex data not supported, and {name} holds some")
    return (
        pd.DataFrame(data).infer_objects()
        if data.ndim == 2 and not _is_numeric(data.dtype)
        else data
    )


def row_count(table: Table) -> int:
    return len(table) if is_records(table) else int(table.shape[0])


def holds_tags(y: Table) -> bool:
    if y.ndim != 1 or y.dtype.kind != "O" or isinstance(y.dtype, pd.CategoricalDtype):
        return False
    return any(isinstance(cell, _LISTS) for cell in y)


def is_binary(column: pd.Series) -> bool:
    return all(word(value).lower() in _TRUTHS for value in column.dropna().unique())


def _is_numeric(dtype: Any) -> bool:
    return bool(dtype.kind in "biuf")


def _is_unnamed(table: Table) -> bool:
    if not isinstance(table, pd.DataFrame):
        return True
    return table.columns.dtype.kind == "i" and table.columns.equals(pd.RangeIndex(table.shape[1]))


class Rows(NamedTuple):
    """Some rows in the forms of ``as_features`` and ``as_labels``.

    Without ``y``, any labels are among the columns of ``x``.
    """

    x: Table
    y: Table | None = None
    weights: Any = None

    @classmethod
    def of(cls, X: Table, y: Table | None, weights: Table | None = None) -> "Rows":
        X, y = as_features(X), None if y is None else as_labels(y)
        count = row_count(X)
        if y is not None and y.shape[0] != count:
            raise InputError(f"X has {count} rows, but Y has {y.shape[0]}")
        if weights is not None:
            weights = np.asarray(weights, dtype=np.float64)
            if (
                weights.shape not in ((), (count,))
                or not (np.isfinite(weights) & (weights >= 0)).all()
            ):
                raise InputError(f"sample_weight must be {count} finite numbers, none below 0")
            weights = np.broadcast_to(weights, count)
        return cls(X, y, weights)

    def batches(
        self, source: str, first_row: int, listener: LabelListener, headers: Headers
    ) -> Iterator[Batch]:
        """Pieces that stay in the cache, and that Java never has to hold all at once."""
        count, y = row_count(self.x), None if self.y is None else _named(self.y, listener)
        cells = sum(getattr(part, "size", 0) for part in (self.x, y))
        step = max(1, min(_MOST_ROWS_A_BATCH, _CELLS_A_BATCH * count // max(1, cells)))
        x_types, y_types = _dtypes(self.x), _dtypes(y)
        header = None
        if not is_records(self.x):
            key = _signature(self.x, x_types), _signature(y, y_types)
            if headers.get(y is None, (None,))[0] != key:
                headers[y is None] = key, _header(source, self.x, y)
            header = headers[y is None][1]
        for first in range(0, max(1, count), step):
            rows = slice(first, first + step) if step < count else None
            x_part, y_part = _sliced(self.x, rows), _sliced(y, rows)
            if header is None:
                batch = _record_batch(source, x_part, y_part, first_row + first)
            else:
                batch = _bridge.batch()(header, x_part.shape[0], first_row + first)
                _add(batch, x_part, x_types)
                _add(batch, y_part, y_types)
            if self.weights is not None:
                batch.addWeights(_view(_sliced(self.weights, rows)))
            yield batch


def _dtypes(table: Table | None) -> list[Any]:
    return table.dtypes.tolist() if isinstance(table, pd.DataFrame) else []


def _signature(table: Table | None, dtypes: list[Any]) -> Any:
    """All that a header takes from a table."""
    if isinstance(table, pd.Series):
        return table.name, holds_tags(table), _categories(table.dtype)
    if isinstance(table, pd.DataFrame):
        declared = [_categories(dtype) for dtype in dtypes if not isinstance(dtype, np.dtype)]
        return table.columns.tolist(), type(table.columns), dtypes, declared
    return None if table is None else table.shape[1]


def _categories(dtype: Any) -> list[str] | None:
    is_declared = isinstance(dtype, pd.CategoricalDtype) and len(dtype.categories)
    return list(map(word, dtype.categories)) if is_declared else None


def _sliced(table: Table, rows: slice | None) -> Table:
    if table is None or rows is None:
        return table
    return table.iloc[rows] if isinstance(table, pd.DataFrame | pd.Series) else table[rows]


def _named(y: Table, listener: LabelListener) -> Table:
    """The labels with text for any value that JSON has no form for; the listener hears of each."""
    if y.ndim == 2:
        names = _label_names(y)
        values = y.columns.tolist() if isinstance(y, pd.DataFrame) else range(len(names))
        listener(dict(zip(names, map(plain, values), strict=True)), isinstance(y, pd.DataFrame))
        return y
    if isinstance(y.dtype, pd.CategoricalDtype):
        listener({word(value): plain(value) for value in y.cat.categories}, True)
        return y
    nested = y.dtype == object and any(isinstance(cell, (*_LISTS, Mapping)) for cell in y)
    if nested:
        cells = y.tolist()
        distinct = _distinct(
            chain.from_iterable(c for c in cells if isinstance(c, (*_LISTS, Mapping)))
        )
    else:
        distinct = y.dropna().unique().tolist()
    listener({word(value): plain(value) for value in distinct if type(value) is not str}, True)
    if y.dtype.kind in "iuf" or all(type(value) in (str, int, float) for value in distinct):
        return y
    return y.astype(object).map(_as_words)


def _distinct(values: Iterator[Any]) -> list[Any]:
    try:
        return [value for value in set(values) if not is_missing(value)]
    except TypeError:
        return []  # They are lists or dicts, which Java refuses, naming the row.


def _as_words(cell: Any) -> Any:
    if isinstance(cell, Mapping):
        return {word(label): present for label, present in cell.items()}
    if isinstance(cell, _LISTS):
        return [_as_words(tag) if not isinstance(tag, tuple) else word(tag) for tag in cell]
    return None if is_missing(cell) else word(cell)


def _label_names(y: Table) -> list[str]:
    return (
        [f"y{at}" for at in range(y.shape[1])]
        if _is_unnamed(y)
        else list(map(word, y.columns.tolist()))
    )


def _header(source: str, x: Table, y: Table | None) -> Java:
    is_array = _is_unnamed(x) and (
        not isinstance(x, pd.DataFrame) or all(map(_is_numeric, set(x.dtypes)))
    )
    # A table whose labels are among its columns is not an array of features.
    is_array = is_array and (y is not None or not isinstance(x, pd.DataFrame))
    columns = []
    if not is_array:
        names = (
            [f"x{at}" for at in x.columns]
            if _is_unnamed(x) and y is not None
            else map(str, x.columns)
        )
        columns = _declared(x, list(names))
    kind = "LABELS" if is_array else None  # An array has no labels among its columns.
    if y is not None and y.ndim == 2:
        kind = "LABELS"
        columns += _declared(y, _label_names(y))
    elif y is not None:
        kind = "TAGS" if holds_tags(y) else "CLASS"
        columns += _declared(y.to_frame(), [kind.lower() if y.name is None else word(y.name)])
    header = _bridge.batch().header(
        source, x.shape[1] * is_array, json.dumps(columns), x.shape[1], kind
    )
    if y is None and not is_array and _is_unnamed(x):
        header.isHeaderless = True
    return header


def _declared(table: Table, names: list[str]) -> list[list[Any]]:
    dtypes = _dtypes(table)
    if not dtypes or _are_sparse(dtypes):
        return [[name, "NUMBER", None] for name in names]
    declared = zip(names, map(_categories, dtypes), strict=True)
    return [[name, "NOMINAL" if words else "ANY", words] for name, words in declared]


def _are_sparse(dtypes: list[Any]) -> bool:
    return bool(dtypes) and all(isinstance(t, pd.SparseDtype) and t.fill_value == 0 for t in dtypes)


def _add(batch: Batch, table: Any, dtypes: list[Any]) -> None:
    if _are_sparse(dtypes):
        table = table.sparse.to_coo().tocsr()
    if isinstance(table, pd.Series):
        _add_column(batch, table)
    elif isinstance(table, pd.DataFrame):
        _add_frame(batch, table, dtypes)
    elif is_sparse(table):
        starts, indices = _view(table.indptr, np.int64), _view(table.indices, np.int64)
        batch.addSparse(table.shape[1], starts, indices, _view(table.data))
    elif table is not None:
        batch.addNumbers(table.shape[1], _view(table))


def _add_frame(batch: Batch, frame: Any, dtypes: list[Any]) -> None:
    first = 0
    for numeric, alike in groupby(dtypes, _is_numeric):
        kinds = list(alike)
        run = frame if len(kinds) == len(dtypes) else frame.iloc[:, first : first + len(kinds)]
        first += len(kinds)
        if numeric:
            # Asking for a value in place of NA costs a pass, which NumPy's own types do not need.
            gaps = {} if all(isinstance(kind, np.dtype) for kind in kinds) else {"na_value": np.nan}
            batch.addNumbers(len(kinds), _view(run.to_numpy(np.float64, **gaps)))
        else:
            for _, column in run.items():
                _add_column(batch, column)


def _add_column(batch: Batch, column: Any) -> None:
    if isinstance(column.dtype, pd.CategoricalDtype):
        codes = column.cat.codes.to_numpy()
        return batch.addNumbers(1, _view(np.where(codes < 0, np.nan, codes)))
    if _is_numeric(column.dtype):
        return batch.addNumbers(1, _view(column.to_numpy(np.float64, na_value=np.nan)))
    cells = column.tolist()
    if (vectors := _stacked(cells)) is not None:
        return batch.addVectors(vectors.shape[1], _view(vectors))
    if column.hasnans and pd.api.types.infer_dtype(column, skipna=True) == "string":
        # pandas reads an empty cell as NaN, but among joined tags it means that there are none.
        cells = column.fillna("").tolist()
    return batch.addValues(as_json(cells))


def _stacked(cells: list[Any]) -> Any:
    """Embeddings as one matrix, which crosses far more quickly than JSON; None for other cells."""
    first = cells[0] if cells else None
    if not isinstance(first, list | np.ndarray) or not len(first):
        return None
    try:
        vectors = np.array(cells) if isinstance(first[0], float | np.floating) else None
    except ValueError:
        return None
    return (
        vectors if vectors is not None and vectors.ndim == 2 and vectors.dtype.kind == "f" else None
    )


def _record_batch(source: str, records: Sequence[Any], y: Table | None, first_row: int) -> Batch:
    if not all(isinstance(record, Mapping) for record in records):
        raise InputError(f"{source}: some rows are dicts, and some are not")
    labels = None
    if y is not None and y.ndim == 1:
        labels = as_json(
            [None if np.ndim(cell) == 0 and is_missing(cell) else cell for cell in y.tolist()]
        )
    elif y is not None:
        names, matrix = _label_names(y), y.toarray() if is_sparse(y) else np.asarray(y)
        labels = as_json([dict(zip(names, row, strict=True)) for row in matrix.tolist()])
    maker = _bridge.batch()
    return maker.ofRecords(maker.records(source), as_json(records), labels, first_row)


def _view(array: Table, dtype: type = np.float64) -> Java:
    # Java cannot wrap no memory at all.
    return _jvm.buffer(np.require(array if array.size else [0], dtype, ["C", "W", "A", "E"]))
