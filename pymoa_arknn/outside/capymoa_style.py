"""CapyMOA's classifiers, whose rows are its instances."""

from collections.abc import Callable
from typing import Any

from .. import _jvm
from .._jvm import Java
from .entrant import Call, Entrant, array


def schema_of(schema: Java) -> Any:
    from capymoa.stream import Schema

    return Schema(_jvm.java_class("arknn.bridge.Runs").moaHeader(schema))


def is_plain_moa(learner: Any) -> bool:
    """Whether it only passes rows to and from a MOA classifier."""
    from capymoa.base import MOAClassifier

    methods = "train", "predict", "predict_proba"
    return all(
        getattr(type(learner), name, None) is getattr(MOAClassifier, name) for name in methods
    )


class CapyMoaEntrant(Entrant):
    def __init__(self, learner: Any, schema: Java) -> None:
        import capymoa

        super().__init__(learner, schema)
        self._instances = getattr(capymoa, "core", None) or capymoa.instance
        self._features = _jvm.java_class("arknn.bridge.BlockFeatures")(schema, False, False)

    def rows(self, block: Java) -> list[Any]:
        shape = int(block.predictions().size()), int(self._features.read(block))
        table = array(self._features.dense()).reshape(shape)
        return [self._instances.Instance.from_array(self.learner.schema, x) for x in table]

    def predicting(self) -> Callable[[Any], Any]:
        return self.learner.predict  # type: ignore[no-any-return]

    def unwrapped(self, results: list[Any]) -> list[Any]:
        return [None if index is None else self.labels.values[index] for index in results]

    def training(self, x: Any, y: Any, weight: float) -> Call:
        labelled = self._instances.LabeledInstance.from_array(self.learner.schema, x.x, y)
        return self.learner.train, (labelled,)
