"""What the user calls a model's labels or classes: any values, where Java knows only text."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from .._jvm import Java
from ..data import frames


@dataclass
class LabelNames:
    """The label or class of each output. Spare classes that no row has shown yet are not in it."""

    values: list[Any]
    named: bool  # False if the labels came as the columns of a bare array.

    @classmethod
    def of(cls, model: Java) -> "LabelNames":
        notes = model.notes()
        if notes is None:
            return cls(frames.python_list(model.schema().labels()), named=True)
        return cls(**json.loads(str(notes)))

    @classmethod
    def of_table(cls, schema: Java, Y: Any) -> "LabelNames":
        """The schema's labels as the values that they came from: Y's classes, tags or columns."""
        if isinstance(Y, pd.DataFrame):
            return cls([plain(column) for column in Y.columns], named=True)
        if Y.ndim == 2:
            return cls(list(range(Y.shape[1])), named=False)
        declared = isinstance(Y.dtype, pd.CategoricalDtype)
        given = Y.cat.categories if declared else Y.explode().dropna().unique()
        originals = {frames.word(value): plain(value) for value in given}
        names = frames.python_list(schema.labels())
        return cls([originals.get(name, name) for name in names], named=True)

    def keep_with(self, model: Java) -> None:
        model.setNotes(json.dumps({"values": self.values, "named": self.named}, default=str))

    def new_classes(self, given: Iterable[Any], room: int) -> dict[str, Any]:
        """The values that are not classes yet, by their words, as far as a model has room."""
        taken = {*map(frames.word, self.values), *frames.GAPS}
        words = ((frames.word(value), plain(value)) for value in given)
        new = {word: value for word, value in words if word not in taken}
        return dict(islice(new.items(), room - len(self.values)))

    def add_classes(self, model: Java, new: dict[str, Any]) -> None:
        """They take the places of the model's first spare ones."""
        model.nameClasses(frames.java_list(new))
        self.values.extend(new.values())
        self.keep_with(model)

    def as_array(self) -> np.ndarray:
        mixed = len(set(map(type, self.values))) > 1
        return np.array(self.values, dtype=object if mixed else None)

    def table(self, answers: np.ndarray, X: Any) -> np.ndarray | pd.DataFrame:
        """A column for each label, under its name if it has one."""
        if not self.named:
            return answers
        index = X.index if isinstance(X, pd.DataFrame) else None
        return pd.DataFrame(answers, index=index, columns=self.values, copy=False)


def plain(value: Any) -> Any:
    """A NumPy scalar as the Python value that it equals."""
    return value.item() if isinstance(value, np.generic) else value
