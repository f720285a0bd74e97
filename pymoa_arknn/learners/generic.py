"""Any MOA learner, by its command string."""

from typing import ClassVar

from .. import _bridge
from ..data.sources import Columns
from .base import Learner
from .parameters import Option


class MoaLearner(Learner):
    """A learner without a class of its own, such as ``MoaLearner("trees.HoeffdingTree")``."""

    _options: ClassVar[dict[str, Option]] = {"learner": Option("l", "learner")}
    _river_kinds = ("Classifier", "MultiLabelClassifier")

    def __init__(self, learner: str = "ARkNN", *, columns: Columns = None) -> None:
        super().__init__(columns)
        self.learner = learner

    @property
    def command(self) -> str:
        return self.learner

    @property
    def _multi_label(self) -> bool:  # type: ignore[override]
        state = self._state
        return bool((state.model if state else _bridge.new_model(self.learner)).takesLabels())
