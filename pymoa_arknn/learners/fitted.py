"""A Java model together with the names that Python gives its labels, and its work on batches."""

import json
from collections.abc import Iterable
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from .. import _bridge, _jvm
from .._jvm import Java
from ..data import frames, objects
from ..data.frames import Rows
from ..data.sources import Columns, choose, finish, tell_notices
from ..data.values import plain
from ..errors import InputError
from .names import LabelNames
from .one_row import OneRow


class Sparse(NamedTuple):
    """Answers as the row, the label and the score of each entry."""

    count: int  # type: ignore[assignment]
    rows: Any
    labels: Any
    scores: Any

    @classmethod
    def of(cls, answers: _bridge.Answers) -> "Sparse":
        counts, labels, scores = (
            np.asarray(memoryview(array))
            for array in (answers.counts(), answers.labels(), answers.scores())
        )
        return cls(len(counts), np.repeat(np.arange(len(counts)), counts), labels, scores)


class Fitted:
    """The state of a Learner. It serves one thread at a time."""

    def __init__(self, model: Java, names: LabelNames | None = None) -> None:
        self.model = model
        self.names = names or LabelNames.of(model)
        self._headers: frames.Headers = {}

    @classmethod
    def new(cls, command: str | None, columns: Columns, seed: int | None = None) -> "Fitted":
        model = _bridge.new_model(command, seed)
        with _jvm.translating():
            choose(model.plan(), columns)
        return cls(model)

    @cached_property
    def one_row(self) -> OneRow:
        return OneRow(self.model, self.names)

    def declare(self, features: Any, labels: Any, single_label: bool) -> None:
        """Features and labels are each a count or a list of names."""
        features, labels = plain(features), plain(labels)
        counted = isinstance(labels, int)
        values = list(range(labels)) if counted else list(map(plain, labels))
        words = [f"y{v}" if counted and not single_label else self.names.word(v) for v in values]
        self.names.hear(dict(zip(words, values, strict=True)), single_label or not counted)
        unnamed = features if isinstance(features, int) else 0
        columns = [] if isinstance(features, int) else [[str(f), "NUMBER", None] for f in features]
        width = unnamed + len(columns)
        if width < 1 or not values:
            raise InputError("a model needs at least one feature and one label")
        if single_label:
            columns.append(["class", "NOMINAL", words])  # type: ignore[list-item]
        else:
            columns += [[name, "NUMBER", None] for name in words]
        kind = "CLASS" if single_label else "LABELS"
        header = _bridge.batch().header("start", unnamed, json.dumps(columns), width, kind)
        _bridge.reading().declare(self.model, header)
        self.names.catch_up()

    def _table(self, rows: Rows) -> Java:
        count = frames.row_count(rows.x)
        return objects.table_of([rows], self.names.hear, count, headers=self._headers)

    def train(
        self,
        rows: Rows,
        *,
        classes: Iterable[Any] | None = None,
        ids: Iterable[Any] | None = None,
        whole: bool = False,
        answers: _bridge.Answers | None = None,
    ) -> None:
        """Check all rows, then learn them. If they are ``whole``, the learner picks their order.

        With ``answers``, each row is predicted first, as the one that follows the last.
        """
        job = _bridge.training(self.model, lambda: self._table(rows), answers, int(bool(answers)))
        count = frames.row_count(rows.x)
        if classes is not None:
            job.declare(json.dumps(list(map(self.names.word, classes))))
        if ids is not None:
            if len(listed := list(map(str, ids))) != count:
                raise InputError(f"X has {count} rows, but there are {len(listed)} ids")
            job.identify(json.dumps(listed))
        if whole:
            job.letLearnerOrder()
        try:
            finish(job)
        except KeyboardInterrupt:
            learned = job.abandon()
            if whole:
                raise
            raise KeyboardInterrupt(
                f"the first {learned} of the {count} rows were learned"
            ) from None
        except BaseException:
            job.abandon()
            raise
        finally:
            self.names.catch_up()
        tell_notices(self.model.plan())

    def answer(self, rows: Rows, answers: _bridge.Answers, lag: int, threads: int | None) -> Sparse:
        stream = _bridge.answering().rowsOf(self.model, self._table(rows), answers)
        finish(_bridge.answering()(self.model, stream, answers, lag, threads or 0))
        self.names.catch_up()
        tell_notices(self.model.plan())
        return Sparse.of(answers)

    def predictions(self, found: Sparse, X: Any) -> Any:
        if self.names.single_label:
            classes = self.names.as_array(found.labels)
            if len(classes) == found.count:
                return classes
            # No class was known yet at the first rows.
            padded = np.full(found.count, None)
            padded[found.rows] = classes
            return padded
        return self.matrix(found._replace(scores=1), np.int64, X)

    def matrix(self, found: Sparse, dtype: type, X: Any) -> Any:
        """A column for each label, under its name if it has one and is no class."""
        names = self.names
        matrix: Any = np.zeros((found.count, len(names.shown)), dtype)
        matrix[found.rows, names.columns()[found.labels]] = found.scores
        if names.single_label or not names.named:
            return matrix
        index = X.index if isinstance(X, pd.DataFrame | pd.Series) else None
        return pd.DataFrame(matrix, index=index, columns=pd.Index(names.shown_values), copy=False)

    def tags(self, found: Sparse) -> list[dict[Any, float]]:
        tags: list[dict[Any, float]] = [{} for _ in range(found.count)]
        entries = zip(
            found.rows.tolist(), found.labels.tolist(), found.scores.tolist(), strict=True
        )
        for row, label, score in entries:
            tags[row][self.names.values[label]] = score
        return tags
