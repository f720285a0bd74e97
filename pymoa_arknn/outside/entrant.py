"""A Python learner in Java's loop, which calls back once for each phase of a block of rows."""

import time
from collections.abc import Callable, Iterator
from itertools import islice, repeat
from typing import Any

import numpy as np

from .. import _jvm
from .._jvm import Java
from . import size
from .labels import LabelIndex

# A function of the learner's, and its arguments.
Call = tuple[Callable[..., Any], tuple[Any, ...]]

# Above this many columns, a row leaves out its zeros.
MOST_DENSE_COLUMNS = 5000

_PREDICT_AND_KEEP, _TRAIN = 1, 2  # As in arknn.bridge.BlockSteps.
_SIZING_SHARE = 0.02


def array(numbers: Java) -> np.ndarray:
    return np.array(memoryview(numbers))


class Entrant:
    """A subclass puts rows and calls in the style of its learner.

    The calls of a block are lined up first, so that the learner's clock holds nothing else.
    """

    untrained = True
    can_score = False

    def __init__(self, learner: Any, schema: Java) -> None:
        self.learner = learner
        self.schema = schema
        self.labels = LabelIndex(schema)
        self.gives_scores = False
        self.ending = False
        self._steps = _jvm.java_class("arknn.bridge.BlockSteps")
        self._waiting: dict[int, Any] = {}
        self._calls: list[Call] = []
        self._answer_places: list[int] = []
        self._results: list[Any] = []
        self._midway = False
        self._bytes = -1
        self._sizing_seconds = 0.0
        self._start = time.perf_counter()

    def ask_for_scores(self, wanted: bool) -> bool:
        self.gives_scores = wanted and self.can_score and self.labels.multi_label
        return self.gives_scores

    def rows(self, block: Java) -> list[Any]:
        """The rows that a block predicts, as the learner takes them."""
        raise NotImplementedError

    def predicting(self) -> Callable[[Any], Any]:
        """What predicts a row at this point of the run."""
        raise NotImplementedError

    def scoring(self) -> Callable[[Any], Any]:
        """What gives a row's probabilities at this point of the run."""
        raise NotImplementedError

    def training(self, x: Any, y: Any, weight: float) -> Call | None:
        """``y`` is a class's index, or the indices of the present and of the unknown labels."""
        raise NotImplementedError

    def unwrapped(self, results: list[Any]) -> list[Any]:
        """The learner's predictions or probabilities, each as that of one row."""
        return results

    def prepare(self, block: Java) -> None:
        calls: list[Call] = []
        places: list[int] = []
        self._calls, self._answer_places = calls, places
        if self._midway:  # Ctrl-C stopped the last block, and the learner is left where it stood.
            return
        self._midway = True
        self.labels.catch_up()
        rows, targets, waiting = iter(self.rows(block)), self._targets(block), self._waiting
        for step in array(self._steps.steps(block)).tolist():
            if step & _TRAIN:
                y, weight = next(targets)
                x = waiting.pop(step >> 2, None)
                if x is not None and (call := self.training(x, y, weight)):
                    calls.append(call)
                continue
            x = next(rows)
            if step & _PREDICT_AND_KEEP:
                waiting[step >> 2] = x
            places.append(len(calls))
            calls.append((self.predicting(), (x,)))
            if self.gives_scores:
                calls.append((self.scoring(), (x,)))

    def _targets(self, block: Java) -> Iterator[tuple[Any, float]]:
        weights = self._steps.weights(block)
        if self.labels.multi_label:
            numbers = iter(array(self._steps.labels(block)).tolist())
            lists = (list(islice(numbers, count)) for count in numbers)
            targets: Any = zip(lists, lists, strict=True)
        else:
            targets = array(self._steps.classes(block)).tolist()
        return zip(
            targets, repeat(1.0) if weights is None else array(weights).tolist(), strict=False
        )

    def play(self, block: Java) -> None:
        self._results = [function(*arguments) for function, arguments in self._calls]

    def collect(self, block: Java) -> None:
        results, places = self._results, self._answer_places
        answers = self.unwrapped([results[place] for place in places])
        if not self.labels.multi_label:
            self._steps.predictClasses(block, np.array(self.labels.classes(answers), np.int32))
        else:
            self._steps.predictLabels(block, _counted(map(self.labels.predicted, answers)))
        if self.gives_scores:
            given = self.unwrapped([results[place + 1] for place in places])
            scored = [self.labels.scored(answer) for answer in given]
            scores = np.array([score for _, row in scored for score in row], float)
            self._steps.score(block, _counted(labels for labels, _ in scored), scores)
        self._midway = False

    def byteSize(self) -> int:
        """Walking Python's objects is slow, so an earlier size serves if time is short."""
        now = time.perf_counter()
        if self.ending or self._sizing_seconds <= _SIZING_SHARE * (now - self._start):
            self._bytes = size.of(self.learner)
            self._sizing_seconds += time.perf_counter() - now
        return self._bytes


def _counted(lists: Iterator[list[int]]) -> np.ndarray:
    """Each list after its length, in one array."""
    flat: list[int] = []
    for each in lists:
        flat.append(len(each))
        flat += each
    return np.array(flat, np.int32)


def no_answer(x: Any) -> None:
    """Stands in for a learner that cannot be asked before it has been trained."""
