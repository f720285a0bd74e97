"""Predictions that were made elsewhere, played back through the loop as if by a learner."""

from collections.abc import Callable, Sequence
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
        self.can_score = scores is not None
        self.labels = _OpenLabelIndex(schema)
        self.untrained = blind
        self._answers = [None] * blind + list(answers)
        self._scores = [None] * blind + list(() if scores is None else scores)
        self._rows = 0

    def rows(self, block: Java) -> list[Any]:
        first, self._rows = self._rows, self._rows + int(block.predictions().size())
        return list(range(first, self._rows))

    def predicting(self) -> Callable[[Any], Any]:
        return self._answers.__getitem__

    def scoring(self) -> Callable[[Any], Any]:
        return self._scores.__getitem__

    def training(self, x: Any, y: Any, weight: float) -> None:
        return None

    def byteSize(self) -> int:
        return -1
