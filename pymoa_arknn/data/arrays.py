"""DataFrames, NumPy arrays and SciPy sparse matrices as Java rows, through shared memory.

Y is a matrix of labels (0, 1 or NaN), a vector of classes, or a Series of lists of tags. Rows are
counted from 0 in messages, as Python counts them.
"""

import numpy as np
import pandas as pd
import scipy.sparse

from .. import _jvm
from .._jvm import Java
from ..errors import InputError
from . import frames
from .frames import Distinct, Floats, Table, java_list
from .matching import Matcher

# A crossing is cheap, and pieces of this size stay in the cache while they are converted.
_CELLS_A_PIECE = 1 << 17


def schema_of(X: Table, Y: Table) -> Java:
    """The Java Schema of these features and labels. A 1-D ``Y`` holds single-label classes."""
    X, Y = as_table(X, "X"), as_table(Y, "Y")
    with _jvm.translating():
        names, categories = frames.column_names(X, labels=False), {}
        if isinstance(X, pd.DataFrame) and not all(map(frames.is_numeric, set(X.dtypes))):
            found = [frames.categories_of(column) for _, column in X.items()]
            names = java_list(name for name, c in zip(names, found, strict=True) if c is not None)
            kept = (c for c in found if c is not None)
            categories = {index: c for index, c in enumerate(kept) if c}
        labels, class_column = _label_names(Y)
        if names.isEmpty() or labels.isEmpty():
            raise InputError(f"the data has no {'features' if names.isEmpty() else 'labels'}")
        return _jvm.java_class("arknn.bridge.ArrayRows").schema(
            names, list(categories), list(categories.values()), labels, class_column
        )


class Rows:
    """A batch that has been checked against a schema, and becomes Java rows piece by piece.

    Without ``Y`` the labels are unknown; NaN is missing. A DataFrame's columns are matched with the
    schema's by name, and an array's by position. Messages count rows from ``first_row``.
    """

    def __init__(
        self,
        X: Table,
        Y: Table | None,
        matcher: Matcher,
        weights: Table = None,
        *,
        first_row: int = 0,
    ) -> None:
        self._schema = matcher.schema
        self._categories = matcher.known_categories
        self._x = matcher.features(as_table(X, "X"), first_row)
        self._y = None if Y is None else matcher.labels(as_table(Y, "Y"), first_row)
        self.count: int = self._x.shape[0]
        if self._y is not None and self._y.shape[0] != self.count:
            raise InputError(f"X has {self.count} rows, but Y has {self._y.shape[0]}")
        self._weights = None if weights is None else _weights(weights, self.count)

    def pieces(self, first: int = 0, at_least: int = 1) -> list[slice]:
        """Slices that cover the rows from ``first`` on."""
        # A row's answer, a number for each label, must fit a piece too.
        most = min(rows_a_piece(self._x, self._y), 16 * _CELLS_A_PIECE // self._schema.labelCount())
        step = max(1, min(most, -(-(self.count - first) // max(1, at_least))))
        return [slice(row, min(row + step, self.count)) for row in range(first, self.count, step)]

    def convert(self, piece: slice) -> Java:
        """A Java Row[] with copies of the rows."""
        whole = piece.stop - piece.start == self.count
        x, y = (_matrix(m if m is None or whole else m[piece]) for m in (self._x, self._y))
        weights = None if self._weights is None else _view(self._weights[piece])
        return _jvm.java_class("arknn.bridge.ArrayRows").rows(
            self._schema, self._categories, x, y, weights
        )


def as_table(data: Table, name: str) -> Table:
    """X as a matrix; Y as a matrix or a Series. Whatever is not numbers becomes pandas."""
    if scipy.sparse.issparse(data):
        data = data.tocsr()
        if not data.has_canonical_format:
            data = data.copy()
            data.sum_duplicates()
    elif not isinstance(data, pd.DataFrame | pd.Series):
        data = _as_array(data, name)
    if data.ndim != 2 and (name == "X" or data.ndim != 1 or scipy.sparse.issparse(data)):
        raise InputError(f"{name} must be a table with a row for each example, not {data.ndim}-D")
    if isinstance(data, pd.DataFrame | pd.Series):
        return data
    if data.dtype.kind == "c":
        raise InputError(f"{name} holds complex numbers")
    if data.ndim == 1:
        return pd.Series(data)
    return data if frames.is_numeric(data.dtype) else pd.DataFrame(data).infer_objects()


def _as_array(data: Table, name: str) -> Table:
    if hasattr(data, "columns"):  # The data frame of another library.
        return pd.DataFrame({column: np.asarray(data[column]) for column in data.columns})
    if isinstance(data, np.ma.MaskedArray):
        return np.ma.filled(data.astype(np.float64), np.nan)
    try:
        array = np.asarray(data)
    except ValueError:
        raise InputError(f"the rows of {name} differ in length") from None
    # In a list that mixes numbers and text, NumPy would turn the numbers into text.
    return np.asarray(data, dtype=object) if array.dtype.kind == "U" else array


def rows_a_piece(*tables: Table | None) -> int:
    """How many rows hold about one piece's worth of stored values."""
    widths = [table.size / max(1, table.shape[0]) for table in tables if table is not None]
    return max(1, int(_CELLS_A_PIECE / max(1, *widths)))


def _label_names(y: Table) -> tuple[Java, str | None]:
    if y.ndim == 2:
        return frames.column_names(y, labels=True), None
    if frames.holds_tags(y):
        return Distinct.of(y.explode()).survey().sorted(), None
    if y.dtype.kind == "f" and (y.dropna() % 1).any():
        raise InputError("the classes hold fractions, but regression is not supported")
    declared = frames.declared_categories(y)
    classes = Distinct.of(y).survey().sorted() if declared is None else java_list(declared)
    return classes, "class" if y.name is None else str(y.name)


def _weights(sample_weight: Table, count: int) -> Floats:
    weights = np.asarray(sample_weight, dtype=np.float64)
    if weights.shape not in ((), (count,)) or not (np.isfinite(weights) & (weights >= 0)).all():
        raise InputError(f"sample_weight must be {count} finite numbers, none below 0")
    return np.broadcast_to(weights, count)


def _view(array: Table, dtype: type = np.float64) -> Java:
    # Java cannot wrap no memory at all.
    return _jvm.buffer(np.require(array if array.size else [0], dtype, ["C", "W", "A", "E"]))


def _matrix(table: Table | None) -> Java:
    if table is None:
        return None
    matrix = _jvm.java_class("arknn.bridge.Matrix")
    if isinstance(table, np.ndarray):
        return matrix(*table.shape, _view(table))
    starts, indices = _view(table.indptr, np.int64), _view(table.indices, np.int64)
    return matrix(table.shape[0], starts, indices, _view(table.data))
