"""Predictions that were made elsewhere, played back through the loop as if by a learner."""

from collections.abc import Sequence
from typing import Any

from .._jvm import Java
from .entrant import Entrant
from .labels import LabelIndex


class _OpenLabelIndex(LabelIndex):
    """A predicted label that the data never has is one more label, and wrong each time."""

    def unknown(self, name: str) -> int:
        return self.add(name)


class GivenEntrant(Entrant):
    def __init__(
        self, schema: Java, answers: Sequence[Any], scores: Sequence[Any] | None, blind: bool
    ) -> None:
        """If ``blind``, the first row has no answer, as that of a new learner has not."""
        super().__init__(None, schema)
        self.labels = _OpenLabelIndex(schema)
        self.untrained = blind
        # A row is its number.
        self.predict = [*[None] * blind, *answers].__getitem__
        self.score = None if scores is None else [*[None] * blind, *scores].__getitem__
        self.learn = lambda x, target: None

    def rows(self, block: Java, count: int) -> range:
        return range(self._rows_read, self._rows_read + count)

    def byteSize(self) -> int:
        return -1
