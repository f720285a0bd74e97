"""Hands a model one row at a time, and names its answers.

A row takes the learner a few microseconds, so the usual row, a dict of numbers, meets no loop in
Python: its keys cross only when they change, and its values in a buffer that Java shares.
"""

import struct
from collections.abc import Collection, Iterable, Mapping, Set
from typing import Any

import numpy as np
import pandas as pd

from .. import _bridge, _jvm
from .._jvm import Java
from ..data import frames
from ..data.sources import tell_notices
from ..data.values import as_json, is_missing
from ..errors import InputError
from .names import LabelNames

# Fields by name, features by position, or one text. None and NaN are missing.
Features = Mapping[Any, Any] | Iterable[Any]

_SMALLEST_BUFFER = 64


class OneRow:
    def __init__(self, model: Java, names: LabelNames) -> None:
        self._model = model
        self._names = names
        self._java = _bridge.one_row(model)
        self._forms = {form: _bridge.answers(form) for form in ("PREDICTED", "SCORES", "TAGS")}
        self._keys: Any = None  # What Java has: a list of keys, or a number of positions.
        self._label_keys: Any = None
        self._has_text = False
        self._none_predicted: tuple[Any, dict[Any, bool]] = (None, {})
        self._reserve(0)

    def _reserve(self, size: int) -> None:
        self._buffer = np.zeros(max(_SMALLEST_BUFFER, size + size // 2))
        self._numbers = memoryview(self._buffer)  # type: ignore[arg-type]
        self._java.setBuffer(_jvm.buffer(self._buffer))

    def predict(self, x: Features, lag: int) -> Any:
        count, names = self._answer(x, self._forms["PREDICTED"], lag), self._names
        if names.single_label:
            return names.values[int(self._numbers[0])] if count else None
        if self._none_predicted[0] is not names.shown_values:
            self._none_predicted = names.shown_values, dict.fromkeys(names.shown_values, False)
        answer = self._none_predicted[1].copy()
        for label in self._numbers[:count]:
            answer[names.values[int(label)]] = True
        return answer

    def probabilities(self, x: Features, lag: int) -> dict[Any, Any]:
        chances = dict.fromkeys(self._names.shown_values, 0.0)
        chances.update(self._scored(self._answer(x, self._forms["SCORES"], lag)))
        if self._names.single_label:
            return chances
        return {label: {False: 1 - p, True: p} for label, p in chances.items()}

    def tags(self, x: Features, form: _bridge.Answers | None, lag: int) -> dict[Any, float]:
        return self._scored(self._answer(x, form or self._forms["TAGS"], lag))

    def _scored(self, count: int) -> dict[Any, float]:
        values, numbers = self._names.values, self._numbers[: 2 * count].tolist()
        return {
            values[int(label)]: p for label, p in zip(numbers[:count], numbers[count:], strict=True)
        }

    def _answer(self, x: Features, form: _bridge.Answers, lag: int) -> int:
        count = self._java.answer(self._put_features(x, 2 * len(self._names.values))[0], form, lag)
        if count < 0:
            tell_notices(self._model.plan())
        return ~count if count < 0 else count

    def features(self, x: Features) -> Java:
        return self._java.features(self._put_features(x, 0)[0])

    def train(self, x: Features, y: Any, weight: float, id: Any, lag: int) -> None:
        keys, kind, cells = self._label_cells(y)
        if (keys, kind) != self._label_keys:
            words = None if isinstance(keys, int) else "\0".join(map(self._names.word, keys))
            self._java.setLabelKeys(words, len(cells), kind)
            self._label_keys = keys, kind
        values, size = self._put_features(x, len(cells))
        labels = self._packed(cells, size) if kind == "LABELS" else as_json(cells)
        count = self._java.learn(values, labels, weight, None if id is None else str(id), lag)
        if count != len(self._names.values):
            self._names.catch_up()
            tell_notices(self._model.plan())

    def _label_cells(self, y: Any) -> tuple[Any, str, Collection[Any]]:
        """The keys of the labels' cells, or their number; what they are; and the cells."""
        names = self._names
        if type(y) is dict:
            return list(y), "LABELS", y.values()
        if isinstance(y, set | frozenset | Set):
            return ["tags"], "TAGS", [list(map(names.word, y))]
        is_tuple_class = isinstance(y, tuple) and names.single_label
        if isinstance(y, str) or is_tuple_class or not (np.iterable(y) or frames.is_sparse(y)):
            if is_missing(y):
                return [], "LABELS", []
            return ["class"], "CLASS", [y if type(y) is float and y % 1 else names.word(y)]
        row = plain_row(y, "y")
        if isinstance(row, dict):
            return self._label_cells(row)
        if names.are_tags or not len(row) or any(isinstance(tag, str) for tag in row):
            return (
                ["tags"],
                "TAGS",
                [[tag if isinstance(tag, list | dict) else names.word(tag) for tag in row]],
            )
        if not names.values:
            names.hear({f"y{at}": at for at in range(len(row))}, False)
        return len(row), "LABELS", row

    def _put_features(self, x: Features, spare: int) -> tuple[str | None, int]:
        """Returns the values as JSON, or None if they are in the buffer; and how many they are."""
        row = x if type(x) is dict else plain_row(x, "x")
        named = type(row) is dict
        keys = list(row) if named else len(row)
        if keys != self._keys:
            self._keys = None
            joined, has_numbers = _joined(row) if named else (None, False)
            self._java.setKeys(joined, has_numbers, len(row))
            self._keys, self._has_text = keys, False
        if len(row) + spare > len(self._numbers):
            self._reserve(len(row) + spare)
        values = row.values() if named else row
        text = as_json(list(values)) if self._has_text else self._packed(values, 0)
        self._has_text = text is not None and '"' in text
        return text, len(row)

    def _packed(self, values: Collection[Any], first: int) -> str | None:
        if type(values) is np.ndarray and values.dtype.kind in "biuf":
            self._buffer[first : first + len(values)] = values
            return None
        try:
            struct.pack_into(f"{len(values)}d", self._numbers, 8 * first, *values)
        except struct.error:
            return as_json(list(values))
        return None


def _joined(keys: Iterable[Any]) -> tuple[str, bool]:
    """The keys as one string, and whether any is not text, and so may be a position."""
    try:
        return "\0".join(keys), False
    except TypeError:
        return "\0".join(map(str, keys)), True


def plain_row(row: Any, name: str) -> Any:
    """A dict, a list or a flat array."""
    if isinstance(row, np.ndarray):
        return np.ravel(row)  # Its own ravel would leave a np.matrix 2-D.
    if isinstance(row, str):
        return {"text": row}
    if isinstance(row, tuple) and hasattr(row, "_asdict"):
        return row._asdict()
    if frames.is_sparse(row):
        return np.ravel(row.toarray())
    if hasattr(row, "to_pandas"):
        row = row.to_pandas()
    if isinstance(row, pd.DataFrame):
        if len(row) != 1:
            raise InputError(f"{name} must be one row, not {len(row)}")
        row = row.astype(object).iloc[0]
    if isinstance(row, pd.Series):
        return row.tolist() if isinstance(row.index, pd.RangeIndex) else row.to_dict()
    if not isinstance(row, Iterable):
        raise InputError(f"{name} must be a dict or a sequence, not {type(row).__name__}")
    return dict(row) if isinstance(row, Mapping) else list(row)
