"""CapyMOA's classifiers, whose rows are its instances."""

from typing import Any

from .. import _bridge
from .._jvm import Java
from ..errors import InputError
from .entrant import Entrant, array


def schema_of(schema: Java) -> Any:
    from capymoa.stream import Schema

    columns = {str(c.name()): list(map(str, c.categories())) for c in schema.features()}
    target = str(schema.classColumn())
    columns[target] = list(map(str, schema.labels()))
    categories = {name: values for name, values in columns.items() if values}
    return Schema.from_custom(list(columns), target, categories, str(schema.name()))


def require_fit(learner: Any, name: str, schema: Java) -> None:
    """A classifier that its user made has a schema of its own."""
    features, classes = learner.schema.get_num_attributes(), learner.schema.get_num_classes()
    if features != schema.featureCount() or classes < schema.labelCount():
        raise InputError(
            f"{name} was made for {features} features and {classes} classes, but the data has "
            f"{schema.featureCount()} and {schema.labelCount()}; give its class in its place"
        )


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
        self.predict, self.learn = learner.predict, self._train
        self._instances = getattr(capymoa, "core", None) or capymoa.instance
        self._features = _bridge.block_features().plain(schema)

    def rows(self, block: Java, count: int) -> list[Any]:
        shape = count, int(self._features.read(block))
        table = array(self._features.dense()).reshape(shape)
        return [self._instances.Instance.from_array(self.learner.schema, x) for x in table]

    def unwrapped(self, results: list[Any]) -> list[Any]:
        return [None if index is None else self.labels.values[index] for index in results]

    def _train(self, x: Any, index: int) -> None:
        self.learner.train(self._instances.LabeledInstance.from_array(x.schema, x.x, index))
