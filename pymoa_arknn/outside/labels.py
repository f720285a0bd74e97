"""A stream's labels or classes as a Python learner sees them, and its answers as their indices."""

import re
from collections.abc import Hashable, Iterable, Mapping
from itertools import compress, repeat
from typing import Any

import numpy as np

from .._jvm import Java
from ..errors import InputError

_WHOLE_NUMBER = re.compile(r"0|-?[1-9]\d{0,17}")
_DICTS = (dict, Mapping)  # Testing for the abstract class alone takes longer.
_TRUTHS = {"True": True, "False": False, "true": True, "false": False}


def natural(name: str) -> Any:
    """A class as pandas would read it: a whole number, True or False, or else text."""
    return int(name) if _WHOLE_NUMBER.fullmatch(name) else _TRUTHS.get(name, name)


class LabelIndex:
    def __init__(self, schema: Java, takes_labels: bool = True) -> None:
        """Unless the learner is known to take labels, a lone one is the class 0 or 1 to it."""
        lone = schema.isMultiLabel() and schema.declaredLabels() == schema.labelCount() == 1
        self.lone_label = lone and not takes_labels
        self.multi_label = bool(schema.isMultiLabel()) and not self.lone_label
        self.class_column = None if schema.isMultiLabel() else str(schema.classColumn())
        self.names: list[str] = []
        self.values: list[Any] = []  # What the learner calls each.
        self._schema = schema
        self._indices: dict[Any, int] = {}
        for name in ("0", "1") if self.lone_label else ():
            self.add(name)
        self.catch_up()

    def catch_up(self) -> None:
        """Take in the labels that the stream has gained."""
        for index in range(len(self.names), self._schema.labelCount()):
            self.add(str(self._schema.labels().get(index)))

    def add(self, name: str) -> int:
        value = name if self.multi_label else natural(name)
        if value in self._indices:  # As with the classes 1 and True.
            value = name
        self._indices[name] = self._indices[value] = len(self.names)
        self.names.append(name)
        self.values.append(value)
        return len(self.names) - 1

    def all_names(self) -> list[str]:
        self.catch_up()
        return [str(self._schema.labels().get(0))] if self.lone_label else self.names

    def call(self, index: int, value: Any) -> None:
        """Let the learner know a class by another value."""
        self.values[index] = value
        self._indices[value] = index

    def classes(self, answers: list[Any]) -> list[int]:
        """-1 stands for no answer, or one that is no class of the stream."""
        try:
            found = list(map(self._indices.get, answers, repeat(-1)))
            strays = compress(answers, map((-1).__eq__, found))
            odd = next(
                (stray for stray in strays if isinstance(stray, float) and stray % 1 > 0), None
            )
        except TypeError:
            odd = next(answer for answer in answers if not isinstance(answer, Hashable))
        if odd is not None:
            raise InputError(f"the data has one class a row, but a prediction is {odd!r}")
        return found

    def usual_order(self) -> list[int]:
        """The labels as unnamed columns have them: as declared, or as scikit-learn sorts them."""
        indices = range(len(self.names))
        if self.multi_label and self._schema.declaredLabels():
            return list(indices)
        values = list(map(natural, self.names))
        keys = values if len(set(map(type, values))) == 1 else self.names
        return sorted(indices, key=keys.__getitem__)

    def predicted(self, answer: Any) -> list[int]:
        """The labels in an answer: a dict, a 0/1 vector, or the names of the predicted ones."""
        if isinstance(answer, _DICTS):
            return self._find([name for name, value in answer.items() if value and value >= 0.5])
        if answer is None:
            return []
        if isinstance(answer, str) or not isinstance(answer, Iterable):
            raise InputError(
                f"the data is multi-label, so a prediction must be a dict or a set of labels, or a "
                f"0 or 1 for each, not {answer!r}"
            )
        if self.is_vector(answer):
            return np.flatnonzero(np.asarray(answer) >= 0.5).tolist()
        return self._find(list(answer))

    def scored(self, answer: Any) -> tuple[list[int], list[float]]:
        """The labels and their probabilities: from a vector, or a dict that may be River's."""
        if isinstance(answer, _DICTS):
            return self._find(list(answer)), [
                p.get(True, 0.0) if isinstance(p, Mapping) else float(p) for p in answer.values()
            ]
        if answer is None:
            return [], []
        if not self.is_vector(answer):
            raise InputError(f"expected a probability for each label, not {answer!r}")
        labels = np.flatnonzero(answer)
        return labels.tolist(), np.asarray(answer, dtype=float)[labels].tolist()

    def is_vector(self, answer: Any) -> bool:
        if not isinstance(answer, list | tuple | np.ndarray) or len(answer) != len(self.names):
            return False
        values = np.asarray(answer)
        return values.ndim == 1 and values.dtype.kind in "biuf" and bool((values <= 1).all())

    def _find(self, names: list[Any]) -> list[int]:
        try:
            return [self._indices[name] for name in names]
        except KeyError:
            known = self._indices
            return [known[str(n)] if str(n) in known else self.unknown(str(n)) for n in names]

    def unknown(self, name: str) -> int:
        raise InputError(f"the learner names the label '{name}', which the data has not had")
