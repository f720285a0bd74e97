"""Hands a model one row at a time, and names its answers."""

import math
from collections.abc import Collection, Mapping, Set
from typing import Any

import numpy as np
import pandas as pd

from .. import _jvm
from .._jvm import Java
from ..data import frames
from ..data.matching import Matcher
from ..errors import InputError
from .names import LabelNames
from .row_buffers import FeatureBuffers, Features, dict_or_sequence, fill

_LABEL_VALUES = frozenset({0, 1, None})


class OneRow:
    """Rows and answers cross in buffers that Java shares, so a call converts nothing."""

    def __init__(self, model: Java, names: LabelNames, matcher: Matcher) -> None:
        self._model = model
        self._names = names
        self._multi_label = matcher.multi_label
        self._matcher = matcher
        self._output_of = {frames.word(value): i for i, value in enumerate(names.values)}
        self._none_predicted = dict.fromkeys(names.values, False)
        self._labels = np.zeros(matcher.label_count)
        self._answers = memoryview(self._labels)  # type: ignore[arg-type]
        features = FeatureBuffers(matcher)
        self._put_features = features.put
        buffers = map(_jvm.buffer, (features.places, features.values, self._labels))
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

    def _put_labels(self, y: Any) -> None:
        if type(y) is not dict and isinstance(y, Set):
            present = list(map(self._output, y))
            self._labels.fill(0)
            self._labels[present] = 1
            return
        row = y if type(y) is dict else self._plain_labels(y)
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
        fill(self._labels, values)

    def _plain_labels(self, y: Any) -> Any:
        if y is None:
            return {}
        if isinstance(y, pd.DataFrame):
            y = self._matcher.labels(y, 0)
        return dict_or_sequence(y if np.iterable(y) and not isinstance(y, str) else [y])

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
