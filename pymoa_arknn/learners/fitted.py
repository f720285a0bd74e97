"""A Java model together with the names that Python gives its labels."""

from collections.abc import Iterable, Mapping, Set
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from .. import _jvm, _run
from .._jvm import Java
from ..data import arrays, frames
from ..data.matching import Matcher
from ..errors import InputError, NotFittedError
from .batch_pass import BatchPass
from .names import LabelNames, plain
from .one_row import OneRow
from .row_buffers import Features


class Fitted:
    """The state of a Learner. It serves one thread at a time."""

    def __init__(self, model: Java, names: LabelNames | None = None) -> None:
        self.model = model
        self.multi_label = bool(model.schema().isMultiLabel())
        self.names = names or LabelNames.of(model)
        self.names.keep_with(model)
        self._matchers: dict[int, Matcher] = {}

    @classmethod
    def for_batch(cls, command: str, X: Any, Y: Any, classes: Iterable[Any] | None) -> "Fitted":
        Y = arrays.as_table(Y, "Y")
        if Y.ndim == 1 and classes is not None:
            listed = list(dict.fromkeys(classes))
            declared = [listed] if frames.holds_tags(Y) else pd.Categorical([], pd.Index(listed))
            Y = pd.Series(declared, name=Y.name)
        schema = arrays.schema_of(X, Y)
        return cls(_run.new_model(command, schema), LabelNames.of_table(schema, Y))

    @classmethod
    def for_names(
        cls, command: str, features: Any, labels: Any | None, *, multi_label: bool
    ) -> "Fitted":
        """Features and labels are each a count or a list. Without classes, there are spare ones."""
        features, labels = plain(features), plain(labels)
        values = [] if labels is None else _listed(labels)
        rows = _jvm.java_class("arknn.bridge.ArrayRows")
        unnamed = isinstance(labels, int) and multi_label
        if labels is None:
            outputs = _jvm.java_class("arknn.io.columns.SpareClasses").all()
        elif unnamed:
            outputs = rows.numbered(True, labels)
        else:
            outputs = frames.java_list(map(frames.word, values))
        counted = isinstance(features, int)
        inputs = rows.numbered(False, features) if counted else frames.java_list(features)
        schema = rows.schema(inputs, [], [], outputs, None if multi_label else "class")
        if not schema.featureCount() or not schema.labelCount():
            raise InputError("a model needs at least one feature and one label")
        return cls(_run.new_model(command, schema), LabelNames(values, named=not unnamed))

    @classmethod
    def for_row(cls, command: str, x: Features, y: Any, *, multi_label: bool) -> "Fitted":
        if isinstance(y, Set):
            raise InputError("a set does not show every label; call start(features, labels) first")
        if multi_label and y is None:
            raise InputError("the first row has no labels; call start(features, labels) first")
        labels = _keys_or_count(y) if multi_label else None
        return cls.for_names(command, _keys_or_count(x), labels, multi_label=multi_label)

    @cached_property
    def one_row(self) -> OneRow:
        return OneRow(self.model, self.names, self.matcher)

    @property
    def matcher(self) -> Matcher:
        """It serves until the model gains a class."""
        classes = len(self.names.values)
        if classes not in self._matchers:
            self._matchers = {classes: Matcher(self.model.schema())}
        return self._matchers[classes]

    def pass_over(self, X: Any, answer_type: type) -> BatchPass:
        return BatchPass(self.model, arrays.Rows(X, None, self.matcher), answer_type)

    def training_pass(
        self, X: Any, Y: Any, classes: Iterable[Any] | None, weights: Any, answer_type: type | None
    ) -> BatchPass:
        """Checks the whole batch, so that a bad row leaves the model as it was."""
        matcher, Y = self.matcher, arrays.as_table(Y, "Y")
        new = self._new_classes(Y, () if classes is None else classes)
        if new:
            spare = _jvm.java_class("arknn.io.columns.SpareClasses")
            matcher = Matcher(spare.named(matcher.schema, frames.java_list(new)))
        rows = arrays.Rows(X, Y, matcher, weights)
        if new:
            self.names.add_classes(self.model, new)
            vars(self).pop("one_row", None)  # It has a table of the classes.
        return BatchPass(self.model, rows, answer_type)

    def _new_classes(self, Y: Any, classes: Iterable[Any]) -> dict[str, Any]:
        if self.multi_label or len(self.names.values) == self.matcher.label_count:
            return {}
        shown = pd.factorize(Y)[1] if Y.ndim == 1 and not frames.holds_tags(Y) else ()
        return self.names.new_classes([*classes, *shown], self.matcher.label_count)

    def labelsets(self, predicted: np.ndarray, X: Any) -> Any:
        if self.multi_label:
            return self.names.table(predicted, X)
        if not self.names.values:
            raise NotFittedError("the model has not been shown a class yet")
        return self.names.as_array()[predicted.argmax(axis=1)]

    def probabilities(self, scores: np.ndarray, X: Any) -> Any:
        return self.names.table(scores, X) if self.multi_label else scores

    def hits(self, predicted: np.ndarray, Y: Any) -> np.ndarray:
        """For each row 1 if its known labels are all predicted rightly, else 0; NaN if none is."""
        Y = arrays.as_table(Y, "Y")
        if Y.shape[0] != len(predicted):
            raise InputError(f"X has {len(predicted)} rows, but Y has {Y.shape[0]}")
        if self.multi_label:
            truth = self.matcher.labels(Y, 0)
            truth = truth if isinstance(truth, np.ndarray) else truth.toarray()
            unknown = np.isnan(truth)
            right = ((truth == predicted) | unknown).all(axis=1)
            return np.where(unknown.all(axis=1), np.nan, right)
        truth = self.matcher.true_classes(Y)
        return np.where(np.isnan(truth), np.nan, truth == predicted.argmax(axis=1))


def _listed(given: Any) -> list[Any]:
    return list(range(given)) if isinstance(given, int) else [plain(value) for value in given]


def _keys_or_count(row: Any) -> list[Any] | int:
    if isinstance(row, Mapping | pd.Series | pd.DataFrame):
        return list(row.keys())
    return int(np.shape(row)[-1]) if np.ndim(row) or hasattr(row, "toarray") else 1
