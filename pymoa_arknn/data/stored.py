"""The rows in an arknn.bridge.RowArrays as DataFrames."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from .. import _bridge, _jvm
from .._jvm import Java

_CELLS_A_COPY = 1 << 20


def features(rows: Java, only_used: bool = False) -> tuple[pd.DataFrame, list[str]]:
    """The numbers and declared categories, and the column that each comes from."""
    chosen = rows.plainFeatures(only_used)
    described = _bridge.parsed(rows.describe(chosen))
    x = np.zeros((rows.size(), len(described)))
    for part, out in _pieces(x):
        rows.copyFeatures(part.start, len(x[part]), chosen, out)
    frame = pd.DataFrame(
        {
            at: categorical(x[:, at], categories) if categories else x[:, at]
            for at, (_, _, categories) in enumerate(described)
        },
        index=pd.RangeIndex(len(x)),
    )
    names = [name for name, _, _ in described]
    return frame.set_axis(names, axis="columns"), [source for _, source, _ in described]


def labels(rows: Java) -> Any:
    """A column for each label: whole numbers, unless some are unknown."""
    y = np.zeros((rows.size(), rows.schema().labelCount()))
    for part, out in _pieces(y):
        rows.copyLabels(part.start, len(y[part]), out)
    return y if np.isnan(y).any() else y.astype(int)


def categorical(indices: Any, categories: Sequence[str]) -> Any:
    codes = np.nan_to_num(indices, nan=-1).astype(int)
    return pd.Categorical.from_codes(codes, categories=pd.Index(categories))


def _pieces(matrix: Any) -> list[tuple[slice, Java]]:
    step = max(1, _CELLS_A_COPY // max(1, matrix.shape[1]))
    parts = [
        slice(first, first + step) for first in range(0, len(matrix) * bool(matrix.size), step)
    ]
    return [(part, _jvm.buffer(matrix[part])) for part in parts]
