"""Prequential evaluation from Python."""

import os
from collections.abc import Iterable
from contextlib import nullcontext
from datetime import timedelta
from typing import Any

from . import _run, outside
from .data import Columns, Labels, Source, open_stream
from .learners import Learner, wrap
from .learners.fitted import Fitted
from .results import Result


def evaluate(
    learner: Any = None,
    data: Source = None,
    *,
    labels: Labels = None,
    columns: Columns = None,
    encoding: str | None = None,
    separator: str | None = None,
    limit: int | None = None,
    shuffle: int | None = None,
    seed: int | None = None,
    delay: int | str | timedelta | tuple[Any, Any] = 0,
    time: str | None = None,
    labelled_fraction: float = 1.0,
    unscored: int = 0,
    drift: str | Iterable[str] | None = None,
    changes: Iterable[int] = (),
    probabilities: bool = False,
    every: int | None = None,
    window: int = 1000,
    alpha: float = 0.995,
    predictions: str | os.PathLike[str] | None = None,
) -> Result:
    """Predict each row of a stream, score it, then train on it.

    Ctrl-C ends the run and returns the result so far, with ``interrupted`` set.

    Args:
        learner: A short name with MOA options, such as ``"ARkNN -k 5"``, any MOA learner string,
            a learner object (ours, a CapyMOA classifier, or any with River's or scikit-learn's
            online methods), which goes on from where it is, a function or class that makes one,
            or ``"module:name"``. By default ARkNN, or kNN for single-label data.
        data: A file, a benchmark set's name, a MOA stream string, a table, a pair (X, Y), an
            iterable of batches or of dicts, or a ``splice``. By default, the built-in stream.
        labels: Which columns are labels, if the data does not say.
        columns: The kinds of columns that are not to be guessed, such as ``{"zip": "category"}``.
        encoding: Of a text file that is not in UTF-8.
        separator: Of a CSV file, if it is not to be found from the first lines.
        limit: Use only this many rows, from the start.
        shuffle: Shuffle those rows with this seed. They are then held in memory.
        seed: Seeds the learner, in place of its own option, and the run's random choices.
        delay: A row's labels arrive after this many more rows have been predicted. A pair gives
            the bounds of a random delay. With ``time`` it is a duration, such as ``"2h"``, or the
            name of a column that tells when each row's labels arrive.
        time: The column of the rows' times.
        labelled_fraction: The share of rows whose labels arrive. All rows are scored.
        unscored: The learner trains on this many first rows, but their scores are kept apart.
        drift: Drift to add to the rows, such as ``"SwapLabels -at 50%"``, or several.
        changes: The rows before each change of concept that the data is known to have.
        probabilities: Also ask a Python learner for these, which the ranking metrics need.
        every: The rows between points of the curve. By default 100, doubling as a long stream
            goes on so that at most 2,000 points are kept.
        window: The rows behind the ``window_`` metrics.
        alpha: The fading factor of the ``faded_`` metrics.
        predictions: A file for the predicted label indices, a line for each row from the second.
    """
    protocol = _run.Protocol.of(
        limit=limit,
        shuffle=shuffle,
        seed=seed,
        delay=delay,
        time=time,
        labelled_fraction=labelled_fraction,
        unscored=unscored,
        drift=drift,
        changes=changes,
        probabilities=probabilities,
        every=every,
        window=window,
        alpha=alpha,
    )
    reading = protocol.reading({"columns": columns, "encoding": encoding, "separator": separator})
    if learner is not None and not outside.is_ours(learner):
        found = outside.resolve(learner)
        name, learner = outside.name_of(found), outside.made(found, seed)
    if not (learner is None or isinstance(learner, str) or outside.is_ours(learner)):
        with open_stream(data, labels, **reading, **outside.reading_for(learner)) as stream:
            model = outside.new_model(learner, stream, seed, copy=False, name=name)
            record = _run.run(model, stream, protocol, predictions)
        return Result.of(record, model.learner)
    given = learner if isinstance(learner, Learner) else None
    with given._lock if given else nullcontext():
        state = given._to_train(seed) if given else Fitted.new(learner, None, seed)
        try:
            with open_stream(
                data, labels, model=state.model, on_labels=state.names.hear, **reading
            ) as stream:
                record = _run.run(state.model, stream, protocol, predictions)
        finally:
            state.names.catch_up()
            if given and state.model.isStarted():
                given._adopt(state)
        return Result.of(record, given or wrap(state))
