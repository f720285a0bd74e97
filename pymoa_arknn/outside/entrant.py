"""A Python learner in Java's loop, which calls back once for each phase of a block of rows."""

import time
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any

import numpy as np

from .. import _bridge
from .._jvm import Java
from .._protocol import Protocol
from . import size
from .labels import LabelIndex

# Above this many columns, a row leaves out its zeros.
MOST_DENSE_COLUMNS = 5000

_SIZING_SHARE = 0.02


def array(numbers: Java) -> np.ndarray:
    return np.array(memoryview(numbers))


class Entrant:
    """A subclass gives rows, targets and calls the style of its learner.

    All of a block's arguments are made first, so that the learner's clock holds nothing else.
    """

    untrained = True
    predict: Callable[[Any], Any]
    learn: Callable[[Any, Any], object]
    score: Callable[[Any], Any] | None = None

    def __init__(self, learner: Any, schema: Java, takes_labels: bool = True) -> None:
        self.learner = learner
        self.schema = schema
        self.labels = LabelIndex(schema, takes_labels)
        self.ending = False
        self.time_columns: list[str] = []
        self._steps = _bridge.block_steps()
        self._rows_read = 0
        self._waiting: dict[int, Any] = {}
        self._script: Iterable[tuple[int, Any]] = []  # Whether each step trains, and its row.
        self._targets: list[Any] = []
        self._weights: list[float] | None = None
        self._answers: list[Any] = []
        self._scores: list[Any] = []
        self._midway = False
        self._bytes = -1
        self._sizing_seconds = 0.0
        self._start = time.perf_counter()

    def follow(self, protocol: Protocol) -> None:
        self.time_columns = protocol.time_columns
        if not (protocol.probabilities and self.labels.multi_label):
            self.score = None

    def rows(self, block: Java, count: int) -> Iterable[Any]:
        """The rows that a block predicts, as the learner takes them."""
        raise NotImplementedError

    def class_targets(self, classes: list[int]) -> list[Any]:
        return classes

    def labelset_target(self, present: list[int], unknown: list[int]) -> Any:
        return None

    def unwrapped(self, results: list[Any]) -> list[Any]:
        """The learner's predictions or probabilities, each as that of one row."""
        return results

    def prepare(self, block: Java) -> None:
        self._script = []
        numbers, trains, done = (array(part).tolist() for part in self._steps.steps(block))
        if self._midway or max(numbers, default=-1) >= self._rows_read + trains.count(0):
            return  # Ctrl-C stopped the last block, and the learner is left where it stood.
        self._midway = True
        self.labels.catch_up()
        self._waiting.update(enumerate(self.rows(block, trains.count(0)), self._rows_read))
        self._rows_read += trains.count(0)
        self._script = zip(trains, list(map(self._waiting.__getitem__, numbers)), strict=True)
        for number in done:
            del self._waiting[number]
        if self.labels.multi_label:
            labels = iter(array(self._steps.labels(block)).tolist())
            lists = (list(islice(labels, count)) for count in labels)
            self._targets = list(map(self.labelset_target, lists, lists))
        else:
            classes = array(self._steps.classes(block)) + self.labels.lone_label  # -1 if absent.
            self._targets = self.class_targets(classes.tolist())
        weights = self._steps.weights(block)
        self._weights = None if weights is None else array(weights).tolist()

    def play(self, block: Java) -> None:
        try:
            self._play()
        except BaseException:
            raise  # Only an exception that has been caught keeps its traceback through Java.

    def _play(self) -> None:
        predict, score, learn = self.predict, self.score, self.learn
        self._answers, self._scores = answers, scores = [], []
        targets, weights = iter(self._targets), self._weights and iter(self._weights)
        for trains, x in self._script:
            if not trains:
                answers.append(predict(x))
                if score:
                    scores.append(score(x))
            elif weights and (weight := next(weights)) != 1:
                self.learn_weighted(x, next(targets), weight)
            else:
                learn(x, next(targets))

    def learn_weighted(self, x: Any, target: Any, weight: float) -> None:
        self.learn(x, target)

    def collect(self, block: Java) -> None:
        answers = self.unwrapped(self._answers)
        if not self.labels.multi_label:
            classes = np.array(self.labels.classes(answers), np.int32) - self.labels.lone_label
            self._steps.predictClasses(block, classes)
        else:
            self._steps.predictLabels(block, _counted(map(self.labels.predicted, answers)))
        if self.score:
            scored = [self.labels.scored(answer) for answer in self.unwrapped(self._scores)]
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
