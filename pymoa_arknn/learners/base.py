"""What every learner can do."""

import os
import threading
from collections.abc import Iterable
from typing import Any, ClassVar, TypeVar

import numpy as np
import pandas as pd

from .. import _jvm, _storage
from ..errors import NotFittedError
from . import memory
from .fitted import Fitted
from .interop import Interop
from .parameters import Parameters
from .row_buffers import Features

Self = TypeVar("Self", bound="Learner")


class Learner(Parameters, Interop):
    """A stream classifier, for batches in scikit-learn's way and single rows in River's.

    ``X`` is an array, a DataFrame or a sparse matrix. ``Y`` has a 0/1 column for each label, with
    NaN where one is unknown; for a single-label learner it is a vector of classes. Threads may
    share a learner: each call runs as a whole.
    """

    _java_class: ClassVar[str]
    _multi_label: bool

    def __init__(self) -> None:
        self._state: Fitted | None = None
        self._lock = threading.RLock()

    @property
    def _fitted(self) -> Fitted:
        if self._state is None:
            raise NotFittedError(f"this {type(self).__name__} has not been trained yet")
        return self._state

    def start(self: Self, features: int | Iterable[Any], labels: int | Iterable[Any]) -> Self:
        """Forget everything, and begin with these features and labels (or classes): a count or
        their names. It is needed only where the first row or batch does not show them all."""
        with self._lock:
            kind = self._multi_label
            self._state = Fitted.for_names(self.command, features, labels, multi_label=kind)
        return self

    def fit(self: Self, X: Any, Y: Any, sample_weight: Any = None) -> Self:
        """Forget everything, then train on the rows in order."""
        with self._lock:
            self._train(Fitted.for_batch(self.command, X, Y, None), X, Y, None, sample_weight)
        return self

    def partial_fit(
        self: Self, X: Any, Y: Any, classes: Iterable[Any] | None = None, sample_weight: Any = None
    ) -> Self:
        """Train on more rows. ``classes`` lists all classes or tags, if a batch may lack some."""
        with self._lock:
            state = self._state or Fitted.for_batch(self.command, X, Y, classes)
            self._train(state, X, Y, classes, sample_weight)
        return self

    def test_then_train(self, X: Any, Y: Any, classes: Iterable[Any] | None = None) -> Any:
        """Predict each row, then train on it. Returns the predictions, as ``predict`` does."""
        with self._lock:
            state = self._state or Fitted.for_batch(self.command, X, Y, classes)
            return state.labelsets(self._train(state, X, Y, classes, None, np.int8), X)

    def _train(
        self, state: Fitted, X: Any, Y: Any, classes: Any, weights: Any, answer: type | None = None
    ) -> Any:
        with _jvm.translating():
            batch = state.training_pass(X, Y, classes, weights, answer)
            self._state = state
            batch.train()
        return batch.answers

    def predict(self, X: Any, *, threads: int | None = None) -> Any:
        """A 0/1 column for each label (a DataFrame if they have names), or each row's class.

        A large batch is spread over ``threads``, by default one a core, with the same results.
        """
        with self._lock:
            return self._fitted.labelsets(self._answer(X, np.int8, threads), X)

    def predict_proba(self, X: Any, *, threads: int | None = None) -> Any:
        """The probability of each label, or of each class in the order of ``classes_``."""
        with self._lock:
            return self._fitted.probabilities(self._answer(X, np.float64, threads), X)

    def score(self, X: Any, Y: Any, sample_weight: Any = None) -> float:
        """The share of rows that are predicted entirely right. Unknown labels are left out."""
        with self._lock, _jvm.translating():
            hits = self._fitted.hits(self._answer(X, np.int8, None), Y)
        return float(np.ma.average(np.ma.masked_invalid(hits), weights=sample_weight))

    def _answer(self, X: Any, answer: type, threads: int | None) -> np.ndarray:
        with _jvm.translating():
            batch = self._fitted.pass_over(X, answer)
            batch.predict(threads)
        return batch.answers

    def learn_one(self, x: Features, y: Any, w: float = 1.0) -> None:
        """Train on one row, of weight ``w``.

        ``x`` is a sequence, or a dict in which absent features are 0. ``y`` is a class, a 0/1
        sequence, a dict in which absent labels are unknown, or the set of present labels.
        None is unknown.
        """
        with self._lock, _jvm.translating():
            state = self._state or Fitted.for_row(self.command, x, y, multi_label=self._multi_label)
            state.one_row.train(x, y, w)
            self._state = state

    def predict_one(self, x: Features) -> Any:
        """Each label's True or False, or the class. Before any training: {} or None."""
        with self._lock, _jvm.translating():
            if self._state is None:
                return {} if self._multi_label else None
            return self._state.one_row.predict(x)

    def predict_proba_one(self, x: Features) -> dict[Any, Any]:
        """As in River: ``{label: {False: 1 - p, True: p}}``, or ``{class: p}``."""
        with self._lock, _jvm.translating():
            return self._state.one_row.probabilities(x) if self._state else {}

    def explain(self, x: Features) -> pd.DataFrame:
        """The neighbours that vote on a row: distance, weight, age, memory, labels and features."""
        with self._lock, _jvm.translating():
            state = self._fitted
            return memory.neighbours(state.model, state.names, state.one_row.explain(x))

    def window(self) -> pd.DataFrame:
        """The stored rows, oldest first: weight, age, memory, labels and features."""
        with self._lock, _jvm.translating():
            return memory.window(self._fitted.model, self._fitted.names)

    @property
    def classes_(self) -> np.ndarray:
        """The labels or classes, in the order of the output's columns."""
        return self._fitted.names.as_array()

    @property
    def n_features_in_(self) -> int:
        return int(self._fitted.model.schema().featureCount())

    @property
    def model_bytes(self) -> int:
        """The Java heap that the model holds."""
        with self._lock:
            return int(self._fitted.model.heapBytes())

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the model to a file that ``load`` reads. A failure leaves the old file whole."""
        with self._lock:
            _storage.write(self._fitted.model, path)

    def __getstate__(self) -> dict[str, Any]:
        with self._lock:
            model = self._state and _storage.pickled(self._state.model)
        return super().__getstate__() | {"model": model}

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        self._state = state["model"] and Fitted(_storage.unpickled(state["model"]))
