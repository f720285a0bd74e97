"""The columns of DataFrames: what they hold, and their values as numbers."""

import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, cast

import numpy as np
import pandas as pd
import scipy.sparse
from numpy.typing import NDArray

from .. import _jvm
from .._jvm import Java
from ..errors import InputError

Floats = NDArray[np.float64]
# A DataFrame, a Series, a NumPy array, a SciPy sparse matrix, or nested lists.
Table = Any

# The words for a missing value that pandas leaves as they are.
GAPS = ("", "?")

_CELLS_A_COPY = 1 << 20
_TAG_LISTS = (list, tuple, set, frozenset, np.ndarray)


class Distinct(NamedTuple):
    """A column as its distinct values and, for each row, the index of one or -1 for missing."""

    codes: NDArray[np.intp]
    words: list[str]

    @classmethod
    def of(cls, column: pd.Series) -> "Distinct":
        try:
            codes, values = pd.factorize(column)
        except TypeError:
            raise InputError(f"the column '{column.name}' holds lists or the like") from None
        return cls(codes, [word(value) for value in values])

    def spread(self, values: Iterable[float]) -> Floats:
        """For each row the value that goes with its word."""
        return np.array([*values, np.nan])[self.codes]

    def first_row(self, index: int) -> int:
        return int(np.argmax(self.codes == index))

    def survey(self) -> Java:
        """The words as arknn.io.csv.TextValues, which judges the columns of CSV files too."""
        words = java_list(dict.fromkeys(text for text in self.words if text not in GAPS))
        return _jvm.java_class("arknn.io.csv.TextValues")(words, self.filled())

    def filled(self) -> int:
        """How many rows have a value."""
        return int(np.nansum(self.spread(text not in GAPS for text in self.words)))


def word(value: object) -> str:
    """A category's or a class's name. A gap turns pandas' 2 into 2.0, which is still "2"."""
    if isinstance(value, float | np.floating) and float(value).is_integer():
        return str(int(value))
    text = str(value).strip()
    # As the CSV reader has it.
    return text if text.isascii() else unicodedata.normalize("NFC", text).replace("\xa0", " ")


def java_list(names: Iterable[object]) -> Java:
    strings = _jvm.java_class("java.lang.String")[:]([str(name) for name in names])
    return _jvm.java_class("java.util.Arrays").asList(strings)


def python_list(names: Java) -> list[str]:
    return [str(name) for name in names]


def column_names(table: Table, *, labels: bool) -> Java:
    if isinstance(table, pd.DataFrame) and not table.columns.equals(pd.RangeIndex(table.shape[1])):
        return java_list(table.columns)
    return _jvm.java_class("arknn.bridge.ArrayRows").numbered(labels, table.shape[1])


def holds_tags(y: pd.Series) -> bool:
    return y.dtype == object and any(isinstance(cell, _TAG_LISTS) for cell in y)


def is_numeric(dtype: Any) -> bool:
    return bool(dtype.kind in "biuf")


def declared_categories(column: pd.Series) -> list[str] | None:
    if isinstance(column.dtype, pd.CategoricalDtype):
        return [word(value) for value in column.dtype.categories]
    return None


def categories_of(column: pd.Series) -> list[str] | None:
    """A feature's categories; none if it is numeric, and None if it is an id or a time."""
    if is_numeric(column.dtype):
        return []
    if (declared := declared_categories(column)) is not None:
        return declared
    if column.dtype.kind in "mM":
        return None
    distinct = Distinct.of(column)
    numbers = np.count_nonzero(~np.isnan(distinct.spread(map(_number, distinct.words))))
    survey = distinct.survey()
    if 2 * numbers >= distinct.filled() or survey.isNumeric():
        return []
    return None if survey.isIdentifier() else python_list(survey.sorted())


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return np.nan


def as_number(text: str) -> float:
    """Words such as "yes" and "no" count as 1 and 0. Any other word is a ValueError."""
    value = _number(text)
    if np.isnan(value) and text.lower() not in (*GAPS, "nan"):
        value = _jvm.java_class("arknn.io.csv.TextValues").truth(text)
        if value < 0 and _jvm.java_class("arknn.io.text.Missing").isNoValue(text):
            return np.nan
        if value < 0:
            raise ValueError(f"'{text}' is not a number")
    return value


def as_numbers(column: pd.Series, first_row: int) -> Floats:
    if is_numeric(column.dtype):
        return column.to_numpy(np.float64, na_value=np.nan)
    distinct = Distinct.of(column)
    values = []
    for index, text in enumerate(distinct.words):
        try:
            values.append(as_number(text))
        except ValueError as error:
            row = first_row + distinct.first_row(index)
            raise InputError(f"row {row}, column '{column.name}': {error}") from None
    return distinct.spread(values)


def as_indices(column: pd.Series, categories: dict[str, int]) -> Floats:
    """A category that the schema does not have is as good as missing."""
    distinct = Distinct.of(column)
    return distinct.spread(categories.get(text, np.nan) for text in distinct.words)


def as_matrix(frame: pd.DataFrame, coded: dict[int, dict[str, int]], first_row: int) -> Any:
    """The frame as numbers: a SciPy matrix if all its columns are sparse, else a NumPy one."""
    dtypes = set(frame.dtypes)
    if not coded and all(map(is_numeric, dtypes)):
        if dtypes and all(isinstance(t, pd.SparseDtype) and t.fill_value == 0 for t in dtypes):
            return scipy.sparse.csr_array(cast(Any, frame).sparse.to_coo())
        if all(isinstance(dtype, np.dtype) for dtype in dtypes):
            return frame.to_numpy(np.float64)
    matrix = np.empty(frame.shape, order="F")
    for index, (_, column) in enumerate(frame.items()):
        matrix[:, index] = (
            as_indices(column, coded[index]) if index in coded else as_numbers(column, first_row)
        )
    return matrix


def from_rows(rows: Java) -> tuple[pd.DataFrame, pd.DataFrame | pd.Series]:
    """The rows in an arknn.bridge.RowArrays as features and labels, or classes."""
    schema = rows.schema()
    x = np.zeros((rows.size(), schema.featureCount()))
    y = np.zeros((rows.size(), schema.labelCount()))
    step = max(1, _CELLS_A_COPY // max(x.shape[1], y.shape[1]))
    for first in range(0, len(x), step):
        part = slice(first, first + step)
        rows.copy(first, len(x[part]), _jvm.buffer(x[part]), _jvm.buffer(y[part]))
    columns = list(schema.features())
    features = pd.DataFrame(
        {
            index: _categorical(x[:, index], python_list(column.categories()))
            if column.isNominal()
            else x[:, index]
            for index, column in enumerate(columns)
        }
    ).set_axis([str(column.name()) for column in columns], axis="columns")
    names = python_list(schema.labels())
    if schema.isMultiLabel():
        return features, pd.DataFrame(y if np.isnan(y).any() else y.astype(int), columns=names)
    indices = np.where(np.isnan(y[:, 0]), np.nan, y.argmax(axis=1))
    return features, pd.Series(_categorical(indices, names), name=str(schema.classColumn()))


def _categorical(indices: Floats, categories: Sequence[str]) -> Any:
    codes = np.nan_to_num(indices, nan=-1).astype(int)
    return pd.Categorical.from_codes(codes, categories=pd.Index(categories))
