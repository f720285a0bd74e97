"""What the user calls a model's labels or classes: any values, where Java knows only text."""

import json
from collections.abc import Mapping
from functools import cached_property
from typing import Any

import numpy as np

from .. import _bridge
from .._jvm import Java
from ..data.values import plain, word
from ..errors import InputError

_JSON_TYPES = (str, int, float, bool)


class LabelNames:
    """The value of each of a plan's labels, and the order in which answers show them."""

    def __init__(self, plan: Java, values: list[Any], named: bool) -> None:
        self._plan = plan
        self.values = values  # By the label's index.
        self.named = named  # False if the labels came as the columns of a bare array.
        self._heard: dict[str, Any] = {}
        self.words: dict[Any, str] = {}  # Java's name for each value that is not that name.
        self._names: list[str] = []  # By the label's index, as Java has them.
        self._refresh()

    @classmethod
    def of(cls, model: Java) -> "LabelNames":
        notes = model.notes()
        saved = json.loads(str(notes or '{"values": [], "named": true}'))
        return cls(model.plan(), list(saved["values"]), bool(saved["named"]))

    def as_notes(self, strict: bool) -> str:
        """If ``strict``, refuses values that would come back from a file as something else."""
        for value in self.values if strict else ():
            if type(value) not in _JSON_TYPES:
                raise InputError(
                    f"the label {value!r} is a {type(value).__name__}, which a model file cannot "
                    "hold; use pickle, or labels that are text or numbers"
                )
        return json.dumps({"values": self.values, "named": self.named}, default=str)

    def hear(self, values: Mapping[str, Any], named: bool) -> None:
        """Note the values behind some names, in case the plan gains them."""
        self._heard.update(values)
        self.named = self.named if self.values else named

    def catch_up(self) -> None:
        """Take in the labels that the plan has gained."""
        if self._plan.labelCount() != len(self.values):
            self._refresh()
        self._heard.clear()

    def _refresh(self) -> None:
        plan = self._plan
        first, known = len(self._names), len(self.values)
        self._names += _bridge.parsed(
            _bridge.tools().json(plan.labels().subList(first, plan.labelCount()))
        )
        self.values += self._names[known:]
        for name, value in self._heard.items():
            if name is not value and (index := plan.labelIndex(name)) >= known:
                self.values[index] = value
        new = zip(self.values[first:], self._names[first:], strict=True)
        self.words |= {value: name for value, name in new if value != name}
        self.single_label = bool(plan.isSingleLabel())
        self.are_tags = bool(plan.hasTags())
        # Every other row may bring a tag, so the labels are sorted only when an answer needs that.
        for outdated in ("shown", "shown_values"):
            self.__dict__.pop(outdated, None)

    @cached_property
    def shown(self) -> list[int]:
        """The labels that are not retired, in the order of ``classes_``."""
        retired = set(self._plan.retiredLabels())
        shown = [index for index in range(len(self._names)) if index not in retired]
        if self.single_label or self.are_tags:
            # scikit-learn's scorers take this order for granted.
            try:
                shown.sort(key=self.values.__getitem__)
            except TypeError:
                shown.sort(key=self._names.__getitem__)
        return shown

    @cached_property
    def shown_values(self) -> list[Any]:
        return [self.values[index] for index in self.shown]

    def word(self, value: Any) -> str:
        """Java's name for a label, which may be new."""
        if type(value) is str and value not in self.words:
            return value
        name = self.words.get(value)
        if name is None:
            self._heard[name := word(value)] = plain(value)
        return name

    def rename(self, label: Any, other: Any | None) -> None:
        """Rename a label or, with None, retire it."""
        index = self._plan.labelIndex(name := self.word(label))
        self._plan.rename(name, None if other is None else word(other))
        self.values[index] = str(self._plan.label(index)) if other is None else plain(other)
        self._names, self.words = [], {}
        self._refresh()

    def as_array(self, indices: Any = None) -> Any:
        """The values of these labels; by default, of all that are shown."""
        kinds = set(map(type, self.shown_values))
        uniform = len(kinds) == 1 and kinds <= set(_JSON_TYPES)
        shown = np.array(self.shown_values) if uniform else np.fromiter(self.shown_values, object)
        return shown if indices is None else shown[self.columns()[indices]]

    def columns(self) -> Any:
        """Each label's column in an answer."""
        columns = np.zeros(len(self.values), np.intp)
        columns[self.shown] = np.arange(len(self.shown))
        return columns
