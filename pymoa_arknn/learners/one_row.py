"""Hands a model one row at a time, as a dict or a sequence.

A row takes the learner a few microseconds, so the usual row, a dict, meets no loop in Python.
"""

import math
import struct
from collections.abc import Collection, Iterable, Mapping, Set
from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd

from .. import _jvm
from .._jvm import Java
from ..data import frames
from ..data.matching import Matcher
from ..errors import InputError
from .names import LabelNames

# Features by name or position. Those that a dict leaves out are 0; None and NaN are missing.
Features = Mapping[Any, Any] | Iterable[Any]

_LABEL_VALUES = frozenset({0, 1, None})


class _Places(dict[Any, int]):
    """Each feature's place by its name. A number is a place, unless features have such names."""

    def __init__(self, names: list[str]) -> None:
        super().__init__((name, place) for place, name in enumerate(names))
        self._positions = range(0 if any(name.isdecimal() for name in names) else len(names))

    def __missing__(self, key: Any) -> int:
        place = self.get(str(key))
        if place is None and isinstance(key, Integral) and int(key) in self._positions:
            place = int(key)
        if place is None:
            raise InputError(
                f"the model has no feature {key!r}. If the first row does not show every feature, "
                "name them all beforehand with start(features, labels)."
            )
        self[key] = place
        return place


class OneRow:
    """Rows and answers cross in buffers that Java shares, so a call converts nothing."""

    def __init__(self, model: Java, names: LabelNames, matcher: Matcher) -> None:
        schema = model.schema()
        self._model = model
        self._names = names
        self._multi_label = bool(schema.isMultiLabel())
        self._width = int(schema.featureCount())
        self._place_of = _Places([str(column.name()) for column in schema.features()])
        self._matcher = matcher
        self._coded = matcher.coded
        self._output_of = {frames.word(value): i for i, value in enumerate(names.values)}
        self._none_predicted = dict.fromkeys(names.values, False)
        self._keys: list[Any] | None = []  # Whose places are in the buffer; None for a sequence's.
        self._places = np.zeros(self._width, np.int32)
        self._values = np.zeros(self._width)
        self._labels = np.zeros(schema.labelCount())
        self._answers = memoryview(self._labels)  # type: ignore[arg-type]
        buffers = map(_jvm.buffer, (self._places, self._values, self._labels))
        self._java = _jvm.java_class("arknn.bridge.OneRow")(model, *buffers)

    def predict(self, x: Features) -> Any:
        count, names = self._java.predict(self._put_features(x)), self._names.values
        if not self._multi_label:
            return names[int(self._answers[0])] if count else None
        answer = self._none_predicted.copy()
        for label in self._answers[:count]:
            answer[names[int(label)]] = True
        return answer

    def probabilities(self, x: Features) -> dict[Any, Any]:
        self._java.probabilities(self._put_features(x))
        pairs = zip(self._names.values, self._answers, strict=False)
        if self._multi_label:
            return {name: {False: 1 - p, True: p} for name, p in pairs}
        return dict(pairs)

    def train(self, x: Features, y: Any, weight: float) -> None:
        if not 0 <= weight < math.inf:
            raise InputError(f"a row's weight must be finite and not below 0, not {weight}")
        size = self._put_features(x, True)
        if self._multi_label:
            self._put_labels(y)
            self._java.trainOnLabels(size, weight)
        elif (index := self._class_index(y)) is not None:
            self._java.trainOnClass(size, index, weight)

    def explain(self, x: Features) -> Java:
        return self._java.explain(self._put_features(x))

    def _put_features(self, x: Features, trains: bool = False) -> int:
        row = x if type(x) is dict else self._plain_row(x)
        values: Collection[Any]
        if isinstance(row, dict):
            if (keys := list(row)) != self._keys:
                if len(keys) > self._width:
                    keys = list(row := self._without_extras(row, trains))
                self._put_places(keys)
            values = row.values()
        else:
            values = row
            if len(values) != self._width:
                raise InputError(f"x has {len(values)} features, but the model has {self._width}")
            if self._keys is not None:
                self._places[:], self._keys = np.arange(self._width), None
        if self._coded:
            values = list(map(self._decode, self._places.tolist(), values))
        try:
            _fill(self._values, values)
        except (TypeError, ValueError) as error:
            raise InputError(
                f"bad feature in x: {error}. For categories, begin the model with a DataFrame."
            ) from None
        return len(values)

    def _plain_row(self, x: Features) -> Any:
        if isinstance(x, np.ndarray):
            return x.ravel()
        if isinstance(x, pd.DataFrame):
            if len(x) != 1:
                raise InputError(f"x must be one row, not {len(x)}")
            x = x.iloc[0]
        if isinstance(x, pd.Series):
            row = x.to_dict()
            return self._without_extras(row, False) if len(row) > self._width else row
        if isinstance(x, tuple) and hasattr(x, "_asdict"):
            row = self._without_extras(x._asdict(), False)
            return row if sum(key in self._place_of for key in row) == self._width else x
        return _dict_or_sequence(x)

    def _without_extras(self, row: dict[Any, Any], trains: bool) -> dict[Any, Any]:
        """A row with every feature may have keys that the model has no use for, as a table may.

        A number in a row to train on may be a feature that the first row lacked, so it stays.
        """
        used = {key: value for key, value in row.items() if str(key) in self._place_of}
        if len(used) != self._width:
            return row
        if trains:
            used |= {k: v for k, v in row.items() if isinstance(v, Real) and not math.isnan(v)}
        return used

    def _put_places(self, keys: list[Any]) -> None:
        places = list(map(self._place_of.__getitem__, keys))
        if len(places) > self._width:
            raise InputError(f"x has {len(places)} features, but the model has {self._width}")
        struct.pack_into(f"{len(places)}i", self._places, 0, *places)  # type: ignore[arg-type]
        self._keys = keys

    def _decode(self, place: int, value: Any) -> Any:
        categories = self._coded.get(place)
        return value if categories is None else categories.get(frames.word(value))

    def _put_labels(self, y: Any) -> None:
        if type(y) is not dict and isinstance(y, Set):
            present = list(map(self._output, y))
            self._labels.fill(0)
            self._labels[present] = 1
            return
        row = y if type(y) is dict else _labels_in(y)
        values: Collection[Any]
        if not isinstance(row, dict):
            values = np.ravel(row).tolist()
        elif list(row) == self._names.values:
            values = row.values()
        else:
            values = in_order = [math.nan] * len(self._labels)
            for key, value in row.items():
                in_order[self._output(key)] = value
        if len(values) != len(self._labels):
            raise InputError(
                f"y has {len(values)} labels, but the model has {len(self._labels)}; to give just "
                "the names of those that are present, use a set"
            )
        if not _LABEL_VALUES.issuperset(values):
            for wrong in set(values) - _LABEL_VALUES:
                if not pd.isna(wrong):
                    raise InputError(f"a label must be 0, 1, True, False or None, not {wrong!r}")
        _fill(self._labels, values)

    def _output(self, name: Any) -> int:
        index = self._output_of.get(word := frames.word(name))
        if index is None and (index := self._matcher.label_index.get(word)) is None:
            raise InputError(
                f"the model has no {'label' if self._multi_label else 'class'} {name!r}. Name them "
                "all beforehand with start(features, labels)."
            )
        return index

    def _class_index(self, y: Any) -> int | None:
        """None if the class is unknown. A new class takes the place of a spare one."""
        if not isinstance(y, str | int):
            if np.ndim(y) or isinstance(y, Mapping | Set):
                raise InputError("the model is single-label, so y must be one class")
            if pd.isna(y):
                return None
        if (word := frames.word(y)) not in self._output_of:
            if word in frames.GAPS:
                return None
            if new := self._names.new_classes([y], len(self._labels)):
                self._output_of[word] = len(self._names.values)
                self._names.add_classes(self._model, new)
        return self._output(y)


def _labels_in(y: Any) -> Any:
    if y is None:
        return {}
    return _dict_or_sequence(y if np.iterable(y) and not isinstance(y, str) else [y])


def _dict_or_sequence(row: Any) -> Any:
    if isinstance(row, np.ndarray):
        return row.ravel()
    if isinstance(row, pd.Series):
        return row.to_dict()
    if hasattr(row, "toarray"):
        return np.ravel(row.toarray())
    return dict(row) if isinstance(row, Mapping) else list(row)


def _fill(buffer: Any, values: Collection[Any]) -> None:
    """Writes the values as doubles from the buffer's start; NaN for those that are missing."""
    if isinstance(values, np.ndarray) and frames.is_numeric(values.dtype):
        buffer[:] = values
        return
    try:
        struct.pack_into(f"{len(values)}d", buffer, 0, *values)  # Far quicker than NumPy.
    except struct.error:
        buffer[: len(values)] = list(map(_number, values))


def _number(value: Any) -> Any:
    if isinstance(value, str):
        return frames.as_number(value.strip())
    return None if value is pd.NA else value
