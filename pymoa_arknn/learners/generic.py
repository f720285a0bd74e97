"""Any MOA learner, by its command string."""

from typing import ClassVar

from .. import _jvm
from .base import Learner
from .parameters import Option


class MoaLearner(Learner):
    """A learner without a class of its own, such as ``MoaLearner("trees.HoeffdingTree")``."""

    _options: ClassVar[dict[str, Option]] = {"learner": Option("l", "learner")}

    def __init__(self, learner: str = "ARkNN") -> None:
        super().__init__()
        self.learner = learner

    @property
    def command(self) -> str:
        return self.learner

    @property
    def _multi_label(self) -> bool:  # type: ignore[override]
        if self._state:
            return self._state.multi_label
        with _jvm.translating():
            classifier = _jvm.java_class("arknn.bridge.Catalog").create(self.learner)
        return isinstance(classifier, _jvm.java_class("moa.classifiers.MultiLabelLearner"))
