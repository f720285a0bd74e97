"""A model's stored rows as DataFrames."""

import re
from typing import Any

import pandas as pd

from .. import _bridge
from .._jvm import Java
from ..data import stored
from .fitted import Fitted
from .one_row import Features, plain_row

# In full, a window of hashed text would fill gigabytes with zeros.
_MOST_FEATURES_SHOWN = 100_000


def window(state: Fitted) -> pd.DataFrame:
    return _table(state, state.model.learner().window(), {}, None, {})


def neighbours(state: Fitted, x: Features) -> pd.DataFrame:
    query = state.one_row.features(x)
    found = state.model.learner().explain(query)
    distances = {"distance": [float(neighbour.distance()) for neighbour in found]}
    # The model knows "crashes" without its s, but the user should read the row's own word.
    row = plain_row(x, "x")
    texts = (
        [cell for cell in row.values() if isinstance(cell, str)] if isinstance(row, dict) else []
    )
    words = set(re.findall(r"\w+", " ".join(texts).lower()))
    plurals = {word[:-1]: word for word in words if word[-1] == "s" and word[:-1] not in words}
    return _table(state, _bridge.tools().exemplars(found), distances, query, plurals)


def _table(
    state: Fitted, exemplars: Java, first: dict[str, Any], query: Java, plurals: dict[str, str]
) -> pd.DataFrame:
    ids = state.model.ids(exemplars)
    facts = first | {
        "weight": [float(exemplar.weight()) for exemplar in exemplars],
        "age": [int(exemplar.age()) for exemplar in exemplars],
        "memory": [str(exemplar.memory()) for exemplar in exemplars],
    }
    if ids is not None:
        facts["id"] = [None if id is None else str(id) for id in ids]
    rows = _bridge.tools().stored(state.model, exemplars)
    plan = state.model.plan()
    only_used = plan.fieldCount() > _MOST_FEATURES_SHOWN or bool(plan.hasOpenKeys())
    features, words = stored.features(rows, only_used)[0], _terms(rows, query, plurals)
    for name in words.columns.intersection(features.columns):
        # A column has both if some of its values were not declared, or its first ones were gaps.
        declared = features.pop(name)
        if declared.dtype == "category":
            words[name] = declared.astype(object).where(words[name] == "", words[name])
    return pd.concat([pd.DataFrame(facts), _labels(state, rows), words, features], axis="columns")


def _labels(state: Fitted, rows: Java) -> pd.DataFrame:
    """A column of classes, one of lists of tags, or one for each label."""
    names = state.names
    if not (names.single_label or names.are_tags):
        columns = names.shown_values if names.named else [f"y{at}" for at in names.shown]
        return pd.DataFrame(stored.labels(rows)[:, names.shown], columns=columns)
    shown = set(names.shown)
    present = _bridge.parsed(rows.presentLabels())
    values = [[names.values[label] for label in labels if label in shown] for labels in present]
    if names.are_tags:
        return pd.DataFrame({"tags": pd.Series(values, dtype=object)})
    return pd.DataFrame({str(rows.schema().classColumn()): [next(iter(v), None) for v in values]})


def _terms(rows: Java, query: Java, plurals: dict[str, str]) -> pd.DataFrame:
    """A column for each of text or categories. Given a query, text shows the words in common."""
    columns: dict[str, list[str]] = {}
    for row, terms in enumerate(_bridge.parsed(rows.terms(query))):
        whole = {source for source, link, _ in terms if link == "="}
        for source, link, text in terms:
            if link == ":" and source in whole:
                continue  # The category's name has these words.
            cells = columns.setdefault(source, [""] * rows.size())
            gap, shown = (" ", plurals.get(text, text)) if link == ":" else (", ", text)
            cells[row] += gap + shown if cells[row] else shown
    return pd.DataFrame(columns)
