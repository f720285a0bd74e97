"""The metrics of predictions that were made elsewhere."""

import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from . import _run
from .data import Labels, Source, open_stream
from .errors import InputError
from .outside.given import GivenEntrant
from .outside.labels import LabelIndex, natural
from .outside.models import PythonModel
from .results import Result

_COSTS = ("learner_seconds", "ram_hours", "model_bytes")


def score(
    data: Source,
    predictions: Any,
    *,
    probabilities: Any = None,
    labels: Labels = None,
    limit: int | None = None,
    unscored: int = 0,
    changes: Iterable[int] = (),
    every: int | None = None,
    window: int = 1000,
    alpha: float = 0.995,
    **reading: Any,
) -> Result:
    """Score predictions as ``evaluate`` would have, had a learner made them in its loop.

    Args:
        data: Any source, or just the true labels or classes.
        predictions: One for each row, or for each from the second on: a table of 0 and 1 or of
            probabilities, a list of dicts or sets of labels, a list of classes, or a file that
            ``evaluate --predictions`` or ``predict`` wrote.
        probabilities: A table or a list of dicts, for the ranking metrics. Predictions that are
            probabilities serve as these too.
        reading: ``columns``, ``encoding`` and ``separator``. These and the other arguments are
            those of ``evaluate``.
    """
    protocol = _run.Protocol.of(
        limit=limit, unscored=unscored, changes=changes, every=every, window=window, alpha=alpha
    )
    return Result.of(record(data, labels, predictions, probabilities, protocol, reading))


def record(
    data: Source,
    labels: Labels,
    predictions: Any,
    probabilities: Any,
    protocol: _run.Protocol,
    reading: Mapping[str, Any],
) -> _run.Record:
    if labels is None and _is_truth(data):
        data = np.ones((data.shape[0] if hasattr(data, "shape") else len(data), 1)), data
    with open_stream(data, labels, **reading) as stream:
        rows = _run.buffered(stream, protocol.limit)
        count, index = int(rows.size()), LabelIndex(stream.schema())
        answers, are_scores = _by_row(predictions, index)
        scores = answers if are_scores else None
        if probabilities is not None:
            scores = _by_row(probabilities, index)[0]
        if len(answers) not in (count, count - 1):
            raise InputError(f"there are {len(answers):,} predictions for {count:,} rows")
        if scores is not None and len(scores) != len(answers):
            raise InputError(
                f"{len(scores):,} rows of probabilities for {len(answers):,} predictions"
            )
        entrant = GivenEntrant(stream.schema(), answers, scores, blind=len(answers) < count)
        name = os.fspath(predictions) if _is_path(predictions) else "predictions"
        model = PythonModel(None, name, entrant)
        return _run.run(model, rows.inOrder(), protocol._replace(probabilities=True)).without(
            _COSTS
        )


def _is_path(given: object) -> bool:
    return isinstance(given, str | os.PathLike)


def _is_truth(data: Source) -> bool:
    """A list of batches holds tables or pairs of them; a list of labels holds neither."""
    if not isinstance(data, list):
        return hasattr(data, "shape")
    first: Any = data[0] if data else None
    return np.ndim(first[0] if isinstance(first, tuple) and first else first) < 2


def _by_row(given: Any, index: LabelIndex) -> tuple[list[Any], bool]:
    """An answer for each row, and whether the answers are probabilities."""
    if _is_path(given):
        given = _read(Path(given), index)
    if hasattr(given, "toarray"):
        given = given.toarray()
    if hasattr(given, "to_pandas"):
        given = given.to_pandas()
    if isinstance(given, pd.DataFrame):
        given = _in_usual_order(given, index)
    if not isinstance(given, Iterable):
        raise InputError(f"predictions must be a table, a list or a file, not {given!r}")
    answers = list(given)
    if _is_table(answers, index) or getattr(given, "ndim", 1) == 2:
        answers = _table_rows(np.asarray(answers), index)
    elif index.multi_label:
        answers = [set(a) if isinstance(a, list | tuple | np.ndarray) else a for a in answers]
    if index.multi_label:
        return answers, any(map(_has_fractions, answers))
    return [natural(answer) if isinstance(answer, str) else answer for answer in answers], False


def _is_table(rows: list[Any], index: LabelIndex) -> bool:
    """Whether lists are rows of a table, and not the names of tags, which may be numbers too."""
    return bool(rows) and all(index.is_vector(row) for row in rows)


def _table_rows(table: np.ndarray, index: LabelIndex) -> list[Any]:
    if not len(table):
        return []
    if table.shape[1] == 1 and not index.multi_label:
        return list(table[:, 0])
    if table.shape[1] != len(index.names):
        raise InputError(f"{table.shape[1]} columns of predictions for {len(index.names)} labels")
    try:
        table = table.astype(float)
    except ValueError as error:
        raise InputError(f"predictions must be 0, 1 or probabilities ({error})") from None
    order = index.usual_order()
    if index.multi_label:
        return list(table[:, np.argsort(order)])
    return [index.values[order[column]] for column in table.argmax(axis=1)]


def _has_fractions(answer: Any) -> bool:
    values = np.asarray(list(answer.values()) if isinstance(answer, Mapping) else answer)
    if values.dtype.kind != "f":
        return False
    if not ((values >= 0) & (values <= 1)).all():
        raise InputError(f"a prediction must be 0, 1 or a probability, but one row has {values}")
    return bool((values % 1).any())


def _in_usual_order(table: pd.DataFrame, index: LabelIndex) -> np.ndarray:
    """Named columns are matched by name, so their order and any id beside them do not matter."""
    table = table.rename(columns=str)
    if index.class_column in table.columns:
        return table[[index.class_column]].to_numpy()
    absent = [name for name in index.names if name not in table.columns]
    if not absent:
        return table[[index.names[label] for label in index.usual_order()]].to_numpy()
    if len(absent) < len(index.names) and (index.multi_label or table.shape[1] > 1):
        raise InputError(f"the predictions have no column for '{absent[0]}'")
    return table.to_numpy()


def _read(path: Path, index: LabelIndex) -> Any:
    try:
        if path.suffix.lower() == ".csv":
            table = pd.read_csv(path, keep_default_na=False, skipinitialspace=True)
            if table.shape[1] == 1 and re.search("[;\t]", table.columns[0]):
                raise ValueError("its columns must be separated by commas")
            return table
        if path.suffix.lower() == ".jsonl":
            tags = pd.read_json(path, lines=True, dtype=False)["tags"]
            return [set(row) if index.multi_label else next(iter(row), None) for row in tags]
    except KeyError:
        raise InputError(f"{path}: its records have no 'tags'") from None
    except ValueError as error:
        raise InputError(f"{path}: {error}") from None
    return _read_indices(path, index)


def _read_indices(path: Path, index: LabelIndex) -> list[Any]:
    answers = []
    for number, line in enumerate(path.read_text("utf-8-sig", "replace").splitlines(), 1):
        words = line.split()
        known = all(word.isdecimal() and int(word) < len(index.names) for word in words)
        if not known or (len(words) > 1 and not index.multi_label):
            wanted = "label indices" if index.multi_label else "one class index"
            raise InputError(
                f"{path}, line {number}: expected {wanted} from 0 to {len(index.names) - 1}, not "
                f"'{line[:40]}'"
            )
        values = [index.values[int(word)] for word in words]
        answers.append(set(values) if index.multi_label else next(iter(values), None))
    return answers
