"""Learners with ``partial_fit`` and ``predict``, whose rows are matrices of one line."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from .. import _bridge
from .._jvm import Java
from ..errors import InputError
from . import lookup
from .entrant import MOST_DENSE_COLUMNS, Entrant, array


class SklearnEntrant(Entrant):
    def __init__(self, learner: Any, schema: Java) -> None:
        self.predict, self.learn = partial(self._ask, learner.predict), self.learn_weighted
        if hasattr(learner, "predict_proba"):
            self.score = partial(self._ask, learner.predict_proba)
        tags = learner.__sklearn_tags__() if hasattr(learner, "__sklearn_tags__") else None
        is_theirs = type(learner).__module__.startswith("sklearn.")
        self._per_label = bool(tags and not tags.target_tags.single_output)
        super().__init__(learner, schema, self._per_label)
        takes_labels = self._per_label or (tags and getattr(tags.classifier_tags, "multi_label", 0))
        if self.labels.multi_label and is_theirs and not takes_labels:
            raise InputError(
                f"{lookup.name_of(learner)} is a single-label learner, but the data is multi-label;"
                " wrap it in sklearn.multioutput.MultiOutputClassifier"
            )
        fills_gaps = not (tags and tags.input_tags.allow_nan)
        self._features = _bridge.block_features().matrix(schema, fills_gaps)
        self._sparse = bool(tags and tags.input_tags.sparse)
        self._takes_weight = "sample_weight" in lookup.parameters_of(learner.partial_fit)
        self.untrained = not any(hasattr(learner, name) for name in ("classes_", "n_features_in_"))
        self._trained = not self.untrained
        known = getattr(learner, "classes_", None)
        in_text = isinstance(known, np.ndarray) and known.dtype.kind in "OU"
        if in_text or len(set(map(type, self.labels.values))) > 1:  # An array holds one type.
            for index, name in enumerate(self.labels.names):
                self.labels.call(index, name)
        self._classes = np.array(self.labels.values)

    def rows(self, block: Java, count: int) -> list[Any]:
        shape = count, int(self._features.read(block))
        if self._sparse and shape[1] > MOST_DENSE_COLUMNS:
            from scipy.sparse import csr_matrix

            table = csr_matrix(tuple(map(array, self._features.sparse())), shape=shape)
            return [table[row] for row in range(shape[0])]
        # Copies, so that a learner that keeps one row does not keep the block.
        return [row.copy() for row in array(self._features.dense()).reshape(shape[0], 1, shape[1])]

    def _ask(self, method: Callable[[Any], Any], x: Any) -> Any:
        return method(x) if self._trained else None

    def unwrapped(self, results: list[Any]) -> list[Any]:
        return [None if result is None else self._only_row(result) for result in results]

    def _only_row(self, result: Any) -> Any:
        if isinstance(result, list) and np.ndim(result[0]) == 2:  # A table for each label.
            return np.array([table[0, -1] for table in result])
        return np.asarray(result.toarray() if hasattr(result, "toarray") else result)[0]

    def class_targets(self, classes: list[int]) -> list[Any]:
        return list(self._classes[classes][:, None])

    def labelset_target(self, present: list[int], unknown: list[int]) -> np.ndarray | None:
        """None if a label is unknown, which scikit-learn has no way to say."""
        target = np.zeros((1, len(self._classes)), int)
        target[0, present] = 1
        return None if unknown else target

    def learn_weighted(self, x: Any, target: Any, weight: float = 1) -> None:
        if target is None:
            return
        keywords: dict[str, Any] = {}
        if not self._trained and lookup.takes(self.learner.partial_fit, "classes"):
            keywords["classes"] = self._all_classes()
        if weight != 1 and self._takes_weight:
            keywords["sample_weight"] = np.array([weight])
        self.learner.partial_fit(x, target, **keywords)
        self._trained = True

    def _all_classes(self) -> Any:
        if not self.labels.multi_label:
            return np.unique(self._classes)
        count = len(self._classes)
        return [np.array([0, 1])] * count if self._per_label else np.arange(count)
