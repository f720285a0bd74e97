"""Learners with ``learn_one`` and ``predict_one``, whose rows are dicts of named columns."""

from itertools import pairwise
from typing import Any

import numpy as np

from .. import _bridge
from .._jvm import Java
from ..errors import InputError
from . import lookup
from .entrant import MOST_DENSE_COLUMNS, Entrant, array
from .labels import natural


def _dicts(names: list[str], values: np.ndarray, count: int) -> list[dict[str, Any]]:
    """Filling copies of one dict is quicker than growing each."""
    blank: dict[str, Any] = dict.fromkeys(names)
    rows, numbers = [blank.copy() for _ in range(count)], iter(values.astype(float).data)
    for row in rows:
        row.update(zip(names, numbers))  # noqa: B905 (a keyword would double the time)
    return rows


class RiverEntrant(Entrant):
    def __init__(self, learner: Any, schema: Java) -> None:
        last = getattr(learner, "_last_step", learner)
        is_rivers = type(last).__module__.startswith("river.")
        kinds = {kind.__name__ for kind in type(last).__mro__} if is_rivers else set()
        super().__init__(learner, schema, "MultiLabelClassifier" in kinds)
        self._features = _bridge.block_features().besideText(schema)
        self._names: list[str] = []
        self._categories: dict[str, list[str]] = {}
        self._carried: list[str] = []
        self._width = 0  # The columns that the rows so far have shown.
        declared = self.labels.names[: schema.declaredLabels()]
        self._all_absent: dict[str, bool] = dict.fromkeys(declared, False)
        self.learn = learner.learn_one
        self.predict = getattr(learner, "predict_one", self._likeliest)
        self.score = getattr(learner, "predict_proba_one", None)
        self._takes_weight = lookup.takes(learner.learn_one, "w")
        if (
            self.labels.multi_label
            and "Classifier" in kinds
            and "MultiLabelClassifier" not in kinds
        ):
            raise InputError(
                f"{lookup.name_of(learner)} is a single-label learner, but the data is multi-label;"
                " wrap it in one of river.multioutput"
            )
        self._binary = "Classifier" in kinds and not (self.labels.multi_label or last._multiclass)
        self._binary_classes: list[int] = []

    def rows(self, block: Java, count: int) -> list[Any]:
        width = int(self._features.read(block))
        if width > len(self._names):
            self._name_columns()
        if width <= MOST_DENSE_COLUMNS:
            values = array(self._features.dense())
            rows = _dicts(self._names, values, count)
            if width > self._width:
                self._hide_later_columns(rows, width)
        else:
            values, columns, starts = map(array, self._features.sparse())
            pairs = list(
                zip([self._names[c] for c in columns.tolist()], values.tolist(), strict=True)
            )
            rows = [dict(pairs[start:end]) for start, end in pairwise(starts.tolist())]
        gaps = bool(np.isnan(values).any())
        for name, categories in self._categories.items():
            for row in rows:
                code = row.get(name, 0)
                row[name] = categories[int(code)] if code == code else code
        if gaps:
            rows = [{name: value for name, value in row.items() if value == value} for row in rows]
        self._add_text(rows, block)
        return rows

    def _hide_later_columns(self, rows: list[dict[str, Any]], width: int) -> None:
        """A column that the stream gains is in no row before the first that has a value for it."""
        if not self._rows_read:
            self._width = width
        for row, reach in zip(rows, array(self._features.reaches()).tolist(), strict=True):
            self._width = max(self._width, reach)
            for name in self._names[self._width :]:
                del row[name]

    def _add_text(self, rows: list[dict[str, Any]], block: Java) -> None:
        carried = self.schema.carried()
        self._carried += (str(carried.get(i)) for i in range(len(self._carried), carried.size()))
        for place, name in enumerate(self._carried):
            if name not in self.time_columns:
                for row, text in zip(rows, self._features.cells(block, place), strict=True):
                    if text is not None:
                        row[name] = str(text)

    def _name_columns(self) -> None:
        known = len(self._names)
        self._names += map(str, self._features.names(known))
        for column in map(int, self._features.nominal(known)):
            categories = [str(name) for name in self._features.categories(column)]
            if categories != ["0", "1"]:  # Such a column is a number to all but its header.
                self._categories[self._names[column]] = categories

    def _likeliest(self, x: Any) -> Any:
        chances = self.learner.predict_proba_one(x) or {}
        if not self.labels.multi_label:
            return max(chances, key=chances.__getitem__, default=None)
        return dict(zip(chances, self.labels.scored(chances)[1], strict=True))

    def learn_weighted(self, x: Any, target: Any, weight: float) -> None:
        self.learner.learn_one(x, target, **({"w": weight} if self._takes_weight else {}))

    def class_targets(self, classes: list[int]) -> list[Any]:
        for index in dict.fromkeys(classes) if self._binary else ():
            if index not in self._binary_classes:
                self._meet_binary_class(index)
        return list(map(self.labels.values.__getitem__, classes))

    def labelset_target(self, present: list[int], unknown: list[int]) -> dict[str, bool]:
        """True or False for each label that is declared, or that the learner has been given."""
        names = self.labels.names
        labelset = self._all_absent.copy()
        for label in present:
            labelset[names[label]] = True
            self._all_absent[names[label]] = False
        for label in unknown:
            labelset.pop(names[label], None)
        return labelset

    def _meet_binary_class(self, index: int) -> None:
        """River's binary classifiers know only False and True, and take any other in silence."""
        if len(self._binary_classes) == 2:
            raise InputError(
                f"{lookup.name_of(self.learner)} knows two classes, but the data has more; wrap it"
                " in river.multiclass.OneVsRestClassifier"
            )
        value = natural(self.labels.names[index])
        if self._binary_classes:
            value = not self.labels.values[self._binary_classes[0]]
        elif value not in (0, 1):
            value = index > 0
        self.labels.call(index, bool(value))
        self._binary_classes.append(index)
