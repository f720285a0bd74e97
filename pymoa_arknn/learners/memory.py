"""A model's stored rows as DataFrames."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from .. import _jvm
from .._jvm import Java
from ..data import frames
from .names import LabelNames

# In full, a window of hashed text would fill gigabytes with zeros.
_MOST_FEATURES_SHOWN = 100_000


def window(model: Java, names: LabelNames) -> pd.DataFrame:
    return _table(model, names, list(model.learner().window()), {})


def neighbours(model: Java, names: LabelNames, found: Java) -> pd.DataFrame:
    distances = {"distance": [float(neighbour.distance()) for neighbour in found]}
    return _table(model, names, [neighbour.exemplar() for neighbour in found], distances)


def _table(
    model: Java, names: LabelNames, exemplars: Sequence[Java], first: dict[str, Any]
) -> pd.DataFrame:
    schema = model.storedSchema()
    rows = _jvm.java_class("arknn.bridge.RowArrays")(schema)
    for exemplar in exemplars:
        rows.accept(_jvm.java_class("arknn.data.Row")(exemplar.features(), exemplar.labels()))
    if schema.featureCount() > _MOST_FEATURES_SHOWN:
        rows = rows.withoutUnusedFeatures()
    features, labels = frames.from_rows(rows)
    facts = first | {
        "weight": [float(exemplar.weight()) for exemplar in exemplars],
        "age": [int(exemplar.age()) for exemplar in exemplars],
        "memory": [str(exemplar.memory()) for exemplar in exemplars],
    }
    if isinstance(labels, pd.Series):
        labels = pd.Series(names.as_array()[labels.cat.codes], name=labels.name)
    elif names.named:
        labels = labels.set_axis(names.values, axis="columns")
    return pd.concat([pd.DataFrame(facts), labels, features], axis="columns")
