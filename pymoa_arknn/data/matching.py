"""Brings tables into the columns, categories and labels of a schema."""

from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from .. import _jvm
from .._jvm import Java
from ..errors import InputError
from . import frames
from .frames import Distinct, Floats, Table, python_list

_EQUAL_IN_PYTHON = {"0": "False", "False": "0", "1": "True", "True": "1"}


class Matcher:
    """Keeps what it learns of the schema, so that a small batch costs few calls into Java."""

    def __init__(self, schema: Java) -> None:
        self.schema = schema
        self.width = int(schema.featureCount())
        self.label_count = int(schema.labelCount())
        self.multi_label = bool(schema.isMultiLabel())
        self.coded = {
            int(feature): _indices(schema.features().get(feature).categories())
            for feature in _jvm.java_class("arknn.bridge.ArrayRows").codedFeatures(schema)
        }
        self._last_match: dict[bool, tuple[pd.Index, Any]] = {}

    @cached_property
    def known_categories(self) -> Java:
        return _jvm.java_class("arknn.io.columns.KnownCategories")(self.schema)

    @cached_property
    def label_index(self) -> dict[str, int]:
        return _indices(self.schema.labels())

    def features(self, x: Table, first_row: int) -> Table:
        if not isinstance(x, pd.DataFrame):
            if x.shape[1] != self.width:
                raise InputError(f"X has {x.shape[1]} features, but the model has {self.width}")
            if not self.coded:
                return x
            x = pd.DataFrame(x if isinstance(x, np.ndarray) else x.toarray())
        elif (places := self._places(x, labels=False)) is not None:
            x = x.iloc[:, np.argsort(places)[-self.width :]]
        return frames.as_matrix(x, self.coded, first_row)

    def labels(self, y: Table, first_row: int) -> Table:
        if not self.multi_label:
            return self._class_indices(_vector(y), first_row)[:, None]
        if y.ndim == 1 and frames.holds_tags(y):
            return self._tag_matrix(y, first_row)
        if y.ndim == 1:
            named = isinstance(y.name, str) and frames.word(y.name) in self.label_index
            if not named and self.label_count > 1:
                raise InputError(
                    f"Y is one column, but the model has {self.label_count} labels: give a 0/1 "
                    "column for each, or a list of tags in each cell"
                )
            y = y.to_frame() if named else y.to_frame(0)
        if isinstance(y, pd.DataFrame):
            places, y = self._places(y, labels=True), frames.as_matrix(y, {}, first_row)
            if places is not None:
                given, y = y, np.full((y.shape[0], self.label_count), np.nan)
                y[:, places] = given if isinstance(given, np.ndarray) else given.toarray()
        if y.shape[1] != self.label_count:
            raise InputError(f"Y has {y.shape[1]} labels, but the model has {self.label_count}")
        self._require_binary(y, first_row)
        return y

    def true_classes(self, y: Table) -> Floats:
        """To score against: each row's class index, NaN if unknown, or -1 if the model lacks it."""
        distinct = Distinct.of(_vector(pd.DataFrame(y).squeeze(axis="columns")))
        known = self.label_index
        others = dict.fromkeys(frames.GAPS, np.nan) | {
            word: known[equal] for word, equal in _EQUAL_IN_PYTHON.items() if equal in known
        }
        return distinct.spread(known.get(word, others.get(word, -1)) for word in distinct.words)

    def _places(self, frame: pd.DataFrame, *, labels: bool) -> Any:
        """Each column's index in the schema or -1; None if the columns are the schema's."""
        columns, places = self._last_match.get(labels, (None, None))
        if columns is None or not columns.equals(frame.columns):
            match = _jvm.java_class("arknn.io.columns.NameMatch")(
                "Y" if labels else "X", self.schema
            )
            with _jvm.translating():
                names = frames.column_names(frame, labels=labels)
                places = np.array(match.labels(names) if labels else match.features(names))
            if np.array_equal(places, np.arange(self.label_count if labels else self.width)):
                places = None
            self._last_match[labels] = frame.columns, places
        return places

    def _require_binary(self, y: Table, first_row: int) -> None:
        values = y if isinstance(y, np.ndarray) else y.data
        wrong = (values != 0) & (values != 1)
        if wrong.any() and (wrong := wrong & ~np.isnan(values)).any():
            place = int(wrong.argmax())
            row, label = (
                divmod(place, self.label_count)
                if values is y
                else (np.searchsorted(y.indptr, place, "right") - 1, y.indices[place])
            )
            raise InputError(
                f"row {first_row + row}, label '{self.schema.labels().get(int(label))}': the value "
                f"is {values.flat[place]:g}, but a label must be 0, 1 or NaN"
            )

    def _class_indices(self, y: pd.Series, first_row: int, rows: Table = None) -> Floats:
        distinct = Distinct.of(y)
        for index, text in enumerate(distinct.words):
            if text not in frames.GAPS and text not in self.label_index:
                row = distinct.first_row(index)
                cause = _jvm.java_class("arknn.io.columns.NameMatch").unknownLabel(
                    text, self.schema
                )
                raise InputError(f"row {first_row + (row if rows is None else rows[row])}: {cause}")
        return distinct.spread(self.label_index.get(text, np.nan) for text in distinct.words)

    def _tag_matrix(self, y: pd.Series, first_row: int) -> Floats:
        tags = y.reset_index(drop=True).explode().dropna()
        indices = self._class_indices(tags, first_row, tags.index)
        known = ~np.isnan(indices)
        matrix = np.zeros((len(y), self.label_count))
        matrix[tags.index[known], indices[known].astype(int)] = 1
        matrix[y.isna()] = np.nan
        return matrix


def _vector(y: Table) -> Table:
    if y.ndim != 1:
        raise InputError("the model is single-label, so Y must be a 1-D vector of classes")
    return y


def _indices(names: Java) -> dict[str, int]:
    """A model that began with a file knows pandas' True as true, and its 1 as 01."""
    indices = {frames.word(name): index for index, name in enumerate(python_list(names))}
    for name, index in list(indices.items()):
        if name.lower() in ("true", "false"):
            indices.setdefault(name.capitalize(), index)
        elif name.isdecimal():
            indices.setdefault(name.lstrip("0") or "0", index)
    return indices
