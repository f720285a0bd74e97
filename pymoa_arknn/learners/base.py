"""What every learner can do."""

import json
import math
import os
import threading
from collections.abc import Iterable
from numbers import Integral
from typing import Any, ClassVar, TypeVar

import numpy as np
import pandas as pd

from .. import _bridge, _jvm, _storage
from ..data import frames
from ..data.frames import Rows
from ..data.sources import Columns
from ..errors import InputError
from . import memory, sklearn_face
from .fitted import Fitted, Sparse
from .names import LabelNames
from .one_row import Features
from .parameters import Parameters
from .river_face import RiverFace
from .sklearn_face import SklearnFace

Self = TypeVar("Self", bound="Learner")


class Learner(Parameters, SklearnFace, RiverFace):
    """A stream classifier, for batches in scikit-learn's way and single rows in River's.

    ``X`` is a table of any kind or a list of dicts. ``y`` has a 0/1 column for each label, with NaN
    where one is unknown, or for each row a class or a list of tags. A prediction judges a row by
    itself, unless ``lag`` says how many rows after the last trained one it comes: 1 for the next.
    Threads may share a learner: each call runs as a whole.
    """

    _java_class: ClassVar[str]

    def __init__(self, columns: Columns = None) -> None:
        self._current: Fitted | None = None
        self._pickled: dict[str, Any] | None = None
        self._metadata: dict[str, Any] = {}
        self._lock = threading.RLock()
        self.columns = columns

    @property
    def _state(self) -> Fitted | None:
        """A pickled model is opened only now: a worker that cannot run Java then says so."""
        if self._pickled is not None:
            model, names = _storage.unpickled(self._pickled["model"]), self._pickled.get("names")
            self._current = Fitted(model, names and LabelNames(model.plan(), *names))
            self._pickled = None
        return self._current

    def _adopt(self, state: Fitted) -> None:
        if state is not self._current:
            self._current, self._pickled, self._trained_with = state, None, None

    @property
    def _is_trained(self) -> bool:
        return self._current is not None or self._pickled is not None

    @property
    def _fitted(self) -> Fitted:
        state = self._state
        if state is None or not state.model.isStarted():
            raise sklearn_face.not_fitted(f"this {type(self).__name__} has not been trained yet")
        return state

    def _to_train(self, seed: int | None = None) -> Fitted:
        """The model to train on: this learner's, or a new one that it has yet to adopt."""
        self._refuse_changed_parameters()
        return self._state or Fitted.new(self.command, self.columns, seed)

    def start(
        self: Self,
        features: int | Iterable[Any],
        labels: int | Iterable[Any],
        *,
        one_class: bool = False,
    ) -> Self:
        """Forget everything, and begin with these numeric features and labels: a count or names.

        Only a learner that cannot grow needs it, and only if its first data does not show them all.
        ``one_class`` makes the labels classes, as they always are to a single-label learner.
        """
        with self._lock, _jvm.translating():
            state = Fitted.new(self.command, self.columns)
            state.declare(features, labels, one_class or not self._multi_label)
            self._adopt(state)
        return self

    def fit(self: Self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Forget everything, then train on the rows. If that fails, the old model stays."""
        with self._lock, _jvm.translating():
            rows = sklearn_face.whole_table(self._labelled(X, y, sample_weight, None))
            state = Fitted.new(self.command, self.columns)
            state.train(rows, classes=sklearn_face.sorted_classes(rows.y, None), whole=True)
            if not state.model.rowsTrainedOn():
                raise InputError("no row has both known labels and a weight above zero")
            self._adopt(state)
        return self

    def partial_fit(
        self: Self,
        X: Any,
        y: Any,
        classes: Iterable[Any] | None = None,
        sample_weight: Any = None,
        *,
        ids: Iterable[Any] | None = None,
    ) -> Self:
        """Train on more rows, in order.

        ``classes`` lists all classes or tags, for a learner that cannot grow. ``ids`` has an id for
        each row, as ``learn_one`` takes it.
        """
        self._train(X, y, sample_weight, classes=classes, ids=ids)
        return self

    def test_then_train(self, X: Any, y: Any, classes: Iterable[Any] | None = None) -> Any:
        """Predict each row, then train on it. Returns the predictions, as ``predict`` does."""
        with self._lock:
            answers = _bridge.answers("PREDICTED")
            self._train(X, y, None, classes=classes, answers=answers)
            return self._fitted.predictions(Sparse.of(answers), X)

    def _train(self, X: Any, y: Any, weights: Any, **how: Any) -> None:
        with self._lock, _jvm.translating():
            state = self._to_train()
            try:
                rows = self._labelled(X, y, weights, state)
                if not state.model.isStarted() and isinstance(rows.y, pd.Series):
                    classes = how["classes"]
                    if classes is not None or not state.model.grows():
                        how["classes"] = sklearn_face.sorted_classes(rows.y, classes)
                state.train(rows, **how)
            finally:
                if state.model.isStarted():
                    self._adopt(state)

    def _labelled(self, X: Any, y: Any, weights: Any, state: Fitted | None) -> Rows:
        if y is None:
            name = type(self).__name__
            raise InputError(f"{name} requires y to be passed, but the target y is None")
        rows = self._checked(Rows.of(X, y, weights), state)
        has_task = state is not None and bool(state.names.values)
        takes_class = state.names.single_label if state and has_task else not self._multi_label
        return rows._replace(y=sklearn_face.as_classes(rows.y, takes_class, has_task))

    def _checked(self, rows: Rows, state: Fitted | None) -> Rows:
        if state is not None and not frames.is_records(rows.x) and not hasattr(rows.x, "columns"):
            sklearn_face.require_width(self, rows.x.shape[1], state.model.plan())
        return rows

    def predict(self, X: Any, *, lag: int | None = None, threads: int | None = None) -> Any:
        """A 0/1 column for each label (a DataFrame if they have names), or each row's class.

        A large batch is spread over ``threads``, by default one a core, with the same results.
        """
        with self._lock:
            found = self._answer(X, None, _bridge.answers("PREDICTED"), lag, threads)
            return self._fitted.predictions(found, X)

    def predict_proba(self, X: Any, *, lag: int | None = None, threads: int | None = None) -> Any:
        """The probability of each label, or of each class, in the order of ``classes_``."""
        with self._lock:
            found = self._answer(X, None, _bridge.answers("SCORES"), lag, threads)
            return self._fitted.matrix(found, np.float64, X)

    def tag(
        self,
        X: Any,
        *,
        top: int | None = None,
        threshold: float | None = None,
        lag: int | None = None,
        threads: int | None = None,
    ) -> list[dict[Any, float]]:
        """For each row, what ``tag_one`` gives."""
        with self._lock:
            found = self._answer(X, None, tag_form(top, threshold), lag, threads)
            return self._fitted.tags(found)

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """The share of rows that are predicted entirely right. Unknown labels are left out."""
        with self._lock:
            hits = self._answer(X, y, _bridge.answers("HIT"), None, None).scores
        return float(np.ma.average(np.ma.masked_invalid(hits), weights=sample_weight))

    def _answer(
        self, X: Any, y: Any, form: _bridge.Answers, lag: int | None, threads: int | None
    ) -> Sparse:
        state = self._fitted
        with _jvm.translating():
            if y is None:
                rows = self._checked(Rows.of(X, None), state)
            else:
                rows = self._labelled(X, y, None, state)
            return state.answer(rows, form, _lag(lag), threads)

    def learn_one(
        self, x: Features, y: Any, w: float = 1.0, *, id: Any = None, lag: int | None = None
    ) -> None:
        """Train on one row, of weight ``w``.

        ``x`` is a dict, in which an absent field is 0, a sequence or a text. ``y`` is a class, a
        set or list of tags, a 0/1 sequence, a dict from labels to True or False, or None (unknown).
        A row with an ``id`` replaces the one that had it. ``lag`` is what it was predicted with.
        """
        with self._lock, _jvm.translating():
            state = self._to_train()
            state.one_row.train(x, y, w, id, 0 if lag is None else _lag(lag))
            self._adopt(state)

    def predict_one(self, x: Features, *, lag: int | None = None) -> Any:
        """Each label's True or False, or the class. Before any training: {} or None."""
        with self._lock, _jvm.translating():
            if (state := self._state) is None or not state.names.values:
                return {} if self._multi_label else None
            return state.one_row.predict(x, 0 if lag is None else _lag(lag))

    def predict_proba_one(self, x: Features, *, lag: int | None = None) -> dict[Any, Any]:
        """As in River: ``{label: {False: 1 - p, True: p}}``, or ``{class: p}``."""
        with self._lock, _jvm.translating():
            if (state := self._state) is None or not state.names.values:
                return {}
            return state.one_row.probabilities(x, _lag(lag))

    def tag_one(
        self,
        x: Features,
        *,
        top: int | None = None,
        threshold: float | None = None,
        lag: int | None = None,
    ) -> dict[Any, float]:
        """The predicted tags, or the class, with their probabilities, likeliest first.

        ``top`` and ``threshold`` replace the learner's own choice: by that many of the likeliest,
        and by those that are at least that likely.
        """
        with self._lock, _jvm.translating():
            form = None if top is None and threshold is None else tag_form(top, threshold)
            if (state := self._state) is None or not state.names.values:
                return {}
            return state.one_row.tags(x, form, 0 if lag is None else _lag(lag))

    def forget(self, id: Any) -> bool:
        """Take the row of this id out of the model's memory. Returns whether the id was known."""
        with self._lock, _jvm.translating():
            return (state := self._state) is not None and bool(state.model.forget(str(id)))

    def rename_tag(self, tag: Any, name: Any) -> None:
        """Give a tag or a class a name that is not in use. All that was learned of it stays."""
        if name is None:
            raise InputError("a tag's new name must not be None")
        with self._lock, _jvm.translating():
            self._fitted.names.rename(tag, name)

    def retire_tag(self, tag: Any) -> None:
        """Leave a tag or a class out of all answers. If it is learned again, it starts afresh."""
        with self._lock, _jvm.translating():
            self._fitted.names.rename(tag, None)

    def explain(self, x: Features) -> pd.DataFrame:
        """The neighbours that vote on a row: distance, weight, age, memory, labels and features.

        A text column shows the words that a neighbour shares with the row.
        """
        with self._lock, _jvm.translating():
            return memory.neighbours(self._fitted, x)

    def window(self) -> pd.DataFrame:
        """The stored rows, oldest first: weight, age, memory, labels and features."""
        with self._lock, _jvm.translating():
            return memory.window(self._fitted)

    @property
    def columns_(self) -> dict[str, str]:
        """The kind of each column that the model has met."""
        with self._lock:
            return dict(_bridge.parsed(_bridge.tools().kinds(self._fitted.model.plan())))

    @property
    def alarms_(self) -> int:
        """How many times the learner has noticed drift."""
        with self._lock:
            return int(self._fitted.model.alarms())

    @property
    def metadata(self) -> dict[str, Any]:
        """A dict of the user's own, such as a stream's offset, that is saved with the model."""
        return self._metadata

    @metadata.setter
    def metadata(self, metadata: dict[str, Any]) -> None:
        self._metadata = dict(metadata)

    @property
    def model_bytes(self) -> int:
        """The Java heap that the model holds."""
        with self._lock:
            return int(self._fitted.model.heapBytes())

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the model to a file that ``load`` reads. A failure leaves the old file whole."""
        with self._lock:
            state = self._fitted
            try:
                metadata = json.dumps(self._metadata, allow_nan=False)
            except (TypeError, ValueError) as error:
                raise InputError(f"a model's metadata must be JSON: {error}") from None
            state.model.setMetadata(metadata)
            state.model.setNotes(state.names.as_notes(strict=True))
            _storage.write(state.model, path)

    def __getstate__(self) -> dict[str, Any]:
        with self._lock:
            kept = self._pickled or {"model": None}
            if self._pickled is None and (state := self._current) is not None:
                names = list(state.names.values), state.names.named
                kept = {"model": _storage.pickled(state.model), "names": names}
            own = {"metadata": self._metadata, "routing": vars(self).get("_metadata_request")}
            return super().__getstate__() | kept | {k: v for k, v in own.items() if v}

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        self._metadata = state.get("metadata", {})
        if "routing" in state:
            self._metadata_request = state["routing"]
        if state["model"] is not None:
            self._pickled = {key: state[key] for key in ("model", "names") if key in state}


def _lag(lag: int | None) -> int:
    if lag is not None and not (isinstance(lag, Integral) and 1 <= lag < 2**31):
        raise InputError(f"lag must be a whole number from 1 up, or None, not {lag!r}")
    return int(lag or 0)


def tag_form(top: int | None, threshold: float | None) -> _bridge.Answers:
    if top is not None and not (isinstance(top, Integral) and top >= 1):
        raise InputError(f"top must be a whole number from 1 up, not {top!r}")
    if threshold is not None and not 0 <= threshold <= 1:
        raise InputError(f"threshold must be from 0 to 1, not {threshold!r}")
    limit = math.nan if threshold is None else float(threshold)
    return _bridge.answers("TAGS", min(int(top or 0), 2**31 - 1), limit)
